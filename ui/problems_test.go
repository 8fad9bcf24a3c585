package ui

import (
	"slices"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/uitest"
)

// checked waits for the findings and their fixes, and returns those with a code.
func (u *user) checked(code string) []check.Finding {
	u.t.Helper()
	u.idle()
	u.Until("the checks", u.Checker.Done)
	u.Frames(2)
	return slices.DeleteFunc(slices.Clone(u.Checker.Findings()), func(f check.Finding) bool { return f.Code != code })
}

// crossThePole gives a two-bone limb a pole that crosses its line halfway through a clip.
func (u *user) crossThePole(lower, clip string) (when float64) {
	u.t.Helper()
	s, node := u.Doc.Skeleton(), u.node(lower)
	upper := s.Nodes[node].Parent
	carrier := s.Nodes[upper].Parent
	into, _ := s.RestWorld()[carrier].Inverse()
	root, knee := into.Point(s.RestWorld()[upper].T), into.Point(s.RestWorld()[node].T)
	line := into.Point(s.RestWorld()[node].Point(s.Nodes[node].Tail)).Sub(root)
	side := knee.Sub(root).Reject(line.Unit()).Unit().Scale(line.Len() / 2)
	motion, err := u.Doc.Program().FindMotion(clip)
	if err != nil {
		u.t.Fatal(err)
	}
	timing := motion.Timing()
	key := func(phase float64, by anim.Vec3) rig.PoseKey {
		k := rig.Default[rig.PoseKey]()
		k.Time, k.Ease, k.Translation = timing.Start+phase*timing.Period(), "linear", by
		return k
	}
	control := func(name string, at anim.Vec3) rig.Control {
		c := rig.Default[rig.Control]()
		c.Name, c.Parent, c.Translation = name, s.Label(carrier), at
		return c
	}
	ik, stack, settings := rig.Default[rig.IK](), rig.NewStack("limb", s, []int{node}), rig.Default[rig.ClipSettings]()
	ik.Target, ik.PoleTarget, ik.ChainCount = rig.Target{"target"}, rig.Target{"pole"}, 2
	stack.Constraints = []rig.Constraint{&ik}
	settings.Clip, settings.Loop = motion.Label, "off"
	settings.Tracks = []rig.NodeTrack{
		{Node: "pole", Keys: []rig.PoseKey{key(0, anim.Vec3{}), key(1, side.Scale(-2.1))}},
	}
	u.Do(func() {
		u.Doc.Edit("Cross the pole", func(r *rig.Rig) {
			r.Controls = append(r.Controls, control("target", root.AddScaled(line, 0.8)),
				control("pole", root.AddScaled(line, 1.4).Add(side)))
			r.Stacks, r.Clips = append(r.Stacks, stack), append(r.Clips, settings)
		})
	})
	return timing.Start + timing.Period()/2.1
}

func TestAFlipIsListedVisitedFixedAndUndone(t *testing.T) {
	for _, c := range []struct{ model, bone, clip string }{
		{"", "forearm.L", "Walk"}, {"fox.glb", "b_LeftForeArm_010", "Walk"}, {"wolf.glb", "FrontLowerLeg.L", "Walk"},
	} {
		t.Run(c.bone, func(t *testing.T) {
			path := bareDemo(t)
			if c.model != "" {
				path = sharedModel(t, c.model)
			}
			u := open(t, path)
			when := u.crossThePole(c.bone, c.clip)
			flips := u.checked("ik-flip")
			if len(flips) != 1 || flips[0].Cause != "pole-near-line" {
				t.Fatalf("found %+v", flips)
			}
			if count, known := u.viewport.Problems(flips[0].Clip); count == 0 || !known {
				t.Errorf("the contact sheet is told of %d problems", count)
			}
			u.Click("Status/Problem count")
			u.Sees("is near the line")
			u.Snap("problems-" + c.bone)
			u.visitsTheFlip(c.bone, c.clip, when)

			steps, _ := u.Doc.History.List()
			u.Click("ik-flip 1/Fix")
			after, _ := u.Doc.History.List()
			if len(u.checked("ik-flip")) > 0 || u.Has("Mark of ik-flip") || len(after) != len(steps)+1 {
				t.Fatalf("after the fix the history is %v and the flips are %+v", after, u.checked("ik-flip"))
			}
			if gap := u.tip(c.bone).Dist(u.tip("target")); gap > u.Doc.Skeleton().Size()/1000 {
				t.Errorf("after the fix the limb misses its target by %g", gap)
			}
			u.Snap("fixed-" + c.bone)
			u.Key("ctrl+z")
			if len(u.checked("ik-flip")) != 1 || !u.Has("ik-flip 1/Go") {
				t.Error("undo did not bring the flip back")
			}
		})
	}
}

