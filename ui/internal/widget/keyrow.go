package widget

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

// KeyColor is that of keys that are not selected.
const KeyColor kit.Color = 0xdfe3ecff

// DrawKeyShape draws a diamond for a smooth key, a triangle for a linear one and a square for a step.
func DrawKeyShape(center imgui.Vec2, reach float32, ease string, fill, edge kit.Color) {
	corners := []imgui.Vec2{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}
	switch ease {
	case "linear":
		corners = []imgui.Vec2{{X: -0.75, Y: -0.95}, {X: 1}, {X: -0.75, Y: 0.95}}
	case "step":
		corners = []imgui.Vec2{{X: -0.72, Y: -0.72}, {X: 0.72, Y: -0.72}, {X: 0.72, Y: 0.72}, {X: -0.72, Y: 0.72}}
	}
	list := imgui.WindowDrawList()
	trace := func() {
		for _, corner := range corners {
			list.PathLineTo(center.Add(corner.Mul(kit.Px(reach))))
		}
	}
	trace()
	list.PathFillConvex(fill.Packed())
	trace()
	list.PathStrokeV(edge.Packed(), imgui.DrawFlagsClosed, kit.Px(1))
}

// KeyRow picks, of a row of keys, those that are worth drawing: the ones in view that would not
// be hidden by another.
type KeyRow struct {
	left, step float32
	taken      []bool
}

// NewKeyRow returns a row across an area, with no keys yet.
func NewKeyRow(area kit.Rect) KeyRow {
	area, step := area.Inset(-kit.Px(6), 0), kit.Px(2)
	return KeyRow{left: area.Min.X, step: step, taken: make([]bool, int(max(area.Width(), 0)/step)+1)}
}

// Claim reports whether a key at a place is worth drawing, and takes that place.
func (r KeyRow) Claim(x float32) bool {
	slot := (x - r.left) / r.step
	if !(slot >= 0 && slot < float32(len(r.taken))) || r.taken[int(slot)] {
		return false
	}
	r.taken[int(slot)] = true
	return true
}

// InfluenceSlider edits the factor that an influence is keyed by.
var InfluenceSlider = kit.Number{Name: "Keyed factor", Max: 1, Decimals: 2, Prefix: "× ", Bar: true}
