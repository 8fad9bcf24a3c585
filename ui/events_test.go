package ui

import (
	"math"
	"testing"

	"sinew/solver/rig"
	"sinew/ui/internal/uitest"
)

func TestAnEventIsAddedNamedDraggedAndDeleted(t *testing.T) {
	u := openAsItIs(t, bareDemo(t))
	u.Do(func() {
		u.Doc.Playback.Choose("Walk")
		u.ShowPanel("Clip")
	})
	u.idle()
	has := func(after, name string, frame float64) {
		t.Helper()
		u.idle()
		events := u.Doc.Keys.Settings().Events
		if len(events) != 1 || events[0].Name != name || math.Abs(events[0].Time*30-frame) > 1e-3 {
			t.Fatalf("after %s, want %q on frame %g, and got %+v", after, name, frame, events)
		}
	}
	u.ClickAt(uitest.Left, u.Find("Ruler").At(0.5, 0.2))
	u.Key("m")
	u.idle()
	u.Type("swing")
	u.Key("Return")
	has("M", "swing", 15)
	steps := u.steps()
	u.DragBy("Event swing", u.Find("Ruler").Width()*0.19, 0)
	has("a drag", "swing", 21)
	if u.steps() != steps+1 || u.Doc.Playback.Frame() != 21 {
		t.Errorf("the drag made %d steps, and left the playhead on %d", u.steps()-steps, u.Doc.Playback.Frame())
	}
	u.DoubleClick("Event swing")
	u.idle()
	u.Type("hit ##1")
	u.Key("Return")
	has("a double click", "hit ##1", 21)
	u.Fill("Event 1/Name", "hit")
	u.Fill("Event 1/Frame", "9")
	has("typing in the list", "hit", 9)
	u.Click("Event hit")
	u.Key("Delete")
	u.idle()
	if u.Has("Event hit") || len(u.Doc.Rig().Clips) > 0 {
		t.Fatalf("Delete left %+v", u.Doc.Rig().Clips)
	}
	u.Key("ctrl+z")
	has("undo", "hit", 9)

	u.Do(func() { u.Doc.Edit("Footsteps", func(r *rig.Rig) { r.Export.Footsteps = true }) })
	u.idle()
	u.Sees("The timeline has 2 footsteps")
	u.Snap("events")
	u.RightClick("Event footstep_right")
	u.Click("Event/Delete event")
	u.idle()
	u.Sees("The timeline has 1 footstep.")
	u.Click("Restore 1 left out")
	u.idle()
	u.Find("Event footstep_right")
}
