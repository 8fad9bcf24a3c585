package ui

import (
	"slices"
	"strings"
	"testing"

	"sinew/app/edits"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// joints returns where each of the model's nodes is, at some moments of every clip.
func (u *user) joints() (points []anim.Vec3) {
	u.t.Helper()
	u.idle()
	program := u.Doc.Program()
	for _, motion := range program.Motions() {
		run, err := program.Solve(u.t.Context(), motion, nil)
		if err != nil {
			u.t.Fatal(err)
		}
		frames, _ := motion.Frames(motion.Timing().Rate)
		player := run.NewPlayer()
		for i := 0; i < len(frames); i += 4 {
			player.Seek(frames[i])
			for _, world := range player.World()[:len(u.Doc.Model().Skeleton.Nodes)] {
				points = append(points, world.T)
			}
		}
	}
	return points
}

func (u *user) selectNames(names ...string) { u.Do(func() { u.Doc.Selection.SetNames(names...) }) }

func (u *user) ik() *rig.IK { return u.Doc.Rig().Stacks[0].Constraints[0].(*rig.IK) }

func TestAddingIKToHandsOrFeetMakesWorkingLimbs(t *testing.T) {
	for _, c := range []struct{ model, bones string }{
		{"", "hand.L"}, {"", "foot.L foot.R"}, {"", "forearm.R"},
		{"fox.glb", "b_LeftHand_011"}, {"fox.glb", "b_LeftFoot02_018"},
		{"wolf.glb", "IKFrontLeg.L"}, {"wolf.glb", "BackLowerLeg.L"}, {"lumberjack.glb", "DEF-foot.L_027"},
	} {
		t.Run(c.bones, func(t *testing.T) {
			path, bones := bareDemo(t), strings.Fields(c.bones)
			if c.model != "" {
				path = sharedModel(t, c.model)
			}
			u := open(t, path)
			before, worst := u.joints(), 0.0
			u.selectNames(bones...)
			u.addConstraint("Inverse Kinematics")
			u.Snap("limb-" + bones[0])
			if steps, _ := u.Doc.History.List(); len(steps) != 1 || len(u.Doc.Rig().Controls) < 2*len(bones) {
				t.Fatalf("the steps %v made %d controls", steps, len(u.Doc.Rig().Controls))
			}
			for i, point := range u.joints() {
				worst = max(worst, point.Dist(before[i]))
			}
			if size := u.Doc.Skeleton().Size(); worst > size/500 {
				t.Errorf("a joint moved by %.2g of the model's size", worst/size)
			}
			u.moves("moving the target", bones[0], func() {
				u.Do(func() {
					u.Doc.Edit("Move", func(r *rig.Rig) {
						r.Controls[0].Translation = r.Controls[0].Translation.Scale(0.7)
					})
				})
			})
		})
	}
}

func TestTheToolsAndJointsOfALimb(t *testing.T) {
	u := open(t, bareDemo(t))
	u.selectNames("hand.L")
	u.addConstraint("Inverse Kinematics")
	angle := u.ik().PoleAngle.At(rig.Place{})
	u.moves("a wrong pole angle", "upper_arm.L", func() { u.Fill("Inverse Kinematics/Pole angle", "17") })
	u.Click("Tools/Pole…", "Work out the angle")
	u.idle()
	if u.ik().PoleAngle.At(rig.Place{}) > angle+2 || u.ik().PoleAngle.At(rig.Place{}) < angle-2 {
		t.Errorf("the pole angle is %v, want %g", u.ik().PoleAngle, angle)
	}
	u.Click("Tools/IK/FK…", "Add a switch")
	u.idle()
	u.Key("Right", "Right", "Right")
	for _, snap := range []struct {
		item  string
		value float64
	}{{"Snap to FK here", 0}, {"Snap to IK here", 1}} {
		u.Key("Right", "Right")
		elbow := u.tip("upper_arm.L")
		u.Click("Tools/IK/FK…", snap.item)
		moved := u.tip("upper_arm.L").Dist(elbow)
		player := u.Doc.Preview.Run().NewPlayer()
		player.Seek(u.Doc.Playback.Time())
		if moved > 1e-3 || player.Properties()[0] != snap.value {
			t.Errorf("%q moved the elbow by %g, and left the switch at %g", snap.item, moved, player.Properties()[0])
		}
	}
	u.Click("Tools/Controls…", "Build for this clip")
	u.idle()
	if len(u.Doc.Rig().Controls) != 2 || u.Doc.History.UndoName() != "Build IK controls" {
		t.Errorf("%q left %d controls", u.Doc.History.UndoName(), len(u.Doc.Rig().Controls))
	}

	u.Click("Joints/forearm.L/forearm.L", "forearm.L/IK lock/Y", "forearm.L/IK limits/IK limits", "forearm.L/Limit X")
	u.moves("a limit", "forearm.L", func() { u.Fill("forearm.L/Min X", "0"); u.Fill("forearm.L/Max X", "5") })
	u.Snap("joints")
	u.CheckNothingClipped()
	if bone := edits.Bone(u.Doc, u.node("forearm.L")); !bone.LockIKY || bone.IKMaxX != 5 || bone.Tail != (anim.Vec3{}) {
		t.Errorf("the forearm's settings are %+v", bone)
	}
}

func TestATailIsSetAndInferredAgain(t *testing.T) {
	u := open(t, bareDemo(t))
	u.selectNames("tail_8")
	u.Click("Rig tab")
	u.moves("a longer tail", "tail_8", func() { u.Fill("Bone/Tail/Y", "0.5") })
	u.Snap("tail")
	u.Click("Infer the tail again")
	if len(u.Doc.Rig().Bones) > 0 {
		t.Errorf("the rig keeps %+v", u.Doc.Rig().Bones)
	}
}

func TestAnActionGoesOnAllOfItsClipsBones(t *testing.T) {
	u := open(t, bareDemo(t))
	u.selectNames("hand.L")
	u.menu("Add action…")
	u.Snap("add-action")
	u.Click("Add action/Walk")
	u.idle()
	whole := u.Doc.Rig().Stacks[0].Bones
	if len(whole) < 5 || slices.Contains(whole, "hand.L") || u.Doc.Problem() != nil {
		t.Fatalf("the stack has %v, and the problem %v", whole, u.Doc.Problem())
	}
	u.Do(func() {
		u.Doc.Edit("Shorten", func(r *rig.Rig) { r.Stacks[0].SetBones(whole[:1]) })
		u.Doc.Selection.SetStack(0)
	})
	u.Click("Set on all of the clip's bones")
	if stacks := u.Doc.Rig().Stacks; len(stacks) != 1 || !slices.Equal(stacks[0].Bones, whole) {
		t.Errorf("the stacks are %+v", stacks)
	}
}

func TestSteppingThroughAStack(t *testing.T) {
	u := open(t, "demo")
	u.Click("Stacks/tail")
	figure := func() string {
		items := kit.Items()
		return items[slices.IndexFunc(items, func(item kit.Item) bool {
			return strings.HasSuffix(item.Path, "Spring/Contribution")
		})].Text
	}
	first := figure()
	u.Key("Right", "Right", "Right")
	if figure() == first || !strings.HasSuffix(first, "°") {
		t.Errorf("the spring contributes %q and then %q", first, figure())
	}
	finished := u.tip("tail_8")
	u.Click("Copy Rotation/Contribution")
	u.Sees("After Copy Rotation (1 of 2)")
	u.Snap("stepping")
	copied := u.tip("tail_8")
	u.Key("Prior")
	u.Sees("Before the stack")
	if incoming := u.tip("tail_8"); incoming == copied || copied == finished {
		t.Errorf("the tip is at %v, %v and %v", incoming, copied, finished)
	}
	u.Key("Next", "Next")
	if u.tip("tail_8") != finished {
		t.Error("the last step is not the finished pose")
	}
	u.Key("Prior", "Escape")
	if u.tip("tail_8") != finished || u.Has("Stepping/Step up the stack") || u.Doc.File.Dirty() {
		t.Error("the cut outlasted the selection, or changed the rig")
	}
}

func TestEveryTypeStartsGentlyAndDrawsItsGuides(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Key("Right", "Right", "Right")
	for _, kind := range rig.Types() {
		u.selectNames("tail_3")
		if kind.Name == "plant" {
			u.selectNames("foot.L")
		}
		u.Do(func() { edits.AddConstraint(u.Doc, kind) })
		u.idle()
		u.Do(func() {
			u.viewport.Scene.Camera.Yaw, u.viewport.Scene.Camera.Pitch = 2, 0.4
			u.Command("Frame selection").Run()
			u.viewport.Scene.Camera.Zoom(2.5)
		})
		u.Snap("guide-" + kind.Name)
		if moved := u.Doc.Preview.Contributions()[0].Most(); moved > 45 {
			t.Errorf("as it is added, %s turns the bone by %.0f°", kind.Label, moved)
		}
		with := len(u.viewport.Scene.Through.Lines)
		u.Do(u.Command("Show constraint guides").Run)
		if kind.Name != "action" && len(u.viewport.Scene.Through.Lines) >= with { // no clip moves the tail
			t.Errorf("%s draws no guides", kind.Label)
		}
		u.Do(u.Command("Show constraint guides").Run)
		u.Do(u.Doc.History.Undo)
	}
}

func TestALongStacksGuidesAreQuiet(t *testing.T) {
	u := open(t, "demo")
	u.Click("Stacks/cape")
	u.addConstraint("Ball Joint")
	u.Key("3", "f")
	u.Snap("guides-cape")
	var all inspect.Guides
	u.Doc.Preview.Guides(&all, func(stack, constraint, _ int) bool {
		return stack == u.Doc.Selection.Stack() && constraint == 1
	})
	if filled := len(u.viewport.Scene.Through.Triangles); filled == 0 || filled > len(all.Triangles)/10 {
		t.Errorf("%d of %d triangles are drawn", filled, len(all.Triangles))
	}
	lines := len(u.viewport.Scene.Through.Lines)
	u.menu("Show guides of every constraint")
	if len(u.viewport.Scene.Through.Lines) <= lines {
		t.Error("the rest of the rig has no guides")
	}
	u.Snap("guides-all")
}
