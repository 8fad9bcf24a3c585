package ui

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

// handleMouse moves the camera and picks bones.
func (w *window) handleMouse() {
	v := &w.viewport
	clicked, hovered := v.takeMouse()
	if imgui.IsItemActive() {
		v.moveCamera()
	}
	if !hovered {
		return
	}
	io := imgui.CurrentIO()
	if wheel := io.MouseWheel(); wheel != 0 {
		x, y := v.mousePixel()
		v.scene.Camera.ZoomAt(x, y, math.Pow(0.87, float64(wheel)))
	}
	if v.hovered = v.pick(imgui.MousePos()); v.hovered >= 0 {
		kit.MouseTag(v.doc.Skeleton().Label(v.hovered))
	}
	if clicked {
		w.clickScene()
	}
}

// clickScene changes the selection as a click in the viewport does.
func (w *window) clickScene() {
	v, io := &w.viewport, imgui.CurrentIO()
	switch {
	case secondClick() && w.hasSelection():
		// The bone under the first click may have moved on.
		w.clickBone(w.doc.Active(), true)
	case v.hovered >= 0:
		w.clickBone(v.hovered, false)
	case !io.KeyCtrl() && !io.KeyShift():
		w.doc.Select()
	}
}

// pick returns the bone or control nearest to a point of the window, or -1 if none is near.
func (v *viewport) pick(mouse imgui.Vec2) int {
	picked, nearest := -1, kit.Px(10)
	for node := range v.doc.Skeleton().Nodes {
		if !v.shows(node) {
			continue
		}
		head, tail := v.ends(node)
		from, fromVisible := v.onScreen(head)
		to, toVisible := v.onScreen(tail)
		if !fromVisible || !toVisible {
			continue
		}
		// Of bones that overlap, the one whose middle is closer wins, so that short ones can be had.
		distance := kit.DistanceToSegment(mouse, from, to) + min(kit.Distance(mouse, from.Add(to).Mul(0.5))/10, kit.Px(3))
		if v.doc.IsControl(node) {
			distance -= kit.Px(5)
		}
		if distance < nearest {
			picked, nearest = node, distance
		}
	}
	return picked
}

// clickBone changes the selection as a click on a bone does, in the tree and in the viewport.
func (w *window) clickBone(node int, double bool) {
	switch io := imgui.CurrentIO(); {
	case double:
		if !w.doc.IsSelected(node) {
			w.doc.Toggle(node)
		}
		w.doc.SelectChains()
	case io.KeyCtrl():
		w.doc.Toggle(node)
	case io.KeyShift():
		w.doc.SelectThrough(node)
	default:
		w.doc.Select(node)
	}
}

// secondClick reports, as the left button is let go, that this ends a double click.
func secondClick() bool { return imgui.CurrentIO().MouseClickedLastCount()[imgui.MouseButtonLeft] == 2 }
