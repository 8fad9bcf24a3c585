package lanes

import (
	"math"
	"math/rand/v2"
	"testing"

	"sinew/solver/anim"
)

func asStored(v anim.Value) anim.Value {
	var rounded Value
	rounded.Set(0, v)
	return rounded.Lane(0)
}

func (d draw) rotation() anim.Quat { return anim.Exp(d.vector()) }

func TestAChordPlaysAsSlerpAndNlerpDo(t *testing.T) {
	d := draw{rand.New(rand.NewPCG(3, 0))}
	for range 500 {
		turn := 2 * math.Pi / 3 * math.Pow(d.Float64(), 3)
		from := asStored(d.rotation())
		to := asStored(anim.AxisAngle(d.vector().Unit(), turn).Mul(from).Near(d.rotation()))
		blocks, want := make([]Probes, 1), [Width]anim.Vec3{}
		p := &blocks[0]
		for lane := range Width {
			p.Knot[lane], p.Late[lane], p.Slerp[lane] = 100+float32(lane)/4, d.Float32()/4, float32(lane%2)
			u := (float64(p.Knot[lane]) + float64(p.Late[lane]) - 100) / 2
			value := [...]anim.Quat{from.Nlerp(to, u), from.Slerp(to, u)}[lane%2]
			want[lane] = d.vector().Scale(1e-5)
			p.Open(lane, anim.Exp(want[lane].Scale(-1)).Mul(value).Near(d.rotation()))
		}
		var chord Chord
		chord.Set(anim.Rotation, &from, &to, 100, 102)
		chord.Play(blocks)
		for lane := range Width {
			if miss := p.Tried.Step.Lane(lane).Dist(want[lane]); !(miss < 4e-7*turn+1e-10) {
				t.Fatalf("on a turn of %g, lane %d is off by %g", turn, lane, miss)
			}
		}
	}
}

func TestAChordDecidesOnlyItsOwnProbes(t *testing.T) {
	blocks := make([]Probes, 2)
	for i := range 2 * Width {
		p, lane := &blocks[i/Width], i%Width
		p.Knot[lane], p.Costs.H[0][lane], p.Standing.Cost[lane], p.Tried.Cost[lane] = float32(i), 1, 1, -1
		p.Open(lane, anim.Value{X: 1e4 + 1e-5})
	}
	blocks[1].Costs.H[0][Width-1] = float32(math.NaN())
	var chord Chord
	chord.Set(anim.Translation, &anim.Value{X: 1e4}, &anim.Value{X: 1e4 + 4}, 6, 10)
	// The steps are 0, 1, 2 and 3, less a hundredth of the spacing of float32's there.
	if change := chord.Play(blocks); math.Abs(float64(change)-(14-4)) > 1e-3 {
		t.Errorf("the cost changes by %g, want 10", change)
	}
	if first := blocks[0].Tried; first.Cost[5] != -1 || blocks[1].Tried.Cost[2] != -1 || first.Step[0][6] != -1e-5 {
		t.Errorf("it tried %v and %v", first, blocks[1].Tried)
	}
	var sums Sums
	chord.Sum(&sums, blocks, true)
	got := [...]float32{sums.Left[0], sums.Across[0], sums.Right[0], sums.LeftPull[0], sums.RightPull[0]}
	for i, want := range [...]float64{30. / 16, 10. / 16, 14. / 16, 10. / 4, 14. / 4} {
		if !(math.Abs(float64(got[i])-want) < 1e-3) {
			t.Errorf("sum %d is %g, want %g", i, got[i], want)
		}
	}
}

func TestTurningTakesTheStepThatItIsGiven(t *testing.T) {
	d := draw{rand.New(rand.NewPCG(4, 0))}
	for _, angle := range []float64{1e-9, 1e-4, 0.1, 2} {
		var rotation, change Value
		var step Vec3
		from, turn := d.rotation(), anim.AxisAngle(d.vector().Unit(), angle)
		rotation.Set(2, from)
		step.Set(2, turn.Vec().Scale(2))
		Turning(&change, &rotation, &step)
		to, got := turn.Mul(from), change.Lane(2)
		miss := anim.Value{X: from.X + got.X - to.X, Y: from.Y + got.Y - to.Y, Z: from.Z + got.Z - to.Z}
		miss.W = from.W + got.W - to.W
		if off := math.Sqrt(miss.Dot(miss)); !(off < 1e-6*angle) {
			t.Errorf("a turn of %g is off by %g", angle, off)
		}
	}
}
