package fbximport

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sinew/assets/internal/modeltest"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func vectorAt(numbers []float32, i int) anim.Vec3 {
	return anim.Vec3{X: float64(numbers[3*i]), Y: float64(numbers[3*i+1]), Z: float64(numbers[3*i+2])}
}

// posedVertex morphs and skins a vertex at a time in the first clip.
func posedVertex(m *neutral.Model, part, vertex int, time float64) (posed anim.Vec3) {
	p, pose, world := m.Parts[part], modeltest.Pose(m, time), make([]anim.Affine, len(m.Skeleton.Nodes))
	m.Skeleton.ToWorld(world, pose.Local)
	position := vectorAt(p.Positions, vertex)
	firstMorph, _ := m.Skeleton.MorphRange(p.Node)
	for i, morph := range p.Morphs {
		if morph.Positions != nil {
			position = position.AddScaled(vectorAt(morph.Positions, vertex), pose.Weights[firstMorph+i])
		}
	}
	if p.Skin < 0 {
		return world[p.Node].Point(position)
	}
	for i := vertex * p.Influences; i < (vertex+1)*p.Influences; i++ {
		skin, joint := m.Skins[p.Skin], p.Joints[i]
		moved := world[skin.Joints[joint]].Point(skin.InverseBind[joint].Point(position))
		posed = posed.AddScaled(moved, float64(p.Weights[i]))
	}
	return posed
}

// faceNormal returns the way that a part's first triangle faces.
func faceNormal(m *neutral.Model, part int) anim.Vec3 {
	corner := func(i int) anim.Vec3 { return posedVertex(m, part, int(m.Parts[part].Indices[i]), 0) }
	return corner(1).Sub(corner(0)).Cross(corner(2).Sub(corner(0))).Unit()
}

func layerElement(name, mapping, reference string, content ...any) *record {
	return rec("LayerElement"+name, append([]any{
		rec("MappingInformationType", mapping), rec("ReferenceInformationType", reference),
	}, content...)...)
}

func (f *file) cluster(skin, bone int, x float64, points []int32, weights []float64) {
	f.connect(bone, f.add("Deformer", "Cluster", "", skin, rec("Indexes", points), rec("Weights", weights),
		rec("Transform", []float64{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, 0, 0, 1})), "")
}

// character is a square. Its right side follows an arm that turns a quarter, and its top left corner has no weights.
func character() *file {
	f := newFile()
	hips := f.bone("hips", 0)
	arm := f.bone("arm", hips, prop("Lcl Translation", 0.5, 0, 0))
	skin := f.add("Deformer", "Skin", "", f.square(f.add("Model", "Mesh", "body", 0)),
		rec("SkinningType", "DualQuaternion"))
	f.cluster(skin, hips, 0, []int32{0, 1, 2}, []float64{1, 0.2, 0})
	f.cluster(skin, arm, 0.5, []int32{1, 2}, []float64{0.2, 1})
	_, layer := f.take("wave", 0, 1)
	f.animate(layer, arm, "Lcl Rotation", linear(0), linear(0), linear(0, 90))
	f.animate(layer, arm, "Lcl Translation", linear(0.5, 1), linear(0, 0.5))
	return f
}

func TestSkin(t *testing.T) {
	character().each(t, func(t *testing.T, m *neutral.Model) {
		modeltest.Near(t, "the shared corner", posedVertex(m, 0, 1, 1), 1, 0.5, 0)
		modeltest.Near(t, "the arm's corner", posedVertex(m, 0, 2, 1), 0, 1, 0)
		modeltest.Near(t, "the unweighted corner", posedVertex(m, 0, 3, 1), 0, 1, 0)
		checkWarns(t, m, "dual-quaternion")
		root := len(m.Skeleton.Nodes) - 1
		if slices.ContainsFunc(m.Skins[0].Joints, func(joint int) bool { return !m.Skeleton.Below(joint, root) }) {
			t.Error("the joints have no common root")
		}
	})
}

