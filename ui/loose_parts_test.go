package ui

import (
	"slices"
	"testing"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/reskin/reskintest"
	"sinew/solver/anim"
	"sinew/ui/internal/uitest"
)

// onScreen returns where a point of the world is in the window.
func (u *user) onScreen(point anim.Vec3) (at imgui.Vec2) {
	u.Do(func() { at, _ = u.viewport.OnScreen(point) })
	return at
}

func (u *user) openLooseParts() {
	u.Click("Loose parts tab")
	u.Sees("Found")
	u.idle()
}

func TestClickingASkirtMakesItCloth(t *testing.T) {
	u := open(t, reskintest.Dressed(1).Save(t, t.TempDir()))
	nodes := len(u.Doc.Skeleton().Nodes)
	u.openLooseParts()
	u.Click("Loose parts/Piece")
	u.ClickAt(uitest.Left, u.onScreen(anim.Vec3{Y: 0.75, Z: 0.24}))
	u.Snap("loose-marked")
	u.Click("Loose parts/Make it cloth")
	u.idle()
	if r := u.Doc.Rig(); r.Recipe("skirt") == nil || len(r.Stacks) != 1 || len(r.Colliders) == 0 {
		t.Fatalf("the rig is %s", r.Encode())
	}

	u.Do(func() { u.Doc.Playback.SetPlaying(true) })
	u.Fill("Part 1/Chains", "6")
	u.Fill("Part 1/Bones in each", "2")
	u.idle()
	if added := len(u.Doc.Skeleton().Nodes) - nodes; added != 12 || len(u.Doc.Rig().Stacks[0].Bones) != 12 {
		t.Errorf("%d bones were added, and the stack has %v", added, u.Doc.Rig().Stacks[0].Bones)
	}
	pin, steps := u.Doc.Rig().AddBones[0].Pin, u.steps()
	u.DragBy("Viewport/Pin", 0, 40)
	u.idle()
	if drop := pin.Y - u.Doc.Rig().AddBones[0].Pin.Y; drop < 0.05 || drop > 0.3 || u.steps() != steps+1 {
		t.Errorf("the pin dropped %g, in %d steps", drop, u.steps()-steps)
	}
	u.Click("Part 1/Weights")
	u.Snap("loose-weights")
	u.CheckNothingClipped()

	u.Do(func() { u.Doc.History.Revert(0) })
	u.idle()
	if len(u.Doc.Skeleton().Nodes) != nodes || u.Doc.Problem() != nil {
		t.Errorf("undoing left %d nodes: %v", len(u.Doc.Skeleton().Nodes), u.Doc.Problem())
	}
}

func TestBrushingMakesOnlyThatCloth(t *testing.T) {
	u := open(t, reskintest.Dressed(1).Save(t, t.TempDir()))
	u.openLooseParts()
	u.Click("Loose parts/Brush")
	u.Fill("Loose parts/Brush size", "8")
	u.Drag(uitest.Left, u.onScreen(anim.Vec3{Y: 0.9, Z: 0.2}), u.onScreen(anim.Vec3{Y: 0.6, Z: 0.28}))
	u.Snap("loose-brushed")
	u.Click("Loose parts/Make it cloth")
	u.idle()
	if recipes := u.Doc.Rig().AddBones; len(recipes) != 1 || len(recipes[0].Brush) < 2 || recipes[0].Shape != "fan" {
		t.Fatalf("the recipes are %+v", recipes)
	}
	u.Click("Part 1/Touch up")
	dabs := len(u.Doc.Rig().AddBones[0].Brush)
	u.ClickAt(uitest.Left, u.onScreen(anim.Vec3{X: 0.15, Y: 0.7, Z: 0.2}))
	u.idle()
	if now := len(u.Doc.Rig().AddBones[0].Brush); now != dabs+1 {
		t.Errorf("a touch took %d dabs to %d", dabs, now)
	}
	u.Click("Part 1/Remove")
	u.idle()
	if r := u.Doc.Rig(); len(r.AddBones)+len(r.Stacks) > 0 || u.Doc.Problem() != nil {
		t.Errorf("removing it left %s", r.Encode())
	}
}

func TestTheMageGetsACapeAndPutsAwayHisProps(t *testing.T) {
	u := open(t, sharedModel(t, "mage.glb"))
	var shown []string
	u.Do(func() {
		for node := range u.Doc.Skeleton().Nodes {
			if u.viewport.Shows(node) {
				shown = append(shown, u.Doc.Skeleton().Label(node))
			}
		}
	})
	if !slices.Contains(shown, "chest") || slices.Contains(shown, "kneeIK.l") {
		t.Errorf("the bones on show are %v", shown)
	}
	before := u.Pixels("Viewport/Scene")
	u.Click("Hide Spellbook", "Hide Spellbook_open")
	if uitest.Changed(before, u.Pixels("Viewport/Scene")) < 200 {
		t.Error("the props are still drawn")
	}
	u.Snap("loose-mage-hidden")
	u.Do(u.Command("Take a snapshot").Run)
	u.Do(u.Command("Set up automatically").Run)
	u.Sees("Gave the cape")
	u.idle()
	u.Snap("loose-mage-compared")
	u.Do(u.viewport.EndComparison)
	u.Click("Loose parts tab", "Part 1/Title")
	u.Do(u.Command("Back view").Run)
	u.idle()
	u.Snap("loose-mage")
}
