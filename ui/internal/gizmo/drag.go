package gizmo

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// drag is a held handle.
type drag struct {
	frame  frame
	handle handle
	edit   Edit
	// pressed is where the mouse went down, and held is that point from the origin, in the world.
	pressed imgui.Vec2
	held    anim.Vec3
	// normal is that of the plane in which the mouse is followed.
	normal anim.Vec3
	// turned is the angle so far, before snapping.
	turned          float64
	moved, canceled bool
}

func newDrag(f frame, h handle, edit Edit) *drag {
	d := &drag{frame: f, handle: h, edit: edit, pressed: imgui.MousePos(), normal: h.direction}
	if h.shape == arrow || h.shape == lever {
		d.normal = f.toViewer.Reject(h.direction).Unit()
	}
	d.held, _ = d.under(d.pressed)
	if h.shape == ring && d.edgeOn() {
		d.held = f.toViewer.Reject(h.direction)
	}
	return d
}

// under returns the point of the drag's plane at a point of the window, from the origin.
func (d *drag) under(at imgui.Vec2) (anim.Vec3, bool) {
	point, ok := d.frame.OnPlane(at, d.frame.origin, d.normal)
	return point.Sub(d.frame.origin), ok
}

// edgeOn is true of a ring that is too thin on screen to be followed round.
func (d *drag) edgeOn() bool { return math.Abs(d.handle.direction.Dot(d.frame.toViewer)) < 0.3 }

func snap(value, step float64) float64 {
	if step <= 0 {
		return value
	}
	return math.Round(value/step)*step + 0
}

func (d *drag) update(mouse imgui.Vec2, steps Steps) {
	point, onPlane := d.under(mouse)
	switch h := d.handle; {
	case h.shape == ring:
		d.turn(mouse, point, onPlane)
		d.edit.Axis, d.edit.Angle = h.direction, snap(d.turned, steps.Degrees*math.Pi/180)
	case h.shape == hub && d.edit.Mode == Scale:
		travel := mouse.Sub(d.pressed)
		factor := snapFactor(math.Exp(float64((travel.X-travel.Y)/kit.Px(140))), steps)
		d.edit.Scale = anim.Vec3{X: factor, Y: factor, Z: factor}
	case !onPlane:
	case h.shape == lever:
		factors := [3]float64{1, 1, 1}
		factors[h.axis] = snapFactor(1+point.Sub(d.held).Dot(h.direction)/max(d.held.Dot(h.direction), d.frame.reach/5),
			steps)
		d.edit.Scale = anim.VecOf(factors)
	case h.shape == arrow:
		d.edit.Move = h.direction.Scale(snap(point.Sub(d.held).Dot(h.direction), steps.Distance))
	default:
		d.edit.Move = d.snapAlongAxes(point.Sub(d.held), steps.Distance)
	}
}

// snapFactor never gives 0, from which nothing could be scaled back.
func snapFactor(factor float64, steps Steps) float64 {
	return max(snap(factor, steps.Factor), steps.Factor, 0.01)
}

func (d *drag) snapAlongAxes(move anim.Vec3, step float64) anim.Vec3 {
	axes := anim.Affine{X: d.frame.axes[0], Y: d.frame.axes[1], Z: d.frame.axes[2]}
	inverse, ok := axes.Inverse()
	if !ok || step <= 0 {
		return move
	}
	along := inverse.Vector(move)
	return axes.Vector(anim.Vec3{X: snap(along.X, step), Y: snap(along.Y, step), Z: snap(along.Z, step)})
}

func (d *drag) turn(mouse imgui.Vec2, point anim.Vec3, onPlane bool) {
	axis := d.handle.direction
	switch {
	case d.edgeOn(): // it rolls like a wheel under the hand
		way := d.frame.at(axis.Cross(d.held.Unit())).Sub(d.frame.at(anim.Vec3{}))
		travel := mouse.Sub(d.pressed)
		d.turned = float64((travel.X*way.X + travel.Y*way.Y) / max(way.X*way.X+way.Y*way.Y, 1))
	case onPlane:
		angle := math.Atan2(d.held.Cross(point).Dot(axis), d.held.Dot(point))
		d.turned += math.Remainder(angle-d.turned, 2*math.Pi)
	}
}

// draw shows the held handle alone, where the thing is now, and how far it has gone.
func (d *drag) draw(now frame) {
	h, start := d.handle, d.frame.at(anim.Vec3{})
	if h.shape == ring {
		d.drawSweep()
		h.draw(true)
	} else {
		kit.Line(start, now.at(anim.Vec3{}), h.color.Alpha(0.6), 1)
		kit.Dot(start, kit.Muted, 2.5)
		for _, other := range now.handles(d.edit.Mode) {
			if other.name == h.name {
				other.draw(true)
			}
		}
	}
	if d.moved {
		kit.MouseTag(d.readout())
	}
}

func (d *drag) drawSweep() {
	const segments = 40
	center, sweep := d.frame.at(anim.Vec3{}), min(max(d.edit.Angle, -2*math.Pi), 2*math.Pi)
	rim := func(angle float64) imgui.Vec2 {
		return d.frame.at(anim.AxisAngle(d.handle.direction, angle).Rotate(d.held.Unit().Scale(d.handle.radius)))
	}
	list := imgui.WindowDrawList()
	flags := list.Flags()
	list.SetFlags(flags &^ imgui.DrawListFlagsAntiAliasedFill) // or the triangles' seams show
	for i := range segments {
		list.AddTriangleFilled(center, rim(sweep*float64(i)/segments),
			rim(sweep*float64(i+1)/segments), d.handle.color.Alpha(0.25).Packed())
	}
	list.SetFlags(flags)
	kit.Line(center, rim(0), d.handle.color.Alpha(0.6), 1)
	kit.Line(center, rim(d.edit.Angle), d.handle.color, 1.5)
}

func (d *drag) readout() string {
	switch h := d.handle; {
	case d.edit.Mode == Rotate:
		return kit.Figure(d.edit.Angle*180/math.Pi) + "°"
	case d.edit.Mode == Scale:
		return kit.Figure(d.edit.Scale.Array()[max(h.axis, 0)]) + "×"
	case h.shape == arrow:
		return h.name + " " + kit.Figure(d.edit.Move.Dot(h.direction))
	}
	return kit.Figure(d.edit.Move.Len())
}
