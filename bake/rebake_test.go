package bake_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/check"
)

// rounding is far below the swing of the creature's tail, which is over 0.1.
const rounding = 1e-4

func sameMotion(t *testing.T, model *neutral.Model, want, got *anim.Clip) {
	t.Helper()
	if distance := farthest(model, want, got); distance > rounding {
		t.Errorf("%s moved by %g", want.Name, distance)
	}
}

func TestBakingABakedFileChangesNothing(t *testing.T) {
	for name, text := range map[string]string{
		"a spring and a mix": tailRig,
		"two springs and a delay": `{"version": 1, "stacks": [{"bones": ["b1", "b2"],
			"constraints": [{"type": "spring"}, {"type": "spring"}, {"type": "delay"}]}]}`,
		"a copy at half influence": `{"version": 1, "stacks": [{"bones": ["b1"],
			"constraints": [{"type": "copy_rotation", "target": "a1", "influence": 0.5}]}]}`,
		"keys on a bone": `{"version": 1, "clips": [{"clip": "Stop",
			"tracks": [{"node": "b1", "keys": [{"time": 0, "rotation": [0, 0, 20]}]}]}]}`,
	} {
		t.Run(name, func(t *testing.T) {
			r := rigFrom(t, text)
			once := baked(t, creature(t), r, everyFrame)
			between := baked(t, once.file, nil, everyFrame)
			twice := baked(t, between.file, r, everyFrame)
			if !slices.Equal(names(twice.file), names(once.file)) {
				t.Fatalf("the clips %v became %v", names(once.file), names(twice.file))
			}
			for i, clip := range once.file.Clips {
				sameMotion(t, once.file, clip, twice.file.Clips[i])
			}
			if got := finding(twice.Report.Findings, "already-baked"); got.Severity != check.Warning {
				t.Errorf("got %+v", got)
			}
		})
	}
}

func TestBakingABakedFBXAddsNoMotion(t *testing.T) {
	r, asFBX := rigFrom(t, tailRig), func(o *bake.Options) { o.Format, o.Tolerance = bake.FBX, rounding/4 }
	once := baked(t, creature(t), r, asFBX, only("Stop"))
	twice := baked(t, once.file, rigFrom(t, `{"version": 1, "stacks": [`+springOnB+`]}`), asFBX)
	sameMotion(t, once.file, once.file.Clips[0], twice.file.Clips[0])
	if got := finding(twice.Report.Findings, "already-baked"); got.Severity != check.Warning {
		t.Errorf("got %+v", got)
	}
}

const (
	springOnB = `{"bones": ["b0", "b1", "b2", "b3"], "constraints": [{"type": "spring"}]}`
	springOnA = `{"bones": ["a1", "a2", "a3"], "constraints": [{"type": "spring"}]}`
	copyOnB   = `{"bones": ["b3"], "constraints": [{"type": "copy_rotation", "target": "a1", "influence": 0.5}]}`
)

func TestASecondBakeAddsOnlyWhatIsNew(t *testing.T) {
	// Which loop a clip is found to start in depends on the bones that are not simulated.
	const head = `{"version": 1, "clips": [{"clip": "Stop", "start_from": "Short"}], "stacks": [`
	first := rigFrom(t, head+springOnB+`]}`)
	for _, added := range []string{springOnA, copyOnB} {
		both := rigFrom(t, head+springOnB+`,`+added+`]}`)
		want := baked(t, creature(t), both, everyFrame, only("Stop"))
		got := baked(t, baked(t, creature(t), first, everyFrame).file, both, everyFrame, only("Stop"))
		if distance := farthest(want.file, want.file.Clips[0], got.file.Clips[0]); distance > 0.01 {
			t.Errorf("adding %s afterwards is %g off", added, distance)
		}
		again := rigFrom(t, `{"version": 1, "stacks": [`+springOnB+`,`+added+`]}`)
		sameMotion(t, got.file, got.file.Clips[0], baked(t, got.file, again, everyFrame).file.Clips[0])
	}
}

func TestOnlyWrittenBonesCountAsBaked(t *testing.T) {
	r := rigFrom(t, `{"version": 1, "stacks": [`+springOnB+`]}`)
	for name, test := range map[string]struct {
		edit func(o *bake.Options)
		want []int
	}{
		"one branch": {func(o *bake.Options) { o.Bones = []string{"b2"} }, []int{tailRoot + 2, tailRoot + 3}},
		"additive":   {additive, []int{tailRoot, tailRoot + 1, tailRoot + 2, tailRoot + 3}},
		"frozen":     {func(o *bake.Options) { o.Detail = "frozen" }, nil},
	} {
		if got := anim.BakedNodes(baked(t, creature(t), r, test.edit).file.Clips); !slices.Equal(got, test.want) {
			t.Errorf("%s: nodes %v count as baked, want %v", name, got, test.want)
		}
	}
}

