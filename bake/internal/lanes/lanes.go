// Package lanes does the arithmetic of skin error for eight moments at once, in float32.
//
// That precision is enough because callers take differences first, in float64: what is rounded here is
// an error and not a position. Each kernel has a portable form, and one in AVX that does the same
// operations in the same order, so both give the same bits. The AVX forms do not check their indices.
package lanes

import "sinew/solver/anim"

// Width is the number of lanes.
const Width = 8

// Floats is a number in each lane.
type Floats [Width]float32

// Vec3 is a vector in each lane.
type Vec3 [3]Floats

// Value is an [anim.Value] in each lane.
type Value [4]Floats

// Transform is an [anim.Transform] in each lane, by [anim.Path].
type Transform [3]Value

// Affine is an [anim.Affine] in each lane, by columns.
type Affine [4]Vec3

// Mask marks some lanes.
type Mask uint8

// All marks every lane.
const All Mask = 1<<Width - 1

// Has reports whether a lane is marked.
func (m Mask) Has(lane int) bool { return m>>(uint(lane)%Width)&1 != 0 }

// Same returns a number in every lane.
func Same(x float32) Floats { return Floats{x, x, x, x, x, x, x, x} }

// Narrow rounds a vector to float32.
func Narrow(v anim.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// SameAffine returns a matrix in every lane.
func SameAffine(m anim.Affine) (same Affine) {
	for c, column := range [...]anim.Vec3{m.X, m.Y, m.Z, m.T} {
		for i, x := range Narrow(column) {
			same[c][i] = Same(x)
		}
	}
	return same
}

// Lane returns one lane's vector.
func (v *Vec3) Lane(lane int) anim.Vec3 {
	return anim.Vec3{X: float64(v[0][lane]), Y: float64(v[1][lane]), Z: float64(v[2][lane])}
}

// Lane returns one lane's value.
func (v *Value) Lane(lane int) anim.Value {
	return anim.Value{X: float64(v[0][lane]), Y: float64(v[1][lane]), Z: float64(v[2][lane]), W: float64(v[3][lane])}
}

// Set changes one lane's vector.
func (v *Vec3) Set(lane int, to anim.Vec3) { v.set(lane, vecOf(Narrow(to))) }

// Lane returns one lane's matrix.
func (m *Affine) Lane(lane int) anim.Affine {
	return anim.Affine{X: m[0].Lane(lane), Y: m[1].Lane(lane), Z: m[2].Lane(lane), T: m[3].Lane(lane)}
}

// Set changes one lane's value.
func (v *Value) Set(lane int, to anim.Value) {
	v[0][lane], v[1][lane], v[2][lane], v[3][lane] = float32(to.X), float32(to.Y), float32(to.Z), float32(to.W)
}

// Spread gives every lane the first one's value.
func (v *Value) Spread() {
	for i := range v {
		v[i] = Same(v[i][0])
	}
}

// Add adds another value in every lane.
func (v *Value) Add(other *Value) {
	for i := range v {
		for lane := range Width {
			v[i][lane] += other[i][lane]
		}
	}
}

// SetStep gives a lane the step from one value to another, as [Differ] takes it. A rotation goes the short way.
func (v *Value) SetStep(lane int, path anim.Path, from, to anim.Value) {
	if path == anim.Rotation {
		to = to.Near(from)
	}
	v.Set(lane, anim.Value{X: to.X - from.X, Y: to.Y - from.Y, Z: to.Z - from.Z, W: to.W - from.W})
}

// Slide keeps the last lane, as the first, and fills the others from the start of next.
func (f *Floats) Slide(next *Floats) {
	f[0] = f[Width-1]
	*(*[Width - 1]float32)(f[1:]) = [Width - 1]float32(next[:])
}

// Slide is [Floats.Slide] for a matrix.
func (m *Affine) Slide(next *Affine) {
	for c := range m {
		for i := range m[c] {
			m[c][i].Slide(&next[c][i])
		}
	}
}

// Resized returns a buffer with any contents. A new one has room for the next use being a little larger.
func Resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}
