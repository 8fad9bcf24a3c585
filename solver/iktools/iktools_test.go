package iktools_test

import (
	"math"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/internal/armtest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

var limb = iktools.Ref{Node: -1}

// applied compiles a tool's result as it would be read back from its file.
func applied(t *testing.T, p *solver.Program) func(*rig.Rig, error) *solver.Program {
	return func(r *rig.Rig, err error) *solver.Program {
		t.Helper()
		if err == nil {
			r, err = rig.Decode(r.Encode(), "edited.rig.json")
		}
		if err == nil {
			p, err = p.Recompile(r)
		}
		if err != nil {
			t.Fatal(err)
		}
		return p
	}
}

// gap returns how far apart two programs put some bones' heads, or points around them, over some times.
func gap(t *testing.T, a, b *solver.Program, clip string, nodes []int, times []float64) (most float64) {
	t.Helper()
	first, second := ropetest.Solve(t, a, clip, nil), ropetest.Solve(t, b, clip, nil)
	for _, time := range times {
		first.Seek(time)
		second.Seek(time)
		for _, node := range nodes {
			tail := a.Skeleton().Nodes[node].Tail
			for _, point := range []anim.Vec3{{}, tail, tail.Perpendicular().Scale(tail.Len() / 2)} {
				most = max(most, first.World()[node].Point(point).Dist(second.World()[node].Point(point)))
			}
		}
	}
	return most
}

// wavingArm has two clips of forward kinematics, and one of them travels.
func wavingArm() armtest.Arm {
	a := armtest.New(30)
	for speed, name := range []string{"wave", "walk"} {
		a.Clip(name, 1, 30, func(time float64, node int, l *anim.Transform) {
			sin, cos := math.Sincos(2 * math.Pi * time)
			switch node {
			case ropetest.Base:
				l.Translation.Z = float64(speed) * time
			case armtest.Upper:
				l.Rotation = rig.EulerQuat(anim.Vec3{X: 50 * sin, Y: 70 * cos, Z: 30 * float64(speed)})
			case armtest.Fore:
				l.Rotation = rig.EulerQuat(anim.Vec3{X: 60 + 50*cos, Z: 10 * sin})
			}
		}, ropetest.Base, armtest.Upper, armtest.Fore)
	}
	return a
}

var armBones = []int{armtest.Upper, armtest.Fore, armtest.Hand}

func TestThePoleAngleFollowsTheBonesRoll(t *testing.T) {
	for _, roll := range []float64{0, 40, -140, 90} {
		a := armtest.New(30)
		turn := rig.EulerQuat(anim.Vec3{Y: roll})
		a.Nodes[armtest.Upper].Rest.Rotation, a.Nodes[armtest.Fore].Rest.Rotation = turn,
			turn.Inverse().Mul(a.Nodes[armtest.Fore].Rest.Rotation)
		p := a.Move(armtest.Still(0, 0.7, 0.1), armtest.Still(0, 0, -1)).Rigged(t, armtest.IK(`"pole_target": "pole"`))
		for _, intent := range []iktools.Intent{iktools.FacePole, iktools.KeepPose} {
			got := applied(t, p)(iktools.SetPoleAngle(t.Context(), p, limb,
				intent)).Rig().Stacks[0].Constraints[0].(*rig.IK).PoleAngle.Value
			if math.Abs(math.Remainder(got-(roll-90), 360)) > 0.1 {
				t.Errorf("a roll of %g° gives the pole angle %g°", roll, got)
			}
		}
	}
}

func TestKeepPoseLeavesTheElbowWhereItIs(t *testing.T) {
	a := armtest.New(90).Move(armtest.Still(0, 0.5, 0.5), armtest.Still(1, 0.3, 0.2))
	p := a.Rigged(t, armtest.IK(`"pole_target": "pole"`))
	kept := applied(t, p)(iktools.SetPoleAngle(t.Context(), p, limb, iktools.KeepPose))
	if most := gap(t, a.Rigged(t, ""), kept, "move", armBones, []float64{0}); most > 1e-3 {
		t.Errorf("the arm moves by %g", most)
	}
}

func TestBuiltControlsReproduceEveryClip(t *testing.T) {
	a := wavingArm()
	for _, c := range []struct {
		bone    int
		options string
	}{
		{armtest.Fore, `"chain_count": 2`}, {armtest.Fore, `"chain_count": 2, "softness": 0.1`},
		{armtest.Hand, `"chain_count": 2, "use_tail": false, "use_rotation": true`},
		{armtest.Hand, `"chain_count": 3, "use_rotation": true`}, {armtest.Hand, `"chain_count": 3`},
	} {
		p := a.Compile(t, `"stacks": [`+a.Stack([]int{c.bone}, `{"type": "ik", `+c.options+`}`)+`]`)
		built := applied(t, p)(iktools.BuildControls(t.Context(), p, limb))
		for _, clip := range []string{"wave", "walk"} {
			most := gap(t, p, built, clip, armBones, ropetest.Times(0, 3, 30))
			if most > 1e-4 || len(built.Operations()) != 1 {
				t.Errorf("%s: %s is off by %g", c.options, clip, most)
			}
		}
		if again := applied(t, p)(iktools.BuildControls(t.Context(), built, limb)); !again.Rig().Equal(built.Rig()) {
			t.Errorf("%s: building again changes the rig", c.options)
		}
	}
}

func TestControlsCanBeKeyedOnOneClip(t *testing.T) {
	p := wavingArm().Rigged(t, `{"type": "ik", "chain_count": 2}`)
	built := applied(t, p)(iktools.BuildControls(t.Context(), p, limb, p.Motions()[1]))
	clips := built.Rig().Clips
	if len(clips) != 1 || clips[0].Clip != "walk" ||
		gap(t, p, built, "walk", armBones, ropetest.Times(0, 1, 30)) > 1e-4 {
		t.Errorf("the rig is %s", built.Rig().Encode())
	}
}

func TestBuiltControlsReproduceRealClips(t *testing.T) {
	for _, sample := range armtest.Reals() {
		t.Run(sample.Model, func(t *testing.T) {
			bare, p := sample.Open(t)
			built := applied(t, p)(iktools.BuildControls(t.Context(), p, limb))
			nodes, length := built.Operations()[0].Limb.Nodes, 0.0
			for _, node := range nodes {
				length += p.Skeleton().Length(node)
			}
			worst := 0.0
			for _, m := range bare.Motions() {
				frames, _ := m.Frames(m.Timing().Rate)
				worst = max(worst, gap(t, bare, built, m.Label, nodes, frames)/length)
			}
			t.Logf("off by up to %.2g of the limb's length", worst)
			if !(worst < 0.005) {
				t.Fail()
			}
		})
	}
}

func TestSwitchingDoesNotMoveTheLimb(t *testing.T) {
	p := wavingArm().Rigged(t, armtest.IK(armtest.WithPole))
	p = applied(t, p)(iktools.BuildControls(t.Context(), p, limb, p.Motions()[1]))
	const toFK, toIK = 10.0 / 30, 20.0 / 30
	fk := applied(t, p)(iktools.SwitchToFK(t.Context(), ropetest.Solve(t, p, "wave", nil).Run, limb, toFK))
	ik := applied(t, p)(iktools.SwitchToIK(t.Context(), ropetest.Solve(t, fk, "wave", nil).Run, limb, toIK))
	first, second := gap(t, p, fk, "wave", armBones, ropetest.Times(0, toFK, 60)),
		gap(t, fk, ik, "wave", armBones, ropetest.Times(0, toIK, 60))
	if max(first, second) > 1e-3 {
		t.Errorf("switching to FK moves it by %g, and back by %g", first, second)
	}
	tracer := ropetest.Solve(t, ik, "wave", nil).Run.NewTracer(nil)
	for time, want := range map[float64]float64{0.2: 1, 0.5: 0, toIK: 1, 0.9: 1} {
		tracer.Trace(time)
		if tracer.Effects[0].Influence != want {
			t.Errorf("at %g s the influence is %g", time, tracer.Effects[0].Influence)
		}
	}
	tracer.Trace(toIK)
	if tracer.Effects[0].LimbAfter.Target.Dist(tracer.World()[armtest.Hand].T) > 1e-3 {
		t.Error("the target is not at the hand")
	}
	if most := gap(t, p, ik, "walk", armBones, ropetest.Times(0, 1, 30)); most != 0 {
		t.Errorf("another clip moves by %g", most)
	}
}

func TestToolsSayWhatIsMissing(t *testing.T) {
	p := wavingArm().Rigged(t, armtest.IK()+`, {"type": "spring"}`)
	run := ropetest.Solve(t, p, "wave", nil).Run
	failure := func(_ *rig.Rig, err error) error { return err }
	for want, err := range map[string]error{
		"has no pole":    failure(iktools.SetPoleAngle(t.Context(), p, limb, iktools.FacePole)),
		"build controls": failure(iktools.SwitchToIK(t.Context(), run, limb, 0)),
		"not an IK":      failure(iktools.BuildControls(t.Context(), p, iktools.Ref{Constraint: 1})),
		"not in this":    failure(iktools.PlacePole(t.Context(), p, iktools.Ref{Node: armtest.Goal})),
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
