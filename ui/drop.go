package ui

import (
	"path/filepath"
	"slices"
	"strings"

	"sinew/app"
	"sinew/assets"
	"sinew/assets/spec"
)

func installDropping(w *window) {
	w.onFrame = append(w.onFrame, func() {
		if len(w.dialogs) == 0 {
			w.drop(w.native.Dropped())
		}
	})
}

// drop does what files that were dropped together most likely ask for.
func (w *window) drop(paths []string) {
	others := slices.DeleteFunc(slices.Clone(paths), assets.IsRigPath)
	if len(others) > 1 { // a .gltf comes with its buffers and images
		if models := slices.DeleteFunc(slices.Clone(others), func(path string) bool { return !isModel(path) && !spec.IsPath(path) }); len(models) > 0 {
			others = models
		}
	}
	switch at := slices.IndexFunc(paths, assets.IsRigPath); {
	case len(paths) == 0:
	case at >= 0 && len(others) > 0:
		w.load(app.Source{Path: others[0], Rig: paths[at]})
	case at >= 0:
		w.load(w.doc.SourceForRig(paths[at]))
	case spec.IsPath(others[0]):
		w.open(others[0])
	default:
		w.readClips(others, func(offer app.ClipOffer) { w.dropModels(others, offer) })
	}
}

func isModel(path string) bool {
	return slices.Contains(modelEndings, strings.ToLower(filepath.Ext(path)))
}

func (w *window) dropModels(paths []string, offer app.ClipOffer) {
	switch {
	case len(offer.Clips) == 0 && len(paths) == 1:
		w.open(paths[0])
	case len(offer.Clips) == 0:
		w.loadThen(app.Source{Path: app.Largest(paths)}, func() {
			w.readClips(slices.DeleteFunc(slices.Clone(paths), w.doc.Model().IsInput), w.addClips)
		})
	case !offer.Character || len(paths) > 1:
		w.addClips(offer)
	default:
		question := filepath.Base(paths[0]) + " has the skeleton of " + w.doc.Name() + ", and meshes of its own. Its clips: " + someOf(offer.Clips) + "."
		w.ask("Add its clips, or open it?", question, []string{"Cancel", "Open it", "Add its clips"}, func(answer string) {
			switch answer {
			case "Open it":
				w.open(paths[0])
			case "Add its clips":
				w.addClips(offer)
			}
		})
	}
}
