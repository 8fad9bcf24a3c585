package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// ball limits a swing to an ellipse of rotation vectors, and the twist on its own.
type ball struct {
	owner    view
	along    anim.Vec3 // the twist's axis
	twist    angleRange
	sides    [2]anim.Vec3 // the swing's axes
	swings   [2]angleRange
	softness eval.Number
}

func init() {
	register(func(b *binder, c *rig.Ball) eval.Evaluator {
		e := &ball{owner: b.ownerInLocal(), along: b.axis("bone"), softness: b.Number(&c.Softness)}
		ranges := [3]angleRange{
			b.angleRange(&c.MinX, &c.MaxX, &c.Softness), b.angleRange(&c.MinY, &c.MaxY, &c.Softness),
			b.angleRange(&c.MinZ, &c.MaxZ, &c.Softness),
		}
		long := e.along.LongAxis()
		e.along, e.twist = e.along.Scale(math.Copysign(1, e.along.Array()[long])), ranges[long]
		for i := range e.sides {
			axis := (long + 1 + i) % 3
			e.sides[i] = anim.Between(anim.UnitAxis(long), e.along).Rotate(anim.UnitAxis(axis))
			e.swings[i] = ranges[axis]
		}
		return e
	})
}

// oval returns the centre of the allowed swings, and how far they reach about each side axis.
func (c *ball) oval(f *eval.Frame) (center anim.Vec3, radii [2]float64) {
	for i := range c.swings {
		low, high := c.swings[i].ends(f)
		center, radii[i] = center.AddScaled(c.sides[i], (low+high)/2), max((high-low)/2, 1e-9)
	}
	return center, radii
}

func (c *ball) Apply(f *eval.Frame, influence float64) {
	own := c.owner.transform(f)
	swing, twist := own.Rotation.SwingTwist(c.along)
	center, radii := c.oval(f)
	off := swing.Log().Sub(center)
	held := holdInEllipse([2]float64{off.Dot(c.sides[0]), off.Dot(c.sides[1])}, radii, f.Number(c.softness)*rig.Degree)
	swing = anim.Exp(center.AddScaled(c.sides[0], held[0]).AddScaled(c.sides[1], held[1]))
	own.Rotation = swing.Mul(anim.AxisAngle(c.along, c.twist.hold(f, twist)))
	c.owner.set(f, own, influence)
}

// holdInEllipse leaves a point alone inside an ellipse made smaller by softness, and beyond that
// eases it toward the full one.
func holdInEllipse(p, radii [2]float64, softness float64) [2]float64 {
	share := min(softness/max(radii[0], radii[1]), 0.99)
	inner := [2]float64{radii[0] * (1 - share), radii[1] * (1 - share)}
	if math.Hypot(p[0]/inner[0], p[1]/inner[1]) <= 1 {
		return p
	}
	nearest := nearestOnEllipse(p, inner)
	if share == 0 {
		return nearest
	}
	spare := share / (1 - share)
	grow := 1 + spare*math.Tanh(math.Hypot(p[0]-nearest[0], p[1]-nearest[1])/(spare*math.Hypot(nearest[0], nearest[1])))
	return [2]float64{nearest[0] * grow, nearest[1] * grow}
}

// nearestOnEllipse finds, for a point outside, the t at which p·r²/(r²+t) lies on the ellipse.
// The equation is convex and the start is below the root, so Newton's method cannot overshoot.
func nearestOnEllipse(p, r [2]float64) [2]float64 {
	t := max(0, r[0]*(math.Abs(p[0])-r[0]), r[1]*(math.Abs(p[1])-r[1]))
	var u, v float64
	for range 64 {
		a, b := r[0]*r[0]+t, r[1]*r[1]+t
		u, v = r[0]*p[0]/a, r[1]*p[1]/b
		excess := u*u + v*v - 1
		if excess < 1e-12 {
			break
		}
		t += excess / (2 * (u*u/a + v*v/b))
	}
	return [2]float64{u * r[0], v * r[1]}
}

func (c *ball) Guide(f *eval.Frame, s *eval.Sketch) {
	const chords = 48
	space := c.owner.toWorld(f)
	center, radii := c.oval(f)
	rim := func(i int) anim.Vec3 {
		sin, cos := math.Sincos(2 * math.Pi * float64(i) / chords)
		swing := anim.Exp(center.AddScaled(c.sides[0], radii[0]*cos).AddScaled(c.sides[1], radii[1]*sin))
		return s.After.T.AddScaled(space.Vector(swing.Rotate(s.Tail)).Unit(), s.Size*0.75)
	}
	for i := range chords {
		from, to := rim(i), rim(i+1)
		s.Line(s.Bound, from, to)
		s.Triangle(s.Bound, s.After.T, from, to)
	}
	swing, _ := c.owner.transform(f).Rotation.SwingTwist(c.along)
	low, high := c.twist.ends(f)
	s.Sector(inspect.GuideAxis, space.Mul(anim.IdentityAffine().Turned(swing)), c.along, c.sides[0], s.Size*0.3, low,
		high)
	s.Line(inspect.GuideAxis, s.After.T, s.After.T.AddScaled(s.After.Vector(c.sides[0]).Unit(), s.Size*0.4))
	s.Ghost()
}
