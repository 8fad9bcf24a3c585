package physics

import (
	"math"

	"sinew/solver/anim"
)

// A tapered capsule is the union of the balls between its two ends. The ball whose surface is nearest to a point
// is not the one whose centre is: it lies further toward the thick end.

// nearestBall returns how far along a capsule from a to b that ball is.
func nearestBall(a, b anim.Vec3, taper float64, p anim.Vec3) float64 {
	if taper == 0 {
		return nearestOn(a, b, p)
	}
	span, offset := b.Sub(a), p.Sub(a)
	square := span.Dot(span)
	if square <= taper*taper { // the larger end holds all the rest
		return clamp01(math.Copysign(1, taper))
	}
	along := offset.Dot(span) / square
	return clamp01(along + offset.AddScaled(span, -along).Len()*taper/math.Sqrt(square*(square-taper*taper)))
}

// nearestToCapsule returns how far along a segment, and along a capsule from a to b, their surfaces are nearest.
func nearestToCapsule(head, tail, a, b anim.Vec3, taper float64) (onSegment, onCapsule float64) {
	if taper == 0 {
		return nearestBetween(head, tail, a, b)
	}
	// Seen along the segment, its line is a point.
	direction := tail.Sub(head).Unit()
	onCapsule = nearestBall(a.Sub(head).Reject(direction), b.Sub(head).Reject(direction), taper, anim.Vec3{})
	onSegment = nearestOn(head, tail, a.Lerp(b, onCapsule))
	return onSegment, nearestBall(a, b, taper, head.Lerp(tail, onSegment))
}

func (s *Shape) radiusAt(along float64) float64 { return s.Radius + along*s.Taper }
