package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/demo"
	"sinew/assets/gltf"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/uitest"
)

// renamed is the demo's model with a name changed to another of its length.
func renamed(from, to string) []byte {
	return bytes.ReplaceAll(demo.GLB(), []byte(`"`+from+`"`), []byte(`"`+to+`"`))
}

// clipOnly is one of the demo's clips as Mixamo would give it: without meshes, and without a name of its own.
func clipOnly(t *testing.T, index int) []byte {
	t.Helper()
	model, err := assets.Load(assets.DemoPath)
	if err == nil {
		model, _, err = gltf.WithoutMeshes(model)
	}
	if err != nil {
		t.Fatal(err)
	}
	data, err := model.EncodeGLB([]assets.ExportClip{
		{Clip: &anim.Clip{Name: "mixamo.com", Tracks: model.Clips[index].Tracks}},
	}, assets.EncodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func (u *user) dropFiles(paths ...string) {
	u.t.Helper()
	u.Do(func() { u.Native.Drop(paths...) })
	u.idle()
}

func TestAModelExportedAgainKeepsTheWork(t *testing.T) {
	model := bareDemo(t)
	u, folder := open(t, model), filepath.Dir(model)
	u.springTheTail()
	u.Key("Down", "Right", "Right")
	u.Drag(uitest.Middle, u.Find("Scene").At(0.1, 0.8), u.Find("Scene").At(0.3, 0.7))
	u.idle()
	old, camera := u.Doc, u.viewport.Scene.Camera

	write(t, folder, "fox.glb", demo.GLB()[:4000])
	u.Sees("Not reloaded")
	if err := os.Rename(write(t, folder, "fox.tmp", renamed("tail_3", "brush3")), model); err != nil {
		t.Fatal(err)
	}
	u.Find("Names/tail_3")
	u.idle()
	u.Snap("remap")
	u.Resize(2560, 1440, 2)
	u.CheckNothingClipped()
	u.Snap("remap-2")
	u.Resize(1280, 720, 1)
	now := u.viewport.Scene.Camera
	if u.Doc == old || u.Doc.Rig() != old.Rig() || u.Doc.Playback.Clip() != old.Playback.Clip() ||
		u.Doc.Playback.Frame() != 2 || u.Doc.Playback.Playing() ||
		now.Yaw != camera.Yaw || now.Distance != camera.Distance || u.Shows("Not reloaded") {
		t.Fatal("reloading lost the user's place")
	}
	u.Click("Later", "Stack/"+shell.RemapCommand, "Remap")
	u.idle()
	bones := u.Doc.Rig().Stacks[0].Bones
	if bones[2] != "brush3" || u.Doc.Problem() != nil || !slices.Equal(u.Doc.Selection.Names(), bones) {
		t.Fatalf("remapping gave %v, with %v selected: %v", bones, u.Doc.Selection.Names(), u.Doc.Problem())
	}
	u.Key("ctrl+z", "ctrl+z")
	if u.Doc.File.Dirty() {
		t.Error("the history did not outlast the reload")
	}
}

func TestARigWithMissingBonesIsOfferedRemapping(t *testing.T) {
	model := bareDemo(t)
	u := open(t, model)
	doc := u.Doc
	path := write(t, filepath.Dir(model), "other.rig.json",
		[]byte(`{"version": 1, "stacks": [{"bones": ["tial_1", "antenna", "wing"]}]}`))
	u.dropFiles(path)
	u.Sees(`did you mean "tail_1"`)
	u.Click("Cancel")
	if u.Doc != doc || len(u.Texts("Toast")) > 0 {
		t.Fatal("declining disturbed the document")
	}
	u.dropFiles(path)
	u.Click("Names/antenna")
	u.Type("tail_2")
	u.Key("Return")
	u.Click("Names/wing", "Options/Remove from the rig", "Remap")
	if u.Doc.Problem() != nil ||
		!slices.Equal(u.Doc.Rig().Stacks[0].Bones, []string{"tail_1", "tail_2"}) || u.InDialog() {
		t.Errorf("the rig is %s: %v", u.Doc.Rig().Encode(), u.Doc.Problem())
	}
}

func TestARigEditedByHandNeverClobbersNorIsClobbered(t *testing.T) {
	model := bareDemo(t)
	u := open(t, model)
	byHand := func(bone string) []byte {
		text := []byte(`{"version": 1, "stacks": [{"bones": ["` + bone + `"]}]} // mine`)
		write(t, filepath.Dir(model), "fox.rig.json", text)
		return text
	}
	byHand("head")
	u.Sees("Reloaded fox.rig.json")
	if len(u.Doc.Rig().Stacks) != 1 || u.Doc.File.Dirty() {
		t.Fatalf("the rig is %s", u.Doc.Rig().Encode())
	}
	u.springTheTail()
	mine, theirs := u.Doc.Rig(), byHand("tail_8")
	u.Click("Keep my edits")
	u.Key("ctrl+s")
	u.Click("Save over the changed file?/Cancel")
	if onDisk, _ := os.ReadFile(rig.PathBeside(model)); !bytes.Equal(onDisk, theirs) || u.Doc.Rig() != mine {
		t.Fatal("one side's edits were lost")
	}
	byHand("tail_7")
	u.Click("Load the file")
	if u.Doc.Rig().Stacks[0].Bones[0] != "tail_7" {
		t.Fatal("the file was not loaded")
	}
	u.Key("ctrl+z", "ctrl+s")
	u.Sees("Saved")
	if u.Doc.Rig() != mine {
		t.Error("undo did not bring the edits back")
	}
}

func TestDroppedClipsPlayReloadAndGo(t *testing.T) {
	model := bareDemo(t)
	u, folder := open(t, model), t.TempDir()
	own := len(u.Doc.Playback.Clips())
	u.dropFiles(write(t, folder, "Sneak.glb", clipOnly(t, 0)), write(t, folder, "fox@Dash.glb", clipOnly(t, 1)))
	u.Sees("Added 2 clips: Sneak, Dash")
	if u.Doc.Playback.Clip() != own {
		t.Errorf("clip %d plays, not the new one", u.Doc.Playback.Clip())
	}
	u.Click("Rig tab")
	u.Snap("clip-files")
	u.Key("ctrl+s")
	if opened, err := project.Open(model, ""); err != nil || len(opened.Model.Clips) != own+2 {
		t.Fatalf("the command line would not see the clips: %v", err)
	}
	write(t, folder, "Sneak.glb", clipOnly(t, 1))
	u.Sees("Reloaded")
	u.idle()
	if u.Doc.Playback.Clips()[own].Duration != u.Doc.Playback.Clips()[1].Duration {
		t.Error("the clip was not read again")
	}
	u.RightClick("Clips/Sneak")
	u.Click("Remove file", "Clip file 1/Remove")
	u.idle()
	if len(u.Doc.Playback.Clips()) != own {
		t.Errorf("the clips are %v", u.Doc.Playback.Clips())
	}
	u.Key("ctrl+z", "ctrl+z")
	u.idle()
	if len(u.Doc.Playback.Clips()) != own+2 {
		t.Errorf("after undoing, the clips are %v", u.Doc.Playback.Clips())
	}
}

func TestADroppedCharacterIsAskedAbout(t *testing.T) {
	u := open(t, "demo")
	u.dropFiles(write(t, t.TempDir(), "notes.txt", []byte("no model")))
	if messages := u.Texts("Toast"); len(messages) != 1 || !strings.Contains(messages[0], "notes.txt") {
		t.Errorf("a bad file says %q", messages)
	}
	u.dropFiles(bareDemo(t))
	u.Click("Open it")
	u.Until("the model", func() bool { return u.Doc.Name() == "fox.glb" })
	u.menu("Open the demo")
	u.Until("the demo", func() bool { return u.Doc.Name() == "demo" })
	u.Key("ctrl+o")
	u.Click("Places/" + u.Settings.Recent[0])
	u.Until("the recent model", func() bool { return u.Doc.Name() == "fox.glb" })
}

func TestASpecReloadsUnderItsSprings(t *testing.T) {
	u, folder := open(t, "demo"), filepath.Dir(bareDemo(t))
	save := func(frames string) string {
		return write(t, folder, "wag.spec.py",
			[]byte(`ANIMATION = {"animation": {"name": "wag", "duration_frames": `+frames+`,
			"input_armature": "fox.glb", "procedural_layers": [{"type": "sway", "target": "tail_1", "axis": "yaw", "period_frames": 10, "amplitude": 0.5}]}}`))
	}
	path := save("20")
	u.dropFiles(path)
	u.Until("the spec", func() bool { return u.Doc.Name() == "wag.spec.py" })
	u.Key("space")
	u.moves("a spring", "tail_8", u.springTheTail)
	duration := u.Doc.Playback.Clips()[0].Duration
	save("40")
	u.Until("the longer clip", func() bool { return u.Doc.Playback.Clips()[0].Duration > 1.5*duration })
	u.Key("ctrl+s")
	u.Sees("Saved")
	own, err := rig.Load(rig.PathBeside(path))
	if err != nil || len(own.Stacks) != 1 || len(own.Clips) > 0 || own.Model != "wag.spec.py" {
		t.Fatalf("the rig beside the spec: %v, %v", own, err)
	}
	before := u.Doc
	u.openByName(path)
	if u.Doc == before || !rig.Same(u.Doc.Rig().Stacks, before.Rig().Stacks) {
		t.Errorf("opened again, the rig is %s", u.Doc.Rig().Encode())
	}
}
