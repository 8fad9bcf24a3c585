package app_test

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"sinew/app"
	"sinew/app/edits"
	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver/rig"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openFox opens a copy of the demo's model, in a new folder, with a rig.
func openFox(t *testing.T, rigText string) (d *app.Document, folder string) {
	t.Helper()
	folder = t.TempDir()
	must(t, os.WriteFile(filepath.Join(folder, "fox.glb"), demo.GLB(), 0o644))
	must(t, os.WriteFile(filepath.Join(folder, "more.glb"), demo.GLB(), 0o644))
	must(t, os.WriteFile(filepath.Join(folder, "fox.rig.json"), []byte(rigText), 0o644))
	d, err := app.Open(t.Context(), app.Source{Path: filepath.Join(folder, "fox.glb")})
	must(t, err)
	return d, folder
}

func TestClipFilesAreFoundAfterSavingElsewhere(t *testing.T) {
	d, _ := openFox(t, `{"version": 1, "clip_files": [{"file": "more.glb"}]}`)
	path := filepath.Join(t.TempDir(), "moved.rig.json")
	must(t, d.File.Save(path))
	again, err := app.Open(t.Context(), app.Source{Path: path})
	must(t, err)
	own := len(d.Playback.Clips()) / 2
	if d.File.Dirty() || again.Problem() != nil || !slices.Equal(again.Playback.Clips(), d.Playback.Clips()) ||
		d.Playback.Clips()[own].Label != "more|"+d.Playback.Clips()[0].Label {
		t.Errorf("the clips are %v: %v", again.Playback.Clips(), again.Problem())
	}
}

func TestARigOpensWithoutAClipFileSoThatItCanBeRemoved(t *testing.T) {
	d, _ := openFox(t, `{"version": 1, "clip_files": [{"file": "gone.glb"}]}`)
	if err := d.Problem(); err == nil || !strings.Contains(err.Error(), "gone.glb") {
		t.Fatalf("the problem is %v", err)
	}
	d.RemoveClipFile(0)
	must(t, d.Problem())
}

func TestRemappingCanDropEveryKindOfUse(t *testing.T) {
	d, _ := openFox(t,
		`{"version": 1, "bones": {"wing": {}}, "controls": [{"name": "c", "parent": "wing"}], "colliders": [{"bone": "wing"}],
		"stacks": [{"bones": ["rig:Tail_1", "wing", "tail_3"], "constraints": [{"type": "damped_track", "target": "wing", "influence": [1, 0.5, 0.2]}]}],
		"clips": [{"clip": "both"}], "mixes": [{"name": "both", "layers": [{"clip": "Swim", "bones": ["wing"]}]}]}`)
	d.Remap(d.Missing())
	must(t, d.Problem())
	r := d.Rig()
	if !slices.Equal(r.Stacks[0].Bones, []string{"tail_1", "tail_3"}) ||
		!slices.Equal(r.Stacks[0].Constraints[0].Base().Influence.PerBone, []float64{1, 0.2}) ||
		len(r.Mixes)+len(r.Clips)+len(r.Bones)+len(r.Colliders) > 0 {
		t.Errorf("the rig is %s", r.Encode())
	}
}

func TestPasteFitsAnotherChainAndCharacter(t *testing.T) {
	d, _ := openFox(t, `{"version": 1}`)
	d.Selection.SetNames("tail_1", "tail_2", "tail_3", "tail_4", "tail_5")
	pasted, err := edits.Paste(d,
		`{"version": 1, "properties": {"sway": 0.5}, "controls": [{"name": "gaze", "parent": "mixamorig:Head"}],
		"stacks": [{"bones": ["a", "b", "c"], "constraints": [
			{"type": "spring", "frequency": [1, 2, 4], "influence": {"property": "sway"}},
			{"type": "damped_track", "target": "gaze"}, {"type": "copy_rotation", "target": "wing"}]}]}`, false)
	must(t, err)
	must(t, d.Problem())
	r := d.Rig()
	got := r.Stacks[0].Constraints[0].(*rig.Spring).Frequency.PerBone
	if !slices.Equal(got, []float64{1, 1.5, 2, 3, 4}) ||
		!slices.Equal(pasted.Parts[edits.Lacking], []edits.Part{{Kind: "bone", Name: "wing"}}) ||
		r.Controls[0].Parent != "head" || len(r.Properties) != 1 {
		t.Errorf("%+v, leaving %s", pasted, r.Encode())
	}
	_, err = edits.Paste(d, `{"type": "delay"},`, true)
	if err != nil || len(d.Rig().Stacks[0].Constraints) != 1 {
		t.Errorf("a bare constraint: %v", err)
	}
	for _, bad := range []string{
		"", `{"type": "sprung"}`, `{"type": "spring", "damping": -1}`, `{"version": 1, "type": 3`,
	} {
		before := d.Rig()
		if _, err := edits.Paste(d, bad, false); err == nil || d.Rig() != before {
			t.Errorf("%q was pasted", bad)
		}
	}
}

