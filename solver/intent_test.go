package solver_test

import (
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// posedBone returns the local rotation, as XYZ degrees, that a constraint leaves on a bone along
// +Y that comes in turned by some angles. The node "other" stands at a place relative to its head.
func posedBone(t *testing.T, constraint string, degrees, other anim.Vec3) anim.Vec3 {
	t.Helper()
	s := ropetest.New()
	s.Nodes[ropetest.Other].Rest.Translation = other.Add(anim.Vec3{Y: 1})
	bones := s.Chain("bone", ropetest.Base, 1, anim.Vec3{}, anim.Vec3{Y: 1})
	s.Clip("pose", 0, 30, func(_ float64, _ int, l *anim.Transform) { l.Rotation = rig.EulerQuat(degrees) }, bones[0])
	player := puppet{s}.run(t, ropetest.Rig(t, `"stacks": [`+s.Stack(bones, constraint)+`]`), "pose").NewPlayer()
	return rig.EulerDegrees(player.Pose().Local[bones[0]].Rotation, anim.Vec3{})
}

func TestJointsByIntent(t *testing.T) {
	type v = anim.Vec3
	const head = `{"type": "aim", "target": "other", "min_pitch": -20, "max_pitch": 30, "min_yaw": -40, "max_yaw": 40`
	for _, c := range []struct {
		name, constraint string
		in, other, want  v
	}{
		{"a hinge drops other turns", `{"type": "hinge"}`, v{X: 50, Z: 20}, v{}, v{X: 50}},
		{"a hinge does not bend back", `{"type": "hinge"}`, v{X: -30}, v{}, v{}},
		{"past half a turn, a hinge stays folded", `{"type": "hinge"}`, v{X: 190}, v{}, v{X: 160}},
		{
			"a hinge may turn the other way", `{"type": "hinge", "axis": "negative_z", "max": 90}`, v{Z: -120}, v{},
			v{Z: -90},
		},
		{
			"a soft limit is free far from its ends", `{"type": "hinge", "max": 90, "softness": 20}`, v{X: 70}, v{},
			v{X: 70},
		},
		{
			"a soft limit eases in", `{"type": "hinge", "max": 90, "softness": 20}`, v{X: 90}, v{},
			v{X: 70 + 20*math.Tanh(1)},
		},
		{
			"so does Limit Rotation's",
			`{"type": "limit_rotation", "use_limit_x": true, "min_x": -90, "max_x": 90, "softness": 20}`, v{X: 90}, v{},
			v{X: 70 + 20*math.Tanh(1)},
		},
		{"and a ball's", `{"type": "ball", "softness": 20}`, v{Z: 45}, v{}, v{Z: 25 + 20*math.Tanh(1)}},
		{"a ball is free inside", `{"type": "ball"}`, v{X: 20, Y: 10, Z: -15}, v{}, v{X: 20, Y: 10, Z: -15}},
		{"a ball's cone may be lopsided", `{"type": "ball", "min_x": -10, "max_x": 70}`, v{X: -50}, v{}, v{X: -10}},
		{"a ball limits twist apart", `{"type": "ball", "max_y": 15}`, v{Y: 60, Z: 30}, v{}, v{Y: 15, Z: 30}},
		{"a flat ball is a hinge", `{"type": "ball", "min_z": 0, "max_z": 0}`, v{Z: 30}, v{}, v{}},
		{"planar lays the bone in its plane", `{"type": "planar"}`, v{Y: 25, Z: 40}, v{}, v{Y: 25}},
		{"planar has play", `{"type": "planar", "play": 10}`, v{Z: -40}, v{}, v{Z: -10}},
		{"aim points and keeps the roll", head + `}`, v{Y: 25}, v{X: -1, Y: math.Sqrt(3)}, v{Y: 25, Z: 30}},
		{"aim clamps sideways", head + `}`, v{}, v{X: 1}, v{Z: -40}},
		{"aim clamps its nod", head + `}`, v{}, v{Y: 1, Z: 2}, v{X: 30}},
		{"aim lets go behind", head + `, "fade_behind": true}`, v{X: 5}, v{X: 0.01, Y: -1}, v{X: 5}},
		{
			"aim rolls upright", `{"type": "aim", "target": "other", "up_axis": "negative_z"}`, v{Y: 70}, v{Z: 1},
			v{X: 90},
		},
	} {
		if got := posedBone(t, c.constraint, c.in, c.other); !(got.Dist(c.want) < 1e-3) {
			t.Errorf("%s: got %.3f, want %.3f", c.name, got, c.want)
		}
	}
}

func TestABallsConeIsRound(t *testing.T) {
	for around := 0.0; around < 360; around += 25 {
		swing := anim.AxisAngle(rig.EulerQuat(anim.Vec3{Y: around}).Rotate(anim.Vec3{X: 1}), 110*rig.Degree)
		got := rig.EulerQuat(posedBone(t, `{"type": "ball"}`, rig.EulerDegrees(swing, anim.Vec3{}), anim.Vec3{}))
		if off := got.Angle(anim.IdentityQuat().Slerp(swing, 45.0/110)); off > 1e-5 {
			t.Errorf("at %g° round the cone it is %g rad from the rim", around, off)
		}
	}
}

func TestAHingeMeasuresFromStraight(t *testing.T) {
	s := ropetest.New()
	leg := s.Chain("leg", ropetest.Base, 2, anim.Vec3{}, anim.Vec3{Z: 1})
	s.Nodes[leg[1]].Rest.Rotation = rig.EulerQuat(anim.Vec3{Y: 20})
	s.Clip("lock", 0, 30, func(_ float64, _ int, l *anim.Transform) { l.Rotation = rig.EulerQuat(anim.Vec3{Y: -15}) },
		leg[1])
	got := s.Play(t, leg[1:], `{"type": "hinge", "axis": "bend", "measure_from": "straight", "min": 3}`).Yaw(leg[1], 0)
	if math.Abs(got-3) > 1e-4 {
		t.Errorf("the knee is bent by %g°", got)
	}
}

func TestTwistBonesShareTheWristsTurnAndLeaveTheHand(t *testing.T) {
	s := ropetest.New()
	arm := s.Chain("arm", ropetest.Base, 3, anim.Vec3{}, anim.Vec3{X: 1})
	wrist := rig.EulerQuat(anim.Vec3{X: 120, Z: 30})
	s.Clip("wring", 0, 30, func(_ float64, _ int, l *anim.Transform) { l.Rotation = wrist }, arm[2])
	r := ropetest.Rig(t, `"stacks": [`+s.Stack(arm[:2],
		`{"type": "twist", "target": "arm3", "share": [0.25, 0.75], "mix_mode": "add", "keep_children": true}`)+`]`)
	world := puppet{s}.run(t, r, "wring").NewPlayer().World()
	for i, want := range []anim.Quat{rig.EulerQuat(anim.Vec3{X: 30}), rig.EulerQuat(anim.Vec3{X: 90}), wrist} {
		if off := world[arm[i]].Rotation().Angle(want); off > 1e-5 {
			t.Errorf("bone %d is off by %g rad", i, off)
		}
	}
}
