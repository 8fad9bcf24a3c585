package trimesh

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

// grid triangulates a surface over the unit square. If it wraps, its last column is its first.
func grid(side int, wraps bool, at func(u, v float64) anim.Vec3) (m *Mesh, all []int32) {
	var points []anim.Vec3
	var triangles [][3]int32
	columns := side + 1
	if wraps {
		columns = side
	}
	for row := range side + 1 {
		for column := range columns {
			points = append(points, at(float64(column)/float64(side), float64(row)/float64(side)))
			if row < side && column < side {
				a, b := int32(row*columns+column), int32(row*columns+(column+1)%columns)
				all = append(all, int32(len(triangles)), int32(len(triangles)+1))
				triangles = append(triangles, [3]int32{a, b, a + int32(columns)},
					[3]int32{b, b + int32(columns), a + int32(columns)})
			}
		}
	}
	return New(points, triangles), all
}

func cylinder(u, v float64) anim.Vec3 {
	sin, cos := math.Sincos(2 * math.Pi * u)
	return anim.Vec3{X: 2 * cos, Y: v, Z: 2 * sin}
}

func TestDistancesOnAPlaneAreStraight(t *testing.T) {
	m, _ := grid(12, false, func(u, v float64) anim.Vec3 { return anim.Vec3{X: u, Y: v} })
	w := m.NewWalker()
	w.Walk([]int32{90}, 0.3, nil) // which must leave nothing behind
	if reached := w.Walk([]int32{0}, 2, nil); len(reached) != len(m.Points) {
		t.Fatalf("reached %d vertices", len(reached))
	}
	for v, p := range m.Points {
		if math.Abs(w.Distance[v]-p.Len()) > 1e-6 {
			t.Fatalf("%v is %g away", p, w.Distance[v])
		}
	}
}

func TestACylindersContourIsACircle(t *testing.T) {
	m, all := grid(48, true, cylinder)
	heights := make([]float64, len(m.Points))
	for v, p := range m.Points {
		heights[v] = p.Y
	}
	contours := m.Slice(all, heights, []float64{0.5})[0].Contours() // through a row of vertices
	if len(contours) != 1 || !contours[0].Closed() || !m.OnBorder(0) || m.OnBorder(100) {
		t.Fatalf("%d contours, or the borders are wrong", len(contours))
	}
	circle := contours[0]
	center, radius := circle.Spread()
	inside := circle.OutlineFrom(center, anim.Vec3{Y: 1})
	outside := circle.OutlineFrom(anim.Vec3{X: 4, Y: 0.5}, anim.Vec3{Y: 1})
	for name, pair := range map[string][2]float64{
		"radius": {radius, 2}, "length": {circle.Length(), 4 * math.Pi}, "area": {circle.Area(), 4 * math.Pi},
		"outline": {inside.Area(), 4 * math.Pi}, "coverage": {inside.Coverage(), 1},
	} {
		if math.Abs(pair[0]/pair[1]-1) > 0.01 {
			t.Errorf("the %s is %g, want %g", name, pair[0], pair[1])
		}
	}
	if outside.Coverage() > 0.25 {
		t.Errorf("from outside it covers %g", outside.Coverage())
	}
}

func TestNearestAndCastAgreeWithTheShape(t *testing.T) {
	m, all := grid(40, true, cylinder)
	tree, random := m.NewTree(all), rand.New(rand.NewPCG(3, 4))
	for range 100 {
		on := cylinder(random.Float64(), random.Float64())
		out := on.Reject(anim.Vec3{Y: 1}).Unit()
		nearest, found := tree.Nearest(on.Add(out), 5, nil)
		cast, met := m.Cast(on.Add(out), out.Scale(-1), func(int32) bool { return true })
		if !found || !met || math.Abs(nearest.Distance-1) > 0.01 || cast.Point.Dist(on) > 0.01 {
			t.Fatalf("at %v: %+v and %+v", on, nearest, cast)
		}
	}
}
