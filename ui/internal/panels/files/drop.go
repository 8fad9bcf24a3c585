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
			return !assets.IsModelPath(path) && !spec.IsPath(path)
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
	switch {
	case len(offer.Clips) == 0 && len(paths) == 1:
		s.Open(paths[0])
	case len(offer.Clips) == 0:
		s.loadThen(app.Source{Path: app.Largest(paths)}, func() {
			s.readClips(slices.DeleteFunc(slices.Clone(paths), s.Doc.Model().IsInput), s.addClips)
		})
	case !offer.Character || len(paths) > 1:
		s.addClips(offer)
	default:
		question := filepath.Base(paths[0]) + " has the skeleton of " + s.Doc.Name() +
			", and meshes of its own. Its clips: " + words.SomeOf(offer.Clips) + "."
		s.Ask("Add its clips, or open it?", question,
			[]string{"Cancel", "Open it", "Add its clips"}, func(answer string) {
				switch answer {
				case "Open it":
					s.Open(paths[0])
				case "Add its clips":
					s.addClips(offer)
				}
			})
	}
}
