package render

import (
	"image"
	"image/color"
	"math"
	"testing"

	"sinew/solver/anim"
)

func rgba(c Color) color.RGBA {
	return color.RGBA{uint8(255*c.R + 0.5), uint8(255*c.G + 0.5), uint8(255*c.B + 0.5), 255}
}

// ballScene looks down on a ball of some radius that hangs over the floor.
func ballScene(t *testing.T, r *Renderer, radius float64, at anim.Vec3) *Scene {
	model, nodes := rigid(sphere(12), matte(0.8, 0.3, 0.1)), rootNodes(1)
	nodes[0].Rest.Translation, nodes[0].Rest.Scale = at.Add(vec(0, 4*radius, 0)), vec(radius, radius, radius)
	model.Skeleton = must(anim.NewSkeleton(nodes))
	box := anim.Box{Min: at.Sub(vec(4, 0, 4).Scale(radius)), Max: at.Add(vec(4, 5, 4).Scale(radius))}
	scene := &Scene{
		Model: upload(t, r, model), Instances: []Instance{{}}, Camera: NewCamera(box, 160, 160), Floor: at.Y,
	}
	scene.Camera.Orbit(0, 0.3)
	return scene
}

// shadowOfBall returns where the middle of ballScene's shadow falls, at some height.
func shadowOfBall(height float64) anim.Vec3 {
	return vec(0, 4, 0).AddScaled(keyLight, (height-4)/keyLight.Y)
}

func flatTerrain(t *testing.T, r *Renderer, y float64) *Model {
	m := must(r.Upload(must(PrepareTerrain([]anim.Vec3{vec(-9, y, -9), vec(9, y, -9), vec(9, y, 9), vec(-9, y, 9)},
		[]uint32{0, 1, 2, 0, 2, 3}))))
	t.Cleanup(m.Free)
	return m
}

func TestShadowFallsOnFloorAndTerrain(t *testing.T) {
	r := testRenderer(t)
	for _, height := range []float64{0, 1} {
		scene := ballScene(t, r, 1, anim.Vec3{})
		if height > 0 {
			scene.Terrain = []Terrain{{flatTerrain(t, r, height)}}
		}
		with := draw(t, r, scene)
		scene.NoShadow = true
		without, middle := draw(t, r, scene), shadowOfBall(height)
		if lit, dark := brightness(seen(without, scene, middle)),
			brightness(seen(with, scene, middle)); dark > lit*3/4 {
			t.Errorf("at height %g the shadow is %d on a ground of %d", height, dark, lit)
		}
		beside := middle.Add(vec(2, 0, 0))
		expectColor(t, "the ground beside the shadow", seen(with, scene, beside), seen(without, scene, beside))
		scene.NoShadow, scene.Instances[0].Style = false, StyleGhost
		expectColor(t, "the ground under a ghost", seen(draw(t, r, scene), scene, middle), seen(without, scene, middle))
	}
}

func TestPictureIsTheSameAtAnyScaleAndPlace(t *testing.T) {
	r := testRenderer(t)
	look := func(radius float64, at anim.Vec3) *image.RGBA { return draw(t, r, ballScene(t, r, radius, at)) }
	want := look(1, anim.Vec3{})
	for _, radius := range []float64{0.001, 10000} {
		if count := changed(want, look(radius, anim.Vec3{})); count > 20 {
			t.Errorf("at radius %g, %d pixels differ", radius, count)
		}
	}
	if count := changed(look(1, vec(1000, 0, 1000)), look(1, vec(1e8, 1e6, -1e8))); count > 40 {
		t.Errorf("far from the origin, %d pixels differ", count)
	}
}

