// Package gizmo moves, turns and scales something in a 3D view with the mouse. It is given a world
// matrix and reports what the user did; it knows nothing of what the matrix belongs to.
package gizmo

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// Mode is what a gizmo changes.
type Mode uint8

// The modes.
const (
	Move Mode = iota
	Rotate
	Scale
)

// String returns the mode's verb.
func (m Mode) String() string { return [...]string{"Move", "Rotate", "Scale"}[m] }

// Steps is what snapping rounds a drag to.
type Steps struct{ Distance, Degrees, Factor float64 }

// StepsFor returns round steps that suit a model of some size.
func StepsFor(size float64) Steps {
	wanted := size / 40
	distance := math.Pow10(int(math.Floor(math.Log10(wanted))))
	if wanted >= 5*distance {
		distance *= 5
	}
	return Steps{Distance: distance, Degrees: 15, Factor: 0.1}
}

// View is a camera's picture at its place in the window.
type View struct {
	Camera render.Camera
	Area   kit.Rect
}

func (v View) density() float64 { return float64(v.Camera.Width) / float64(v.Area.Width()) }

func (v View) project(point anim.Vec3) imgui.Vec2 {
	x, y, _ := v.Camera.Project(point)
	return v.Area.Min.Add(kit.XY(float32(x/v.density()), float32(y/v.density())))
}

func (v View) ray(at imgui.Vec2) (origin, direction anim.Vec3) {
	at = at.Sub(v.Area.Min)
	return v.Camera.Ray(float64(at.X)*v.density(), float64(at.Y)*v.density())
}

// OnPlane returns where a point of the window meets a plane, and false if it misses.
func (v View) OnPlane(at imgui.Vec2, point, normal anim.Vec3) (anim.Vec3, bool) {
	origin, direction := v.ray(at)
	slope := direction.Dot(normal)
	if math.Abs(slope) < 0.01 {
		return point, false
	}
	distance := point.Sub(origin).Dot(normal) / slope
	return origin.AddScaled(direction, distance), distance > 0
}

// Gizmo holds the user's settings and the drag in progress. The zero value is ready.
type Gizmo struct {
	Mode Mode
	// Local aligns the handles with the thing's own axes. Scaling always is.
	Local bool
	// Snap rounds drags to Steps. Holding Ctrl does the opposite.
	Snap  bool
	Steps Steps

	drag *drag
}

// Dragging reports whether a handle is held.
func (g *Gizmo) Dragging() bool { return g.drag != nil }

// Abandon forgets a drag, as when what it held has gone.
func (g *Gizmo) Abandon() { g.drag = nil }

// Regrip starts the drag again from another matrix, for something that moved as it was taken hold of.
func (g *Gizmo) Regrip(world anim.Affine) {
	if g.drag == nil || g.drag.edit.Start == world {
		return
	}
	frame := g.frameAt(g.drag.frame.View, world)
	for _, h := range frame.handles(g.Mode) {
		if h.name == g.drag.handle.name {
			g.drag = newDrag(frame, h, unchanged(g.Mode, world))
		}
	}
}

// Edit draws the handles at a world matrix, in the current window, and reports what the user did.
// During a drag it goes by the matrix that the drag began with.
func (g *Gizmo) Edit(view View, world anim.Affine) Edit {
	if g.drag != nil {
		return g.follow(view)
	}
	edit := unchanged(g.Mode, world)
	if _, _, visible := view.Camera.Project(world.T); !visible {
		return edit
	}
	frame := g.frameAt(view, world)
	handles, hot := frame.handles(g.Mode), -1
	if imgui.IsWindowHovered() && !imgui.IsAnyItemActive() && view.Area.Contains(imgui.MousePos()) {
		hot = nearest(handles, imgui.MousePos())
	}
	drawHandles(handles, hot)
	// The wheel and the other buttons still move the camera.
	edit.Captured = hot >= 0 && imgui.CurrentIO().MouseWheel() == 0 &&
		!imgui.IsMouseDown(imgui.MouseButtonMiddle) && !imgui.IsMouseDown(imgui.MouseButtonRight)
	if edit.Captured && imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
		holdMouse(view.Area)
		g.drag = newDrag(frame, handles[hot], edit)
	}
	return edit
}

// holdMouse keeps the left button from other widgets, and reports whether it is still down.
func holdMouse(area kit.Rect) bool {
	imgui.SetCursorScreenPos(area.Min)
	imgui.InvisibleButton("Gizmo", area.Max.Sub(area.Min))
	return imgui.IsMouseDown(imgui.MouseButtonLeft)
}

func (g *Gizmo) follow(view View) Edit {
	d := g.drag
	d.frame.View = view
	edit := unchanged(d.edit.Mode, d.edit.Start)
	edit.Captured = true
	switch {
	case !holdMouse(view.Area):
		g.drag = nil
		edit.Clicked, edit.Ended = !d.moved && !d.canceled, d.moved && !d.canceled
		return edit
	case d.canceled:
		return edit
	case imgui.IsKeyPressedBool(imgui.KeyEscape) || imgui.IsMouseClickedBool(imgui.MouseButtonRight):
		d.canceled = true
		edit.Changed, edit.Canceled = d.moved, d.moved
		return edit
	}
	if d.moved || imgui.IsMouseDraggingV(imgui.MouseButtonLeft, kit.Px(3)) {
		var steps Steps
		if g.Snap != imgui.CurrentIO().KeyCtrl() {
			steps = g.Steps
		}
		before := d.edit
		if imgui.IsMousePosValid() {
			d.update(imgui.MousePos(), steps)
		}
		edit.Move, edit.Axis, edit.Angle, edit.Scale = d.edit.Move, d.edit.Axis, d.edit.Angle, d.edit.Scale
		edit.Began, edit.Changed = !d.moved, !d.moved || d.edit != before
		d.moved = true
	}
	d.draw(g.frameAt(view, d.edit.World()))
	return edit
}