func TestBorrowedClipsAreBakedOnceWhicheverFileIsBaked(t *testing.T) {
	const stacks = `{"version": 1, "stacks": [` + springOnB + `]`
	source := creature(t)
	once := baked(t, source, rigFrom(t, stacks+`}`), everyFrame)
	for _, files := range [][2]*neutral.Model{{once.file, source}, {source, once.file}} {
		r := rigFrom(t, stacks+`, "clip_files": [{"file": "`+filepath.ToSlash(files[1].Path)+`"}]}`)
		model, err := project.Options{}.ImportClips(files[0], r, "")
		if err != nil {
			t.Fatal(err)
		}
		all := baked(t, model, r, everyFrame).file
		sameMotion(t, all, once.file.Clips[2], all.Clips[2])
		sameMotion(t, all, once.file.Clips[2], all.Clips[5])
	}
}

func TestAMarkThatNamesNoClipStillCoversIt(t *testing.T) {
	r := rigFrom(t, `{"version": 1, "stacks": [`+springOnB+`]}`)
	once := baked(t, creature(t), r, everyFrame)
	for name, change := range map[string][2]string{
		"a mark of the first release": {`"clips":`, `"other":`},
		"a renamed clip":              {`"name":"Stop"`, `"name":"Halt"`},
	} {
		t.Run(name, func(t *testing.T) {
			data := bytes.Replace(once.Files[0].Data, []byte(change[0]), []byte(change[1]), 1)
			edited, err := assets.Decode(data, "")
			if err != nil || bytes.Equal(data, once.Files[0].Data) {
				t.Fatalf("the file was not edited, or has the error %v", err)
			}
			for i, clip := range baked(t, edited, r, everyFrame).file.Clips {
				sameMotion(t, once.file, once.file.Clips[i], clip)
			}
		})
	}
}

func TestStripBonesKeepsANamedBone(t *testing.T) {
	leaf := func(name string, parent int) anim.Node {
		return anim.Node{Name: name, Parent: parent, Rest: anim.IdentityTransform()}
	}
	model := shape.Model(nil, leaf("mount", 4), leaf("socket", shape.MeshNode()+1), leaf("control", 4))
	file := baked(t, saved(t, model, clips()...), nil, func(o *bake.Options) {
		o.StripBones, o.Bones = true, []string{"a0", "socket"}
	}).file
	for name, want := range map[string]bool{"mount": true, "socket": true, "control": false} {
		if _, kept := file.Skeleton.Lookup(name); kept != want {
			t.Errorf("%s kept: %t", name, kept)
		}
	}
}

func TestNamingABoneThatWouldBeRemovedLimitsNoTracks(t *testing.T) {
	socket := anim.Node{Name: "socket", Parent: 4, Rest: anim.IdentityTransform()}
	model, r := saved(t, shape.Model(nil, socket), clips()...), rigFrom(t, `{"version": 1, "stacks": [`+springOnB+`]}`)
	whole := baked(t, model, r, everyFrame, only("Stop")).file
	for name, edit := range map[string]func(o *bake.Options){
		"stripped": func(o *bake.Options) { o.StripBones, o.Bones = true, []string{"socket"} },
		"removed":  func(o *bake.Options) { o.Detail, o.Bones = "removed", []string{"b3"} },
	} {
		t.Run(name, func(t *testing.T) {
			file := baked(t, model, r, everyFrame, only("Stop"), edit).file
			if len(file.Skeleton.Nodes) != len(whole.Skeleton.Nodes) {
				t.Fatalf("%d nodes are left of %d", len(file.Skeleton.Nodes), len(whole.Skeleton.Nodes))
			}
			sameMotion(t, whole, whole.Clips[0], file.Clips[0])
		})
	}
}

func TestNamingASocketThatHoldsAMeshLimitsNoTracks(t *testing.T) {
	model := shape.Model(nil, anim.Node{Name: "socket", Parent: 4, Rest: anim.IdentityTransform()},
		anim.Node{Name: "sword", Parent: shape.MeshNode() + 1, Rest: anim.IdentityTransform(), Mesh: true})
	sword := &neutral.Geometry{Positions: []float32{0, 0, 0, 1, 0, 0, 0, 1, 0}, Indices: []uint32{0, 1, 2}}
	model.Parts = append(model.Parts, neutral.Part{Node: shape.MeshNode() + 2, Skin: -1, Material: -1, Geometry: sword})
	model = saved(t, model, clips()...)
	file := baked(t, model, nil, everyFrame, only("Stop"), func(o *bake.Options) {
		o.StripBones, o.Bones = true, []string{"socket"}
	}).file
	sameMotion(t, file, baked(t, model, nil, everyFrame, only("Stop")).file.Clips[0], file.Clips[0])
}

