package fbximport

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/assets/internal/modeltest"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func TestCurves(t *testing.T) {
	beyond := func(side string, mode letter, repeats int, values ...float64) curve {
		more := rec(side+"-Extrapolation", rec("Type", mode), rec("Repetition", repeats))
		return curve{values: values, flags: linearKeys, more: []any{more}}
	}
	rise, hill := []float64{0, 8}, []float64{0, 8, 8, 0}
	const clampProgressive, weightedOut, constantNext = 0x6000, 0x1000000, 0x100
	fullWeight := math.Float32frombits(9999)
	for name, c := range map[string]struct {
		curve      curve
		time, want float64
	}{
		"linear":             {linear(rise...), 0.3, 2.4},
		"held after the end": {linear(rise...), 2.5, 8},
		"stepped":            {curve{values: rise, flags: constantKeys}, 0.99, 0},
		"stepped to next":    {curve{values: rise, flags: constantKeys | constantNext}, 0.01, 8},
		"user tangents":      {curve{values: rise, flags: userKeys, data: [4]float32{16, -8}}, 0.5, 7},
		// The Bézier's times are 0, 1, ⅔ and 1, and its values 0, 0, 8 and 8.
		"weighted": {curve{values: rise, flags: userKeys | weightedOut, data: [4]float32{0, 0, fullWeight}}, 0.7,
			3.00545},
		"automatic":      {curve{values: hill, flags: autoKeys}, 1.5, 9},
		"clamped":        {curve{values: hill, flags: autoKeys | clampProgressive}, 1.5, 8},
		"TCB":            {curve{values: hill, flags: tcbKeys, data: [4]float32{0.5, 0, 1}}, 1.5, 8.5},
		"repeat":         {beyond("Post", 'R', -1, rise...), 2.3, 2.4},
		"repeat once":    {beyond("Post", 'R', 1, rise...), 2.3, 8},
		"mirror":         {beyond("Post", 'M', -1, rise...), 1.3, 5.6},
		"relative":       {beyond("Post", 'A', -1, rise...), 2.3, 18.4},
		"keep the slope": {beyond("Pre", 'K', -1, rise...), -0.5, -4},
		"repeat before":  {beyond("Pre", 'R', -1, rise...), -0.3, 5.6},
		"not a number":   {linear(2, math.NaN(), 4), 1.5, 3},
	} {
		f := newFile()
		_, layer := f.take("move", -1, 3)
		f.animate(layer, f.bone("a", 0, prop("Lcl Translation", 0, 7, 0)), "Lcl Translation", c.curve)
		f.each(t, func(t *testing.T, m *neutral.Model) {
			modeltest.Near(t, name, modeltest.World(t, m, "a", c.time+1).T, c.want, 7, 0)
		})
	}
}

func TestTakesKeepTheirOwnRanges(t *testing.T) {
	f := newFile(prop("CustomFrameRate", 2.5)) // so that keys fall between frames
	bone := f.bone("a", 0)
	for _, take := range []struct {
		name       string
		start, end int
	}{{"late", 2, 4}, {"unstated", 0, 0}} {
		_, layer := f.take(take.name, take.start, take.end)
		f.animate(layer, bone, "Lcl Translation", linear(0, 1, 2, 9, 4, 5))
		f.animate(layer, bone, "Intensity", linear(1, 0, 1, 0))
	}
	f.take("empty", 0, 1)
	f.each(t, func(t *testing.T, m *neutral.Model) {
		_, late := m.Clips[0].Span()
		_, unstated := m.Clips[1].Span()
		if len(m.Clips) != 2 || late != 2 || unstated != 5 {
			t.Errorf("%d clips, of %v and %v s", len(m.Clips), late, unstated)
		}
		modeltest.Near(t, "the start", modeltest.World(t, m, "a", 0).T, 2, 0, 0)
		modeltest.Near(t, "a key between frames", modeltest.World(t, m, "a", 1).T, 9, 0, 0)
		checkWarns(t, m, `"a.Intensity"`)
	})
}

func layered(settings ...any) *file {
	f := newFile()
	bone := f.bone("a", 0)
	stack, base := f.take("mix", 0, 1)
	top := f.add("AnimationLayer", "", "", stack, props(settings...))
	f.animate(base, bone, "Lcl Translation", linear(2))
	f.animate(top, bone, "Lcl Translation", linear(4))
	f.animate(base, bone, "Lcl Scaling", linear(1), linear(1), linear(9))
	f.animate(top, bone, "Lcl Scaling", linear(1), linear(1), linear(4))
	f.animate(base, bone, "Lcl Rotation", linear(90))
	f.animate(top, bone, "Lcl Rotation", linear(0), linear(0), linear(180))
	return f
}

func TestLayers(t *testing.T) {
	half := prop("Weight", 50)
	for name, c := range map[string]struct {
		settings []any
		x, scale float64
		xAxis    anim.Vec3
	}{
		"additive": {[]any{half}, 4, 18, anim.Vec3{Z: 1}},
		"by channel": {[]any{half, prop("RotationAccumulationMode", 1), prop("ScaleAccumulationMode", 1)}, 4, 11,
			anim.Vec3{Y: 1}},
		"override":     {[]any{prop("BlendMode", 1)}, 4, 4, anim.Vec3{X: -1}},
		"pass-through": {[]any{half, prop("BlendMode", 2), prop("RotationAccumulationMode", 1)}, 3, 6, anim.Vec3{Y: 1}},
		"muted":        {[]any{prop("Mute", 1)}, 2, 9, anim.Vec3{X: 1}},
	} {
		layered(c.settings...).each(t, func(t *testing.T, m *neutral.Model) {
			world := modeltest.World(t, m, "a", 0)
			modeltest.Near(t, name+": the position and scale", anim.Vec3{X: world.T.X, Z: world.Z.Len()}, c.x, 0,
				c.scale)
			modeltest.Near(t, name+": the X axis", world.X.Unit(), c.xAxis.X, c.xAxis.Y, c.xAxis.Z)
		})
	}
}

