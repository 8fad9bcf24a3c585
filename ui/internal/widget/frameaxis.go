package widget

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
)

// FrameAxis lays the clip's frames across a panel, and can be zoomed, panned and scrubbed.
// Its zero value shows the whole clip.
type FrameAxis struct {
	doc *app.Document
	// Area is what it spans, with its numbers along the top.
	Area kit.Rect
	// The shares of the clip that lie off its left and its right.
	before, after float64
}

// FrameAxisHeight is that of an axis's numbers.
func FrameAxisHeight() float32 { return kit.Px(19) }

// Place puts it over an area for this frame.
func (a *FrameAxis) Place(doc *app.Document, area kit.Rect) { a.doc, a.Area = doc, area }

// Fit shows the whole clip.
func (a *FrameAxis) Fit() { a.before, a.after = 0, 0 }

// Header is the strip that holds the numbers.
func (a *FrameAxis) Header() kit.Rect {
	return kit.Rect{Min: a.Area.Min, Max: kit.XY(a.Area.Max.X, a.Area.Min.Y+FrameAxisHeight())}
}

// span returns the frames at its two ends, and the part of the area that lies between them.
func (a *FrameAxis) span() (first, last float64, inner kit.Rect) {
	frames := float64(max(a.doc.Playback.LastFrame(), 1))
	return frames * a.before, frames * (1 - a.after), a.Area.Inset(min(kit.Px(16), a.Area.Width()/4), 0)
}

// X returns where a frame is.
func (a *FrameAxis) X(frame float64) float32 {
	first, last, inner := a.span()
	return inner.Min.X + inner.Width()*float32((frame-first)/(last-first))
}

// XOfTime returns where a time is.
func (a *FrameAxis) XOfTime(time float64) float32 { return a.X(a.doc.Playback.FrameAt(time)) }

// Frame returns the frame at a place, with its fraction.
func (a *FrameAxis) Frame(x float32) float64 {
	first, last, inner := a.span()
	return first + (last-first)*float64((x-inner.Min.X)/inner.Width())
}

// WholeFrame returns the clip's frame that is nearest to a place.
func (a *FrameAxis) WholeFrame(x float32) int {
	return min(max(int(math.Round(a.Frame(x))), 0), a.doc.Playback.LastFrame())
}

// show puts a share of the clip on view from a given one, keeping within the clip.
func (a *FrameAxis) show(from, width float64) {
	a.before = min(max(from, 0), 1-width)
	a.after = 1 - width - a.before
}

// zoom magnifies by some notches of the wheel, about the mouse.
func (a *FrameAxis) zoom(notches float32) {
	frames, width := float64(max(a.doc.Playback.LastFrame(), 1)), 1-a.before-a.after
	pivot, zoomed := a.Frame(imgui.MousePos().X)/frames, min(max(width*math.Pow(0.8, float64(notches)), 4/frames), 1)
	a.show(pivot-(pivot-a.before)*zoomed/width, zoomed)
}

func (a *FrameAxis) pan(pixels float32) {
	_, _, inner := a.span()
	width := 1 - a.before - a.after
	a.show(a.before-width*float64(pixels/inner.Width()), width)
}

// AnyButton makes an area take presses of all three buttons.
func AnyButton(name string, area kit.Rect) {
	imgui.SetCursorScreenPos(area.Min)
	imgui.InvisibleButtonV(name, kit.XY(max(area.Width(), 1), max(area.Height(), 1)),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle|imgui.ButtonFlagsMouseButtonRight)
	kit.Mark(name)
}

// Navigate zooms with the wheel over the last widget, and pans with its middle or right button.
// It reports a pan.
func (a *FrameAxis) Navigate() (panning bool) {
	io := imgui.CurrentIO()
	if imgui.IsItemHovered() && !io.KeyShift() && io.MouseWheel() != 0 {
		a.zoom(io.MouseWheel())
	}
	if imgui.IsItemHovered() {
		a.pan(io.MouseWheelH() * kit.Px(30))
	}
	panning = imgui.IsItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft)
	if panning {
		a.pan(io.MouseDelta().X)
	}
	return panning
}

// Scrub makes an area that pauses on the frame under the mouse.
func (a *FrameAxis) Scrub(name string, area kit.Rect) {
	AnyButton(name, area)
	if panning := a.Navigate(); imgui.IsItemActive() && !panning && imgui.IsMousePosValid() {
		a.doc.Playback.SetPlaying(false)
		a.doc.Playback.Seek(a.doc.Playback.FrameTime(a.WholeFrame(imgui.MousePos().X)))
	}
}

// Draw paints the axis, what draw adds, and the playhead over both.
func (a *FrameAxis) Draw(contents func()) {
	list, header := imgui.WindowDrawList(), a.Header()
	list.PushClipRectV(a.Area.Min, a.Area.Max, true)
	a.Area.Fill(kit.Well)
	header.Fill(kit.White.Alpha(0.04))
	first, head := FrameNumber(a.doc, 0), NewPlayhead(a.doc, a.XOfTime(a.doc.Playback.Time()), header)
	from, to := first+a.WholeFrame(a.Area.Min.X), first+a.WholeFrame(a.Area.Max.X)
	step := int(max(RoundStep(float64(frameNumberRoom(from, to)/(a.X(1)-a.X(0)))), 1))
	kit.Small(func() {
		for frame := multipleFrom(from, step); frame <= to; frame += step {
			x := a.X(float64(frame - first))
			kit.Line(kit.XY(x, header.Max.Y), kit.XY(x, a.Area.Max.Y), kit.White.Alpha(0.06), 1)
			drawFrameNumber(frame, x, header, head)
		}
	})
	head.DrawLine(a.Area.Max.Y)
	list.PushClipRectV(header.At(0, 1), a.Area.Max, true)
	contents()
	list.PopClipRect()
	head.DrawFlag()
	list.PopClipRect()
}

// RoundStep returns the least of 1, 2 and 5 times a power of ten that is no less than a step.
func RoundStep(least float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
