package ui

import (
	"math"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

func (u *user) pickNode(name string) {
	u.t.Helper()
	u.Fill("Skeleton/Search", name)
	u.Click("Tree/" + name)
}

func (u *user) worldOf(name string) anim.Affine {
	u.idle()
	return u.Doc.Preview.World()[u.node(name)]
}

func (u *user) headOnScreen(name string) imgui.Vec2 {
	at, _ := u.viewport.OnScreen(u.worldOf(name).T)
	return at
}

func (u *user) steps() int {
	_, done := u.Doc.History.List()
	return done
}

// keyFrames returns the frames on which a channel has keys.
func (u *user) keyFrames(c app.Channel) (frames []int) {
	for _, key := range u.Doc.Keys.Of(c) {
		frames = append(frames, int(math.Round(u.Doc.Playback.FrameAt(key.Time))))
	}
	return frames
}

// followsMouse drags a node across the view, and checks that it stays under the mouse.
func (u *user) followsMouse(name string) {
	u.t.Helper()
	before, steps := u.headOnScreen(name), u.steps()
	u.DragBy("Gizmo/View", 50, -30)
	if moved := u.headOnScreen(name).Sub(before); kit.Distance(moved, kit.XY(50, -30)) > 0.5 || u.steps() != steps+1 {
		u.t.Errorf("a drag of (50, -30) moved %s by %v, in %d steps", name, moved, u.steps()-steps)
	}
}

// turnsWithMouse drags the outer ring a quarter turn, and checks that the node turns as far.
func (u *user) turnsWithMouse(name string) {
	u.t.Helper()
	u.Key("r")
	before, center, grip := u.worldOf(name), u.headOnScreen(name), u.Find("Gizmo/View").Center()
	arm := grip.Sub(center)
	u.MoveTo(grip)
	u.Press(uitest.Left)
	u.Holding("ctrl", func() {
		u.MoveTo(center.Add(kit.XY(arm.Y, -arm.X)))
		u.idle()
		u.Snap("turning-" + name)
		u.Release(uitest.Left)
	})
	_, _, back := u.viewport.Scene.Camera.Axes()
	want, got := before.Turned(anim.AxisAngle(back, math.Pi/2)), u.worldOf(name)
	if got.X.Angle(want.X) > 1e-3 || got.Y.Angle(want.Y) > 1e-3 || got.T.Dist(want.T) > 1e-6 {
		u.t.Errorf("a quarter turn left %s at %v, want %v", name, got, want)
	}
}

func TestABoneFollowsTheGizmoOnTopOfItsSprings(t *testing.T) {
	for name, model := range map[string]struct {
		path func(*testing.T) string
		bone string
	}{
		"demo": {func(*testing.T) string { return "demo" }, "tail_4"},
		"fox":  {func(t *testing.T) string { return sharedModel(t, "fox.glb") }, "b_Tail02_013"},
		"wolf": {func(t *testing.T) string { return sharedModel(t, "wolf.glb") }, "Tail3"},
	} {
		t.Run(name, func(t *testing.T) {
			u := open(t, model.path(t))
			u.pickNode(model.bone)
			if u.Has("Gizmo/View") {
				t.Error("a bone has a gizmo before a tool is chosen")
			}
			u.Key("Right", "Right", "Right", "g", "shift+i")
			u.followsMouseAfterFirstKey(model.bone)
			u.Snap("move-" + name)
			u.turnsWithMouse(model.bone)
			u.Snap("rotate-" + name)
			u.Key("s")
			before := u.worldOf(model.bone).Scale()
			center, grip := u.headOnScreen(model.bone), u.Find("Gizmo/Y").Center()
			u.Holding("ctrl", func() { u.Drag(uitest.Left, grip, center.Add(grip.Sub(center).Mul(1.5))) })
			after := u.worldOf(model.bone).Scale()
			if math.Abs(after.Y/before.Y-1.5) > 0.11 || math.Abs(after.X/before.X-1) > 1e-6 {
				t.Errorf("scaling Y by half as much again took %v to %v", before, after)
			}
			u.Snap("scale-" + name)
			u.Key("g")
			u.followsMouse(model.bone)
			if frames := u.keyFrames(app.Channel{Name: model.bone}); len(frames) != 1 || frames[0] != 3 {
				t.Errorf("auto-key keyed frames %v", frames)
			}
		})
	}
}

// followsMouseAfterFirstKey waits for the dope sheet, which the first key opens, to take its room.
func (u *user) followsMouseAfterFirstKey(name string) {
	u.DragBy("Gizmo/Y", 0, -10)
	u.Find("Dope sheet/Keys")
	u.followsMouse(name)
}

func TestAControlFollowsTheGizmoUnderAMirroredParent(t *testing.T) {
	u := open(t, "demo")
	u.Doc.Edit("Mirror", func(r *rig.Rig) {
		r.Controls = append(r.Controls,
			rig.Control{
				Name: "mirror", Parent: "hips", Rotation: anim.Vec3{X: 20, Z: 50}, Scale: anim.Vec3{X: -3, Y: 3, Z: 3},
			},
			rig.Control{
				Name: "held", Parent: "mirror", Rotation: anim.Vec3{Y: 30}, Scale: anim.Vec3{X: 1, Y: -1, Z: 1},
			})
	})
	u.idle()
	u.pickNode("held")
	u.followsMouse("held")
	u.turnsWithMouse("held")
	if len(u.Doc.Keys.Of(app.Channel{Name: "held"})) > 0 {
		t.Error("a control was keyed without auto-key")
	}
	u.Key("i", "g")
	u.followsMouse("held")
	u.turnsWithMouse("held")
}

func TestGizmoAxesSnappingAndCancelling(t *testing.T) {
	u := open(t, "demo")
	u.pickNode("head")
	u.Click("Toolbox/Move tool", "Toolbox/Snap")
	start, original := u.worldOf("head"), u.Doc.Rig()
	u.DragBy("Gizmo/Y", 25, -43)
	moved, step := u.worldOf("head").T.Sub(start.T), u.viewport.Toolbox.Gizmo.Steps.Distance
	if math.Hypot(moved.X, moved.Z) > 1e-5 || moved.Y < step/2 || math.Abs(math.Remainder(moved.Y, step)) > 1e-5 {
		t.Errorf("a snapped drag along Y, in steps of %g, moved by %v", step, moved)
	}
	u.Key("ctrl+z", "comma")
	u.idle()
	u.DragBy("Gizmo/Y", 0, -43)
	if angle := u.worldOf("head").T.Sub(start.T).Angle(start.Y); angle > 1e-3 {
		t.Errorf("a drag along its own Y went %g radians astray", angle)
	}
	u.Key("ctrl+z")
	u.idle()

	grip := u.Find("Gizmo/View").Center()
	u.MoveTo(grip)
	u.Press(uitest.Left)
	u.MoveTo(grip.Add(kit.XY(60, 0)))
	u.Key("Escape")
	u.MoveTo(grip.Add(kit.XY(90, 0)))
	u.Release(uitest.Left)
	if u.Doc.Rig() != original || !u.HasSelection() {
		t.Errorf("a cancelled drag left the step %q", u.Doc.History.UndoName())
	}
}

func TestGizmoPlanesAndARingSeenEdgeOn(t *testing.T) {
	u := open(t, "demo")
	u.pickNode("gaze")
	u.Key("f")
	start, grip := u.worldOf("gaze"), u.Find("Gizmo/XY").Center()
	u.DragBy("Gizmo/XY", 40, 20)
	moved := u.worldOf("gaze").T.Sub(start.T)
	if math.Abs(moved.Z) > 1e-5 || kit.Distance(u.Find("Gizmo/XY").Center(), grip.Add(kit.XY(40, 20))) > 3 {
		t.Errorf("a drag in the XY plane moved by %v", moved)
	}
	u.Key("1", "f", "r")
	u.DragBy("Gizmo/Y", 72, 0) // an arm's length, so a radian
	if turn := u.worldOf("gaze").Rotation().Mul(start.Rotation().Inverse()).Log(); turn.Dist(anim.Vec3{Y: 1}) > 0.02 {
		t.Errorf("rolling the Y ring to the right turned by %v", turn)
	}
}

func TestAClickOnTheGizmoSelectsTheBoneUnderIt(t *testing.T) {
	u := open(t, "demo")
	u.pickNode("thigh.L")
	u.Key("3", "Home", "g", "comma")
	grip, original := u.Find("Gizmo/Y").Center(), u.Doc.Rig()
	under := u.viewport.Pick(grip)
	u.ClickAt(uitest.Left, grip)
	if under < 0 || u.Doc.Selection.Active() != under || u.Doc.Rig() != original {
		t.Errorf("a click over node %d selected %v, and made the step %q",
			under, u.Doc.Selection.Names(), u.Doc.History.UndoName())
	}
}

func TestPosingPausesUnlessItMovesARest(t *testing.T) {
	u := open(t, "demo")
	u.pickNode("gaze")
	u.Key("f", "space")
	u.DragBy("Gizmo/View", 30, 0)
	if !u.Doc.Playback.Playing() || u.Doc.History.UndoName() != "Move gaze" {
		t.Errorf("after %q, playing is %v", u.Doc.History.UndoName(), u.Doc.Playback.Playing())
	}
	u.Key("shift+i")
	u.idle()
	u.DragBy("Gizmo/View", 30, 0)
	frames := u.keyFrames(app.Channel{Name: "gaze"})
	if u.Doc.Playback.Playing() || len(frames) != 1 || frames[0] != u.Doc.Playback.Frame() {
		t.Errorf("keyed frames %v on frame %d, and playing is %v",
			frames, u.Doc.Playback.Frame(), u.Doc.Playback.Playing())
	}
}

func TestAPoseWithoutAutoKeyIsKeyedOrDroppedButNeverLost(t *testing.T) {
	u := open(t, "demo")
	head, original := app.Channel{Name: "head"}, u.Doc.Rig()
	u.pickNode("head")
	u.Key("g")
	u.followsMouse("head")
	u.Sees("posed, but not keyed")
	u.Snap("loose")
	u.Key("Right")
	u.Sees("Undo brings it back")
	if !u.Doc.Rig().Equal(original) {
		t.Error("the pose outlasted its frame")
	}
	u.Key("ctrl+z", "Right", "Right")
	u.idle()
	u.DragBy("Gizmo/View", -30, 0)
	u.Click("Key it")
	u.Key("Right")
	if len(u.Doc.Keys.Of(head)) != 2 {
		t.Errorf("keyed frames %v, want 0 and 3", u.keyFrames(head))
	}
	u.Key("alt+r")
	if u.Doc.Keys.Of(head)[2].Translation != (anim.Vec3{}) {
		t.Errorf("a reset pose is %+v", u.Doc.Keys.Of(head)[2])
	}
	u.Key("alt+i")
	if !u.Doc.Rig().Equal(original) {
		t.Error("clearing the keys left something in the rig")
	}
}

func TestShakingSwingsTheSpringsAndChangesNothing(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clips/Idle", "Toolbox/Shake tool")
	u.idle()
	u.Doc.Playback.SetPlaying(false)
	original, home, hips := u.Doc.Rig(), u.tip("tail_8"), u.headOnScreen("hips")
	u.MoveTo(hips)
	u.Press(uitest.Left)
	u.MoveTo(hips.Add(kit.XY(1, 0)))
	u.Frames(120)
	swing := func() anim.Vec3 { return u.tip("tail_8").Sub(u.worldOf("hips").T) }
	still := swing()
	u.MoveTo(hips.Add(kit.XY(-50, -40)))
	u.MoveTo(hips.Add(kit.XY(-100, -80)))
	if lag := swing().Dist(still); lag < u.Doc.Skeleton().Size()/50 {
		t.Errorf("the tail trails by only %g", lag)
	}
	u.Snap("shake")
	u.Frames(30)
	if kit.Distance(u.headOnScreen("hips"), hips.Add(kit.XY(-100, -80))) > 6 {
		t.Errorf("the hips went by %v", u.headOnScreen("hips").Sub(hips))
	}
	u.Release(uitest.Left)
	if kit.Distance(u.headOnScreen("hips"), hips) < 20 {
		t.Error("it jumped home")
	}
	u.Frames(200)
	if u.tip("tail_8") != home || u.Doc.Rig() != original || u.Rest() == 0 {
		t.Errorf("it ended %g from home, and the window rests for %v", u.tip("tail_8").Dist(home), u.Rest())
	}
}