func TestARigKnowsTheClipsThatItsBakeRenamed(t *testing.T) {
	const names = `"clips": [{"clip": "Stop", "start_from": "Short"}],
		"mixes": [{"name": "Two steps", "sequence": [{"clip": "Short"}, {"clip": "Stop"}]}]`
	for _, stacks := range []string{springOnB, ""} {
		r := rigFrom(t, `{"version": 1, `+names+`, "stacks": [`+stacks+`]}`)
		once := baked(t, creature(t), r, everyFrame, profile("godot")).file
		thrice := baked(t, baked(t, once, r, everyFrame, profile("godot")).file, r, everyFrame, profile("godot")).file
		if len(thrice.Clips) != len(once.Clips) {
			t.Fatalf("%d clips became %d", len(once.Clips), len(thrice.Clips))
		}
		for i, clip := range once.Clips {
			sameMotion(t, once, clip, thrice.Clips[i])
		}
	}
}

func TestARigKnowsTheTakesThatItsBakeRenamed(t *testing.T) {
	r := rigFrom(t, `{"version": 1, "clips": [{"clip": "Stop", "start_from": "Short"}]}`)
	once := baked(t, creature(t), r, asFBX, profile("godot")).Files[0].Data
	model, err := assets.Decode(once, "once.fbx")
	if err != nil {
		t.Fatal(err)
	}
	if twice := baked(t, model, r).file; len(twice.Clips) != len(model.Clips) {
		t.Errorf("%d clips became %d", len(model.Clips), len(twice.Clips))
	}
}

func TestAMissingTextureIsAFinding(t *testing.T) {
	model := shape.Model(nil)
	model.Images = []neutral.Image{{URI: "maps/fur.png"}}
	model.Materials = []neutral.Material{{BaseColorTexture: &neutral.Texture{}}}
	model.Parts[0].Material = 0
	result := baked(t, saved(t, model, clips()...), nil, only("Stop"))
	got := finding(result.Report.Findings, "missing-texture")
	if got.Severity != check.Warning || !bytes.Contains([]byte(got.Message), []byte("maps/fur.png")) {
		t.Errorf("got %+v", got)
	}
	if image := result.file.Images[0]; image.URI != "maps/fur.png" || image.Data != nil {
		t.Errorf("the export has %+v", image)
	}
}

func TestSaveKeepsAnOriginalButNotItsOwnFiles(t *testing.T) {
	for _, name := range []string{"art.glb", "art.fbx"} {
		path := filepath.Join(t.TempDir(), name)
		if err := os.WriteFile(path, []byte("the original"), 0o600); err != nil {
			t.Fatal(err)
		}
		for round, clip := range []string{"Stop", "Short"} {
			options := bake.OptionsFor(nil)
			options.Clips = []string{clip}
			options.Format, _ = bake.FormatFor(name)
			result, err := bake.Bake(t.Context(), creature(t), nil, options)
			if err != nil {
				t.Fatal(err)
			}
			if backups, err := result.Save(path, ""); err != nil || len(backups) != 1-round {
				t.Errorf("%s, bake %d: backups %v, error %v", name, round+1, backups, err)
			}
		}
		if kept, _ := os.ReadFile(path + ".bak"); string(kept) != "the original" {
			t.Errorf("%s.bak holds %.20q", name, kept)
		}
	}
}

func TestSplitReplacesAllOrNone(t *testing.T) {
	result := baked(t, creature(t), nil, func(o *bake.Options) { o.Split = true })
	dir := t.TempDir()
	output := filepath.Join(dir, "out.glb")
	for i, mode := range []os.FileMode{0o600, 0o600, 0o400} {
		if err := os.WriteFile(result.Files[i].Path(output), []byte("old"), mode); err != nil {
			t.Fatal(err)
		}
	}
	if err := result.Write(output, ""); err == nil {
		t.Fatal("a read-only file was replaced")
	}
	entries, _ := os.ReadDir(dir)
	for _, entry := range entries {
		if data, _ := os.ReadFile(filepath.Join(dir, entry.Name())); string(data) != "old" || len(entries) != 3 {
			t.Errorf("%s, one of %d files, holds %.10q", entry.Name(), len(entries), data)
		}
	}
}
