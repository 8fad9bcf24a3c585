package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type twist struct {
	owner, target    view
	axis, targetAxis anim.Vec3
	share            eval.Number
	adds             bool
	kept             []int // children that are turned back
}

func init() {
	register(func(b *binder, c *rig.Twist) eval.Evaluator {
		e := &twist{
			owner: b.ownerInLocal(), target: b.targetIn(c.Target, rig.Spaces{TargetSpace: "local"}),
			axis: b.axis(c.Axis), targetAxis: b.axis(c.Axis), share: b.Number(&c.Share), adds: c.MixMode == "add",
		}
		if rest := b.Skeleton.RestWorld(); c.Axis == "bone" {
			toTarget, _ := rest[e.target.node].Inverse()
			if along := toTarget.Vector(rest[b.Owner].Vector(e.axis)).Unit(); along != (anim.Vec3{}) {
				e.targetAxis = along
			}
		}
		if c.KeepChildren {
			e.kept = b.writeChildren()
		}
		return e
	})
}

func (c *twist) Apply(f *eval.Frame, influence float64) {
	own, was := c.owner.transform(f), f.Local[c.owner.node]
	_, angle := c.target.transform(f).Rotation.SwingTwist(c.targetAxis)
	angle *= f.Number(c.share)
	if !c.adds {
		_, present := own.Rotation.SwingTwist(c.axis)
		angle -= present
	}
	// Influence scales the angle, so that a twist of over half a turn is not blended the other way round.
	turn := anim.AxisAngle(c.axis, angle*influence)
	own.Rotation = own.Rotation.Mul(turn)
	c.owner.set(f, own, 1)
	for _, child := range c.kept {
		back := f.Local[child]
		back.Translation = ratio(turn.Inverse().Rotate(was.Scale.Mul(back.Translation)), was.Scale)
		back.Rotation = turn.Inverse().Mul(back.Rotation)
		f.Blend(child, back, 1)
	}
}

// Guide draws the added twist as a fan about the middle of the bone.
func (c *twist) Guide(f *eval.Frame, s *eval.Sketch) {
	s.Link(f.World[c.target.node].T)
	middle, axis := s.After.Point(s.Tail.Scale(0.5)), s.After.Vector(c.axis).Unit()
	side := c.axis.Perpendicular()
	from := s.Before.Vector(side).Unit()
	s.Circle(inspect.GuidePlane, middle, axis, s.Size/3)
	s.Fan(inspect.GuideAxis, middle, axis, from.Scale(s.Size/3), 0,
		rollToward(axis, from, s.After.Vector(side)).Log().Dot(axis))
}
