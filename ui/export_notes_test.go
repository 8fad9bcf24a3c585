package ui

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/rig"
)

// twoRootedDemo writes the demo's model with its tail as a second root, and returns its path.
func twoRootedDemo(t *testing.T) string {
	t.Helper()
	model, err := assets.Load(write(t, t.TempDir(), "fox.glb", demo.GLB()))
	if err != nil {
		t.Fatal(err)
	}
	nodes := slices.Clone(model.Skeleton.Nodes)
	tail, _ := model.Skeleton.Lookup("tail_1")
	nodes[tail].Parent = -1
	if model.Skeleton, err = anim.NewSkeleton(nodes); err != nil {
		t.Fatal(err)
	}
	data, err := assets.Build(model)
	if err != nil {
		t.Fatal(err)
	}
	return write(t, t.TempDir(), "fox.glb", data)
}

func TestTheStatusBarCountsWhatTheExportWarnsOf(t *testing.T) {
	u := open(t, twoRootedDemo(t))
	u.Click("Toolbar/Export", "Settings/Profile", "Profile/Unity")
	roots := u.checked("several-roots")
	if len(roots) != 1 || roots[0].Severity != check.Warning {
		t.Fatalf("found %+v", roots)
	}
	u.Sees("2 root bones")
	u.Sees("Every track is reduced")
	if u.Shows("Unreal") || u.Shows("No problems") {
		t.Errorf("the dialog says %q, and the status bar %q", u.Texts("Notes"), u.Texts("Status"))
	}
	u.Sees("1 problem")
	u.Click("Settings/Profile", "Profile/Unreal")
	u.Sees("Unreal adds")
	u.Click("Export/Close", "Status/Problem count", "several-roots 1/Go")
	u.Sees("root motion needs a single one")
}

func TestTheExportIsOnTheFlatUntilItIsAskedOntoTheGround(t *testing.T) {
	u := open(t, "demo")
	u.Click("Toolbar/Export")
	if u.idle(); u.Has("On the rig's ground") {
		t.Error("flat ground is offered")
	}
	u.Do(func() { u.doc.Edit("Slope", func(r *rig.Rig) { r.Ground.Shape = "slope" }) })
	u.Sees("baked on the flat")
	if u.idle(); u.Has("Preview/Terrain") {
		t.Error("the preview shows ground that is not baked")
	}
	u.Click("Settings/On the rig's ground")
	u.idle()
	u.Find("Preview/Terrain")
	if u.Shows("baked on the flat") {
		t.Error("it is still said to be flat")
	}
	u.CheckNothingClipped()
	u.Snap("export-ground")
}

func TestTheExportNumbersFramesAsTheTimelineDoesAndSaysWhatResamplingLoses(t *testing.T) {
	u := open(t, variedDemo(t, retimed(func(time float32) float32 { return time*30/24 + 2 })))
	u.Find("Timeline/Playhead at 48")
	u.Click("Toolbar/Export", "Settings/Profile", "Profile/Godot")
	u.Sees("Resampling from 24 to 30 fps: the skin moves by up to")
	u.Find("Timeline/Playhead at 60")
	cells := u.Texts("Report/Clips")
	var frame int
	_, number, _ := strings.Cut(cells[len(cells)-1], "frame ")
	if _, err := fmt.Sscan(number, &frame); err != nil || frame < 60 || frame > frameNumber(u.doc, u.doc.LastFrame()) {
		t.Errorf("the worst error is at %q", cells)
	}
	u.Click("Settings/Frame range")
	if got := u.doc.Rig().Export.Frames; got[0] != 60 {
		t.Errorf("the whole clip is frames %v", got)
	}
}

func TestAnExportSaysThatItKeepsAnotherProgramsFile(t *testing.T) {
	u := open(t, bareDemo(t))
	art := write(t, t.TempDir(), "art.glb", []byte("the artist's"))
	u.Click("Toolbar/Export")
	u.Fill("Output", art)
	u.Click("Export/Export")
	u.Sees("It will be kept")
	u.Click("Replace the file?/Replace")
	u.Sees("Kept what was there as " + filepath.Base(art) + ".bak")
	if data, _ := os.ReadFile(art + ".bak"); string(data) != "the artist's" {
		t.Errorf("the backup holds %q", data)
	}
}
