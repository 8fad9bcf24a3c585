package bake_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver/anim"
)

func TestChosenBonesAndFrames(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	whole := baked(t, model, r, only("Sway"), everyFrame).file.Clips[0]
	part := baked(t, model, r, only("#0"), everyFrame, func(o *bake.Options) {
		o.Bones, o.Frames, o.Trim = []string{"b1"}, []float64{15, 45}, true
	})
	clip := part.file.Clips[0]
	start, end := clip.Span()
	if start != 0 || end != 1 || len(clip.Tracks) != 3 || part.Report.Clips[0].Loop != "one-shot" {
		t.Fatalf("got %d tracks from %g to %g", len(clip.Tracks), start, end)
	}
	for _, got := range clip.Tracks {
		if got.Node <= tailRoot || got.QuatAt(0.2).Angle(track(whole, got.Node, anim.Rotation).QuatAt(0.7)) > 1e-5 {
			t.Errorf("node %d is not as it is in the whole clip", got.Node)
		}
	}
}

func TestAFileForEachClipWithoutTheMesh(t *testing.T) {
	model := saved(t, shape.Model(nil), clips()[2], sway("../up", baketest.Frames(1)),
		sway("stop", baketest.Frames(1)), sway("", baketest.Frames(1)))
	out := baked(t, model, nil, allTracks, func(o *bake.Options) { o.Split, o.NoMesh = true, true })
	var paths []string
	for _, file := range out.Files {
		paths = append(paths, file.Path("x/out.glb"))
	}
	want := []string{"x/out@Stop.glb", "x/out@up.glb", "x/out@stop_2.glb", "x/out@Clip3.glb"}
	if !slices.Equal(paths, want) {
		t.Errorf("got %q", paths)
	}
	if len(out.file.Parts) > 0 || !slices.Equal(names(out.file), []string{"Stop"}) ||
		len(out.file.Clips[0].Tracks) != 1 {
		t.Errorf("got %d parts and clips %q", len(out.file.Parts), names(out.file))
	}
}

func TestRootMotion(t *testing.T) {
	// Both limbs travel, as hips and feet do that hang from a turned root side by side.
	walk := shape.Sway("Walk", baketest.Frames(2))
	for limb := range 2 {
		walk.Tracks = append(walk.Tracks,
			baketest.Move(1+4*limb, anim.Translation, baketest.Frames(2), func(time float64) anim.Vec3 {
				return anim.Vec3{
					X: float64(limb) + 0.1*math.Sin(time*math.Pi), Y: 0.05 * math.Sin(time*math.Pi), Z: 1.5 * time,
				}
			}))
	}
	model := saved(t, shape.Model(func(nodes []anim.Node) {
		nodes[0].Rest.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, math.Pi/2)
	}), walk)
	mode := func(mode string) *assets.Model {
		return baked(t, model, nil, everyFrame, func(o *bake.Options) { o.RootMotion = mode }).file
	}
	removed, moved := mode("remove"), mode("root")
	for _, file := range []*assets.Model{removed, moved} {
		for limb := range 2 {
			at := track(file.Clips[0], 1+4*limb, anim.Translation).Vec3At(0.5)
			if at.Dist(anim.Vec3{X: float64(limb) + 0.1, Y: 0.05}) > 1e-5 {
				t.Errorf("limb %d is at %v, and should sway in place", limb, at)
			}
		}
	}
	end := track(moved.Clips[0], 0, anim.Translation).Vec3At(2)
	if end.Dist(anim.Vec3{X: 3}) > 1e-5 || track(removed.Clips[0], 0, anim.Translation) != nil {
		t.Errorf("the root ends at %v, or moves where it should not", end)
	}
	if !slices.EqualFunc(vertices(model, 1.3), vertices(moved, 1.3), func(a, b anim.Vec3) bool {
		return a.Dist(b) < 1e-5
	}) {
		t.Error("moving the travel to the root moved the skin")
	}
}

func TestLevelsOfDetail(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	full := baked(t, model, r, only("Sway"), everyFrame).file
	for detail, nodes := range map[string]int{"frozen": 10, "removed": 6} {
		out := baked(t, model, r, only("Sway"), func(o *bake.Options) { o.Detail = detail })
		want := 0.0
		for _, frame := range baketest.Frames(2) {
			got := vertices(out.file, float64(frame))
			for v, place := range vertices(full, float64(frame)) {
				want = max(want, place.Dist(got[v]))
			}
		}
		loss := out.Report.Losses[0]
		if len(out.file.Skeleton.Nodes) != nodes || len(out.file.Clips[0].Tracks) != 5 ||
			len(loss.Bones) != 4 || loss.Worst.Bone != "b3" || !near(loss.Worst.Distance, want) {
			t.Errorf("%s: got %d nodes and %+v; the error is %g", detail, len(out.file.Skeleton.Nodes), loss, want)
		}
	}
}

