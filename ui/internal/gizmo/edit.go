package gizmo

import (
	"math"

	"sinew/solver/anim"
)

// Edit is what the user did in one frame. Its change is the whole drag's so far, so apply it to
// the values that were current when Began was set, and only while Changed is.
type Edit struct {
	// Captured says that the mouse is the gizmo's, and so not the camera's.
	Captured bool
	// Began is set with a drag's first change, and Ended as the button is let go.
	Began, Changed, Ended bool
	// Canceled comes with a last change, which is no change at all.
	Canceled bool
	// Clicked says that a handle was pressed and let go without a drag.
	Clicked bool

	Mode Mode
	// Start is the world matrix that the drag began with.
	Start anim.Affine
	// Move is in the world.
	Move anim.Vec3
	// Angle is in radians about Axis, a direction in the world. It counts whole turns.
	Axis  anim.Vec3
	Angle float64
	// Scale multiplies along the thing's own axes.
	Scale anim.Vec3
}

func unchanged(mode Mode, world anim.Affine) Edit {
	return Edit{Mode: mode, Start: world, Axis: anim.Vec3{Y: 1}, Scale: anim.Vec3{X: 1, Y: 1, Z: 1}}
}

// World returns Start with the change made.
func (e Edit) World() anim.Affine {
	m := e.Start.Turned(anim.AxisAngle(e.Axis, e.Angle))
	return anim.Affine{X: m.X.Scale(e.Scale.X), Y: m.Y.Scale(e.Scale.Y), Z: m.Z.Scale(e.Scale.Z), T: m.T.Add(e.Move)}
}

// Apply makes the change to a transform that lies in a parent's space, which may be scaled or mirrored.
func (e Edit) Apply(local anim.Transform, parent anim.Affine) anim.Transform {
	inverse, ok := parent.Inverse()
	if !ok {
		return local
	}
	local.Translation = local.Translation.Add(inverse.Vector(e.Move))
	if e.Angle != 0 {
		// A mirror reverses the sense of a turn.
		axis := inverse.Vector(e.Axis).Unit().Scale(math.Copysign(1, parent.Det()))
		local.Rotation = anim.AxisAngle(axis, e.Angle).Mul(local.Rotation).Unit()
	}
	local.Scale = local.Scale.Mul(e.Scale)
	return local
}
