package shape

import (
	"math"

	"sinew/solver/anim"
)

// V is shorthand for a vector.
func V(x, y, z float64) anim.Vec3 { return anim.Vec3{X: x, Y: y, Z: z} }

// Lerp returns the number a fraction t of the way from a to b.
func Lerp(a, b, t float64) float64 { return a + (b-a)*t }

// Ease rises smoothly from 0 to 1 as x goes from one edge to the other.
func Ease(from, to, x float64) float64 {
	t := min(max((x-from)/(to-from), 0), 1)
	return t * t * (3 - 2*t)
}

// Spline is a smooth path through evenly timed points.
type Spline []anim.Vec3

// At returns the point at t, from 0 to 1.
func (s Spline) At(t float64) anim.Vec3 {
	last := len(s) - 1
	i := min(max(int(t*float64(last)), 0), last-1)
	f := t*float64(last) - float64(i)
	slope := func(k int) anim.Vec3 {
		before, after := max(k-1, 0), min(k+1, last)
		return s[after].Sub(s[before]).Scale(1 / float64(after-before))
	}
	return s[i].Lerp(s[i+1], f*f*(3-2*f)).AddScaled(slope(i), f*(1-f)*(1-f)).AddScaled(slope(i+1), -f*f*(1-f))
}

// Surface samples a function of u and v, each from 0 to 1. Seen from outside, u runs right and v up.
// It is smooth across seams and poles.
func Surface(columns, rows int, at func(u, v float64) anim.Vec3) *Mesh {
	m := &Mesh{Vertices: make([]Vertex, 0, (columns+1)*(rows+1)), Triangles: make([][3]int, 0, 2*columns*rows)}
	for row := range rows + 1 {
		for column := range columns + 1 {
			u, v := float64(column)/float64(columns), float64(row)/float64(rows)
			m.Vertices = append(m.Vertices, Vertex{Pos: at(u, v), U: u, V: v})
		}
	}
	for row := range rows {
		for column := range columns {
			a := row*(columns+1) + column
			b, c, d := a+1, a+columns+2, a+columns+1
			// Diagonals mirror about the middle, so that a symmetric surface shades symmetrically.
			if 2*column < columns {
				m.Triangles = append(m.Triangles, [3]int{a, b, c}, [3]int{a, c, d})
			} else {
				m.Triangles = append(m.Triangles, [3]int{a, b, d}, [3]int{b, c, d})
			}
		}
	}
	m.smooth()
	return m
}

// smooth gives the vertices at each place one position and one normal.
func (m *Mesh) smooth() {
	first := make(map[cell]*Vertex, len(m.Vertices))
	shared := make([]*Vertex, len(m.Vertices))
	for i := range m.Vertices {
		// The nudge keeps round coordinates away from the edges of cells.
		key := cellOf(m.Vertices[i].Pos.Add(V(1e-7, 1e-7, 1e-7)))
		if first[key] == nil {
			first[key] = &m.Vertices[i]
		}
		shared[i] = first[key]
	}
	for _, t := range m.Triangles {
		a, b, c := shared[t[0]], shared[t[1]], shared[t[2]]
		normal := b.Pos.Sub(a.Pos).Cross(c.Pos.Sub(a.Pos))
		a.Normal, b.Normal, c.Normal = a.Normal.Add(normal), b.Normal.Add(normal), c.Normal.Add(normal)
	}
	for i, v := range shared {
		m.Vertices[i].Pos, m.Vertices[i].Normal = v.Pos, v.Normal.Unit()
	}
}

// Ring is an elliptical cross-section of a tube, by its centre and its two radii.
type Ring struct {
	At           anim.Vec3
	Width, Depth float64
}

// R is shorthand for a ring.
func R(at anim.Vec3, width, depth float64) Ring { return Ring{at, width, depth} }

// Tube is a smooth skin over rings. A ring without size closes an end.
// V runs along it, and U around it from the back, which is minus Across × its direction.
type Tube struct {
	Rings []Ring
	// Across is the way that widths are measured.
	Across anim.Vec3
	// Axis, if set, is what every ring faces, so that the outline can double back.
	Axis anim.Vec3
	// Sides counts the faces around, and Steps those from one ring to the next.
	Sides, Steps int
	// Section, if set, reshapes the unit circle at v.
	Section func(x, z, v float64) (float64, float64)
}

// Mesh builds the tube.
func (t Tube) Mesh() *Mesh {
	var path, radii Spline
	for _, ring := range t.Rings {
		path, radii = append(path, ring.At), append(radii, V(ring.Width, 0, ring.Depth))
	}
	return Surface(t.Sides, t.Steps*(len(t.Rings)-1), func(u, v float64) anim.Vec3 {
		along := t.Axis
		if along == (anim.Vec3{}) {
			along = path.At(v + 1e-3).Sub(path.At(v - 1e-3)).Unit()
		}
		across := t.Across.Reject(along).Unit()
		x, z := math.Sincos(2*math.Pi*u + math.Pi)
		if t.Section != nil {
			x, z = t.Section(x, z, v)
		}
		radius := radii.At(v)
		return path.At(v).AddScaled(across, x*radius.X).AddScaled(across.Cross(along), z*radius.Z)
	})
}

// Blob is an ellipsoid at a squareness of 1, and a rounded box toward 0.
func Blob(center, radii anim.Vec3, squareness float64, sides int) *Mesh {
	bulge := func(x float64) float64 {
		if math.Abs(x) < 1e-9 {
			return 0
		}
		return math.Copysign(math.Pow(math.Abs(x), squareness), x)
	}
	return Surface(sides, sides*2/3, func(u, v float64) anim.Vec3 {
		x, z := math.Sincos(2 * math.Pi * u)
		ring, y := math.Sincos(math.Pi * v)
		return center.Add(V(bulge(x)*bulge(ring), -bulge(y), bulge(z)*bulge(ring)).Mul(radii))
	})
}

// Hoop is a tube of a given radius along a closed path that circles an axis.
func Hoop(axis anim.Vec3, radius float64, segments, sides int, path func(angle float64) anim.Vec3) *Mesh {
	return Surface(sides, segments, func(u, v float64) anim.Vec3 {
		angle := 2 * math.Pi * v
		along := path(angle + 1e-3).Sub(path(angle - 1e-3)).Unit()
		across := axis.Reject(along).Unit()
		x, z := math.Sincos(2 * math.Pi * u)
		return path(angle).AddScaled(across, x*radius).AddScaled(across.Cross(along), z*radius)
	})
}
