package anim

import "math"

// Transform scales, then rotates, then translates: what a glTF node can hold.
type Transform struct {
	Translation Vec3
	Rotation    Quat
	Scale       Vec3
}

// IdentityTransform returns the transform that changes nothing.
func IdentityTransform() Transform { return Transform{Rotation: Quat{W: 1}, Scale: Vec3{1, 1, 1}} }

// Affine returns the transform as a matrix.
func (t Transform) Affine() Affine {
	q, s := t.Rotation, t.Scale
	xx, yy, zz := 2*q.X*q.X, 2*q.Y*q.Y, 2*q.Z*q.Z
	xy, xz, yz := 2*q.X*q.Y, 2*q.X*q.Z, 2*q.Y*q.Z
	wx, wy, wz := 2*q.W*q.X, 2*q.W*q.Y, 2*q.W*q.Z
	return Affine{
		Vec3{(1 - yy - zz) * s.X, (xy + wz) * s.X, (xz - wy) * s.X},
		Vec3{(xy - wz) * s.Y, (1 - xx - zz) * s.Y, (yz + wx) * s.Y},
		Vec3{(xz + wy) * s.Z, (yz - wx) * s.Z, (1 - xx - yy) * s.Z},
		t.Translation,
	}
}

// Lerp blends toward u by the fraction f.
func (t Transform) Lerp(u Transform, f float64) Transform {
	return Transform{t.Translation.Lerp(u.Translation, f), t.Rotation.Slerp(u.Rotation, f), t.Scale.Lerp(u.Scale, f)}
}

// Offset returns t moved, turned and scaled along its own axes. It makes no shear.
func (t Transform) Offset(by Transform) Transform {
	return Transform{
		t.Translation.Add(t.Rotation.Rotate(t.Scale.Mul(by.Translation))), t.Rotation.Mul(by.Rotation),
		t.Scale.Mul(by.Scale),
	}
}

// Under returns t with an evenly scaled parent's matrix applied. It keeps the rotation of a node whose scale is zero,
// which a product of matrices loses.
func (t Transform) Under(parent Affine) Transform {
	parts := parent.Decompose()
	return Transform{parent.Point(t.Translation), parts.Rotation.Mul(t.Rotation), t.Scale.Scale(parts.Scale.Y)}
}

// Affine is a 3×4 matrix, by columns: where the three axes go, and the origin.
// Unlike a [Transform] it can hold shear.
type Affine struct{ X, Y, Z, T Vec3 }

// IdentityAffine returns the matrix that changes nothing.
func IdentityAffine() Affine { return Affine{X: Vec3{X: 1}, Y: Vec3{Y: 1}, Z: Vec3{Z: 1}} }

// Vector transforms a direction, which ignores translation.
func (m *Affine) Vector(v Vec3) Vec3 {
	return Vec3{
		m.X.X*v.X + m.Y.X*v.Y + m.Z.X*v.Z,
		m.X.Y*v.X + m.Y.Y*v.Y + m.Z.Y*v.Z,
		m.X.Z*v.X + m.Y.Z*v.Y + m.Z.Z*v.Z,
	}
}

// Point transforms a position.
func (m *Affine) Point(p Vec3) Vec3 { return m.Vector(p).Add(m.T) }

// Mul returns n followed by m.
func (m Affine) Mul(n Affine) Affine {
	return Affine{m.Vector(n.X), m.Vector(n.Y), m.Vector(n.Z), m.Vector(n.T).Add(m.T)}
}

// SetProduct makes m what a.Mul(b) returns, which is neither. It is for inner loops, where copying matrices costs as
// much as multiplying them.
func (m *Affine) SetProduct(a, b *Affine) {
	m.X = a.Vector(b.X)
	m.Y = a.Vector(b.Y)
	m.Z = a.Vector(b.Z)
	m.T = a.Vector(b.T).Add(a.T)
}

// Det returns the determinant, which is negative for a mirror.
func (m Affine) Det() float64 { return m.X.Dot(m.Y.Cross(m.Z)) }

// Inverse returns the inverse, or the identity and false if m flattens space.
func (m Affine) Inverse() (inverse Affine, solid bool) {
	solid = inverse.SetInverse(&m)
	return inverse, solid
}

