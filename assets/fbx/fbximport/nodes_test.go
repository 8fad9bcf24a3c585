package fbximport

import (
	"math"
	"slices"
	"testing"

	"sinew/assets/internal/modeltest"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func TestTransformChain(t *testing.T) {
	quarterZ, quarterXY := prop("Lcl Rotation", 0, 0, 90), prop("Lcl Rotation", 90, 90, 0)
	for name, c := range map[string]struct {
		properties []any
		tip        anim.Vec3 // of a child at (1, 0, 0)
	}{
		"XYZ":            {[]any{quarterXY}, anim.Vec3{Z: -1}},
		"YXZ":            {[]any{quarterXY, prop("RotationOrder", 3)}, anim.Vec3{Y: 1}},
		"pre-rotation":   {[]any{quarterZ, prop("PreRotation", 90, 0, 0)}, anim.Vec3{Z: 1}},
		"post-rotation":  {[]any{quarterZ, prop("PostRotation", 0, 90, 0)}, anim.Vec3{Z: 1}},
		"switched off":   {[]any{quarterZ, prop("PreRotation", 90, 0, 0), prop("RotationActive", 0)}, anim.Vec3{Y: 1}},
		"rotation pivot": {[]any{quarterZ, prop("RotationPivot", 3, 0, 0)}, anim.Vec3{X: 3, Y: -2}},
		"scaling pivot":  {[]any{prop("Lcl Scaling", 2, 2, 2), prop("ScalingPivot", 3, 0, 0)}, anim.Vec3{X: -1}},
		"offsets": {
			[]any{quarterZ, prop("ScalingOffset", 1, 0, 0), prop("RotationOffset", 5, 0, 0)}, anim.Vec3{X: 5, Y: 2},
		},
	} {
		f := newFile()
		f.bone("tip", f.bone("base", 0, c.properties...), prop("Lcl Translation", 1, 0, 0))
		f.each(t, func(t *testing.T, m *neutral.Model) {
			modeltest.Near(t, name, modeltest.World(t, m, "tip", 0).T, c.tip.X, c.tip.Y, c.tip.Z)
		})
	}
}

func TestTemplatesGiveDefaults(t *testing.T) {
	f := newFile()
	f.more = append(f.more, rec("Definitions",
		rec("ObjectType", "Model", rec("PropertyTemplate", "FbxNode", props(prop("Lcl Translation", 1, 2, 3))))))
	f.bone("a", 0)
	f.each(t, func(t *testing.T, m *neutral.Model) { modeltest.Near(t, "a", modeltest.World(t, m, "a", 0).T, 1, 2, 3) })
}

func TestInheritModes(t *testing.T) {
	const byAxis, whole, compensated = 0, 1, 2
	for _, c := range []struct {
		mode        int
		x, yz       float64 // the base's scale
		tipY, nodes int
	}{
		{whole, 2, 3, 3, 3}, {byAxis, 2, 3, 2, 4}, {compensated, 2, 3, 1, 4},
		{byAxis, 2, 2, 2, 3}, {compensated, 2, 2, 1, 3}, {byAxis, -2, 2, -2, 3}, {compensated, 0, 0, 1, 4},
	} {
		f := newFile()
		base := f.bone("base", 0)
		middle := f.bone("middle", base,
			prop("Lcl Translation", 1, 0, 0), prop("Lcl Rotation", 0, 0, 90), prop("InheritType", c.mode))
		f.bone("tip", middle, prop("Lcl Translation", 1, 0, 0))
		_, layer := f.take("grow", 0, 1)
		if c.x < 0 { // it cannot get there without passing through zero
			f.objects.children[0].children[0] = props(prop("Lcl Scaling", c.x, c.yz, c.yz))
		} else {
			f.animate(layer, base, "Lcl Scaling", linear(1, c.x), linear(1, c.yz), linear(1, c.yz))
		}
		f.each(t, func(t *testing.T, m *neutral.Model) {
			modeltest.Near(t, "the tip", modeltest.World(t, m, "tip", 1).T, c.x, float64(c.tipY), 0)
			if len(m.Skeleton.Nodes) != c.nodes || m.Skeleton.Nodes[1].Parent != 0 {
				t.Errorf("%+v gives the nodes %+v", c, m.Skeleton.Nodes)
			}
		})
	}
}

func TestAxesAndUnitsLeaveBonesTheirOwnAxes(t *testing.T) {
	for _, frontSign := range []float64{-1, 1} { // 3ds Max's axes, and left-handed ones
		f := newFile(prop("UnitScaleFactor", 2.54), prop("UpAxis", 2), prop("FrontAxis", 1),
			prop("FrontAxisSign", frontSign))
		hips := f.bone("hips", 0, prop("Lcl Translation", 100, 200, 300))
		f.bone("spine", hips, prop("Lcl Translation", 0, 0, 100), prop("Lcl Rotation", 30, 0, 0))
		f.square(f.add("Model", "Mesh", "floor", 0))
		m := decode(t, f.binary(7400))
		source := m.Convention
		modeltest.Near(t, "the spine", modeltest.World(t, m, "spine", 0).T, 2.54, 4*2.54, frontSign*2*2.54)
		spine := m.Skeleton.Nodes[1].Rest
		modeltest.Near(t, "its translation", spine.Translation, 0, 0, 2.54)
		modeltest.Near(t, "its rotation", spine.Rotation.Log(), math.Pi/6, 0, 0)
		modeltest.Near(t, "the top scale", m.Skeleton.Nodes[0].Rest.Scale, 1, 1, 1)
		modeltest.Near(t, "the floor's front", faceNormal(m, 0), 0, 1, 0)
		if len(m.Skeleton.Nodes) != 3 || source.Mirrored != (frontSign > 0) || source.Up != (anim.Vec3{Z: 1}) {
			t.Errorf("%d nodes, from %+v", len(m.Skeleton.Nodes), source)
		}
	}
}

func TestNamesAndUserProperties(t *testing.T) {
	f := newFile()
	f.bone(`mixamorig:"腰"`, 0, prop("Visibility", 0),
		rec("P", "mass", "Number", "", "A+U", 2.5), rec("P", "tag", "KString", "", "U", "hero"))
	f.each(t, func(t *testing.T, m *neutral.Model) {
		extras := m.Scene.Extras[neutral.Object{Kind: neutral.NodeObject}]
		if m.Skeleton.Nodes[0].Name != `mixamorig:"腰"` || !slices.Equal(m.Scene.Invisible, []int{0}) ||
			len(extras) != 2 || extras[0].Numbers[0] != 2.5 || extras[1].Text != "hero" {
			t.Errorf("got %+v and %+v", m.Skeleton.Nodes, m.Scene)
		}
	})
	f.bone("\x8d\x98", 0) // Shift-JIS
	m := decode(t, f.binary(7400))
	checkWarns(t, m, `"%8D%98" is not UTF-8`)
}
