package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type stretchTo struct {
	pair
	axis       anim.Vec3
	restLength eval.Number
	measured   float64 // stands in for a rest length of 0
	// keep is the axis that stays as near as it can to where it was, or zero for a plain swing.
	keep anim.Vec3
	// thins is the power of the cross-section that each axis is scaled by.
	thins anim.Vec3
	// slides holds the children that move, in place of any scaling.
	slides []int

	bulge, thinnest, thickest, smooth eval.Number
	useThinnest, useThickest          bool
}

func init() {
	register(func(b *binder, c *rig.StretchTo) eval.Evaluator {
		e := &stretchTo{
			pair: b.pair(c.Target, &c.AtPoint, c.Spaces), axis: b.axis("bone"), restLength: b.Number(&c.RestLength),
			bulge: b.Number(&c.Bulge), thinnest: b.Number(&c.BulgeMin), thickest: b.Number(&c.BulgeMax),
			smooth: b.Number(&c.BulgeSmooth), useThinnest: c.UseBulgeMin, useThickest: c.UseBulgeMax,
		}
		if c.KeepAxis != "swing_y" {
			e.keep = across(axisOf(c.KeepAxis), e.axis)
		}
		switch {
		case c.StretchBy == "translation":
			e.slides = b.writeChildren()
		case c.Volume == "volume_xzx":
			e.thins = ones().Sub(anim.UnitAxis(e.axis.LongAxis())).Scale(0.5)
		case c.Volume != "no_volume":
			e.thins = anim.UnitAxis(sideAxis(axisOf(c.Volume), e.axis))
		}
		rest := b.RestFrame()
		m := e.owner.read(rest)
		e.measured = e.target.position(rest).Dist(m.T) / m.Vector(e.axis).Len()
		if length := e.owner.tail.Len(); !(e.measured > 1e-6*length) || math.IsInf(e.measured, 0) {
			e.measured = length
		}
		return e
	})
}

// writeChildren declares that the operation changes its owner's children, and returns them.
func (b *binder) writeChildren() []int {
	children := b.Skeleton.Children(b.Owner)
	b.Op.Writes = append(b.Op.Writes, children...)
	return children
}

func (c *stretchTo) length(f *eval.Frame) float64 {
	if length := f.Number(c.restLength); length > 0 {
		return length
	}
	return c.measured
}

func (c *stretchTo) Apply(f *eval.Frame, influence float64) {
	const shortest = 1e-4 // keeps the bone's axes, and its thickness finite
	m := c.owner.read(f)
	side := m.Vector(c.keep)
	if c.keep == (anim.Vec3{}) {
		m = unshear(m, c.axis.LongAxis())
	} else {
		m = squareAbout(m, c.axis.LongAxis(), c.keep.LongAxis())
	}
	toward, unstretched := c.target.position(f).Sub(m.T), m.Vector(c.axis).Len()*c.length(f)
	if unstretched < 1e-30 {
		return
	}
	stretch := max(toward.Len()/unstretched, shortest)
	if len(c.slides) == 0 {
		m = scaled(m, c.scale(f, m.Scale(), stretch))
	}
	c.owner.write(f, m.Turned(pointAndRoll(m.Vector(c.axis), toward, m.Vector(c.keep), side)), influence)
	for _, child := range c.slides {
		slid := f.Local[child]
		slid.Translation = slid.Translation.AddScaled(c.axis, slid.Translation.Dot(c.axis)*(stretch-1))
		f.Blend(child, slid, influence)
	}
}

// squareAbout turns a matrix's other axes square to the first, and then to the second, keeping their lengths.
func squareAbout(m anim.Affine, first, second int) anim.Affine {
	axes, third := [3]anim.Vec3{m.X, m.Y, m.Z}, 3-first-second
	along := axes[first].Unit()
	side := axes[second].Reject(along).Unit()
	axes[second] = side.Scale(axes[second].Len())
	axes[third] = axes[third].Reject(along).Reject(side).Unit().Scale(axes[third].Len())
	return anim.Affine{X: axes[0], Y: axes[1], Z: axes[2], T: m.T}
}

// scale returns the factors that lengthen the bone by stretch. A node scales only along its own
// axes, so where the bone runs between them the nearest makes up what the others do not give.
func (c *stretchTo) scale(f *eval.Frame, own anim.Vec3, stretch float64) anim.Vec3 {
	section, long := c.crossSection(f, stretch), c.axis.LongAxis()
	factors := c.thins.Array()
	for axis, power := range factors {
		factors[axis] = math.Pow(section, power)
	}
	reach := own.Mul(c.axis)
	wanted, along := reach.Len()*stretch, reach.Array()[long]
	factors[long] = 0
	given := reach.Mul(anim.VecOf(factors)).Len()
	factors[long] = stretch / 2
	if along != 0 {
		factors[long] = max(stretch/2, math.Sqrt(max(wanted*wanted-given*given, 0))/math.Abs(along))
	}
	return anim.VecOf(factors).Scale(wanted / reach.Mul(anim.VecOf(factors)).Len())
}

// crossSection returns the area of the stretched bone's cut, as a share of that at rest.
func (c *stretchTo) crossSection(f *eval.Frame, stretch float64) float64 {
	const extreme = 1e4
	section := min(max(math.Pow(stretch, -f.Number(c.bulge)), 1/extreme), extreme)
	var room float64
	switch {
	case section > 1 && c.useThickest:
		room = f.Number(c.thickest) - 1
	case section < 1 && c.useThinnest:
		room = f.Number(c.thinnest) - 1
	default:
		return section
	}
	if room == 0 {
		return 1
	}
	used, smooth := (section-1)/room, f.Number(c.smooth)
	return 1 + room*(min(used, 1)*(1-smooth)+math.Atan(used)*2/math.Pi*smooth)
}

// Guide rings the line to the target at the length where there is no stretch.
func (c *stretchTo) Guide(f *eval.Frame, s *eval.Sketch) {
	c.pair.Guide(f, s)
	along := c.target.inWorld(f).Sub(s.After.T).Unit()
	unstretched := s.After.T.AddScaled(along, s.Before.Vector(c.axis).Len()*c.length(f))
	s.Line(inspect.GuideAxis, s.After.T, unstretched)
	s.Circle(inspect.GuideAxis, unstretched, along, s.Size/8)
}
