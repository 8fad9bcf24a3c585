// Package kernel has the innermost loops of collision: skinning points, boxing them, and finding those near a bound.
//
// Where the processor has AVX they run as vector instructions, which do the same arithmetic in the same order as the
// portable code, and so give the same bits. Products are converted to float64 so that no compiler fuses them.
package kernel

import "sinew/solver/anim"

// Ball is a point, and the distance at which it is near something.
type Ball struct {
	Center anim.Vec3
	Radius float64
}

// lanes is how many balls are tested at once.
const lanes = 4

// NewBalls returns some balls, with the spare capacity that a test of any part of them reads.
func NewBalls(count int) []Ball { return make([]Ball, count, count+lanes-1) }

// Capsule is all within Radius of a segment that runs for Length along a unit Axis.
type Capsule struct {
	From, Axis     anim.Vec3
	Length, Radius float64
}

// Near returns the places of the balls that may touch the capsule, in dst, which has room for all.
// The balls are part of what [NewBalls] returned.
func (c *Capsule) Near(dst []int32, balls []Ball) []int32 {
	if vectorized {
		return dst[:capsuleNear(c, dst[:len(balls)], balls[:len(balls):len(balls)+lanes-1])]
	}
	dst = dst[:0]
	for i := range balls {
		if !c.IsFar(balls[i]) {
			dst = append(dst, int32(i))
		}
	}
	return dst
}

// IsFar reports whether a ball is clear of the capsule.
func (c *Capsule) IsFar(b Ball) bool {
	offset := b.Center.Sub(c.From)
	run := anim.Clamp(dot(offset, c.Axis), 0, c.Length)
	offset = offset.Sub(product(c.Axis, run))
	return dot(offset, offset) > (c.Radius+b.Radius)*(c.Radius+b.Radius)
}

// HalfSpace is the points that reach at most Offset along a unit Normal. The zero value is all of space.
type HalfSpace struct {
	Normal anim.Vec3
	Offset float64
}

// Cell is what some half spaces have in common.
type Cell [4]HalfSpace

// Near is as [Capsule.Near].
func (c *Cell) Near(dst []int32, balls []Ball) []int32 {
	if vectorized {
		return dst[:cellNear(c, dst[:len(balls)], balls[:len(balls):len(balls)+lanes-1])]
	}
	dst = dst[:0]
	for i := range balls {
		if !c.IsFar(balls[i]) {
			dst = append(dst, int32(i))
		}
	}
	return dst
}

// IsFar reports whether a ball is clear of one of the half spaces.
func (c *Cell) IsFar(b Ball) bool {
	for i := range c {
		if dot(b.Center, c[i].Normal)-c[i].Offset > b.Radius {
			return true
		}
	}
	return false
}

func dot(a, b anim.Vec3) float64 { return float64(a.X*b.X) + float64(a.Y*b.Y) + float64(a.Z*b.Z) }

func product(v anim.Vec3, s float64) anim.Vec3 {
	return anim.Vec3{X: float64(v.X * s), Y: float64(v.Y * s), Z: float64(v.Z * s)}
}
