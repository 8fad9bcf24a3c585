// Package shell is the frame around the panels: commands, menus, docks, dialogs and settings. A panel sees it
// as a [Context].
package shell

import (
	"time"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/widget"
)

// Context is all that a panel has of the window. Panels share state only through it, and reach
// each other only by the names of commands and panels.
type Context struct {
	// Doc is never nil, and is replaced when another file is opened.
	Doc *app.Document
	// Draft is a copy of the rig for widgets to change in place. See [Context.Commit].
	Draft    *rig.Rig
	Jobs     *app.Jobs
	Checker  *app.Checker
	Native   *platform.Window
	Settings settings
	Toasts   kit.Toasts
	Focus    focus
	// Hint is the status bar's advice. The viewport resets it each frame.
	Hint string
	// Painting is false in a frame that will not be seen.
	Painting bool
	Quitting bool

	draftOf                           *rig.Rig
	layout                            layout
	panels                            []*Panel
	commands                          []*Command
	dialogs                           []func() (open bool)
	frameHooks, openHooks, closeHooks []func()
	rulerMarks, rulerHandles          []func(widget.Ruler)
	statusItems                       []func(line *kit.Rect)
	// rest is how long the window may sleep after this frame.
	rest time.Duration
}

// OnFrame adds a function to run before the panels are drawn.
func (sh *Context) OnFrame(hook func()) { sh.frameHooks = append(sh.frameHooks, hook) }

// OnOpen adds a function to run whenever the document is new.
func (sh *Context) OnOpen(hook func()) { sh.openHooks = append(sh.openHooks, hook) }

// OnClose adds a function to run as the window closes.
func (sh *Context) OnClose(hook func()) { sh.closeHooks = append(sh.closeHooks, hook) }

// AddRulerMarks adds a function that draws on the timeline's ruler, under the playhead.
func (sh *Context) AddRulerMarks(mark func(widget.Ruler)) {
	sh.rulerMarks = append(sh.rulerMarks, mark)
}

// AddRulerHandles adds a function that puts buttons on the timeline's ruler, which get the mouse before it does.
func (sh *Context) AddRulerHandles(handle func(widget.Ruler)) {
	sh.rulerHandles = append(sh.rulerHandles, handle)
}

// PlaceRulerHandles runs what [Context.AddRulerHandles] was given. It moves ImGui's cursor.
func (sh *Context) PlaceRulerHandles(r widget.Ruler) {
	for _, handle := range sh.rulerHandles {
		handle(r)
	}
}

// DrawRulerMarks draws what every panel has added to the ruler.
func (sh *Context) DrawRulerMarks(r widget.Ruler) {
	for _, mark := range sh.rulerMarks {
		mark(r)
	}
}

// AddStatusItem adds a function that draws in the status bar, and takes its room from the right of a line.
func (sh *Context) AddStatusItem(draw func(line *kit.Rect)) {
	sh.statusItems = append(sh.statusItems, draw)
}

// Adopt makes a document the open one.
func (sh *Context) Adopt(doc *app.Document) {
	sh.Jobs.CancelAll()
	sh.Toasts.Clear()
	sh.Doc = doc
	doc.Attach(sh.Jobs)
	doc.Playback.SetPlaying(true)
	sh.Checker.Watch(doc)
	for _, hook := range sh.openHooks {
		hook()
	}
}

// WakeIn asks for another frame within a time, even if the user does nothing.
func (sh *Context) WakeIn(delay time.Duration) { sh.rest = min(sh.rest, delay) }

// RefreshDraft brings the draft up to the document's rig. The shell calls it before each panel.
func (sh *Context) RefreshDraft() {
	if current := sh.Doc.Rig(); current != sh.draftOf {
		sh.Draft, sh.draftOf = current.Clone(), current
	}
}

// Commit makes the draft the document's rig, as an undo step with a name. With no name, as from
// a form that was not touched, it does nothing. A drag's commits make one step.
func (sh *Context) Commit(change string) {
	if change != "" {
		sh.Doc.Edit(change, func(r *rig.Rig) { *r = *sh.Draft.Clone() })
	}
}

// Form returns a form for parts of the draft.
func (sh *Context) Form() *form.Form {
	return &form.Form{
		Rig: sh.Draft, Options: sh.Doc.Names, Selected: sh.Doc.Selection.Names(), Size: sh.Doc.Skeleton().Size(),
	}
}

// DrawName edits the name of a property or a control, and its uses with it.
func (sh *Context) DrawName(kind rig.Reference, name string, width float32) {
	if typed := name; kit.NameField("Name", &typed, width) {
		sh.Caution(sh.Doc.Rename(kind, name, typed))
	}
}

// HasSelection reports whether any node is selected.
func (sh *Context) HasSelection() bool { return sh.Doc.Selection.Active() >= 0 }

// Animated reports whether there are clips.
func (sh *Context) Animated() bool { return len(sh.Doc.Playback.Clips()) > 0 }
