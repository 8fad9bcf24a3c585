package gltf

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

func floatBytes(values []float32) []byte {
	return must(binary.Append(nil, binary.LittleEndian, values))
}

// rewag returns the model's first clip with other keys for the tail.
func rewag(m *neutral.Model) []neutral.ExportClip {
	clip := &anim.Clip{Name: "wag", Tracks: slices.Clone(m.Clips[0].Tracks)}
	clip.Tracks[0].Values = turns(1, 1.5, 2)
	return []neutral.ExportClip{{Clip: clip, Source: m.Clips[0]}}
}

func encode(
	t *testing.T, m *neutral.Model, clips []neutral.ExportClip, options neutral.EncodeOptions,
) (sample, *neutral.Model) {
	t.Helper()
	data, err := m.EncodeGLB(clips, options)
	if err != nil {
		t.Fatal(err)
	}
	return unpack(data), load(t, data)
}

func TestUnknownJSONIsKeptAsSpelt(t *testing.T) {
	const odd = `{"z":1.50,"a":[1E3,-0.0,12345678901234567890123],"\u00e9":"\u00e9\/<"}`
	paths := []string{
		"extras", "asset/extras", "nodes/2/extras", "meshes/0/primitives/0/extras", "materials/0/extensions/ACME_fur",
		"accessors/0/extras",
		"bufferViews/0/extras", "buffers/0/extras", "animations/0/extras", "animations/0/extensions/ACME_events",
		"animations/0/channels/0/extras", "animations/0/channels/0/target/extras", "animations/0/samplers/0/extras",
	}
	s := newSample().set("extensionsUsed/3", `"ACME_fur"`).set("extensionsUsed/4", `"ACME_events"`)
	for _, path := range paths {
		s = s.set(path, odd)
	}
	m := s.load(t)
	out, _ := encode(t, m, rewag(m), neutral.EncodeOptions{})
	for _, path := range paths {
		equal(t, path, out.get(path).String(), odd)
	}
	for _, path := range []string{"meshes", "materials", "nodes", "skins", "images", "extensionsUsed"} {
		equal(t, path, out.get(path).String(), s.get(path).String())
	}
}

func TestReplacedKeysAreNotLeftBehind(t *testing.T) {
	s := newSample()
	// One view now holds everything but the image, as some exporters write it.
	shared := s.set("bufferViews/0", fmt.Sprintf(`{"buffer":0,"byteLength":%d}`, len(s.bin)))
	for i, accessor := range s.Get("accessors").Items() {
		offset := accessor.Get("byteOffset").IntOr(0) +
			s.Get("bufferViews").At(accessor.Get("bufferView").IntOr(0)).Get("byteOffset").IntOr(0)
		shared = shared.set(fmt.Sprintf("accessors/%d/bufferView", i), "0").
			set(fmt.Sprintf("accessors/%d/byteOffset", i), fmt.Sprint(offset))
	}
	shared = shared.set("bufferViews", "["+shared.get("bufferViews/0").
		String()+","+s.get("bufferViews/"+s.get("images/0/bufferView").String()).String()+"]").
		set("images/0/bufferView", "1")
	for name, source := range map[string]sample{"own view": s, "shared view": shared,
		"unknown extension": shared.set("extensions/ACME", `{"node":11}`)} {
		m := source.load(t)
		out, again := encode(t, m, rewag(m), neutral.EncodeOptions{})
		for _, track := range []anim.Track{m.Clips[0].Tracks[0], m.Clips[1].Tracks[0]} {
			if bytes.Contains(out.bin, floatBytes(track.Values)) {
				t.Errorf("%s: old keys are still in the file", name)
			}
		}
		equal(t, name+": accessors", out.Get("accessors").Len(), s.Get("accessors").Len()-3)
		equal(t, name+": parts", again.Parts, m.Parts)
		equal(t, name+": clips", again.Clips, []*anim.Clip{rewag(m)[0].Clip})
	}
}

func TestWhatAnUnknownExtensionMayMeanKeepsItsNumber(t *testing.T) {
	s := newSample()
	accessor, view, old := s.Get("accessors").Len(), s.Get("bufferViews").Len(),
		s.get("animations/1/samplers/0/output").IntOr(0)
	m := s.set(fmt.Sprint("bufferViews/", view), s.get("bufferViews/0").String()).
		set(fmt.Sprint("accessors/", accessor), s.get("accessors/1").String()).
		set("extensionsUsed/3", `"ACME_cloth"`).
		set("extensions/ACME_cloth", fmt.Sprintf(`{"pins":%d,"bufferView":%d,"curve":%d}`, accessor, view, old)).load(t)
	_, again := encode(t, m, nil, neutral.EncodeOptions{})
	for _, index := range []int{accessor, old} {
		equal(t, "accessor", sourceOf(again).doc.Floats(index), sourceOf(m).doc.Floats(index))
	}
	equal(t, "view", sourceOf(again).doc.View(view), sourceOf(m).doc.View(view))
}

func TestEqualArraysShareOneAccessor(t *testing.T) {
	m := newSample().load(t)
	twin := &anim.Clip{Name: "twin", Tracks: []anim.Track{m.Clips[0].Tracks[0], m.Clips[0].Tracks[0]}}
	twin.Tracks[1].Node, twin.Tracks[1].Values = tip, slices.Clone(twin.Tracks[1].Values)
	out, _ := encode(t, m, append(ownClips(m), neutral.ExportClip{Clip: twin}), neutral.EncodeOptions{})
	equal(t, "accessors", out.Get("accessors").Len(), newSample().Get("accessors").Len())
	equal(t, "samplers", out.get("animations/2/samplers").Len(), 1)
	equal(t, "times", out.get("animations/1/samplers/1/input").String(), out.get(wagInput).String())
}

