package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type copyRotation struct {
	owner, target view
	order         anim.EulerOrder
	use, invert   [3]bool
	mode          string
}

func init() {
	register(func(b *binder, c *rig.CopyRotation) eval.Evaluator {
		mode := c.MixMode
		if c.UseOffset && mode == "replace" {
			mode = "offset"
		}
		return &copyRotation{
			owner: b.ownerIn(c.InSpace), target: b.targetIn(c.Target, c.Spaces), order: eulerOrder(c.EulerOrder),
			mode: mode, use: [3]bool{c.UseX, c.UseY, c.UseZ}, invert: [3]bool{c.InvertX, c.InvertY, c.InvertZ},
		}
	})
}

func (c *copyRotation) Apply(f *eval.Frame, influence float64) {
	own, copied := c.owner.transform(f), c.target.transform(f).Rotation
	whole := c.use == [3]bool{true, true, true} && c.invert == [3]bool{}
	if !whole || c.mode == "add" || c.mode == "offset" {
		copied = c.order.Quat(c.mixAngles(own.Rotation, copied))
	}
	switch c.mode {
	case "before":
		own.Rotation = copied.Mul(own.Rotation)
	case "after":
		own.Rotation = own.Rotation.Mul(copied)
	default:
		own.Rotation = copied
	}
	c.owner.set(f, own, influence)
}

func (c *copyRotation) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.target.node) }

// mixAngles picks, inverts and adds Euler angles.
func (c *copyRotation) mixAngles(ownRotation, copiedRotation anim.Quat) anim.Vec3 {
	ownAngles := c.order.Angles(ownRotation)
	own, angles := ownAngles.Array(), c.order.AnglesNear(copiedRotation, ownAngles).Array()
	for axis := range angles {
		switch {
		case !c.use[axis] && (c.mode == "replace" || c.mode == "offset"):
			angles[axis] = own[axis]
			continue
		case !c.use[axis]:
			angles[axis] = 0
		case c.mode == "offset":
			var turn [3]float64
			turn[axis] = own[axis]
			angles = c.order.Angles(c.order.Quat(anim.VecOf(angles)).Mul(c.order.Quat(anim.VecOf(turn)))).Array()
		}
		if c.invert[axis] {
			angles[axis] = -angles[axis]
		}
		if c.mode == "add" {
			angles[axis] += own[axis]
		}
	}
	return anim.VecOf(angles)
}
