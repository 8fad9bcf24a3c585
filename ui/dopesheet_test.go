package ui

import (
	"math"
	"slices"
	"testing"

	"sinew/app"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

func (u *user) hasKeys(c app.Channel, want ...int) {
	u.t.Helper()
	if got := u.keyFrames(c); !slices.Equal(got, want) {
		u.t.Fatalf("after %q the keys are on frames %v, want %v", u.Doc.History.UndoName(), got, want)
	}
}

// dragKey drags a key of the dope sheet by some frames.
func (u *user) dragKey(name string, frames float64) {
	u.t.Helper()
	u.DragBy(name, u.sheet.Axis.X(frames)-u.sheet.Axis.X(0), 0)
}

func TestTheDopeSheetEditsKeys(t *testing.T) {
	u := open(t, "demo")
	head := app.Channel{Name: "head"}
	u.Click("Clips/Walk")
	u.idle()
	u.pickNode("head")
	u.Key("i")
	row := u.Find("head at 0").Center().Y
	u.ClickAt(uitest.Left, kit.XY(u.sheet.Axis.X(8.2), u.Find("Dope sheet/Frames").Center().Y))
	u.Key("i")
	u.hasKeys(head, 0, 8)

	steps := u.steps()
	u.dragKey("head at 0", 16.3) // over the other key, which must survive
	u.hasKeys(head, 8, 16)
	if u.steps() != steps+1 {
		t.Errorf("the drag took %d steps", u.steps()-steps)
	}
	u.Holding("alt", func() { u.dragKey("head at 8", -4) })
	u.hasKeys(head, 4, 8, 16)

	u.Drag(uitest.Left, kit.XY(u.sheet.Axis.X(2), row-3), kit.XY(u.sheet.Axis.X(10), row+3))
	u.Click("Selected/Ease", "Ease/Step")
	if keys := u.Doc.Keys.Of(head); keys[0].Ease != "step" || keys[1].Ease != "step" || keys[2].Ease != "smooth" {
		t.Errorf("easing the boxed keys gave %+v", keys)
	}
	u.dragKey("head at 8", -7)
	u.hasKeys(head, 0, 4, 16) // together, and no further than the start
	u.Key("shift+d")
	u.hasKeys(head, 0, 4, 8, 12, 16)
	u.Holding("ctrl", func() { u.Click("head at 8") })
	u.Key("Delete")
	u.hasKeys(head, 0, 4, 8, 16)

	u.RightClick("head at 16")
	u.moves("a typed angle", "head", func() { u.Fill("Key menu/Rotation/X", "40") })
	u.Snap("key-menu")
	u.Key("Escape")
	u.Fill("Selected/Frame", "18")
	u.hasKeys(head, 0, 4, 8, 18)
	if !u.Doc.Keys.JumpsAtLoop(head) {
		t.Error("a track that ends elsewhere is not flagged")
	}
	u.Snap("dope-sheet")
	u.Click("Dope sheet/Close the loop")
	if u.Doc.Keys.JumpsAtLoop(head) {
		t.Error("the loop is still open")
	}
	u.Key("ctrl+Left")
	if u.Doc.Playback.Frame() != 4 {
		t.Errorf("the key before frame 8 is on %d", u.Doc.Playback.Frame())
	}
	if shown := uitest.Colored(u.Pixels("Ruler"), kit.Chosen); shown < 5*15 {
		t.Errorf("the timeline has %d pixels of keys", shown)
	}
}

func TestTheDopeSheetAddsZoomsAndPans(t *testing.T) {
	u := open(t, "demo")
	wind := app.Channel{Kind: app.PropertyChannel, Name: "headwind"}
	u.menu("Show dope sheet")
	u.Find("headwind at 0")
	u.DoubleClick("Dope sheet/Keys") // below the rows
	u.hasKeys(wind, 0)
	middle := kit.XY(u.sheet.Axis.X(6), u.Find("headwind at 0").Center().Y)
	u.DoubleClickAt(middle)
	u.hasKeys(wind, 0, 6)
	u.moves("a keyed wind", "cape_4", func() { u.Fill("Selected/Value", "0") })

	u.MoveTo(middle)
	u.Scroll(3)
	if u.Has("headwind at 0") || kit.Distance(u.Find("headwind at 6").Center(), middle) > 2 {
		t.Error("the wheel did not zoom about the mouse")
	}
	u.Drag(uitest.Right, middle, middle.Add(kit.XY(-40, 0)))
	moved := u.Find("headwind at 6").Center().X - middle.X
	if math.Abs(float64(moved+40)) > 2 || u.Has("Key menu/Frame") {
		t.Errorf("a pan of -40 moved the key by %g", moved)
	}
	u.Click("Show the whole clip")
	u.Find("headwind at 0")
}

func TestInfluenceIsOverriddenAndKeyedForOneClip(t *testing.T) {
	u := open(t, "demo")
	spring, original := app.InfluenceOf(0, 1), u.Doc.Rig()
	u.Click("Stacks/tail", "Spring/Title")
	u.Frames(4) // it scrolls into view
	u.Click("Spring/Override influence")
	u.moves("an override", "tail_8", func() { u.Fill("This clip/Clip influence", "0.5") })
	u.Click("Key influence")
	u.Key("Right", "Right", "Right", "Right")
	u.moves("a keyed factor", "tail_8", func() { u.Fill("Spring/Keyed factor", "0") })
	u.Click("Key factor")
	u.hasKeys(spring, 0, 4)
	u.Find("tail · Spring at 4")
	u.Snap("influence")
	u.CheckNothingClipped()

	u.Click("Clips/Walk")
	u.idle()
	if u.Has("Clip influence") || u.Has("Keyed factor") ||
		u.Doc.Rig().Stacks[0].Constraints[1].Base().Influence.Value != 1 {
		t.Error("another clip has the override")
	}
	u.Click("Clips/Run")
	u.idle()
	u.Doc.Playback.SetPlaying(false)
	u.Click("Spring/Override influence", "Row tail · Spring", "Dope sheet/Delete keys")
	if !u.Doc.Rig().Equal(original) {
		t.Error("taking it all away left something in the rig")
	}
}

func TestAPropertyIsKeyedBesideItsValue(t *testing.T) {
	u := open(t, "demo")
	wind := app.Channel{Kind: app.PropertyChannel, Name: "headwind"}
	u.Click("Rig tab")
	u.Key("Right", "Right")
	u.Fill("headwind/Value", "0.5")
	u.Click("headwind/Key")
	u.hasKeys(wind, 0, 2)
	if u.Doc.Keys.Of(wind)[1].Value != 0.5 || u.Doc.Rig().Properties[0].Value == 0.5 {
		t.Errorf("the keys are %+v", u.Doc.Keys.Of(wind))
	}
	u.Click("headwind/Key")
	u.hasKeys(wind, 0)
}

func TestCurvesOverlaySourceSolvedAndReduced(t *testing.T) {
	u := open(t, "demo")
	u.menu("Show curves")
	u.Sees("Select a bone")
	u.pickNode("tail_4")
	u.Sees("Reduced, ")
	u.idle()
	curves := u.curves.Plot.Curves
	added, lost := 0.0, 0.0
	for i, point := range curves.Reduced {
		added, lost = max(added, curves.Solved[i].Value.Dist(curves.Source[i].Value)),
			max(lost, point.Value.Dist(curves.Solved[i].Value))
	}
	if added < 5 || lost > added/4 || len(curves.Keys) < 3 || len(curves.Keys) > u.Doc.Playback.LastFrame()+1 {
		t.Errorf("the rig adds %g°, and %d keys lose %g°", added, len(curves.Keys), lost)
	}
	u.Snap("curves")
	all := u.Pixels("Curves/Graph")
	u.Click("Curves/X")
	if uitest.Changed(all, u.Pixels("Curves/Graph")) < 500 {
		t.Error("hiding X changed nothing")
	}
	u.Click("Curves/Graph")
	if math.Abs(float64(u.Doc.Playback.Frame())-float64(u.Doc.Playback.LastFrame())/2) > 1 {
		t.Errorf("a click in the middle went to frame %d", u.Doc.Playback.Frame())
	}
}

func TestKeyPanelsFitAtTwiceTheScale(t *testing.T) {
	u := open(t, sharedModel(t, "wolf.glb"))
	u.Resize(2560, 1440, 2)
	u.pickNode("Tail1")
	u.Key("l")
	u.addConstraint("Spring")
	u.Key("r", "i", "Right", "Right", "Right", "Right", "shift+i")
	u.DragBy("Gizmo/X", 20, 20)
	u.Click("All at 4")
	u.idle()
	u.CheckNothingClipped()
	u.Snap("dope-sheet-200")
	u.menu("Show curves")
	u.Sees("Reduced, ")
	u.CheckNothingClipped()
	u.Snap("curves-200")
}
