package anim_test

import (
	"flag"
	"math"
	"os"
	"testing"

	"pgregory.net/rapid"

	"sinew/solver/anim"
)

func TestMain(m *testing.M) {
	if err := flag.Set("rapid.seed", "1"); err != nil {
		panic(err)
	}
	os.Exit(m.Run())
}

func drawVec(t *rapid.T, low, high float64) anim.Vec3 {
	component := rapid.Float64Range(low, high)
	return anim.Vec3{X: component.Draw(t, "x"), Y: component.Draw(t, "y"), Z: component.Draw(t, "z")}
}

func drawQuat(t *rapid.T) anim.Quat { return anim.Exp(drawVec(t, -3, 3)).Unit() }

func apart(a, b anim.Affine) float64 {
	return a.X.Dist(b.X) + a.Y.Dist(b.Y) + a.Z.Dist(b.Z) + a.T.Dist(b.T)
}

func TestSlerpTurnsEvenlyTheShortWay(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		from, share := drawQuat(t), rapid.Float64Range(0, 1).Draw(t, "share")
		turn := drawVec(t, -1.8, 1.8).Scale(rapid.SampledFrom([]float64{1, 0.1, 1e-6}).Draw(t, "size"))
		to := anim.Exp(turn).Mul(from)
		want := anim.Exp(turn.Scale(share)).Mul(from)
		for _, end := range []anim.Quat{to, {X: -to.X, Y: -to.Y, Z: -to.Z, W: -to.W}} {
			if got := from.Slerp(end, share); got.Angle(want) > 1e-8 || math.Abs(got.Dot(got)-1) > 1e-11 {
				t.Fatalf("got %v, want %v", got, want)
			}
		}
	})
}

func TestBetweenIsExactUpToOpposite(t *testing.T) {
	from := anim.Vec3{X: 1, Y: 2, Z: -3}.Unit()
	for _, short := range []float64{3, 1, 0.04, 1e-3, 1e-5, 1e-8, 0} {
		to := anim.AxisAngle(from.Perpendicular(), math.Pi-short).Rotate(from)
		if miss := anim.Between(from, to).Rotate(from).Dist(to); !(miss < 1e-7) {
			t.Errorf("%g from opposite, it misses by %g", short, miss)
		}
	}
	if q := anim.Between(from, anim.Vec3{}); q != anim.IdentityQuat() {
		t.Errorf("toward nothing it turns by %v", q)
	}
}

func TestDecomposeAndInverseUndo(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		signs := rapid.SampledFrom([]anim.Vec3{{X: 1, Y: 1, Z: 1}, {X: 1, Y: -1, Z: 1}, {X: -1, Y: 1, Z: -1}}).Draw(t,
			"signs")
		given := anim.Transform{
			Translation: drawVec(t, -9, 9), Rotation: drawQuat(t), Scale: drawVec(t, 0.01, 100).Mul(signs),
		}
		m := given.Affine()
		inverse, ok := m.Inverse()
		if !ok || apart(inverse.Mul(m), anim.IdentityAffine()) > 1e-9 || apart(m.Decompose().Affine(), m) > 1e-9 {
			t.Fatalf("%v does not come back", given)
		}
		like := m.DecomposeLike(signs)
		if like.Scale.Dist(given.Scale) > 1e-9 || like.Rotation.Angle(given.Rotation) > 1e-9 {
			t.Fatalf("%v comes back as %v", given, like)
		}
	})
}

func TestFlattenedMatricesStayFinite(t *testing.T) {
	for _, scale := range []anim.Vec3{{}, {X: 1}, {Y: 1}, {X: 1, Z: 1}, {Y: 1, Z: 1}} {
		m := anim.Transform{Rotation: anim.Exp(anim.Vec3{X: 1, Y: 2}), Scale: scale}.Affine()
		if _, ok := m.Inverse(); ok || !(apart(m.Decompose().Affine(), m) < 1e-12) {
			t.Errorf("scale %v: invertible %v, decomposed to %v", scale, ok, m.Decompose())
		}
	}
}

func TestEulerAnglesGiveTheRotationBack(t *testing.T) {
	orders := []anim.EulerOrder{{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {1, 2, 0}, {2, 0, 1}, {2, 1, 0}}
	rapid.Check(t, func(t *rapid.T) {
		order, angles := rapid.SampledFrom(orders).Draw(t, "order"), drawVec(t, -9, 9).Array()
		locked := rapid.Bool().Draw(t, "locked")
		if locked {
			angles[order[1]] = math.Pi / 2
		}
		q := order.Quat(anim.VecOf(angles))
		if got := order.Quat(order.Angles(q)); got.Angle(q) > 1e-6 {
			t.Fatalf("%v comes back as %v", q, got)
		}
		near := order.AnglesNear(q, anim.VecOf(angles))
		if math.Abs(math.Cos(angles[order[1]])) > 1e-3 && near.Dist(anim.VecOf(angles)) > 1e-6 {
			t.Fatalf("near %v it finds %v", angles, near)
		}
	})
}
