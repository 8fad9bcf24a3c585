package files

import (
	"path/filepath"
	"slices"

	"sinew/app"
	"sinew/app/project"
	"sinew/app/words"
	"sinew/assets"
	"sinew/assets/spec"
)

func (s *Session) installDropping() {
	s.OnFrame(func() {
		if !s.InDialog() {
			s.drop(s.Native.Dropped())
		}
	})
}

// drop does what files that were dropped together most likely ask for.
func (s *Session) drop(paths []string) {
	others := slices.DeleteFunc(slices.Clone(paths), project.IsRigPath)
	if len(others) > 1 { // a .gltf comes with its buffers and images
		models := slices.DeleteFunc(slices.Clone(others), func(path string) bool {
			return !assets.IsModelPath(path) && !spec.IsPath(path) && !project.IsFolder(path)
		})
		if len(models) > 0 {
			others = models
		}
	}
	switch at := slices.IndexFunc(paths, project.IsRigPath); {
	case len(paths) == 0:
	case at >= 0 && len(others) > 0:
		s.load(app.Source{Path: others[0], Rig: paths[at]})
	case at >= 0:
		s.load(s.Doc.SourceForRig(paths[at]))
	case spec.IsPath(others[0]):
		s.Open(others[0])
	default:
		s.readClips(others, func(offer app.ClipOffer) { s.dropModels(others, offer) })
	}
}

func (s *Session) dropModels(paths []string, offer app.ClipOffer) {
	largest := app.Largest(paths)
	open := func() {
		if len(paths) == 1 {
			s.Open(largest)
			return
		}
		s.loadThen(app.Source{Path: largest}, func() {
			s.readClips(slices.DeleteFunc(slices.Clone(paths), s.Doc.Model().IsInput), s.addClips)
		})
	}
	switch {
	case project.IsFolder(largest), len(offer.Unmapped) == len(paths) && !offer.Character:
		s.addClips(offer)
	case len(offer.Clips) == 0, offer.Retargeted && !offer.Takes(largest) && !s.Doc.Model().IsInput(largest):
		open()
	case !offer.Character || len(paths) > 1 && !offer.Retargeted:
		s.addClips(offer)
	default:
		question := filepath.Base(largest) + " has meshes of its own, and clips that can play on " + s.Doc.Name() +
			": " + words.SomeOf(offer.Clips) + "."
		s.Ask("Add its clips, or open it?", question,
			[]string{"Cancel", "Open it", "Add its clips"}, func(answer string) {
				switch answer {
				case "Open it":
					open()
				case "Add its clips":
					s.addClips(offer)
				}
			})
	}
}
