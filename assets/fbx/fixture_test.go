package fbx_test

import (
	"bytes"
	"image"
	"image/png"
	"math"
	"testing"

	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func vec(x, y, z float64) anim.Vec3 { return anim.Vec3{X: x, Y: y, Z: z} }

func placed(at anim.Vec3, turn anim.Vec3, scale float64) anim.Transform {
	return anim.Transform{Translation: at, Rotation: anim.Exp(turn), Scale: vec(scale, scale, scale)}
}

// The nodes of [awkward].
const (
	armature = iota
	hips
	spacer
	arm
	hand
	body
	sleeve
	hat
)

// awkward has what FBX importers trip over: a scaled armature, a rest pose that is not the bind pose,
// two skins in different spaces, a plain node between joints, a rigid mesh on a bone, a morph target,
// repeated and missing names, and every kind of track.
func awkward(t testing.TB) *neutral.Model {
	t.Helper()
	nodes := []anim.Node{
		armature: {Name: "Rig", Parent: -1, Rest: placed(vec(0.2, 0, 0), vec(-math.Pi/2, 0, 0), 0.01)},
		hips:     {Name: "hips", Parent: armature, Rest: placed(vec(0, 0, 50), vec(1, 0, 0.2), 1), Joint: true},
		spacer:   {Name: "spacer", Parent: hips, Rest: placed(vec(0, 20, 0), vec(0, 0.3, 0), 1)},
		arm:      {Name: "arm", Parent: spacer, Rest: placed(vec(0, 20, 0), vec(0, math.Pi/2, 0), 1), Joint: true},
		hand:     {Name: "hand", Parent: arm, Rest: placed(vec(0, 40, 0), vec(0, 0, 0), 1), Joint: true},
		body: {
			Name: "arm", Parent: armature, Rest: placed(vec(9, 9, 9), vec(0, 1, 0), 3), Mesh: true,
			Morphs: []float64{0},
		},
		sleeve: {Parent: -1, Rest: anim.IdentityTransform(), Mesh: true},
		hat:    {Name: "hat", Parent: hand, Rest: placed(vec(5, 10, 0), vec(0, 0, 1), 20), Mesh: true},
	}
	bind := must(anim.NewSkeleton(append([]anim.Node{}, nodes...))).RestWorld()
	nodes[hand].Rest.Rotation = anim.Exp(vec(0.6, 0, 0))
	skin := func(space anim.Transform, joints ...int) (s neutral.Skin) {
		for _, joint := range joints {
			inverse, _ := bind[joint].Inverse()
			s.Joints, s.InverseBind = append(s.Joints, joint), append(s.InverseBind, inverse.Mul(space.Affine()))
		}
		return s
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, image.NewGray(image.Rect(0, 0, 4, 4))); err != nil {
		t.Fatal(err)
	}
	swelling := tetrahedron(true)
	swelling.Morphs = []neutral.Morph{{Positions: []float32{0, 0, 0, 0.3, 0, 0, 0, 0, 0, 0, 0.1, 0.2}}}
	model := &neutral.Model{
		Skeleton: must(anim.NewSkeleton(nodes)),
		Skins: []neutral.Skin{
			skin(anim.IdentityTransform(), hips, arm, hand), skin(placed(vec(0, 1, 0), vec(1, 0, 0), 0.5), hand, arm),
		},
		Parts: []neutral.Part{
			{Node: body, Skin: 0, Material: 0, Geometry: swelling},
			{Node: sleeve, Skin: 1, Material: -1, Geometry: tetrahedron(true)},
			{Node: hat, Skin: -1, Material: 0, Geometry: tetrahedron(false)},
			{Node: hat, Skin: -1, Material: -1, Geometry: tetrahedron(false)},
		},
		Materials: []neutral.Material{
			{Name: "cloth", BaseColor: [4]float32{1, 1, 1, 1}, BaseColorTexture: &neutral.Texture{}},
		},
		Images: []neutral.Image{{Name: "../../cloth.png", MIMEType: "image/png", Data: picture.Bytes()}},
		Clips:  awkwardClips(),
	}
	return must(assets.Decode(must(assets.Build(model)), "awkward.glb"))
}

func tetrahedron(skinned bool) *neutral.Geometry {
	g := &neutral.Geometry{
		Positions: []float32{0, 0, 0, 0.5, 0, 0, 0, 1, 0, 0, 0, 0.5},
		Indices:   []uint32{0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
		UVs:       [2][]float32{{0, 0, 1, 0, 0, 0.25, 1, 1}},
	}
	if skinned {
		g.Influences = 4
		g.Joints = []uint16{0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0}
		g.Weights = []float32{1, 0, 0, 0, 0.5, 0.5, 0, 0, 1, 0, 0, 0, 0.75, 0.25, 0, 0}
	}
	return g
}

func turns(node int, interpolation anim.Interpolation, times []float32, at func(time float64) anim.Quat) anim.Track {
	track := anim.Track{Node: node, Path: anim.Rotation, Interpolation: interpolation, Times: times}
	for _, time := range times {
		q := at(float64(time))
		track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
	}
	return track
}

func awkwardClips() []*anim.Clip {
	quarters, ends := []float32{0, 0.2, 0.5, 0.8, 1}, []float32{0, 1}
	spin := func(axis anim.Vec3) func(float64) anim.Quat {
		return func(time float64) anim.Quat { return anim.AxisAngle(axis.Unit(), 2*math.Pi*time) }
	}
	return []*anim.Clip{
		{Name: "Spin", Tracks: []anim.Track{
			turns(hips, anim.Linear, quarters, spin(vec(1, 2, 3))),
			turns(arm, anim.Linear, quarters, spin(vec(0, 1, 0))),
			{
				Node: hips, Path: anim.Translation, Times: []float32{0, 0.3, 1},
				Values: []float32{0, 0, 50, 30, 0, 60, 0, 0, 50},
			},
		}},
		{Name: "Spin", Tracks: []anim.Track{
			turns(arm, anim.Step, quarters, spin(vec(1, 0, 1))),
			{Node: body, Path: anim.Weights, Times: ends, Values: []float32{0, 1}},
			{Node: hand, Path: anim.Scale, Times: ends, Values: []float32{1, 1, 1, 2, 1.5, 1}},
		}},
		{Tracks: []anim.Track{
			{Node: armature, Path: anim.Translation, Interpolation: anim.CubicSpline, Times: []float32{0.5, 1.5},
				Values: []float32{0, 0, 0, 0, 0, 0, 0, 3, 0, 0, 3, 0, 1, 0, 0, 0, 0, 0}},
			turns(hat, anim.Linear, quarters, spin(vec(0, 1, 0.01))),
		}},
	}
}