func TestExportIsStable(t *testing.T) {
	first := export(t, newSample().load(t))
	if !bytes.Equal(first, export(t, newSample().load(t))) || !bytes.Equal(first, export(t, load(t, first))) {
		t.Error("the same model gave other bytes")
	}
}

func TestInt16Rotations(t *testing.T) {
	m := newSample().load(t)
	clips := append(rewag(m), ownClips(m)[1])
	out, again := encode(t, m, clips, neutral.EncodeOptions{Int16Rotations: true})
	equal(t, "type", out.get(out.accessor(wagOutput)+"/componentType").String(), "5122")
	for i, value := range clips[0].Clip.Tracks[0].Values {
		if got := again.Clips[0].Tracks[0].Values[i]; got != neutral.SnapInt16(value) {
			t.Errorf("%v came back as %v, not %v", value, got, neutral.SnapInt16(value))
		}
	}
	if !slices.Equal(again.Clips[1].Tracks[0].Values, m.Clips[1].Tracks[0].Values) {
		t.Error("an unchanged track was rounded")
	}
	twice := unpack(export(t, again))
	equal(t, "type after another export", twice.get(twice.accessor(wagOutput)+"/componentType").String(), "5122")
}

func TestBakeMarker(t *testing.T) {
	m := newSample().set("nodes/3/name", "").set("asset/extras", `{"author":"Kim"}`).load(t)
	out, again := encode(t, m, nil, neutral.EncodeOptions{Baked: &neutral.Baked{Driven: []int{tail, tip}}})
	equal(t, "source", m.Baked, nil)
	equal(t, "export", again.Baked, &neutral.Baked{Driven: []int{tail, tip}})
	equal(t, "extras", out.get("asset/extras/author").Text(), "Kim")
}

func TestAnimatedMatrixNodesGetTRS(t *testing.T) {
	const matrix = `{"matrix":[0,2,0,0,-2,0,0,0,0,0,2,0,1,2,3,1]}`
	m := newSample().set("nodes/3", matrix).load(t)
	out, again := encode(t, m, ownClips(m), neutral.EncodeOptions{})
	equal(t, "has a matrix", out.get("nodes/3/matrix").Exists(), false)
	equal(t, "rest", again.Skeleton.Nodes[tip].Rest.Affine(),
		anim.Affine{X: anim.Vec3{Y: 2}, Y: anim.Vec3{X: -2}, Z: anim.Vec3{Z: 2}, T: anim.Vec3{X: 1, Y: 2, Z: 3}})
	out, _ = encode(t, m, rewag(m), neutral.EncodeOptions{})
	equal(t, "unanimated", out.get("nodes/3").String(), matrix)
}

func withPointer(pointer string) sample {
	return newSample().set("extensionsUsed/3", `"KHR_animation_pointer"`).
		set("animations/0/channels/3", `{"sampler":2,"target":{"path":"pointer","extensions":{"KHR_animation_pointer":{"pointer":"`+pointer+`"}}}}`)
}

func TestPointerChannelsAreCarried(t *testing.T) {
	s := withPointer("/materials/0/pbrMetallicRoughness/roughnessFactor")
	m := s.load(t)
	clips := rewag(m)
	clips[0].Shift = -0.75
	out, again := encode(t, m, clips, neutral.EncodeOptions{})
	equal(t, "target", out.get("animations/0/channels/3/target").String(),
		s.get("animations/0/channels/3/target").String())
	carried := sourceOf(again).animations[0].channels[3]
	equal(t, "keys", [][]float32{carried.Times, carried.Values}, [][]float32{{0, 0.25}, {1, 0.5}})

	m = withPointer("/nodes/3/rotation").set("animations/0/channels/3/sampler", "0").load(t)
	equal(t, "a pointer to a node is a track", m.Clips[0].Tracks[3].Node, tip)
}

func TestEmptyClipIsValid(t *testing.T) {
	m := newSample().load(t)
	_, again := encode(t, m, []neutral.ExportClip{{Clip: &anim.Clip{Name: "rest"}}}, neutral.EncodeOptions{})
	equal(t, "vertices", vertices(again, 0, 0), vertices(m, len(m.Clips), 0))
}

func TestBadTracksAreRefused(t *testing.T) {
	m := newSample().load(t)
	for want, spoil := range map[string]func(*anim.Track){
		`rotation of "tail": a key is NaN`: func(t *anim.Track) { t.Values[0] = float32(math.NaN()) },
		"must rise":                        func(t *anim.Track) { t.Times = []float32{0, 1, 1} },
		"12 numbers for 1 keys":            func(t *anim.Track) { t.Times = t.Times[:1] },
		"node 9":                           func(t *anim.Track) { t.Node = 9 },
		"two tracks":                       func(t *anim.Track) { *t = m.Clips[0].Tracks[1] },
	} {
		clips := rewag(m)
		spoil(&clips[0].Clip.Tracks[0])
		_, err := m.EncodeGLB(clips, neutral.EncodeOptions{})
		wantError(t, err, want)
	}
}
