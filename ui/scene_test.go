package ui

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/bake"
	"sinew/bake/testdata/judges"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

// tailJob is a model whose tail is to be tuned.
type tailJob struct {
	name, path  string
	clip, other string
	first, last string
}

func TestTuningATailAndExportingIt(t *testing.T) {
	tuneAndExport(t, tailJob{"demo", bareDemo(t), "Run", "Walk", "tail_1", "tail_8"})
}

func TestTuningTheWolf(t *testing.T) {
	tuneAndExport(t, tailJob{"wolf", sharedModel(t, "wolf.glb"), "Gallop", "Walk", "Tail1", "Tail8"})
}

func tuneAndExport(t *testing.T, job tailJob) {
	u := open(t, job.path)
	u.Click("Clips/"+job.other, "Clips/"+job.clip)
	u.idle()
	u.Key("3", "Home", "Right", "Right", "Right", "Right", "Right")
	u.Click("Show bones")
	unrigged := u.Pixels("Scene")
	u.Click("Show bones")

	u.Click("Tree/" + job.first)
	u.Holding("shift", func() { u.Click("Tree/" + job.last) })
	if got := u.Doc.Selection.Names(); len(got) != 8 {
		t.Fatalf("selected %v, want the 8 bones of the tail", got)
	}
	for _, label := range []string{"Copy Rotation", "Spring", "Limit Rotation"} {
		u.addConstraint(label)
	}
	u.wantOrder("copy_rotation", "spring", "limit_rotation")
	u.Click("Show bones")
	if changed := uitest.Changed(unrigged, u.Pixels("Scene")); changed < 200 {
		t.Errorf("the rig changed %d pixels of the mesh", changed)
	}
	u.Click("Show bones")

	u.dragFalloff(job)
	u.Snap(job.name + "-falloff")
	u.dragLimitAboveSpring(job)
	u.blend(job)
	u.CheckNothingClipped()
	u.Snap(job.name + "-blend")
	u.export(job)
}

func (u *user) wantOrder(types ...string) {
	u.t.Helper()
	var got []string
	for _, c := range u.Doc.Rig().Stacks[u.Doc.Selection.Stack()].Constraints {
		got = append(got, rig.TypeOf(c).Name)
	}
	if !slices.Equal(got, types) {
		u.t.Fatalf("the stack is %v, want %v", got, types)
	}
}

func (u *user) dragFalloff(job tailJob) {
	u.Click("Copy Rotation/Title")
	hot := kit.Heat(1)
	coldPixels := uitest.Colored(u.Pixels("Scene"), hot)
	_, steps := u.Doc.History.List()
	u.moves("dragging the falloff", job.last, func() { u.DragBy("Curve/Point 1", 0, -90) })
	if _, now := u.Doc.History.List(); now != steps+1 {
		u.t.Errorf("one drag made %d undo steps", now-steps)
	}
	if falloff := u.Doc.Rig().Stacks[0].Constraints[0].Base().Influence.Falloff; falloff.From != 1 {
		u.t.Errorf("dragged past the top, the falloff starts at %g", falloff.From)
	}
	if hotPixels := uitest.Colored(u.Pixels("Scene"), hot); hotPixels <= coldPixels {
		u.t.Errorf("the first bone did not turn the colour of 1: %d pixels, and %d before", hotPixels, coldPixels)
	}
}

func (u *user) dragLimitAboveSpring(job tailJob) {
	u.Click("Limit Rotation/Title")
	for _, field := range []string{"Min X", "Min Z"} {
		u.Fill("Limit Rotation/"+field, "-4")
	}
	u.Click("Limit Rotation/Title")
	u.moves("reordering", job.last, func() {
		u.Drag(uitest.Left, u.Find("Limit Rotation/Title").At(0.3, 0.5), u.Find("Spring/Title").At(0.3, 0.1))
	})
	u.wantOrder("copy_rotation", "limit_rotation", "spring")
	u.Click("Spring/Title")

	paused := u.Pixels("Scene")
	u.Key("space")
	u.Frames(4)
	u.Key("space")
	if changed := uitest.Changed(paused, u.Pixels("Scene")); changed < 1000 {
		u.t.Errorf("playing changed %d pixels", changed)
	}
}

func (u *user) blend(job tailJob) {
	length := func() float64 {
		u.idle()
		start, end := u.Doc.Playback.Span()
		return end - start
	}
	alone := length()
	u.Click("Blend with", "Options/"+job.other)
	u.moves("blending", job.last, func() { u.DragBy("Timeline/Blend", 40, 0) })
	other, weight := u.Doc.Playback.Blend()
	want := alone + weight*(u.Doc.Playback.Clips()[other].Duration-alone)
	if got := length(); weight <= 0.5 || weight >= 1 || math.Abs(got-want) > 1e-6 {
		u.t.Errorf("at weight %g the blend lasts %g s, want %g", weight, got, want)
	}
}

// export checks that the file plays in three.js as the viewport showed it.
func (u *user) export(job tailJob) {
	model := u.Doc.Model()
	u.Click("Toolbar/Export")
	u.Sees("worst error")
	const columns = 6
	cells := u.Texts("Report/Clips")
	if len(cells) < (columns-1)*len(model.Clips) || !slices.Contains(cells, job.other) {
		u.t.Errorf("the report does not cover all %d clips: %q", len(model.Clips), cells)
	}
	u.CheckNothingClipped()
	u.Snap(job.name + "-export")
	u.Click("Export/Export")
	u.Sees("Exported")
	u.Snap(job.name + "-done")

	output := strings.TrimSuffix(job.path, ".glb") + ".baked.glb"
	if exported, err := assets.Load(output); err != nil || len(exported.Clips) != len(model.Clips) {
		u.t.Fatalf("reading the export: %v", err)
	}
	if entries, _ := os.ReadDir(filepath.Dir(output)); len(entries) != 2 {
		u.t.Errorf("the folder holds %v, want the model and its export", entries)
	}
	u.Click("Clips/" + job.clip)
	u.idle()
	u.Key("Right", "Right", "Right")
	u.t.Run("three.js", func(t *testing.T) { u.matchesThree(t, output) })
}

func (u *user) matchesThree(t *testing.T, file string) {
	if faults := judges.Validate(t, file, u.Doc.Model().Path); len(faults[0]) > len(faults[1]) {
		t.Errorf("the validator finds: %v", faults[0])
	}
	model := u.Doc.Model()
	played := judges.Vertices(t, file, u.Doc.Preview.Run().Motion().Name, u.Doc.Playback.Time())[0]
	var seen []anim.Vec3
	for i := range model.Parts {
		seen = model.Deform(seen, &model.Parts[i], u.Doc.Preview.World(), u.Doc.Preview.Pose().Weights)
	}
	if len(played) != len(seen) {
		t.Fatalf("three.js has %d vertices, and the viewport %d", len(played), len(seen))
	}
	worst := 0.0
	for i := range seen {
		worst = max(worst, seen[i].Dist(played[i]))
	}
	if tolerance := bake.DefaultTolerance(model); worst > tolerance {
		t.Errorf("a vertex is %g from where the viewport had it; the tolerance is %g", worst, tolerance)
	}
}
