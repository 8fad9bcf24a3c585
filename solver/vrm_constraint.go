package solver

import (
	"sinew/solver/anim"
	"sinew/solver/rig"
)

type vrmConstraint struct {
	owner, target view
	mode          string
	axis          anim.Vec3
	weight        number
}

func init() {
	implement(func(b *binder, c *rig.VRMConstraint) evaluator {
		e := &vrmConstraint{owner: b.ownerInLocal(), mode: c.Mode, axis: b.axis(c.Axis), weight: b.number(&c.Weight)}
		if c.Mode == "aim" {
			b.need(e.owner.parent)
			e.target = b.targetInWorld(c.Target)
		} else {
			e.target = b.targetIn(c.Target, rig.Spaces{TargetSpace: "local"})
		}
		return e
	})
}

func (c *vrmConstraint) apply(f *frame, influence float64) {
	result := f.local[c.owner.node]
	result.Rotation = c.owner.rest.Rotation.Mul(anim.IdentityQuat().Slerp(c.turn(f), f.number(c.weight)))
	f.blend(c.owner.node, result, influence)
}

// turn returns the whole turn from rest, in the owner's rest axes.
func (c *vrmConstraint) turn(f *frame) anim.Quat {
	rest := c.owner.rest.Rotation
	switch c.mode {
	case "aim":
		toParent, ok := f.parentWorld(c.owner.parent).Inverse()
		if !ok {
			return anim.IdentityQuat()
		}
		toward := toParent.Point(f.world[c.target.node].T).Sub(f.local[c.owner.node].Translation)
		return anim.Between(c.axis, rest.Inverse().Rotate(toward).Unit())
	case "roll":
		// The specification reads the target's turn as if the two had one parent.
		inParent := f.local[c.target.node].Rotation.Mul(c.target.rest.Rotation.Inverse())
		_, angle := rest.Inverse().Mul(inParent).Mul(rest).SwingTwist(c.axis)
		return anim.AxisAngle(c.axis, angle)
	}
	return c.target.transform(f).Rotation
}

func (c *vrmConstraint) guide(f *frame, s *sketch) { s.linkTo(f, &c.target) }
