package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type limitRotation struct {
	owner     view
	order     anim.EulerOrder
	use       [3]bool
	low, high numbers
	softness  eval.Number
	circular  bool
}

func init() {
	register(func(b *binder, c *rig.LimitRotation) eval.Evaluator {
		return &limitRotation{
			owner: b.ownerIn(c.InSpace), order: eulerOrder(c.EulerOrder),
			use: [3]bool{c.UseLimitX, c.UseLimitY, c.UseLimitZ},
			low: b.numbers(&c.MinX, &c.MinY, &c.MinZ), high: b.numbers(&c.MaxX, &c.MaxY, &c.MaxZ),
			softness: b.Number(&c.Softness), circular: !c.UseLegacyBehavior,
		}
	})
}

func (c *limitRotation) ends(f *eval.Frame, axis int) (low, high float64) {
	low, high = f.Number(c.low[axis])*rig.Degree, f.Number(c.high[axis])*rig.Degree
	if c.circular {
		high = max(low, high)
	}
	return low, high
}

// reading returns an angle as it is compared with a range: on a circle, with the whole turns that bring it nearest.
func (c *limitRotation) reading(angle, low, high float64) float64 {
	if c.circular {
		return nearAngle(angle, (low+high)/2)
	}
	return angle
}

func (c *limitRotation) Apply(f *eval.Frame, influence float64) {
	own := c.owner.transform(f)
	free := c.order.Angles(own.Rotation).Array()
	held := free
	for axis, use := range c.use {
		if use {
			low, high := c.ends(f, axis)
			free[axis] = c.reading(free[axis], low, high)
			held[axis] = softClamp(free[axis], low, high, f.Number(c.softness)*rig.Degree)
		}
	}
	if held != free {
		own.Rotation = c.order.Quat(anim.VecOf(held))
		c.owner.set(f, own, influence)
	}
}

// Guide draws each range on its own gimbal ring, so that the bone lies over every fan.
func (c *limitRotation) Guide(f *eval.Frame, s *eval.Sketch) {
	angles := c.order.Angles(c.owner.transform(f).Rotation).Array()
	var turns [3]anim.Quat
	for i, axis := range c.order {
		turns[i] = anim.AxisAngle(anim.UnitAxis(axis), angles[axis])
	}
	outer := [3]anim.Quat{turns[2].Mul(turns[1]), turns[2], anim.IdentityQuat()}
	spoke := s.Tail.Unit()
	for i, axis := range c.order {
		if low, high := c.ends(f, axis); c.use[axis] {
			angle := c.reading(angles[axis], low, high)
			role, radius := inspect.GuideLimit, s.Size*1.25
			if angle < low+1e-6 || angle > high-1e-6 {
				role = s.Bound
			}
			from := spoke
			if axis == s.Tail.LongAxis() {
				from, radius = anim.UnitAxis((axis+1)%3), s.Size*0.3
			}
			ring := c.owner.toWorld(f).Mul(anim.IdentityAffine().Turned(outer[i]))
			s.Sector(role, ring, anim.UnitAxis(axis), from, radius, low, high)
		}
		spoke = turns[i].Rotate(spoke)
	}
	s.Ghost()
}
