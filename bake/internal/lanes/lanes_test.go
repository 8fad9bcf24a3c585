package lanes

import (
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

// draw makes random inputs.
type draw struct{ *rand.Rand }

func (d draw) float() float32    { return float32(d.NormFloat64()) }
func (d draw) three() [3]float32 { return [3]float32{d.float(), d.float(), d.float()} }
func (d draw) vec3() Vec3        { return Vec3{d.floats(), d.floats(), d.floats()} }
func (d draw) affine() Affine    { return Affine{d.vec3(), d.vec3(), d.vec3(), d.vec3()} }
func (d draw) value() Value      { return Value{d.floats(), d.floats(), d.floats(), d.floats()} }

func (d draw) transform() Transform { return Transform{d.value(), d.value(), d.value()} }

func (d draw) vector() anim.Vec3 {
	return anim.Vec3{X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}
}

func (d draw) floats() (f Floats) {
	for lane := range f {
		f[lane] = d.float()
	}
	return f
}

func TestAChangeKeepsItsDigitsHoweverSmall(t *testing.T) {
	d := draw{rand.New(rand.NewPCG(1, 0))}
	for _, size := range []float64{1, 1e-4, 1e-9} {
		from := anim.Transform{Translation: d.vector().Scale(100), Rotation: anim.Exp(d.vector()), Scale: d.vector()}
		to := anim.Transform{
			Translation: from.Translation.AddScaled(d.vector(), size), Scale: from.Scale.AddScaled(d.vector(), size),
			Rotation: anim.Exp(d.vector().Scale(size)).Mul(from.Rotation).Mul(anim.Quat{W: -1}),
		}
		var start, step Transform
		for path := range anim.Weights {
			start[path].Set(3, from.Get(path))
			step[path].SetStep(3, path, from.Get(path), to.Get(path))
		}
		var local, change Affine
		Differ(&local, &change, &start, &step)
		p, before, after, gotLocal, gotChange := d.vector(), from.Affine(), to.Affine(), local.Lane(3), change.Lane(3)
		if off := gotLocal.Point(p).Dist(before.Point(p)); off > 1e-4 {
			t.Errorf("the matrix is off by %g", off)
		}
		if off := gotChange.Point(p).Dist(after.Point(p).Sub(before.Point(p))); off > 1e-4*size {
			t.Errorf("a change of about %g is off by %g", size, off)
		}
	}
}

func TestNoSkinnedPointInABallExceedsItsBound(t *testing.T) {
	d := draw{rand.New(rand.NewPCG(2, 0))}
	for range 200 {
		matrices, stretches := []Affine{d.affine(), d.affine()}, make([]Floats, 2)
		Stretch(&stretches[0], &matrices[0])
		Stretch(&stretches[1], &matrices[1])
		center, radius, spread := d.vector(), d.Float64(), 0.3*d.Float64()
		var bound Floats
		Bound(&bound, matrices, stretches, []Share{
			{Narrow(center), 1, 0, 0.3, float32(spread)}, {Narrow(center), 1, 1, 0.7, float32(spread)},
		}, new(Same(float32(radius))))
		place, weight := center.AddScaled(d.vector().Unit(), radius), 0.3+spread*float64(2*d.IntN(2)-1)
		point := make([]Vec3, 1)
		Skin(point, matrices, []Anchor{
			{Narrow(place.Scale(weight)), float32(weight), 0, false},
			{Narrow(place.Scale(1 - weight)), float32(1 - weight), 1, true},
		})
		for lane := range Width {
			if length := point[0].Lane(lane).Len(); length > float64(bound[lane])*(1+1e-5) {
				t.Fatalf("a point is %g long, and its bound is %g", length, bound[lane])
			}
		}
	}
}

func TestCostsPredictTheCostOfAStep(t *testing.T) {
	const steepness, lane = 2, 6
	d := draw{rand.New(rand.NewPCG(3, 0))}
	levers := Levers{[]Vec3{d.vec3(), d.vec3()}, []Link{{1, 0.4}, {0, 1}}, []Vec3{d.vec3(), d.vec3()}}
	slopes := [3]Affine{d.affine(), d.affine(), d.affine()}
	var costs Costs
	levers.Costs(&costs, &slopes, steepness)
	costAt := func(step anim.Vec3) (sum float64) {
		for i, link := range levers.Links {
			residual := levers.Residuals[link.Point].Lane(lane)
			for axis, length := range step.Array() {
				slope := slopes[axis].Lane(lane)
				move := slope.Vector(levers.Arms[i].Lane(lane)).AddScaled(slope.T, float64(link.Weight))
				residual = residual.AddScaled(move, length)
			}
			r := residual.Dot(residual)
			sum += r + steepness*r*r*r*r/4
		}
		return sum
	}
	s, h := d.vector().Scale(1e-4), func(i int) float64 { return float64(costs.H[i][lane]) }
	first := 2 * s.Dot(costs.G.Lane(lane))
	second := h(0)*s.X*s.X + h(1)*s.Y*s.Y + h(2)*s.Z*s.Z + 2*(h(3)*s.X*s.Y+h(4)*s.X*s.Z+h(5)*s.Y*s.Z)
	ahead, here, behind := costAt(s), costAt(anim.Vec3{}), costAt(s.Scale(-1))
	for _, ratio := range []float64{first / ((ahead - behind) / 2), second / ((ahead+behind)/2 - here)} {
		if ratio < 0.999 || ratio > 1.001 {
			t.Errorf("a term is %g times its finite difference", ratio)
		}
	}
}
