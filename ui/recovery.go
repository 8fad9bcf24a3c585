package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"sinew/app"
	"sinew/assets"
	"sinew/ui/internal/kit"
)

const recoverCommand = "Recover unsaved work…"

// recoveryFolder is where every window keeps its unsaved edits.
func recoveryFolder() string {
	folder, err := settingsPath("recovery")
	if err != nil {
		return filepath.Join(os.TempDir(), fmt.Sprint("sinew-recovery-", os.Getuid()))
	}
	return folder
}

func installRecovery(w *window) {
	w.autosave = app.NewAutosave(recoveryFolder(), w.native.Wake)
	w.onClose = append(w.onClose, func() { w.autosave.Close(w.quitting) })
	w.addCommands("File", command{name: recoverCommand, help: "Bring back edits that a crash interrupted.", run: func() {
		if found := app.Recoveries(recoveryFolder()); len(found) > 0 {
			w.offerRecovery(found)
		} else {
			w.toasts.Add(kit.Success, "No unsaved work was left behind.")
		}
	}})
}

// keepWork follows each frame.
func (w *window) keepWork() {
	if err := w.autosave.Keep(w.doc); err != nil {
		w.fail(err)
	}
}

// greet tells of what a newly opened document needs. The demo is what opens when no file is
// given, so it offers the work of any model.
func (w *window) greet() {
	w.offerRemap()
	w.offerRecovery(slices.DeleteFunc(app.Recoveries(recoveryFolder()), func(r app.Recovery) bool {
		return !r.IsFor(w.doc) && w.doc.Model().Path != assets.DemoPath
	}))
}

// offerRecovery asks about each in turn, until one is taken.
func (w *window) offerRecovery(found []app.Recovery) {
	if len(found) == 0 {
		return
	}
	r := found[0]
	question := fmt.Sprintf("Sinew closed with unsaved edits to the rig of %s, last made on %s.",
		filepath.Base(r.Model), r.Time.Local().Format("2 January at 15:04"))
	w.ask("Recover unsaved work?", question, []string{"Discard", "Not now", "Recover"}, func(answer string) {
		switch answer {
		case "Recover":
			w.openRecovery(r)
		case "Discard":
			r.Discard()
			w.offerRecovery(found[1:])
		case "Not now":
			w.offerRecovery(found[1:])
		}
	})
}

func (w *window) openRecovery(r app.Recovery) {
	w.jobs.Start("Opening", func(ctx context.Context, _ *app.Job) (func(), error) {
		doc, err := r.Open(ctx)
		return func() {
			w.afterSaving(func() {
				w.adopt(doc)
				w.keepWork()
				if _, err := w.autosave.Flush(); err == nil { // the work is never without a file
					r.Discard()
				}
				w.toasts.Add(kit.Success, "Recovered your edits. They are not saved yet.")
				w.offerRemap()
			})
		}, err
	})
}
