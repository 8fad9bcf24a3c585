package spec_test

import (
	"fmt"
	"math"
	"path/filepath"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/assets/spec"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func TestTimingCurves(t *testing.T) {
	for name, share := range map[string]float64{
		"linear": 0.25, "ease_in": 0.0761205, "ease_out": 0.3826834, "ease_in_out": 0.1464466,
		"exponential_in": 0.0045522, "exponential_out": 0.8240277, "constant": 0,
	} {
		s := play(t, fmt.Sprintf(`"poses": {"a": {}, "b": {"head": {"pitch": 40}}},
			"phases": [{"frames": [0, 20], "pose": "a", "timing_curve": %q}, {"frames": [20, 20], "pose": "b"}]`, name))
		near(t, name, s.angles("head", 5), 40*share, 0, 0)
		if len(s.Warnings) > 0 {
			t.Errorf("%s: warned %q", name, s.Warnings)
		}
	}
}

func TestPosesKeyWhatTheyListAndLoopsClose(t *testing.T) {
	s := play(t, `"loop": True, "poses": {
		"a": {"pelvis": {"location": [0.1, 0.2, -0.3]}, "arm_upper_L": {"pitch": 10, "yaw": 20, "roll": 30}},
		"b": {"pelvis": {"yaw": 90}, "head": {"roll": 40, "location": [0, 0.1, 0]}, "coin": {"yaw": 720}}},
		"phases": [{"frames": [0, 10], "pose": "a"}, {"frames": [10, 20], "pose": "b"}]`)
	near(t, "a location that a later pose leaves out", s.world("pelvis", 10).T, 0.1, 0.7, -0.2)
	near(t, "a bone that a later pose leaves out", s.angles("arm_upper_L", 10), 10, 20, 30)
	near(t, "a location carried by its parent", s.world("head", 10).T, 0, 1.3, -0.2)
	near(t, "on the way from rest", s.angles("head", 5), 0, 0, 20)
	near(t, "on the way back", s.angles("head", 15), 0, 0, 20)
	near(t, "a plain node's spin", s.angles("coin", 6), 0, 72, 0)
	if timing := s.Program.Motions()[0].Timing(); timing.Loop != anim.ClosedLoop {
		t.Errorf("its timing is %+v", timing)
	}
}

func TestLayers(t *testing.T) {
	const layers = `"poses": {"a": {"head": {"roll": 5}}}, "phases": [{"frames": [0, 20], "pose": "a"}], "duration_frames": 100,
		"procedural_layers": [{"type": "sway", "target": "head", "axis": "roll", "amplitude": 0.1, "period_frames": 20},
		{"type": "bob", "target": "head", "axis": "roll", "amplitude": 0.1, "period_frames": 10, "phase_offset": 1.5707963},
		{"type": "noise", "target": "coin", "amplitude": 0.2, "frequency": 2}]`
	s, again := play(t, layers), play(t, layers)
	near(t, "two sines that cancel", s.angles("head", 5), 0, 0, 5)
	near(t, "one at its peak", s.angles("head", 40), 0, 0, 5+0.1/rig.Degree)
	near(t, "noise at the end", s.angles("coin", 100).Sub(s.angles("coin", 0)), 0, 0, 0)
	least, most := math.Inf(1), math.Inf(-1)
	for frame := range 100 {
		got := s.angles("coin", float64(frame))
		near(t, "noise again", again.angles("coin", float64(frame)), got.X, 0, 0)
		least, most = min(least, got.X*rig.Degree), max(most, got.X*rig.Degree)
	}
	if least < -0.2 || most > 0.2 || most-least < 0.1 || len(s.Warnings) > 0 {
		t.Errorf("noise runs from %g to %g, with the warnings %q", least, most, s.Warnings)
	}
}

const (
	legs     = `"rig_setup": {"presets": {"humanoid_legs": True}},`
	liftFoot = `"phases": [{"frames": [0, 20], "ik_targets": {"ik_foot_L": [{"frame": 0, "location": [-0.1, 0.2, 0.4]}]}}],`
)

func TestLegsReachInArmatureSpace(t *testing.T) {
	for _, setup := range []string{legs, `"ik_hints": {"feet": "ground_contact", "hands": None},`} {
		path := folder(t, setup+liftFoot+`"ground_offset": 0.5`)
		s := open(t, path)
		near(t, "the foot", s.world("foot_L", 7).T, -0.1, 0.9, -0.2)
		near(t, "the leg with no keys", s.angles("leg_upper_R", 7), 0, 0, 0)
		if knee := s.world("leg_lower_L", 7).T; knee.Z > -0.3 {
			t.Errorf("the knee is at %v, which is not forward", knee)
		}
		moved := anim.Transform{
			Translation: anim.Vec3{X: 3}, Rotation: rig.EulerQuat(anim.Vec3{Y: 180}),
			Scale: anim.Vec3{X: 0.01, Y: 0.01, Z: 0.01},
		}
		write(t, filepath.Join(filepath.Dir(path), "figure.glb"), figure(t, moved))
		near(t, "the foot of a turned armature in centimetres", open(t, path).world("foot_L", 7).T, 3.1, 0.9, 0.2)
	}
}

