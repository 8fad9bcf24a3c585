package gltf

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/vrm"
)

const (
	attributes = "meshes/0/primitives/0/attributes/"
	wagInput   = "animations/0/samplers/0/input"
	wagOutput  = "animations/0/samplers/0/output"
)

func TestBuiltModelReadsBack(t *testing.T) {
	want := creature()
	got := load(t, must(Build(want)))
	equal(t, "parts", got.Parts, want.Parts)
	equal(t, "clips", got.Clips, want.Clips)
	equal(t, "materials", got.Materials, want.Materials)
	equal(t, "images", got.Images, want.Images)
	equal(t, "warnings", got.Warnings, nil)
	equal(t, "rest pose", got.Skeleton.RestPose(), want.Skeleton.RestPose())
}

func TestSkinSummariesAreInEachNodesSpace(t *testing.T) {
	m := newSample().load(t)
	nodes, world := m.Skeleton.Nodes, m.Skeleton.RestWorld()
	equal(t, "flags", []bool{nodes[tip].Joint, nodes[tip].Mesh, nodes[hat].Joint, nodes[hat].Mesh},
		[]bool{true, false, false, true})
	equal(t, "weight", nodes[tip].Skin.Weight, 1.375)
	equal(t, "centroid", world[tip].Point(nodes[tip].Skin.Centroid), anim.Vec3{X: 1 / 1.375, Y: 7.5 / 1.375})
	equal(t, "point", world[tip].Point(nodes[tip].Skin.Points[0]), anim.Vec3{X: 1, Y: 6})
	equal(t, "rigid", nodes[hat].Skin, anim.SkinSummary{Weight: 3, Centroid: anim.Vec3{X: 1, Y: 1},
		Points: []anim.Vec3{{}, {Y: 3}, {X: 3}}})
}

func TestSummarySamplesKeepTheExtremes(t *testing.T) {
	m := creature()
	cloud := &neutral.Geometry{Topology: neutral.Points}
	for i := range 5000 {
		cloud.Positions = append(cloud.Positions, float32(i%17), float32(i%29), float32(i)/1000)
	}
	cloud.Positions[3*1234] = -50
	m.Parts[1].Geometry = cloud
	points := load(t, must(Build(m))).Skeleton.Nodes[hat].Skin.Points
	if len(points) < 200 || len(points) > 200+14 || points[0].X != -50 {
		t.Errorf("got %d points, the least at %v", len(points), points[0])
	}
}

