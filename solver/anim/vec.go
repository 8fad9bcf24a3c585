// Package anim holds transforms, skeletons and clips, and samples and blends them.
//
// Its vectors are structs rather than mathgl's arrays because Go keeps small structs in
// registers and arrays in memory. Angles are in radians and times in seconds.
package anim

import "math"

// Vec3 is a point or a direction.
type Vec3 struct{ X, Y, Z float64 }

// Add returns v + w.
func (v Vec3) Add(w Vec3) Vec3 { return Vec3{v.X + w.X, v.Y + w.Y, v.Z + w.Z} }

// Sub returns v - w.
func (v Vec3) Sub(w Vec3) Vec3 { return Vec3{v.X - w.X, v.Y - w.Y, v.Z - w.Z} }

// Scale returns v times s.
func (v Vec3) Scale(s float64) Vec3 { return Vec3{v.X * s, v.Y * s, v.Z * s} }

// AddScaled returns v + w·s.
func (v Vec3) AddScaled(w Vec3, s float64) Vec3 { return Vec3{v.X + w.X*s, v.Y + w.Y*s, v.Z + w.Z*s} }

// Mul multiplies component by component.
func (v Vec3) Mul(w Vec3) Vec3 { return Vec3{v.X * w.X, v.Y * w.Y, v.Z * w.Z} }

// Dot returns the dot product.
func (v Vec3) Dot(w Vec3) float64 { return v.X*w.X + v.Y*w.Y + v.Z*w.Z }

// Cross returns the cross product.
func (v Vec3) Cross(w Vec3) Vec3 {
	return Vec3{v.Y*w.Z - v.Z*w.Y, v.Z*w.X - v.X*w.Z, v.X*w.Y - v.Y*w.X}
}

// Len returns the length.
func (v Vec3) Len() float64 { return math.Sqrt(v.X*v.X + v.Y*v.Y + v.Z*v.Z) }

// Dist returns the distance to w.
func (v Vec3) Dist(w Vec3) float64 { return v.Sub(w).Len() }

// Unit returns v at length 1, or zero if it has no direction.
func (v Vec3) Unit() Vec3 {
	square := v.X*v.X + v.Y*v.Y + v.Z*v.Z
	if square < 1e-60 {
		return Vec3{}
	}
	s := 1 / math.Sqrt(square)
	return Vec3{v.X * s, v.Y * s, v.Z * s}
}

// Lerp returns the point a fraction t of the way to w.
func (v Vec3) Lerp(w Vec3, t float64) Vec3 {
	return Vec3{v.X + (w.X-v.X)*t, v.Y + (w.Y-v.Y)*t, v.Z + (w.Z-v.Z)*t}
}

// Reject removes the part of v that lies along the unit vector axis.
func (v Vec3) Reject(axis Vec3) Vec3 { return v.AddScaled(axis, -v.Dot(axis)) }

// Angle returns the angle between v and w, from 0 to π.
func (v Vec3) Angle(w Vec3) float64 { return math.Atan2(v.Cross(w).Len(), v.Dot(w)) }

// Perpendicular returns a unit vector at right angles to v.
func (v Vec3) Perpendicular() Vec3 {
	if math.Abs(v.X) > math.Abs(v.Z) {
		return Vec3{-v.Y, v.X, 0}.Unit()
	}
	if v.Y == 0 && v.Z == 0 {
		return Vec3{X: 1}
	}
	return Vec3{0, -v.Z, v.Y}.Unit()
}

// LongAxis returns the axis, 0 for X to 2 for Z, that v runs most nearly along.
func (v Vec3) LongAxis() int {
	switch x, y, z := math.Abs(v.X), math.Abs(v.Y), math.Abs(v.Z); {
	case x >= y && x >= z:
		return 0
	case y >= z:
		return 1
	}
	return 2
}

// Array returns the components in order, for code that loops over axes.
func (v Vec3) Array() [3]float64 { return [3]float64{v.X, v.Y, v.Z} }

// UnitAxis returns X for 0, Y for 1 and Z for 2.
func UnitAxis(axis int) Vec3 {
	var v [3]float64
	v[axis] = 1
	return VecOf(v)
}

// VecOf is the inverse of [Vec3.Array].
func VecOf(a [3]float64) Vec3 { return Vec3{a[0], a[1], a[2]} }

// Box is an axis-aligned bounding box.
type Box struct{ Min, Max Vec3 }

// EmptyBox returns a box that holds no point.
func EmptyBox() Box {
	inf := math.Inf(1)
	return Box{Vec3{inf, inf, inf}, Vec3{-inf, -inf, -inf}}
}

// Empty reports whether the box holds no point.
func (b Box) Empty() bool { return b.Min.X > b.Max.X }

// With returns the box grown to hold p.
func (b Box) With(p Vec3) Box {
	return Box{
		Vec3{min(b.Min.X, p.X), min(b.Min.Y, p.Y), min(b.Min.Z, p.Z)},
		Vec3{max(b.Max.X, p.X), max(b.Max.Y, p.Y), max(b.Max.Z, p.Z)},
	}
}

// Center returns the middle of the box, or zero if it is empty.
func (b Box) Center() Vec3 {
	if b.Empty() {
		return Vec3{}
	}
	return b.Min.Lerp(b.Max, 0.5)
}

// Diagonal returns the distance between opposite corners, or zero if the box is empty.
func (b Box) Diagonal() float64 {
	if b.Empty() {
		return 0
	}
	return b.Min.Dist(b.Max)
}
