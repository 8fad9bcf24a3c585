package shell

import (
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
)

// Shell is the side of a [Context] that only the window has: it draws the frame around the panels.
type Shell struct{ *Context }

// New returns a shell with no panels. It has no document until [Context.Adopt].
func New(native *platform.Window) Shell {
	kit.Start()
	sh := &Context{Native: native, Settings: loadSettings()}
	sh.Jobs, sh.Checker = app.NewJobs(native.Wake, sh.Fail), app.NewChecker(native.Wake, sh.Fail)
	return Shell{sh}
}

// Close stops the jobs, and keeps the settings.
func (s Shell) Close() {
	for _, hook := range s.closeHooks {
		hook()
	}
	s.Jobs.Close()
	s.Checker.Close()
	s.SaveSettings()
}

// Advance starts a frame: it takes in finished work, and lets some seconds of playback pass.
func (s Shell) Advance(seconds float64, paint bool) {
	s.rest, s.Painting = platform.Forever, paint
	s.Jobs.Poll()
	s.Doc.Playback.Advance(min(seconds, 0.25)) // a longer gap was a sleep
}

// Draw runs the shortcuts and hooks, and draws the bars, the panels and the newest dialog.
func (s Shell) Draw() {
	// A typed number is one edit too.
	s.Doc.History.SetDragging(imgui.IsMouseDown(imgui.MouseButtonLeft) || imgui.CurrentIO().WantTextInput())
	s.runShortcuts()
	for _, hook := range s.frameHooks {
		hook()
	}
	s.drawMenuBar()
	s.drawStatusBar()
	s.drawPanels()
	if top := len(s.dialogs) - 1; top >= 0 {
		s.RefreshDraft()
		if !s.dialogs[top]() {
			s.dialogs = append(s.dialogs[:top], s.dialogs[top+1:]...) // it may have opened another
		}
	}
}

// Rest implements [platform.Client].
func (s Shell) Rest() time.Duration { return s.Toasts.Rest(s.rest) }

// Done implements [platform.Client].
func (s Shell) Done() bool { return s.Quitting }

// Panels lists the panels, in the order of their tabs.
func (s Shell) Panels() []*Panel { return s.panels }

// Panel returns the panel with a title, which must exist.
func (s Shell) Panel(title string) *Panel { return s.panel(title) }

// Commands lists the commands, in the order that they were added.
func (s Shell) Commands() []*Command { return s.commands }
