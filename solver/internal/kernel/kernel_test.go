package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"sinew/solver/anim"
)

// eitherWay runs a test on the portable code, and on the vector code if this processor has it.
func eitherWay(t *testing.T, test func(t *testing.T, vector func() anim.Vec3)) {
	available := vectorized
	defer func() { vectorized = available }()
	for name, wanted := range map[string]bool{"portable": false, "vector": true} {
		t.Run(name, func(t *testing.T) {
			if wanted && !available {
				t.Skip("this processor has no AVX")
			}
			vectorized = wanted
			random := rand.New(rand.NewPCG(1, 2))
			test(t, func() anim.Vec3 {
				return anim.Vec3{X: random.NormFloat64(), Y: random.NormFloat64(), Z: random.NormFloat64()}
			})
		})
	}
}

func TestNearListsTheBallsThatAreNotFar(t *testing.T) {
	type bound interface {
		Near(dst []int32, balls []Ball) []int32
		IsFar(b Ball) bool
	}
	eitherWay(t, func(t *testing.T, vector func() anim.Vec3) {
		for count := range 70 {
			all := NewBalls(count + count%3)
			for i := range all {
				all[i] = Ball{vector(), vector().Len() / 4}
			}
			balls := all[:count]
			if count > 9 {
				balls[5].Center.X, balls[9].Radius = math.NaN(), math.Inf(1)
			}
			side := func() HalfSpace { return HalfSpace{vector().Unit(), vector().Len() / 2} }
			for _, b := range []bound{
				&Capsule{vector(), vector().Unit(), vector().Len(), 1}, &Capsule{From: vector(), Radius: 1.5},
				&Capsule{Radius: math.Inf(1)}, &Cell{side(), side(), side(), side()}, &Cell{side()},
			} {
				var want []int32
				for i, ball := range balls {
					if !b.IsFar(ball) {
						want = append(want, int32(i))
					}
				}
				if got := b.Near(make([]int32, count), balls); !slices.Equal(got, want) {
					t.Fatalf("of %d balls, %v are near %v, not %v", count, want, b, got)
				}
			}
		}
	})
}

func TestABallIsFarOnceItIsClear(t *testing.T) {
	capsule, floor := Capsule{Axis: anim.Vec3{Y: 1}, Length: 2, Radius: 0.5}, Cell{{anim.Vec3{Y: 1}, 2}}
	for _, far := range []bool{false, true} {
		gap := map[bool]float64{false: 0.99, true: 1.01}[far]
		for _, center := range []anim.Vec3{{X: gap, Y: 1}, {Y: -gap}, {Y: 2 + gap}} {
			if capsule.IsFar(Ball{center, 0.5}) != far {
				t.Errorf("the capsule misjudges a ball at %v", center)
			}
		}
		if floor.IsFar(Ball{anim.Vec3{X: 9, Y: 2 + gap}, 1}) != far {
			t.Errorf("the floor misjudges a ball %g over it", gap)
		}
	}
}

func TestSkinnedPointsHaveTheSameBitsEitherWay(t *testing.T) {
	eitherWay(t, func(t *testing.T, vector func() anim.Vec3) {
		frames := make([]anim.Affine, 7)
		for i := range frames {
			frames[i] = anim.Affine{X: vector(), Y: vector(), Z: vector(), T: vector()}
		}
		var skin Skin
		want := make([]Ball, 50)
		for point := range want {
			influences := make([]Influence, point%6)
			want[point].Radius = 0.25
			for i := range influences {
				in := Influence{(point + 3*i) % len(frames), vector(), vector().X}
				f := &frames[in.Frame]
				part := product(f.X, in.Local.X).Add(product(f.Y, in.Local.Y)).Add(product(f.Z, in.Local.Z))
				influences[i], want[point].Center = in, want[point].Center.Add(part.Add(product(f.T, in.Weight)))
			}
			skin.Add(influences)
		}
		got := make([]Ball, len(want)-3)
		skin.Place(got, 3, frames, 0.25)
		if !slices.Equal(got, want[3:]) {
			t.Errorf("the points are %v, not %v", got, want[3:])
		}
	})
}

func TestAClustersBoxIsTight(t *testing.T) {
	eitherWay(t, func(t *testing.T, _ func() anim.Vec3) {
		balls := []Ball{
			{anim.Vec3{X: 1, Y: 2, Z: 3}, 4}, {anim.Vec3{X: -1, Y: 5, Z: 0}, 1},
			{anim.Vec3{X: math.NaN(), Y: 9, Z: 1}, 2},
		}
		var clusters Clusters
		for _, members := range [][]int32{{1, 0}, nil, {0, 2}} {
			clusters.Add(members)
		}
		got, inf := make([]Box, 3), math.Inf(1)
		clusters.Bound(got, balls)
		want := []Box{
			{[4]float64{-1, 2, 0, 1}, [4]float64{1, 5, 3, 4}},
			{[4]float64{inf, inf, inf, inf}, [4]float64{-inf, -inf, -inf, -inf}},
			{[4]float64{1, 2, 1, 2}, [4]float64{1, 9, 3, 4}},
		}
		if !slices.Equal(got, want) {
			t.Errorf("the boxes are %v, not %v", got, want)
		}
	})
}
