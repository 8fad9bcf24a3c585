package gltf

import (
	"bytes"
	"encoding/base64"
	"encoding/binary"
	"image"
	"image/png"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// The nodes of [creature].
const (
	armature = iota
	hips
	tail
	tip
	body
	hat
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func at(y, z float64) anim.Transform {
	t := anim.IdentityTransform()
	t.Translation = anim.Vec3{Y: y, Z: z}
	return t
}

func turns(angles ...float64) (values []float32) {
	for _, angle := range angles {
		values = append(values, 0, 0, float32(math.Sin(angle/2)), float32(math.Cos(angle/2)))
	}
	return values
}

// creature is a skinned, textured, morphing quad on three joints, with a rigid hat and two clips.
func creature() *neutral.Model {
	turned := anim.Transform{
		Translation: anim.Vec3{X: 1}, Rotation: anim.AxisAngle(anim.Vec3{Y: 1}, 0.5),
		Scale: anim.Vec3{X: 2, Y: 2, Z: 2},
	}
	quad := &neutral.Geometry{
		Indices: []uint32{0, 1, 2, 2, 1, 3}, Positions: []float32{0, 1, 0, 1, 1, 0, 0, 4, 0, 1, 6, 0},
		Normals: slices.Repeat([]float32{0, 0, 1}, 4), UVs: [2][]float32{{0, 0, 1, 0, 0, 1, 1, 1}},
		Influences: 4, Joints: []uint16{0, 0, 0, 0, 0, 1, 0, 0, 1, 2, 0, 0, 2, 0, 0, 0},
		Weights: []float32{1, 0, 0, 0, 0.75, 0.25, 0, 0, 0.625, 0.375, 0, 0, 1, 0, 0, 0},
		Morphs:  []neutral.Morph{{Name: "swell", Positions: slices.Repeat([]float32{0, 0, 0.5}, 4)}},
	}
	times := []float32{0, 0.5, 1}
	return &neutral.Model{
		Skeleton: must(anim.NewSkeleton([]anim.Node{
			{Name: "armature", Parent: -1, Rest: turned},
			{Name: "hips", Parent: armature, Rest: at(0.5, 0)},
			{Name: "tail", Parent: hips, Rest: at(1, 0)},
			{Name: "tip", Parent: tail, Rest: at(1, 0)},
			{Name: "body", Parent: -1, Rest: at(0, 0), Morphs: []float64{0.25}},
			{Name: "hat", Parent: hips, Rest: at(0, 1)},
		})),
		Parts: []neutral.Part{
			{Node: body, Geometry: quad},
			{
				Node: hat, Skin: -1, Material: -1, Geometry: &neutral.Geometry{Indices: []uint32{0, 1, 2},
					Positions: []float32{0, 0, 0, 3, 0, 0, 0, 3, 0}},
			},
		},
		Skins: []neutral.Skin{{Joints: []int{hips, tail, tip}}},
		Materials: []neutral.Material{{
			Name: "fur", BaseColor: [4]float32{1, 0.5, 0.25, 1}, Roughness: 0.5, NormalScale: 1, OcclusionStrength: 1,
			AlphaCutoff: 0.5,
			Emissive:    [3]float32{4, 2, 0}, Unlit: true,
			BaseColorTexture: &neutral.Texture{
				WrapS: neutral.WrapClamp, Nearest: true, Transform: [2][3]float32{{0, 3, 0.5}, {-2, 0, 0.25}},
			},
		}},
		Images: []neutral.Image{{Name: "fur", MIMEType: mimePNG, Data: onePixel()}},
		Clips: []*anim.Clip{
			{Name: "wag", Tracks: []anim.Track{
				{Node: tail, Path: anim.Rotation, Times: times, Values: turns(0.1, 0.7, -0.3)},
				{Node: hips, Path: anim.Translation, Interpolation: anim.CubicSpline, Times: times[:2],
					Values: []float32{0, 0, 0, 0, 0.5, 0, 1, 2, 3, 3, 2, 1, 0.123, 0.75, 0, 0, 0, 0}},
				{Node: body, Path: anim.Weights, Interpolation: anim.Step, Times: times, Values: []float32{0, 1, 0.5}},
			}},
			{Name: "curl", Tracks: []anim.Track{
				{Node: tip, Path: anim.Rotation, Times: []float32{0, 2}, Values: turns(0.2, 0.9)},
				{
					Node: hips, Path: anim.Scale, Times: slices.Clone(times),
					Values: []float32{1, 1, 1, 1, 2, 1, 1, 1, 1},
				},
			}},
		},
	}
}

// sample is a .gltf that a test edits.
type sample struct {
	jsontree.Value
	bin []byte
}

func newSample() sample { return unpack(must(Build(creature()))) }

func unpack(glb []byte) sample {
	end := 20 + int(binary.LittleEndian.Uint32(glb[12:]))
	return sample{must(jsontree.Parse(string(glb[20:end]))), glb[min(end+8, len(glb)):]}
}

// get follows a path such as "nodes/2/name".
func (s sample) get(path string) jsontree.Value {
	v := s.Value
	for step := range strings.SplitSeq(path, "/") {
		if index, err := strconv.Atoi(step); err == nil {
			v = v.At(index)
		} else {
			v = v.Get(step)
		}
	}
	return v
}

// set puts JSON at a path, making what is missing on the way. Empty JSON removes a member.
func (s sample) set(path, json string) sample {
	var value jsontree.Value
	if json != "" {
		value = must(jsontree.Parse(json))
	}
	s.Value = setPath(s.Value, strings.Split(path, "/"), value)
	return s
}

func setPath(v jsontree.Value, steps []string, value jsontree.Value) jsontree.Value {
	if len(steps) == 0 {
		return value
	}
	index, err := strconv.Atoi(steps[0])
	if err != nil {
		return v.With(steps[0], setPath(v.Get(steps[0]), steps[1:], value))
	}
	items := slices.Clone(v.Items())
	if index == len(items) {
		items = append(items, jsontree.Value{})
	}
	items[index] = setPath(items[index], steps[1:], value)
	return jsontree.Array(items...)
}

// setData overwrites the start of the accessor that a path refers to.
func setData[T float32 | uint8 | uint16](s sample, path string, values ...T) sample {
	accessor := s.Get("accessors").At(s.get(path).IntOr(-1))
	offset := s.Get("bufferViews").At(accessor.Get("bufferView").IntOr(-1)).Get("byteOffset").IntOr(0) +
		accessor.Get("byteOffset").IntOr(0)
	s.bin = bytes.Clone(s.bin)
	must(binary.Encode(s.bin[offset:], binary.LittleEndian, values))
	return s
}

// accessor returns the path of the accessor that a path refers to.
func (s sample) accessor(path string) string { return "accessors/" + s.get(path).String() }

func (s sample) text() []byte {
	if !s.get("buffers/0/uri").Exists() {
		s = s.set("buffers/0/uri", `"data:application/octet-stream;base64,`+base64.StdEncoding.EncodeToString(s.bin)+`"`)
	}
	return s.Append(nil)
}

func (s sample) load(t testing.TB) *neutral.Model {
	t.Helper()
	return load(t, s.text())
}

func load(t testing.TB, data []byte) *neutral.Model {
	t.Helper()
	m, err := decode(data, "")
	if err != nil {
		t.Fatal(err)
	}
	checkModel(t, m)
	return m
}

func export(t testing.TB, m *neutral.Model) []byte {
	t.Helper()
	data, err := m.EncodeGLB(ownClips(m), neutral.EncodeOptions{})
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want one with %q", err, text)
	}
}

func wantWarning(t *testing.T, m *neutral.Model, text string) {
	t.Helper()
	if !strings.Contains(strings.Join(m.Warnings, "\n"), text) {
		t.Errorf("got warnings %q, want one with %q", m.Warnings, text)
	}
}

func equal[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-6), cmpopts.EquateEmpty()); diff != "" {
		t.Errorf("%s (-want +got):\n%s", what, diff)
	}
}

