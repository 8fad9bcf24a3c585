package preset_test

import (
	"slices"
	"testing"

	"sinew/solver/anim"
	m "sinew/solver/internal/bodytest"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

const directedCloth = `"colliders": [{"name": "left leg", "bone": "thigh.L"}, {"name": "right leg", "bone": "thigh.R"}],
	"stacks": [{"name": "left sleeve", "bones": ["upper_arm.L", "forearm.L"], "constraints": [{"type": "cloth",
	"stiffness": {"from": 0.5, "to": 0.1}, "wind_direction": [1, 0, 0], "colliders": ["left leg"], "ignore_keys": true,
	"overrides": [{"clips": ["Run"], "field": "drag", "value": 2}]}]}]`

func TestMirroredClothStandsInTheSameWindAndFeelsItsOwnSide(t *testing.T) {
	s, r := m.Build(m.Person(), m.Style{Turn: m.AlongY}), parse(directedCloth)
	want := rig.Copy(*r.Stacks[0].Constraints[0].(*rig.Cloth))
	want.Colliders = []string{"right leg"}
	stack := edited(preset.Mirror(r, character(s, rig.New()), 0)).Stacks[1]
	got := stack.Constraints[0].(*rig.Cloth)
	if !rig.Same(*got, want) || got.WindDirection != (anim.Vec3{X: 1}) || !slices.Contains(stack.Bones, "forearm.R") {
		t.Errorf("on %v it made %+v", stack.Bones, got)
	}
}

func TestASavedClothPresetLeavesClipsAndCollidersBehind(t *testing.T) {
	s, r := m.Build(m.Person(), m.Style{Turn: m.AlongY}), parse(directedCloth)
	saved := must(preset.FromStack("mine", r, character(s, rig.New()), 0))
	applied := edited(saved.Apply(rig.New(), character(s, rig.New()), starting(s, "upper_arm.R")))
	got := applied.Stacks[0].Constraints[0].(*rig.Cloth)
	if len(got.Overrides) > 0 || slices.Contains(got.Colliders, "left leg") || !got.IgnoreKeys {
		t.Errorf("it made\n%s", applied.Encode())
	}
}
