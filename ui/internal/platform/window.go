// Package platform opens a window with an OpenGL context and runs Dear ImGui in it.
// Everything belongs to the main thread, unless it says otherwise.
package platform

import (
	"image"
	"os"
	"runtime"
	"slices"
	"strconv"
	"sync"
	"sync/atomic"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/AllenDang/cimgui-go/impl/opengl3"
	"github.com/go-gl/gl/v4.1-core/gl"
	"github.com/go-gl/glfw/v3.3/glfw"

	"sinew/render"
)

// GLFW belongs to the thread that the program starts on.
func init() { runtime.LockOSThread() }

// Window is the program's one window.
type Window struct {
	glfw    *glfw.Window
	io      *imgui.IO
	cursors map[imgui.MouseCursor]*glfw.Cursor
	cursor  imgui.MouseCursor
	title   string
	dropped []string
	// size and pixels are kept, since on X11 asking for either waits for the server.
	size, pixels image.Point

	events    []event
	modifiers glfw.ModifierKey // as of the last event
	stirred   bool             // input has arrived since the loop last looked

	closing atomic.Bool

	mu     sync.Mutex // guards the two below, for Wake
	woken  bool
	closed bool
}

// Open shows a window. Its size is in unscaled pixels, and is cut to fit the screen.
func Open(title string, width, height int) (*Window, error) {
	native, err := render.OpenWindow(title, width, height)
	if err != nil {
		return nil, err
	}
	w := &Window{glfw: native, title: title, cursors: standardCursors()}
	w.measure()
	w.place(width, height)
	native.Show()
	w.measure()
	glfw.SwapInterval(1)
	w.listen()
	w.startImGui()
	return w, nil
}

func (w *Window) startImGui() {
	imgui.CreateContext()
	w.io = imgui.CurrentIO()
	w.io.SetIniFilename("")
	w.io.SetConfigFlags(imgui.ConfigFlagsDockingEnable)
	w.io.SetBackendFlags(imgui.BackendFlagsHasMouseCursors)
	w.io.SetConfigWindowsMoveFromTitleBarOnly(true)
	w.io.SetConfigDragClickToInputText(true)
	w.io.SetConfigInputTextCursorBlink(false)      // blinking would keep an idle window drawing
	w.io.SetConfigErrorRecoveryEnableAssert(false) // a slip in a panel must not cost the user their work
	imgui.CurrentPlatformIO().SetClipboardHandler(clipboard{})
	opengl3.InitV("#version 410 core")
}

func stopImGui() {
	opengl3.Shutdown()
	imgui.DestroyContext()
}

// Reset makes ImGui forget everything, as if the window had just opened.
func (w *Window) Reset() {
	w.events, w.modifiers = nil, 0
	stopImGui()
	w.startImGui()
}

// place centres the window, with its title bar and borders, in the free part of the main screen.
func (w *Window) place(width, height int) {
	scale := w.Scale()
	size := image.Pt(int(float32(width)*scale), int(float32(height)*scale))
	if monitor := glfw.GetPrimaryMonitor(); monitor != nil {
		x, y, freeWidth, freeHeight := monitor.GetWorkarea()
		left, top, right, bottom := w.glfw.GetFrameSize()
		// GLFW places and sizes a window by its contents.
		free := image.Rectangle{Min: image.Pt(x+left, y+top), Max: image.Pt(x+freeWidth-right, y+freeHeight-bottom)}
		if !free.Empty() {
			size = image.Pt(min(size.X, free.Dx()), min(size.Y, free.Dy()))
			corner := free.Min.Add(free.Size().Sub(size).Div(2))
			w.glfw.SetPos(corner.X, corner.Y)
		}
	}
	w.glfw.SetSizeLimits(min(size.X, 800), min(size.Y, 500), glfw.DontCare, glfw.DontCare)
	w.glfw.SetSize(size.X, size.Y)
}

// Close destroys the window and everything that was made in its OpenGL context.
func (w *Window) Close() {
	w.mu.Lock()
	w.closed = true
	w.mu.Unlock()
	stopImGui()
	render.CloseWindow(w.glfw)
}

