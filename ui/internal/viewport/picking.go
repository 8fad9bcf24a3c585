package viewport

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// handleMouse moves the camera and picks bones.
func (v *Viewport) handleMouse() {
	clicked, hovered := v.captureMouse()
	if imgui.IsItemActive() {
		v.moveCamera()
	}
	if !hovered {
		return
	}
	io := imgui.CurrentIO()
	if wheel := io.MouseWheel(); wheel != 0 {
		x, y := v.mousePixel()
		v.Scene.Camera.ZoomAt(x, y, math.Pow(0.87, float64(wheel)))
	}
	v.Hovered = v.Pick(imgui.MousePos())
	if v.Hovered >= 0 {
		kit.MouseTag(v.Doc.Skeleton().Label(v.Hovered))
	}
	if clicked {
		v.clickScene()
	}
}

// clickScene changes the selection as a click in the viewport does.
func (v *Viewport) clickScene() {
	io := imgui.CurrentIO()
	switch {
	case widget.SecondClick() && v.sh.HasSelection():
		// The bone under the first click may have moved on.
		widget.ClickBone(v.Doc, v.Doc.Selection.Active(), true)
	case v.Hovered >= 0:
		widget.ClickBone(v.Doc, v.Hovered, false)
	case !io.KeyCtrl() && !io.KeyShift():
		v.Doc.Selection.Set()
	}
}

// Pick returns the bone or control nearest to a point of the window, or -1 if none is near.
func (v *Viewport) Pick(mouse imgui.Vec2) int {
	picked, nearest := -1, kit.Px(10)
	for node := range v.Doc.Skeleton().Nodes {
		if !v.Shows(node) {
			continue
		}
		head, tail := v.Ends(node)
		from, fromVisible := v.OnScreen(head)
		to, toVisible := v.OnScreen(tail)
		if !fromVisible || !toVisible {
			continue
		}
		// Of bones that overlap, the one whose middle is closer wins, so that short ones can be had.
		distance := kit.DistanceToSegment(mouse, from, to) +
			min(kit.Distance(mouse, from.Add(to).Mul(0.5))/10, kit.Px(3))
		if v.Doc.IsControl(node) {
			distance -= kit.Px(5)
		}
		if distance < nearest {
			picked, nearest = node, distance
		}
	}
	return picked
}
