package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type limitDistance struct {
	pair
	distance        eval.Number
	measured        float64 // stands in for a distance of 0
	inside, outside bool    // where the head may be, besides on the surface
}

func init() {
	register(func(b *binder, c *rig.LimitDistance) eval.Evaluator {
		p, rest := b.pair(c.Target, &c.AtPoint, c.Spaces), b.RestFrame()
		return &limitDistance{
			p, b.Number(&c.Distance), p.owner.read(rest).T.Dist(p.target.position(rest)),
			c.LimitMode == "limitdist_inside", c.LimitMode == "limitdist_outside",
		}
	})
}

func (c *limitDistance) radius(f *eval.Frame) float64 {
	if distance := f.Number(c.distance); distance > 0 {
		return distance
	}
	return c.measured
}

func (c *limitDistance) Apply(f *eval.Frame, influence float64) {
	own, center, radius := c.owner.read(f), c.target.position(f), c.radius(f)
	away := own.T.Sub(center)
	if distance := away.Len(); c.inside && distance <= radius || c.outside && distance >= radius {
		return
	}
	if away.Len() <= 1e-9*radius {
		away = own.Vector(c.owner.tail)
	}
	c.owner.move(f, center.AddScaled(away.Unit(), radius), influence)
}

// Guide draws the sphere as three great circles, two of which pass by the bone.
func (c *limitDistance) Guide(f *eval.Frame, s *eval.Sketch) {
	c.pair.Guide(f, s)
	space := c.owner.toWorld(f)
	center, radius := space.Point(c.target.position(f)), c.radius(f)*space.X.Len()
	away := s.After.T.Sub(center).Unit()
	if away == (anim.Vec3{}) {
		away = anim.Vec3{Y: 1}
	}
	side := away.Perpendicular()
	for _, axis := range [...]anim.Vec3{away, side, away.Cross(side)} {
		s.Circle(s.Bound, center, axis, radius)
	}
}
