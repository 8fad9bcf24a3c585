package gltf

import (
	"fmt"
	"reflect"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
	"testing"
)

// checkDecode holds whatever loads to the model's invariants, through an export and each derivation.
func checkDecode(t *testing.T, data []byte) {
	m, err := decode(data, "")
	if err != nil {
		return
	}
	checkModel(t, m)
	if out, err := m.EncodeGLB(ownClips(m), neutral.EncodeOptions{}); err == nil {
		if again := load(t, out); !reflect.DeepEqual(m.Parts, again.Parts) || len(m.Clips) != len(again.Clips) {
			t.Fatal("the export reads differently")
		}
	} else if len(sourceOf(m).doc.UnknownExtensions()) == 0 {
		t.Fatal(err)
	}
	without := func(node int) func(m *neutral.Model) (*neutral.Model, neutral.NodeMap, error) {
		return func(m *neutral.Model) (*neutral.Model, neutral.NodeMap, error) { return WithoutNodes(m, []int{node}) }
	}
	for _, operation := range []func(*neutral.Model) (*neutral.Model, neutral.NodeMap, error){WithoutMeshes,
		WithFourInfluences, without(armature), without(tip)} {
		if derived, _, err := operation(m); err == nil {
			checkModel(t, derived)
		}
	}
}

func fuzzSeeds() []sample {
	s := withPointer("/nodes/4/weights/0").set("bufferViews/0/byteStride", "12").
		set("accessors/1/sparse", `{"count":1,"indices":{"bufferView":0,"componentType":5121},"values":{"bufferView":0}}`)
	return []sample{
		s.set("extensions", vrm0), s.set("extensions", vrm1),
		s.set("animations/0/extensions/ACME", `{"accessor":3,"bufferView":1,"buffer":0}`),
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(must(Build(creature())))
	for _, seed := range fuzzSeeds() {
		f.Add(seed.text())
	}
	f.Fuzz(checkDecode)
}

// oddValues are what a value is replaced with. The empty one removes it.
var oddValues = []string{
	"", "0", "1", "2", "3", "7", "-1", "0.5", "1e30", "5121", "5126", "null", "true", `"VEC4"`, `"CUBICSPLINE"`, "[]",
	"{}", "[0,0]",
}

// allPaths lists every value inside v, as [sample.set] takes them.
func allPaths(prefix string, v jsontree.Value) (paths []string) {
	for i, item := range slices.Concat(v.Items(), v.Members()) {
		path := prefix + item.Key()
		if v.IsArray() {
			path = fmt.Sprint(prefix, i)
		}
		paths = append(append(paths, path), allPaths(path+"/", item)...)
	}
	return paths
}

// FuzzValues replaces whole values, which reaches past the parser far more often than changing bytes.
func FuzzValues(f *testing.F) {
	seeds := fuzzSeeds()
	for i := range allPaths("", seeds[0].Value) {
		if i%3 == 0 {
			f.Add(uint8(i/3), []byte{byte(i >> 8), byte(i), byte(i / 3)})
		}
	}
	f.Fuzz(func(t *testing.T, seed uint8, edits []byte) {
		s := seeds[int(seed)%len(seeds)]
		s = s.set("buffers/0/uri", must(jsontree.Parse(string(s.text()))).Get("buffers").At(0).Get("uri").String())
		for edit := range slices.Chunk(edits[:min(len(edits)/3, 8)*3], 3) {
			if paths := allPaths("", s.Value); len(paths) > 0 {
				s = s.set(paths[(int(edit[0])<<8|int(edit[1]))%len(paths)], oddValues[int(edit[2])%len(oddValues)])
			}
		}
		checkDecode(t, s.Append(nil))
	})
}
