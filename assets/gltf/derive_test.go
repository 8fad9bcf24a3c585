package gltf

import (
	"bytes"
	"slices"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func derive(t *testing.T, m *neutral.Model, nodes ...int) (*neutral.Model, neutral.NodeMap) {
	t.Helper()
	derived, numbers, err := WithoutNodes(m, nodes)
	if err != nil {
		t.Fatal(err)
	}
	return load(t, export(t, derived)), numbers
}

func near(t *testing.T, got, want []anim.Vec3) {
	t.Helper()
	if !slices.EqualFunc(got, want, func(a, b anim.Vec3) bool { return a.Dist(b) < 1e-5 }) {
		t.Errorf("got vertices %v, want %v", got, want)
	}
}

func TestWithoutMeshes(t *testing.T) {
	m := withPointer("/materials/0/pbrMetallicRoughness/roughnessFactor").load(t)
	bare, numbers, err := WithoutMeshes(m)
	if err != nil {
		t.Fatal(err)
	}
	out := unpack(export(t, bare))
	equal(t, "numbers", numbers, neutral.SameNodes(m))
	equal(t, "skins", bare.Skins, m.Skins)
	equal(t, "tracks", bare.Clips[0].Tracks, m.Clips[0].Tracks[:2])
	equal(t, "extensions", out.get("extensionsUsed").Exists(), false)
	if len(bare.Parts)+len(bare.Images) > 0 || bytes.Contains(out.bin, floatBytes(m.Parts[0].Positions)) ||
		bytes.Contains(out.bin, []byte("PNG")) {
		t.Error("mesh data was left behind")
	}
	_, _, err = WithoutMeshes(newSample().set("extensions/ACME", `{"mesh":0}`).load(t))
	wantError(t, err, "ACME")
}

func TestRemovedJointsGiveTheirWeightToTheirParent(t *testing.T) {
	m := newSample().load(t)
	derived, numbers := derive(t, m, tip)
	equal(t, "numbers", numbers, neutral.NodeMap{0, 1, 2, -1, 3, 4})
	equal(t, "joints", derived.Skins[0].Joints, []int{hips, tail})
	equal(t, "merged weights", derived.Parts[0].Weights[8:12], []float32{1, 0, 0, 0})
	near(t, vertices(derived, 0, 0.3), vertices(m, 0, 0.3))
	if _, end := derived.Clips[1].Span(); end != 2 {
		t.Errorf("the clip whose longest track was removed ends at %g", end)
	}
	if bytes.Contains(export(t, derived), floatBytes(m.Parts[0].Weights)) {
		t.Error("the old weights were left behind")
	}
}

func TestAParentOutsideTheSkinJoinsIt(t *testing.T) {
	m := creature()
	m.Skins[0].Joints = []int{hips, hat, tip}
	m = load(t, must(Build(m)))
	derived, _ := derive(t, m, tip)
	equal(t, "joints", derived.Skins[0].Joints, []int{hips, hat - 1, tail})
	near(t, vertices(derived, 0, 0.3), vertices(m, 0, 0.3))
}

func TestChildrenKeepTheirWorldMotion(t *testing.T) {
	m := newSample().load(t)
	derived, _ := derive(t, m, armature)
	for clip := range len(m.Clips) + 1 {
		for _, time := range []float64{0, 0.2, 0.7, 1.5} {
			near(t, vertices(derived, clip, time), vertices(m, clip, time))
		}
	}
	equal(t, "hidden", derived.Parts[1].Hidden, false)
}

func TestRemovalRemapsKnownExtensions(t *testing.T) {
	derived, _ := derive(t, newSample().set("extensions", vrm0).load(t), armature, tip)
	equal(t, "VRM 0.x", []int{derived.VRM.Humanoid[0].Node, derived.VRM.Colliders[0].Node,
		derived.VRM.Springs[0].Joints[0].Node}, []int{0, 0, 1})
	derived, _ = derive(t, newSample().set("extensions", vrm1).load(t), armature)
	equal(t, "VRM 1.0", []int{derived.VRM.Springs[0].Center, derived.VRM.Springs[0].End}, []int{0, 2})
	derived, _ = derive(t, withPointer("/nodes/4/weights/0").
		set("asset/extras", `{"sinew":{"baked":true,"driven":["#2","tip"]}}`).load(t), armature, tip)
	equal(t, "pointer", pointerOf(sourceOf(derived).animations[0].channels[3].json.Get("target")), "/nodes/2/weights/0")
	equal(t, "marker", derived.Baked.Driven, []int{1})
}

func TestUnsafeRemovalsAreRefused(t *testing.T) {
	s := newSample()
	for _, c := range []struct {
		want   string
		sample sample
		nodes  []int
	}{
		{`"tail" cannot be removed: it is animated`, s, []int{tail}},
		{"uneven scale", s.set("nodes/0/scale", "[1,2,3]"), []int{armature}},
		{"carries a mesh", s, []int{hat}},
		{`"ACME" may refer`, s.set("nodes/1/extensions/ACME", "{}"), []int{tip}},
		{"humanBones[0].node needs it", s.set("extensions", vrm0), []int{hips}},
		{"no parent to give them to", s.set("animations", ""), []int{armature, hips}},
		{"without a root joint", s.set("nodes/0/children", "[1,3]").set("nodes/2/children", ""), []int{armature}},
	} {
		_, _, err := WithoutNodes(c.sample.load(t), c.nodes)
		wantError(t, err, c.want)
	}
}

func TestWithFourInfluences(t *testing.T) {
	m := creature()
	m.Skins[0].Joints = []int{armature, hips, tail, tip, hat}
	g := m.Parts[0].Geometry
	g.Influences, g.Joints = 8, slices.Repeat([]uint16{0, 1, 2, 3, 4, 0, 0, 0}, 4)
	g.Weights = slices.Repeat([]float32{0.2, 0.04, 0.1, 0.26, 0.4, 0, 0, 0}, 4)
	derived, _, err := WithFourInfluences(m)
	if err != nil {
		t.Fatal(err)
	}
	got := load(t, export(t, derived)).Parts[0]
	equal(t, "joints", got.Joints[:got.Influences], []uint16{4, 3, 0, 2})
	equal(t, "weights", got.Weights[:4], []float32{0.4 / 0.96, 0.26 / 0.96, 0.2 / 0.96, 0.1 / 0.96})
	equal(t, "accessors", sourceOf(derived).doc.Root.Get("accessors").Len(), newSample().Get("accessors").Len())
}
