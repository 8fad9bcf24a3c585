package reduce

import (
	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// symmetric is a symmetric 3×3 matrix.
type symmetric struct{ xx, yy, zz, xy, xz, yz float64 }

func (m *symmetric) times(v anim.Vec3) anim.Vec3 {
	return anim.Vec3{
		X: m.xx*v.X + m.xy*v.Y + m.xz*v.Z, Y: m.xy*v.X + m.yy*v.Y + m.yz*v.Z, Z: m.xz*v.X + m.yz*v.Y + m.zz*v.Z,
	}
}

func (m *symmetric) add(n *symmetric) {
	m.xx += n.xx
	m.yy += n.yy
	m.zz += n.zz
	m.xy += n.xy
	m.xz += n.xz
	m.yz += n.yz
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

// invert replaces a positive definite matrix with its inverse, and any other with zero.
func (m *symmetric) invert() {
	xx, xy, xz := m.yy*m.zz-m.yz*m.yz, m.xz*m.yz-m.xy*m.zz, m.xy*m.yz-m.xz*m.yy
	yy, zz, yz := m.xx*m.zz-m.xz*m.xz, m.xx*m.yy-m.xy*m.xy, m.xy*m.xz-m.xx*m.yz
	det := m.xx*xx + m.xy*xy + m.xz*xz
	if !(det > 0) {
		*m = symmetric{}
		return
	}
	by := 1 / det
	m.xx, m.yy, m.zz, m.xy, m.xz, m.yz = xx*by, yy*by, zz*by, xy*by, xz*by, yz*by
}

// subtractBetween takes away n·inner·n.
func (m *symmetric) subtractBetween(inner, n *symmetric) {
	x, y, z := anim.Vec3{X: n.xx, Y: n.xy, Z: n.xz}, anim.Vec3{X: n.xy, Y: n.yy, Z: n.yz},
		anim.Vec3{X: n.xz, Y: n.yz, Z: n.zz}
	mx := inner.times(x)
	m.xx, m.xy, m.xz = m.xx-x.Dot(mx), m.xy-y.Dot(mx), m.xz-z.Dot(mx)
	my := inner.times(y)
	m.yy, m.yz = m.yy-y.Dot(my), m.yz-z.Dot(my)
	m.zz -= z.Dot(inner.times(z))
}

// quadratic is the function dᵀ·h·d + 2·gᵀ·d of a step d.
type quadratic struct {
	h symmetric
	g anim.Vec3
}

func (q *quadratic) at(d anim.Vec3) float64 { return d.Dot(q.h.times(d).AddScaled(q.g, 2)) }

// cheapest returns the step that costs least.
func (q *quadratic) cheapest() anim.Vec3 {
	inverse := q.h
	inverse.invert()
	return inverse.times(q.g).Scale(-1)
}

// row is one key's equation in a least-squares fit: own·step + next·(the next key's step), and
// likewise for the key before, equals -pull.
type row struct {
	own, next symmetric
	pull      anim.Vec3
}

// set makes it the equation of the key between two spans.
func (r *row) set(before, after *lanes.Sums) {
	a, b, next := &before.Right, &after.Left, &after.Across
	own := &r.own
	own.xx, own.yy, own.zz = float64(a[0]+b[0]), float64(a[1]+b[1]), float64(a[2]+b[2])
	own.xy, own.xz, own.yz = float64(a[3]+b[3]), float64(a[4]+b[4]), float64(a[5]+b[5])
	r.next.xx, r.next.yy, r.next.zz = float64(next[0]), float64(next[1]), float64(next[2])
	r.next.xy, r.next.xz, r.next.yz = float64(next[3]), float64(next[4]), float64(next[5])
	c, d := &before.RightPull, &after.LeftPull
	r.pull = anim.Vec3{X: float64(c[0] + d[0]), Y: float64(c[1] + d[1]), Z: float64(c[2] + d[2])}
}

// solve replaces each row's pull with its key's step, and returns the change in cost that the steps bring.
func solve(rows []row) (change float64) {
	for i := range rows {
		r := &rows[i]
		if i > 0 {
			before := &rows[i-1]
			r.own.subtractBetween(&before.own, &before.next)
			r.pull = r.pull.Sub(before.next.times(before.own.times(before.pull)))
		}
		r.own.invert()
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
