package ui

import (
	"testing"

	"sinew/solver/anim"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/platform"
	"sinew/ui/internal/uitest"
	"sinew/ui/internal/widget"
)

// tipsOnSheet returns where a bone starts in each of the sheet's characters.
func (u *user) tipsOnSheet(bone string) (tips []anim.Vec3) {
	u.idle()
	for _, instance := range u.viewport.Scene.Instances {
		tips = append(tips, instance.World[u.node(bone)].T)
	}
	return tips
}

func TestTheContactSheetShowsAnEditInEveryClip(t *testing.T) {
	u := openAsItIs(t, "demo")
	u.Pixels("Scene")
	alone := u.viewport.Stats.Drawn.DrawCalls
	u.Do(func() {
		u.viewport.Problems = func(clip string) (int, bool) { return map[string]int{"Jump": 4}[clip], clip == "Jump" }
	})
	u.Click("Tools/Compare", "Compare/Contact sheet")
	u.ClickAt(uitest.Left, u.Find("Ruler").At(0.7, 0.5))
	before := u.tipsOnSheet("tail_8")
	u.Find("Label Climb")
	u.Find("Label Jump  ·  4 problems")
	u.Snap("sheet")
	u.Pixels("Scene")
	if len(before) != len(u.Doc.Playback.Clips()) ||
		u.viewport.Stats.Drawn.DrawCalls > alone || u.Rest() != platform.Forever {
		t.Errorf("%d characters take %d draw calls, and the window rests for %v",
			len(before), u.viewport.Stats.Drawn.DrawCalls, u.Rest())
	}
	for i, instance := range u.viewport.Scene.Instances {
		x, y, _ := u.viewport.SheetCamera(u.viewport.SheetLayout()).Project(
			instance.World[u.node("hips")].T.Add(instance.Offset))
		if !u.viewport.SheetLayout().Area(i).Contains(kit.XY(float32(x), float32(y))) {
			t.Errorf("%s has left its cell", u.Doc.Playback.Clips()[i].Label)
		}
	}

	u.Fill("Spring/Damping", "0.1")
	for i, tip := range u.tipsOnSheet("tail_8") {
		if tip == before[i] {
			t.Errorf("the edit does not show in %s", u.Doc.Playback.Clips()[i].Label)
		}
	}
	u.Click("Cell Stop")
	if u.Doc.Playback.Clips()[u.Doc.Playback.Clip()].Label != "Stop" {
		t.Error("a click did not pick the clip")
	}
	width := u.Find("Cell Stop").Width()
	u.Scroll(3)
	if u.Find("Cell Stop").Width() < 1.3*width {
		t.Error("the wheel did not zoom")
	}
	u.Key("Home")
	u.Click("Clips to show", "Options/Walk", "Options/Jump")
	u.Key("Escape", "Escape")
	if len(u.tipsOnSheet("hips")) != 2 {
		t.Error("the sheet does not keep to the chosen clips")
	}
	u.DoubleClick("Cell Jump")
	if len(u.tipsOnSheet("hips")) != 1 || u.Doc.Playback.Clips()[u.Doc.Playback.Clip()].Label != "Jump" {
		t.Error("a double click did not show the clip alone")
	}
}

func TestTheMagesClipsComeInPagesOrOnOneSheet(t *testing.T) {
	u := open(t, sharedModel(t, "mage.glb"))
	u.Key("c", "Right", "Right", "Right", "Right", "Right", "Right")
	u.idle()
	current := "Cell " + widget.ClipNames(u.Doc)[u.Doc.Playback.Clip()]
	paged := u.viewport.SheetLayout().Pixel
	u.Find(current)
	u.Snap("sheet-mage-page")
	u.Click("Next page")
	u.idle()
	if u.Has(current) {
		t.Error("the page did not turn")
	}
	u.Click("All on one page")
	if got := len(u.tipsOnSheet("hips")); got != 76 {
		t.Errorf("it shows %d clips", got)
	}
	if gain := u.viewport.SheetLayout().Pixel / paged; gain < 2 {
		t.Errorf("pages make the characters only %.1f times as large", gain)
	}
	u.Snap("sheet-mage")
	u.Resize(2560, 1440, 2)
	u.Click("Tools/Show")
	u.CheckNothingClipped()
	u.Snap("sheet-mage-dense")
}

func TestASnapshotIsComparedAndGoneBackTo(t *testing.T) {
	u := openAsItIs(t, "demo")
	first := u.Doc.Rig()
	u.Key("shift+c")
	if sides := u.tipsOnSheet("tail_8"); len(sides) != 2 || sides[0] == sides[1] {
		t.Errorf("before and after are %v", sides)
	}
	u.Snap("before-after")

	u.Click("Tools/Compare", "Compare/Take a snapshot")
	same := u.tipsOnSheet("tail_8")
	u.Fill("Spring/Damping", "0.1")
	if sides := u.tipsOnSheet("tail_8"); same[0] != same[1] || sides[0] != same[0] || sides[1] == same[1] {
		t.Errorf("an edit took the two sides from %v to %v", same, sides)
	}
	u.CheckNothingClipped()
	u.Snap("snapshot")
	before, was := u.tipsOnSheet("tail_8"), u.Doc
	u.Key("ctrl+r")
	if after := u.tipsOnSheet("tail_8"); u.Doc == was || len(after) != 2 || after[0] != before[0] {
		t.Errorf("a reload took the two sides from %v to %v", before, after)
	}
	u.Click("Go back")
	if !u.Doc.Rig().Equal(first) || u.Doc.History.UndoName() != "Go back to Snapshot A" {
		t.Error("going back is not an edit that brings the snapshot's rig back")
	}
	u.Click("Close the comparison")
	if len(u.tipsOnSheet("hips")) != 1 {
		t.Error("the comparison stays")
	}
}
