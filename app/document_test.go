package app_test

import (
	"bytes"
	"flag"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"sinew/app"
	"sinew/app/edits"
	"sinew/assets/demo"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func TestMain(m *testing.M) {
	for name, value := range map[string]string{"rapid.seed": "1", "rapid.checks": "10", "rapid.nofailfile": "true"} {
		_ = flag.Set(name, value) // rapid declares them
	}
	os.Exit(m.Run())
}

// bare opens the demo's model with no rig, from a new folder.
func bare(t *testing.T) *app.Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fox.glb")
	if err := os.WriteFile(path, demo.GLB(), 0o644); err != nil {
		t.Fatal(err)
	}
	return opened(t, path)
}

func opened(t *testing.T, path string) *app.Document {
	t.Helper()
	d, err := app.Open(t.Context(), app.Source{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func node(d *app.Document, name string) int {
	node, _ := d.Skeleton().Lookup(name)
	return node
}

func tip(d *app.Document) anim.Vec3 { return d.Preview.World()[node(d, "tail_8")].T }

func springTheTail(d *app.Document) {
	spring := rig.TypeOf(&rig.Spring{})
	d.Selection.SetNames("tail_1")
	d.Selection.AddChains()
	edits.AddConstraint(d, spring)
}

func setDamping(d *app.Document, damping float64) {
	d.Edit("Change damping", func(r *rig.Rig) {
		r.Stacks[0].Constraints[0].(*rig.Spring).Damping = rig.Constant(damping)
	})
}

func TestADragIsOneStep(t *testing.T) {
	d := bare(t)
	springTheTail(d)
	for _, drag := range [][]float64{{0.1, 0.2, 0.3}, {0.4, 0.6}, {0.9, 0.6}} { // the last ends where it began
		d.History.SetDragging(true)
		for _, damping := range drag {
			setDamping(d, damping)
		}
		d.History.SetDragging(false)
	}
	setDamping(d, 0.6)
	names, done := d.History.List()
	if !slices.Equal(names, []string{"Add Spring", "Change damping", "Change damping"}) || done != 3 {
		t.Errorf("the history is %q, with %d done", names, done)
	}
	d.History.Undo()
	setDamping(d, 2)
	if d.History.RedoName() != "" {
		t.Error("an edit after an undo left something to redo")
	}
}

func TestAnyEditsUndoneGiveTheFirstRig(t *testing.T) {
	d := opened(t, "demo")
	first := d.Rig().Encode()
	rapid.Check(t, func(t *rapid.T) {
		pick := func(names []string) string { return rapid.SampledFrom(append(names, "none")).Draw(t, "name") }
		edits := []func(){
			func() { d.Selection.SetNames(pick(d.Names(rig.RefersToNode))) },
			func() { edits.AddConstraint(d, rapid.SampledFrom(rig.Types()).Draw(t, "type")) },
			func() { edits.RemoveControl(d, pick([]string{"gaze", "control"})) },
			func() { edits.RemoveProperty(d, pick(d.Names(rig.RefersToProperty))) },
			func() { _ = d.Rename(rig.RefersToNode, "gaze", pick([]string{"eye", "head"})) },
			func() { d.History.SetDragging(rapid.Bool().Draw(t, "held")) },
			func() { edits.AddStack(d) }, func() { edits.RemoveStack(d) },
			func() { edits.AddControl(d) }, d.History.Undo, d.History.Redo,
		}
		for range 12 {
			edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]()
		}
		for d.History.UndoName() != "" {
			d.History.Undo()
		}
		if !bytes.Equal(d.Rig().Encode(), first) || d.File.Dirty() || d.Problem() != nil {
			t.Fatalf("undoing everything leaves %s (%v)", d.Rig().Encode(), d.Problem())
		}
	})
}

func TestARigThatDoesNotCompileKeepsThePoseAndIsNotSaved(t *testing.T) {
	d := bare(t)
	springTheTail(d)
	working := tip(d)
	d.Edit("Misspell", func(r *rig.Rig) { r.Stacks[0].Bones[0] = "tial_1" })
	if err := d.Problem(); err == nil || !strings.Contains(err.Error(), "did you mean") || tip(d) != working {
		t.Errorf("the problem is %v, and the tail moved by %g", err, tip(d).Dist(working))
	}
	if path, _ := d.File.SavePath(); d.File.Save(path) == nil {
		t.Error("a rig that would not open was saved")
	}
	d.History.Undo()
	if d.Problem() != nil {
		t.Errorf("after undo: %v", d.Problem())
	}
}

func TestSavingBesideTheModelAndElsewhere(t *testing.T) {
	d := bare(t)
	springTheTail(d)
	beside, settled := d.File.SavePath()
	if filepath.Base(beside) != "fox.rig.json" || !settled || !d.File.Dirty() {
		t.Fatalf("it would be saved as %s (settled %v, dirty %v)", beside, settled, d.File.Dirty())
	}
	elsewhere := filepath.Join(t.TempDir(), "other.rig.json")
	for _, path := range []string{beside, elsewhere, elsewhere} {
		if err := d.File.Save(path); err != nil || d.File.Dirty() {
			t.Fatalf("saving: %v (dirty %v)", err, d.File.Dirty())
		}
		if again := opened(t, path); tip(again) != tip(d) {
			t.Errorf("%s opens with another pose", path)
		}
	}
	d.History.Undo()
	if !d.File.Dirty() {
		t.Error("undoing past a save is not dirty")
	}
	if d.File.Save(d.Model().Path) == nil {
		t.Error("the rig was saved over the model")
	}
}

func TestARigThatAppearedBesideTheModelIsNotReplacedUnasked(t *testing.T) {
	d := bare(t)
	path, _ := d.File.SavePath()
	if err := os.WriteFile(path, []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, settled := d.File.SavePath(); settled {
		t.Error("it would be saved over")
	}
}

func TestTheStackFollowsTheSelection(t *testing.T) {
	d := bare(t)
	springTheTail(d)
	d.Selection.Set(node(d, "tail_7"))
	d.Selection.AddThrough(node(d, "tail_5"))
	got := d.Selection.Names()
	if !slices.Equal(got, []string{"tail_5", "tail_6", "tail_7"}) ||
		d.Selection.Stack() != 0 || d.Selection.Active() != node(d, "tail_5") {
		t.Fatalf("selected %v in stack %d", got, d.Selection.Stack())
	}
	edits.AddStack(d)
	if d.Selection.Stack() != 1 || d.Rig().Stacks[0].Name != "tail" || d.Rig().Stacks[1].Name != "tail_2" {
		t.Errorf("stack %d of %s", d.Selection.Stack(), d.Rig().Encode())
	}
	d.History.Undo()
	if d.Selection.Stack() != 0 {
		t.Errorf("with its stack undone, the selection is in stack %d", d.Selection.Stack())
	}
	d.Selection.Toggle(node(d, "head"))
	if d.Selection.Stack() != -1 {
		t.Errorf("a selection that no stack holds is in stack %d", d.Selection.Stack())
	}
}

func TestABlendKeepsItsPhaseAndMeetsBothClips(t *testing.T) {
	d := opened(t, "demo")
	walk, run := app.ClipIndex(&d.Playback, "Walk"), app.ClipIndex(&d.Playback, "Run")
	atThird := func(clip int) anim.Vec3 {
		d.Playback.SetClip(clip)
		d.Playback.Seek(d.Playback.Clips()[clip].Duration / 3)
		return tip(d)
	}
	running, walking := atThird(run), atThird(walk)
	for weight, want := range map[float64]anim.Vec3{1e-6: walking, 1 - 1e-6: running} {
		d.Playback.SetBlend(run, weight)
		if tip(d).Dist(want) > 1e-3 {
			t.Errorf("at weight %g the tail is %g from the clip's", weight, tip(d).Dist(want))
		}
	}
	d.Playback.SetBlend(run, 0.5)
	mean := (d.Playback.Clips()[walk].Duration + d.Playback.Clips()[run].Duration) / 2
	if math.Abs(d.Playback.Time()-mean/3) > 1e-6 || d.File.Dirty() {
		t.Errorf("half way it stands at %g s, want %g", d.Playback.Time(), mean/3)
	}
}

func TestPlayingAndSteppingWrap(t *testing.T) {
	d := opened(t, "demo")
	start, end := d.Playback.Span()
	d.Playback.Advance(0.1)
	if d.Playback.Time() != start {
		t.Error("time passed while paused")
	}
	d.Playback.SetPlaying(true)
	d.Playback.Speed = 0.5
	d.Playback.Advance(2.5 * (end - start))
	if math.Abs(d.Playback.Time()-(start+(end-start)/4)) > 1e-9 {
		t.Errorf("a pass and a quarter ends at %g s", d.Playback.Time())
	}
	if allocations := testing.AllocsPerRun(10, func() { d.Playback.Advance(0.01) }); allocations > 0 {
		t.Errorf("a frame makes %g allocations", allocations)
	}
	d.Playback.Seek(start)
	d.Playback.StepFrames(-1)
	if math.Abs(d.Playback.Time()-end) > 1e-6 || d.Playback.Playing() {
		t.Errorf("a step back from the start is at %g s", d.Playback.Time())
	}
}

func TestARigPastTheFileLimitsDoesNotReplaceTheSavedOne(t *testing.T) {
	d := bare(t)
	path, _ := d.File.SavePath()
	must(t, d.File.Save(path))
	d.Edit("Add a property", func(r *rig.Rig) { r.Properties = []rig.Property{{Name: strings.Repeat("long", 5<<20)}} })
	if err := d.File.Save(path); err == nil || !d.File.Dirty() {
		t.Errorf("saving gives %v", err)
	}
	opened(t, path)
}
