package ui

import (
	"path/filepath"
	"slices"
	"testing"

	"sinew/app"
	"sinew/app/edits"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/uitest"
)

func TestGroundAndPlanting(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clips/List/Walk", "Ground tab")
	u.Fill("Ground/Slope", "20")
	u.moves("planting", "foot.L", func() { u.Click("Ground/Plant the feet") })
	u.idle()
	u.Find("Contacts of foot.L")
	if uitest.Colored(u.Pixels("Timeline/Ruler"), kit.Good) < 100 {
		t.Error("no contact is marked on the timeline")
	}
	u.Snap("ground-slope")
	u.Fill("Ground/Slope", "0")
	for _, shape := range []string{"Stairs", "Bumps", "Wall"} {
		before := u.Pixels("Scene")
		u.Click("Ground/Shape", "Shape/"+shape)
		u.idle()
		if uitest.Changed(before, u.Pixels("Scene")) < 5000 {
			t.Errorf("%s are not drawn", shape)
		}
		u.CheckNothingClipped()
		u.Snap("ground-" + shape)
	}
}

func TestATerrainFileIsPickedAndSaved(t *testing.T) {
	path := bareDemo(t)
	skeleton, err := anim.NewSkeleton([]anim.Node{
		{Name: "ramp", Parent: -1, Rest: anim.IdentityTransform(), Mesh: true},
	})
	if err != nil {
		t.Fatal(err)
	}
	ramp := &neutral.Geometry{Positions: []float32{-3, 0, -2, 0, 1, 3, 3, 0, -2}, Indices: []uint32{0, 1, 2}}
	data, err := assets.Build(&neutral.Model{
		Skeleton: skeleton, Parts: []neutral.Part{{Skin: -1, Material: -1, Geometry: ramp}},
	})
	if err != nil {
		t.Fatal(err)
	}
	write(t, filepath.Dir(path), "ramp.glb", data)
	u := open(t, path)
	u.Click("Ground tab", "Ground/Plant the feet", "Ground/Shape", "Shape/Mesh")
	u.moves("the terrain", "foot.L", func() { u.Click("Choose a model…", "ramp.glb", "Use") })

	elsewhere := filepath.Join(t.TempDir(), "moved.rig.json")
	if err := u.Doc.File.Save(elsewhere); err != nil {
		t.Fatal(err)
	}
	if again, err := app.Open(t.Context(), app.Source{Path: elsewhere}); err != nil ||
		again.Program().Ground().Under(anim.Vec3{Y: 2}).Point.Y < 0.3 {
		t.Errorf("saved in another folder, the rig has lost its terrain: %v", err)
	}
}

func TestSkeletonPresetsAndCorrectingTheMapping(t *testing.T) {
	u := open(t, bareDemo(t))
	u.menu("Limbs and IK presets")
	foot := u.tip("foot.L")
	u.Click("Limbs/Humanoid legs")
	u.Sees("Added 4 controls")
	moved := u.tip("foot.L").Dist(foot)
	if moved > 0.002 || !slices.Contains(u.Doc.Names(rig.RefersToNode), "ik_foot_L") {
		t.Errorf("the foot moved by %g, and the nodes are %v", moved, u.Doc.Names(rig.RefersToNode))
	}

	u.Click("Arm 1/Title", "Arm 1/Lower")
	u.Type("foot.R")
	u.Key("Return")
	u.Sees("Arm 1 is left out")
	u.CheckNothingClipped()
	u.Snap("limbs")
	u.Key("ctrl+z")
	u.Click("Arm 1/Upper")
	u.Type("shoulder.L")
	u.Key("Return")
	u.Click("Limbs/Humanoid arms")
	u.Until("the arms", func() bool { return len(u.Doc.Rig().Controls) == 8 })
	var lengths []int
	for _, stack := range u.Doc.Rig().Stacks[:2] {
		lengths = append(lengths, stack.Constraints[0].(*rig.IK).ChainCount)
	}
	if !slices.Equal(lengths, []int{3, 2}) || len(u.Doc.Rig().Body.Legs) > 0 {
		t.Errorf("the arms' chains are %v long, and the rig's corrections are %+v", lengths, u.Doc.Rig().Body)
	}
}

func TestTheViewportOffersWhatTheGroundLacks(t *testing.T) {
	u := open(t, "demo")
	u.Click("Clips/List/Climb")
	u.moves("the wall", "hand.L", func() { u.Click("Offer/Climb a wall") })
	u.Snap("offer-climb")
	u.Key("ctrl+z")
	u.Click("Offer/No thanks")
	if u.Has("Offer/Climb a wall") {
		t.Error("a closed offer is still made")
	}

	u.Click("Clips/List/Walk", "Ground tab")
	u.Fill("Ground/Slope", "20")
	u.moves("planting", "foot.L", func() { u.Click("Offer/Plant the feet") })
	u.Key("ctrl+z", "ctrl+z", "F6")
	u.Click("Offer/Plant and lock the feet")
	u.idle()
	u.Click("Offer/Add stairs")
	u.idle()
	u.Holding("w", func() {
		if at := u.pass(3).Place; at.Y < 0.1 || edits.HasLooseFeet(u.Doc) {
			t.Errorf("it has not climbed the stairs on locked feet, and is at %v", at)
		}
	})
	u.Snap("offer-stairs")
}
