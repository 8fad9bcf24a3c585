package constraint

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type limitLocation struct {
	owner view
	bounds
}

func init() {
	register(func(b *binder, c *rig.LimitLocation) eval.Evaluator {
		return &limitLocation{b.ownerIn(c.InSpace), b.bounds(&c.Bounds)}
	})
}

func (c *limitLocation) Apply(f *eval.Frame, influence float64) {
	c.owner.move(f, c.hold(f, c.owner.read(f).T), influence)
}

// Guide draws each wall, as far as the other walls or a little way past the bone.
func (c *limitLocation) Guide(f *eval.Frame, s *eval.Sketch) {
	space, head := c.owner.toWorld(f), c.hold(f, c.owner.read(f).T)
	margin := ratio(ones().Scale(s.Size), space.Scale())
	low, high := choose(c.useLow, c.low.at(f), head.Sub(margin)), choose(c.useHigh, c.high.at(f), head.Add(margin))
	middle, half := low.Lerp(high, 0.5), high.Sub(low).Scale(0.5)
	for axis := range 3 {
		normal := half.Mul(anim.UnitAxis(axis))
		u, v := space.Vector(half.Mul(anim.UnitAxis((axis+1)%3))), space.Vector(half.Mul(anim.UnitAxis((axis+2)%3)))
		wall := func(center anim.Vec3) {
			role := inspect.GuideLimit
			if center.Sub(head).Mul(anim.UnitAxis(axis)).Len() <= 1e-6*half.Len() {
				role = s.Bound
			}
			s.Quad(role, space.Point(center), u, v)
		}
		if c.useLow[axis] {
			wall(middle.Sub(normal))
		}
		if c.useHigh[axis] {
			wall(middle.Add(normal))
		}
	}
	s.Ghost()
}

type limitScale struct {
	owner view
	bounds
}

func init() {
	register(func(b *binder, c *rig.LimitScale) eval.Evaluator {
		return &limitScale{b.ownerIn(c.InSpace), b.bounds(&c.Bounds)}
	})
}

func (c *limitScale) Apply(f *eval.Frame, influence float64) {
	own := c.owner.read(f).Scale()
	c.owner.rescale(f, ratio(c.hold(f, own), own), influence)
}

// Guide draws a box about the bone at its present scale, and at its least and its greatest.
func (c *limitScale) Guide(f *eval.Frame, s *eval.Sketch) {
	own := c.owner.read(f).Scale()
	girth := ones().Sub(anim.UnitAxis(s.Tail.LongAxis())).Scale(s.Tail.Len() / 5)
	draw := func(role inspect.GuideRole, scale anim.Vec3) {
		s.Box(role, scaled(s.After, ratio(scale, own)), girth.Scale(-1),
			s.Tail.Mul(anim.UnitAxis(s.Tail.LongAxis())).Add(girth))
	}
	if c.useLow != [3]bool{} {
		draw(s.Bound, choose(c.useLow, c.low.at(f), own))
	}
	if c.useHigh != [3]bool{} {
		draw(s.Bound, choose(c.useHigh, c.high.at(f), own))
	}
}
