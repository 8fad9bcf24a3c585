package spec_test

import (
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

func TestMissingBonesComeInOneError(t *testing.T) {
	path := folder(t, `"poses": {"a": {"toe": {}, "Head": {}}, "b": {"toe": {}}, "c": {"toe": {}}, "d": {"toe": {}}},
		"rig_setup": {"presets": {"quadruped_legs": True}, "twist_bones": [{"source": "head", "target": "Head"}]}`)
	_, err := project.Open(path, "")
	for _, want := range []string{
		`the armature "Rig"`, "  - Head (referenced in: poses.a, rig_setup.twist_bones[0].target)\n  - " +
			"leg_back_lower_L (referenced in: preset 'quadruped_legs')\n",
		"  - toe (referenced in: poses.a, poses.b, poses.c, ... (4 total))\nAvailable bones (14): arm_lower_L, " +
			"arm_lower_R,", `By "Head", did you mean "head"?`,
	} {
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("no %q in: %v", want, err)
		}
	}
}

func TestABrokenChainIsPlaced(t *testing.T) {
	_, err := project.Open(folder(t, `"rig_setup": {"ik_chains": [{"name": "c", "bones": ["foot_L", "head"]}]}`), "")
	if want := `:2:63: rig_setup.ik_chains[0].bones[1]: "head" does not hang from "foot_L"`; err == nil ||
		!strings.Contains(err.Error(), want) {
		t.Errorf("got %v", err)
	}
}

func TestOwnStacksSurviveEditsToTheSpec(t *testing.T) {
	path := folder(t, legs+liftFoot)
	s, rigPath := open(t, path), rig.PathBeside(path)
	if own := spec.Of(s.Model).Own(s.Rig); len(own.Stacks)+len(own.Controls)+len(own.Clips)+len(own.Bones) > 0 ||
		!rig.Same(own.Export, rig.New().Export) {
		t.Errorf("with no edits it saves %s", own.Encode())
	}
	edited := s.Rig.Clone()
	spring := rig.Default[rig.Spring]()
	spring.Clips = []rig.ClipInfluence{{Clip: "move", Influence: new(rig.Constant(0.5))}}
	edited.Stacks[0].Constraints = append(edited.Stacks[0].Constraints, &spring)
	edited.Export.Profile = "godot"
	write(t, rigPath, spec.Of(s.Model).Own(edited).Encode())
	write(t, path, specText(legs+strings.Replace(liftFoot, "0.2,", "0.3,", 1)+`"name": "renamed", "fps": 60`))

	opened, err := project.Open(rigPath, "")
	if err != nil {
		t.Fatal(err)
	}
	if r := opened.Rig; len(r.Stacks) != 3 || r.Stacks[2].Name != "leg_L" || r.Export.FPS != 60 ||
		r.Export.Profile != "godot" || len(opened.Warnings) > 0 {
		t.Errorf("it came back as %s, with %q", r.Encode(), opened.Warnings)
	}
	s = open(t, path)
	if !s.Beside || !s.Model.IsInput(path) {
		t.Errorf("the rig is %q, and the inputs are %q", s.RigPath, s.Model.Inputs)
	}
	near(t, "the edited target", s.world("ik_foot_L", 0).T, -0.1, 0.4, -0.3)
}

func TestEditsToTheSpecsOwnStacksAreKept(t *testing.T) {
	path := folder(t, legs+liftFoot)
	s, rigPath := open(t, path), rig.PathBeside(path)
	edited := s.Rig.Clone()
	edited.Stacks = edited.Stacks[1:]
	edited.Stacks[0].Constraints[0].Base().Influence = rig.Constant(0.5)
	write(t, rigPath, spec.Of(s.Model).Own(edited).Encode())
	s = open(t, path)
	near(t, "the leg whose stack was deleted", s.angles("leg_lower_L", 0), 0, 0, 0)
	if !rig.Same(s.Rig.Stacks[1], edited.Stacks[0]) || len(s.Warnings) != 2 {
		t.Errorf("it came back as %s, with %q", s.Rig.Encode(), s.Warnings)
	}
}

