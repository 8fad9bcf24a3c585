package gltf

import (
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"slices"
	"testing"
)

// edited returns a finished copy of a model, with some nodes appended and whatever else edit changes.
func edited(t *testing.T, m *neutral.Model, added []anim.Node, edit func(*neutral.Model, []anim.Node)) *neutral.Model {
	t.Helper()
	result, nodes := *m, slices.Concat(m.Skeleton.Nodes, added)
	result.Parts, result.Skins = slices.Clone(m.Parts), slices.Clone(m.Skins)
	edit(&result, nodes)
	if err := result.Finish(nodes); err != nil {
		t.Fatal(err)
	}
	return &result
}

// following returns a copy of a geometry whose vertices all follow one joint.
func following(g neutral.Geometry, joint uint16) *neutral.Geometry {
	g.Influences, g.Joints = 4, slices.Repeat([]uint16{joint, 0, 0, 0}, g.Vertices())
	g.Weights = slices.Repeat([]float32{1, 0, 0, 0}, g.Vertices())
	return &g
}

// readsBack exports a model, checks that it loads as the same one, and returns the file.
func readsBack(t *testing.T, m *neutral.Model) sample {
	t.Helper()
	data := export(t, m)
	again := load(t, data)
	equal(t, "warnings", again.Warnings, nil)
	equal(t, "nodes", again.Skeleton.Nodes, m.Skeleton.Nodes)
	equal(t, "skins", again.Skins, m.Skins)
	equal(t, "parts", again.Parts, m.Parts)
	near(t, vertices(again, 0, 0.3), vertices(m, 0, 0.3))
	return unpack(data)
}

var bone = []anim.Node{{Name: "cape_1_1", Parent: tail, Rest: at(0, 1)}}

const newBone = hat + 1

func TestAnAddedJointIsWrittenAndTheRestKept(t *testing.T) {
	const odd = `{"z":1.50,"a":[1E3]}`
	kept := []string{
		"nodes/2/extras", "skins/0/extras", "meshes/0/extras/own", "meshes/0/primitives/0/extensions/ACME",
		"extensions/ACME",
	}
	s := newSample().set(attributes+"_HEAT", "1").set("skins/0/skeleton", "1")
	for _, path := range kept {
		s = s.set(path, odd)
	}
	m := s.load(t)
	before := export(t, m)
	out := readsBack(t, edited(t, m, bone, func(m *neutral.Model, _ []anim.Node) {
		skin := &m.Skins[0]
		skin.Joints = append(slices.Clip(skin.Joints), newBone)
		skin.InverseBind = append(slices.Clip(skin.InverseBind), at(-2, 0).Affine())
		m.Parts[0].Geometry = following(*m.Parts[0].Geometry, 3)
	}))
	for _, path := range append(kept, attributes+"_HEAT", attributes+"POSITION", "skins/0/skeleton", "materials",
		"scenes") {
		equal(t, path, out.get(path).String(), s.get(path).String())
	}
	equal(t, "meshes", out.Get("meshes").Len(), 2)
	equal(t, "the original's export", export(t, m), before)
}

func TestARigidInstanceThatGainsASkinGetsItsOwnMesh(t *testing.T) {
	const twin = hat + 1
	s := newSample().set("nodes/6", `{"mesh":1}`).set("nodes/1/children/2", "6").set("meshes/1/extras", `{"a":1}`)
	skinned := edited(t, s.load(t), bone, func(m *neutral.Model, _ []anim.Node) {
		m.Skins = append(m.Skins, neutral.Skin{Joints: []int{twin + 1}, InverseBind: []anim.Affine{at(1, 2).Affine()}})
		m.Parts[1].Skin, m.Parts[1].Geometry = 1, following(*m.Parts[1].Geometry, 0)
	})
	out := readsBack(t, skinned)
	equal(t, "the meshes", []int{out.get("nodes/5/mesh").IntOr(-1), out.get("nodes/6/mesh").IntOr(-1)}, []int{2, 1})
	equal(t, "the copy's extras", out.get("meshes/2/extras").String(), `{"a":1}`)
	const position = "/primitives/0/attributes/POSITION"
	equal(t, "the copy's positions", out.get("meshes/2"+position).String(), out.get("meshes/1"+position).String())

	derived, _ := derive(t, skinned, tip)
	near(t, vertices(derived, 0, 0.3), vertices(skinned, 0, 0.3))
}

func TestANewRootTakesItsChildsPlace(t *testing.T) {
	root := []anim.Node{{Name: "root", Parent: -1, Rest: at(0, 3)}}
	out := readsBack(t, edited(t, newSample().set("skins/0/skeleton", "1").load(t), root,
		func(_ *neutral.Model, nodes []anim.Node) {
			nodes[armature].Parent, nodes[tip].Parent, nodes[tip].Rest, nodes[tip].Name = newBone, armature,
				at(2, 2), "end"
		}))
	equal(t, "the scene", out.get("scenes/0/nodes").String(), "[4,6]")
	equal(t, "a skeleton that is no longer above the joints", out.get("skins/0/skeleton").Exists(), false)
}

