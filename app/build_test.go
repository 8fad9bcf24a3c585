package app_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"sinew/app"
	"sinew/app/project"
	"sinew/app/reskin/reskintest"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// withLibrary opens the demo with its clips twice, and shows the first of the imported ones.
func withLibrary(t *testing.T) (d *app.Document, p *pool, shown int) {
	t.Helper()
	d, _ = openFox(t, `{"version": 1, "clip_files": [{"file": "more.glb"}]}`)
	p, shown = newPool(t), len(d.Model().Clips)/2
	d.Playback.SetClip(shown)
	d.Attach(p.Jobs)
	return d, p, shown
}

func spaceArms(d *app.Document, degrees float64) {
	d.EditClipFile("Arm spacing", 0, func(f *rig.ClipFile) { f.ArmSpacing = degrees })
}

// builtAfresh returns the document that a rig gives with no history behind it.
func builtAfresh(t *testing.T, d *app.Document) *app.Document {
	t.Helper()
	fresh := opened(t, d.Model().Path)
	fresh.Replace("Copy", d.Rig())
	must(t, fresh.Problem())
	return fresh
}

func sameKeys(a, b *anim.Clip) bool { return reflect.DeepEqual(a.Tracks, b.Tracks) }

func TestTheClipOnShowIsFittedFirstAndExportWaitsForTheRest(t *testing.T) {
	d, p, shown := withLibrary(t)
	before, export := d.Model().Clips, app.NewExport(d)
	spaceArms(d, 20)
	want, got := builtAfresh(t, d).Model().Clips, d.Model().Clips
	if sameKeys(want[shown+1], before[shown+1]) {
		t.Fatal("the edit changes nothing")
	}
	if !sameKeys(got[shown], want[shown]) || !sameKeys(got[shown+1], before[shown+1]) || d.Settled() {
		t.Error("the edit did not fit just the clip on show")
	}
	export.Keep(bake.GLB, false)
	p.CancelAll() // as the user may, from the status bar
	export.Keep(bake.GLB, false)
	if len(p.Running()) > 0 || !export.Baking() {
		t.Error("the export did not wait for the other clips")
	}
	d.History.SetDragging(false)
	p.drain()
	if !d.Settled() || !sameKeys(d.Model().Clips[shown+1], want[shown+1]) {
		t.Error("the other clips did not catch up")
	}
}

func TestAnyRunOfDragsEndsAsAFreshBuildDoes(t *testing.T) {
	d, p, shown := withLibrary(t)
	rapid.Check(t, func(draws *rapid.T) {
		moves := []func(){
			func() { spaceArms(d, float64(rapid.IntRange(0, 2).Draw(draws, "degrees"))) },
			func() { d.History.SetDragging(rapid.Bool().Draw(draws, "held")) },
			func() { d.Playback.SetClip(shown + rapid.IntRange(-1, 1).Draw(draws, "clip")) },
			d.History.Undo, p.Poll, p.CancelAll,
		}
		for _, move := range rapid.SliceOfN(rapid.IntRange(0, len(moves)-1), 1, 4).Draw(draws, "moves") {
			moves[move]()
		}
		d.History.SetDragging(false)
		if !d.Program().Rig().Equal(d.Rig()) {
			draws.Fatal("after the drag, the program is not the rig's")
		}
		p.drain()
		if !d.Settled() || project.IsDraft(d.Model()) {
			draws.Fatal("the model is still a draft")
		}
	})
	for i, clip := range builtAfresh(t, d).Model().Clips {
		if !sameKeys(clip, d.Model().Clips[i]) {
			t.Errorf("%s is not as a fresh build has it", clip.Name)
		}
	}
}

func TestADragMovesAddedBonesInTheBackground(t *testing.T) {
	d, p := opened(t, reskintest.Dressed(1).Save(t, t.TempDir())), newPool(t)
	made, err := project.Auto(d.Model(), d.Rig(), project.AutoOptions{})
	must(t, err)
	d.Replace("Set up", made.Rig)
	d.Attach(p.Jobs)
	before := d.Model()

	d.History.SetDragging(true)
	for range 3 {
		d.Edit("Move the pin", func(r *rig.Rig) { r.AddBones[0].Pin.Y -= 0.02 })
	}
	if d.Model() != before || !d.Preview.Solving() {
		t.Fatal("the drag waited for the new weights")
	}
	p.drain()
	if !reflect.DeepEqual(d.Preview.Model().Skeleton.RestWorld(), builtAfresh(t, d).Model().Skeleton.RestWorld()) {
		t.Error("the bones on show are not those of the last edit")
	}
}
