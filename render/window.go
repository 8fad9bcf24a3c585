package render

import (
	"errors"
	"fmt"
	"io"
	"log"
	"os"
	"runtime"

	"github.com/go-gl/glfw/v3.3/glfw"
)

// The reasons that a window cannot open. Errors that wrap them add advice.
var (
	errNoDisplay = errors.New("there is no display to draw on")
	errOldOpenGL = errors.New("this graphics driver does not offer OpenGL 4.1")
)

const (
	displayAdvice = "start Sinew from a desktop session, or on a server put `xvfb-run -a` before the command"
	driverAdvice  = "update the driver; " +
		"on Linux, install Mesa (libgl1-mesa-dri) and set LIBGL_ALWAYS_SOFTWARE=1 to draw without a GPU"
)

// OpenWindow starts GLFW and makes a hidden window whose OpenGL 4.1 context is current. Show it
// if it is to be seen, and end with [CloseWindow]. The goroutine is locked to its thread, which
// on macOS must be the main one.
func OpenWindow(title string, width, height int) (*glfw.Window, error) {
	runtime.LockOSThread()
	if err := startGLFW(); err != nil {
		runtime.UnlockOSThread()
		return nil, err
	}
	glfw.WindowHint(glfw.Visible, glfw.False)
	glfw.WindowHint(glfw.ScaleToMonitor, glfw.True)
	glfw.WindowHint(glfw.ContextVersionMajor, 4)
	glfw.WindowHint(glfw.ContextVersionMinor, 1)
	glfw.WindowHint(glfw.OpenGLProfile, glfw.OpenGLCoreProfile)
	glfw.WindowHint(glfw.OpenGLForwardCompatible, glfw.True)
	// A renderer has its own depth buffer.
	glfw.WindowHint(glfw.DepthBits, 0)
	glfw.WindowHint(glfw.StencilBits, 0)
	window, err := createWindow(title, width, height)
	if err != nil {
		glfw.Terminate()
		runtime.UnlockOSThread()
		return nil, err
	}
	return window, nil
}

// CloseWindow undoes [OpenWindow].
func CloseWindow(window *glfw.Window) {
	window.Destroy()
	glfw.Terminate()
	runtime.UnlockOSThread()
}

// The GLFW binding only logs a platform's failure and then panics at the next call, so the two
// steps below each make one more call, and recover.

func startGLFW() (err error) {
	display := os.Getenv("DISPLAY")
	if display == "" && runtime.GOOS != "windows" && runtime.GOOS != "darwin" {
		return fmt.Errorf("%w: DISPLAY is not set; %s", errNoDisplay, displayAdvice)
	}
	defer func() {
		if recover() != nil || err != nil {
			err = fmt.Errorf("%w: display %q does not answer; %s", errNoDisplay, display, displayAdvice)
		}
	}()
	defer log.SetOutput(log.Writer())
	log.SetOutput(io.Discard)
	if err := glfw.Init(); err != nil {
		return err
	}
	glfw.DefaultWindowHints()
	return nil
}

func createWindow(title string, width, height int) (window *glfw.Window, err error) {
	defer func() {
		if recover() != nil || err != nil {
			window, err = nil, fmt.Errorf("%w; %s", errOldOpenGL, driverAdvice)
		}
	}()
	if window, err = glfw.CreateWindow(width, height, title, nil, nil); err != nil {
		return nil, err
	}
	window.MakeContextCurrent()
	return window, nil
}
