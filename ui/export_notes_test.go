package ui

import (
	"fmt"
	"math"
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
	"sinew/ui/internal/widget"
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
	model.Skeleton, err = anim.NewSkeleton(nodes)
	if err != nil {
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
	u.Snap("export-unity")
	u.Click("Settings/Profile", "Profile/Unreal")
	u.Sees("Unreal adds")
	u.Click("Export/Close", "Status/Problem count", "several-roots 1/Go")
	u.Sees("root motion needs a single one")
}

func TestTheExportIsOnTheFlatUntilItIsAskedOntoTheGround(t *testing.T) {
	u := open(t, "demo")
	u.Click("Toolbar/Export")
	u.idle()
	if u.Has("On the rig's ground") {
		t.Error("flat ground is offered")
	}
	u.Do(func() { u.Doc.Edit("Slope", func(r *rig.Rig) { r.Ground.Slope = 15 }) })
	u.Sees("baked on the flat")
	u.idle()
	if u.Has("Preview/Terrain") {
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
	u.Click("Export/Close")
	u.Do(func() { u.ShowPanel("Ground") })
	u.Sees("Every clip is exported on this ground")
	u.Key("ctrl+z")
	u.Sees("clips on the flat")
	u.Snap("ground-panel")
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
	_, err := fmt.Sscan(number, &frame)
	if err != nil || frame < 60 || frame > widget.FrameNumber(u.Doc, u.Doc.Playback.LastFrame()) {
		t.Errorf("the worst error is at %q", cells)
	}
	u.Click("Settings/Frame range")
	if got := u.Doc.Rig().Export.Frames; got[0] != 60 {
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

// lamp is a textured triangle whose picture is not there, with a camera that is on no node.
const lamp = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"name": "lamp", "mesh": 0}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
	"materials": [{"emissiveTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "glow.png"}],
	"cameras": [{"name": "spare", "type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3",
		"min": [0, 0, 0], "max": [1, 1, 0]}],
	"bufferViews": [{"buffer": 0, "byteLength": 36}],
	"buffers": [{"byteLength": 36,
		"uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}`

func TestTheExportListsMissingTexturesAndWhatFBXLeavesOut(t *testing.T) {
	u := open(t, write(t, t.TempDir(), "lamp.gltf", []byte(lamp)))
	u.Click("Toolbar/Export")
	u.Sees(`The texture "glow.png" is missing`)
	if found := u.checked("missing-texture"); len(found) != 1 || u.Shows("No problems") {
		t.Errorf("the status bar says %q of %+v", u.Texts("Status"), found)
	}
	const dropped = `Camera "spare" is on no node`
	if u.Shows(dropped) {
		t.Error("a GLB is said to lose the camera")
	}
	u.Click("Export/Format", "Format/FBX")
	u.Sees(dropped)
	u.Snap("export-fbx")
}

func TestTheExportTrimsAndClosesALoopUntilItIsToldNotTo(t *testing.T) {
	u := open(t, variedDemo(t, func(clip *anim.Clip) {
		retimed(func(time float32) float32 { return time + 1 })(clip)
		for i := range clip.Tracks { // the closing key goes
			track := &clip.Tracks[i]
			if keys := len(track.Times); keys > 2 {
				track.Times, track.Values = track.Times[:keys-1], track.Values[:len(track.Values)/keys*(keys-1)]
			}
		}
	}))
	exported := func() (start, length float64) {
		u.Click("Export/Export")
		u.Until("the export", func() bool { return !u.Has("Export/Close") })
		model, err := assets.Load(strings.TrimSuffix(u.Doc.Model().Path, ".glb") + ".baked.glb")
		if err != nil {
			t.Fatal(err)
		}
		start, end := model.Clips[0].Span()
		return start, end - start
	}
	first, last := u.Doc.Model().Clips[0].Span()
	u.Click("Toolbar/Export")
	u.Sees("Clips start at time 0, and loops are closed")
	if start, length := exported(); start != 0 || math.Abs(length-(last-first)-1.0/30) > 1e-4 {
		t.Errorf("keys from %g to %g s were written from %g s, for %g s", first, last, start, length)
	}
	u.Click("Toolbar/Export", "Timing/Timing", "Timing/Trim", "Timing/Close loops")
	u.Sees("“Close loops” appends the closing key")
	if start, length := exported(); start != first || math.Abs(length-(last-first)) > 1e-4 {
		t.Errorf("keys from %g to %g s were kept from %g s, for %g s", first, last, start, length)
	}
	u.Click("Toolbar/Export", "Settings/Profile", "Profile/Unity")
	u.Sees("Clips start at time 0, and loops keep any gap")
}
