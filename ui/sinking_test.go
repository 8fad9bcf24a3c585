package ui

import (
	"testing"

	"sinew/app/words"
	"sinew/solver/check"
	"sinew/solver/rig"
	"sinew/ui/internal/uitest"
)

func TestSunkSkinIsPaintedWhileItsFindingIsListed(t *testing.T) {
	u := open(t, "demo")
	u.Doc.Edit("Blow the cape through the body", func(r *rig.Rig) {
		cape := rig.Default[rig.Spring]()
		cape.Collide, cape.Frequency, cape.Gravity = false, rig.Constant(0.7), rig.Constant(3)
		r.Stacks[2].Constraints, r.Links = []rig.Constraint{&cape}, nil
	})
	if len(u.checked("mesh-penetration")) == 0 {
		t.Fatalf("found only %+v", u.Checker.Findings())
	}
	u.Click("Status/Problem count", "mesh-penetration 1/Go")
	u.idle()
	u.Snap("sunk-skin")
	painted := u.Pixels("Scene")
	u.Click(words.Count(u.Checker.Count(check.Warning), "warning", "warnings")) // filters them out
	if changed := uitest.Changed(painted, u.Pixels("Scene")); changed < 200 {
		t.Errorf("the paint covers %d pixels", changed)
	}
}
