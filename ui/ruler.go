package ui

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// ruler maps the clip's time onto an area.
type ruler struct {
	area       kit.Rect
	start, end float64
}

func (r ruler) x(time float64) float32 {
	return r.area.Min.X + r.area.Width()*float32((time-r.start)/max(r.end-r.start, 1e-9))
}

func (r ruler) time(x float32) float64 {
	return r.start + (r.end-r.start)*float64(min(max((x-r.area.Min.X)/r.area.Width(), 0), 1))
}

// scrub follows the mouse along the ruler, frame by frame unless Shift is held. With Ctrl or the
// right button it marks a loop range instead.
func (w *window) scrub(r ruler) {
	t, time := &w.timeline, r.time(imgui.MousePos().X)
	if !imgui.CurrentIO().KeyShift() {
		time = r.start + math.Round((time-r.start)*w.doc.Rate())/w.doc.Rate()
	}
	switch {
	case imgui.IsItemActivated():
		t.ranging, t.anchor = imgui.CurrentIO().KeyCtrl() || imgui.IsMouseDown(imgui.MouseButtonRight), time
		t.resume = w.running()
		w.doc.SetPlaying(t.resume && t.ranging)
	case imgui.IsItemDeactivated():
		w.doc.SetPlaying(t.resume)
	}
	if imgui.IsItemActive() && t.ranging {
		w.doc.SetLoopRange(t.anchor, time)
	} else if imgui.IsItemActive() {
		w.doc.Seek(time)
	}
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		rate := fmt.Sprintf("%g frames a second", w.doc.Rate())
		if w.doc.Rate() != w.doc.Run().Motion().Timing().Rate {
			rate = "the export's " + rate
		}
		const advice = "Drag to scrub, with Shift between frames  ·  Right drag to loop a range"
		w.viewport.hint = fmt.Sprintf("%.3f s at %s  ·  %s", time, rate, advice)
	}
}

func (r ruler) drawLoopRange(from, to float64) {
	band := kit.Rect{Min: kit.XY(r.x(from), r.area.Min.Y), Max: kit.XY(r.x(to), r.area.Max.Y)}
	band.Fill(kit.Chosen.Alpha(0.16))
	kit.Line(band.Min, band.At(0, 1), kit.Chosen, 1.5)
	kit.Line(band.At(1, 0), band.Max, kit.Chosen, 1.5)
	kit.MarkArea("Loop range", band)
}

// header is the strip that holds the numbers.
func (r ruler) header() kit.Rect { return kit.RectAt(r.area.Min, kit.XY(r.area.Width(), kit.Px(17))) }

// drawFrames draws a tick for each frame that there is room for, and numbers some.
func (r ruler) drawFrames(rate float64, head playhead) {
	first, frames := anim.FrameGrid{Start: r.start, Rate: rate}.First(), int(math.Round((r.end-r.start)*rate))
	every := func(pixels float32) int {
		for power := 1; ; power *= 10 {
			for _, step := range [...]int{power, 5 * power} {
				if float32(step)*r.area.Width() >= pixels*float32(frames) {
					return step
				}
			}
		}
	}
	room := frameNumberRoom(first, first+frames)
	tick, numbered := every(kit.Px(6)), every(room)
	kit.Small(func() {
		for frame := multipleFrom(first, tick); frame <= first+frames; frame += tick {
			x, height, color := r.x(r.start+float64(frame-first)/rate), kit.Px(5), kit.Outline
			if frame%numbered == 0 {
				height, color = r.area.Height()-kit.Px(19), kit.Outline.Mix(kit.Faint, 0.4)
				drawFrameNumber(frame, x, r.header(), head)
			}
			kit.Line(kit.XY(x, r.area.Max.Y-height), kit.XY(x, r.area.Max.Y-1), color, 1)
		}
		if ahead := multipleFrom(first, numbered) - first; r.x(r.start+float64(ahead)/rate)-r.area.Min.X >= room { // a clip that starts late says when
			drawFrameNumber(first, r.area.Min.X, r.header(), head)
		}
	})
}
