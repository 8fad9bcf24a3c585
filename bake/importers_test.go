package bake_test

import (
	"flag"
	"path/filepath"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"sinew/app/project"
	"sinew/assets"
	"sinew/bake"
	"sinew/bake/testdata/judges"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

func asFBX(o *bake.Options) { o.Format = bake.FBX }

// handOff is a bake that an importer is to play.
type handOff struct {
	name string
	*bake.Result
	judges.File
}

var everySample = flag.Bool("import-samples", false, "also give Godot and ufbx the demo and the sample models")

// handOffs bakes the control rig, and on request the demo and the samples, each as it is and with a game skeleton.
func handOffs(t *testing.T, edits ...func(o *bake.Options)) (all []handOff) {
	add := func(name string, model *assets.Model, r *rig.Rig) {
		for _, game := range []bool{false, true} {
			options := bake.OptionsFor(r)
			options.GameSkeleton, options.FourInfluences = game, true
			for _, clip := range model.Clips[:min(len(model.Clips), 3)] {
				options.Clips = append(options.Clips, clip.Name)
			}
			for _, edit := range edits {
				edit(&options)
			}
			result, err := bake.Bake(t.Context(), model, r, options)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, handOff{name + map[bool]string{true: ", game skeleton"}[game], result, playList(result)})
		}
	}
	add("control rig", controlRig(t), nil)
	if !*everySample {
		return all
	}
	paths := testenv.SharedGlob(t, "models/lumberjack.glb", "models/wolf.glb", "models/mage.glb", "models/fox.glb",
		"models/robot.glb", "models/dragon.glb", "characters/quaternius-horse.fbx", "characters/quaternius-woman.fbx")
	for _, path := range append(paths, assets.DemoPath) {
		opened, err := project.Open(path, "")
		if err != nil {
			t.Fatal(err)
		}
		add(filepath.Base(path), opened.Model, opened.Rig)
	}
	return all
}

// playList asks for a few times of each clip, most of them between frames.
func playList(result *bake.Result) judges.File {
	file := judges.File{Data: result.Files[0].Data}
	for _, clip := range result.Clips {
		_, end := clip.Exact.Span()
		file.Clips = append(file.Clips, judges.Clip{Name: clip.Exact.Name, Times: []float64{0, 0.31 * end, 0.77 * end}})
	}
	return file
}

// check compares an importer's skin with the undecimated bake's, as far as some tracks give it.
func (h *handOff) check(t *testing.T, imported judges.Import, played func(t *anim.Track) bool) {
	if len(imported.Warnings) > 0 || len(imported.Clips) != len(h.File.Clips) {
		t.Errorf("%s: %d of %d clips, and the warnings %q",
			h.name, len(imported.Clips), len(h.File.Clips), imported.Warnings)
		return
	}
	worst := 0.0
	for i, clip := range h.File.Clips {
		for k, time := range clip.Times {
			want := meshesAt(h.Model, clipedit.Filter(h.Result.Clips[i].Exact, played), time)
			gap := judges.MeshGap(want, imported.Clips[i][k]) / h.Report.Tolerance
			if !(gap <= 1.01) {
				t.Errorf("%s: %s at %.3f s is %.3g tolerances off", h.name, clip.Name, time, gap)
			}
			worst = max(worst, gap)
		}
	}
	t.Logf("%s: at most %.2f tolerances off", h.name, worst)
}

func TestUfbxPlaysTheBake(t *testing.T) {
	testenv.Slow(t)
	for _, h := range handOffs(t, asFBX, profile("unreal")) {
		h.check(t, judges.Ufbx(t, h.File), func(*anim.Track) bool { return true })
	}
}

func TestGodotPlaysTheBake(t *testing.T) {
	testenv.Tool(t, "godot3-server")
	// Godot 3 keys a bone relative to its rest, and so loses the shear that an uneven rest scale then needs.
	all := slices.DeleteFunc(handOffs(t, profile("godot")), func(h handOff) bool {
		return slices.ContainsFunc(h.Model.Skeleton.Nodes, func(n anim.Node) bool {
			rest := n.Rest.Affine()
			return n.Joint && rest.Skew() > 1e-3
		})
	})
	var files []judges.File
	for _, h := range all {
		files = append(files, h.File)
	}
	for i, imported := range judges.Godot(t, files...) {
		all[i].check(t, imported, func(t *anim.Track) bool { return t.Path != anim.Weights })
		for c, loops := range imported.Loops {
			if clip := all[i].Report.Clips[c]; loops != (clip.Loop != "one-shot") {
				t.Errorf("%s: %s is a %s, and Godot's loop is %t", all[i].name, clip.Name, clip.Loop, loops)
			}
		}
	}
}

func TestGodotsClipsKeyWhatOtherClipsMove(t *testing.T) {
	e := baked(t, controlRig(t), nil, profile("godot"), only("Bend"))
	clip := e.file.Clips[0]
	if held := track(clip, 2, anim.Scale); held == nil || clipedit.IsAnimated(held) {
		t.Errorf("the scale that only another clip changes has the track %v", held)
	}
	if never := track(clip, 3, anim.Scale); never != nil {
		t.Errorf("a scale that no clip changes has the track %v", never)
	}
}

func nodePaths(t *testing.T, model *assets.Model, edits ...func(o *bake.Options)) (paths []string) {
	t.Helper()
	for _, node := range judges.Ufbx(t, judges.File{Data: baked(t, model, nil, edits...).Files[0].Data}).Nodes {
		paths = append(paths, node.Path+map[bool]string{true: " (bone)"}[node.Bone])
	}
	slices.Sort(paths)
	return paths
}

func TestUnrealsTopBoneIsTheRootBone(t *testing.T) {
	paths := nodePaths(t, controlRig(t), asFBX, profile("unreal"), gameSkeleton)
	if !slices.Contains(paths, "root (bone)") || !slices.Contains(paths, "root/a0/a1/b0 (bone)") {
		t.Errorf("the nodes are %q", paths)
	}
	paths = nodePaths(t, controlRig(t), asFBX, profile("unreal"))
	if !slices.Contains(paths, "Rig/root (bone)") || !slices.Contains(paths, "Rig/torso (bone)") {
		t.Errorf("two roots have lost the node that joins them: %q", paths)
	}
}

func TestAnFBXOfClipsHasItsModelsNodes(t *testing.T) {
	model := controlRig(t)
	whole := nodePaths(t, model, asFBX, profile("unity"))
	clip := nodePaths(t, model, asFBX, profile("unity"), only("Bend"), func(o *bake.Options) { o.NoMesh = true })
	if diff := cmp.Diff(whole, clip); diff != "" || !slices.Contains(clip, "mesh") {
		t.Errorf("the nodes are %q\n%s", clip, diff)
	}
}
