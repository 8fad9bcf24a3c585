package app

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
func bare(t *testing.T) *Document {
	t.Helper()
	path := filepath.Join(t.TempDir(), "fox.glb")
	if err := os.WriteFile(path, demo.GLB(), 0o644); err != nil {
		t.Fatal(err)
	}
	return opened(t, path)
}

func opened(t *testing.T, path string) *Document {
	t.Helper()
	d, err := Open(t.Context(), Source{Path: path})
	if err != nil {
		t.Fatal(err)
	}
	return d
}

func (d *Document) node(name string) int {
	node, _ := d.Skeleton().Lookup(name)
	return node
}

func (d *Document) tip() anim.Vec3 { return d.World()[d.node("tail_8")].T }

func (d *Document) springTheTail() {
	spring := rig.TypeOf(&rig.Spring{})
	d.SelectNames("tail_1")
	d.SelectChains()
	d.AddConstraint(spring)
}

func (d *Document) setDamping(damping float64) {
	d.Edit("Change damping", func(r *rig.Rig) { r.Stacks[0].Constraints[0].(*rig.Spring).Damping = rig.Constant(damping) })
}

func TestADragIsOneStep(t *testing.T) {
	d := bare(t)
	d.springTheTail()
	for _, drag := range [][]float64{{0.1, 0.2, 0.3}, {0.4, 0.6}, {0.9, 0.6}} { // the last ends where it began
		d.Hold(true)
		for _, damping := range drag {
			d.setDamping(damping)
		}
		d.Hold(false)
	}
	d.setDamping(0.6)
	if names, done := d.History(); !slices.Equal(names, []string{"Add Spring", "Change damping", "Change damping"}) || done != 3 {
		t.Errorf("the history is %q, with %d done", names, done)
	}
	d.Undo()
	if d.setDamping(2); d.RedoName() != "" {
		t.Error("an edit after an undo left something to redo")
	}
}

func TestAnyEditsUndoneGiveTheFirstRig(t *testing.T) {
	d := opened(t, "demo")
	first := d.Rig().Encode()
	rapid.Check(t, func(t *rapid.T) {
		pick := func(names []string) string { return rapid.SampledFrom(append(names, "none")).Draw(t, "name") }
		edits := []func(){
			func() { d.SelectNames(pick(d.Names(rig.RefersToNode))) },
			func() { d.AddConstraint(rapid.SampledFrom(rig.Types()).Draw(t, "type")) },
			func() { d.RemoveControl(pick([]string{"gaze", "control"})) },
			func() { d.RemoveProperty(pick(d.Names(rig.RefersToProperty))) },
			func() { _ = d.Rename(rig.RefersToNode, "gaze", pick([]string{"eye", "head"})) },
			func() { d.Hold(rapid.Bool().Draw(t, "held")) },
			d.AddStack, d.RemoveStack, d.AddControl, d.Undo, d.Redo,
		}
		for range 12 {
			edits[rapid.IntRange(0, len(edits)-1).Draw(t, "edit")]()
		}
		for d.UndoName() != "" {
			d.Undo()
		}
		if !bytes.Equal(d.Rig().Encode(), first) || d.Dirty() || d.Problem() != nil {
			t.Fatalf("undoing everything leaves %s (%v)", d.Rig().Encode(), d.Problem())
		}
	})
}

func TestARigThatDoesNotCompileKeepsThePoseAndIsNotSaved(t *testing.T) {
	d := bare(t)
	d.springTheTail()
	working := d.tip()
	d.Edit("Misspell", func(r *rig.Rig) { r.Stacks[0].Bones[0] = "tial_1" })
	if err := d.Problem(); err == nil || !strings.Contains(err.Error(), "did you mean") || d.tip() != working {
		t.Errorf("the problem is %v, and the tail moved by %g", err, d.tip().Dist(working))
	}
	if path, _ := d.SavePath(); d.Save(path) == nil {
		t.Error("a rig that would not open was saved")
	}
	if d.Undo(); d.Problem() != nil {
		t.Errorf("after undo: %v", d.Problem())
	}
}