func TestEditsThatCannotBeWrittenAreRefused(t *testing.T) {
	two := newSample().set("meshes/1/primitives/1", newSample().get("meshes/1/primitives/0").String())
	for want, edit := range map[string]func(*neutral.Model, []anim.Node){
		"must keep its nodes": func(m *neutral.Model, _ []anim.Node) { m.Parts = m.Parts[:1] },
		"can be moved and weighted, and no more": func(m *neutral.Model, _ []anim.Node) {
			m.Parts[1].Geometry = &neutral.Geometry{Positions: make([]float32, 9)}
		},
		"different skins": func(m *neutral.Model, _ []anim.Node) {
			m.Parts[1].Skin, m.Parts[1].Geometry = 0, following(*m.Parts[1].Geometry, 0)
		},
	} {
		_, err := Encode(edited(t, two.load(t), nil, edit), nil, neutral.EncodeOptions{})
		wantError(t, err, want)
	}
}

// studio is the creature with everything that a scene can hold, as an importer of another format gives it.
func studio(t *testing.T) *neutral.Model {
	m := withInverseBinds(creature())
	material, node := neutral.Object{Kind: neutral.MaterialObject}, neutral.Object{Kind: neutral.NodeObject, Index: tip}
	property := func(object neutral.Object, field neutral.Field, rest float64) neutral.PropertyTrack {
		keys := anim.Track{
			Path: anim.Weights, Interpolation: anim.Step, Times: []float32{0, 1}, Values: []float32{0, 1},
		}
		return neutral.PropertyTrack{
			Property: neutral.Property{Object: object, Field: field}, Keys: keys, Rest: []float64{rest},
		}
	}
	extras := []neutral.Extra{
		{Name: "note", Text: `"hi"`},
		{Name: "on", Kind: neutral.BoolExtra, Numbers: []float64{1}},
		{Name: "count", Kind: neutral.IntegerExtra, Numbers: []float64{2}},
		{Name: "mass", Kind: neutral.NumberExtra, Numbers: []float64{2}},
		{Name: "up", Kind: neutral.VectorExtra, Numbers: []float64{0, 1, 0}},
	}
	m.Scene = neutral.Scene{
		Cameras: []neutral.Camera{
			{Name: "eye", Nodes: []int{tail}, FieldOfView: 0.7, Near: 0.1},
			{Nodes: []int{tip}, HalfHeight: 2, Aspect: 1.5, Far: 9},
		},
		Lights: []neutral.Light{
			{
				Name: "key", Nodes: []int{hips}, Kind: neutral.SpotLight, Color: anim.Vec3{X: 1}, Intensity: 3,
				OuterCone: 0.5,
			},
		},
		Invisible: []int{tail},
		Extras: map[neutral.Object][]neutral.Extra{
			node: extras, material: extras, {Kind: neutral.FileObject}: extras, {Kind: neutral.LightObject}: extras,
			{Kind: neutral.ClipObject, Index: 1}: extras, {Kind: neutral.MeshObject, Index: body}: extras,
		},
		Properties: [][]neutral.PropertyTrack{{
			property(node, neutral.Visible, 1), property(material, neutral.Roughness, 0.5),
			property(neutral.Object{Kind: neutral.CameraObject}, neutral.NearClip, 0.1),
			property(neutral.Object{Kind: neutral.LightObject}, neutral.OuterCone, 0.5),
		}},
	}
	return edited(t, m, nil, func(*neutral.Model, []anim.Node) {})
}

func TestAModelWithNoSourceIsWrittenInFull(t *testing.T) {
	m := studio(t)
	readsBack(t, m)
	rekeyed := ownClips(m)
	rekeyed[0].Properties = m.Scene.Tracks(0)
	for _, clips := range [][]neutral.ExportClip{ownClips(m), rekeyed} {
		_, again := encode(t, m, clips, neutral.EncodeOptions{Int16Rotations: true})
		got, want := again.Scene, m.Scene
		equal(t, "clips, which are not rounded unless they change", again.Clips, m.Clips)
		equal(t, "cameras", got.Cameras, want.Cameras)
		equal(t, "lights", got.Lights, want.Lights)
		equal(t, "invisible", got.Invisible, want.Invisible)
		equal(t, "extras", got.Extras, want.Extras)
		equal(t, "property tracks", len(got.Tracks(0)), len(want.Tracks(0)))
		for i, track := range got.Tracks(0) {
			track.Name = ""
			equal(t, "property", track.Property, want.Tracks(0)[i].Property)
			equal(t, "its keys", track.Keys, want.Tracks(0)[i].Keys)
			equal(t, "its rest", track.Rest, want.Tracks(0)[i].Rest)
		}
	}
}

func TestJointsWithNoMeshStayJoints(t *testing.T) {
	m := &neutral.Model{}
	nodes := []anim.Node{
		{Parent: -1, Rest: at(0, 0), Joint: true}, {Rest: at(1, 0), Joint: true}, {Parent: 1, Rest: at(1, 0)},
	}
	if err := m.Finish(nodes); err != nil {
		t.Fatal(err)
	}
	equal(t, "joints", load(t, export(t, m)).Skins[0].Joints, []int{0, 1})
}

func TestABareRootBoneIsListedInTheSkinBelowIt(t *testing.T) {
	m := &neutral.Model{Skins: []neutral.Skin{{Joints: []int{1}, InverseBind: []anim.Affine{at(-1, -1).Affine()}}}}
	nodes := []anim.Node{{Parent: -1, Rest: at(0, 1), Joint: true}, {Rest: at(1, 0), Joint: true}}
	if err := m.Finish(nodes); err != nil {
		t.Fatal(err)
	}
	again := load(t, export(t, m))
	equal(t, "joints", again.Skins[0].Joints, []int{1, 0})
	equal(t, "the root's bind", again.Skins[0].InverseBind[1].Mul(again.Skeleton.RestWorld()[0]), anim.IdentityAffine())
}