func TestAttributesAndMaterialSlots(t *testing.T) {
	f := newFile()
	node := f.add("Model", "Mesh", "two", 0)
	f.add("Material", "", "red", node, props(prop("DiffuseColor", 1, 0, 0), prop("DiffuseFactor", 0.5),
		prop("Opacity", 0.25)))
	f.add("Material", "", "metal", node,
		props(prop("Maya|baseColor", 0, 1, 0), prop("Maya|metalness", 1)))
	f.add("Geometry", "Mesh", "", node,
		rec("Vertices", []float64{0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0}),
		rec("PolygonVertexIndex", []int32{0, 1, ^2, 0, ^1, 0, 2, ^3}), // the second is only an edge
		layerElement("Material", "ByPolygon", "IndexToDirect", rec("Materials", []int32{1, 1, 0})),
		layerElement("Normal", "ByPolygon", "Direct", rec("Normals", []float64{0, 2, 0, 1, 0, 0, 0, 0, 0})),
		layerElement("Color", "ByVertice", "Direct", rec("Colors", slices.Repeat([]float64{0.5, 1, 0, 0.5}, 4))),
		layerElement("UV", "ByPolygonVertex", "IndexToDirect",
			rec("UV", []float64{0, 0, 0.5, 0.25}), rec("UVIndex", []int32{0, 0, 0, 0, 0, 1, -1, 0})),
	)
	f.each(t, func(t *testing.T, m *neutral.Model) {
		red, metal := m.Parts[0], m.Parts[1]
		modeltest.Near(t, "a normal", vectorAt(metal.Normals, 0), 0, 1, 0)
		modeltest.Near(t, "a missing normal", vectorAt(red.Normals, 0), 0, 0, 1)
		modeltest.Near(t, "a colour", vectorAt(red.Colors, 0), 0.21404, 1, 0)
		modeltest.Near(t, "the red face's last corner", vectorAt(red.Positions, 2), 0, 1, 0)
		if !slices.Equal(red.UVs[0][:2], []float32{0.5, 0.75}) {
			t.Errorf("the UVs are %v", red.UVs[0])
		}
		a, b := m.Materials[red.Material], m.Materials[metal.Material]
		if a.BaseColor != [4]float32{0.5, 0, 0, 0.25} || a.Alpha != neutral.AlphaBlend || b.BaseColor[1] != 1 ||
			b.Metallic != 1 {
			t.Errorf("the materials are %+v", m.Materials)
		}
	})
}

func TestGeometricTransformsAndInstances(t *testing.T) {
	f := newFile()
	moved := f.add("Model", "Mesh", "moved", 0, props(prop("GeometricTranslation", 0, 0, 5),
		prop("GeometricScaling", -1, 1, 1)))
	f.bone("child", moved)
	geometry := f.square(moved)
	f.connect(geometry, f.add("Model", "Mesh", "plain", 0), "")
	f.connect(geometry, f.add("Model", "Mesh", "copy", 0), "")
	f.each(t, func(t *testing.T, m *neutral.Model) {
		modeltest.Near(t, "the moved corner", posedVertex(m, 0, 1, 0), -1, 0, 5)
		modeltest.Near(t, "the mirrored face", faceNormal(m, 0), 0, 0, 1)
		modeltest.Near(t, "the child", modeltest.World(t, m, "child", 0).T, 0, 0, 0)
		modeltest.Near(t, "the plain corner", posedVertex(m, 1, 1, 0), 1, 0, 0)
		if m.Parts[1].Geometry != m.Parts[2].Geometry {
			t.Error("instances do not share their geometry")
		}
	})
}

func TestOnlyTheFirstLODIsShown(t *testing.T) {
	f := newFile()
	group := f.add("Model", "LodGroup", "group", 0)
	f.square(f.add("Model", "Mesh", "fine", f.add("Model", "Null", "LOD_0", group)))
	f.square(f.add("Model", "Mesh", "coarse", f.add("Model", "Null", "LOD_1", group)))
	f.each(t, func(t *testing.T, m *neutral.Model) {
		checkWarns(t, m, `"coarse" is left out`)
		if len(m.Parts) != 1 || m.Skeleton.Nodes[m.Parts[0].Node].Name != "fine" {
			t.Errorf("got the parts %+v", m.Parts)
		}
	})
}

func face() *file {
	f := newFile()
	deformer := f.add("Deformer", "BlendShape", "", f.square(f.add("Model", "Mesh", "face", 0)))
	channel := f.add("Deformer", "BlendShapeChannel", "smile", deformer, rec("FullWeights", []float64{25, 100}))
	f.add("Geometry", "Shape", "half", channel, rec("Indexes", []int32{0}), rec("Vertices", []float64{1, 0, 0}))
	f.add("Geometry", "Shape", "full", channel, rec("Indexes", []int32{0}), rec("Vertices", []float64{1, 3, 0}))
	_, layer := f.take("grin", 0, 4)
	f.animate(layer, channel, "DeformPercent", linear(-25, 10, 50, 100, 125))
	return f
}

func TestBlendShapesPassThroughInBetweens(t *testing.T) {
	face().each(t, func(t *testing.T, m *neutral.Model) {
		for time, want := range [][2]float64{{-1, 0}, {0.4, 0}, {1, 1}, {1, 3}, {1, 4}} {
			modeltest.Near(t, "the corner", posedVertex(m, 0, 0, float64(time)), want[0], want[1], 0)
		}
		name := m.Parts[0].Morphs[1].Name
		if name != "smile" {
			t.Errorf("the full shape is named %q", name)
		}
	})
}

const somePNG = "\x89PNG and so on"

