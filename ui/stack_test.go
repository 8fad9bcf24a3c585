package ui

import (
	"bytes"
	"slices"
	"testing"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

func (u *user) spring() *rig.Spring { return u.Doc.Rig().Stacks[0].Constraints[0].(*rig.Spring) }

func TestEveryTypeShowsEveryFieldUnclipped(t *testing.T) {
	u := open(t, bareDemo(t))
	u.DoubleClick("Tree/tail_5")
	for _, kind := range rig.Types() {
		u.addConstraint(kind.Label)
		u.Snap("type-" + kind.Name)
		var unfolded []string
		for _, field := range rig.ConstraintFields(u.Doc.Rig().Stacks[0].Constraints[0]) {
			group := kind.Label + "/" + field.Group + "/" + field.Group
			if field.Group != "" && !slices.Contains(unfolded, group) && u.Has(group) {
				unfolded = append(unfolded, group)
				if !field.Essential {
					u.Click(group)
				}
			}
			labelled := u.Shows(field.Label) || u.Has(field.Group+"/"+field.Label) ||
				field.Flag != nil && u.Has(field.Label)
			if field.Active && !labelled && field.Name != "name" && field.Name != "enabled" {
				t.Errorf("%s does not show %s", kind.Label, field.Label)
			}
			u.CheckNothingClipped()
		}
		u.Key("ctrl+z")
	}
}

func TestANumberSwitchesBetweenItsFourForms(t *testing.T) {
	u := open(t, bareDemo(t))
	u.springTheTail()
	u.Fill("Spring/Damping", "0.3")
	u.Click("Damping source", "Source/Falloff")
	u.Fill("Damping to", "99")
	if got := u.spring().Damping.Falloff; got == nil || got.From != 0.3 || got.To != 10 {
		t.Fatalf("the falloff is %+v, want 0.3 to the range's end, 10", got)
	}
	u.Click("Damping source", "Source/For each bone", "Spring/Damping")
	u.Snap("each-bone")
	u.Fill("Damping/tail_2", "0.7")
	u.Key("Escape")
	if got := u.spring().Damping.PerBone; len(got) != 8 || got[0] != 0.3 || got[1] != 0.7 {
		t.Fatalf("the list is %v", got)
	}
	u.Click("Damping source", "Source/New property", "Rig tab")
	u.Fill("damping/Name", "wobble %d ##1")
	u.Fill("wobble %d ##1/Value", "0.25")
	if got := u.spring().Damping.Property; got != "wobble %d ##1" {
		t.Fatalf("it follows %q", got)
	}
	u.Click("wobble %d ##1/Remove")
	if got := u.spring().Damping; !rig.Same(got, rig.Constant(0.25)) || u.Doc.Problem() != nil {
		t.Errorf("without its property the number is %+v (%v)", got, u.Doc.Problem())
	}
}

func TestTheCurveTakesPointsAndPresets(t *testing.T) {
	u := open(t, bareDemo(t))
	u.springTheTail()
	u.DragBy("Curve/Middle", 20, 25)
	falloff := u.spring().Frequency.Falloff
	if len(falloff.Points) != 1 || falloff.Points[0].At <= 0.5 || falloff.Points[0].Value >= falloff.To {
		t.Fatalf("dragging the curve down gave %+v", falloff)
	}
	u.Snap("curve")
	u.RightClick("Curve/Point 2")
	falloff = u.spring().Frequency.Falloff
	if len(falloff.Points) != 0 {
		t.Errorf("the point is still there: %+v", falloff)
	}
	u.Click("Falloff/Ease in", "Falloff/Reverse")
	if got := u.spring().Frequency.Falloff; got.Curve != "ease_in" || got.From != falloff.To {
		t.Errorf("after a preset and a reversal it is %+v", got)
	}
}

func TestMuteRemoveUndoAndRedo(t *testing.T) {
	u := open(t, bareDemo(t))
	empty, still := u.Doc.Rig().Encode(), u.tip("tail_8")
	u.moves("a spring", "tail_8", u.springTheTail)
	u.Hover("Frequency from")
	u.Sees("In hertz")
	u.Snap("tooltip")
	u.Click("Spring/Mute")
	if u.tip("tail_8").Dist(still) > 1e-9 {
		t.Error("a muted spring still moves the tail")
	}
	u.Click("Spring/Remove")
	u.wantOrder()
	u.Key("ctrl+z", "ctrl+z", "ctrl+z")
	if !bytes.Equal(u.Doc.Rig().Encode(), empty) || u.Doc.File.Dirty() {
		t.Errorf("undoing everything leaves %s", u.Doc.Rig().Encode())
	}
	u.Key("ctrl+shift+z")
	u.wantOrder("spring")
}

func TestFaultsInAStackAreFlagged(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("Tree/tail_2")
	u.addConstraint("Damped Track")
	u.Click("Damped Track/Target", "Target/None")
	u.Sees("Does nothing yet: it has no target")

	u.Click("Damped Track/Target")
	u.Type("tail_6")
	u.Snap("picker")
	working := u.tip("tail_2")
	u.Key("Return")
	u.Sees("last rig that worked")
	u.Snap("cycle")
	if u.tip("tail_2") != working {
		t.Error("a rig that does not compile changed the pose")
	}
	u.Key("ctrl+z")
	if u.Shows("last rig that worked") {
		t.Error("undo did not clear the problem")
	}
}

func TestControlsAreAddedEditedPickedAndRemoved(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("Tree/head")
	u.menu("Add control")
	u.Fill("control/Translation/X", "0.6")
	u.Fill("control/Name", "look")
	u.idle()
	u.CheckNothingClipped()
	u.Snap("control")
	u.Click("Tree/head", "Stack tab")
	u.addConstraint("Damped Track")
	u.Click("Damped Track/Target", "Options/hips")
	u.moves("aiming at the control", "head", func() { u.Click("Damped Track/Target", "Options/look") })

	u.ClickAt(uitest.Left, u.boneOnScreen("look").Add(kit.XY(2, 2)))
	if got := u.Doc.Selection.Names(); !slices.Equal(got, []string{"look"}) {
		t.Errorf("clicking the control selected %v", got)
	}
	u.Click("Rig tab", "look/Remove")
	r := u.Doc.Rig()
	if len(r.Controls) != 0 || u.Doc.Problem() != nil || rig.Incomplete(r.Stacks[0].Constraints[0]) == "" {
		t.Errorf("removing the control leaves %s (%v)", r.Encode(), u.Doc.Problem())
	}
}
