package files

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"sinew/assets"
	"sinew/solver/parallel"
	"sinew/ui/internal/shell"
)

// Guarded runs the window's loop, and turns a panic into a short error once the work is safe.
func (s *Session) Guarded(loop func()) error {
	fault := parallel.Catch(loop)
	if fault == nil {
		return nil
	}
	message := fmt.Sprintf("the window stopped on a fault in Sinew (%v).", fault)
	_ = s.autosave.Keep(s.Doc) // Flush tells of any failure
	if path, err := s.autosave.Flush(); err != nil {
		message += fmt.Sprintf(" Your latest edits could not be kept: %v.", err)
	} else if path != "" {
		message += " Your unsaved edits are kept, and will be offered when you start it again."
	}
	report, err := shell.SettingsPath("crash.txt")
	text := fmt.Appendf(nil, "%v\n\n%s", fault, fault.Stack)
	if err == nil && os.MkdirAll(filepath.Dir(report), 0o755) == nil && assets.WriteFile(report, text) == nil {
		message += " Please report it, with " + report
	}
	return errors.New(message)
}