func TestAnEditedStackKeepsItsKeyedWeight(t *testing.T) {
	path := folder(t, legs+`"phases": [{"frames": [0, 20], "ik_targets": {"ik_foot_L": [
		{"frame": 0, "location": [-0.1, 0.3, 0.6], "ikfk": 0}, {"frame": 20, "location": [-0.1, 0.3, 0.6], "ikfk": 1}]}}]`)
	s, rigPath := open(t, path), rig.PathBeside(path)
	edited := s.Rig.Clone()
	edited.Stacks[0].Constraints[0].Base().Name = "mine"
	write(t, rigPath, spec.Of(s.Model).Own(edited).Encode())
	s = open(t, path)
	near(t, "the leg with no IK", s.angles("leg_lower_L", 0), 0, 0, 0)
	near(t, "the foot with all IK", s.world("foot_L", 20).T, -0.1, 0.6, -0.3)
}

func sample(tb testing.TB, name string) string {
	tb.Helper()
	return testenv.Shared(tb, "specs", name+spec.Extension)
}

// build does all that the command does, short of writing.
func build(tb testing.TB, path string) []byte {
	tb.Helper()
	s, err := project.Open(path, "")
	if err != nil {
		tb.Fatal(err)
	}
	if v, err := spec.Of(s.Model).Validate(tb.Context(), s.Program); err != nil || v.Status != "pass" ||
		len(s.Warnings) > 0 {
		tb.Fatalf("got %+v, %v and %q", v, err, s.Warnings)
	}
	result, err := bake.Bake(tb.Context(), s.Model, s.Rig, bake.OptionsFor(s.Rig))
	if err != nil {
		tb.Fatal(err)
	}
	return result.Files[0].Data
}

// written returns a bone's world matrix in the file that a sample compiles to.
func written(t *testing.T, name, bone string) func(frame float64) anim.Affine {
	model, err := assets.Decode(build(t, sample(t, name)), "")
	if err != nil || len(model.Clips) != 1 || model.Clips[0].Name != name {
		t.Fatalf("got %+v, %v", model, err)
	}
	s := model.Skeleton
	node, _ := s.Lookup(bone)
	return func(frame float64) anim.Affine {
		pose, world := s.RestPose(), make([]anim.Affine, len(s.Nodes))
		model.Clips[0].Sample(s, frame/60, pose, nil)
		s.ToWorld(world, pose.Local)
		return world[node]
	}
}

func TestSamplesLandOnTheirMarks(t *testing.T) {
	for _, mark := range []struct {
		spec, bone string
		frame      float64
		want       anim.Vec3
	}{
		{"humanoid_walk", "foot_L", 10, anim.Vec3{X: -0.08, Y: 0.28}},
		{"humanoid_walk", "foot_R", 45, anim.Vec3{X: 0.08, Y: 0.18, Z: -0.22}},
		{"knight_jump", "pelvis", 25, anim.Vec3{Y: 1.05}},
	} {
		miss := written(t, mark.spec, mark.bone)(mark.frame).T.Dist(mark.want)
		t.Logf("%s misses by %.2f mm", mark.bone, 1000*miss)
		if miss > 0.002 {
			t.Fail()
		}
	}
}

func TestTheDragonFollowsItsTarget(t *testing.T) {
	headAt, s := written(t, "dragon_look", "head"), open(t, sample(t, "dragon_look"))
	worst := 0.0
	for frame := 0.0; frame <= 180; frame++ {
		head := headAt(frame)
		worst = max(worst, head.Y.Angle(s.world("look_target", frame).T.Sub(head.T))/rig.Degree)
	}
	t.Logf("the head is %.2f° off at worst", worst)
	if worst > 0.5 {
		t.Fail()
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, name := range []string{"humanoid_walk", "knight_jump", "dragon_look"} {
		b.Run(name, func(b *testing.B) {
			for path := sample(b, name); b.Loop(); {
				build(b, path)
			}
		})
	}
}
