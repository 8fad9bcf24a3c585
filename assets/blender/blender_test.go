package blender_test

import (
	"bytes"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/blender"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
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
	if err := json.Unmarshal(must(blender.Files())[0].Data, &table); err != nil {
		t.Fatal(err)
	}
	for _, kind := range rig.Types() {
		if !slices.Contains(table.Constraints[kind.Name], struct{ Name string }{"influence"}) {
			t.Errorf("%s has the fields %v", kind.Name, table.Constraints[kind.Name])
		}
	}
	if first, second := must(blender.Zip()), must(blender.Zip()); !bytes.Equal(first, second) {
		t.Error("the archive differs from run to run")
	}
}

// answer is what testdata/character.py writes.
type answer struct {
	Clips map[string][]struct {
		Time  float64
		Bones map[string][2]anim.Vec3 // head and tail
	}
	Notes, Failures []string
	Untouched       bool
}

// inBlender runs Blender with a home of its own, so that it installs nothing for the user.
func inBlender(t *testing.T, folder string, args ...string) string {
	command := exec.CommandContext(t.Context(), testenv.Tool(t, "blender"),
		append([]string{"-b", "--factory-startup", "--python-exit-code", "1"}, args...)...)
	command.Env = append(os.Environ(), "BLENDER_USER_SCRIPTS="+folder, "BLENDER_USER_CONFIG="+folder,
		"XDG_CACHE_HOME="+folder)
	output, err := command.CombinedOutput()
	if err != nil {
		t.Fatalf("blender: %v\n%s", err, output)
	}
	return string(output)
}

func exportCharacter(t *testing.T, variant string) (folder string, got answer) {
	folder = t.TempDir()
	if err := assets.WriteFile(filepath.Join(folder, "addon.zip"), must(blender.Zip())); err != nil {
		t.Fatal(err)
	}
	inBlender(t, folder, "-P", "testdata/character.py", "--", folder, variant)
	if err := json.Unmarshal(must(os.ReadFile(filepath.Join(folder, "blender.json"))), &got); err != nil {
		t.Fatal(err)
	}
	if !got.Untouched {
		t.Error("the export changed the scene")
	}
	return folder, got
}

// compareBake bakes an export with its rig, and checks each bone's head and tail against Blender's.
func compareBake(t *testing.T, opened *project.Project, want answer) {
	const millimetre = 0.001
	options := bake.OptionsFor(opened.Rig)
	options.Tolerance, options.Trim = millimetre/4, false // Blender's times start at its first frame
	baked := must(assets.Decode(must(bake.Bake(t.Context(), opened.Model, opened.Rig, options)).Files[0].Data,
		"baked.glb"))
	s, worst := baked.Skeleton, map[string]float64{}
	world := make([]anim.Affine, len(s.Nodes))
	for name, frames := range want.Clips {
		clip := baked.Clips[slices.IndexFunc(baked.Clips, func(c *anim.Clip) bool { return c.Name == name })]
		for _, frame := range frames {
			pose := s.RestPose()
			clip.Sample(s, frame.Time, pose, nil)
			s.ToWorld(world, pose.Local)
			for _, bone := range opened.Rig.Bones {
				m, ends := world[must(s.Find(bone.Name))], frame.Bones[bone.Name]
				worst[bone.Name] = max(worst[bone.Name], m.T.Dist(ends[0]), m.Point(bone.Tail).Dist(ends[1]))
			}
		}
	}
	most := 0.0
	for bone := range want.Clips["Reach"][0].Bones {
		distance, compared := worst[bone]
		most = max(most, distance)
		if !compared || distance > millimetre {
			t.Errorf("%s is %.2f mm from Blender's (compared: %t)", bone, distance/millimetre, compared)
		}
	}
	t.Logf("the worst bone is %.3f mm from Blender's", most/millimetre)
}

func TestACharacterBakesAsBlenderPosesIt(t *testing.T) {
	folder, got := exportCharacter(t, "plain")
	opened := must(project.Open(filepath.Join(folder, "hero.rig.json"), ""))
	compareBake(t, opened, got)

	text := string(must(os.ReadFile(opened.RigPath)))
	for _, want := range []string{`"up": "z"`, `{"property": "ik_fk"}`, `{"property": "1 - ik_fk"}`,
		`"ik_stiffness_y": 0.25`} {
		if !strings.Contains(text, want) {
			t.Errorf("the rig lacks %s:\n%s", want, text)
		}
	}
	if !slices.ContainsFunc(opened.Model.Clips[1].Tracks,
		func(track anim.Track) bool { return track.Path == anim.Weights }) {
		t.Error("the shape key's animation is lost")
	}
	expect(t, got.Notes, `"Shrinkwrap" on "head" is left out`, "kept as hero.edited-1.rig.json",
		"kept as hero.glb.bak")
	if kept := string(must(os.ReadFile(filepath.Join(folder, "hero.glb.bak")))); kept != "the artist's own" {
		t.Errorf("the backup holds %.40q", kept)
	}
	expect(t, got.Failures, "create its folder first", "no armature")

	// From the command line, the saved file gives the same rig, and one that nobody edited is not kept.
	script := filepath.Join(folder, "addons", blender.Module, "__main__.py")
	if output := inBlender(t, folder, filepath.Join(folder, "hero.blend"), "-P", script, "--",
		opened.Model.Path); strings.Contains(output, "kept as") {
		t.Errorf("an unedited file was kept:\n%s", output)
	}
	if again := string(must(os.ReadFile(opened.RigPath))); again != text {
		t.Errorf("a second export gives another rig:\n%s", again)
	}
}

func TestAMovedTurnedAndScaledArmatureBakesAsBlenderPosesIt(t *testing.T) {
	folder, got := exportCharacter(t, "placed")
	compareBake(t, must(project.Open(filepath.Join(folder, "hero.glb"), "")), got)
}

func expect(t *testing.T, messages []string, phrases ...string) {
	t.Helper()
	if !slices.EqualFunc(messages, phrases, strings.Contains) {
		t.Errorf("got %q, and want one message for each of %q", messages, phrases)
	}
}
