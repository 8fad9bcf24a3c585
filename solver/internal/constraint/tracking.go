package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type trackTo struct {
	pair
	axis, side anim.Vec3 // the owner's own
	up         anim.Vec3
	useTargetZ bool
}

func init() {
	register(func(b *binder, c *rig.TrackTo) eval.Evaluator {
		axis := b.axis(c.TrackAxis)
		return &trackTo{
			b.pair(c.Target, &c.AtPoint, c.Spaces), axis, across(axisOf(c.UpAxis), axis), b.up(c.OwnerSpace),
			c.UseTargetZ,
		}
	})
}

func (c *trackTo) Apply(f *eval.Frame, influence float64) {
	own, target, up := c.owner.transform(f), c.target.matrix(f), c.up
	if c.useTargetZ {
		up = target.Z
	}
	m := own.Affine()
	own.Rotation = pointAndRoll(m.Vector(c.axis), target.T.Sub(m.T), m.Vector(c.side), up).Mul(own.Rotation)
	c.owner.set(f, own, influence)
}

func (c *trackTo) Guide(f *eval.Frame, s *eval.Sketch) {
	c.pair.Guide(f, s)
	s.Pointer(inspect.GuideAxis, c.axis)
	s.Pointer(inspect.GuidePole, c.side)
}

type dampedTrack struct {
	pair
	axis anim.Vec3
}

func init() {
	register(func(b *binder, c *rig.DampedTrack) eval.Evaluator {
		return &dampedTrack{b.pair(c.Target, &c.AtPoint, c.Spaces), b.axis(c.TrackAxis)}
	})
}

func (c *dampedTrack) Apply(f *eval.Frame, influence float64) {
	m := c.owner.read(f)
	c.owner.write(f, m.Turned(anim.Between(m.Vector(c.axis).Unit(), c.target.position(f).Sub(m.T).Unit())), influence)
}

func (c *dampedTrack) Guide(f *eval.Frame, s *eval.Sketch) {
	c.pair.Guide(f, s)
	s.Pointer(inspect.GuideAxis, c.axis)
}

type lockedTrack struct {
	pair
	axis, lock anim.Vec3
}

func init() {
	register(func(b *binder, c *rig.LockedTrack) eval.Evaluator {
		axis := b.axis(c.TrackAxis)
		lock := anim.UnitAxis(sideAxis(axisOf(c.LockAxis), axis))
		return &lockedTrack{b.pair(c.Target, &c.AtPoint, c.Spaces), axis, lock}
	})
}

func (c *lockedTrack) Apply(f *eval.Frame, influence float64) {
	m := c.owner.read(f)
	if lock := m.Vector(c.lock).Unit(); lock != (anim.Vec3{}) {
		c.owner.write(f, m.Turned(rollToward(lock, m.Vector(c.axis), c.target.position(f).Sub(m.T))), influence)
	}
}

func (c *lockedTrack) Guide(f *eval.Frame, s *eval.Sketch) {
	c.pair.Guide(f, s)
	s.Pointer(inspect.GuideAxis, c.axis)
	s.Pointer(inspect.GuidePole, c.lock)
	s.Circle(inspect.GuidePlane, s.After.T, s.After.Vector(c.lock).Unit(), s.Size)
}