func TestSavingBesideTheModelAndElsewhere(t *testing.T) {
	d := bare(t)
	d.springTheTail()
	beside, settled := d.SavePath()
	if filepath.Base(beside) != "fox.rig.json" || !settled || !d.Dirty() {
		t.Fatalf("it would be saved as %s (settled %v, dirty %v)", beside, settled, d.Dirty())
	}
	elsewhere := filepath.Join(t.TempDir(), "other.rig.json")
	for _, path := range []string{beside, elsewhere, elsewhere} {
		if err := d.Save(path); err != nil || d.Dirty() {
			t.Fatalf("saving: %v (dirty %v)", err, d.Dirty())
		}
		if again := opened(t, path); again.tip() != d.tip() {
			t.Errorf("%s opens with another pose", path)
		}
	}
	if d.Undo(); !d.Dirty() {
		t.Error("undoing past a save is not dirty")
	}
	if d.Save(d.Model().Path) == nil {
		t.Error("the rig was saved over the model")
	}
}

func TestARigThatAppearedBesideTheModelIsNotReplacedUnasked(t *testing.T) {
	d := bare(t)
	path, _ := d.SavePath()
	if err := os.WriteFile(path, []byte("{}"), 0o644); err != nil {
		t.Fatal(err)
	}
	if _, settled := d.SavePath(); settled {
		t.Error("it would be saved over")
	}
}

func TestTheStackFollowsTheSelection(t *testing.T) {
	d := bare(t)
	d.springTheTail()
	d.Select(d.node("tail_7"))
	d.SelectThrough(d.node("tail_5"))
	if got := d.SelectedNames(); !slices.Equal(got, []string{"tail_5", "tail_6", "tail_7"}) || d.Stack() != 0 || d.Active() != d.node("tail_5") {
		t.Fatalf("selected %v in stack %d", got, d.Stack())
	}
	if d.AddStack(); d.Stack() != 1 || d.Rig().Stacks[0].Name != "tail" || d.Rig().Stacks[1].Name != "tail_2" {
		t.Errorf("stack %d of %s", d.Stack(), d.Rig().Encode())
	}
	if d.Undo(); d.Stack() != 0 {
		t.Errorf("with its stack undone, the selection is in stack %d", d.Stack())
	}
	if d.Toggle(d.node("head")); d.Stack() != -1 {
		t.Errorf("a selection that no stack holds is in stack %d", d.Stack())
	}
}

func TestABlendKeepsItsPhaseAndMeetsBothClips(t *testing.T) {
	d := opened(t, "demo")
	walk, run := d.clipIndex("Walk"), d.clipIndex("Run")
	atThird := func(clip int) anim.Vec3 {
		d.SetClip(clip)
		d.Seek(d.Clips()[clip].Duration / 3)
		return d.tip()
	}
	running, walking := atThird(run), atThird(walk)
	for weight, want := range map[float64]anim.Vec3{1e-6: walking, 1 - 1e-6: running} {
		if d.SetBlend(run, weight); d.tip().Dist(want) > 1e-3 {
			t.Errorf("at weight %g the tail is %g from the clip's", weight, d.tip().Dist(want))
		}
	}
	d.SetBlend(run, 0.5)
	mean := (d.Clips()[walk].Duration + d.Clips()[run].Duration) / 2
	if math.Abs(d.Time()-mean/3) > 1e-6 || d.Dirty() {
		t.Errorf("half way it stands at %g s, want %g", d.Time(), mean/3)
	}
}

func TestPlayingAndSteppingWrap(t *testing.T) {
	d := opened(t, "demo")
	start, end := d.Span()
	if d.Advance(0.1); d.Time() != start {
		t.Error("time passed while paused")
	}
	d.SetPlaying(true)
	d.Speed = 0.5
	if d.Advance(2.5 * (end - start)); math.Abs(d.Time()-(start+(end-start)/4)) > 1e-9 {
		t.Errorf("a pass and a quarter ends at %g s", d.Time())
	}
	if allocations := testing.AllocsPerRun(10, func() { d.Advance(0.01) }); allocations > 0 {
		t.Errorf("a frame makes %g allocations", allocations)
	}
	d.Seek(start)
	if d.Step(-1); math.Abs(d.Time()-end) > 1e-6 || d.Playing() {
		t.Errorf("a step back from the start is at %g s", d.Time())
	}
}

func TestARigPastTheFileLimitsDoesNotReplaceTheSavedOne(t *testing.T) {
	d := bare(t)
	path, _ := d.SavePath()
	must(t, d.Save(path))
	d.Edit("Add a property", func(r *rig.Rig) { r.Properties = []rig.Property{{Name: strings.Repeat("long", 5<<20)}} })
	if err := d.Save(path); err == nil || !d.Dirty() {
		t.Errorf("saving gives %v", err)
	}
	opened(t, path)
}
