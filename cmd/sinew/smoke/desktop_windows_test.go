package smoke

import (
	"image"
	"unsafe"

	"golang.org/x/sys/windows"
)

var user32 = windows.NewLazySystemDLL("user32.dll")

// call runs a function of user32.dll.
//
//go:uintptrescapes
func call(function string, args ...uintptr) uintptr {
	result, _, _ := user32.NewProc(function).Call(args...) // the error is never nil, and the result tells
	return result
}

// window is a top-level window's handle.
type window uintptr

// windowOf returns the visible window of a process, or 0.
func windowOf(pid int) window {
	class := windows.StringToUTF16Ptr("GLFW30")
	for w := uintptr(0); ; {
		w = call("FindWindowExW", 0, w, uintptr(unsafe.Pointer(class)), 0)
		var owner uint32
		call("GetWindowThreadProcessId", w, uintptr(unsafe.Pointer(&owner)))
		if w == 0 || int(owner) == pid && call("IsWindowVisible", w) != 0 {
			return window(w)
		}
	}
}

func (w window) title() string {
	var text [256]uint16
	call("GetWindowTextW", uintptr(w), uintptr(unsafe.Pointer(&text)), uintptr(len(text)))
	return windows.UTF16ToString(text[:])
}

// frame is the window with its title bar and borders.
func (w window) frame() image.Rectangle {
	var r windows.Rect
	call("GetWindowRect", uintptr(w), uintptr(unsafe.Pointer(&r)))
	return rectangle(r)
}

func (w window) askToClose() {
	const closeMessage = 0x10
	call("PostMessageW", uintptr(w), closeMessage, 0, 0)
}

// Virtual key codes. A letter's is its capital.
const (
	shift   = 0x10
	control = 0x11
)

// press holds some keys down in turn, and lets them go.
func (w window) press(keys ...uintptr) {
	const keyUp = 2
	call("SetForegroundWindow", uintptr(w))
	for _, flags := range []uintptr{0, keyUp} {
		for _, key := range keys {
			call("keybd_event", key, call("MapVirtualKeyW", key, 0), flags, 0)
		}
	}
}

// workArea is the main screen less the task bar, in real pixels.
func workArea() image.Rectangle {
	const getWorkArea = 0x30
	var r windows.Rect
	call("SystemParametersInfoW", getWorkArea, 0, uintptr(unsafe.Pointer(&r)), 0)
	return rectangle(r)
}

func rectangle(r windows.Rect) image.Rectangle {
	return image.Rect(int(r.Left), int(r.Top), int(r.Right), int(r.Bottom))
}

// Without this, Windows reports sizes as they would be at 100%.
func init() { call("SetProcessDPIAware") }
