package solver_test

import (
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
)

const copyBase = `"type": "copy_rotation", "target": "base", "owner_space": "local", "target_space": "local"`

func TestCompileSaysWhereARigIsWrong(t *testing.T) {
	s, _ := levelRope(3)
	s.Yaw("Armature|Walk", 1, swayOf(10, 1))
	for _, c := range []struct{ fields, want string }{
		{
			`"stacks": [{"bones": ["tail1", "tial2"]}]`,
			`test.rig.json:1:47: stacks[0].bones[1]: no bone "tial2"; did you mean "tail2"?`,
		},
		{
			`"stacks": [{"bones": ["tail1"], "constraints": [{"type": "child_of", "target": "bass"}]}]`,
			`constraints[0].target: no bone "bass"; did you mean "base"?`,
		},
		{`"clips": [{"clip": "Wlak"}]`, `no clip "Wlak"; did you mean "Walk"?`},
		{`"clips": [{"clip": "Walk", "start_from": "Walk"}]`, `leads back`},
		{`"controls": [{"name": "base"}]`, `rename the control`},
		{`"controls": [{"name": "a", "parent": "b"}, {"name": "b", "parent": "a"}]`, `each other's parents`},
		{`"mixes": [{"name": "m", "layers": [{"clip": "m"}]}]`, `mixes[0]`},
	} {
		if _, err := s.TryCompile(t, c.fields); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s\n got: %v\nwant: %s", c.fields, err, c.want)
		}
	}
}

func TestACycleNamesItsPath(t *testing.T) {
	s, bones := levelRope(3)
	track := func(node int, target string) string {
		return s.Stack([]int{node}, `{"type": "damped_track", "target": "`+target+`"}`)
	}
	for stacks, want := range map[string][]string{
		track(bones[0], "tail3"): {"tail1", "tail3", "tail1"},
		track(bones[0], "tail1"): {"tail1", "tail1"},
		track(ropetest.Other, "tail2") + "," + track(bones[0], "other"): {"other", "tail2", "tail1", "other"},
	} {
		_, err := s.TryCompile(t, `"stacks": [`+stacks+`]`)
		if cycle, ok := errors.AsType[*solver.CycleError](err); !ok || !slices.Equal(cycle.Bones, want) {
			t.Errorf("%s: got %v, want the path %v", stacks, err, want)
		}
	}
}

func TestALocalTargetBelowItsOwnerIsReadAsItComesIn(t *testing.T) {
	s, bones := levelRope(2)
	s.Clip("bend", 1, 30, func(_ float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, math.Pi/6)
	}, bones[1])
	p := ropetest.Solve(t, s.Compile(t, `"stacks": [`+
		s.Stack(bones[1:], `{"type": "limit_rotation", "owner_space": "local", "use_limit_y": true}`)+","+
		s.Stack(
			bones[:1],
			`{"type": "copy_rotation", "target": "tail2", "owner_space": "local", "target_space": "local"}`)+`]`),
		"bend", nil)
	if first, second := p.Yaw(bones[0], 0), p.Yaw(bones[1], 0); math.Abs(first-30) > 1e-4 ||
		math.Abs(second-30) > 1e-4 {
		t.Errorf("the bones point at %g° and %g°", first, second)
	}
}

func TestAnIncompleteConstraintIsInert(t *testing.T) {
	s, bones := levelRope(2)
	s.Yaw("turn", 1, jerkOf(20))
	p := s.Play(t, bones, `{"type": "spring", "enabled": false}, {"type": "damped_track"}`)
	want := []solver.Inert{{Stack: 0, Constraint: 1, Reason: "it has no target"}}
	if program := p.Run.Program(); !slices.Equal(program.Inert(), want) || len(program.Driven()) > 0 {
		t.Errorf("inert: %v, driven: %v", program.Inert(), program.Driven())
	}
}

func TestInfluenceByClipAndByProperty(t *testing.T) {
	s, bones := levelRope(1)
	for _, name := range []string{"plain", "weak", "keyed", "driven"} {
		s.Yaw(name, 1, func(float64) float64 { return 20 })
	}
	const ramp = `[{"time": 0, "value": 0, "ease": "linear"}, {"time": 1, "value": 1}]`
	program := s.Compile(t, `"properties": {"amount": 0.5},
		"clips": [{"clip": "driven", "properties": [{"property": "amount", "keys": `+ramp+`}]}],
		"mixes": [{"name": "mix", "layers": [{"clip": "plain"}, {"clip": "weak", "weight": 0.5}]}],
		"stacks": [`+s.Stack(bones, `{`+copyBase+`, "influence": {"property": "amount"},
			"clips": [{"clip": "weak", "influence": 0.1}, {"clip": "keyed", "keys": `+ramp+`}]}`)+`]`)
	for clip, influence := range map[string]float64{
		"plain": 0.5, "weak": 0.1, "keyed": 0.4, "driven": 0.8, "mix": 0.3,
	} {
		if got := (ropetest.Solve(t, program, clip, nil).Yaw(bones[0], 0.8) - 20) / 20; math.Abs(got-influence) > 1e-5 {
			t.Errorf("on %s the influence is %g, not %g", clip, got, influence)
		}
	}
}

func TestControlsAreKeyedBeforeStacksAndBonesAfter(t *testing.T) {
	s, bones := levelRope(2)
	s.Yaw("sway", 1, swayOf(10, 1))
	aimed := s.Play(t, bones[:1], `{"type": "damped_track", "target": "gaze"}`,
		`"controls": [{"name": "gaze", "translation": [0, 1, 2]}]`,
		`"clips": [{"clip": "sway", "tracks": [{"node": "gaze", "keys": [{"time": 0}, {"time": 1, "translation": [4, 0, 0]}]}]}]`)
	if yaw := aimed.Yaw(bones[0], 0.5); math.Abs(yaw-45) > 1e-6 {
		t.Errorf("the bone looks %g° to the side", yaw)
	}
	plain := s.Play(t, bones, plainSpring)
	offset := s.Play(t, bones, plainSpring,
		`"clips": [{"clip": "sway", "tracks": [{"node": "tail1", "keys": [{"time": 0.2}, {"time": 0.3, "rotation": [0, 25, 0]}]}]}]`)
	if added := offset.Yaw(bones[1], 0.35) - plain.Yaw(bones[1], 0.35); math.Abs(added-25) > 1e-6 {
		t.Errorf("an offset of 25° turns the bone below by %g°, so the springs felt it", added)
	}
}

func TestABoneThatActsAsAControlIsKeyedBeforeStacks(t *testing.T) {
	s, bones := levelRope(2)
	s.Yaw("sway", 1, swayOf(0, 1))
	const keys = `"clips": [{"clip": "sway", "tracks": [{"node": "base", "keys": [{"time": 0, "rotation": [0, 20, 0]}]}]}]`
	for settings, want := range map[string]float64{`{}`: 20, `{"base": {"is_control": true}}`: 40} {
		copied := s.Play(t, bones[:1], `{`+copyBase+`}`, keys, `"bones": `+settings)
		if yaw := copied.Yaw(bones[0], 0.5); math.Abs(yaw-want) > 1e-6 {
			t.Errorf("with the bones %s, the copy is turned by %g°, and not %g°", settings, yaw, want)
		}
	}
}