// SetInverse is [Affine.Inverse] of another matrix, for inner loops.
func (m *Affine) SetInverse(of *Affine) (solid bool) {
	a, b, c := of.Y.Cross(of.Z), of.Z.Cross(of.X), of.X.Cross(of.Y)
	det := of.X.Dot(a)
	if !(det*det > 1e-24*of.X.Dot(of.X)*of.Y.Dot(of.Y)*of.Z.Dot(of.Z)) || math.Abs(det) < 1e-60 {
		*m = IdentityAffine()
		return false
	}
	s := 1 / det
	m.X = Vec3{a.X * s, b.X * s, c.X * s}
	m.Y = Vec3{a.Y * s, b.Y * s, c.Y * s}
	m.Z = Vec3{a.Z * s, b.Z * s, c.Z * s}
	m.T = m.Vector(of.T).Scale(-1)
	return true
}

// Turned returns m with its axes rotated by q about its own origin.
func (m Affine) Turned(q Quat) Affine {
	return Affine{q.Rotate(m.X), q.Rotate(m.Y), q.Rotate(m.Z), m.T}
}

// Scale returns the length of each axis.
func (m Affine) Scale() Vec3 { return Vec3{m.X.Len(), m.Y.Len(), m.Z.Len()} }

// Skew is 0 for a matrix that turns and scales evenly, and otherwise about the share by which its scales differ.
func (m *Affine) Skew() float64 {
	x, y, z := m.X.Dot(m.X), m.Y.Dot(m.Y), m.Z.Dot(m.Z)
	if x+y+z == 0 {
		return 0
	}
	shear := math.Abs(m.X.Dot(m.Y)) + math.Abs(m.Y.Dot(m.Z)) + math.Abs(m.Z.Dot(m.X))
	return ((max(x, y, z)-min(x, y, z))/2 + shear) / max(x, y, z)
}

// ScalesEvenly reports whether m neither stretches, shears nor mirrors, beyond float32's rounding.
func (m *Affine) ScalesEvenly() bool { return m.Skew() <= 3e-5 && m.Det() >= 0 }

// Rotation returns the rotation part, as [Affine.Decompose] finds it.
func (m Affine) Rotation() Quat { return m.Decompose().Rotation }

// Decompose returns the transform with m's origin, axis lengths and Y direction. Shear is
// dropped, and a mirror becomes a negative X scale.
func (m Affine) Decompose() Transform { return m.DecomposeLike(Vec3{1, 1, 1}) }

// DecomposeLike is [Affine.Decompose] keeping the signs of a known scale where it can, so that
// a mirrored node comes back as it was authored.
func (m Affine) DecomposeLike(like Vec3) Transform {
	sign := Vec3{math.Copysign(1, like.X), math.Copysign(1, like.Y), math.Copysign(1, like.Z)}
	if m.Det()*sign.X*sign.Y*sign.Z < 0 {
		sign.X = -sign.X
	}
	x, y, z := m.X.Scale(sign.X).Unit(), m.Y.Scale(sign.Y).Unit(), m.Z.Scale(sign.Z).Unit()
	if y == (Vec3{}) {
		y = z.Cross(x).Unit()
		if y == (Vec3{}) {
			y = x.Add(z).Perpendicular()
		}
	}
	// X and Z share the correction, and either stands in for the other when it is missing.
	across := x.Reject(y).Add(y.Cross(z))
	if across.Dot(across) < 1e-20 {
		across = y.Perpendicular()
	}
	x = across.Unit()
	return Transform{m.T, FromAxes(x, y, x.Cross(y)), m.Scale().Mul(sign)}
}

// FromAxes returns the rotation that takes X, Y and Z to three right-handed unit axes.
func FromAxes(x, y, z Vec3) Quat {
	switch trace := x.X + y.Y + z.Z; {
	case trace > 0:
		return Quat{y.Z - z.Y, z.X - x.Z, x.Y - y.X, 1 + trace}.Unit()
	case x.X > y.Y && x.X > z.Z:
		return Quat{1 + x.X - y.Y - z.Z, x.Y + y.X, z.X + x.Z, y.Z - z.Y}.Unit()
	case y.Y > z.Z:
		return Quat{x.Y + y.X, 1 + y.Y - x.X - z.Z, y.Z + z.Y, z.X - x.Z}.Unit()
	default:
		return Quat{z.X + x.Z, y.Z + z.Y, 1 + z.Z - x.X - y.Y, x.Y - y.X}.Unit()
	}
}