func TestAccessorLayouts(t *testing.T) {
	s := newSample()
	view, accessor := s.Get("bufferViews").Len(), s.Get("accessors").Len()
	offset := len(s.bin)
	s.bin = append(slices.Clip(s.bin), 255, 0, 0, 9, 9, 9, 9, 9, 0, 255, 0, 9, 9, 9, 9, 9, 0, 0, 51, 9, 9, 9, 9, 9, 2,
		0, 0, 0, 0x81, 127, 0, 0)
	s = s.set("buffers/0/byteLength", fmt.Sprint(len(s.bin))).
		set(fmt.Sprint("bufferViews/", view),
			fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":24,"byteStride":8}`, offset)).
		set(fmt.Sprint("bufferViews/", view+1), fmt.Sprintf(`{"buffer":0,"byteOffset":%d,"byteLength":8}`, offset+24)).
		set(fmt.Sprint("accessors/", accessor),
			fmt.Sprintf(`{"bufferView":%d,"componentType":5121,"normalized":true,"count":3,"type":"VEC3"}`, view)).
		set(fmt.Sprint("accessors/", accessor+1), fmt.Sprintf(`{"componentType":5120,"normalized":true,"count":3.0,"type":"VEC3","sparse":
			{"count":1,"indices":{"bufferView":%d,"componentType":5121},"values":{"bufferView":%[1]d,"byteOffset":4}}}`, view+1)).
		set("meshes/1/primitives/0/attributes/COLOR_0", fmt.Sprint(accessor)).
		set("meshes/1/primitives/0/targets", fmt.Sprintf(`[{"POSITION":%d}]`, accessor+1))
	for _, m := range []*neutral.Model{s.load(t), load(t, must(s.load(t).EncodeGLB(nil, neutral.EncodeOptions{})))} {
		equal(t, "strided colours", m.Parts[1].Colors, []float32{1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 0.2, 1})
		equal(t, "sparse morph", m.Parts[1].Morphs[0].Positions, []float32{0, 0, 0, 0, 0, 0, -1, 1, 0})
	}
}

func TestMeshoptViewsStayCompressed(t *testing.T) {
	s, packed := newSample(), []byte{0xd1, 8, 2, 2, 0, 0, 0, 0} // the indices 2, 1, 0
	view := "bufferViews/" + s.get(s.accessor("meshes/1/primitives/0/indices")+"/bufferView").String()
	s = s.set("buffers/1", `{"byteLength":6}`).set("extensionsUsed/3", `"KHR_meshopt_compression"`).
		set("buffers/2", `{"byteLength":8,"uri":"data:;base64,`+base64.StdEncoding.EncodeToString(packed)+`"}`).
		set(view, `{"buffer":1,"byteLength":6,"extensions":{"KHR_meshopt_compression":{"buffer":2,"byteLength":8,"count":3,"byteStride":2,"mode":"INDICES"}}}`)
	data := export(t, s.load(t))
	equal(t, "indices", load(t, data).Parts[1].Indices, []uint32{2, 1, 0})
	equal(t, "still compressed", bytes.Contains(data, packed), true)
	equal(t, "required", unpack(data).get("extensionsRequired").String(), `["KHR_meshopt_compression"]`)
}

func TestStripsFansAndLoopsAreUnrolled(t *testing.T) {
	for mode, want := range map[int][]uint32{
		modeLineLoop: {0, 1, 1, 2, 2, 3, 3, 0}, modeLineStrip: {0, 1, 1, 2, 2, 3}, modeTriangles: {0, 1, 2},
		modeTriangleStrip: {0, 1, 2, 1, 3, 2}, modeTriangleFan: {1, 2, 0, 2, 3, 0},
	} {
		m := newSample().set("meshes/0/primitives/0/indices", "").
			set("meshes/0/primitives/0/mode", fmt.Sprint(mode)).load(t)
		equal(t, fmt.Sprint("mode ", mode), m.Parts[0].Indices, want)
	}
}

func TestTextAsEditorsSaveIt(t *testing.T) {
	text := newSample().set("nodes/2/name", `"queue é"`).text()
	for name, data := range map[string][]byte{
		"BOM":       append([]byte("\ufeff"), text...),
		"UTF-16 LE": must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
		"UTF-16 BE": must(unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().Bytes(text)),
		"CRLF":      bytes.ReplaceAll(text, []byte(`,"`), []byte(",\r\n\t\"")),
	} {
		if !bytes.Equal(export(t, load(t, data)), export(t, load(t, text))) {
			t.Errorf("%s gives another export", name)
		}
	}
}

func TestOrdinaryFaultsAreRepairedInTheExportToo(t *testing.T) {
	s, nan := newSample(), float32(math.NaN())
	firstWeights := func(m *neutral.Model) []float32 { return m.Parts[0].Weights[:8] }
	wagTimes := func(m *neutral.Model) []float32 { return m.Clips[0].Tracks[0].Times }
	wagValues := func(m *neutral.Model) []float32 { return m.Clips[0].Tracks[0].Values }
	for _, c := range []struct {
		warning string
		sample  sample
		read    func(*neutral.Model) []float32
		want    []float32
	}{
		{
			"did not sum to 1", setData[float32](s, attributes+"WEIGHTS_0", 2, 0, 0, 0, 0.1, 0.1), firstWeights,
			[]float32{1, 0, 0, 0, 0.5, 0.5, 0, 0},
		},
		{
			"with none", setData[float32](s, attributes+"WEIGHTS_0", 0), firstWeights,
			[]float32{1, 0, 0, 0, 0.75, 0.25, 0, 0},
		},
		{
			"negative or NaN", setData(s, attributes+"WEIGHTS_0", 1, nan, 0, 0, 1, -1), firstWeights,
			[]float32{1, 0, 0, 0, 1, 0, 0, 0},
		},
		{
			"skin lacks", setData[uint8](s, attributes+"JOINTS_0", 0, 0, 0, 0, 0, 77), firstWeights,
			[]float32{1, 0, 0, 0, 1, 0, 0, 0},
		},
		{
			"listed twice", setData[uint8](s, attributes+"JOINTS_0", 0, 0, 0, 0, 1, 1), firstWeights,
			[]float32{1, 0, 0, 0, 1, 0, 0, 0},
		},
		{"moved to start at 0", setData[float32](s, wagInput, -0.25), wagTimes, []float32{0, 0.75, 1.25}},
		{"repeated", setData[float32](s, wagInput, 0, 1, 1), wagTimes, []float32{0, 0.9999, 1}},
		{"out of order", setData[float32](s, wagInput, 1, 0, 0.5), wagValues, turns(0.7, -0.3, 0.1)},
		{"Rotation keys", setData[float32](s, wagOutput, 0, 0, 0, 3, 0, 0, 0, 0), wagValues, turns(0, 0, -0.3)},
		{
			"same thing twice", s.set("animations/0/channels/3", s.get("animations/0/channels/0").String()), wagValues,
			turns(0.1, 0.7, -0.3),
		},
		{`rotation of nodes[2] ("tail")`, s.set("nodes/2/rotation", "[0,0,0,2]"),
			func(m *neutral.Model) []float32 { return []float32{float32(m.Skeleton.Nodes[tail].Rest.Rotation.W)} },
			[]float32{1}},
		{"taken to mean none", s.set("meshes/1/primitives/0/material", "-1"),
			func(m *neutral.Model) []float32 { return []float32{float32(m.Parts[1].Material)} }, []float32{-1}},
		{"camera is null", s.set("nodes/2/camera", "null"), wagValues, turns(0.1, 0.7, -0.3)},
	} {
		t.Run(c.warning, func(t *testing.T) {
			m := c.sample.load(t)
			wantWarning(t, m, c.warning)
			equal(t, "mended", c.read(m), c.want)
			again := load(t, export(t, m))
			equal(t, "exported", c.read(again), c.want)
			equal(t, "warnings of the export", again.Warnings, nil)
		})
	}
}

func TestRepeatedClipNamesBecomeUnique(t *testing.T) {
	s := newSample()
	for i, name := range []string{"wag", "wag", "wag_2", "wag", "", ""} {
		s = s.set(fmt.Sprint("animations/", i), s.get("animations/0").String()).
			set(fmt.Sprintf("animations/%d/name", i), `"`+name+`"`)
	}
	m := s.load(t)
	wantWarning(t, m, `clip #1 was renamed "wag_3"`)
	var names []string
	for _, clip := range load(t, export(t, m)).Clips {
		names = append(names, clip.Name)
	}
	equal(t, "names", names, []string{"wag", "wag_3", "wag_2", "wag_4", "", ""})
}

func TestBrokenFilesAreRefusedWithThePlace(t *testing.T) {
	s := newSample()
	position := s.accessor(attributes + "POSITION")
	many := func(item string, count int) string { return "[" + strings.Repeat(item+",", count-1) + item + "]" }
	bufferless := s.set(position+"/bufferView", "").set(position+"/count", "5000000")
	for want, broken := range map[string]sample{
		"not glTF":                        s.set("asset", ""),
		"version 1.0":                     s.set("asset/version", `"1.0"`),
		"nodes[1].children[0]: 99":        s.set("nodes/1/children/0", "99"),
		"only one parent":                 s.set("nodes/3/children", "[2]"),
		"circle":                          s.set("nodes/3/children", "[0]"),
		`nodes[2] ("tail"): its scale`:    s.set("nodes/2/scale", "[1,1e300,1]"),
		"too large":                       s.set("nodes/1/scale", "[1e30,1,1]").set("nodes/2/scale", "[1e30,1,1]"),
		"elements need 12000000000 bytes": s.set(position+"/count", "1000000000"),
		"count is not a size":             s.set(position+"/count", "1e19"),
		"limit for a file of this size":   bufferless.set(position+"/count", "4000000000"),
		"MiB of memory": bufferless.set("nodes", many(`{"mesh":1}`, 20)).
			set("meshes/1/primitives/0/attributes/POSITION", "0"),
		"it needs more than":               s.set("nodes", many("{}", 600_000)),
		"buffers[0] should have 999999999": s.set("buffers/0/byteLength", "999999999"),
		"bufferViews[0]: buffer 0 should":  s.set("bufferViews/0/byteOffset", "999999"),
		"bufferViews[0]: it needs more": s.set("buffers/1", `{"byteLength":4000000000}`).set("bufferViews/0", `{"buffer":1,"byteLength":4000000000,
			"extensions":{"KHR_meshopt_compression":{"buffer":0,"byteLength":64,"count":1000000000,"byteStride":4,"mode":"ATTRIBUTES"}}}`),
		"is VEC2 and should be VEC3":   s.set(position+"/type", `"VEC2"`),
		"3 normals for 4":              s.set(s.accessor(attributes+"NORMAL")+"/count", "3"),
		"uses vertex 9":                setData[uint16](s, "meshes/0/primitives/0/indices", 9),
		"position is NaN or infinite":  setData(s, attributes+"POSITION", float32(math.Inf(1))),
		"only 2 inverse bind":          s.set(s.accessor("skins/0/inverseBindMatrices")+"/count", "2"),
		"channel 0: its 3 keys need":   s.set(s.accessor(wagOutput)+"/count", "2"),
		"channel 1: its sampler":       s.set("animations/0/channels/1/sampler", "7"),
		"its times are in seconds":     setData[float32](s, wagInput, 0, 1, 1e9),
		"embedded data is damaged":     s.set("buffers/0/uri", `"data:;base64,`+strings.Repeat("!", 2000)+`"`),
		"is not LINEAR, STEP or CUBIC": s.set("animations/0/samplers/0/interpolation", `"BEZIER"`),
	} {
		_, err := decode(broken.text(), "bad.gltf")
		wantError(t, err, want)
	}
}

func TestSharedKeysCountTowardTheBudget(t *testing.T) {
	s := newSample()
	for _, path := range []string{wagInput, wagOutput} {
		s = s.set(s.accessor(path)+"/bufferView", "").set(s.accessor(path)+"/count", "1000000")
	}
	clip := `{"channels":[` + s.get("animations/0/channels/0").String() + `],"samplers":` +
		s.get("animations/0/samplers").String() + "}"
	_, err := decode(s.set("animations", "["+strings.Repeat(clip+",", 99)+clip+"]").text(), "")
	wantError(t, err, "limit for a file of this size")
}

func TestOtherEncodingsAreRefusedWithThePlace(t *testing.T) {
	_, err := decode([]byte("{\n\"nodes\": [{\"name\": \"\x90\x4b\x94\xf6\"}]}"), "")
	wantError(t, err, "line 2, column 21: this is not UTF-8")
}

func TestEveryTruncationIsRefused(t *testing.T) {
	for _, data := range [][]byte{must(Build(creature())), newSample().text()} {
		for length := 1; length < len(data); length += 7 {
			_, err := decode(data[:length], "")
			wantError(t, err, "truncated")
		}
	}
}

func TestWhatCannotBeDrawnPassesThrough(t *testing.T) {
	m := newSample().set("images/0", `{"uri":"data:image/ktx2,%ABKTX%2020 pixels"}`).
		set("textures/0", `{"extensions":{"KHR_texture_basisu":{"source":0}}}`).load(t)
	wantWarning(t, m, "KTX2")
	if m.Materials[0].BaseColorTexture != nil {
		t.Errorf("got the material %+v", m.Materials[0])
	}
	again := load(t, must(m.EncodeGLB(nil, neutral.EncodeOptions{})))
	equal(t, "KTX2", again.Images, []neutral.Image{{MIMEType: mimeKTX2, Data: []byte("\xabKTX 20 pixels")}})
}

func TestSpecularGlossinessFallsBackToDiffuse(t *testing.T) {
	m := newSample().set("materials/0", `{"extensions":{"KHR_materials_pbrSpecularGlossiness":
		{"diffuseFactor":[0.5,0,0,1],"diffuseTexture":{"index":0},"glossinessFactor":0.25}}}`).load(t).Materials[0]
	if m.BaseColor != [4]float32{0.5, 0, 0, 1} || m.BaseColorTexture == nil || m.Metallic != 0 || m.Roughness != 0.75 {
		t.Errorf("got %+v", m)
	}
}

func TestMisspeltChannelPathIsWarnedOf(t *testing.T) {
	wantWarning(t, newSample().set("animations/0/channels/0/target/path", `"Rotation"`).load(t), `"Rotation"`)
}

func TestPartsOutsideTheSceneAreHidden(t *testing.T) {
	m := newSample().set("scenes/0/nodes", "[0]").load(t)
	equal(t, "hidden", []bool{m.Parts[0].Hidden, m.Parts[1].Hidden}, []bool{true, false})
}

const (
	vrm0 = `{"VRM":{"humanoid":{"humanBones":[{"bone":"leftThumbProximal","node":1}]},"secondaryAnimation":{
		"boneGroups":[{"comment":"tail","stiffiness":2,"dragForce":0.25,"gravityDir":{"x":0,"y":0,"z":1},"center":-1,"bones":[2],"colliderGroups":[0]}],
		"colliderGroups":[{"node":1,"colliders":[{"offset":{"x":1,"y":2,"z":3},"radius":0.5}]}]}}}`
	vrm1 = `{"VRMC_vrm":{"humanoid":{"humanBones":{"hips":{"node":1}}}},"VRMC_springBone":{
		"colliders":[{"node":99,"shape":{"sphere":{}}},{"node":1,"shape":{"capsule":{"offset":[1,2,3],"tail":[0,1,0],"radius":0.5}}}],
		"colliderGroups":[{"colliders":[0,1]}],"springs":[{"name":"tail","center":1,"joints":[{"node":2,"hitRadius":0.1},{"node":3}],"colliderGroups":[0]}]}}`
)

func TestAvatars(t *testing.T) {
	back, offset := anim.Vec3{Z: -1}, anim.Vec3{X: 1, Y: 2, Z: -3}
	equal(t, "VRM 0.x", newSample().set("extensions", vrm0).load(t).VRM, &vrm.Avatar{
		Humanoid: []vrm.HumanBone{{Role: "leftThumbMetacarpal", Node: hips}},
		Springs: []vrm.Chain{{Name: "tail", End: -1, Center: -1, Colliders: []int{0}, Joints: []vrm.Joint{
			{Node: tail, Stiffness: 2, Drag: 0.25, GravityDirection: back},
			{Node: tip, Stiffness: 2, Drag: 0.25, GravityDirection: back},
		}}},
		Colliders: []vrm.Collider{{Node: hips, Offset: offset, Tail: offset, Radius: 0.5}},
	})
	equal(t, "VRM 1.0", newSample().set("extensions", vrm1).load(t).VRM, &vrm.Avatar{
		Version:  1,
		Humanoid: []vrm.HumanBone{{Role: "hips", Node: hips}},
		Springs: []vrm.Chain{{Name: "tail", End: tip, Center: hips, Colliders: []int{0}, Joints: []vrm.Joint{
			{Node: tail, Stiffness: 1, Drag: 0.5, GravityDirection: anim.Vec3{Y: -1}, HitRadius: 0.1},
		}}},
		Colliders: []vrm.Collider{
			{Node: hips, Capsule: true, Offset: anim.Vec3{X: 1, Y: 2, Z: 3}, Tail: anim.Vec3{Y: 1}, Radius: 0.5},
		},
	})
	equal(t, "plain glTF", newSample().load(t).VRM, nil)
}
