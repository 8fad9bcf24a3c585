package assets

import (
	"errors"
	"io/fs"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/preset"
)

func TestWrongFilesGetAdvice(t *testing.T) {
	const pointer = "version https://git-lfs.github.com/spec/v1\n"
	withBuffer := func(uri string) []byte {
		return []byte(`{"asset": {"version": "2.0"}, "buffers": [{"uri": "` + uri + `"}]}`)
	}
	dir := testenv.WriteFiles(t, map[string][]byte{
		"wolf.glb": nil, "a.fbx": []byte("Kaydara FBX Binary"), "renamed.glb": []byte("BLENDER-v304"),
		"lfs.glb":  []byte(pointer),
		"page.glb": []byte("<!DOCTYPE html>"), "notes.glb": []byte("hello"), "rig.json": []byte(`{"version":1}`),
		"pack/fox.glb": nil,
		"lone.gltf":    withBuffer("gone.bin"), "half.gltf": withBuffer("half.bin"), "half.bin": []byte(pointer),
		"typo.gltf":  []byte("{\n\"a\" 1}"),
		"noted.gltf": []byte("// by Kim\r\n{}"),
	})
	t.Chdir(dir)
	for name, want := range map[string]string{
		"wolf.glb": "empty", "a.fbx": "copy or export it again", "renamed.glb": ".blend", "lfs.glb": "git lfs pull",
		"page.glb":  "web page",
		"notes.glb": "not a glTF, FBX or BVH file", "rig.json": "JSON but not glTF", "pack": `fox.glb"?`,
		"lone.gltf": `"gone.bin" was not found`,
		"half.gltf": "git lfs pull", "typo.gltf": "line 2, column 5", "wlof.glb": `did you mean "wolf.glb"?`,
		"Wolf": `did you mean "wolf.glb"?`,
		"deno": `did you mean "demo"?`, "gone/a.glb": "nor does its folder", "noted.gltf": `starts with "// by Kim"`,
	} {
		_, err := Load(name)
		wantError(t, err, name+": ")
		wantError(t, err, want)
	}
	if _, err := Load("zebra.glb"); !errors.Is(err, fs.ErrNotExist) || err.Error() != "zebra.glb: file does not exist" {
		t.Errorf("got %v", err)
	}
}

func TestAutoLeavesBakedBonesAlone(t *testing.T) {
	auto := func(m *Model) (*rig.Rig, preset.Report, error) {
		return autorig.Build(rig.New(), autorig.Model{Skeleton: m.Skeleton, Clips: m.Clips},
			autorig.Body(m.Skeleton, nil))
	}
	m := must(Load(DemoPath))
	r, _, err := auto(m)
	if err != nil {
		t.Fatal(err)
	}
	for _, stack := range r.Stacks {
		for _, name := range stack.Bones {
			for _, clip := range m.Clips {
				clip.Baked = append(clip.Baked, anim.Baked{Node: must(m.Skeleton.Find(name)), Type: "spring"})
			}
		}
	}
	// A pose gives a bake nothing to mark.
	pose := anim.Track{Times: []float32{0, 1}, Values: make([]float32, 6)}
	m.Clips = append(m.Clips, &anim.Clip{Name: "Pose", Tracks: []anim.Track{pose}})
	r, report, err := auto(must(Decode(must(Build(m)), "")))
	if err != nil || len(r.Stacks) > 0 || len(report.Baked) == 0 {
		t.Errorf("got %d stacks, the report %+v and the error %v", len(r.Stacks), report, err)
	}
}
