package polygon

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

// checkCovers relies on this: triangles that all wind the polygon's way, and add up to its area, cannot stray outside.
func checkCovers(t *testing.T, points []anim.Vec3) {
	t.Helper()
	whole, area := Normal(points), 0.0
	triangles := new(Triangulator).Triangulate(points)
	for _, corners := range triangles {
		area += math.Abs(Normal([]anim.Vec3{points[corners[0]], points[corners[1]],
			points[corners[2]]}).Dot(whole.Unit()))
	}
	if len(triangles) != len(points)-2 || math.Abs(area/whole.Len()-1) > 1e-9 {
		t.Fatalf("%d triangles cover %v times the polygon %v", len(triangles), area/whole.Len(), points)
	}
}

func TestCoversStarsInAnyPlane(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for count := 3; count < 200; count++ {
		turn := anim.Exp(anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}.Scale(2))
		points := make([]anim.Vec3, count)
		for i := range points {
			sin, cos := math.Sincos(2 * math.Pi * float64(i) / float64(count))
			points[i] = turn.Rotate(anim.Vec3{X: cos, Y: sin}.Scale(0.1 + random.Float64()))
		}
		checkCovers(t, points)
	}
}

func TestCoversAwkwardOutlinesFromAnyStart(t *testing.T) {
	for _, outline := range [][][2]float64{
		{{0, 0}, {2, 1}, {4, 0}, {2, 4}},                                                 // a dart
		{{0, 0}, {1, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}, {0, 1}},                 // an L, with straight corners
		{{0, 0}, {3, 0}, {3, 3}, {0, 3}, {0, 0}, {1, 1}, {1, 2}, {2, 2}, {2, 1}, {1, 1}}, // a bridged hole
	} {
		for start := range outline {
			var points []anim.Vec3
			for i := range outline {
				p := outline[(start+i)%len(outline)]
				points = append(points, anim.Vec3{X: p[0], Z: p[1]})
			}
			checkCovers(t, points)
		}
	}
}
