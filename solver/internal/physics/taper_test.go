package physics

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

func TestARodFeelsATaperedCapsuleExactly(t *testing.T) {
	const steps = 200
	random := rand.New(rand.NewPCG(5, 6))
	vector := func() anim.Vec3 { return anim.Vec3{X: random.Float64(), Y: random.Float64(), Z: random.Float64()} }
	for trial := range 200 {
		shape := Shape{A: vector(), B: vector(), Radius: 0.05 + 0.6*random.Float64()}
		shape.Taper = 0.05 + 0.6*random.Float64() - shape.Radius
		rod := Rod{Head: vector(), Tail: vector(), Radius: 0.05, Above: 10}
		if trial%10 == 0 {
			rod.Tail = rod.Head.AddScaled(shape.B.Sub(shape.A), 0.5)
		}
		want := 0.0
		for i := range (steps + 1) * (steps + 1) {
			onRod, along := float64(i/(steps+1))/steps, float64(i%(steps+1))/steps
			apart := rod.Head.Lerp(rod.Tail, onRod).Dist(shape.A.Lerp(shape.B, along))
			want = max(want, rod.Radius+shape.Radius+along*shape.Taper-apart)
		}
		if got := rod.Deepest(&shape).Depth; got < want-1e-9 || got > want+0.003 {
			t.Fatalf("%+v is %g deep in %+v, not %g", rod, want, shape, got)
		}
	}
}

func TestAnUnevenScaleStretchesATaper(t *testing.T) {
	shape := Shape{B: anim.Vec3{Y: 1}, Radius: 0.1, Taper: 0.2}
	shape.Transform(&anim.Affine{X: anim.Vec3{X: 2}, Y: anim.Vec3{Y: 1}, Z: anim.Vec3{Z: 1}})
	halfway := 0.2 / math.Sqrt(1-0.2*0.2) // where the cone that touches both balls is
	for _, surface := range []anim.Vec3{{X: 2 * halfway, Y: 0.5}, {Y: 0.5, Z: halfway}, {Y: 1.3}, {Y: -0.1}} {
		rod := Rod{Head: surface, Tail: surface, Radius: 0.01, Above: 10}
		if depth := rod.Deepest(&shape).Depth; math.Abs(depth-0.01) > 1e-9 {
			t.Errorf("a ball of 0.01 on the surface at %v is %g deep", surface, depth)
		}
	}
}
