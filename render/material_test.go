package render

import (
	"bytes"
	"context"
	"errors"
	"image"
	"image/color"
	"image/png"
	"strings"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

var (
	red   = color.RGBA{255, 0, 0, 255}
	green = color.RGBA{0, 255, 0, 255}
	blue  = color.RGBA{0, 0, 255, 255}
	gray  = color.RGBA{128, 128, 128, 255}
	// The middles of a square's quarters, in reading order.
	quarters = [4]anim.Vec3{vec(-0.5, 0.5, 0), vec(0.5, 0.5, 0), vec(-0.5, -0.5, 0), vec(0.5, -0.5, 0)}
)

// imageOf encodes a 2×2 picture that repeats some colours in reading order.
func imageOf(colors ...color.RGBA) neutral.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, 2, 2))
	for i := range 4 {
		picture.SetNRGBA(i%2, i/2, color.NRGBA(colors[i%len(colors)]))
	}
	var data bytes.Buffer
	if err := png.Encode(&data, picture); err != nil {
		panic(err)
	}
	return neutral.Image{Data: data.Bytes()}
}

func plainTexture() *neutral.Texture {
	return &neutral.Texture{Nearest: true, Transform: [2][3]float32{{1, 0, 0}, {0, 1, 0}}}
}

// swatch returns the colours of a square's quarters.
func swatch(
	t *testing.T, r *Renderer, g *neutral.Geometry, material neutral.Material, images ...neutral.Image,
) (colors [4]color.RGBA) {
	t.Helper()
	model := rigid(g, material)
	model.Images = images
	scene := frontScene(upload(t, r, model))
	picture := draw(t, r, scene)
	for i, p := range quarters {
		colors[i] = seen(picture, scene, p)
	}
	return colors
}

