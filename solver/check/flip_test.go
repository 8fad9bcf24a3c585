package check_test

import (
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/iktools"
	"sinew/solver/internal/armtest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

func examine(t *testing.T, p *solver.Program) *check.Report {
	t.Helper()
	report, err := check.Check(t.Context(), p, p.Rig(), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return report
}

func withCode(r *check.Report, code string) []check.Finding {
	return slices.DeleteFunc(slices.Clone(r.Findings), func(f check.Finding) bool { return f.Code != code })
}

// dice generates arms.
type dice struct{ *rand.Rand }

func newDice() dice { return dice{rand.New(rand.NewPCG(4, 2))} }

func (d dice) between(low, high float64) float64 { return low + (high-low)*d.Float64() }

func (d dice) direction() anim.Vec3 {
	return anim.Vec3{X: d.NormFloat64(), Y: d.NormFloat64(), Z: d.NormFloat64()}.Unit()
}

func (d dice) across(axis anim.Vec3) anim.Vec3 { return d.direction().Reject(axis).Unit() }

// arm returns one with uneven bones, any bend, and any size and facing in the world.
func (d dice) arm() armtest.Arm {
	a, upper, size := armtest.New(d.between(15, 70)), d.between(0.47, 0.53), math.Pow(10, d.between(-2, 2))
	a.Nodes[armtest.Fore].Rest.Translation.Y, a.Nodes[armtest.Hand].Rest.Translation.Y = upper, 1-upper
	a.Nodes[ropetest.Root].Rest.Scale, a.Nodes[ropetest.Root].Rest.Rotation = anim.Vec3{X: size, Y: size, Z: size},
		anim.Exp(d.direction().Scale(3))
	return a
}

// brushing returns a path round the shoulder that misses a direction by up to 4° at a time.
func (d dice) brushing(direction anim.Vec3, when, distance float64) armtest.Path {
	side := d.across(direction)
	nearest, speed := anim.AxisAngle(direction.Cross(side), d.between(0, 4)*rig.Degree).Rotate(direction),
		30*d.between(2, 7)*rig.Degree
	axis := side.Reject(nearest).Unit()
	return func(time float64) anim.Vec3 {
		return anim.AxisAngle(axis, min(max(speed*(time-when), -1.2), 1.2)).Rotate(nearest).Scale(distance)
	}
}

func still(v anim.Vec3) armtest.Path { return armtest.Still(v.X, v.Y, v.Z) }

// flipping returns an arm that flips at a time, for one of the three causes.
func (d dice) flipping(t *testing.T, cause string, when float64) *solver.Program {
	a, direction, reach := d.arm(), d.direction(), d.between(0.4, 0.9)
	switch cause {
	case "no-pole":
		fore := a.Nodes[armtest.Fore].Rest.Affine()
		behind := fore.Point(a.Nodes[armtest.Hand].Rest.Translation).Unit().Scale(-1)
		return a.Move(d.brushing(behind, when, reach), still(direction)).Rigged(t, armtest.IK())
	case "target-passing-root":
		pole := d.across(direction)
		nearest, speed := direction.Cross(pole).Scale(d.between(0, 0.06)), d.between(1.5, 4)
		a.Move(func(time float64) anim.Vec3 {
			return nearest.AddScaled(direction, min(max(speed*(time-when), -0.8), 0.8))
		}, still(pole))
	default:
		side := []float64{1, -1}[d.IntN(2)] * d.between(0.5, 3) // beyond the target, or behind the shoulder
		if d.IntN(2) == 0 {
			a.Move(still(direction.Scale(reach)), d.brushing(direction, when, side))
		} else {
			a.Move(d.brushing(direction, when, reach), still(direction.Scale(side)))
		}
	}
	return a.Rigged(t, armtest.IK(armtest.WithPole))
}

func TestEveryFlipIsFoundWithinTwoFrames(t *testing.T) {
	d := newDice()
	for _, cause := range []string{"no-pole", "pole-near-line", "target-passing-root"} {
		for i := range 200 {
			when := d.between(0.2, 0.8)
			p, want := d.flipping(t, cause, when), cause
			flips := withCode(examine(t, p), "ik-flip")
			if roll, _ := largestRoll(t, p); cause == "no-pole" && roll < 20 {
				want = "between-frames"
			}
			if len(flips) != 1 || flips[0].Cause != want || math.Abs(float64(flips[0].Frame)-30*when) > 2 ||
				flips[0].Limb == nil {
				t.Errorf("%s, arm %d, at frame %.1f: found %+v", cause, i, 30*when, flips)
			}
		}
	}
}

func TestATargetThatCirclesInTheBendPlaneRollsNothing(t *testing.T) {
	for _, start := range []float64{0, 1, 2.5, 3, 4} {
		p := armtest.New(30).Move(func(time float64) anim.Vec3 {
			return rig.EulerQuat(anim.Vec3{X: 150 + start + 90*time}).Rotate(anim.Vec3{Y: 0.7})
		}, armtest.Still(0, 0, -1)).Rigged(t, armtest.IK())
		roll, _ := largestRoll(t, p)
		if flips := withCode(examine(t, p), "ik-flip"); roll > 4 || len(flips) > 0 {
			t.Errorf("from %g°, the arm turns %.0f° a frame, and has %+v", start, roll, flips)
		}
	}
}

// A swing of up to 60° a frame, with the pole or the dangerous direction 25° or more from the line.
func TestFastSwingsAreNotFlips(t *testing.T) {
	d, flagged := newDice(), 0
	for i := range 200 {
		a, axis, fields := d.arm(), d.direction(), []string{armtest.WithPole}
		start, pole := d.across(axis), axis.AddScaled(d.direction(), d.between(0, 0.9))
		swing, hertz := d.between(50, 110)*rig.Degree, d.between(1.5, 2.6)
		if i%4 == 0 {
			start, fields = anim.Vec3{Y: 1}.Reject(axis).Unit(), nil
			swing = min(swing, 155*rig.Degree-start.Angle(anim.Vec3{Y: 1})-35*rig.Degree)
		}
		a.Move(func(time float64) anim.Vec3 {
			return anim.AxisAngle(axis, swing*math.Sin(2*math.Pi*hertz*time)).Rotate(start).Scale(0.62 +
				0.3*math.Sin(11*time))
		}, still(pole))
		if flips := withCode(examine(t, a.Rigged(t, armtest.IK(fields...))), "ik-flip"); len(flips) > 0 {
			flagged++
			t.Log(flips[0].Message)
		}
	}
	t.Logf("%d of 200 were flagged", flagged)
	if flagged > 1 {
		t.Fail()
	}
}

// largestRoll measures a flip without the checker: as the largest turn of the upper arm in a frame.
func largestRoll(t *testing.T, p *solver.Program) (roll, miss float64) {
	play := ropetest.Solve(t, p, "move", nil)
	last := play.Pose().Local[armtest.Upper].Rotation
	for _, time := range ropetest.Times(0, 1, 30) {
		play.Seek(time)
		now, world := play.Pose().Local[armtest.Upper].Rotation, play.World()
		roll, last = max(roll, last.Angle(now)/rig.Degree), now
		miss = max(miss, world[armtest.Hand].T.Dist(world[armtest.Goal].T)/world[armtest.Upper].Y.Len())
	}
	return roll, miss
}

func TestMendingTakesTheFlipAwayAndTheHandStillReaches(t *testing.T) {
	d := newDice()
	for i := range 40 {
		p := d.flipping(t, []string{"pole-near-line", "no-pole"}[i%2], d.between(0.2, 0.8))
		fixed, applied, err := examine(t, p).ApplyFixes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		before, _ := largestRoll(t, p)
		after, miss := largestRoll(t, fixed.Program())
		if len(applied) == 0 || len(fixed.Findings) > 0 || after > 12 || miss > 1e-6 {
			t.Errorf("arm %d: %d fixes take a roll of %.0f° to %.0f°, with a miss of %g, and leave %+v",
				i, len(applied), before, after, miss, fixed.Findings)
		}
	}
}

func TestATargetThatGoesEverywhereGetsAKeyedPole(t *testing.T) {
	a := armtest.New(30)
	a.Clip("move", 20, 30, func(time float64, _ int, l *anim.Transform) {
		l.Translation = rig.EulerQuat(anim.Vec3{X: 9 * time, Y: 330 * time}).Rotate(anim.Vec3{Y: 0.7})
	}, armtest.Goal)
	fixed, applied, err := examine(t, a.Rigged(t, armtest.IK(armtest.WithPole))).ApplyFixes(t.Context())
	if err != nil || len(applied) != 1 || len(fixed.Findings) > 0 || len(fixed.Rig().Clips) != 1 {
		t.Errorf("%v: %+v leaves %+v", err, applied, fixed.Findings)
	}
}

func TestATargetPassingTheRootIsOfferedNoFix(t *testing.T) {
	report, err := examine(t, newDice().flipping(t, "target-passing-root", 0.5)).WithFixes(t.Context())
	if flips := withCode(report, "ik-flip"); err != nil || len(flips) != 1 || flips[0].Fix != nil {
		t.Errorf("%v: found %+v", err, flips)
	}
}

func TestCollapsedArmsAreCheckedAndMendedWithoutNaN(t *testing.T) {
	d := newDice()
	for i := range 150 {
		a := d.arm()
		for range 2 {
			rest := &a.Nodes[d.IntN(armtest.Hand+1)].Rest
			*[]*anim.Vec3{&rest.Translation, &rest.Scale}[d.IntN(2)] = anim.Vec3{X: float64(d.IntN(2))}
		}
		through := d.direction()
		a.Move(armtest.Line(through, through.Scale(-1)),
			[]armtest.Path{armtest.Still(0, 0, 0), armtest.Line(through.Perpendicular(), through)}[i%2])
		report, err := examine(t,
			a.Rigged(t, []string{armtest.IK(), armtest.IK(armtest.WithPole), track}[i%3])).WithFixes(t.Context())
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range report.Findings {
			if strings.Contains(f.Message, "NaN") || strings.Contains(f.Message, "Inf") {
				t.Errorf("arm %d: %s", i, f.Message)
			}
		}
	}
}

func TestThePlotShowsTheCrossing(t *testing.T) {
	p := armtest.New(30).Move(armtest.Still(0, 0.8, 0),
		armtest.Line(anim.Vec3{X: 0.01, Y: 1, Z: -1}, anim.Vec3{X: 0.01, Y: 1, Z: 1})).Rigged(t,
		armtest.IK(armtest.WithPole))
	s, err := check.Plot(t.Context(), ropetest.Solve(t, p, "move", nil).Run, iktools.Ref{Node: -1}, 0)
	if err != nil {
		t.Fatal(err)
	}
	if len(s.Times) != 31 || math.Abs(s.Reach[7]-0.8) > 1e-6 || math.Abs(s.Clearance[0]-45) > 0.01 ||
		s.Clearance[15] > 1 || s.Swivel[15] < 80 || s.Swivel[3] > 1 {
		t.Errorf("got %+v", s)
	}
}
