package gltf

import (
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"testing"

	"sinew/assets/neutral"
	"sinew/solver/testenv"
)

func TestRealModelsRoundTrip(t *testing.T) {
	testenv.Slow(t)
	for _, path := range testenv.SharedModels(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			m := must(loadPath(path))
			checkModel(t, m)
			again := load(t, export(t, m))
			for i := range again.Images { // the warning names the file that was loaded
				again.Images[i].Lost = m.Images[i].Lost
			}
			for name, pair := range map[string][2]any{
				"parts": {m.Parts, again.Parts}, "clips": {m.Clips, again.Clips}, "skins": {m.Skins, again.Skins},
				"materials": {m.Materials, again.Materials}, "images": {m.Images, again.Images},
				"avatars": {m.VRM, again.VRM},
			} {
				if !reflect.DeepEqual(pair[0], pair[1]) {
					t.Errorf("the %s differ", name)
				}
			}
			checkDerived(t, m)
		})
	}
}

// checkDerived removes the leaves that move nothing, which must leave every vertex where it was.
func checkDerived(t *testing.T, m *neutral.Model) {
	t.Helper()
	for _, operation := range []func(*neutral.Model) (*neutral.Model, neutral.NodeMap, error){WithoutMeshes,
		WithFourInfluences} {
		derived, _, err := operation(m)
		if err != nil {
			t.Fatal(err)
		}
		checkModel(t, derived)
		export(t, derived)
	}
	var idle []int
	for i, node := range m.Skeleton.Nodes {
		if node.Joint && len(m.Skeleton.Children(i)) == 0 && node.Skin.Weight == 0 && m.VRM == nil {
			idle = append(idle, i)
		}
	}
	derived, _ := derive(t, m, idle...)
	want := vertices(m, 0, 0.4)
	for i, got := range vertices(derived, 0, 0.4) {
		if got.Dist(want[i]) > 1e-5*m.Skeleton.Size() {
			t.Fatalf("without %d idle leaves, vertex %d is at %v, not %v", len(idle), i, got, want[i])
		}
	}
}

func benchmarkFile(b *testing.B, data []byte) {
	b.Run("load", func(b *testing.B) {
		b.ReportAllocs()
		for b.Loop() {
			must(decode(data, ""))
		}
	})
	b.Run("encode", func(b *testing.B) {
		b.ReportAllocs()
		m := must(decode(data, ""))
		for b.Loop() {
			must(m.EncodeGLB(ownClips(m), neutral.EncodeOptions{}))
		}
	})
}

func BenchmarkHorse(b *testing.B) {
	benchmarkFile(b, must(os.ReadFile(testenv.Shared(b, "models/horse.glb"))))
}

func BenchmarkVertices(b *testing.B) {
	for _, count := range []int{10_000, 100_000, 1_000_000} {
		m := creature()
		g, copies := m.Parts[0].Geometry, count/4
		m.Parts[0].Geometry = &neutral.Geometry{
			Indices: slices.Repeat(g.Indices, 4*copies), Positions: slices.Repeat(g.Positions, copies),
			Normals:    slices.Repeat(g.Normals, copies),
			Influences: 4, Joints: slices.Repeat(g.Joints, copies), Weights: slices.Repeat(g.Weights, copies),
			Morphs: []neutral.Morph{{Positions: slices.Repeat(g.Normals, copies)}},
		}
		b.Run(fmt.Sprint(count), func(b *testing.B) { benchmarkFile(b, must(Build(m))) })
	}
}
