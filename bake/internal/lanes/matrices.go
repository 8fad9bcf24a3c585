package lanes

import "sinew/solver/anim"

// Mul sets dst to n followed by m. It may be n.
func Mul(dst, m, n *Affine) { compose(dst, m, n, 1) }

// Turn is [Mul] without m's translation, for when n is a difference of matrices.
func Turn(dst, m, n *Affine) { compose(dst, m, n, 0) }

func compose(dst, m, n *Affine, weight float32) {
	if hasAVX {
		composeAVX(dst, m, n, weight)
		return
	}
	for lane := range Width {
		for c := range 3 {
			dst[c].set(lane, m.turn(lane, n[c].at(lane)))
		}
		dst[3].set(lane, m.apply(lane, n[3].at(lane), weight))
	}
}

// AddScaled sets dst to a + b·s. It may be either.
func AddScaled(dst, a, b *Affine, s float32) {
	if hasAVX {
		addScaledAVX(dst, a, b, s)
		return
	}
	for c := range dst {
		for lane := range Width {
			dst[c].set(lane, a[c].at(lane).add(b[c].at(lane).scale(s)))
		}
	}
}

// Differ sets local to a transform's matrix, and change to what taking a step adds to that. The change is
// found from the step, and not by subtracting, so it keeps its digits however small it is.
func Differ(local, change *Affine, t, step *Transform) {
	if hasAVX {
		differAVX(local, change, t, step)
		return
	}
	for lane := range Width {
		var q, d, sum [4]float32
		for i := range q {
			q[i], d[i] = t[anim.Rotation][i][lane], step[anim.Rotation][i][lane]
			sum[i] = q[i] + q[i] + d[i]
		}
		axes, moves := rotationForm(&q, &q), rotationForm(&sum, &d)
		axes[0].x, axes[1].y, axes[2].z = axes[0].x+1, axes[1].y+1, axes[2].z+1
		for c := range axes {
			scale, growth := t[anim.Scale][c][lane], step[anim.Scale][c][lane]
			local[c].set(lane, axes[c].scale(scale))
			change[c].set(lane, moves[c].scale(scale+growth).add(axes[c].scale(growth)))
			local[3][c][lane], change[3][c][lane] = t[anim.Translation][c][lane], step[anim.Translation][c][lane]
		}
	}
}

// rotationForm is the symmetric bilinear form B for which a quaternion's matrix is I + B(q, q).
// So a step d adds B(2q + d, d).
func rotationForm(a, b *[4]float32) [3]vec {
	const x, y, z, w = 0, 1, 2, 3
	both := func(i, j int) float32 { return float32(a[i]*b[j]) + float32(a[j]*b[i]) }
	xx, yy, zz := both(x, x), both(y, y), both(z, z)
	xy, xz, yz, wx, wy, wz := both(x, y), both(x, z), both(y, z), both(w, x), both(w, y), both(w, z)
	return [3]vec{{0 - yy - zz, xy + wz, xz - wy}, {xy - wz, 0 - xx - zz, yz + wx}, {xz + wy, yz - wx, 0 - xx - yy}}
}

// Stretch sets dst to the most that a matrix lengthens any vector, or a little more.
func Stretch(dst *Floats, m *Affine) {
	if hasAVX {
		stretchAVX(dst, m)
		return
	}
	for lane := range Width {
		// This is the largest row sum of MᵀM, which bounds its eigenvalues.
		x, y, z := m[0].at(lane), m[1].at(lane), m[2].at(lane)
		xy, xz, yz := abs(x.dot(y)), abs(x.dot(z)), abs(y.dot(z))
		dst[lane] = sqrt(higher(higher(x.dot(x)+xy+xz, y.dot(y)+xy+yz), z.dot(z)+xz+yz))
	}
}

// AddTurned adds a vector, turned by a matrix and times a weight, to dst.
func AddTurned(dst *Vec3, m *Affine, v *Vec3, weight float32) {
	if hasAVX {
		addTurnedAVX(dst, m, v, weight)
		return
	}
	for lane := range Width {
		dst.set(lane, dst.at(lane).add(m.turn(lane, v.at(lane)).scale(weight)))
	}
}