func expectColor(t *testing.T, what string, got, want color.RGBA) {
	t.Helper()
	if difference(got, want) > 2 {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

func TestFactorsAndVertexColorsAreLinear(t *testing.T) {
	r, g := testRenderer(t), square()
	expectColor(t, "a factor", swatch(t, r, g, unlit(0.5, 0.2, 0))[0], color.RGBA{188, 124, 0, 255})
	for range 4 {
		g.Colors = append(g.Colors, 1, 0.4, 0, 1)
	}
	expectColor(t, "a vertex colour", swatch(t, r, g, unlit(0.5, 0.5, 1))[0], color.RGBA{188, 124, 0, 255})
}

func TestTextureMapping(t *testing.T) {
	r := testRenderer(t)
	for name, c := range map[string]struct {
		edit func(*neutral.Texture)
		want [4]color.RGBA
	}{
		"plain":      {func(*neutral.Texture) {}, [4]color.RGBA{red, green, blue, gray}},
		"second set": {func(x *neutral.Texture) { x.UVSet = 1 }, [4]color.RGBA{green, red, gray, blue}},
		"transposed": {
			func(x *neutral.Texture) { x.Transform = [2][3]float32{{0, 1, 0}, {1, 0, 0}} },
			[4]color.RGBA{red, blue, green, gray},
		},
		"repeated": {func(x *neutral.Texture) { x.Transform[0][2] = 0.5 }, [4]color.RGBA{green, red, gray, blue}},
		"clamped": {
			func(x *neutral.Texture) { x.Transform[0][2], x.WrapS = 1, neutral.WrapClamp },
			[4]color.RGBA{green, green, gray, gray},
		},
		"mirrored": {
			func(x *neutral.Texture) { x.Transform[1][2], x.WrapT = 1, neutral.WrapMirror },
			[4]color.RGBA{blue, gray, red, green},
		},
	} {
		material := unlit(1, 1, 1)
		material.BaseColorTexture = plainTexture()
		c.edit(material.BaseColorTexture)
		for i, got := range swatch(t, r, square(), material, imageOf(red, green, blue, gray)) {
			expectColor(t, name, got, c.want[i])
		}
	}
}

func TestMapsActAsTheirFactors(t *testing.T) {
	r := testRenderer(t)
	mapped, want := matte(0.8, 0.5, 0.2), matte(0.8, 0.5, 0.2)
	mapped.Metallic, mapped.Emissive = 1, [3]float32{1, 1, 1}
	mapped.MetallicRoughnessTexture, mapped.EmissiveTexture = plainTexture(), plainTexture()
	// One image serves both, so it is read as data and as sRGB.
	want.Roughness, want.Metallic, want.Emissive = 64.0/255, 128.0/255, [3]float32{0, 0.0513, 0.2159}
	expectColor(t, "the mapped colour", swatch(t, r, square(), mapped, imageOf(color.RGBA{0, 64, 128, 255}))[0],
		swatch(t, r, square(), want)[0])

	occluded := matte(0.5, 0.5, 0.5)
	occluded.OcclusionTexture = plainTexture()
	if got := swatch(t, r, square(), occluded, imageOf(red, green)); brightness(got[1]) > brightness(got[0])-10 {
		t.Errorf("occlusion does not darken: %v", got)
	}
	metal := matte(0.9, 0.9, 0.9)
	metal.Metallic, metal.Roughness = 1, 0
	if got := swatch(t, r, square(), metal)[3]; brightness(got) < 80 {
		t.Errorf("a mirror is as dark as %v", got)
	}
}

func TestNormalMapMatchesTiltedNormals(t *testing.T) {
	r, tilted := testRenderer(t), square()
	tilted.Normals = nil
	for range 4 {
		tilted.Normals = append(tilted.Normals, -0.48, 0.6, 0.64)
	}
	material := matte(0.5, 0.5, 0.5)
	want := swatch(t, r, tilted, material)[0]
	material.NormalTexture = plainTexture()
	expectColor(t, "the bump", swatch(t, r, square(), material, imageOf(color.RGBA{66, 204, 209, 255}))[0], want)
}

func TestMissingNormalsAreFlat(t *testing.T) {
	r, bare := testRenderer(t), square()
	bare.Normals = nil
	expectColor(t, "the face", swatch(t, r, bare, matte(0.5, 0.5, 0.5))[0],
		swatch(t, r, square(), matte(0.5, 0.5, 0.5))[0])
}

func TestAlphaModes(t *testing.T) {
	r := testRenderer(t)
	behind := seen(draw(t, r, frontScene(nil)), frontScene(nil), quarters[1])
	mixed := color.RGBA{
		uint8(0.4*255 + 0.6*float64(behind.R)), uint8(0.6 * float64(behind.G)), uint8(0.6 * float64(behind.B)), 255,
	}
	for mode, want := range map[neutral.AlphaMode]color.RGBA{neutral.AlphaOpaque: red, neutral.AlphaMask: behind,
		neutral.AlphaBlend: mixed} {
		material := unlit(1, 1, 1)
		material.Alpha, material.BaseColorTexture = mode, plainTexture()
		got := swatch(t, r, square(), material, imageOf(green, color.RGBA{255, 0, 0, 102}))
		expectColor(t, "the solid half", got[0], green)
		expectColor(t, "the faint half", got[1], want)
	}
}

func TestBlendedPartsAreSorted(t *testing.T) {
	r, a, b := testRenderer(t), unlit(1, 0, 0), unlit(0, 1, 0)
	a.Alpha, a.BaseColor[3], b.Alpha, b.BaseColor[3] = neutral.AlphaBlend, 0.7, neutral.AlphaBlend, 0.7
	scene := frontScene(upload(t, r, rigid(square(), a, b)))
	for _, z := range []float64{-1, 1} {
		scene.Instances[0].World = []anim.Affine{moved(0, 0, z), moved(0, 0, 0)}
		if got := seen(draw(t, r, scene), scene, anim.Vec3{}); got.R > got.G != (z > 0) {
			t.Errorf("with red at z = %g the mix is %v", z, got)
		}
	}
}

func TestSidesAndMirrors(t *testing.T) {
	r := testRenderer(t)
	empty := seen(draw(t, r, frontScene(nil)), frontScene(nil), anim.Vec3{})
	look := func(doubleSided bool, scales ...anim.Vec3) color.RGBA {
		material := matte(0.8, 0.1, 0.1)
		material.DoubleSided = doubleSided
		scene := frontScene(upload(t, r, rigid(square(), material)))
		scene.Instances = nil
		for i, scale := range scales {
			scene.Instances = append(scene.Instances,
				Instance{Pose: Pose{World: []anim.Affine{placed(vec(9*float64(i), 0, 0), scale)}}})
		}
		return seen(draw(t, r, scene), scene, anim.Vec3{})
	}
	front := look(false, vec(1, 1, 1))
	if front.R < 150 {
		t.Fatalf("the front is %v", front)
	}
	expectColor(t, "the back", look(false, vec(-1, 1, -1)), empty)
	expectColor(t, "a double-sided back", look(true, vec(-1, 1, -1)), front)
	expectColor(t, "a mirrored front", look(false, vec(-1, 1, 1)), front)
	expectColor(t, "a mirrored back", look(false, vec(1, 1, -1)), empty)
	expectColor(t, "a mirrored front beside a plain one", look(false, vec(-1, 1, 1), vec(1, 1, 1)), front)
}

func TestLinesAndPointsAreDrawn(t *testing.T) {
	r := testRenderer(t)
	empty := draw(t, r, frontScene(nil))
	for topology, want := range map[neutral.Topology]int{neutral.Lines: 2 * 64, neutral.Points: 4 * 9} {
		g := square()
		g.Topology, g.Indices, g.Normals = topology, []uint32{0, 1, 2, 3}, nil
		if got := changed(empty, draw(t, r, frontScene(upload(t, r, rigid(g, matte(1, 1, 1)))))); got < want*3/4 ||
			got > want*5/4 {
			t.Errorf("topology %d covers %d pixels, want about %d", topology, got, want)
		}
	}
}

func TestBadImageFallsBackWithAReason(t *testing.T) {
	r, material := testRenderer(t), unlit(0, 1, 0)
	material.BaseColorTexture, material.NormalTexture = plainTexture(), plainTexture()
	model := rigid(square(), material)
	model.Images = []neutral.Image{{Name: "skin.png"}}
	scene := frontScene(upload(t, r, model))
	expectColor(t, "the surface", seen(draw(t, r, scene), scene, anim.Vec3{}), green)
	if got := scene.Model.Warnings; len(got) != 1 || !strings.Contains(got[0], `"skin.png" is missing`) {
		t.Errorf("the warnings are %q", got)
	}
}

func TestManyLargeImagesAreShrunk(t *testing.T) {
	sizes := make([]image.Point, 20)
	for i := range sizes {
		sizes[i] = image.Pt(4096, 4096)
	}
	if few, many := sideThatFits(sizes[:5]), sideThatFits(sizes); few < 4096 || many != 2048 {
		t.Errorf("five keep a side of %d and twenty of %d", few, many)
	}
}

func TestPrepareCanBeCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := Prepare(ctx, rigid(square(), matte(1, 1, 1))); !errors.Is(err, context.Canceled) {
		t.Errorf("the error is %v", err)
	}
}
