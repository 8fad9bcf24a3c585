package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// obstacle is a shape made ready for many points.
type obstacle struct {
	*physics.Shape
	// axis is the unit direction from A to B, in the space where the shape is round.
	axis   anim.Vec3
	length float64
	// lean is how far toward B the nearest ball lies, for each unit of distance from the axis.
	lean float64
	// reach bounds how far the surface is from the segment. It is infinite if there is no bound.
	reach     float64
	stretched bool
	toRound   anim.Affine
	// sink lowers a floor.
	sink float64
}

func newObstacle(shape *physics.Shape) obstacle {
	o := obstacle{Shape: shape, reach: math.Inf(1)}
	if shape.Plane {
		return o
	}
	span, widest := shape.B.Sub(shape.A), max(shape.Radius, shape.Radius+shape.Taper)
	if shape.Stretch.X != (anim.Vec3{}) {
		o.toRound, o.stretched = shape.Stretch.Inverse()
		span, widest = o.toRound.Vector(span), widest*shape.Stretch.Scale().Len()
	}
	if !shape.Inside {
		o.reach = widest
	}
	o.length = span.Len()
	if o.length > 0 {
		o.axis = span.Scale(1 / o.length)
		o.lean = shape.Taper / math.Sqrt(max(o.length*o.length-shape.Taper*shape.Taper, 1e-6*o.length*o.length))
	}
	return o
}

// isFar reports whether a point is surely more than a distance from the surface.
func (o *obstacle) isFar(p anim.Vec3, distance float64) bool {
	if o.Plane {
		return o.Terrain == nil && p.Sub(o.A).Dot(o.B)+o.sink > distance
	}
	if o.stretched {
		return p.Dist(o.A) > o.A.Dist(o.B)+o.reach+distance
	}
	offset, bound := p.Sub(o.A), o.reach+distance
	offset = offset.AddScaled(o.axis, -clamp(offset.Dot(o.axis), 0, o.length))
	return offset.Dot(offset) > bound*bound
}

// distance returns how far a point is on the free side, the way to that side, and the share of a
// capsule's length at which it is nearest.
func (o *obstacle) distance(p anim.Vec3) (distance float64, normal anim.Vec3, along float64) {
	switch {
	case o.Terrain != nil:
		hit := o.Terrain.Nearest(p)
		return hit.Clearance(p) + o.sink, hit.Normal, 0
	case o.Plane:
		return p.Sub(o.A).Dot(o.B) + o.sink, o.B, 0
	}
	offset := p.Sub(o.A)
	if o.stretched {
		offset = o.toRound.Vector(offset)
	}
	if o.length > 0 {
		run := offset.Dot(o.axis)
		along = clamp((run+o.lean*math.Sqrt(max(offset.Dot(offset)-run*run, 0)))/o.length, 0, 1)
		offset = offset.AddScaled(o.axis, -along*o.length)
	}
	apart := offset.Len()
	distance, normal = apart-o.Radius-along*o.Taper, anim.Vec3{Y: 1}
	if apart > 0 {
		normal = offset.Scale(1 / apart)
	}
	if o.stretched {
		gradient := anim.Vec3{X: o.toRound.X.Dot(normal), Y: o.toRound.Y.Dot(normal), Z: o.toRound.Z.Dot(normal)}
		distance, normal = distance/gradient.Len(), gradient.Unit()
	}
	if o.Inside {
		return -distance, normal.Scale(-1), along
	}
	return distance, normal, along
}

// clamp spares the inner loops the care that min and max take over NaN and signed zeros.
func clamp(x, low, high float64) float64 {
	switch {
	case x > high:
		return high
	case x > low:
		return x
	}
	return low
}
