package ui

import (
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/uitest"
)

func TestFromOpeningToExportInSixClicks(t *testing.T) {
	for name, c := range map[string]struct {
		path  func(*testing.T) string
		bones []string
	}{
		"demo": {bareDemo, []string{"tail_6", "ear_3.L", "ear_3.R"}},
		"wolf": {
			func(t *testing.T) string { return sharedModel(t, "wolf.glb") }, []string{"Tail6", "Ear3.L", "Ear3.R"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			path := c.path(t)
			u := open(t, path)
			u.Snap("auto-before-" + name)
			u.Click("Stack/Set up automatically")
			u.Sees("Set up ")
			u.idle()
			u.Snap("auto-" + name)
			u.Click("Toolbar/Export", "Export/Export")
			u.Sees("Exported")
			t.Logf("%d clicks", u.Clicks)
			if u.Clicks > 6 {
				t.Errorf("it took %d clicks", u.Clicks)
			}
			exported, err := assets.Load(strings.TrimSuffix(path, filepath.Ext(path)) + ".baked.glb")
			if err != nil || len(exported.Clips) != len(u.Doc.Model().Clips) {
				t.Fatalf("reading the export: %v", err)
			}
			for _, bone := range c.bones {
				if !slices.Contains(exported.Baked.Driven, u.node(bone)) {
					t.Errorf("%s was not baked", bone)
				}
			}
		})
	}
}

func TestPresetsMirroringAndSavedPresets(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("Clips/List/Run")
	u.DoubleClick("Skeleton/ear_1.L")
	u.moves("a preset", "ear_4.L", func() { u.Click("Stack/Preset", "Built in/Ear") })
	u.Fill("Spring/Damping", "0.17")
	u.moves("mirroring", "ear_4.R", func() { u.Key("ctrl+m") })

	u.Click("Stack/Preset", "Preset/Save stack as preset…")
	u.Fill("Save as preset/Name", "50% floppy")
	u.Sees("Saved the preset")
	u.DoubleClick("Skeleton/tail_1")
	u.moves("a saved preset", "tail_8", func() { u.Click("Stack/Preset", "Yours/50% floppy") })
	stack := u.Doc.Rig().Stacks[u.Doc.Selection.Stack()]
	if spring := stack.Constraints[0].(*rig.Spring); len(stack.Bones) != 8 || spring.Damping.Value != 0.17 {
		t.Errorf("the tail got %+v", stack)
	}
	u.moves("the classic recipe", "tail_8", func() { u.Click("Stack/Preset", "Built in/Classic") })
	if r := u.Doc.Rig(); len(r.Controls) != 8 || u.Doc.Problem() != nil {
		t.Errorf("the recipe has %d empties: %v", len(r.Controls), u.Doc.Problem())
	}
	u.CheckNothingClipped()
}

func TestFittingAndDraggingColliders(t *testing.T) {
	u := open(t, bareDemo(t))
	plain := u.Pixels("Scene")
	u.Click("Colliders tab", "Fit to the body")
	u.idle()
	if len(u.Doc.Rig().Colliders) < 6 || uitest.Changed(plain, u.Pixels("Scene")) < 2000 {
		t.Fatalf("%d colliders were fitted, or they are not drawn", len(u.Doc.Rig().Colliders))
	}
	index := slices.IndexFunc(u.Doc.Rig().Colliders, func(c rig.Collider) bool { return c.Bone == "head" })
	head := func() (center, radius float64) {
		u.idle()
		shape := u.Doc.Preview.Colliders(nil)[index]
		return shape.A.Lerp(shape.B, 0.5).Y, shape.Radius
	}
	shape := u.Doc.Preview.Colliders(nil)[index]
	at, _ := u.viewport.OnScreen(shape.A.Lerp(shape.B, 0.5))
	u.ClickAt(uitest.Left, at)
	u.Find("Radius")
	height, radius := head()
	_, steps := u.Doc.History.List()
	u.DragBy("Gizmo/Y", 0, -30)
	u.Snap("colliders")
	u.Key("s")
	u.DragBy("Gizmo/X", 30, 0)
	if newHeight, newRadius := head(); newHeight < height+0.05 || newRadius < 1.1*radius {
		t.Errorf("the head's collider went from height %g and radius %g to %g and %g",
			height, radius, newHeight, newRadius)
	}
	if _, now := u.Doc.History.List(); now != steps+2 {
		t.Errorf("two drags made %d steps", now-steps)
	}
	u.CheckNothingClipped()
}

