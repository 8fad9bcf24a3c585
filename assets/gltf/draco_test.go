package gltf

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"math"
	"os"
	"slices"
	"testing"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/neutral"
)

// dracoTorus has a skinned torus of radii 2 and 1 from Google's encoder.
func dracoTorus(compressed []byte) []byte {
	return fmt.Appendf(nil, `{"asset": {"version": "2.0"},
		"extensionsUsed": [%[1]q], "extensionsRequired": [%[1]q],
		"nodes": [{"mesh": 0, "skin": 0}, {"name": "bone"}], "skins": [{"joints": [1]}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0, "TEXCOORD_0": 1, "WEIGHTS_0": 2, "JOINTS_0": 3},
			"extensions": {%[1]q: {"bufferView": 0,
				"attributes": {"POSITION": 0, "TEXCOORD_0": 2, "WEIGHTS_0": 3, "JOINTS_0": 4}}}}]}],
		"accessors": [
			{"componentType": 5126, "count": 1, "type": "VEC3"}, {"componentType": 5126, "count": 1, "type": "VEC2"},
			{"componentType": 5126, "count": 1, "type": "VEC4"}, {"componentType": 5121, "count": 1, "type": "VEC4"}],
		"bufferViews": [{"buffer": 0, "byteLength": %[2]d}],
		"buffers": [{"byteLength": %[2]d, "uri": "data:;base64,%[3]s"}]}`,
		document.Draco, len(compressed), base64.StdEncoding.EncodeToString(compressed))
}

func TestDracoIsDecodedAndStaysCompressedUntilItIsEdited(t *testing.T) {
	compressed := must(os.ReadFile("../internal/draco/testdata/usual.drc"))
	m := load(t, dracoTorus(compressed))
	torus := m.Parts[0].Geometry
	if len(torus.Indices) < 300 || torus.Influences != 4 || torus.UVs[0] == nil {
		t.Fatalf("got %d indices and %d influences", len(torus.Indices), torus.Influences)
	}
	for p := range slices.Chunk(torus.Positions, 3) {
		if tube := math.Hypot(math.Hypot(float64(p[0]), float64(p[2]))-2, float64(p[1])); math.Abs(tube-1) > 0.01 {
			t.Fatalf("%v is off the torus", p)
		}
	}
	same := must(m.EncodeGLB(nil, neutral.EncodeOptions{}))
	if !bytes.Contains(same, compressed) || len(same) > len(compressed)+2000 {
		t.Errorf("%d bytes of Draco data became a file of %d", len(compressed), len(same))
	}

	edited, rigid := *m, *torus
	rigid.Joints = make([]uint16, len(torus.Joints))
	rigid.Weights = slices.Repeat([]float32{0, 1, 0, 0}, torus.Vertices())
	edited.Parts = slices.Clone(m.Parts)
	edited.Parts[0].Geometry = &rigid
	plain := must(edited.EncodeGLB(nil, neutral.EncodeOptions{}))
	if bytes.Contains(plain, []byte(document.Draco)) {
		t.Error("the extension outlasts its data")
	}
	equal(t, "the edited mesh", *load(t, plain).Parts[0].Geometry, rigid)

	_, err := decode(dracoTorus(compressed[:len(compressed)/2]), "")
	wantError(t, err, "the Draco data of meshes[0].primitives[0]")
}
