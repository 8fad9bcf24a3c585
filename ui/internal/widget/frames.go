package widget

import (
	"math"
	"strconv"

	"sinew/app"
	"sinew/ui/internal/kit"
)

// FrameNumber returns the number shown for a frame of the chosen clip. A document counts frames
// from the clip's first key, and people see them counted from time 0, as in checks and exports.
func FrameNumber(doc *app.Document, frame int) int { return doc.Playback.Frames().First() + frame }

// CurrentFrame is the playhead's [FrameNumber].
func CurrentFrame(doc *app.Document) int { return FrameNumber(doc, doc.Playback.Frame()) }

// multipleFrom returns the least multiple of a step that is no less than a number.
func multipleFrom(number, step int) int { return step * int(math.Ceil(float64(number)/float64(step))) }

// Playhead is the flag that holds the current frame's number, on a ruler or an axis.
type Playhead struct {
	flag  kit.Rect
	frame string
}

// NewPlayhead places the flag in the strip that holds the frames' numbers.
func NewPlayhead(doc *app.Document, x float32, strip kit.Rect) Playhead {
	p := Playhead{frame: strconv.Itoa(CurrentFrame(doc))}
	kit.Small(func() {
		p.flag = kit.RectAt(kit.XY(x, strip.Min.Y), kit.XY(0, strip.Height())).Inset(-kit.TextWidth(p.frame)/2-
			kit.Px(6), 0)
	})
	return p
}

// DrawLine draws the line that hangs from the flag.
func (p Playhead) DrawLine(bottom float32) {
	kit.Line(p.flag.Center(), kit.XY(p.flag.Center().X, bottom), kit.Accent, 2)
}

// DrawFlag draws the flag and its number.
func (p Playhead) DrawFlag() {
	p.flag.Fill(kit.Accent)
	kit.Small(func() { kit.DrawText(p.flag, 0.5, kit.White, p.frame) })
	kit.MarkArea("Playhead at "+p.frame, p.flag)
}

// drawFrameNumber writes a number in a strip, unless it would touch the playhead's flag.
func drawFrameNumber(number int, x float32, strip kit.Rect, head Playhead) {
	text := strconv.Itoa(number)
	area := kit.RectAt(kit.XY(x, strip.Min.Y), kit.XY(0, strip.Height())).Inset(-kit.TextWidth(text)/2-kit.Px(4), 0)
	if !area.Overlaps(head.flag) {
		kit.DrawText(area, 0.5, kit.Muted, text)
	}
}

// frameNumberRoom is how far apart the numbers of some frames must be, to be read.
func frameNumberRoom(first, last int) float32 {
	return max(kit.Px(34), kit.TextWidth(strconv.Itoa(first))+kit.Px(12), kit.TextWidth(strconv.Itoa(last))+kit.Px(12))
}
