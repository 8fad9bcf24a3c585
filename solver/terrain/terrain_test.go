package terrain

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

func points(count int) []anim.Vec3 {
	random := rand.New(rand.NewPCG(1, 2))
	all := make([]anim.Vec3, count)
	for i := range all {
		all[i] = anim.Vec3{X: 4*random.Float64() - 2, Y: 2*random.Float64() - 0.3, Z: 5*random.Float64() - 1}
	}
	return all
}

func TestAShapeAgreesWithItsOwnTriangles(t *testing.T) {
	for name, c := range map[string]struct {
		shape          Shape
		under, nearest float64
	}{
		"slope":   {Plane{0.3}, 1e-9, 1e-9},
		"stairs":  {Stairs(0.3, 0.15, 0.3, 4), 1e-9, 1e-9},
		"wall":    {Wall(1, 1.2, 0), 1e-9, 1e-9},
		"leaning": {Wall(1, 1.2, 0.4), 1e-9, 1e-9},
		"bumps":   {Bumps{Plane{0.1}, 0.2, 0.7, 3}, 0.005, 0.08},
		"placed":  {&Placed{Stairs(0.3, 0.15, 0.3, 4), 0.5, anim.Vec3{X: 1, Y: 0.2, Z: -0.4}}, 1e-9, 1e-9},
	} {
		triangles := c.shape.Triangles(anim.Vec3{}, 6)
		for i := range triangles {
			if areaOf(&triangles[i]).Y < 0 {
				t.Fatalf("%s: triangle %d faces down", name, i)
			}
		}
		mesh := NewMesh(triangles)
		for _, p := range points(300) {
			if a, b := c.shape.Under(p), mesh.Under(p); a.Point.Dist(b.Point) > c.under ||
				a.Normal.Dist(b.Normal) > 40*c.under {
				t.Fatalf("%s: under %v is %v, and on its mesh %v", name, p, a, b)
			}
			if a, b := c.shape.Nearest(p).Clearance(p), mesh.Nearest(p).Clearance(p); math.Abs(a-b) > c.nearest {
				t.Fatalf("%s: %v is %g clear, and of its mesh %g", name, p, a, b)
			}
		}
		if allocs := testing.AllocsPerRun(3, func() { c.shape.Nearest(up); mesh.Nearest(up) }); allocs > 0 {
			t.Errorf("%s: a query allocates %g times", name, allocs)
		}
	}
}

func TestTheTreeFindsWhatLookingAtEveryTriangleFinds(t *testing.T) {
	triangles := Bumps{Height: 0.5, Width: 1.5}.Triangles(anim.Vec3{}, 5)
	mesh := NewMesh(triangles)
	for _, p := range points(100) {
		least := math.Inf(1)
		for i := range triangles {
			least = min(least, nearestOnTriangle(&triangles[i], p).Point.Dist(p))
		}
		if got := mesh.Nearest(p).Point.Dist(p); math.Abs(got-least) > 1e-12 {
			t.Fatalf("the nearest to %v is %g away, want %g", p, got, least)
		}
	}
}

func TestAMeshCanHaveSeveralFloors(t *testing.T) {
	slab := func(height float64) []Triangle {
		return (&Placed{Plane{}, 1, anim.Vec3{Y: height}}).Triangles(anim.Vec3{}, 1)
	}
	triangles := append(slab(-1), slab(2.5)...)
	for _, top := range slab(2) { // the underside of a bridge
		triangles = append(triangles, Triangle{top[0], top[2], top[1]})
	}
	mesh := NewMesh(triangles)
	for from, want := range map[anim.Vec3]float64{
		{Y: -3}: -1, {Y: 1}: -1, {Y: 2.2}: 2.5, {Y: 4}: 2.5, {X: 9, Y: 4}: -1,
	} {
		if got := mesh.Under(from); got.Point.Y != want || got.Normal != up {
			t.Errorf("under %v is %v, want a floor at %g", from, got, want)
		}
	}
	if NewMesh([]Triangle{{up, up, {X: 1}}, {up, {X: math.NaN()}, {}}}) != nil {
		t.Error("triangles without an area made a mesh")
	}
}

func TestBumpsFollowTheirSeed(t *testing.T) {
	a, b := Bumps{Height: 1, Width: 1}, Bumps{Height: 1, Width: 1, Seed: 1}
	if p := (anim.Vec3{X: 2.3, Z: -4.1}); a.Under(p) == b.Under(p) || b.Under(up).Point.Y != 0 {
		t.Error("want other bumps for another seed, through the origin")
	}
}

func BenchmarkMeshUnder(b *testing.B) {
	mesh, at := NewMesh(Bumps{Height: 0.2, Width: 0.2}.Triangles(anim.Vec3{}, 5)), points(1000)
	for i := 0; b.Loop(); i++ {
		mesh.Under(at[i%len(at)])
	}
}
