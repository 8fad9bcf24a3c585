// Package files opens, saves, reloads and recovers documents, and imports clips.
package files

import (
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
)

const mostRecent = 10

// Session opens, saves and recovers the window's document.
type Session struct {
	*shell.Context
	viewport *viewport.Viewport
	autosave *app.Autosave
}

// Install adds the File menu's commands, and follows the document's files on disk.
func Install(sh *shell.Context, v *viewport.Viewport) *Session {
	s := &Session{Context: sh, viewport: v}
	s.AddCommands("File",
		shell.Command{
			Name: "Open…", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyO),
			Help: "Open a model, a spec, or a rig with its model.", Run: s.browse,
		},
		shell.Command{Name: "Open the demo", Run: func() { s.Open(assets.DemoPath) }},
		shell.Command{Name: "Load a rig…", Help: "Put a rig file on the open model.", Run: s.browseRig},
	)
	s.AddCommands("File",
		shell.Command{Name: "Save rig", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyS), Run: func() { s.save(nil) }},
		shell.Command{
			Name: "Save rig as…", Keys: shell.Keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyS),
			Run: func() { s.saveAs(nil) },
		},
	)
	s.OnOpen(s.announceDocument)
	s.OnFrame(func() {
		if s.Native.CloseRequested() {
			s.quit()
		}
	})
	s.installClipImport()
	s.installDropping()
	s.installReload()
	s.installRecovery()
	return s
}

// InstallQuit is apart, so that Quit ends the File menu.
func (s *Session) InstallQuit() {
	s.AddCommands("File", shell.Command{Name: "Quit", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyQ), Run: s.quit})
}

func (s *Session) quit() { s.afterSaving(func() { s.Quitting = true }) }

func (s *Session) browse() {
	dialog := &kit.FileDialog{
		Title: "Open a model, a rig or a spec", Verb: "Open", Start: filepath.Dir(s.Doc.Model().Path),
		Endings: append(assets.Extensions(), rig.Extension, spec.Extension), Recent: s.Settings.Recent, Chosen: s.Open,
	}
	s.ShowDialog(dialog.Show)
}

func (s *Session) browseRig() {
	model := s.Doc.Model().Path
	dialog := &kit.FileDialog{
		Title: "Load a rig", Verb: "Load", Start: filepath.Dir(model), Endings: []string{".json"},
		Chosen: func(path string) { s.load(app.Source{Path: model, Rig: path}) },
	}
	s.ShowDialog(dialog.Show)
}

// Open reads a model, a rig or a spec in the background, and makes it the document.
func (s *Session) Open(path string) { s.load(app.Source{Path: path}) }

// load reads a file in the background. The open document stays unless that succeeds.
func (s *Session) load(source app.Source) { s.loadThen(source, func() {}) }

func (s *Session) loadThen(source app.Source, then func()) {
	opened := func(doc *app.Document) {
		accept := func() {
			s.afterSaving(func() {
				s.Adopt(doc)
				s.Greet()
				then()
			})
		}
		if doc.LacksNames() {
			s.remap(doc, doc.Problem().Error(), "Cancel", accept)
		} else {
			accept()
		}
	}
	s.Jobs.Start("Opening", app.Opening(source, opened, func() { s.askToAllow(source, then) }))
}

func (s *Session) askToAllow(source app.Source, then func()) {
	question := filepath.Base(source.Path) +
		" uses files from outside its own folder. They would be read, and copied into whatever you export."
	s.Ask("Allow files from elsewhere?", question, []string{"Cancel", "Allow"}, func(answer string) {
		source.Options.AllowOutside = answer == "Allow"
		if source.Options.AllowOutside {
			s.loadThen(source, then)
		}
	})
}

// announceDocument says what was repaired in a new document, and remembers its file.
func (s *Session) announceDocument() {
	s.Warn(s.Doc.Warnings())
	if path := s.Doc.Model().Path; path != assets.DemoPath {
		s.remember(path)
	}
}

func (s *Session) remember(path string) {
	if full, err := filepath.Abs(path); err == nil {
		others := slices.DeleteFunc(s.Settings.Recent, func(old string) bool { return old == full })
		s.Settings.Recent = append([]string{full}, others[:min(len(others), mostRecent-1)]...)
	}
}

// save writes the rig, asking where if need be, and then calls then, which may be nil.
func (s *Session) save(then func()) {
	switch path, settled := s.Doc.File.SavePath(); {
	case !settled:
		s.saveAs(then)
	case s.Doc.File.ChangedOnDisk():
		question := s.rigName() +
			" was changed by another program since it was opened here. Saving over it loses those changes."
		s.Ask("Save over the changed file?", question,
			[]string{"Save over it", "Cancel", "Save as…"}, func(answer string) {
				switch answer {
				case "Save over it":
					s.saveTo(path, then)
				case "Save as…":
					s.saveAs(then)
				}
			})
	default:
		s.saveTo(path, then)
	}
}

func (s *Session) saveAs(then func()) {
	suggested, _ := s.Doc.File.SavePath()
	dialog := &kit.FileDialog{
		Title: "Save the rig", Verb: "Save", Save: true, Start: suggested, Endings: []string{rig.Extension},
		Chosen: func(path string) { s.saveTo(path, then) },
	}
	s.ShowDialog(dialog.Show)
}

func (s *Session) saveTo(path string, then func()) {
	if err := s.Doc.File.Save(path); err != nil {
		s.Fail(err)
		return
	}
	s.Toasts.Add(kit.Success, "Saved "+path)
	if s.Doc.Model().Path == assets.DemoPath || path != rig.PathBeside(s.Doc.Model().Path) {
		s.remember(path) // opening the model would not find it
	}
	if then != nil {
		then()
	}
}

// afterSaving does something that drops the document, first asking about unsaved changes.
func (s *Session) afterSaving(then func()) {
	if !s.Doc.File.Dirty() {
		then()
		return
	}
	question := "The rig of " + s.Doc.Name() + " has changes that are not saved."
	s.Ask("Save your changes?", question, []string{"Don't save", "Cancel", "Save"}, func(answer string) {
		switch answer {
		case "Save":
			s.save(then)
		case "Don't save":
			then()
		}
	})
}
