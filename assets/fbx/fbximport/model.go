package fbximport

import (
	"bytes"
	"fmt"
	"math"
	"slices"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/mesh"
	"sinew/assets/fbx/internal/scene"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// nodesOf makes a joint of every bone, whether or not it has weights, as the file's importers do.
func nodesOf(s *scene.Scene) []anim.Node {
	nodes := make([]anim.Node, len(s.Nodes))
	for i, n := range s.Nodes {
		nodes[i] = anim.Node{Name: n.Name, Parent: n.Parent, Rest: n.Rest, Joint: n.Bone, Morphs: n.MorphWeights}
	}
	return nodes
}

// addParts adds the meshes and their materials. A texture names its UV set, which the first mesh to use it numbers.
func addParts(model *neutral.Model, g *graph.Graph, s *scene.Scene, budget conversionBudget) {
	geometries := map[*mesh.Primitive]*neutral.Geometry{}
	for i, node := range s.Nodes {
		for p, index := range node.Materials {
			primitive := node.Mesh.Primitives[p]
			if geometries[primitive] == nil {
				geometries[primitive] = geometryOf(primitive)
			}
			model.Parts = append(model.Parts,
				neutral.Part{Node: i, Skin: node.Skin, Material: index, Geometry: geometries[primitive]})
		}
	}
	uvSets := make([][]string, len(s.Materials))
	for _, part := range slices.Backward(model.Parts) {
		if part.Material >= 0 {
			uvSets[part.Material] = s.Nodes[part.Node].Mesh.UVSets
		}
	}
	maker := materialMaker{g, budget, model, map[imagePair]int{}}
	for i := range s.Materials {
		model.Materials = append(model.Materials, maker.material(&s.Materials[i], uvSets[i]))
	}
}

func geometryOf(p *mesh.Primitive) *neutral.Geometry {
	g := &neutral.Geometry{
		Indices: p.Indices, Positions: p.Positions, Normals: p.Normals, UVs: p.UVs, Colors: p.Colors,
		Influences: p.Influences, Joints: p.Joints, Weights: p.Weights,
	}
	for _, morph := range p.Morphs {
		g.Morphs = append(g.Morphs, neutral.Morph(morph))
	}
	return g
}

// addSwitches adds the tracks that show and hide nodes.
func addSwitches(to *neutral.Scene, s *scene.Scene) {
	to.Properties = make([][]neutral.PropertyTrack, len(s.Switches))
	for clip, tracks := range s.Switches {
		for _, keys := range tracks {
			track := neutral.PropertyTrack{Keys: keys, Rest: []float64{1}, Most: 1, Discrete: true}
			track.Object, track.Field = neutral.Object{Kind: neutral.NodeObject, Index: keys.Node}, neutral.Visible
			track.Name = fmt.Sprintf("the visibility of %s (#%d)", s.Nodes[keys.Node].Name, keys.Node)
			if s.Nodes[keys.Node].Invisible {
				track.Rest[0] = 0
			}
			to.Properties[clip] = append(to.Properties[clip], track)
		}
	}
}

// addNodeData adds which nodes are switched off, and their user properties.
func addNodeData(to *neutral.Scene, g *graph.Graph, s *scene.Scene) {
	to.Extras = map[neutral.Object][]neutral.Extra{}
	for i, node := range s.Nodes {
		if node.Invisible {
			to.Invisible = append(to.Invisible, i)
		}
		if node.Object == nil {
			continue
		}
		owner := neutral.Object{Kind: neutral.NodeObject, Index: i}
		for p := range node.Object.Properties {
			if bytes.ContainsRune(p.Flags.Bytes(), 'U') && len(p.Values) > 0 {
				to.Extras[owner] = append(to.Extras[owner], extraOf(g, node.Object, p))
			}
		}
	}
}

var extraKinds = map[string]neutral.ExtraKind{
	"bool": neutral.BoolExtra, "Bool": neutral.BoolExtra, "int": neutral.IntegerExtra, "Integer": neutral.IntegerExtra,
	"Short": neutral.IntegerExtra, "enum": neutral.IntegerExtra, "Enum": neutral.IntegerExtra,
	"Vector": neutral.VectorExtra, "Vector3D": neutral.VectorExtra,
	"Color":    neutral.VectorExtra,
	"ColorRGB": neutral.VectorExtra,
}

func extraOf(g *graph.Graph, owner *graph.Object, p graph.Property) neutral.Extra {
	extra := neutral.Extra{Name: g.ValidText(p.Name.Bytes())}
	first := p.Values.Next()
	if !first.IsNumber() {
		extra.Text = g.ValidText(first.Bytes())
		return extra
	}
	numbers := owner.Vector(p.Name.Text(), anim.Vec3{}).Array()
	kind, known := extraKinds[p.Type.Text()]
	switch {
	case !known:
		kind = neutral.NumberExtra
	case kind == neutral.BoolExtra:
		numbers[0] = min(math.Abs(numbers[0]), 1)
	}
	extra.Kind, extra.Numbers = kind, numbers[:1]
	if kind == neutral.VectorExtra {
		extra.Numbers = numbers[:]
	}
	return extra
}