func vertices(model *assets.Model, time float64) []anim.Vec3 {
	pose, world := baketest.Playing(model, model.Clips[0])(time), make([]anim.Affine, len(model.Skeleton.Nodes))
	model.Skeleton.ToWorld(world, pose.Local)
	return model.Deform(nil, &model.Parts[0], world, pose.Weights)
}

// faulty returns a model with all the faults that the checklist finds in a file.
func faulty(t *testing.T) *assets.Model {
	big := baketest.Shape{Limbs: 8, Bones: 4, Rings: 1}
	model := big.Model(func(nodes []anim.Node) {
		nodes[0].Parent, nodes[5].Parent, nodes[3].Rest.Translation = big.MeshNode()+1, -1, anim.Vec3{}
	}, anim.Node{
		Name: "Armature", Parent: -1,
		Rest: anim.Transform{Rotation: anim.IdentityQuat(), Scale: anim.Vec3{X: 2, Y: 2, Z: 2}},
	},
		anim.Node{
			Name: "pole", Rest: anim.Transform{Translation: zAxis, Rotation: anim.IdentityQuat(),
				Scale: anim.Vec3{X: 1, Y: 1, Z: 1}}, Joint: true,
		})
	skin, g := &model.Skins[0], model.Parts[0].Geometry
	skin.Joints, skin.InverseBind = append(skin.Joints, big.MeshNode()+2),
		append(skin.InverseBind, anim.IdentityAffine())
	var joints []uint16
	var weights []float32
	for v := range g.Vertices() {
		joints, weights = append(append(joints, g.Joints[4*v:4*v+4]...), 0, 0, 0, 0),
			append(append(weights, g.Weights[4*v:4*v+4]...), 0, 0, 0, 0)
	}
	copy(joints, []uint16{1, 2, 3, 4, 5})
	copy(weights, []float32{0.3, 0.2, 0.2, 0.2, 0.1})
	g.Influences, g.Joints, g.Weights = 8, joints, weights
	return saved(t, model, slices.Repeat([]*anim.Clip{big.Sway("Sway", baketest.Frames(0.2))}, 5)...)
}

func TestChecklist(t *testing.T) {
	options := bake.OptionsFor(nil)
	options.Profile = "zx"
	findings, err := bake.Checklist(t.Context(), creature(t), rigFrom(t, tailRig), options)
	if err != nil || len(findings) > 0 {
		t.Errorf("a sound model has %+v, %v", findings, err)
	}
	findings, err = bake.Checklist(t.Context(), faulty(t), nil, options)
	if err != nil {
		t.Fatal(err)
	}
	for code, want := range map[string]struct{ bone, words string }{
		"bone-budget":         {"", "34 bones"},
		"clip-budget":         {"", "5 clips"},
		"too-many-influences": {"", "up to 5"},
		"several-roots":       {"b0", `"root"`},
		"unapplied-transform": {"Armature", "scale of 2"},
		"zero-length-bone":    {"a1", "only child"},
		"control-bones":       {"pole", "no vertex"},
	} {
		if got := finding(findings, code); got.Bone != want.bone || !strings.Contains(got.Message, want.words) {
			t.Errorf("%s: got %+v", code, got)
		}
	}
}

func TestStrippingAndFourInfluencesClearTheirFindings(t *testing.T) {
	out := baked(t, faulty(t), nil, func(o *bake.Options) { o.StripBones, o.FourInfluences = true, true })
	stripped, limited := out.Report.Losses[0], out.Report.Losses[1]
	_, kept := out.file.Skeleton.Lookup("pole")
	if kept || !slices.Equal(stripped.Bones, []string{"pole"}) || stripped.Worst.Distance != 0 {
		t.Errorf("got %+v", stripped)
	}
	if out.file.Parts[0].Influences != 4 || limited.Worst.Distance == 0 {
		t.Errorf("got %+v", limited)
	}
	got := finding(out.Report.Findings, "control-bones").Code + finding(out.Report.Findings, "too-many-influences").Code
	if got != "" {
		t.Errorf("still found: %s", got)
	}
}

func TestLostShearIsFound(t *testing.T) {
	model := saved(t, shape.Model(func(nodes []anim.Node) { nodes[tailRoot].Rest.Scale.Y = 1.5 }), clips()...)
	out := baked(t, model, rigFrom(t,
		`{"version": 1, "stacks": [{"bones": ["b1"], "constraints": [{"type": "damped_track", "target": "a3"}]}]}`))
	if got := finding(out.Report.Findings, "shear-lost"); got.Bone != "b1" || got.Clip == "" {
		t.Errorf("got %+v", got)
	}
}