func TestATargetWithNoKeysPinsOnlyAChainThatIsNotPosed(t *testing.T) {
	s := play(t, legs+`"poses": {"a": {"pelvis": {"location": [0, 0, -0.2]}, "leg_lower_R": {"pitch": 50}}}, "phases": [{"frames": [0, 20], "pose": "a"}]`)
	near(t, "the pinned foot", s.world("foot_L", 3).T, -0.1, 1-math.Cos(15*rig.Degree), 0)
	near(t, "the posed leg", s.angles("leg_lower_R", 3), 50, 0, 0)
}

func TestWeightBlendsRotationsWithAPoleOrWithout(t *testing.T) {
	for _, pole := range []string{`None`, `{"angle": "auto"}`} {
		s := play(t, `"rig_setup": {"ik_chains": [{"name": "c", "bones": ["leg_upper_L", "leg_lower_L"], "target": {"name": "step"}, "pole": `+pole+`}]},
			"phases": [{"frames": [0, 20], "ikfk_blend": {"c": [{"frame": 20, "value": 1}]},
			"ik_targets": {"step": [{"frame": 0, "location": [-0.1, 0.3, 0.6], "ikfk": 0}]}}]`)
		near(t, "all IK", s.world("foot_L", 20).T, -0.1, 0.6, -0.3)
		for _, bone := range []string{"leg_upper_L", "leg_lower_L"} {
			near(t, "half of "+bone, s.angles(bone, 10), s.angles(bone, 20).X/2, 0, 0)
		}
	}
}

func TestArmsWithoutHandsReachWithTheVisibleTip(t *testing.T) {
	s := play(t, `"rig_setup": {"presets": {"humanoid_arms": True}},
		"phases": [{"frames": [0, 20], "ik_targets": {"ik_hand_L": [{"frame": 0, "location": [-0.5, 0.1, 1.3]}]}}]`)
	forearm := s.world("arm_lower_L", 0)
	near(t, "the tip", forearm.Point(anim.Vec3{Y: 0.25}), -0.5, 1.3, -0.1)
	if forearm.T.Z < 0.05 {
		t.Errorf("the elbow is at %v, away from its pole", forearm.T)
	}
}

func TestStretchStopsAtItsLimit(t *testing.T) {
	s := play(t, `"rig_setup": {"ik_chains": [{"name": "c", "bones": ["leg_upper_L", "leg_lower_L"], "stretch": {"enabled": True, "limit": 1.2}}]},
		"phases": [{"frames": [0, 20], "ik_targets": {"ik_c": [{"frame": 0, "location": [-0.1, 0, -0.1]}, {"frame": 20, "location": [-0.1, 0, -1]}]}}]`)
	near(t, "within the limit", s.world("foot_L", 0).T, -0.1, -0.1, 0)
	near(t, "beyond it", s.world("foot_L", 20).T, -0.1, -0.2, 0)
}

func TestLimitsHoldAgainstIK(t *testing.T) {
	s := play(t, liftFoot+`"rig_setup": {"presets": {"humanoid_legs": True}, "constraints": [
		{"bone": "leg_lower_L", "type": "hinge", "limits": [0, 70]}, {"bone": "leg_upper_L", "type": "ball", "limits": {"pitch": [-20, 20]}}]}`)
	near(t, "the knee, which is 30° from straight at rest", s.angles("leg_lower_L", 0), 40, 0, 0)
	if hip := s.angles("leg_upper_L", 0).X; math.Abs(hip+20) > 1e-3 {
		t.Errorf("the hip's pitch is %g", hip)
	}
	s = play(t, `"rig_setup": {"presets": {"basic_spine": True}},
		"phases": [{"frames": [0, 20], "ik_targets": {"ik_spine_tip": [{"frame": 0, "location": [0, 1, 1.1]}]}}]`)
	near(t, "the spine's first bone", s.angles("spine_01", 0), -30, 0, 0)
	near(t, "its second", s.angles("spine_02", 0), -30, 0, 0)
}

func TestConstraintsAndTwists(t *testing.T) {
	for setup, want := range map[string]anim.Vec3{
		// it rests 90° from straight
		`"constraints": [{"bone": "arm_upper_L", "type": "hinge", "axis": "Z", "limits": [0, 25]}]`: {
			X: 0, Y: 0, Z: -65,
		},
		`"constraints": [{"bone": "arm_upper_L", "type": "ball", "limits": {"yaw": [-5, 5]}}]`: {
			X: 10, Y: 5, Z: 30,
		},
		`"constraints": [{"bone": "arm_upper_L", "type": "planar", "plane_normal": [1, 0, 1]}]`: {
			X: 0, Y: 20, Z: 0,
		},
		`"constraints": [{"bone": "arm_upper_L", "type": "soft", "rest_pose": {"pitch": 50, "yaw": 20, "roll": 30}}]`: {
			X: 30, Y: 20, Z: 30,
		},
		`"twist_bones": [{"source": "arm_lower_L", "target": "arm_upper_L", "influence": 0.25}]`: {
			X: 10, Y: 30, Z: 30,
		},
		`"foot_systems": [{"bones": {"foot": "foot_L"}}]`: {
			X: 10, Y: 20, Z: 30,
		},
	} {
		s := play(t, `"rig_setup": {`+setup+`}, "phases": [{"frames": [0, 20], "pose": "a"}],
			"poses": {"a": {"arm_upper_L": {"pitch": 10, "yaw": 20, "roll": 30}, "arm_lower_L": {"yaw": 60}}}`)
		near(t, setup, s.angles("arm_upper_L", 0), want.X, want.Y, want.Z)
	}
}

