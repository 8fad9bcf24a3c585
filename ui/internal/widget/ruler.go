package widget

import (
	"fmt"
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// Ruler maps the clip's time onto an area.
type Ruler struct {
	Area       kit.Rect
	Start, End float64
}

// X returns where a time is.
func (r Ruler) X(time float64) float32 {
	return r.Area.Min.X + r.Area.Width()*float32((time-r.Start)/max(r.End-r.Start, 1e-9))
}

// Time returns the time at a place, within the ruler's ends.
func (r Ruler) Time(x float32) float64 {
	return r.Start + (r.End-r.Start)*float64(min(max((x-r.Area.Min.X)/r.Area.Width(), 0), 1))
}

// Scrubber is the state of a drag along a ruler.
type Scrubber struct {
	// resume is set while a scrub holds up playback.
	resume bool
	// anchor is the time at which a drag of the loop range is held.
	anchor  float64
	ranging bool
}

// Scrub follows the mouse along the ruler, frame by frame unless Shift is held. With Ctrl or the
// right button it marks a loop range instead.
func (t *Scrubber) Scrub(doc *app.Document, r Ruler, hint *string) {
	time := r.Time(imgui.MousePos().X)
	if !imgui.CurrentIO().KeyShift() {
		time = r.Start + math.Round((time-r.Start)*doc.Playback.Rate())/doc.Playback.Rate()
	}
	switch {
	case imgui.IsItemActivated():
		t.ranging, t.anchor = imgui.CurrentIO().KeyCtrl() || imgui.IsMouseDown(imgui.MouseButtonRight), time
		t.resume = doc.Playback.Running()
		doc.Playback.SetPlaying(t.resume && t.ranging)
	case imgui.IsItemDeactivated():
		doc.Playback.SetPlaying(t.resume)
	}
	if imgui.IsItemActive() && t.ranging {
		doc.Playback.SetLoopRange(t.anchor, time)
	} else if imgui.IsItemActive() {
		doc.Playback.Seek(time)
	}
	if imgui.IsItemHovered() || imgui.IsItemActive() {
		rate := fmt.Sprintf("%g frames a second", doc.Playback.Rate())
		if doc.Playback.Rate() != doc.Preview.Run().Motion().Timing().Rate {
			rate = "the export's " + rate
		}
		const advice = "Drag to scrub, with Shift between frames  ·  Right drag to loop a range"
		*hint = fmt.Sprintf("%.3f s at %s  ·  %s", time, rate, advice)
	}
}

// DrawLoopRange shades the time between which playback repeats.
func (r Ruler) DrawLoopRange(from, to float64) {
	band := kit.Rect{Min: kit.XY(r.X(from), r.Area.Min.Y), Max: kit.XY(r.X(to), r.Area.Max.Y)}
	band.Fill(kit.Chosen.Alpha(0.16))
	kit.Line(band.Min, band.At(0, 1), kit.Chosen, 1.5)
	kit.Line(band.At(1, 0), band.Max, kit.Chosen, 1.5)
	kit.MarkArea("Loop range", band)
}

// Header is the strip that holds the numbers.
func (r Ruler) Header() kit.Rect { return kit.RectAt(r.Area.Min, kit.XY(r.Area.Width(), kit.Px(17))) }

// DrawFrames draws a tick for each frame that there is room for, and numbers some.
func (r Ruler) DrawFrames(rate float64, head Playhead) {
	first, frames := anim.FrameGrid{Start: r.Start, Rate: rate}.First(), int(math.Round((r.End-r.Start)*rate))
	every := func(pixels float32) int {
		for power := 1; ; power *= 10 {
			for _, step := range [...]int{power, 5 * power} {
				if float32(step)*r.Area.Width() >= pixels*float32(frames) {
					return step
				}
			}
		}
	}
	room := frameNumberRoom(first, first+frames)
	tick, numbered := every(kit.Px(6)), every(room)
	kit.Small(func() {
		for frame := multipleFrom(first, tick); frame <= first+frames; frame += tick {
			x, height, color := r.X(r.Start+float64(frame-first)/rate), kit.Px(5), kit.Outline
			if frame%numbered == 0 {
				height, color = r.Area.Height()-kit.Px(19), kit.Outline.Mix(kit.Faint, 0.4)
				drawFrameNumber(frame, x, r.Header(), head)
			}
			kit.Line(kit.XY(x, r.Area.Max.Y-height), kit.XY(x, r.Area.Max.Y-1), color, 1)
		}
		ahead := multipleFrom(first, numbered) - first
		if r.X(r.Start+float64(ahead)/rate)-r.Area.Min.X >= room { // a clip that starts late says when
			drawFrameNumber(first, r.Area.Min.X, r.Header(), head)
		}
	})
}
