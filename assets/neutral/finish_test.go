package neutral

import (
	"math"
	"reflect"
	"sinew/solver/anim"
	"slices"
	"strings"
	"testing"
)

// triangle is a model as an importer hands it over: one skinned triangle, and a clip.
func triangle() (*Model, []anim.Node) {
	g := &Geometry{
		Indices: []uint32{0, 1, 2}, Positions: []float32{0, 0, 0, 1, 0, 0, 0, 1, 0},
		Influences: 4, Joints: make([]uint16, 12), Weights: slices.Repeat([]float32{1, 0, 0, 0}, 3),
	}
	track := anim.Track{Path: anim.Rotation, Times: []float32{0, 1}, Values: []float32{0, 0, 0, 1, 0, 0, 1, 0}}
	return &Model{
		Parts: []Part{{Node: 1, Material: -1, Geometry: g}},
		Skins: []Skin{{Joints: []int{0}, InverseBind: []anim.Affine{anim.IdentityAffine()}}},
		Clips: []*anim.Clip{{Name: "turn", Tracks: []anim.Track{track}}},
	}, slices.Repeat([]anim.Node{{Parent: -1, Rest: anim.IdentityTransform()}}, 2)
}

func TestFinishRefusesWhatItCannotRepair(t *testing.T) {
	nan := float32(math.NaN())
	for want, spoil := range map[string]func(*Model){
		"skin #0: it refers to a joint":    func(m *Model) { m.Skins[0].Joints[0] = 2 },
		"inverse bind matrix is NaN":       func(m *Model) { m.Skins[0].InverseBind[0].X.Y = math.NaN() },
		"part #0: it refers to a node":     func(m *Model) { m.Parts[0].Node = -1 },
		"a skin or a material":             func(m *Model) { m.Parts[0].Material = 0 },
		"an image":                         func(m *Model) { m.Materials = []Material{{NormalTexture: &Texture{}}} },
		"uses vertex 3":                    func(m *Model) { m.Parts[0].Indices[1] = 3 },
		"1 UVs for 3 vertices":             func(m *Model) { m.Parts[0].UVs[0] = make([]float32, 2) },
		"multiple of 4":                    func(m *Model) { m.Parts[0].Weights = nil },
		"position is NaN":                  func(m *Model) { m.Parts[0].Positions[4] = nan },
		`clip "turn": it refers to a node`: func(m *Model) { m.Clips[0].Tracks[0].Node = 2 },
		"8 numbers for 1 keys":             func(m *Model) { m.Clips[0].Tracks[0].Times = []float32{0} },
		"key of track 0 is NaN":            func(m *Model) { m.Clips[0].Tracks[0].Times[1] = nan },
		"times are in seconds":             func(m *Model) { m.Clips[0].Tracks[0].Times[1] = 1e6 },
	} {
		m, nodes := triangle()
		spoil(m)
		if err := m.Finish(nodes); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestFinishRepairsWithoutWritingToAnArray(t *testing.T) {
	m, nodes := triangle()
	g, track := m.Parts[0].Geometry, &m.Clips[0].Tracks[0]
	weights, times, values := g.Weights, track.Times, track.Values
	weights[0], times[0], values[3], nodes[1].Rest.Rotation.W = 2, -1, 2, 2
	g.Normals = slices.Repeat([]float32{float32(math.Inf(1))}, 9)
	if err := m.Finish(nodes); err != nil || len(m.Warnings) != 5 {
		t.Fatalf("got %v and the warnings %q", err, m.Warnings)
	}
	got := m.Skeleton.Nodes
	if g.Weights[0] != 1 || g.Normals != nil || track.Times[1] != 2 || track.Values[3] != 1 ||
		got[1].Rest.Rotation.W != 1 {
		t.Errorf("it left %+v, %+v and %+v", g, track, got[1])
	}
	if weights[0] != 2 || times[0] != -1 || values[3] != 2 || nodes[0].Joint {
		t.Error("it wrote to what it was given")
	}
	if err := m.Finish(got); err != nil || len(m.Warnings) != 5 || !reflect.DeepEqual(m.Skeleton.Nodes, got) {
		t.Errorf("finishing again gave %v, %q and %+v", err, m.Warnings, m.Skeleton.Nodes)
	}
	if !got[0].Joint || !got[1].Mesh || got[0].Skin.Weight != 3 {
		t.Errorf("the nodes are %+v", got)
	}
}