func TestAColliderThatKeepsBonesInIsDrawnAsACage(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("Colliders tab")
	plain := u.Pixels("Scene")
	u.Doc.Edit("Add a collider", func(r *rig.Rig) {
		ball := rig.Default[rig.Collider]()
		ball.Bone, ball.Radius = "head", 0.4
		r.Colliders = append(r.Colliders, ball)
	})
	u.idle()
	solid := uitest.Changed(plain, u.Pixels("Scene"))
	u.Click("Collider 1/Title", "Collider 1/Keep inside")
	u.idle()
	u.Snap("cage")
	cage := uitest.Changed(plain, u.Pixels("Scene"))
	if !u.Doc.Rig().Colliders[0].Inside || cage < 1000 || cage > solid/2 {
		t.Errorf("the ball covers %d pixels, and its cage %d", solid, cage)
	}
}

func TestLinksAndNamedColliders(t *testing.T) {
	u := open(t, "demo")
	u.Doc.Edit("Choose a collider", func(r *rig.Rig) {
		spring, link := rig.Default[rig.Spring](), rig.Default[rig.Link]()
		spring.Colliders, link.Chains = []string{"tail"}, []string{"cape_outer_1.L", "cape_inner_1.L", "cape_1"}
		r.Stacks[2].Constraints, r.Links = []rig.Constraint{&spring}, []rig.Link{link}
		r.Colliders = r.Colliders[len(r.Colliders)-7:] // the tail's is the last
	})
	u.Click("Colliders tab", "Collider 7/Title")
	u.Frames(4) // it scrolls into view
	u.Fill("Collider 7/Name", "brush")
	if named := u.Doc.Rig().Stacks[2].Constraints[0].(*rig.Spring).Colliders; !slices.Equal(named, []string{"brush"}) {
		t.Errorf("after the renaming the cape names %v", named)
	}
	u.Click("Collider 7/Remove")
	u.moves("unlinking", "cape_outer_4.L", func() { u.Click("Link 1/Remove") })
	u.Doc.Selection.SetStack(2)
	u.moves("linking", "cape_outer_4.L", func() { u.Click("Link selection") })
	links := u.Doc.Rig().Links
	if len(links[0].Chains) != 5 || links[0].Chains[2] != "cape_1" || u.Doc.Problem() != nil {
		t.Errorf("the links are %v: %v", links, u.Doc.Problem())
	}
	u.Snap("links")
}

func TestATaperedCapsuleIsDrawnAndPickedByItsShape(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Click("Colliders tab")
	plain, areas := u.Pixels("Scene"), []int{}
	for _, endRadius := range []float64{0, 0.3} {
		u.Doc.Edit("Set a collider", func(r *rig.Rig) {
			cone := rig.Default[rig.Collider]()
			cone.Shape, cone.Radius, cone.EndRadius = "capsule", 0.05, endRadius
			cone.Center.Y, cone.End.Y = 0.4, 1.2
			r.Colliders = []rig.Collider{cone}
		})
		u.idle()
		areas = append(areas, uitest.Changed(plain, u.Pixels("Scene")))
	}
	if areas[1] < 2*areas[0] {
		t.Errorf("it covers %d pixels, and %d when one end is six times as thick", areas[0], areas[1])
	}
	top, _ := u.viewport.OnScreen(anim.Vec3{Y: 1.44})
	u.ClickAt(uitest.Left, top)
	u.Find("End radius")
	u.Snap("tapered")
}
