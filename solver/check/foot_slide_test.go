package check_test

import (
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

func TestASlidingFootIsMeasuredAndLocked(t *testing.T) {
	demo, err := project.Open(assets.DemoPath, "")
	if err != nil {
		t.Fatal(err)
	}
	// Out of step with the walk, the run drags its planted feet to and fro.
	const mix = `"mixes": [{"name": "muddle", "layers": [{"clip": "Walk"}, {"clip": "Run", "weight": 0.15}]}]`
	slides := func(r *rig.Rig) (found []check.Finding) {
		report, err := check.Check(t.Context(), demo.Program, r, check.Options{Clips: []string{"Idle", "muddle"}})
		if err == nil {
			report, err = report.WithFixes(t.Context())
		}
		if err != nil {
			t.Fatal(err)
		}
		for _, f := range report.Findings {
			if f.Code == "foot-slide" {
				found = append(found, f)
			}
		}
		return found
	}
	found := slides(ropetest.Rig(t, mix+
		`, "stacks": [{"bones": ["foot.L", "foot.R"], "constraints": [{"type": "plant"}]}]`))
	if len(found) != 2 || found[0].Clip != "muddle" || !strings.Contains(found[0].Message, "slides 0.") ||
		found[0].Fix == nil {
		t.Fatalf("want a distance and a fix for each foot of the mix, got %+v", found)
	}
	if left := slides(found[0].Fix.Rig); len(left) > 0 {
		t.Errorf("after %q: %+v", found[0].Fix.Title, left)
	}
	if unplanted := slides(ropetest.Rig(t, mix)); len(unplanted) != 2 {
		t.Errorf("without plants, got %+v", unplanted)
	}
}

func TestAFootWithNoLegSlidesByNoShareOfIt(t *testing.T) {
	s := ropetest.New()
	s.Chain("leg", ropetest.Base, 3, anim.Vec3{}, anim.Vec3{Y: -1.5})
	foot := s.Add("slab", ropetest.Root, anim.Vec3{})
	s.Add("tip", foot, anim.Vec3{Z: 0.1})
	s.Clip("move", 1, 30, func(time float64, _ int, local *anim.Transform) {
		local.Translation.Z = 0.02 * time
	}, foot)
	p := s.Compile(t, `"stacks": [{"bones": ["leg3", "slab"], "constraints": [{"type": "plant", "chain_count": 1}]}]`)
	found := withCode(examine(t, p), "foot-slide")
	if len(found) != 1 || !strings.Contains(found[0].Message, "slides 0.02 while it is down. ") {
		t.Errorf("got %+v", found)
	}
}
