package reduce

import "sinew/solver/anim"

// symmetric is a symmetric 3×3 matrix.
type symmetric struct{ xx, yy, zz, xy, xz, yz float64 }

func (m *symmetric) times(v anim.Vec3) anim.Vec3 {
	return anim.Vec3{
		X: m.xx*v.X + m.xy*v.Y + m.xz*v.Z, Y: m.xy*v.X + m.yy*v.Y + m.yz*v.Z, Z: m.xz*v.X + m.yz*v.Y + m.zz*v.Z,
	}
}

func (m *symmetric) add(n *symmetric, by float64) {
	m.xx += n.xx * by
	m.yy += n.yy * by
	m.zz += n.zz * by
	m.xy += n.xy * by
	m.xz += n.xz * by
	m.yz += n.yz * by
}

// addOuter adds v·vᵀ times a weight.
func (m *symmetric) addOuter(v anim.Vec3, weight float64) {
	x, y := v.X*weight, v.Y*weight
	m.xx += x * v.X
	m.yy += y * v.Y
	m.zz += weight * v.Z * v.Z
	m.xy += x * v.Y
	m.xz += x * v.Z
	m.yz += y * v.Z
}

// inverse returns the inverse of a positive definite matrix, or zero for any other.
func (m *symmetric) inverse() symmetric {
	a := symmetric{
		m.yy*m.zz - m.yz*m.yz, m.xx*m.zz - m.xz*m.xz, m.xx*m.yy - m.xy*m.xy,
		m.xz*m.yz - m.xy*m.zz, m.xy*m.yz - m.xz*m.yy, m.xy*m.xz - m.xx*m.yz,
	}
	var inverse symmetric
	if det := m.xx*a.xx + m.xy*a.xy + m.xz*a.xz; det > 0 {
		inverse.add(&a, 1/det)
	}
	return inverse
}

// between returns n·m·n.
func (m *symmetric) between(n *symmetric) symmetric {
	x, y, z := anim.Vec3{X: n.xx, Y: n.xy, Z: n.xz}, anim.Vec3{X: n.xy, Y: n.yy, Z: n.yz},
		anim.Vec3{X: n.xz, Y: n.yz, Z: n.zz}
	mx, my := m.times(x), m.times(y)
	return symmetric{x.Dot(mx), y.Dot(my), z.Dot(m.times(z)), y.Dot(mx), z.Dot(mx), z.Dot(my)}
}

// quadratic is the function dᵀ·h·d + 2·gᵀ·d of a step d.
type quadratic struct {
	h symmetric
	g anim.Vec3
}

func (q *quadratic) at(d anim.Vec3) float64 { return d.Dot(q.h.times(d).AddScaled(q.g, 2)) }

// row is one key's equation in a least-squares fit: own·step + next·(the next key's step), and
// likewise for the key before, equals -pull.
type row struct {
	own, next symmetric
	pull      anim.Vec3
}

// solve replaces each row's pull with its key's step, and returns the change in cost that the steps bring.
func solve(rows []row) (change float64) {
	for i := range rows {
		r := &rows[i]
		if i > 0 {
			before := &rows[i-1]
			taken := before.own.between(&before.next)
			r.own.add(&taken, -1)
			r.pull = r.pull.Sub(before.next.times(before.own.times(before.pull)))
		}
		r.own = r.own.inverse()
		change -= r.pull.Dot(r.own.times(r.pull))
	}
	var step anim.Vec3
	for i := len(rows) - 1; i >= 0; i-- {
		r := &rows[i]
		step = r.own.times(r.pull.Add(r.next.times(step))).Scale(-1)
		r.pull = step
	}
	return change
}