// vertices returns every vertex at a time in a clip.
func vertices(m *neutral.Model, clip int, time float64) (points []anim.Vec3) {
	pose, world := m.Skeleton.RestPose(), make([]anim.Affine, len(m.Skeleton.Nodes))
	if clip < len(m.Clips) {
		m.Clips[clip].Sample(m.Skeleton, time, pose, nil)
	}
	m.Skeleton.ToWorld(world, pose.Local)
	for i := range m.Parts {
		points = m.Deform(points, &m.Parts[i], world, pose.Weights)
	}
	return points
}

// checkModel checks all that a loaded model promises.
func checkModel(t testing.TB, m *neutral.Model) {
	t.Helper()
	for i := range m.Parts {
		checkPart(t, m, &m.Parts[i])
	}
	for _, clip := range m.Clips {
		for _, track := range clip.Tracks {
			if track.Times[0] < 0 || !neutral.RisesStrictly(track.Times) || !neutral.AllFinite(track.Times) ||
				!neutral.AllFinite(track.Values) ||
				len(track.Values) != track.Stored()*neutral.ValueWidth(track.Path, &m.Skeleton.Nodes[track.Node]) {
				t.Fatalf("clip %q has a bad track: %v", clip.Name, track)
			}
		}
	}
	for _, material := range m.Materials {
		if texture := material.BaseColorTexture; texture != nil &&
			(m.Images[texture.Image].Data == nil && m.Images[texture.Image].URI == "" || texture.UVSet > 1) {
			t.Fatalf("material %q has a texture that cannot be drawn", material.Name)
		}
	}
	if size := m.Bounds().Diagonal() + m.Skeleton.Size(); math.IsNaN(size) || math.IsInf(size, 0) {
		t.Fatalf("the model's size is %g", size)
	}
}

