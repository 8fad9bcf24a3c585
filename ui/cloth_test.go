package ui

import (
	"slices"
	"testing"

	"sinew/solver/rig"
)

func (u *user) cape() *rig.Cloth { return u.Doc.Rig().Stacks[2].Constraints[0].(*rig.Cloth) }

func TestANumberIsOverriddenForSomeClips(t *testing.T) {
	u := open(t, "demo")
	original := u.Doc.Rig()
	u.Click("Stacks/cape")
	if u.Focus.Field != "stiffness" {
		t.Errorf("the graph starts on %q", u.Focus.Field)
	}
	u.Click("This clip/Override a number")
	u.Snap("override-menu")
	u.Click("Override a number/Keeps shape")
	u.moves("an override", "cape_4", func() { u.Fill("This clip/Keeps shape", "0.88") })
	u.Click("Keeps shape options", "Options/Scale", "Keeps shape options", "Options/Walk")
	u.Snap("override-options")
	u.Key("Escape")
	want := []rig.Override{{Clips: []string{"Run", "Walk"}, Field: "stiffness", Mode: "scale", Value: 0.88 / 0.22}}
	if got := u.cape().Overrides; !rig.Same(got, want) || u.cape().Stiffness.Value != 0.22 {
		t.Errorf("the overrides are %+v", got)
	}
	u.idle()
	u.Snap("override")
	u.CheckNothingClipped()

	u.moves("taking it off this clip", "cape_4", func() { u.Click("Remove Keeps shape") })
	u.Sees("Other overrides are on Walk")
	if got := u.cape().Overrides; len(got) != 1 || !slices.Equal(got[0].Clips, []string{"Walk"}) {
		t.Errorf("the overrides are %+v", got)
	}
	u.Click("Clips/Walk")
	u.idle()
	u.Click("Remove Keeps shape")
	if !u.Doc.Rig().Equal(original) {
		t.Error("taking it all away left something in the rig")
	}
}
