package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
)

// frameAxis lays the clip's frames across a panel, and can be zoomed, panned and scrubbed.
// Its zero value shows the whole clip.
type frameAxis struct {
	doc *app.Document
	// area is what it spans, with its numbers along the top.
	area kit.Rect
	// The shares of the clip that lie off its left and its right.
	before, after float64
}

func frameAxisHeight() float32 { return kit.Px(19) }

func (a *frameAxis) place(doc *app.Document, area kit.Rect) { a.doc, a.area = doc, area }

func (a *frameAxis) fit() { a.before, a.after = 0, 0 }

// header is the strip that holds the numbers.
func (a *frameAxis) header() kit.Rect {
	return kit.Rect{Min: a.area.Min, Max: kit.XY(a.area.Max.X, a.area.Min.Y+frameAxisHeight())}
}

// span returns the frames at its two ends, and the part of the area that lies between them.
func (a *frameAxis) span() (first, last float64, inner kit.Rect) {
	frames := float64(max(a.doc.LastFrame(), 1))
	return frames * a.before, frames * (1 - a.after), a.area.Inset(min(kit.Px(16), a.area.Width()/4), 0)
}

func (a *frameAxis) x(frame float64) float32 {
	first, last, inner := a.span()
	return inner.Min.X + inner.Width()*float32((frame-first)/(last-first))
}

func (a *frameAxis) xOfTime(time float64) float32 { return a.x(a.doc.FrameAt(time)) }

func (a *frameAxis) frame(x float32) float64 {
	first, last, inner := a.span()
	return first + (last-first)*float64((x-inner.Min.X)/inner.Width())
}

// wholeFrame returns the clip's frame that is nearest to a place.
func (a *frameAxis) wholeFrame(x float32) int {
	return min(max(int(math.Round(a.frame(x))), 0), a.doc.LastFrame())
}

// show puts a share of the clip on view from a given one, keeping within the clip.
func (a *frameAxis) show(from, width float64) {
	a.before = min(max(from, 0), 1-width)
	a.after = 1 - width - a.before
}

// zoom magnifies by some notches of the wheel, about the mouse.
func (a *frameAxis) zoom(notches float32) {
	frames, width := float64(max(a.doc.LastFrame(), 1)), 1-a.before-a.after
	pivot, zoomed := a.frame(imgui.MousePos().X)/frames, min(max(width*math.Pow(0.8, float64(notches)), 4/frames), 1)
	a.show(pivot-(pivot-a.before)*zoomed/width, zoomed)
}

func (a *frameAxis) pan(pixels float32) {
	_, _, inner := a.span()
	width := 1 - a.before - a.after
	a.show(a.before-width*float64(pixels/inner.Width()), width)
}

// anyButton makes an area take presses of all three buttons.
func anyButton(name string, area kit.Rect) {
	imgui.SetCursorScreenPos(area.Min)
	imgui.InvisibleButtonV(name, kit.XY(max(area.Width(), 1), max(area.Height(), 1)),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle|imgui.ButtonFlagsMouseButtonRight)
	kit.Mark(name)
}

// navigate zooms with the wheel over the last widget, and pans with its middle or right button.
// It reports a pan.
func (a *frameAxis) navigate() (panning bool) {
	io := imgui.CurrentIO()
	if imgui.IsItemHovered() && !io.KeyShift() && io.MouseWheel() != 0 {
		a.zoom(io.MouseWheel())
	}
	if imgui.IsItemHovered() {
		a.pan(io.MouseWheelH() * kit.Px(30))
	}
	if panning = imgui.IsItemActive() && !imgui.IsMouseDown(imgui.MouseButtonLeft); panning {
		a.pan(io.MouseDelta().X)
	}
	return panning
}

// scrub makes an area that pauses on the frame under the mouse.
func (a *frameAxis) scrub(name string, area kit.Rect) {
	anyButton(name, area)
	if panning := a.navigate(); imgui.IsItemActive() && !panning && imgui.IsMousePosValid() {
		a.doc.SetPlaying(false)
		a.doc.Seek(a.doc.FrameTime(a.wholeFrame(imgui.MousePos().X)))
	}
}

// draw paints the axis, what draw adds, and the playhead over both.
func (a *frameAxis) draw(contents func()) {
	list, header := imgui.WindowDrawList(), a.header()
	list.PushClipRectV(a.area.Min, a.area.Max, true)
	a.area.Fill(kit.Well)
	header.Fill(kit.White.Alpha(0.04))
	first, head := frameNumber(a.doc, 0), newPlayhead(a.doc, a.xOfTime(a.doc.Time()), header)
	from, to := first+a.wholeFrame(a.area.Min.X), first+a.wholeFrame(a.area.Max.X)
	step := int(max(roundStep(float64(frameNumberRoom(from, to)/(a.x(1)-a.x(0)))), 1))
	kit.Small(func() {
		for frame := multipleFrom(from, step); frame <= to; frame += step {
			x := a.x(float64(frame - first))
			kit.Line(kit.XY(x, header.Max.Y), kit.XY(x, a.area.Max.Y), kit.White.Alpha(0.06), 1)
			drawFrameNumber(frame, x, header, head)
		}
	})
	head.drawLine(a.area.Max.Y)
	list.PushClipRectV(header.At(0, 1), a.area.Max, true)
	contents()
	list.PopClipRect()
	head.drawFlag()
	list.PopClipRect()
}

// roundStep returns the least of 1, 2 and 5 times a power of ten that is no less than a step.
func roundStep(least float64) float64 {
	power := math.Pow10(int(math.Floor(math.Log10(least))))
	for _, factor := range [...]float64{1, 2, 5} {
		if factor*power >= least {
			return factor * power
		}
	}
	return 10 * power
}