// Scale is how much larger than at 96 dpi the interface should be laid out. SINEW_SCALE sets it.
func (w *Window) Scale() float32 {
	if scale, err := strconv.ParseFloat(os.Getenv("SINEW_SCALE"), 32); err == nil && scale > 0 {
		return min(max(float32(scale), 0.5), 4)
	}
	scale, _ := w.glfw.GetContentScale()
	return max(1, scale/w.density())
}

// density is how many pixels a window coordinate spans: 2 on a Retina screen.
func (w *Window) density() float32 {
	if w.size.X == 0 || w.pixels.X == 0 {
		return 1
	}
	return float32(w.pixels.X) / float32(w.size.X)
}

func (w *Window) measure() {
	w.size, w.pixels = image.Pt(w.glfw.GetSize()), image.Pt(w.glfw.GetFramebufferSize())
	w.stirred = true
}

// SetTitle changes the text in the title bar.
func (w *Window) SetTitle(title string) {
	if title != w.title {
		w.title = title
		w.glfw.SetTitle(title)
	}
}

// Resize moves the window to the screen's corner and gives it a size.
func (w *Window) Resize(width, height int) {
	w.glfw.SetPos(0, 0)
	w.glfw.SetSize(width, height)
	w.Sync()
	w.measure()
	w.Present() // the back buffer takes the new size only after a swap
}

// RequestClose does what the window's close button does. Any goroutine may call it.
func (w *Window) RequestClose() {
	w.closing.Store(true)
	w.Wake()
}

// CloseRequested reports, once, that the user has asked to close the window.
func (w *Window) CloseRequested() bool { return w.closing.Swap(false) }

// Drop takes the files that the user lets go of over the window.
func (w *Window) Drop(paths ...string) { w.dropped, w.stirred = append(w.dropped, paths...), true }

// Dropped returns, once, the paths of the files that were dropped on the window.
func (w *Window) Dropped() []string {
	paths := w.dropped
	w.dropped = nil
	return paths
}

// Build runs draw inside an ImGui frame that comes dt seconds after the last.
func (w *Window) Build(dt float64, draw func()) {
	w.io.SetDisplaySize(imgui.Vec2{X: float32(w.size.X), Y: float32(w.size.Y)})
	w.io.SetDisplayFramebufferScale(imgui.Vec2{X: w.density(), Y: w.density()})
	w.io.SetDeltaTime(float32(max(dt, 1e-5)))
	w.sendEvents()
	opengl3.NewFrame()
	imgui.NewFrame()
	draw()
	imgui.Render()
	w.showCursor(imgui.CurrentMouseCursor())
}

// Paint draws the frame that was last built into the back buffer.
func (w *Window) Paint() {
	width, height := w.pixels.X, w.pixels.Y
	gl.BindFramebuffer(gl.FRAMEBUFFER, 0)
	gl.Viewport(0, 0, int32(width), int32(height))
	gl.Disable(gl.FRAMEBUFFER_SRGB)
	gl.ClearColor(0, 0, 0, 1)
	gl.Clear(gl.COLOR_BUFFER_BIT)
	opengl3.RenderDrawData(imgui.CurrentDrawData())
}

// Present shows what was painted.
func (w *Window) Present() { w.glfw.SwapBuffers() }

// Pixels reads back what was painted and is not yet presented.
func (w *Window) Pixels() *image.RGBA {
	width, height := w.pixels.X, w.pixels.Y
	upsideDown := make([]byte, 4*width*height)
	gl.ReadPixels(0, 0, int32(width), int32(height), gl.RGBA, gl.UNSIGNED_BYTE, gl.Ptr(upsideDown))
	picture := image.NewRGBA(image.Rect(0, 0, width, height))
	y := height
	for row := range slices.Chunk(upsideDown, picture.Stride) {
		y--
		copy(picture.Pix[y*picture.Stride:], row)
	}
	for i := 3; i < len(picture.Pix); i += 4 {
		picture.Pix[i] = 255
	}
	return picture
}
