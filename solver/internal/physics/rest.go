package physics

import "math"

// RestGap is how far a bone lies outside a shape in the rest pose, as shares of its length: where it is nearest,
// at its middle, and at its tail. It is negative inside. The zero value excuses nothing.
type RestGap struct {
	known                 bool
	nearest, middle, tail float64
}

// RestGap measures a rod that is at rest.
func (r *Rod) RestGap(shape *Shape) RestGap {
	const slack = 0.002 // so that a bone at rest is not forever just touching
	length := r.Head.Dist(r.Tail)
	if length == 0 || shape.Plane || shape.Inside {
		return RestGap{}
	}
	o := NewObstacle(shape)
	gap := func(along float64) float64 {
		height, _, _ := o.Distance(r.Head.Lerp(r.Tail, along))
		return height/length - slack
	}
	return RestGap{true, gap(o.nearestOn(r)), gap(0.5), gap(1)}
}

// DeepestBeyond is [Rod.Deepest] for a rod that may stay as deep as it rests. Its middle and its tail have their
// own allowances, so that a fringe that grows from inside the skull still keeps out of the forehead.
func (r *Rod) DeepestBeyond(shape *Shape, rest RestGap) Touch {
	if !rest.known {
		return r.Deepest(shape)
	}
	length := r.Head.Dist(r.Tail)
	thinned := *r
	thinned.Radius = math.Min(r.Radius, rest.nearest*length)
	deepest := thinned.Deepest(shape)
	for _, probe := range [...]struct{ along, gap float64 }{{0.5, rest.middle}, {1, rest.tail}} {
		at := r.Head.Lerp(r.Tail, probe.along)
		point := Rod{at, at, math.Min(r.Radius, probe.gap*length), r.Root, r.Above + probe.along*length}
		if point.Radius <= thinned.Radius && r.Above > 0 {
			continue
		}
		if t := point.Deepest(shape); t.Depth > deepest.Depth {
			deepest, deepest.onBone = t, probe.along
		}
	}
	return deepest
}
