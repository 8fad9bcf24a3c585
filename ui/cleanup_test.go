package ui

import (
	"testing"

	"sinew/solver/rig"
	"sinew/ui/internal/uitest"
)

func TestARepairIsAddedDraggedComparedAndMuted(t *testing.T) {
	u := openAsItIs(t, bareDemo(t))
	u.Do(func() {
		u.Doc.Playback.SetClip(1)
		u.Doc.Selection.SetNames("thigh.L")
		u.ShowPanel("Clip")
	})
	u.idle()
	repair := func() rig.Repair { return u.Doc.Keys.Settings().Cleanup[0] }
	u.ClickAt(uitest.Left, u.Find("Ruler").At(0.2, 0.2))
	u.Click("Clean-up/Add repair", "Add repair/Fill")
	u.idle()
	added := repair()
	if added.Type != rig.Fill || len(added.Bones) != 1 || added.Start != added.End || added.Start == 0 {
		t.Fatalf("want a fill of the selected bone on the frame, got %+v", added)
	}
	width := u.Find("Ruler").Width()
	u.moves("dragging the repair's end", "foot.L", func() { u.DragBy("Repair end", width/2, 0) })
	longer := repair()
	u.DragBy("Repair range", width/10, 0)
	if moved := repair(); longer.Start != added.Start || longer.End <= added.End || moved.Start <= longer.Start {
		t.Errorf("the range went from %+v to %+v and %+v", added, longer, moved)
	}
	u.idle()
	u.Sees("It turns a bone by up to")
	u.ClickAt(uitest.Left, u.Find("Ruler").At(0.55, 0.2))
	u.Click("Compare with the source")
	if feet := u.tipsOnSheet("foot.L"); len(feet) != 2 || feet[0].Dist(feet[1]) < 1e-3 {
		t.Errorf("the source and the mended clip have the foot at %v", feet)
	}
	u.Snap("cleanup")
	u.moves("muting the repair", "foot.L", func() { u.Click("Repair 1/Mute") })
	u.Click("Repair 1/Remove")
	if clips := u.Doc.Program().Rig().Clips; len(clips) > 0 {
		t.Errorf("removing the repair left %+v", clips)
	}
}
