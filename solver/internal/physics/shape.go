package physics

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/terrain"
)

// Shape is a collider: a capsule from A to B, which is a sphere if they coincide, or the plane
// through A with unit normal B.
type Shape struct {
	A, B   anim.Vec3
	Radius float64
	// Taper is how much larger a capsule's radius is at B than at A.
	Taper float64
	Plane bool
	// Inside makes a capsule keep bones in, and not out.
	Inside bool
	// Stretch takes the ball of that radius to the ellipsoid that an uneven scale makes of it.
	// It is zero for a round shape.
	Stretch anim.Affine
	// Terrain, if set, stands in for a plane: it is as solid, and as still.
	Terrain *terrain.Placed
}

func (s *Shape) isRound() bool { return s.Stretch.X == (anim.Vec3{}) }

// Transform moves, turns and scales the shape.
func (s *Shape) Transform(m *anim.Affine) {
	s.A = m.Point(s.A)
	if s.Plane {
		across := s.B.Perpendicular()
		normal := m.Vector(across).Cross(m.Vector(s.B.Cross(across))).Unit()
		s.B = normal.Scale(math.Copysign(1, m.Det()))
		return
	}
	s.B = m.Point(s.B)
	x, y, z := m.X, m.Y, m.Z
	if !s.isRound() {
		x, y, z = m.Vector(s.Stretch.X), m.Vector(s.Stretch.Y), m.Vector(s.Stretch.Z)
		s.Stretch = anim.Affine{}
	}
	mean := (x.Len() + y.Len() + z.Len()) / 3
	s.Radius, s.Taper = s.Radius*mean, s.Taper*mean
	if IsEven(x, y, z) {
		return
	}
	if _, solid := (anim.Affine{X: x, Y: y, Z: z}).Inverse(); solid {
		s.Stretch = anim.Affine{X: x.Scale(1 / mean), Y: y.Scale(1 / mean), Z: z.Scale(1 / mean)}
	}
}

// IsEven reports whether three axes are of one length and at right angles, but for the rounding
// that adds up down a skeleton.
func IsEven(x, y, z anim.Vec3) bool {
	square := x.Dot(x)
	lengths := math.Abs(y.Dot(y)-square) + math.Abs(z.Dot(z)-square)
	return lengths+math.Abs(x.Dot(y))+math.Abs(y.Dot(z))+math.Abs(z.Dot(x)) <= 1e-4*square
}

// girth returns bounds on the shape's radius in any direction.
func (s *Shape) girth() (least, most float64) {
	least, most = min(s.Radius, s.radiusAt(1)), max(s.Radius, s.radiusAt(1))
	if s.isRound() {
		return least, most
	}
	inverse, _ := s.Stretch.Inverse()
	return least / inverse.Scale().Len(), most * s.Stretch.Scale().Len()
}

// transposed multiplies a vector by the transpose of m's axes.
func transposed(m *anim.Affine, v anim.Vec3) anim.Vec3 {
	return anim.Vec3{X: m.X.Dot(v), Y: m.Y.Dot(v), Z: m.Z.Dot(v)}
}