// version6 has a textured triangle that moves and morphs. It lists numbers without arrays, and connects by name.
func version6() *file {
	f := newFile()
	model, material, texture := objectName{"Model", "leaf"}, objectName{"Material", "green"},
		objectName{"Texture", "veins"}
	f.objects = rec("Objects",
		rec("Model", model, "Mesh", rec("Properties60", rec("Property", "Lcl Translation", "", "A+", 0, 0, 7)),
			rec("Vertices", 0, 0, 0, 1, 0, 0, 0, 1.5, 0), rec("PolygonVertexIndex", 0, 1, -3),
			layerElement("UV", "AllSame", "Direct", rec("UV", 0, 0)),
			layerElement("Texture", "AllSame", "IndexToDirect", rec("TextureId", 0)),
			rec("Shape", "curl", rec("Indexes", 0), rec("Vertices", 0, 2, 0))),
		rec("Model", objectName{"Model", "Producer Top"}, "Camera"),
		rec("Material", material, ""), rec("Texture", texture, "", rec("FileName", "veins.png")))
	f.connections = rec("Connections", rec("Connect", "OO", model, objectName{"Model", "Scene"}),
		rec("Connect", "OO", material, model), rec("Connect", "OO", texture, model))
	slide := rec("Key",
		0, 0, letter('U'), letter('s'), 16, -8, letter('n'), second, 8, letter('C'), letter('s'), 2*second, 3,
		letter('L'))
	f.more = []*record{rec("Takes", rec("Take", "fall", rec("LocalTime", 0, 2*second), rec("Model", model,
		rec("Channel", "Transform", rec("Channel", "T", rec("Channel", "X", slide))),
		rec("Channel", "curl", rec("Key",
			0, 0, letter('U'), letter('a'), second, 100, letter('U'), letter('a'))))))}
	return f
}

func TestVersion6(t *testing.T) {
	for _, data := range [][]byte{version6().ascii(6100), version6().binary(6100)} {
		m := decode(t, data)
		modeltest.Near(t, "the curving corner", posedVertex(m, 0, 0, 0.5), 7, 1, 7)
		modeltest.Near(t, "the easing corner", posedVertex(m, 0, 0, 0.2), 3.136, 0.208, 7)
		modeltest.Near(t, "the held corner", posedVertex(m, 0, 0, 1.95), 8, 2, 7)
		if len(m.Skeleton.Nodes) != 1 || m.Materials[0].BaseColorTexture == nil || m.Images[0].URI != "veins.png" {
			t.Errorf("got the nodes %+v, materials %+v and images %+v", m.Skeleton.Nodes, m.Materials, m.Images)
		}
	}
}

func TestALoneTakeWithADefaultNameIsNamedAfterItsFile(t *testing.T) {
	for _, c := range []struct{ path, takes, want string }{
		{"clips/Walking.fbx", "mixamo.com", "Walking"},
		{"hero@run.fbx", "Take 001", "run"},
		{"Idle.fbx", "Armature|mixamo.com|Layer0", "Idle"},
		{"Jog.FBX", "Unreal Take", "Jog"},
		{"hero.fbx", "Take cover", "Take cover"},
		{"hero.fbx", "Take 001,Take 002", "Take 001"},
		{"", "Take 001", "Take 001"},
	} {
		f := newFile()
		bone := f.bone("hips", 0)
		for name := range strings.SplitSeq(c.takes, ",") {
			_, layer := f.take(name, 0, 1)
			f.animate(layer, bone, "Lcl Rotation", linear(0, 9))
		}
		m, err := Decode(modelfile.New(f.binary(7400), c.path, false))
		if err != nil {
			t.Fatal(err)
		}
		if m.Clips[0].Name != c.want {
			t.Errorf("%+v gives %q", c, m.Clips[0].Name)
		}
	}
}

func TestATakeIsNotNamedAfterACharacter(t *testing.T) {
	for take, want := range map[string]string{"Take 001": "Take 001", "mixamo.com": "Walking"} {
		f := newFile()
		mesh := f.add("Model", "Mesh", "body", 0)
		f.square(mesh)
		_, layer := f.take(take, 0, 1)
		f.animate(layer, mesh, "Lcl Rotation", linear(0, 9))
		m, err := Decode(modelfile.New(f.binary(7400), "Walking.fbx", false))
		if err != nil {
			t.Fatal(err)
		}
		if m.Clips[0].Name != want {
			t.Errorf("%q became %q", take, m.Clips[0].Name)
		}
	}
}

func TestVisibilityIsKeptWhereItChanges(t *testing.T) {
	f := newFile()
	_, layer := f.take("blink", 0, 2)
	for name, keys := range map[string]curve{"always": linear(1, 1, 1), "sword": linear(1, 0, 0)} {
		f.animate(layer, f.bone(name, 0), "Visibility", keys)
	}
	m := decode(t, f.binary(7400))
	tracks := m.Scene.Tracks(0)
	if len(tracks) != 1 || m.Skeleton.Nodes[tracks[0].Index].Name != "sword" || tracks[0].Field != neutral.Visible ||
		!slices.Equal(tracks[0].Keys.Times, []float32{0, 1, 2}) ||
		!slices.Equal(tracks[0].Keys.Values, []float32{1, 0, 0}) {
		t.Errorf("got %+v", tracks)
	}
	modeltest.CheckExports(t, m)
}
