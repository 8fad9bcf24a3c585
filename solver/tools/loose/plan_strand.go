package loose

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/trimesh"
)

// planStrand runs one chain through the middles of the sections between the pin and the tip.
func (p *placed) planStrand(plan *Plan) error {
	span, allowed := p.pin.Dist(p.tip), p.eligible
	tip, ok := p.findTip(span, allowed)
	if !ok {
		return fmt.Errorf("%w: there is no free end near its tip", ErrGone)
	}
	w := p.NewWalker()
	shape, base := p.profileToPin(w, tip)
	if base < 1 || shape.sections[base].center.Dist(p.pin) > max(0.5*span, shape.sections[base].radius) {
		return fmt.Errorf("%w: nothing runs from its pin to its tip", ErrGone)
	}
	path, distances := centerLine(p.Points[tip], shape.sections[:base+1])
	smooth(path, 4)
	slices.Reverse(path)
	slices.Reverse(distances)
	plan.Chains = [][]anim.Vec3{resample(path, p.recipe.Bones)}
	region := shape.within(w, distances[0])
	for _, s := range p.Slice(p.Touching(shape.vertices, w.Reached), w.Distance, distances[:1])[0] {
		plan.PinLine = append(plan.PinLine, [2]anim.Vec3{s.From, s.To})
	}
	p.weighStrand(plan, region, w.Distance, path, distances)
	return nil
}

// profileToPin walks from a tip until a section passes through the pin, and returns the nearest that it met. A curl
// is far longer than its span, but a walk as long as any might be would cover most of a body.
func (p *placed) profileToPin(w *trimesh.Walker, tip int32) (shape profile, base int) {
	first := max(1.8*p.pin.Dist(p.Points[tip]), 0.02*p.size)
	best, least := first, math.Inf(1)
	for reach := first; reach == first || reach < 3*p.size && !shape.whole; reach *= 2 {
		shape = p.profileFrom(w, tip, reach, p.eligible)
		base = shape.nearest(p.pin)
		if base < 0 {
			break
		}
		gap := shape.sections[base].center.Dist(p.pin)
		if gap < max(0.5*shape.sections[base].radius, reach/50) {
			return shape, base
		}
		if gap < 0.8*least {
			best, least = reach, gap
		}
	}
	shape = p.profileFrom(w, tip, best, p.eligible)
	return shape, shape.nearest(p.pin)
}

// centerLine returns a path from the tip, and each point's distance along the surface. A blunt end's furthest
// vertex is a corner, so there the path runs straight on instead.
func centerLine(tip anim.Vec3, sections []section) (path []anim.Vec3, distances []float64) {
	blunt := slices.IndexFunc(sections, func(s section) bool { return s.radius < 0.45*s.distance })
	if blunt > 0 && 2*blunt < len(sections) {
		start := sections[blunt].center
		onward := start.Sub(sections[2*blunt].center).Unit()
		tip, sections = start.AddScaled(onward, max(tip.Sub(start).Dot(onward), 0)), sections[blunt:]
	}
	path, distances = []anim.Vec3{tip}, []float64{0}
	for _, s := range sections {
		path, distances = append(path, s.center), append(distances, s.distance)
	}
	return path, distances
}

// findTip follows the surface to its end, which has moved if the part was made longer.
func (p *placed) findTip(span float64, allowed func(int32) bool) (int32, bool) {
	const exact = 0.01
	tip, ok := p.nearestVertex(p.tip, 0.35*span, allowed)
	if !ok || p.Points[tip].Dist(p.tip) < exact*span {
		return tip, ok
	}
	for moved := true; moved; {
		moved = false
		for other := range p.Neighbors(tip) {
			if allowed(other) && p.Points[other].Dist(p.pin) > p.Points[tip].Dist(p.pin) {
				tip, moved = other, true
			}
		}
	}
	// Skin that a part used to hang over leads to a foot or a hand.
	return tip, p.Points[tip].Dist(p.pin) < 2.5*span && (p.isBrushed() || !p.flesh[tip] && !p.legFlesh[tip])
}

// weighStrand places each vertex by its nearest point on the path, among those at about its distance from the tip.
func (p *placed) weighStrand(plan *Plan, region []int32, distance []float64, path []anim.Vec3, distances []float64) {
	bones, member := p.recipe.Bones, make([]bool, len(p.Points))
	for _, v := range region {
		member[v] = true
	}
	boneLength := pathLength(path) / float64(bones)
	freedom := p.freedom(region, member, boneLength/2, func(v int32) bool { return distance[v] >= distances[0] })
	var mix mixture
	for _, v := range region {
		down, least, walked := 0.0, math.Inf(1), 0.0
		for i, next := range path[1:] {
			share, step := trimesh.Along(path[i], next, p.Points[v]), path[i].Dist(next)
			gap := path[i].Lerp(next, share).Dist(p.Points[v]) + 0.2*math.Abs(distances[i]-distance[v])
			if gap < least {
				down, least = (walked+share*step)/boneLength, gap
			}
			walked += step
		}
		free := anim.Smoothstep(min(2*down, 2*(distances[0]-distance[v])/boneLength, freedom(v)))
		mix = mix[:0].withChain(0, bones, down, free)
		if len(mix) > 0 {
			plan.Weights = append(plan.Weights, Weights{v, mix.largest()})
		}
	}
}
