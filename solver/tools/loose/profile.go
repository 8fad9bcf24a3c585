package loose

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/trimesh"
)

// section is a strand's cross-section, at some distance along the surface from its tip.
type section struct {
	distance float64
	center   anim.Vec3
	radius   float64
}

// profile is the sections of what lies round a tip, from the tip on.
type profile struct {
	sections []section
	// vertices are those that were reached, nearest first.
	vertices []int32
	// whole is set if those are all of an island.
	whole bool
}

// profileFrom leaves each vertex's distance in the walker.
func (c *Character) profileFrom(w *trimesh.Walker, tip int32, limit float64, allowed func(int32) bool) profile {
	const count = 48
	p := profile{vertices: w.Walk([]int32{tip}, limit, allowed)}
	triangles := c.Touching(p.vertices, w.Reached)
	p.whole = len(p.vertices) == len(c.Islands[c.Island[tip]])
	if farthest := w.Distance[p.vertices[len(p.vertices)-1]]; p.whole {
		limit = farthest
	}
	levels := evenly(0, limit, count)
	for i, curve := range c.Slice(triangles, w.Distance, levels) {
		if len(curve) > 0 {
			center, radius := curve.Spread()
			p.sections = append(p.sections, section{levels[i], center, radius})
		}
	}
	return p
}

// base returns the last section of a strand: where it spreads out into what it grows from, or near the far end of
// an island. It is -1 if the surface round the tip is never slender.
func (p *profile) base() int {
	const slender, spreading = 2.6, 0.55
	first := slices.IndexFunc(p.sections, func(s section) bool { return s.distance > slender*s.radius })
	if first < 0 {
		return -1
	}
	for i := first; i < len(p.sections); i++ {
		here := p.sections[i]
		ahead := slices.IndexFunc(p.sections[i+1:], func(s section) bool {
			return s.distance > here.distance+max(here.radius, 0.12*here.distance)
		})
		if ahead < 0 {
			if p.whole {
				return i
			}
			break
		}
		next, far := p.sections[i+1], p.sections[i+1+ahead]
		if far.radius-here.radius > spreading*(far.distance-here.distance) &&
			next.radius-here.radius > spreading/2*(next.distance-here.distance) {
			return i
		}
	}
	return -1
}

// nearest returns the section whose center is closest to a point.
func (p *profile) nearest(point anim.Vec3) int {
	at, least := -1, math.Inf(1)
	for i, s := range p.sections {
		// Past the base, a section spreads over the body and its center can come back.
		if gap := s.center.Dist(point) + 0.05*s.radius; gap < least {
			at, least = i, gap
		}
	}
	return at
}

// within returns the vertices that are nearer to the tip than some distance.
func (p *profile) within(w *trimesh.Walker, distance float64) []int32 {
	end := slices.IndexFunc(p.vertices, func(v int32) bool { return w.Distance[v] >= distance })
	if end < 0 {
		return p.vertices
	}
	return p.vertices[:end]
}
