package solver_test

import (
	"math"
	"slices"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/armtest"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

func TestSteppingThroughAStack(t *testing.T) {
	s, bones := levelRope(2)
	s.Yaw("turn", 1, func(float64) float64 { return 40 })
	p := s.Play(t, bones, `{`+copyBase+`, "influence": [1, 0.5]}, {`+copyBase+`, "enabled": false},
		{"type": "limit_rotation", "owner_space": "local", "use_limit_y": true, "max_y": 25}`)
	for count, want := range []float64{0, 40, 40, 25} {
		p.SeekThrough(0.5, 0, count)
		if got := p.Pose().Local[bones[0]].Rotation.Angle(anim.IdentityQuat()) / rig.Degree; math.Abs(got-want) > 1e-4 {
			t.Errorf("after %d constraints the bone has turned %g°, not %g°", count, got, want)
		}
	}
	tracer := p.Run.NewTracer(nil)
	tracer.Trace(0.5)
	for i, want := range [][]float64{{40, 20}, {0, 0}, {15, 0}} {
		got := tracer.Contributions(0)[i]
		if !slices.EqualFunc(got.Degrees, want, func(a, b float64) bool { return math.Abs(a-b) < 1e-4 }) ||
			math.Abs(got.Most()-want[0]) > 1e-4 {
			t.Errorf("constraint %d contributes %v, not %v", i, got.Degrees, want)
		}
	}
}

func TestTracingChangesNoPose(t *testing.T) {
	p := playArm(t, wanderingArm(30), armtest.IK(armtest.WithPole)+`, {"type": "spring"}, {"type": "hinge", "max": 60}`)
	tracer := p.Run.NewTracer(nil)
	for _, time := range ropetest.Times(0, 1, 7) {
		p.Seek(time)
		tracer.Trace(time)
		tracer.Excess(0)
		if !slices.Equal(p.World(), tracer.World()) || !slices.Equal(p.Pose().Local, tracer.Pose().Local) {
			t.Fatalf("at %g s the traced pose is not the played one", time)
		}
	}
}