func TestEachWindowKeepsItsOwnWorkEvenIfItDoesNotCompile(t *testing.T) {
	d, _ := openFox(t, `{"version": 1}`)
	folder, windows := t.TempDir(), map[string]*app.Autosave{}
	for _, name := range []string{"one", "two"} {
		d.Edit("Break", func(r *rig.Rig) { r.Properties = []rig.Property{{Name: name}, {Name: name}} })
		windows[name] = app.NewAutosave(folder, func() {})
		must(t, windows[name].Keep(d))
		_, err := windows[name].Flush()
		must(t, err)
	}
	windows["two"].Close(false)
	found := app.Recoveries(folder)
	windows["one"].Close(true)
	if len(found) != 1 || !found[0].IsFor(d) {
		t.Fatalf("found %v", found)
	}
	recovered, err := found[0].Open(t.Context())
	must(t, err)
	if !bytes.Equal(recovered.Rig().Encode(), d.Rig().Encode()) || recovered.Problem() == nil {
		t.Errorf("recovered %s", recovered.Rig().Encode())
	}
	found[0].Discard()
	if left, _ := os.ReadDir(folder); len(left) > 0 {
		t.Errorf("left behind: %v", left)
	}
}

func TestAFolderThatIsMadeAgainIsStillWatched(t *testing.T) {
	d, folder := openFox(t, `{"version": 1}`)
	woken := make(chan struct{}, 16)
	watcher := app.NewWatcher(func() { woken <- struct{}{} })
	defer watcher.Close()
	changes := func(what string, err error) {
		t.Helper()
		must(t, err)
		select {
		case <-woken:
		case <-time.After(time.Minute):
		}
		if !watcher.Changed(d) {
			t.Fatalf("%s went unnoticed", what)
		}
	}
	if watcher.Changed(d) {
		t.Fatal("nothing has changed yet")
	}
	changes("deleting", os.RemoveAll(folder))
	must(t, os.Mkdir(folder, 0o755))
	changes("writing", assets.WriteFile(d.Model().Path, demo.GLB()))
}

func TestATakeIsNotMistakenForAMissingClip(t *testing.T) {
	d, _ := openFox(t, `{"version": 1, "stacks": [{"bones": ["wing"]}], "takes": [{"name": "Lap", "course": "start"}],
		"clips": [{"clip": "Lap", "tracks": [{"node": "head", "keys": [{"time": 0, "rotation": [9, 0, 0]}]}]}]}`)
	d.Remap(d.Missing())
	must(t, d.Problem())
	if len(d.Rig().Clips) != 1 || d.Rig().Clips[0].Clip != "Lap" {
		t.Errorf("the take's keys are lost: %s", d.Rig().Encode())
	}
}

func TestSpringsForgetAColliderThatGoesWithItsControl(t *testing.T) {
	d, _ := openFox(t, `{"version": 1, "controls": [{"name": "prop"}],
		"colliders": [{"name": "ball", "bone": "prop"}, {"name": "skull", "bone": "head"}],
		"stacks": [{"bones": ["tail_1"], "constraints": [{"type": "spring", "colliders": ["ball"]}]},
			{"bones": ["tail_2"], "constraints": [{"type": "spring", "colliders": ["ball", "skull"]}]}]}`)
	edits.RemoveControl(d, "prop")
	must(t, d.Problem())
	first, second := d.Rig().Stacks[0].Constraints[0].(*rig.Spring), d.Rig().Stacks[1].Constraints[0].(*rig.Spring)
	if first.Collide || !second.Collide || !slices.Equal(second.Colliders, []string{"skull"}) {
		t.Errorf("the rig is %s", d.Rig().Encode())
	}
}

func TestRemovingAMixTakesThoseThatPlayNothingElse(t *testing.T) {
	d, _ := openFox(t,
		`{"version": 1, "export": {"clips": ["a", "b", "Walk"]}, "mixes": [{"name": "a", "layers": [{"clip": "Walk"}]},
		{"name": "b", "layers": [{"clip": "a"}]}, {"name": "c", "layers": [{"clip": "a"}, {"clip": "b"}]}, {"name": "d", "layers": [{"clip": "Run"}, {"clip": "b"}]}]}`)
	edits.RemoveMix(d, 0)
	must(t, d.Problem())
	r := d.Rig()
	if len(r.Mixes) != 1 || len(r.Mixes[0].Layers) != 1 || !slices.Equal(r.Export.Clips, []string{"Walk"}) {
		t.Errorf("the rig is %s", r.Encode())
	}
}

func TestSavingLeavesANewerVersionsRig(t *testing.T) {
	const newer = `{"version": 2, "muscles": []}`
	d, _ := openFox(t, `{"version": 1}`)
	must(t, os.WriteFile(d.File.Path(), []byte(newer), 0o600))
	if err := d.File.Save(d.File.Path()); err == nil || string(app.ReadText(d.File.Path())) != newer {
		t.Errorf("saving gave %v, and left %s", err, app.ReadText(d.File.Path()))
	}
	must(t, d.File.Save(filepath.Join(t.TempDir(), "other.rig.json")))
}
