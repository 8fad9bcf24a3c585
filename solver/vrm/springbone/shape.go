package springbone

import "sinew/solver/anim"

// Shape is a collider in the world: a capsule from A to B, which is a sphere if they coincide, or the plane
// through A with unit normal B.
type Shape struct {
	A, B   anim.Vec3
	Radius float64
	// Inside makes a capsule keep tails in, and not out.
	Plane, Inside bool
}

// Clearance returns how far a point is from the shape, which is negative on the side where no tail may be.
func (s *Shape) Clearance(point anim.Vec3) float64 {
	switch {
	case s.Plane:
		return point.Sub(s.A).Dot(s.B)
	case s.Inside:
		return s.Radius - s.fromAxis(point).Len()
	}
	return s.fromAxis(point).Len() - s.Radius
}

// push moves a ball the shortest way to where it only touches the shape, if it overlaps it.
func (s *Shape) push(center anim.Vec3, radius float64) (pushed anim.Vec3, touches bool) {
	depth := radius - s.Clearance(center)
	switch {
	case depth <= 0:
		return center, false
	case s.Plane:
		return center.AddScaled(s.B, depth), true
	case s.Inside:
		depth = -depth
	}
	return center.AddScaled(s.fromAxis(center).Unit(), depth), true
}

// fromAxis returns the step to a point from the nearest one between A and B.
func (s *Shape) fromAxis(point anim.Vec3) anim.Vec3 {
	offset, axis := point.Sub(s.A), s.B.Sub(s.A)
	along := offset.Dot(axis)
	if along <= 0 {
		return offset
	}
	return offset.AddScaled(axis, -min(along/axis.Dot(axis), 1))
}
