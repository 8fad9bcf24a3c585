// Package ui is Sinew's window. It draws the state of an [app.Document], sends it edits, and
// builds the scene that the viewport and shots show.
//
// The window is a shell, a viewport and a list of panels (features.go). A panel is given the shell's
// Context, and the viewport if it draws there; it imports no other panel. One thread owns all of it.
package ui

import (
	"context"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/render"
	"sinew/solver/parallel"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/panels/files"
	"sinew/ui/internal/panels/motion"
	"sinew/ui/internal/panels/timeline"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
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
	return w.files.Guarded(func() { native.Run(w) })
}

type window struct {
	shell.Shell
	viewport *viewport.Viewport
	files    *files.Session
	// The window's tests look into these.
	sheet  *timeline.DopeSheet
	curves *timeline.CurveView
	drive  *motion.DriveMode
}

func newWindow(native *platform.Window, doc *app.Document) (*window, error) {
	parallel.MakeRoom()
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	w := &window{Shell: shell.New(native)}
	w.viewport = viewport.New(w.Context, renderer)
	w.installFeatures()
	w.Adopt(doc)
	w.files.Greet()
	return w, nil
}

// Close stops the jobs and frees what the window holds on the GPU.
func (w *window) Close() {
	w.Shell.Close()
	w.viewport.Renderer.Close()
	kit.Stop()
}

// Frame implements [platform.Client].
func (w *window) Frame(dt float64, paint bool) {
	began, stats := time.Now(), &w.viewport.Stats
	defer stats.Finish(began)
	w.Advance(dt, paint)
	stats.Now = viewport.FrameTimes{Solve: time.Since(began)}
	kit.BeforeFrame(w.Native.Scale())
	w.Native.Build(dt, w.draw)
	w.files.KeepWork()
}

func (w *window) draw() {
	w.Draw()
	w.viewport.Paint()
	w.Toasts.Draw(w.viewport.Area)
	if w.Doc.Playback.Playing() || imgui.IsMouseDown(imgui.MouseButtonLeft) {
		w.WakeIn(0)
	}
}
