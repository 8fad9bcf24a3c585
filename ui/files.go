package ui

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

const mostRecent = 10

func installFiles(w *window) {
	w.addCommands("File",
		command{name: "Open…", keys: keys(imgui.ModCtrl | imgui.KeyO), help: "Open a model, a spec, or a rig with its model.", run: w.browse},
		command{name: "Open the demo", run: func() { w.open(assets.DemoPath) }},
		command{name: "Load a rig…", help: "Put a rig file on the open model.", run: w.browseRig},
	)
	w.addCommands("File",
		command{name: "Save rig", keys: keys(imgui.ModCtrl | imgui.KeyS), run: func() { w.save(nil) }},
		command{name: "Save rig as…", keys: keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyS), run: func() { w.saveAs(nil) }},
	)
	w.onOpen = append(w.onOpen, w.announceDocument)
	w.onFrame = append(w.onFrame, func() {
		if w.native.CloseRequested() {
			w.quit()
		}
	})
}

func (w *window) quit() { w.afterSaving(func() { w.quitting = true }) }

func (w *window) browse() {
	dialog := &kit.FileDialog{
		Title: "Open a model, a rig or a spec", Verb: "Open", Start: filepath.Dir(w.doc.Model().Path),
		Endings: append(slices.Clone(modelEndings), rig.Extension, spec.Extension), Recent: w.settings.Recent, Chosen: w.open,
	}
	w.showDialog(dialog.Show)
}

func (w *window) browseRig() {
	model := w.doc.Model().Path
	dialog := &kit.FileDialog{
		Title: "Load a rig", Verb: "Load", Start: filepath.Dir(model), Endings: []string{".json"},
		Chosen: func(path string) { w.load(app.Source{Path: model, Rig: path}) },
	}
	w.showDialog(dialog.Show)
}

func (w *window) open(path string) { w.load(app.Source{Path: path}) }

// load reads a file in the background. The open document stays unless that succeeds.
func (w *window) load(source app.Source) { w.loadThen(source, func() {}) }

func (w *window) loadThen(source app.Source, then func()) {
	w.jobs.Start("Opening", func(ctx context.Context, _ *app.Job) (func(), error) {
		doc, err := app.Open(ctx, source)
		if errors.Is(err, assets.ErrOutsideFolder) {
			return func() { w.askToAllow(source, then) }, nil
		}
		take := func() {
			w.afterSaving(func() {
				w.adopt(doc)
				w.greet()
				then()
			})
		}
		return func() {
			if doc.LacksNames() {
				w.remap(doc, doc.Problem().Error(), "Cancel", take)
			} else {
				take()
			}
		}, err
	})
}

func (w *window) askToAllow(source app.Source, then func()) {
	question := filepath.Base(source.Path) + " uses files from outside its own folder. They would be read, and copied into whatever you export."
	w.ask("Allow files from elsewhere?", question, []string{"Cancel", "Allow"}, func(answer string) {
		if source.Options.AllowOutside = answer == "Allow"; source.Options.AllowOutside {
			w.loadThen(source, then)
		}
	})
}

// announceDocument says what was mended in a new document, and remembers its file.
func (w *window) announceDocument() {
	w.warn(w.doc.Warnings())
	if path := w.doc.Model().Path; path != assets.DemoPath {
		w.remember(path)
	}
}

func (w *window) remember(path string) {
	if full, err := filepath.Abs(path); err == nil {
		others := slices.DeleteFunc(w.settings.Recent, func(old string) bool { return old == full })
		w.settings.Recent = append([]string{full}, others[:min(len(others), mostRecent-1)]...)
	}
}

// save writes the rig, asking where if need be, and then calls then, which may be nil.
func (w *window) save(then func()) {
	switch path, settled := w.doc.SavePath(); {
	case !settled:
		w.saveAs(then)
	case w.doc.ChangedOnDisk():
		question := w.rigName() + " was changed by another program since it was opened here. Saving over it loses those changes."
		w.ask("Save over the changed file?", question, []string{"Save over it", "Cancel", "Save as…"}, func(answer string) {
			switch answer {
			case "Save over it":
				w.saveTo(path, then)
			case "Save as…":
				w.saveAs(then)
			}
		})
	default:
		w.saveTo(path, then)
	}
}

func (w *window) saveAs(then func()) {
	suggested, _ := w.doc.SavePath()
	dialog := &kit.FileDialog{
		Title: "Save the rig", Verb: "Save", Save: true, Start: suggested, Endings: []string{rig.Extension},
		Chosen: func(path string) { w.saveTo(path, then) },
	}
	w.showDialog(dialog.Show)
}

func (w *window) saveTo(path string, then func()) {
	if err := w.doc.Save(path); err != nil {
		w.fail(err)
		return
	}
	w.toasts.Add(kit.Success, "Saved "+path)
	if w.doc.Model().Path == assets.DemoPath || path != rig.PathBeside(w.doc.Model().Path) {
		w.remember(path) // opening the model would not find it
	}
	if then != nil {
		then()
	}
}

// afterSaving does something that drops the document, first asking about unsaved changes.
func (w *window) afterSaving(then func()) {
	if !w.doc.Dirty() {
		then()
		return
	}
	question := "The rig of " + w.doc.Name() + " has changes that are not saved."
	w.ask("Save your changes?", question, []string{"Don't save", "Cancel", "Save"}, func(answer string) {
		switch answer {
		case "Save":
			w.save(then)
		case "Don't save":
			then()
		}
	})
}
