package ui

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"

	"sinew/assets"
)

// guarded runs the window's loop, and turns a panic into a short error once the work is safe.
func (w *window) guarded(loop func()) (crash error) {
	defer func() {
		fault := recover()
		if fault == nil {
			return
		}
		message := fmt.Sprintf("the window stopped on a fault in Sinew (%v).", fault)
		_ = w.autosave.Keep(w.doc) // Flush tells of any failure
		if path, err := w.autosave.Flush(); err != nil {
			message += fmt.Sprintf(" Your latest edits could not be kept: %v.", err)
		} else if path != "" {
			message += " Your unsaved edits are kept, and will be offered when you start it again."
		}
		report, err := settingsPath("crash.txt")
		if err == nil && os.MkdirAll(filepath.Dir(report), 0o755) == nil && assets.WriteFile(report, fmt.Appendf(nil, "%v\n\n%s", fault, debug.Stack())) == nil {
			message += " Please report it, with " + report
		}
		crash = errors.New(message)
	}()
	loop()
	return nil
}
