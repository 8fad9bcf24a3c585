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
	o.Refresh()
	return o
}

// Refresh readies its shape again, after that has changed.
func (o *Obstacle) Refresh() {
	o.Sink, o.stretched = 0, false
	if o.Plane {
		return
	}
	span := o.B.Sub(o.A)
	if !o.isRound() {
		o.stretched = o.toRound.SetInverse(&o.Stretch)
		span = o.toRound.Vector(span)
	}
	o.spine.set(span, o.Taper)
}

// Bound makes a capsule hold all that is not free. It is endless if no capsule can.
func (o *Obstacle) Bound(c *kernel.Capsule) {
	if o.Plane || o.Inside {
		*c = kernel.Capsule{Radius: math.Inf(1)}
		return
	}
	_, widest := o.girth()
	if o.stretched {
		*c = kernel.Capsule{From: o.A, Radius: o.A.Dist(o.B) + widest}
		return
	}
	c.From, c.Axis, c.Length, c.Radius = o.A, o.spine.axis, o.spine.length, widest
}

// Clearance is the results of [Obstacle.Distance].
type Clearance struct {
	Distance, Along float64
	Normal          anim.Vec3
}

// Measure fills dst with the clearance of each chosen ball's center. For a capsule it goes a stage at a time,
// so that the processor overlaps their roots and quotients.
func (o *Obstacle) Measure(dst []Clearance, balls []kernel.Ball, chosen []int32) {
	dst = dst[:len(chosen)]
	if o.Plane || o.stretched || o.Inside {
		for n, i := range chosen {
			dst[n].Distance, dst[n].Normal, dst[n].Along = o.Distance(balls[i].Center)
		}
		return
	}
	for n, i := range chosen {
		dst[n].Along = o.spine.nearestBall(balls[i].Center.Sub(o.A))
	}
	for n, i := range chosen {
		c := &dst[n]
		offset := balls[i].Center.Sub(o.A).AddScaled(o.spine.axis, -c.Along*o.spine.length)
		if apart := offset.Len(); apart > 0 {
			c.Distance, c.Normal = apart-o.Radius-c.Along*o.Taper, offset.Scale(1/apart)
		} else {
			c.Distance, c.Normal, _ = o.Distance(balls[i].Center)
		}
	}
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
