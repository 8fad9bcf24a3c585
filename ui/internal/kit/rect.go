package kit

import (
	"math"
	"sort"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Rect is an area of the window, in pixels.
type Rect struct{ Min, Max imgui.Vec2 }

// ItemRect returns the area of the last widget.
func ItemRect() Rect { return Rect{imgui.ItemRectMin(), imgui.ItemRectMax()} }

// RectAt returns the area with a top left corner and a size.
func RectAt(corner, size imgui.Vec2) Rect { return Rect{corner, corner.Add(size)} }

// Around returns the square that reaches a distance from a point.
func Around(center imgui.Vec2, reach float32) Rect { return Rect{center, center}.Inset(-reach, -reach) }

// Width returns the width.
func (r Rect) Width() float32 { return r.Max.X - r.Min.X }

// Height returns the height.
func (r Rect) Height() float32 { return r.Max.Y - r.Min.Y }

// At returns the point at fractions of the width and the height.
func (r Rect) At(x, y float32) imgui.Vec2 { return XY(r.Min.X+x*r.Width(), r.Min.Y+y*r.Height()) }

// Center returns the middle.
func (r Rect) Center() imgui.Vec2 { return r.At(0.5, 0.5) }

// Inset returns the area with margins taken off.
func (r Rect) Inset(x, y float32) Rect { return Rect{r.Min.Add(XY(x, y)), r.Max.Sub(XY(x, y))} }

// Contains reports whether a point is inside.
func (r Rect) Contains(p imgui.Vec2) bool {
	return p.X >= r.Min.X && p.X < r.Max.X && p.Y >= r.Min.Y && p.Y < r.Max.Y
}

// Overlaps reports whether two areas share any part.
func (r Rect) Overlaps(other Rect) bool {
	return r.Min.X < other.Max.X && other.Min.X < r.Max.X && r.Min.Y < other.Max.Y && other.Min.Y < r.Max.Y
}

// Fill paints the area in the current window, with rounded corners.
func (r Rect) Fill(color Color) {
	if color != Clear { // as most rows and buttons are, and each call into ImGui costs
		imgui.WindowDrawList().AddRectFilledV(r.Min, r.Max, color.Packed(), Px(4), 0)
	}
}

// Line draws a line in the current window. Its width is unscaled.
func Line(from, to imgui.Vec2, color Color, width float32) {
	imgui.WindowDrawList().AddLineV(from, to, color.Packed(), max(1, width*shared.scale))
}

// Dot draws a disc in the current window. Its radius is unscaled.
func Dot(center imgui.Vec2, color Color, radius float32) {
	imgui.WindowDrawList().AddCircleFilled(center, radius*shared.scale, color.Packed())
}

// DistanceToSegment is how far a point on screen is from the nearest part of a line.
func DistanceToSegment(point, from, to imgui.Vec2) float32 {
	along, offset := to.Sub(from), point.Sub(from)
	fraction := (offset.X*along.X + offset.Y*along.Y) / max(along.X*along.X+along.Y*along.Y, 1e-6)
	return Distance(point, from.Add(along.Mul(min(max(fraction, 0), 1))))
}

// Distance is how far apart two points on screen are.
func Distance(a, b imgui.Vec2) float32 {
	return float32(math.Hypot(float64(a.X-b.X), float64(a.Y-b.Y)))
}

// Thin keeps what can be seen of a path that runs from left to right: the part between two sides,
// and in each column of pixels its highest and lowest point, so that no spike is lost.
func Thin(path []imgui.Vec2, left, right float32) (kept []imgui.Vec2) {
	first := max(sort.Search(len(path), func(i int) bool { return path[i].X >= left })-1, 0)
	end := min(sort.Search(len(path), func(i int) bool { return path[i].X > right })+1, len(path))
	for i := first; i < end; {
		column, top, bottom := int(path[i].X), i, i
		for ; i < end && int(path[i].X) == column; i++ {
			if path[i].Y < path[top].Y {
				top = i
			} else if path[i].Y > path[bottom].Y {
				bottom = i
			}
		}
		kept = append(kept, path[min(top, bottom)])
		if top != bottom {
			kept = append(kept, path[max(top, bottom)])
		}
	}
	return kept
}

// OnPixel drops the fractions of a point, so that what is drawn there is sharp.
func OnPixel(point imgui.Vec2) imgui.Vec2 { return XY(float32(int(point.X)), float32(int(point.Y))) }
