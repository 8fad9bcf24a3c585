package ui

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// variedDemo writes the demo's model with its walk alone, varied, and returns its path.
func variedDemo(t *testing.T, vary func(*anim.Clip)) string {
	t.Helper()
	model, err := assets.Load(assets.DemoPath)
	if err != nil {
		t.Fatal(err)
	}
	clip := *model.Clips[1]
	clip.Tracks = slices.Clone(clip.Tracks)
	vary(&clip)
	data, err := model.EncodeGLB([]assets.ExportClip{{Clip: &clip}}, assets.EncodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return write(t, t.TempDir(), "fox.glb", data)
}

func retimed(change func(time float32) float32) func(*anim.Clip) {
	return func(clip *anim.Clip) {
		for i := range clip.Tracks {
			times := slices.Clone(clip.Tracks[i].Times)
			for k, time := range times {
				times[k] = change(time)
			}
			clip.Tracks[i].Times = times
		}
	}
}

func TestFramesAreNumberedAsChecksNumberThem(t *testing.T) {
	u := open(t, variedDemo(t, retimed(func(time float32) float32 { return time + 2 })))
	u.Find("Timeline/Playhead at 60")
	u.selectNames("head")
	u.Key("Right", "i")
	u.Click("Dope sheet/head at 61")
	u.Fill("Selected/Frame", "70")
	if keys := u.Doc.Keys.Of(app.Channel{Name: "head"}); len(keys) != 1 || math.Abs(keys[0].Time*30-70) > 1e-3 {
		t.Errorf("a key on frame 70 is %+v", keys)
	}

	u.Key("ctrl+z", "ctrl+z")
	u.crossThePole("forearm.L", "Walk")
	flips := u.checked("ik-flip")
	if len(flips) != 1 || flips[0].Frame < 60 {
		t.Fatalf("found %+v", flips)
	}
	flip := flips[0]
	u.Click("Status/Problem count", "ik-flip 1/Go")
	u.Sees(fmt.Sprint("frame ", flip.Frame))
	u.Find(fmt.Sprint("Timeline/Playhead at ", flip.Frame))
}

func TestAFindingsFrameIsTheTimelinesWhereTheProfileResamples(t *testing.T) {
	u := open(t, variedDemo(t, retimed(func(time float32) float32 { return (time*30 + 1) / 24 })))
	u.Do(func() { u.Doc.Edit("Profile", func(r *rig.Rig) { r.Export.Profile = "godot" }) })
	u.crossThePole("forearm.L", "Walk")
	flips := u.checked("ik-flip")
	printed, err := check.Check(t.Context(), u.Doc.Program(), u.Doc.Rig(), check.Options{FPS: 30})
	if err != nil || len(flips) != 1 || flips[0].Frame != printed.Findings[0].Frame {
		t.Fatalf("the window finds %+v, and check %+v (%v)", flips, printed, err)
	}
	u.Click("Status/Problem count", "ik-flip 1/Go")
	u.Find(fmt.Sprint("Timeline/Playhead at ", flips[0].Frame))
}

func TestAKeyOnEveryFrameOfALongClipIsDrawnOnlyWhereItShows(t *testing.T) {
	u := open(t, variedDemo(t, retimed(func(time float32) float32 { return time * 600 })))
	track := rig.NodeTrack{Node: "head", Keys: make([]rig.PoseKey, 18000)}
	for i := range track.Keys {
		track.Keys[i] = rig.Default[rig.PoseKey]()
		track.Keys[i].Time = float64(i) / 30
	}
	u.Do(func() {
		u.Doc.Keys.EditSettings("Key", func(s *rig.ClipSettings) { s.Tracks = []rig.NodeTrack{track} })
		u.ShowPanel(shell.DopeSheetTitle)
	})
	u.idle()
	drawn := len(slices.DeleteFunc(kit.Items(), func(item kit.Item) bool {
		return !strings.Contains(item.Path, "head at ")
	}))
	if width := int(u.Find("Dope sheet/Keys").Width()); drawn < width/4 || drawn > width {
		t.Errorf("%d keys are drawn across %d pixels", drawn, width)
	}
	u.Key("ctrl+a")
	if len(u.sheet.Chosen) != len(track.Keys) {
		t.Errorf("%d keys can be selected", len(u.sheet.Chosen))
	}
}

func TestThinningALongCurveKeepsItsSpikes(t *testing.T) {
	path := make([]imgui.Vec2, 18000)
	for i := range path {
		path[i].X = float32(i) / 18
	}
	path[9001].Y, path[9002].Y = -5, 7
	kept := kit.Thin(path, 400, 600)
	if len(kept) > 2*202 || !slices.Contains(kept, path[9001]) ||
		!slices.Contains(kept, path[9002]) || kept[0].X >= 400 || kept[len(kept)-1].X < 600 {
		t.Errorf("it kept %v", kept)
	}
}
