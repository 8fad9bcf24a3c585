package kit

import "github.com/AllenDang/cimgui-go/imgui"

// Modal shows a dialog in the middle of the window for as long as it is called each frame and
// draw returns true. Its size is unscaled, and a height of 0 fits the contents. It reports
// whether the dialog is still open: Escape closes it.
func Modal(title string, width, height float32, draw func() (stay bool)) (open bool) {
	name := Literal(title)
	if !imgui.IsPopupOpenStr(name) {
		imgui.OpenPopupStr(name)
	}
	screen := imgui.MainViewport()
	imgui.SetNextWindowPosV(screen.Center(), imgui.CondAlways, XY(0.5, 0.5))
	imgui.SetNextWindowSize(XY(min(Px(width), screen.Size().X-Px(24)), min(Px(height), screen.Size().Y-Px(24))))
	imgui.PushStyleColorVec4(imgui.ColBorder, Outline.Vec4())
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, Size(16, 14))
	shown := imgui.BeginPopupModalV(name, nil, imgui.WindowFlagsNoTitleBar|imgui.WindowFlagsNoResize|
		imgui.WindowFlagsNoMove|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleVar()
	imgui.PopStyleColor()
	if !shown {
		return true
	}
	escaped := KeyInDialog(imgui.KeyEscape) && !imgui.CurrentIO().WantTextInput()
	named(title, func() {
		imgui.PushFont(shared.fonts.bold, fontSize+3)
		Text(Ink, title)
		imgui.PopFont()
		Gap(4)
		open = draw() && !escaped
	})
	if !open {
		imgui.CloseCurrentPopup()
	}
	imgui.EndPopup()
	return open
}

// KeyInDialog reports a key pressed in the current dialog, and not in a menu or dialog above it.
func KeyInDialog(key imgui.Key) bool {
	return imgui.IsKeyPressedBoolV(key, false) && !imgui.IsWindowAppearing() &&
		imgui.IsWindowFocusedV(imgui.FocusedFlagsRootAndChildWindows|imgui.FocusedFlagsNoPopupHierarchy)
}

// FooterHeight is the room that [Footer] takes.
func FooterHeight() float32 { return imgui.FrameHeight() + Px(14) }

// Footer ends a dialog with buttons at the right, and returns the label of one that is pressed.
func Footer(buttons ...Button) (pressed string) {
	Gap(6)
	width := -Px(6)
	for i := range buttons {
		buttons[i].Width = max(buttons[i].Measure(), Px(84))
		width += buttons[i].Width + Px(6)
	}
	AlignRight(width)
	for i, button := range buttons {
		if i > 0 {
			imgui.SameLineV(0, Px(6))
		}
		if button.Pressed() {
			pressed = button.Label
		}
	}
	return pressed
}