func TestGridLinesLieOnWholeUnits(t *testing.T) {
	r, scene := testRenderer(t), frontScene(nil)
	scene.NoGrid, scene.Camera.Target, scene.Camera.Orthographic = false, vec(20.01, 20.01, 20.01), true
	for name, pitch := range map[string]float64{"top": math.Pi / 2, "front": 0} {
		scene.Camera.Pitch = pitch
		picture := draw(t, r, scene)
		line, cell := brightness(seen(picture, scene, vec(21, 20.45, 20.45))),
			brightness(seen(picture, scene, vec(20.45, 20.45, 20.45)))
		if line < cell+8 {
			t.Errorf("from the %s a line is %d and a cell %d", name, line, cell)
		}
	}
}

func TestMultisamplingSmoothsEdges(t *testing.T) {
	r := testRenderer(t)
	scene := frontScene(upload(t, r, rigid(sphere(12), unlit(1, 1, 1))))
	for _, quality := range []Quality{LowQuality(), HighQuality()} {
		r.Quality = quality
		picture, between := draw(t, r, scene), 0
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 90 && picture.Pix[i] < 230 {
				between++
			}
		}
		if between > 50 != (quality.samples > 1) {
			t.Errorf("%+v gives %d partly covered pixels", quality, between)
		}
	}
}

// expectHeat compares hues, since a heat map is shaded.
func expectHeat(t *testing.T, got color.RGBA, heat float32) {
	t.Helper()
	want := rgba(HeatColor(heat))
	if vec(float64(got.R), float64(got.G), float64(got.B)).
		Angle(vec(float64(want.R), float64(want.G), float64(want.B))) > 0.03 {
		t.Errorf("heat %g shows as %v, want a shade of %v", heat, got, want)
	}
}

func TestWeightHeatMap(t *testing.T) {
	r, model := testRenderer(t), skinned(8, 8, 0, 4)
	model.Parts = model.Parts[:1]
	for i := range model.Parts[0].Joints {
		model.Parts[0].Joints[i], model.Parts[0].Weights[i], model.Skins[0].InverseBind[i%8] = uint16(i%8), 0.125,
			anim.IdentityAffine()
	}
	scene := frontScene(upload(t, r, model))
	scene.Instances[0].Style = StyleWeights
	for _, nodes := range [][]int{nil, {0}, {1, 6, 7}, {0, 1, 2, 3, 4, 5, 6, 7}} {
		scene.HeatJoints = nodes
		expectHeat(t, seen(draw(t, r, scene), scene, anim.Vec3{}), float32(len(nodes))/8)
	}
}

func TestDistanceHeatMap(t *testing.T) {
	r := testRenderer(t)
	scene := frontScene(upload(t, r, rigid(square(), matte(1, 1, 1))))
	scene.HeatRange = 0.002
	for _, heat := range []float32{0, 0.4, 3} {
		reference := Pose{World: []anim.Affine{moved(0, 0.002*float64(heat), 0)}}
		scene.Instances[0] = Instance{Style: StyleDistance, Offset: vec(0.1, 0, 0), Reference: reference}
		expectHeat(t, seen(draw(t, r, scene), scene, anim.Vec3{}), heat)
	}
}

func TestGhostsAndWires(t *testing.T) {
	r := testRenderer(t)
	scene := frontScene(upload(t, r, rigid(square(), unlit(0, 1, 0))))
	plain := draw(t, r, scene)
	scene.Instances = append(scene.Instances,
		Instance{Style: StyleGhost, Tint: Color{1, 0, 0, 0.5}, Offset: vec(0.4, 0, 0)})
	picture := draw(t, r, scene)
	expectColor(t, "the model where its ghost has not left it", seen(picture, scene, anim.Vec3{}), green)
	if got := seen(picture, scene, vec(1.2, 0, 0)); got.R < 80 || got.G < 20 {
		t.Errorf("the ghost is %v, not a translucent red", got)
	}
	scene.Instances, scene.Wireframe = scene.Instances[:1], true
	if count := changed(plain, draw(t, r, scene)); count < 3*64 || count > 6*64 {
		t.Errorf("five edges of 64 pixels cover %d", count)
	}
}