func (u *user) visitsTheFlip(bone, clip string, when float64) {
	u.t.Helper()
	far := u.viewport.Scene.Camera.Distance
	u.Click("ik-flip 1/Go")
	u.idle()
	u.Until("the plot", func() bool {
		return slices.ContainsFunc(kit.Items(), func(item kit.Item) bool {
			return strings.Contains(item.Path, "Plot/Pole clearance")
		})
	})
	frames := (u.Doc.Playback.Time() - when) * u.Doc.Playback.Rate()
	if !strings.HasSuffix(u.Doc.Preview.Run().Motion().Label, clip) || max(frames, -frames) > 2 ||
		u.Doc.Playback.Playing() || u.Doc.Selection.Active() != u.node(bone) {
		u.t.Errorf("it went to %s, %.1f frames from the flip, with %v selected",
			u.Doc.Preview.Run().Motion().Label, frames, u.Doc.Selection.Names())
	}
	if u.viewport.Scene.Camera.Distance >= far || !u.viewport.Area.Contains(u.boneOnScreen(bone)) {
		u.t.Error("the bone is not framed")
	}
	if !u.Has("Timeline/Mark of ik-flip") || !u.Has("Inverse Kinematics/Pole angle") {
		u.t.Error("the flip is not marked on the timeline, or its constraint is not open")
	}
	if uitest.Colored(u.Pixels("Viewport/Scene"), scene.GuideColors[inspect.GuideTarget]) < 60 {
		u.t.Error("the line to the target is not drawn")
	}
	u.CheckNothingClipped()
	u.Snap("visited-" + bone)
}

func TestThePlotScrubsAndFixAllIsOneStep(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Resize(2560, 1440, 2)
	u.crossThePole("forearm.L", "Walk")
	u.checked("")
	u.Key("F8")
	u.idle()
	u.Frames(3)
	u.CheckNothingClipped()
	u.Snap("problems-200")
	before := u.Doc.Playback.Frame()
	u.ClickAt(uitest.Left, u.Find("Plot/Lanes").At(0.9, 0.5))
	if u.Doc.Playback.Frame() <= before {
		t.Errorf("a click in the plot went from frame %d to %d", before, u.Doc.Playback.Frame())
	}
	u.Click("Problems/Fix all")
	if flips := u.checked("ik-flip"); len(flips) > 0 || u.Doc.History.UndoName() != "Fix all problems" {
		t.Errorf("%q left %+v", u.Doc.History.UndoName(), flips)
	}
}

func TestACycleIsAFindingWithAFix(t *testing.T) {
	u := open(t, "demo")
	u.checked("")
	if u.Checker.Count(check.Error) > 0 {
		t.Fatalf("the demo has errors: %+v", u.Checker.Findings())
	}
	u.Click("Status/Problem count")
	u.Snap("problems-demo")
	u.Do(func() { u.Doc.Edit("Hang the gaze", func(r *rig.Rig) { r.Controls[0].Parent = "head" }) })
	u.checked("cycle")
	u.Click("cycle 1/Go")
	u.Sees("wait for each other")
	u.Snap("cycle")
	u.Click("cycle 1/Fix")
	if cycles := u.checked("cycle"); len(cycles) > 0 || u.Doc.Problem() != nil {
		t.Errorf("the fix left %v and %+v", u.Doc.Problem(), cycles)
	}
}

func TestNothingIsCheckedDuringADrag(t *testing.T) {
	u := open(t, bareDemo(t))
	u.springTheTail()
	u.checked("")
	field := u.Find("Spring/Damping").Center()
	u.MoveTo(field)
	u.Press(uitest.Left)
	u.MoveTo(field.Add(kit.XY(-15, 0)))
	u.MoveTo(field.Add(kit.XY(-30, 0)))
	u.idle()
	if u.Checker.Current() || u.Checker.Working() {
		t.Error("the rig is being checked, or the drag changed nothing")
	}
	u.Release(uitest.Left)
	u.checked("")
	if u.Checker.Working() {
		t.Error("it goes on working once it is done")
	}
}
