package bvh

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// A person measures about usualSpan metres along the bones, from toe to fingertip.
const smallestSpan, usualSpan, largestSpan = 1.0, 2.1, 3.0

type unit struct {
	name   string
	meters float64
}

// units has those that motion capture comes in. The first two need no remark.
var units = [...]unit{
	{"centimetres", 0.01}, {"metres", 1}, {"millimetres", 0.001}, {"inches", 0.0254},
	{"the CMU database's unit", 0.0254 / 0.45}, {"decimetres", 0.1}, {"feet", 0.3048},
}

// guessSource works out the unit and the up axis, and says so if they are not the usual ones.
func (c *capture) guessSource() *guess {
	span := c.span()
	chosen := guessUnit(span)
	if chosen != units[0] && chosen != units[1] {
		c.warn("BVH has no units. From its size, this skeleton is taken to be in %s.", chosen.name)
	}
	source := &guess{MetersPerUnit: chosen.meters, ZUp: c.isZUp(span), FrameRate: 1 / c.secondsInFrame}
	if source.ZUp {
		c.warn("BVH does not say which way is up. From how it stands, this skeleton is taken to be Z up.")
	}
	return source
}

// span returns the longest way along the bones from one joint to another, which no pose changes.
func (c *capture) span() (longest float64) {
	reach := make([]float64, len(c.joints)) // to the farthest descendant
	for i, j := range slices.Backward(c.joints) {
		if j.parent < 0 {
			continue
		}
		through := reach[i] + j.offset.Len()
		longest, reach[j.parent] = max(longest, reach[j.parent]+through), max(reach[j.parent], through)
	}
	return longest
}

// guessUnit makes the skeleton the size of a person, in centimetres or metres if either will do.
func guessUnit(span float64) unit {
	for _, u := range units[:2] {
		if span == 0 || span*u.meters >= smallestSpan && span*u.meters <= largestSpan {
			return u
		}
	}
	best := units[0]
	misfit := func(u unit) float64 { return math.Abs(math.Log(span * u.meters / usualSpan)) }
	for _, u := range units {
		if misfit(u) < misfit(best) {
			best = u
		}
	}
	return best
}

// bounds returns the box around the joints in some pose.
func (c *capture) bounds(local func(*joint) anim.Transform) anim.Box {
	world, box := make([]anim.Affine, len(c.joints)), anim.EmptyBox()
	for i := range c.joints {
		j := &c.joints[i]
		world[i] = local(j).Affine()
		if j.parent >= 0 {
			world[i] = world[j.parent].Mul(world[i])
		}
		if j.parent >= 0 || len(c.joints) == 1 { // a root may stay at the origin while the body walks off
			box = box.With(world[i].T)
		}
	}
	return box
}

// isZUp looks for the floor. Failing that, a skeleton is Z up if it is tall in Z both at rest and in motion.
func (c *capture) isZUp(span float64) bool {
	const samples = 32
	tallInZ := func(box anim.Box) bool { return box.Max.Z-box.Min.Z > 1.5*(box.Max.Y-box.Min.Y) }
	standsOn := func(low, high float64) bool { return math.Abs(low) < 0.1*span && high > 0.3*span }
	restIsTall := tallInZ(c.bounds((*joint).rest))
	count := min(c.frames, samples)
	var onY, onZ, lyingOnY, tall int
	tally := func(votes *int, yes bool) {
		if yes {
			*votes++
		}
	}
	for i := range count {
		box := c.bounds(func(j *joint) anim.Transform { return c.local(j, i*c.frames/count) })
		tally(&onY, standsOn(box.Min.Y, box.Max.Y))
		tally(&onZ, standsOn(box.Min.Z, box.Max.Z))
		tally(&lyingOnY, box.Min.Y > -0.02*span && box.Min.Y < 0.1*span)
		tally(&tall, tallInZ(box))
	}
	switch {
	case count == 0:
		return restIsTall
	case lyingOnY == count && !restIsTall:
		return false
	case 2*max(onY, onZ) > count && onY != onZ:
		return onZ > onY
	}
	return restIsTall && 2*tall > count
}
