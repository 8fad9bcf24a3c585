package physics

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// Obstacle is a shape made ready to measure many points.
type Obstacle struct {
	*Shape
	// Sink lowers a floor.
	Sink float64
	// spine is in the space where the shape is round, to which toRound leads if it is stretched.
	spine     spine
	stretched bool
	toRound   anim.Affine
}

// NewObstacle readies a shape, which must not change while that is in use.
func NewObstacle(shape *Shape) (o Obstacle) {
	o.Shape = shape
	if shape.Plane {
		return o
	}
	span := shape.B.Sub(shape.A)
	if !shape.isRound() {
		o.toRound, o.stretched = shape.Stretch.Inverse()
		span = o.toRound.Vector(span)
	}
	o.spine = newSpine(span, shape.Taper)
	return o
}

// Bound returns a capsule that holds all that is not free. It is endless if no capsule can.
func (o *Obstacle) Bound() kernel.Capsule {
	if o.Plane || o.Inside {
		return kernel.Capsule{Radius: math.Inf(1)}
	}
	_, widest := o.girth()
	if o.stretched {
		return kernel.Capsule{From: o.A, Radius: o.A.Dist(o.B) + widest}
	}
	return kernel.Capsule{From: o.A, Axis: o.spine.axis, Length: o.spine.length, Radius: widest}
}

// Distance returns how far a point is on the free side, the way to that side, and the share of a
// capsule's length at which it is nearest.
func (o *Obstacle) Distance(p anim.Vec3) (distance float64, normal anim.Vec3, along float64) {
	switch {
	case o.Terrain != nil:
		hit := o.Terrain.Nearest(p)
		return hit.Clearance(p) + o.Sink, hit.Normal, 0
	case o.Plane:
		return p.Sub(o.A).Dot(o.B) + o.Sink, o.B, 0
	}
	offset := p.Sub(o.A)
	if o.stretched {
		offset = o.toRound.Vector(offset)
	}
	along = o.spine.nearestBall(offset)
	offset = offset.AddScaled(o.spine.axis, -along*o.spine.length)
	apart := offset.Len()
	distance = apart - o.Radius - along*o.Taper
	if apart > 0 {
		normal = offset.Scale(1 / apart)
	} else {
		normal = o.spine.axis.Perpendicular()
	}
	if o.stretched {
		gradient := transposed(&o.toRound, normal)
		distance, normal = distance/gradient.Len(), gradient.Unit()
	}
	if o.Inside {
		return -distance, normal.Scale(-1), along
	}
	return distance, normal, along
}
