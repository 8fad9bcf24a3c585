package kit

import (
	"slices"
	"strconv"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"
)

// Tone is how much a message matters.
type Tone uint8

// The tones. A failure stays until it is dismissed; the others fade.
const (
	Success Tone = iota
	Caution
	Failure
)

// Look returns a tone's icon and colour.
func (t Tone) Look() (Icon, Color) {
	switch t {
	case Caution:
		return icons.AlertWarning, Warning
	case Failure:
		return icons.AlertError, Danger
	}
	return icons.ActionCheckCircle, Good
}

// Toasts are brief messages in a corner. The zero value is ready.
type Toasts struct{ shown []toast }

type toast struct {
	tone    Tone
	message string
	until   float64 // on ImGui's clock; 0 until it is first drawn
}

const mostToasts = 4

// Add shows a message.
func (t *Toasts) Add(tone Tone, message string) {
	t.shown = slices.DeleteFunc(t.shown, func(old toast) bool { return old.message == message })
	if len(t.shown) == mostToasts { // a failure is the last to make room
		oldest := max(slices.IndexFunc(t.shown, func(old toast) bool { return old.tone != Failure }), 0)
		t.shown = slices.Delete(t.shown, oldest, oldest+1)
	}
	t.shown = append(t.shown, toast{tone: tone, message: message})
}

// Clear dismisses every message.
func (t *Toasts) Clear() { t.shown = nil }

// Rest returns how long it is until a message goes, or longest if that is sooner.
func (t *Toasts) Rest(longest time.Duration) time.Duration {
	for _, toast := range t.shown {
		if toast.tone != Failure {
			longest = min(longest, max(0, time.Duration((toast.until-imgui.Time())*float64(time.Second))))
		}
	}
	return longest
}

// Draw stacks the messages at the bottom of an area.
func (t *Toasts) Draw(area Rect) {
	t.shown = slices.DeleteFunc(t.shown, func(old toast) bool {
		return old.tone != Failure && old.until != 0 && old.until <= imgui.Time()
	})
	anchor := area.At(0.5, 1).Sub(Size(0, 12))
	for i := len(t.shown) - 1; i >= 0; i-- {
		imgui.SetNextWindowPosV(anchor, imgui.CondAlways, XY(0.5, 1))
		height, dismissed := t.shown[i].draw("##toast"+strconv.Itoa(i), min(Px(480), area.Width()-Px(100)))
		anchor.Y -= height + Px(6)
		if dismissed {
			t.shown = slices.Delete(t.shown, i, i+1)
		}
	}
}

func (t *toast) draw(id string, wrapAt float32) (height float32, dismissed bool) {
	icon, color := t.tone.Look()
	imgui.PushStyleColorVec4(imgui.ColBorder, color.Alpha(0.6).Vec4())
	imgui.BeginV(id, nil, imgui.WindowFlagsNoDecoration|imgui.WindowFlagsAlwaysAutoResize|imgui.WindowFlagsNoMove|
		imgui.WindowFlagsNoSavedSettings|imgui.WindowFlagsNoFocusOnAppearing|
		imgui.WindowFlagsNoDocking|imgui.WindowFlagsNoNav)
	imgui.PopStyleColor()
	if imgui.InternalTopMostPopupModal().CData == nil {
		imgui.InternalBringWindowToDisplayFront(imgui.InternalCurrentWindow())
	}
	if t.until == 0 || imgui.IsWindowHovered() {
		t.until = imgui.Time() + 3 + float64(len(t.message))/20 // time to read it
	}
	named("Toast", func() {
		imgui.Dummy(XY(IconSize(), imgui.FrameHeight()))
		DrawIcon(icon, ItemRect().Center(), IconSize(), color)
		imgui.SameLine()
		imgui.PushTextWrapPosV(max(wrapAt, Px(160)))
		Caption(Ink, t.message)
		imgui.PopTextWrapPos()
		imgui.SameLine()
		dismissed = IconButton("Dismiss", icons.NavigationClose)
	})
	height = imgui.WindowHeight()
	imgui.End()
	return height, dismissed
}
