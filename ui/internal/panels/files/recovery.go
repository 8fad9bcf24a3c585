package files

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"sinew/app"
	"sinew/assets"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

const recoverCommand = "Recover unsaved work…"

// RecoveryFolder is where every window keeps its unsaved edits.
func RecoveryFolder() string {
	folder, err := shell.SettingsPath("recovery")
	if err != nil {
		return filepath.Join(os.TempDir(), fmt.Sprint("sinew-recovery-", os.Getuid()))
	}
	return folder
}

func (s *Session) installRecovery() {
	s.autosave = app.NewAutosave(RecoveryFolder(), s.Native.Wake)
	s.OnClose(func() { s.autosave.Close(s.Quitting) })
	s.AddCommands("File",
		shell.Command{Name: recoverCommand, Help: "Bring back edits that a crash interrupted.", Run: func() {
			if found := app.Recoveries(RecoveryFolder()); len(found) > 0 {
				s.offerRecovery(found)
			} else {
				s.Toasts.Add(kit.Success, "No unsaved work was left behind.")
			}
		}})
}

// KeepWork follows each frame.
func (s *Session) KeepWork() {
	if err := s.autosave.Keep(s.Doc); err != nil {
		s.Fail(err)
	}
}

// Greet tells of what a newly opened document needs. The demo is what opens when no file is
// given, so it offers the work of any model.
func (s *Session) Greet() {
	s.offerRemap()
	s.offerRecovery(slices.DeleteFunc(app.Recoveries(RecoveryFolder()), func(r app.Recovery) bool {
		return !r.IsFor(s.Doc) && s.Doc.Model().Path != assets.DemoPath
	}))
}

// offerRecovery asks about each in turn, until one is taken.
func (s *Session) offerRecovery(found []app.Recovery) {
	if len(found) == 0 {
		return
	}
	r := found[0]
	question := fmt.Sprintf("Sinew closed with unsaved edits to the rig of %s, last made on %s.",
		filepath.Base(r.Model), r.Time.Local().Format("2 January at 15:04"))
	s.Ask("Recover unsaved work?", question, []string{"Discard", "Not now", "Recover"}, func(answer string) {
		switch answer {
		case "Recover":
			s.openRecovery(r)
		case "Discard":
			r.Discard()
			s.offerRecovery(found[1:])
		case "Not now":
			s.offerRecovery(found[1:])
		}
	})
}

func (s *Session) openRecovery(r app.Recovery) {
	s.Jobs.Start("Opening", r.Opening(func(doc *app.Document) {
		s.afterSaving(func() {
			s.Adopt(doc)
			s.KeepWork()
			if _, err := s.autosave.Flush(); err == nil { // the work is never without a file
				r.Discard()
			}
			s.Toasts.Add(kit.Success, "Recovered your edits. They are not saved yet.")
			s.offerRemap()
		})
	}))
}