func TestOverlaysShowThroughTheModel(t *testing.T) {
	r, paint := testRenderer(t), Color{1, 0, 0, 1}
	wall := upload(t, r, rigid(square(), unlit(0, 1, 0)))
	for name, at := range map[string]func(z float64) Overlay{
		"bone": func(z float64) Overlay {
			return Overlay{Bones: []Bone{{Head: vec(0, -0.3, z), Tail: vec(0, 0.8, z), Color: paint}}}
		},
		"sphere": func(z float64) Overlay {
			return Overlay{Capsules: []Capsule{{vec(0, 0, z), vec(0, 0, z), 0.3, 0, paint}}}
		},
		"capsule": func(z float64) Overlay {
			return Overlay{Capsules: []Capsule{{vec(-0.5, 0, z), vec(0.5, 0, z), 0.2, 0, paint}}}
		},
		"triangle": func(z float64) Overlay {
			return Overlay{Triangles: []Triangle{{vec(-0.5, -0.5, z), vec(0, 0.5, z), vec(0.5, -0.5, z), paint}}}
		},
		"line":  func(z float64) Overlay { return Overlay{Lines: []Line{{vec(-0.5, 0, z), vec(0.5, 0, z), 4, paint}}} },
		"point": func(z float64) Overlay { return Overlay{Points: []Point{{vec(0, 0, z), 8, paint}}} },
	} {
		for _, z := range []float64{1, -1} {
			scene := frontScene(wall)
			scene.Through = at(z)
			if got := seen(draw(t, r, scene), scene, anim.Vec3{}); got.R <= 40 {
				t.Errorf("a %s at a depth of %g shows as %v", name, z, got)
			}
		}
	}
}

func TestStrokesHaveTheirSizeInPixels(t *testing.T) {
	r, white := testRenderer(t), Color{1, 1, 1, 1}
	empty := draw(t, r, frontScene(nil))
	area := func(o Overlay, scale float32) (sum float64) {
		scene := frontScene(nil)
		scene.Through, scene.PixelScale = o, scale
		picture := draw(t, r, scene)
		for i := 0; i < len(picture.Pix); i += 4 {
			sum += float64(picture.Pix[i]-empty.Pix[i]) / float64(255-empty.Pix[i])
		}
		return sum
	}
	var path Overlay
	path.Polyline([]anim.Vec3{vec(-1, 0, 0), vec(0, 0, 0), vec(1, 0, 0)}, 6, Color{1, 1, 1, 0.5})
	for name, c := range map[string]struct{ got, want float64 }{
		"a far point":             {area(Overlay{Points: []Point{{vec(0, 0, -50), 12, white}}}, 0), math.Pi * 36},
		"a point at double scale": {area(Overlay{Points: []Point{{vec(0, 0, 0), 12, white}}}, 2), math.Pi * 144},
		"a translucent polyline":  {area(path, 0), 64 * 6 / 2},
		"a line past the camera": {
			area(Overlay{Lines: []Line{{vec(0.5, 0, 0), vec(0.5, 0, 20), 4, white}}}, 0), 32*4 + 2*math.Pi,
		},
	} {
		if math.Abs(c.got/c.want-1) > 0.03 {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, c.got, c.want)
		}
	}
}

func TestSelectedBoneIsOutlined(t *testing.T) {
	r, scene := testRenderer(t), frontScene(nil)
	scene.Camera.extent = 30 // which bones are sized by
	for _, selected := range []bool{false, true} {
		scene.Through.Bones = []Bone{
			{Head: vec(0, -1, 0), Tail: vec(0, 1, 0), Color: Color{0, 0, 1, 1}, Selected: selected},
		}
		picture, outline := draw(t, r, scene), 0
		for i := 0; i < len(picture.Pix); i += 4 {
			if picture.Pix[i] > 200 {
				outline++
			}
		}
		if outline > 64 != selected {
			t.Errorf("selected %t: %d pixels of outline", selected, outline)
		}
	}
}
