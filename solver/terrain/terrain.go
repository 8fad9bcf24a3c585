// Package terrain answers questions about the ground: what lies under a point, and what is
// nearest to it. Terrains are read-only, and no query allocates.
package terrain

import "sinew/solver/anim"

var up = anim.Vec3{Y: 1}

// Hit is a place on the ground.
type Hit struct {
	Point anim.Vec3
	// Normal is a unit vector out of the ground. At an edge it points at what was asked about.
	Normal anim.Vec3
}

// Clearance returns how far a point is outside the ground here; inside, it is negative.
func (h Hit) Clearance(p anim.Vec3) float64 { return p.Sub(h.Point).Dot(h.Normal) }

// Triangle is three corners, anticlockwise as seen from outside.
type Triangle = [3]anim.Vec3

// Shape is one kind of ground.
type Shape interface {
	// Under returns the highest ground at or below p. If p is buried, it is the ground above.
	Under(p anim.Vec3) Hit
	// Nearest returns the closest place to p.
	Nearest(p anim.Vec3) Hit
	// Triangles covers at least the square that reaches some way to each side of a center.
	Triangles(center anim.Vec3, reach float64) []Triangle
}

// Placed is a shape that has been scaled, and then moved.
type Placed struct {
	Shape  Shape
	Scale  float64
	Offset anim.Vec3
}

func (t *Placed) into(p anim.Vec3) anim.Vec3  { return p.Sub(t.Offset).Scale(1 / t.Scale) }
func (t *Placed) outOf(p anim.Vec3) anim.Vec3 { return t.Offset.AddScaled(p, t.Scale) }

// Under implements [Shape].
func (t *Placed) Under(p anim.Vec3) Hit {
	hit := t.Shape.Under(t.into(p))
	return Hit{t.outOf(hit.Point), hit.Normal}
}

// Nearest implements [Shape].
func (t *Placed) Nearest(p anim.Vec3) Hit {
	hit := t.Shape.Nearest(t.into(p))
	return Hit{t.outOf(hit.Point), hit.Normal}
}

// Triangles implements [Shape].
func (t *Placed) Triangles(center anim.Vec3, reach float64) []Triangle {
	triangles := t.Shape.Triangles(t.into(center), reach/t.Scale)
	for i, corners := range triangles {
		triangles[i] = Triangle{t.outOf(corners[0]), t.outOf(corners[1]), t.outOf(corners[2])}
	}
	return triangles
}

// Plane passes through the origin, and rises by Gradient for each unit along +Z.
type Plane struct{ Gradient float64 }

// Under implements [Shape].
func (s Plane) Under(p anim.Vec3) Hit {
	return Hit{anim.Vec3{X: p.X, Y: s.Gradient * p.Z, Z: p.Z}, anim.Vec3{Y: 1, Z: -s.Gradient}.Unit()}
}

// Nearest implements [Shape].
func (s Plane) Nearest(p anim.Vec3) Hit { return s.Under(p).facing(p) }

// facing slides the hit along its tangent plane, to where that is nearest to p.
func (h Hit) facing(p anim.Vec3) Hit { return Hit{p.AddScaled(h.Normal, -h.Clearance(p)), h.Normal} }

// Triangles implements [Shape].
func (s Plane) Triangles(center anim.Vec3, reach float64) []Triangle {
	return grid(s, center.X-reach, center.Z-reach, 2*reach, 1)
}

// grid samples a shape's heights over some square cells each way from a corner.
func grid(s Shape, x, z, cell float64, cells int) []Triangle {
	corners := make([]anim.Vec3, 0, (cells+1)*(cells+1))
	for row := range cells + 1 {
		for column := range cells + 1 {
			corners = append(corners, s.Under(anim.Vec3{X: x + cell*float64(column), Z: z + cell*float64(row)}).Point)
		}
	}
	triangles := make([]Triangle, 0, 2*cells*cells)
	for row := range cells {
		near, far := corners[row*(cells+1):], corners[(row+1)*(cells+1):]
		for i := range cells {
			triangles = appendQuad(triangles, near[i], far[i], far[i+1], near[i+1])
		}
	}
	return triangles
}

func appendQuad(dst []Triangle, a, b, c, d anim.Vec3) []Triangle {
	return append(dst, Triangle{a, b, c}, Triangle{a, c, d})
}
