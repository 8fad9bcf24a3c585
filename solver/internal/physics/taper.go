package physics

import (
	"math"

	"sinew/solver/anim"
)

// A tapered capsule is the union of the balls between its two ends. The ball whose surface is nearest to a point
// is not the one whose centre is: it lies further toward the thick end.

// spine is the line of those balls' centres.
type spine struct {
	axis   anim.Vec3
	length float64
	// lean is how far toward its end the nearest ball lies, for each unit of distance from the axis.
	// It is infinite if the larger end holds all the rest.
	lean float64
}

func (s *spine) set(span anim.Vec3, taper float64) {
	s.axis, s.length, s.lean = anim.Vec3{}, span.Len(), 0
	if s.length > 0 {
		s.axis = span.Scale(1 / s.length)
	}
	switch square := s.length*s.length - taper*taper; {
	case taper == 0:
	case square > 0:
		s.lean = taper / math.Sqrt(square)
	default:
		s.lean = math.Copysign(math.Inf(1), taper)
	}
}

// nearestBall returns how far along the spine that ball is, for an offset from its start.
func (s *spine) nearestBall(offset anim.Vec3) float64 {
	if math.IsInf(s.lean, 0) {
		return anim.Clamp(s.lean, 0, 1)
	}
	run := offset.Dot(s.axis)
	if square := offset.Dot(offset) - run*run; square > 0 {
		run += s.lean * math.Sqrt(square)
	}
	return anim.Clamp(run/s.length, 0, 1)
}

// nearestBall is [spine.nearestBall] for one point and a capsule from a to b.
func nearestBall(a, b anim.Vec3, taper float64, p anim.Vec3) float64 {
	if taper == 0 {
		return nearestOn(a, b, p)
	}
	var s spine
	s.set(b.Sub(a), taper)
	return s.nearestBall(p.Sub(a))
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
