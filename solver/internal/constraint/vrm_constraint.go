package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type vrmConstraint struct {
	owner, target view
	mode          string
	axis          anim.Vec3
	weight        eval.Number
}

func init() {
	register(func(b *binder, c *rig.VRMConstraint) eval.Evaluator {
		e := &vrmConstraint{owner: b.ownerInLocal(), mode: c.Mode, axis: b.axis(c.Axis), weight: b.Number(&c.Weight)}
		if c.Mode == "aim" {
			b.Need(e.owner.parent)
			e.target = b.targetInWorld(c.Target)
		} else {
			e.target = b.targetIn(c.Target, rig.Spaces{TargetSpace: "local"})
		}
		return e
	})
}

func (c *vrmConstraint) Apply(f *eval.Frame, influence float64) {
	result := f.Local[c.owner.node]
	result.Rotation = c.owner.rest.Rotation.Mul(anim.IdentityQuat().Slerp(c.turn(f), f.Number(c.weight)))
	f.Blend(c.owner.node, result, influence)
}

// turn returns the whole turn from rest, in the owner's rest axes.
func (c *vrmConstraint) turn(f *eval.Frame) anim.Quat {
	rest := c.owner.rest.Rotation
	switch c.mode {
	case "aim":
		toParent, ok := f.ParentWorld(c.owner.parent).Inverse()
		if !ok {
			return anim.IdentityQuat()
		}
		toward := toParent.Point(f.World[c.target.node].T).Sub(f.Local[c.owner.node].Translation)
		return anim.Between(c.axis, rest.Inverse().Rotate(toward).Unit())
	case "roll":
		// The specification reads the target's turn as if the two had one parent.
		inParent := f.Local[c.target.node].Rotation.Mul(c.target.rest.Rotation.Inverse())
		_, angle := rest.Inverse().Mul(inParent).Mul(rest).SwingTwist(c.axis)
		return anim.AxisAngle(c.axis, angle)
	}
	return c.target.transform(f).Rotation
}

func (c *vrmConstraint) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.target.node) }