// textured has one image for both colour and opacity.
func textured(relative string, video ...any) *file {
	f := newFile()
	node := f.add("Model", "Mesh", "body", 0)
	uvs := func(name string) *record {
		return layerElement("UV", "AllSame", "Direct", rec("Name", name), rec("UV", []float64{0, 0}))
	}
	f.square(node, uvs("light"), uvs("paint"))
	material := f.add("Material", "", "skin", node, props(prop("DiffuseColor", 0, 0, 0)))
	texture := f.add("Texture", "", "", -1, rec("FileName", `C:\Ann\art\my skin.png`),
		rec("RelativeFilename", relative),
		props(prop("UVSet", "paint"), prop("WrapModeV", 1), prop("Scaling", 2, 4, 1)))
	f.add("Video", "Clip", "", texture, video...)
	f.connect(texture, material, "DiffuseColor")
	f.connect(texture, material, "TransparentColor")
	return f
}

func TestEmbeddedTexture(t *testing.T) {
	textured("", rec("Content", []byte(somePNG))).each(t, func(t *testing.T, m *neutral.Model) {
		material := m.Materials[0]
		want := neutral.Texture{UVSet: 1, WrapT: neutral.WrapClamp, Transform: [2][3]float32{{2, 0, 0}, {0, 4, -3}}}
		if string(m.Images[0].Data) != somePNG || *material.BaseColorTexture != want ||
			material.Alpha != neutral.AlphaMask || material.BaseColor[0] != 1 {
			t.Errorf("got %+v with %+v and %+v", material, material.BaseColorTexture, m.Images)
		}
	})
}

func TestLooksForTexturesNearTheFileOnly(t *testing.T) {
	for _, c := range []struct{ reference, place, keptURI, warning string }{
		{`maps\my skin.png`, "maps/my skin.png", "", ""},
		{`maps\my skin.png`, "my skin.png", "", ""},
		{`D:\maps\my skin.png`, "hero.fbm/my skin.png", "", ""},
		{"/maps/my skin.png", "Textures/My Skin.PNG", "", ""},
		{"../../maps/my skin.png", "textures/my skin.png", "", ""},
		{`maps\my skin.png`, "other/my skin.png", "maps/my%20skin.png", "was not found"},
		{"/maps/my skin.png", "maps/my skin.png", "my%20skin.png", "was not found"},
		{"../my skin.png", "../my skin.png", "../my%20skin.png", "--allow-outside"},
	} {
		folder := filepath.Join(t.TempDir(), "cast")
		place := filepath.Join(folder, c.place)
		err := errors.Join(os.MkdirAll(folder, 0o700), os.MkdirAll(filepath.Dir(place), 0o700),
			os.WriteFile(place, []byte(somePNG), 0o600))
		if err != nil {
			t.Fatal(err)
		}
		file := modelfile.New(textured(c.reference).binary(7400), filepath.Join(folder, "hero.fbx"), false)
		m, err := Decode(file)
		if err != nil {
			t.Fatal(err)
		}
		checkWarns(t, m, c.warning)
		found := c.keptURI == ""
		if m.Images[0].URI != c.keptURI || found != (string(m.Images[0].Data) == somePNG) ||
			found != (len(file.Inputs) == 2) {
			t.Errorf("%+v gives %+v, from %q", c, m.Images[0], file.Inputs)
		}
	}
}

func TestSeparateMapsAreJoinedAsGLTFHasThem(t *testing.T) {
	f := newFile()
	node := f.add("Model", "Mesh", "hair", 0)
	f.square(node, layerElement("UV", "AllSame", "Direct", rec("UV", []float64{0, 0})))
	material := f.add("Material", "", "hair", node,
		props(prop("Maya|baseColor", 1, 1, 1), prop("Maya|metalness", 0.25)))
	grays := map[string]uint8{"Maya|baseColor": 10, "Maya|opacity": 20, "Maya|specularRoughness": 30}
	for property, gray := range grays {
		var content bytes.Buffer
		dot := &image.Gray{Pix: []uint8{gray}, Stride: 1, Rect: image.Rect(0, 0, 1, 1)}
		if err := png.Encode(&content, dot); err != nil {
			t.Fatal(err)
		}
		texture := f.add("Texture", "", "", -1, rec("RelativeFilename", property+".png"))
		f.add("Video", "Clip", "", texture, rec("Content", content.Bytes()))
		f.connect(texture, material, property)
	}
	m := decode(t, f.binary(7400))
	pixel := func(texture *neutral.Texture) color.Color {
		decoded, err := png.Decode(bytes.NewReader(m.Images[texture.Image].Data))
		if err != nil {
			t.Fatal(err)
		}
		return color.NRGBAModel.Convert(decoded.At(0, 0))
	}
	hair := m.Materials[0]
	base, packed := pixel(hair.BaseColorTexture), pixel(hair.MetallicRoughnessTexture)
	if base != (color.NRGBA{10, 10, 10, 20}) || packed != (color.NRGBA{255, 30, 255, 255}) || len(m.Images) != 2 ||
		hair.Alpha != neutral.AlphaMask || hair.Metallic != 0.25 || hair.Roughness != 1 {
		t.Errorf("got %v and %v in %+v", base, packed, hair)
	}
}
