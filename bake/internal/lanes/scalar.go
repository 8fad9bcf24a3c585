package lanes

import "math"

// vec is one lane of a vector.
type vec struct{ x, y, z float32 }

// mul rounds a product, which keeps the compiler from fusing it with a sum.
func mul(a, b float32) float32 { return float32(a * b) }

func sqrt(x float32) float32 { return float32(math.Sqrt(float64(x))) }

func abs(x float32) float32 { return math.Float32frombits(math.Float32bits(x) &^ (1 << 31)) }

// higher and lower return b if either is NaN, as the processor's instructions do.
func higher(a, b float32) float32 {
	if a > b {
		return a
	}
	return b
}

func lower(a, b float32) float32 {
	if a < b {
		return a
	}
	return b
}

var infinity = float32(math.Inf(1))

func (f *Floats) times(g *Floats) Floats {
	return Floats{
		mul(f[0], g[0]), mul(f[1], g[1]), mul(f[2], g[2]), mul(f[3], g[3]),
		mul(f[4], g[4]), mul(f[5], g[5]), mul(f[6], g[6]), mul(f[7], g[7]),
	}
}

// total adds the lanes in pairs, as the processor's instructions do.
func (f *Floats) total() float32 { return f[0] + f[1] + (f[2] + f[3]) + (f[4] + f[5] + (f[6] + f[7])) }

func vecOf(v [3]float32) vec { return vec{v[0], v[1], v[2]} }

func (v *Vec3) at(lane int) vec { return vec{v[0][lane], v[1][lane], v[2][lane]} }

func (v *Vec3) set(lane int, to vec) { v[0][lane], v[1][lane], v[2][lane] = to.x, to.y, to.z }

func (v vec) add(w vec) vec { return vec{v.x + w.x, v.y + w.y, v.z + w.z} }

func (v vec) scale(s float32) vec { return vec{float32(v.x * s), float32(v.y * s), float32(v.z * s)} }

func (v vec) dot(w vec) float32 { return float32(v.x*w.x) + float32(v.y*w.y) + float32(v.z*w.z) }

// apply returns the sum of the columns, times a vector's components and a weight.
func (m *Affine) apply(lane int, v vec, weight float32) vec {
	return m[0].at(lane).scale(v.x).add(m[1].at(lane).scale(v.y)).add(m[2].at(lane).scale(v.z)).
		add(m[3].at(lane).scale(weight))
}

// turn is apply without the translation.
func (m *Affine) turn(lane int, v vec) vec {
	return m[0].at(lane).scale(v.x).add(m[1].at(lane).scale(v.y)).add(m[2].at(lane).scale(v.z))
}
