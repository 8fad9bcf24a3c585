package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type hinge struct {
	owner view
	axis  anim.Vec3
	// atRest is the angle that the rest pose counts as.
	atRest float64
	limits angleRange
}

func init() {
	register(func(b *binder, c *rig.Hinge) eval.Evaluator {
		e := &hinge{owner: b.ownerInLocal(), limits: b.angleRange(&c.Min, &c.Max, &c.Softness)}
		along, straight := b.axis("bone"), b.straight()
		switch bend := straight.Cross(along); {
		case c.Axis != "bend":
			e.axis = b.axis(c.Axis)
		case bend.Len() < math.Sin(rig.Degree):
			e.axis = across(0, along)
		default:
			e.axis = bend.Unit()
		}
		if c.MeasureFrom == "straight" {
			e.atRest = rollToward(e.axis, straight, along).Log().Dot(e.axis)
		}
		return e
	})
}

// straight returns the direction, in the owner's own axes at rest, in which its parent leads up to it.
func (b *binder) straight() anim.Vec3 {
	own := &b.Skeleton.Nodes[b.Owner]
	if own.Parent < 0 {
		return b.axis("bone")
	}
	toOwn, _ := own.Rest.Affine().Inverse()
	return toOwn.Vector(b.Skeleton.Nodes[own.Parent].Tail).Unit()
}

func (c *hinge) Apply(f *eval.Frame, influence float64) {
	own := c.owner.transform(f)
	_, angle := own.Rotation.SwingTwist(c.axis)
	own.Rotation = anim.AxisAngle(c.axis, c.limits.hold(f, angle+c.atRest)-c.atRest)
	c.owner.set(f, own, influence)
}

func (c *hinge) Guide(f *eval.Frame, s *eval.Sketch) {
	space := c.owner.toWorld(f)
	low, high := c.limits.ends(f)
	_, angle := c.owner.transform(f).Rotation.SwingTwist(c.axis)
	role := inspect.GuideLimit
	angle = nearAngle(angle+c.atRest, (low+high)/2)
	if angle < low+rig.Degree || angle > high-rig.Degree {
		role = s.Bound
	}
	s.Sector(role, space, c.axis, s.Tail, s.Size*0.75, low-c.atRest, high-c.atRest)
	pin := space.Vector(c.axis).Unit().Scale(s.Size / 3)
	s.Arrow(inspect.GuideAxis, s.After.T.Sub(pin), pin.Scale(2))
	s.Ghost()
}
