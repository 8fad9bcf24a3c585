package solver_test

import (
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func TestSettingsAreFoundByAnyNameOfTheirClip(t *testing.T) {
	skeleton, err := anim.NewSkeleton([]anim.Node{{Name: "root", Parent: -1, Rest: anim.IdentityTransform()}})
	if err != nil {
		t.Fatal(err)
	}
	program, err := solver.Compile(skeleton, []*anim.Clip{{Name: "Armature|Walk"}, {Name: "Run"}}, rig.New())
	if err != nil {
		t.Fatal(err)
	}
	walk, run := program.Motions()[0], program.Motions()[1]
	for _, name := range []string{"Armature|Walk", "Walk", "#0"} {
		r := rig.New()
		r.Clips = []rig.ClipSettings{rig.NewClipSettings("gone"), rig.NewClipSettings(name)}
		if got := program.SettingsFor(r, walk.Label); got != &r.Clips[1] {
			t.Errorf("the settings under %q were not found", name)
		}
		if got := program.SettingsFor(r, run.Label); len(r.Clips) != 3 || got != &r.Clips[2] || got.Clip != "Run" {
			t.Errorf("a clip with no settings was given %v, among %d", got, len(r.Clips))
		}
	}
}
