package blender_test

import (
	"bytes"
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"sinew/assets/blender"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheTableListsEveryConstraint(t *testing.T) {
	var table struct {
		Constraints map[string][]struct{ Name string }
	}
	if err := json.Unmarshal(must(blender.Files(""))[0].Data, &table); err != nil {
		t.Fatal(err)
	}
	for _, kind := range rig.Types() {
		if !slices.Contains(table.Constraints[kind.Name], struct{ Name string }{"influence"}) {
			t.Errorf("%s has the fields %v", kind.Name, table.Constraints[kind.Name])
		}
	}
	if first, second := must(blender.Zip("")), must(blender.Zip("")); !bytes.Equal(first, second) {
		t.Error("the archive differs from run to run")
	}
}

func exportCharacter(t *testing.T, variant string) (studio, answer) {
	s := newStudio(t, program(t))
	s.blender("-P", "testdata/character.py", "--", s.folder, variant)
	got := s.answer()
	if !got.Untouched {
		t.Error("the export changed the scene")
	}
	expect(t, got.Summary, "20 bones live, 0 baked")
	return s, got
}

func TestACharacterBakesAsBlenderPosesIt(t *testing.T) {
	s, got := exportCharacter(t, "plain")
	opened := s.open()
	compareBake(t, opened, got)

	text := s.read("hero.rig.json")
	contains(t, text, `"up": "z"`, `{"property": "ik_fk"}`, `{"property": "ik_fk", "invert": true}`,
		`"ik_stiffness_y": 0.25`)
	if !slices.ContainsFunc(opened.Model.Clips[1].Tracks,
		func(track anim.Track) bool { return track.Path == anim.Weights }) {
		t.Error("the shape key's animation is lost")
	}
	expect(t, got.Notes, `"Shrinkwrap" on "head" is left out`, "kept as hero.glb.bak")
	if kept := s.read("hero.glb.bak"); kept != "the artist's own" {
		t.Errorf("the backup holds %.40q", kept)
	}
	expect(t, got.Failures, "create its folder first", "no armature")

	// From the command line, the saved file gives the same rig, and a model that nobody edited is not kept.
	if output := must(s.exportByCommand()); strings.Contains(output, "kept as") {
		t.Errorf("an unedited file was kept:\n%s", output)
	}
	if again := s.read("hero.rig.json"); again != text {
		t.Errorf("a second export gives another rig:\n%s", again)
	}
}

func TestAMovedTurnedAndScaledArmatureBakesAsBlenderPosesIt(t *testing.T) {
	s, got := exportCharacter(t, "placed")
	compareBake(t, s.open(), got)
}

func exportContraption(t *testing.T, program string) (studio, answer) {
	s := newStudio(t, program)
	s.blender("-P", "testdata/contraption.py", "--", s.path("hero.blend"))
	return s, s.export(s.path("hero.blend"))
}

func TestOnlyWhatSinewCannotMatchIsBaked(t *testing.T) {
	s, got := exportContraption(t, program(t))
	opened := s.open()
	compareBake(t, opened, got)
	expect(t, got.Notes)
	contains(t, strings.Join(got.Summary, "\n"), "19 bones live, 7 baked", "dependency cycle",
		`"spline_3" and 1 more: Sinew has no Spline IK`, `"goal": Sinew has no Follow Path`,
		`"wrapped": Sinew has no Shrinkwrap`, `"copier"`)
	for _, bone := range []string{"flag", "arm_2", "stretch_1", "stretch_2", "stretch_3", "upright", "hand.L"} {
		if stackOn(opened.Rig, bone) == nil {
			t.Errorf("%s is not live", bone)
		}
	}

	want := []rig.Property{
		{Name: "fk.L parent", Value: 1}, {Name: "fk.L IK_FK", Value: 0.25},
		{Name: "fk.R parent", Value: 1}, {Name: "fk.R IK_FK", Value: 1},
	}
	if !slices.Equal(opened.Rig.Properties, want) {
		t.Errorf("the properties are %v", opened.Rig.Properties)
	}
	contains(t, s.read("hero.rig.json"), `{"property": "fk.L IK_FK", "invert": true}`,
		`{"property": "fk.R parent", "equals": 2}`)
	influences := 0
	for _, part := range opened.Model.Parts {
		influences = max(influences, part.Influences)
	}
	if influences != 8 {
		t.Errorf("a vertex has six bones, and the skin has room for %d", influences)
	}
}

func TestWithoutSinewEverythingIsBaked(t *testing.T) {
	s, got := exportContraption(t, "")
	opened := s.open()
	compareBake(t, opened, got)
	contains(t, got.Summary[1], "the sinew program was not found")
	if len(opened.Rig.Stacks) > 0 {
		t.Error("the rig has stacks that nothing checked")
	}

	own := `{"version": 1, "stacks": [{"bones": ["flag"], "constraints": [{"type": "spring"}]}]}`
	s.write("hero.rig.json", own)
	must(s.exportByCommand())
	if after := s.read("hero.rig.json"); after != own {
		t.Errorf("the user's rig became %s", after)
	}

	s.write("hero.rig.json", `{"version": 1, "last_export": "live"}`)
	if output, err := s.exportByCommand(); err == nil || !strings.Contains(output, "only the sinew program") {
		t.Errorf("over a live rig, the export gives %v:\n%s", err, output)
	}
}

func TestExportingAgainKeepsTheUsersWork(t *testing.T) {
	s, _ := exportContraption(t, program(t))
	edited := s.open().Rig.Clone()
	flag, hand := stackOn(edited, "flag"), stackOn(edited, "hand.R")
	flag.Constraints = append(flag.Constraints, new(rig.Default[rig.Spring]()))
	hand.Constraints[0].Base().Influence = rig.Constant(0.5)
	s.write("hero.rig.json", string(edited.Encode()))

	s.write("edit.py", `import bpy
bones = bpy.data.objects["Rig"].pose.bones
bones["flag"].constraints[0].subtarget = "pull_3"
bones["hand.R"].constraints[0].influence = 0.75
bones["hand.L"].constraints[1].driver_remove("influence")
bones["hand.L"].constraints.remove(bones["hand.L"].constraints[1])
bpy.ops.wm.save_mainfile()`)
	s.blender(s.path("hero.blend"), "-P", s.path("edit.py"))
	got := s.export(s.path("hero.blend"))

	merged := s.open().Rig
	flag, hand = stackOn(merged, "flag"), stackOn(merged, "hand.R")
	if len(flag.Constraints) != 2 || flag.Constraints[0].(*rig.CopyTransforms).Target[0] != "pull_3" ||
		hand.Constraints[0].Base().Influence.Value != 0.75 || len(stackOn(merged, "hand.L").Constraints) != 1 {
		t.Errorf("the rig is %s", merged.Encode())
	}
	expect(t, got.Notes, `"stacks > hand.R > constraints > armature > influence", so hero.rig.json was first kept`)
	if s.read("hero.edited-1.rig.json") != string(edited.Encode()) {
		t.Error("the backup is not the user's rig")
	}

	s.write("edit.py", `import bpy
bpy.data.objects["Rig"].data.bones["flag"].name = "banner"
bpy.ops.wm.save_mainfile()`)
	s.blender(s.path("hero.blend"), "-P", s.path("edit.py"))
	output, _ := s.exportByCommand()
	contains(t, output, `Your work in hero.rig.json names "flag", now gone`)
}

func stackOn(r *rig.Rig, bone string) *rig.Stack {
	at := slices.IndexFunc(r.Stacks, func(stack rig.Stack) bool { return slices.Contains(stack.Bones, bone) })
	if at < 0 {
		return nil
	}
	return &r.Stacks[at]
}