func TestAims(t *testing.T) {
	const look = `"phases": [{"frames": [0, 20], "look_targets": {"look_target": [
		{"frame": 0, "location": [-1, 1, 1.6]}, {"frame": 20, "location": [0, 0.1, 0.6]}]}}], "rig_setup": {"presets": {"head_look": True},`
	s := play(t, look+"}")
	near(t, "to the left", s.angles("head", 0), 0, 0, 45)
	near(t, "down to its clamp", s.angles("head", 20), -60, 0, 0)
	s = play(t, look+`"aim_constraints": [{"bone": "head", "target": "look_target", "influence": 0.5}]}`)
	near(t, "half way, instead of the preset", s.angles("head", 0), 0, 0, 22.5)
	s = play(t, look+`"aim_constraints": [{"bone": "spine_02", "target": "look_target", "aim_axis": "-Z", "clamp": {"yaw": [-10, 10], "pitch": [0, 0], "roll": [0, 0]}}]}`)
	near(t, "sideways to its clamp", s.angles("spine_02", 0), 0, 10, 0)
}

func TestValidation(t *testing.T) {
	s := play(t, `"rig_setup": {"presets": {"humanoid_legs": True, "humanoid_arms": True}},
		"poses": {"a": {"leg_lower_L": {"pitch": -41}}, "b": {"leg_lower_L": {"pitch": 131}}},
		"phases": [{"frames": [0, 20], "pose": "a"}, {"frames": [20, 20], "pose": "b"}]`)
	v, err := spec.Of(s.Model).Validate(t.Context(), s.Program)
	if err != nil {
		t.Fatal(err)
	}
	const want = "  - leg_lower_L: frame 0: anatomical angle -11.0° < min -10°\n  - leg_lower_L: frame 20: " +
		"anatomical angle 161.0° > max 160°"
	knee, elbow := v.Hinges["leg_lower_L"], v.Hinges["arm_lower_R"]
	if v.Violations() != want || v.Status != "errors" || v.Armature != "Rig" || v.Summary.FramesChecked != 21 ||
		knee.RestAngle != 30 || knee.Axis != "X" || knee.FlexionSign != "+" || !knee.Calibrated || elbow.Calibrated {
		t.Errorf("got %+v", v)
	}
}

func TestPresetsForManyLegs(t *testing.T) {
	for preset, targets := range map[string]map[string]string{
		"quadruped_legs": {"front_L": "ik_foot_front_L", "back_R": "ik_foot_back_R"},
		"spider_legs":    {"mid_front_L": "ik_leg_mid_front_L", "back_R": "ik_leg_back_R"},
	} {
		var nodes []anim.Node
		for _, pair := range []string{"front", "mid_front", "mid_back", "back"} {
			for _, side := range []string{"L", "R"} {
				upper, lower := anim.IdentityTransform(), anim.IdentityTransform()
				lower.Translation.Y, lower.Rotation = 0.5, rig.EulerQuat(anim.Vec3{X: 30})
				nodes = append(nodes, anim.Node{Name: "leg_" + pair + "_upper_" + side, Parent: -1, Rest: upper},
					anim.Node{Name: "leg_" + pair + "_lower_" + side, Parent: len(nodes), Rest: lower})
			}
		}
		skeleton, err := anim.NewSkeleton(nodes)
		if err != nil {
			t.Fatal(err)
		}
		model, err := assets.Build(&neutral.Model{Skeleton: skeleton})
		if err != nil {
			t.Fatal(err)
		}
		for leg, target := range targets {
			path := folder(t, fmt.Sprintf(`"rig_setup": {"presets": {%q: True}},
				"phases": [{"frames": [0, 20], "ik_targets": {%q: [{"frame": 0, "location": [0.2, 0.1, 0.6]}]}}]`, preset, target))
			write(t, filepath.Join(filepath.Dir(path), "figure.glb"), model)
			s, lower := open(t, path), "leg_"+leg[:len(leg)-1]+"lower"+leg[len(leg)-2:]
			bone := s.world(lower, 0)
			near(t, target, bone.Point(anim.Vec3{Y: 0.5}), 0.2, 0.6, -0.1)
		}
	}
	s := play(t, `"ik_hints": {"mode": "spider", "legs": ["spine_01"]},
		"phases": [{"frames": [0, 20], "ik_targets": {"ik_spine_01": [{"frame": 0, "location": [1, 0, 1.2]}]}}]`)
	near(t, "a chain of one bone", s.world("spine_02", 0).T, 0.2, 1.2, 0)
}