func checkPart(t testing.TB, m *neutral.Model, p *neutral.Part) {
	t.Helper()
	count := p.Vertices()
	if p.Material >= len(m.Materials) || count == 0 || len(p.Indices) > 0 && int(slices.Max(p.Indices)) >= count {
		t.Fatal("a part has no vertices, or an index out of range")
	}
	arrays := map[int][][]float32{2: p.UVs[:], 3: {p.Positions, p.Normals}, 4: {p.Colors}}
	for _, morph := range p.Morphs {
		arrays[3] = append(arrays[3], morph.Positions, morph.Normals)
	}
	for width, list := range arrays {
		if slices.ContainsFunc(list, func(a []float32) bool {
			return a != nil && len(a) != width*count ||
				!neutral.AllFinite(a)
		}) {
			t.Fatalf("an attribute of width %d has the wrong length, or is not finite", width)
		}
	}
	if p.Skin < 0 {
		return
	}
	if len(p.Weights) != p.Influences*count || int(slices.Max(p.Joints)) >= len(m.Skins[p.Skin].Joints) {
		t.Fatal("a skinned part has too few weights, or a joint out of range")
	}
	for weights := range slices.Chunk(p.Weights, p.Influences) {
		sum := 0.0
		for _, weight := range weights {
			sum += math.Abs(float64(weight))
		}
		if !(math.Abs(sum-1) < 1e-5) {
			t.Fatalf("a vertex has the weights %v", weights)
		}
	}
}

func onePixel() []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, image.NewRGBA(image.Rect(0, 0, 1, 1))) // a buffer never fails
	return data.Bytes()
}

// decodeFile adds to [Decode] what package assets does for every importer.
func decodeFile(file *modelfile.File) (*neutral.Model, error) {
	m, err := Decode(file)
	if err == nil {
		m.Path, m.Inputs, m.Warnings = file.Path, file.Inputs, append(m.Warnings, file.Warnings...)
	}
	return m, err
}

func decode(data []byte, path string) (*neutral.Model, error) {
	return decodeFile(modelfile.New(data, path, false))
}

func loadPath(path string) (*neutral.Model, error) { return decode(must(os.ReadFile(path)), path) }
