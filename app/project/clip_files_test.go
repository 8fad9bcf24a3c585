package project

import (
	"errors"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/retarget/testmotion"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// mannequin returns a GLB of the test motions' skeleton with its nodes changed, and some of its clips.
func mannequin(change func(*anim.Node), clips ...string) []byte {
	source := testmotion.Figure()
	nodes, model := slices.Clone(source.Skeleton.Nodes), &assets.Model{Skins: []neutral.Skin{{}}}
	for i := range nodes {
		change(&nodes[i])
		model.Skins[0].Joints = append(model.Skins[0].Joints, i)
		model.Skins[0].InverseBind = append(model.Skins[0].InverseBind, anim.IdentityAffine())
	}
	model.Skeleton = must(anim.NewSkeleton(nodes))
	for _, name := range clips {
		clip := source.Clips[slices.Index(testmotion.Names(), testmotion.Prefix+name)]
		model.Clips = append(model.Clips, &anim.Clip{Name: name, Tracks: clip.Tracks})
	}
	return must(assets.Build(model))
}

func asItIs(*anim.Node) {}

func longShins(n *anim.Node) {
	if strings.HasSuffix(n.Name, "Foot") {
		n.Rest.Translation.Y *= 1.3
	}
}

func renamed(n *anim.Node) {
	longShins(n)
	n.Name = "b_" + n.Name
}

// withLibrary writes a character, a library of two clips and a rig, and returns the character's path.
func withLibrary(t *testing.T, character func(*anim.Node), clipFile string) string {
	t.Helper()
	files := map[string][]byte{"hero.glb": mannequin(character), "library.glb": mannequin(asItIs, "Walk", "Jump")}
	if clipFile != "" {
		files["hero.rig.json"] = []byte(`{"version": 1, "clip_files": [{"file": "library.glb"` + clipFile + `]}`)
	}
	return filepath.Join(testenv.WriteFiles(t, files), "hero.glb")
}

func clipNames(m *assets.Model) (names []string) {
	for _, clip := range m.Clips {
		names = append(names, clip.Name)
	}
	return names
}

func TestClipsOfTheSameSkeletonStayExact(t *testing.T) {
	path := withLibrary(t, asItIs, `, "retarget": true}`)
	library := must(assets.Load(filepath.Join(filepath.Dir(path), "library.glb")))
	equal(t, "the walk", must(Open(path, "")).Model.Clips[0].Tracks, library.Clips[0].Tracks)
}

func TestOtherProportionsAreRetargetedWhenAddedAndNotInASavedRig(t *testing.T) {
	if saved := must(Open(withLibrary(t, longShins, "}"), "")); !ClipMapOf(saved.Model, 0).ByName() {
		t.Error("a rig from before retargeting moves differently")
	}
	path := withLibrary(t, longShins, "")
	added := must(Options{MoreClips: []string{filepath.Dir(path)}}.Open(path, ""))
	if len(added.Rig.ClipFiles) != 1 || !added.Rig.ClipFiles[0].Retarget || ClipMapOf(added.Model, 0).ByName() {
		t.Errorf("adding the folder gave %+v", added.Rig.ClipFiles)
	}
}

func TestTheSameNamesInAnotherRestPoseAreRetargeted(t *testing.T) {
	aPose := func(n *anim.Node) {
		if strings.HasSuffix(n.Name, "LowerArm") || strings.HasSuffix(n.Name, "Hand") {
			n.Rest.Translation = anim.Vec3{X: 0.8 * n.Rest.Translation.X, Y: -0.6 * math.Abs(n.Rest.Translation.X)}
		}
	}
	if ClipMapOf(must(Open(withLibrary(t, aPose, "}"), "")).Model, 0).ByName() {
		t.Error("its rotations are copied, which puts the arms 37° off")
	}
}

func TestClipsArePickedTrimmedAndNamed(t *testing.T) {
	const picks = `, "clips": [{"clip": "Jump", "start": 0.51, "end": 1.2}, {"clip": "Jump", "name": "Leap", "mirror": true}]}`
	for _, character := range []func(*anim.Node){asItIs, renamed} {
		m := must(Open(withLibrary(t, character, picks), "")).Model
		equal(t, "the clips", clipNames(m), []string{"Jump", "Leap"})
		if start, end := m.Clips[0].Span(); start != 0 || math.Abs(end-0.7) > 1e-6 {
			t.Errorf("the trimmed clip runs from %g to %g s", start, end)
		}
	}
}

func TestFaultsInAClipFileAreNamed(t *testing.T) {
	for settings, says := range map[string]string{
		`, "clips": [{"clip": "Wlak"}]}`:                      `clip_files[0].clips[0]: library.glb: no clip "Wlak"; did you mean "Walk"`,
		`, "clips": [{"clip": "Walk", "start": 9}]}`:          "cannot start at 9 s",
		`, "bones": [{"part": "head", "source": "hed"}]}`:     `bones[0]: the clip file has no bone "hed"`,
		`, "bones": [{"part": "skull", "bone": "b_neck"}]}`:   `no part "skull"`,
		`, "bones": [{"part": "leftUpperLeg", "off": true}]}`: "found no leftUpperLeg in the model's",
	} {
		_, err := Open(withLibrary(t, renamed, settings), "")
		wantError(t, err, says)
		if _, unmapped := errors.AsType[*UnmappedError](err); unmapped != strings.Contains(settings, "bones") {
			t.Errorf("%s: the window would show the bone map: %v", settings, unmapped)
		}
	}
}

func TestOnlyWhatChangedIsFittedAgain(t *testing.T) {
	p := must(Open(withLibrary(t, renamed, `, "clips": [{"clip": "Walk"}, {"clip": "Jump"}]}`), ""))
	if must(Options{}.ImportClips(p.Model, p.Rig.Clone(), p.RigPath)) != p.Model {
		t.Error("an equal rig gives another model")
	}
	p.Rig.ClipFiles[0].Clips[1].Mirror = true
	next := must(Options{}.ImportClips(p.Model, p.Rig, p.RigPath))
	if &next.Clips[0].Tracks[0] != &p.Model.Clips[0].Tracks[0] ||
		&next.Clips[1].Tracks[0] == &p.Model.Clips[1].Tracks[0] {
		t.Error("mirroring one clip should refit that clip alone")
	}
}

func TestTestMotionsComeAndGo(t *testing.T) {
	path := withLibrary(t, renamed, "")
	p := must(Open(path, ""))
	equal(t, "a model with no clips", clipNames(p.Model), testmotion.Names())

	used := p.Rig.Clone()
	used.Clips = []rig.ClipSettings{{Clip: "Test|Run"}}
	for _, c := range []struct {
		r    *rig.Rig
		want int
	}{{p.Rig, 2}, {used, 9}} {
		m := must(Options{}.AddClipFile(p.Model, c.r, "", filepath.Join(filepath.Dir(path), "library.glb")))
		if len(m.Clips) != c.want || ClipSource(m, 1) != 0 || ClipSource(m, 2) != -1 {
			t.Errorf("with a library, the clips are %q", clipNames(m))
		}
	}
	equal(t, "the demo's clips", slices.ContainsFunc(must(Open(assets.DemoPath, "")).Model.Clips,
		func(c *anim.Clip) bool { return c.PreviewOnly }), false)
}
