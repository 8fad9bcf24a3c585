package platform

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// listen passes GLFW's events on to ImGui.
func (w *Window) listen() {
	w.glfw.SetKeyCallback(w.onKey)
	w.glfw.SetCharCallback(func(_ *glfw.Window, char rune) { w.post(func() { w.io.AddInputCharacter(uint32(char)) }) })
	w.glfw.SetCursorPosCallback(func(_ *glfw.Window, x, y float64) { w.postMouse(x, y) })
	w.glfw.SetScrollCallback(func(_ *glfw.Window, x, y float64) {
		w.post(func() { w.io.AddMouseWheelEvent(float32(x), float32(y)) })
	})
	w.glfw.SetFocusCallback(func(_ *glfw.Window, focused bool) {
		w.setModifiers(0)
		w.post(func() { w.io.AddFocusEvent(focused) })
	})
	w.glfw.SetCursorEnterCallback(w.onEnter)
	w.glfw.SetMouseButtonCallback(
		func(_ *glfw.Window, button glfw.MouseButton, action glfw.Action, mods glfw.ModifierKey) {
			if button <= glfw.MouseButton5 {
				w.setModifiers(mods)
				w.post(func() { w.io.AddMouseButtonEvent(int32(button), action == glfw.Press) })
			}
		})
	w.glfw.SetDropCallback(func(_ *glfw.Window, paths []string) { w.Drop(paths...) })
	w.glfw.SetSizeCallback(func(*glfw.Window, int, int) { w.measure() })
	w.glfw.SetFramebufferSizeCallback(func(*glfw.Window, int, int) { w.measure() })
	w.glfw.SetRefreshCallback(func(*glfw.Window) { w.stirred = true })
	w.glfw.SetCloseCallback(func(*glfw.Window) { w.RequestClose() })
}

func standardCursors() map[imgui.MouseCursor]*glfw.Cursor {
	return map[imgui.MouseCursor]*glfw.Cursor{
		imgui.MouseCursorTextInput: glfw.CreateStandardCursor(glfw.IBeamCursor),
		imgui.MouseCursorResizeNS:  glfw.CreateStandardCursor(glfw.VResizeCursor),
		imgui.MouseCursorResizeEW:  glfw.CreateStandardCursor(glfw.HResizeCursor),
		imgui.MouseCursorResizeAll: glfw.CreateStandardCursor(glfw.CrosshairCursor),
		imgui.MouseCursorHand:      glfw.CreateStandardCursor(glfw.HandCursor),
	}
}

// event is input that has yet to reach ImGui.
type event struct {
	send func()
	// modifies is set on a change of the modifier keys.
	modifies bool
}

func (w *Window) post(send func()) { w.events, w.stirred = append(w.events, event{send: send}), true }

func (w *Window) postMouse(x, y float64) {
	w.post(func() { w.io.AddMousePosEvent(float32(x), float32(y)) })
}

// sendEvents holds back a change of modifiers until ImGui has had a frame for what came before it.
// Otherwise, when frames are slow, a Ctrl that is let go just after S would turn Ctrl+S into S.
func (w *Window) sendEvents() {
	for len(w.events) > 0 && (!w.events[0].modifies || imgui.CurrentContext().InputEventsQueue().Size == 0) {
		w.events[0].send()
		w.events = w.events[1:]
	}
}

func (w *Window) onEnter(_ *glfw.Window, entered bool) {
	if entered {
		w.postMouse(w.glfw.GetCursorPos())
	} else if !imgui.IsAnyMouseDown() {
		w.postMouse(-math.MaxFloat32, -math.MaxFloat32)
	}
}

func (w *Window) onKey(_ *glfw.Window, key glfw.Key, scancode int, action glfw.Action, mods glfw.ModifierKey) {
	if action == glfw.Repeat {
		w.stirred = true // ImGui repeats keys itself, given frames
		return
	}
	// X11 reports the modifiers as they were before the event.
	if action == glfw.Press {
		mods |= modifierOf[key]
	} else {
		mods &^= modifierOf[key]
	}
	w.setModifiers(mods)
	if named := imguiKey(asLabelled(key, scancode)); named != imgui.KeyNone {
		w.post(func() { w.io.AddKeyEvent(named, action == glfw.Press) })
	}
}

func (w *Window) setModifiers(mods glfw.ModifierKey) {
	if mods == w.modifiers {
		return
	}
	w.modifiers, w.stirred = mods, true
	w.events = append(w.events, event{modifies: true, send: func() {
		w.io.AddKeyEvent(imgui.ModCtrl, mods&glfw.ModControl != 0)
		w.io.AddKeyEvent(imgui.ModShift, mods&glfw.ModShift != 0)
		w.io.AddKeyEvent(imgui.ModAlt, mods&glfw.ModAlt != 0)
		w.io.AddKeyEvent(imgui.ModSuper, mods&glfw.ModSuper != 0)
	}})
}

