// Package ui is Sinew's window. It draws the state of an [app.Document], sends it edits, and
// builds the scene that the viewport and shots show.
//
// The window is a list of features (features.go), built from the widgets of internal/kit and the
// generated forms of internal/form. One thread owns all of it.
package ui

import (
	"context"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/render"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
)

// Run shows a document until the user closes the window. Cancelling the context asks to close it,
// as its close button does. Call it from the main goroutine.
func Run(ctx context.Context, doc *app.Document) error {
	native, err := platform.Open("Sinew", 1500, 900)
	if err != nil {
		return err
	}
	defer native.Close()
	w, err := newWindow(native, doc)
	if err != nil {
		return err
	}
	defer w.Close()
	defer context.AfterFunc(ctx, native.RequestClose)()
	return w.guarded(func() { native.Run(w) })
}

type window struct {
	native   *platform.Window
	renderer *render.Renderer
	jobs     *app.Jobs
	settings settings
	toasts   kit.Toasts
	autosave *app.Autosave

	// doc is never nil, and is replaced when another file is opened.
	doc *app.Document
	// draft is a copy of the rig for widgets to change in place. See commit.
	draft, draftOf *rig.Rig

	keyIndex *keyIndex // see keyed

	panels   []*panel
	commands []*command
	dialogs  []func() (open bool)
	// onFrame runs before the panels are drawn, onOpen when doc is new, and onClose at the end.
	onFrame, onOpen, onClose []func()

	layout   layout
	viewport viewport
	toolbox  toolbox
	timeline timeline
	sheet    dopeSheet
	curves   curveView
	stack    stackPanel
	problems problemsPanel
	clip     clipPanel
	drive    driveMode

	// rest is how long the window may sleep after this frame. See wakeIn.
	rest     time.Duration
	painting bool // false in a frame that will not be seen
	quitting bool
}

func newWindow(native *platform.Window, doc *app.Document) (*window, error) {
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	kit.Start()
	w := &window{native: native, renderer: renderer, settings: loadSettings()}
	w.jobs = app.NewJobs(native.Wake, w.fail)
	for _, install := range features {
		install(w)
	}
	w.adopt(doc)
	w.greet()
	return w, nil
}

// adopt makes a document the open one.
func (w *window) adopt(doc *app.Document) {
	w.jobs.CancelAll()
	w.toasts.Clear()
	w.doc = doc
	doc.Attach(w.jobs)
	doc.SetPlaying(true)
	for _, hook := range w.onOpen {
		hook()
	}
}

// Close stops the jobs and frees what the window holds on the GPU.
func (w *window) Close() {
	for _, hook := range w.onClose {
		hook()
	}
	w.jobs.Close()
	w.problems.checker.Close()
	w.saveSettings()
	w.renderer.Close()
	kit.Stop()
}

// Frame implements [platform.Client].
func (w *window) Frame(dt float64, paint bool) {
	w.rest, w.painting = platform.Forever, paint
	began, stats := time.Now(), &w.viewport.stats
	defer stats.finish(began)
	w.jobs.Poll()
	w.doc.Advance(min(dt, 0.25)) // a longer gap was a sleep
	stats.now = frameTimes{solve: time.Since(began)}
	kit.BeforeFrame(w.native.Scale())
	w.native.Build(dt, w.draw)
	w.keepWork()
}

func (w *window) draw() {
	w.doc.Hold(imgui.IsMouseDown(imgui.MouseButtonLeft) || imgui.CurrentIO().WantTextInput()) // a typed number is one edit too
	w.runShortcuts()
	for _, hook := range w.onFrame {
		hook()
	}
	w.drawMenuBar()
	w.drawStatusBar()
	w.drawPanels()
	if top := len(w.dialogs) - 1; top >= 0 {
		w.refreshDraft()
		if !w.dialogs[top]() {
			w.dialogs = append(w.dialogs[:top], w.dialogs[top+1:]...) // it may have opened another
		}
	}
	w.paintViewport()
	w.toasts.Draw(w.viewport.area)
	if w.doc.Playing() || imgui.IsMouseDown(imgui.MouseButtonLeft) {
		w.wakeIn(0)
	}
}

// wakeIn asks for another frame within a time, even if the user does nothing.
func (w *window) wakeIn(delay time.Duration) { w.rest = min(w.rest, delay) }

// Rest implements [platform.Client].
func (w *window) Rest() time.Duration { return w.toasts.Rest(w.rest) }

// Done implements [platform.Client].
func (w *window) Done() bool { return w.quitting }

func (w *window) refreshDraft() {
	if current := w.doc.Rig(); current != w.draftOf {
		w.draft, w.draftOf = current.Clone(), current
	}
}

// commit makes the draft the document's rig, as an undo step with a name. With no name, as from
// a form that was not touched, it does nothing. A drag's commits make one step.
func (w *window) commit(change string) {
	if change != "" {
		w.doc.Edit(change, func(r *rig.Rig) { *r = *w.draft.Clone() })
	}
}

// form returns a form for parts of the draft.
func (w *window) form() *form.Form {
	return &form.Form{Rig: w.draft, Options: w.doc.Names, Selected: w.doc.SelectedNames(), Size: w.doc.Skeleton().Size()}
}