func (w *Window) showCursor(cursor imgui.MouseCursor) {
	if cursor != w.cursor {
		w.cursor = cursor
		w.glfw.SetCursor(w.cursors[cursor]) // nil is the arrow
	}
}

// asLabelled turns a key's place on a US keyboard into the letter that the user's layout gives
// it, so that Ctrl+Z is undo on a German or French one too.
func asLabelled(key glfw.Key, scancode int) glfw.Key {
	if key < glfw.KeyApostrophe || key > glfw.KeyGraveAccent {
		return key
	}
	if name := glfw.GetKeyName(key, scancode); len(name) == 1 && name[0] >= 'a' && name[0] <= 'z' {
		return glfw.KeyA + glfw.Key(name[0]-'a')
	}
	return key
}

func imguiKey(key glfw.Key) imgui.Key {
	switch {
	case key >= glfw.KeyA && key <= glfw.KeyZ:
		return imgui.KeyA + imgui.Key(key-glfw.KeyA)
	case key >= glfw.Key0 && key <= glfw.Key9:
		return imgui.Key0 + imgui.Key(key-glfw.Key0)
	case key >= glfw.KeyF1 && key <= glfw.KeyF24:
		return imgui.KeyF1 + imgui.Key(key-glfw.KeyF1)
	case key >= glfw.KeyKP0 && key <= glfw.KeyKPEqual:
		return imgui.KeyKeypad0 + imgui.Key(key-glfw.KeyKP0)
	}
	return otherKeys[key]
}

var modifierOf = map[glfw.Key]glfw.ModifierKey{
	glfw.KeyLeftControl: glfw.ModControl, glfw.KeyRightControl: glfw.ModControl,
	glfw.KeyLeftShift: glfw.ModShift, glfw.KeyRightShift: glfw.ModShift,
	glfw.KeyLeftAlt: glfw.ModAlt, glfw.KeyRightAlt: glfw.ModAlt,
	glfw.KeyLeftSuper: glfw.ModSuper, glfw.KeyRightSuper: glfw.ModSuper,
}

var otherKeys = map[glfw.Key]imgui.Key{
	glfw.KeyLeft: imgui.KeyLeftArrow, glfw.KeyRight: imgui.KeyRightArrow,
	glfw.KeyUp: imgui.KeyUpArrow, glfw.KeyDown: imgui.KeyDownArrow,
	glfw.KeyPageUp: imgui.KeyPageUp, glfw.KeyPageDown: imgui.KeyPageDown,
	glfw.KeyHome: imgui.KeyHome, glfw.KeyEnd: imgui.KeyEnd,
	glfw.KeyInsert: imgui.KeyInsert, glfw.KeyDelete: imgui.KeyDelete,
	glfw.KeyTab: imgui.KeyTab, glfw.KeyBackspace: imgui.KeyBackspace,
	glfw.KeySpace: imgui.KeySpace, glfw.KeyEnter: imgui.KeyEnter,
	glfw.KeyEscape: imgui.KeyEscape, glfw.KeyMenu: imgui.KeyMenu,
	glfw.KeyApostrophe: imgui.KeyApostrophe, glfw.KeyGraveAccent: imgui.KeyGraveAccent,
	glfw.KeyComma: imgui.KeyComma, glfw.KeyPeriod: imgui.KeyPeriod,
	glfw.KeyMinus: imgui.KeyMinus, glfw.KeyEqual: imgui.KeyEqual,
	glfw.KeySlash: imgui.KeySlash, glfw.KeyBackslash: imgui.KeyBackslash,
	glfw.KeySemicolon:   imgui.KeySemicolon,
	glfw.KeyLeftBracket: imgui.KeyLeftBracket, glfw.KeyRightBracket: imgui.KeyRightBracket,
	glfw.KeyLeftControl: imgui.KeyLeftCtrl, glfw.KeyRightControl: imgui.KeyRightCtrl,
	glfw.KeyLeftShift: imgui.KeyLeftShift, glfw.KeyRightShift: imgui.KeyRightShift,
	glfw.KeyLeftAlt: imgui.KeyLeftAlt, glfw.KeyRightAlt: imgui.KeyRightAlt,
	glfw.KeyLeftSuper: imgui.KeyLeftSuper, glfw.KeyRightSuper: imgui.KeyRightSuper,
}

type clipboard struct{}

func (clipboard) GetClipboard() string     { return glfw.GetClipboardString() }
func (clipboard) SetClipboard(text string) { glfw.SetClipboardString(text) }
