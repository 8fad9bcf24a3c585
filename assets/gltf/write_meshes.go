package gltf

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"slices"
)

// writeMeshes gives each node whose parts differ from the source's a mesh that holds them. A mesh is
// replaced where every node that shows it has changed, and is otherwise copied.
func (w *writer) writeMeshes() error {
	parts := make([][]int, len(w.nodes))
	for i, part := range w.model.Parts {
		parts[part.Node] = append(parts[part.Node], i)
	}
	meshes := slices.Clone(w.doc.Root.Get("meshes").Items())
	edited, inUse := make([]jsontree.Value, len(w.nodes)), map[int]bool{}
	for node := range w.nodes {
		var err error
		if edited[node], err = w.mesh(node, parts[node]); err != nil {
			return fmt.Errorf("the mesh of %q %w", w.model.Skeleton.Label(node), err)
		}
		if !edited[node].Exists() {
			inUse[w.nodes[node].Get("mesh").IntOr(-1)] = true
		}
	}
	numbers := map[string]int{}
	for node, mesh := range edited {
		if !mesh.Exists() {
			continue
		}
		old, hadMesh := w.nodes[node].Get("mesh").Int()
		key := fmt.Sprint(old, hadMesh, mesh)
		if _, seen := numbers[key]; !seen {
			switch {
			case !hadMesh:
				numbers[key] = len(meshes)
				meshes = append(meshes, mesh.With("name", named(w.model.Skeleton.Nodes[node].Name)))
			case inUse[old]:
				numbers[key], meshes = len(meshes), append(meshes, mesh)
			default:
				numbers[key], meshes[old], inUse[old] = old, mesh, true
			}
		}
		w.nodes[node] = w.nodes[node].WithInt("mesh", numbers[key])
	}
	w.set("meshes", jsontree.Array(meshes...))
	return nil
}

// mesh gives a node the skin of its parts, and returns their mesh unless the source has it already.
func (w *writer) mesh(node int, parts []int) (jsontree.Value, error) {
	if len(parts) == 0 {
		return jsontree.Value{}, nil
	}
	all, old := w.model.Parts, w.source.parts
	skin := all[parts[0]].Skin
	if slices.ContainsFunc(parts, func(i int) bool { return i >= len(old) || all[i].Skin != old[i].Skin }) {
		if slices.ContainsFunc(parts, func(i int) bool { return all[i].Skin != skin }) {
			return jsontree.Value{}, errors.New("has parts with different skins, and glTF gives a node one")
		}
		w.nodes[node] = w.nodes[node].With("skin", jsontree.Int(skin).If(skin >= 0))
	}
	if mesh, ok := w.nodes[node].Get("mesh").Int(); ok || parts[0] < len(old) {
		return w.patchMesh(w.doc.Root.Get("meshes").At(mesh), parts)
	}
	return jsontree.Object(
		jsontree.ArrayOf(parts, func(i int) jsontree.Value { return w.primitive(all[i]) }).As("primitives"),
		jsontree.Floats(w.model.Skeleton.Nodes[node].Morphs...).OmitEmpty().As("weights"),
		morphNamesJSON(all[parts[0]].Morphs).As("extras"),
	), nil
}

// patchMesh returns a source's mesh with the joints, weights and materials of its parts, if any differ.
func (w *writer) patchMesh(mesh jsontree.Value, parts []int) (jsontree.Value, error) {
	primitives, changed := slices.Clone(mesh.Get("primitives").Items()), false
	for _, i := range parts {
		part := w.model.Parts[i]
		if i >= len(w.source.parts) || !sameSurface(part, w.source.parts[i].Part) {
			return mesh, errors.New("comes from glTF, so its vertices can be moved and weighted, and no more")
		}
		old := &w.source.parts[i]
		primitive := &primitives[old.primitive]
		if part.Material != old.Material {
			*primitive, changed = primitive.With("material", jsontree.Int(part.Material).If(part.Material >= 0)), true
		}
		if !sameValues(part.Positions, old.Positions) {
			*primitive, changed = w.withShape(*primitive, part.Geometry, old.Geometry), true
		}
		if sameValues(part.Joints, old.joints) && sameValues(part.Weights, old.weights) {
			continue
		}
		*primitive, changed = w.writeInfluences(part.Geometry).storeIn(w.doc.WithoutDraco(*primitive)), true
	}
	return mesh.With("primitives", jsontree.Array(primitives...)).If(changed), nil
}

// sameValues is quick for an array that has not been replaced.
func sameValues[N uint16 | float32](a, b []N) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// sameSurface reports whether two parts have one node, and geometry that differs only in its skin weights and in
// where its vertices are.
func sameSurface(a, b neutral.Part) bool {
	if a.Node != b.Node || a.Geometry == b.Geometry {
		return a.Node == b.Node
	}
	restA, lengthsA := withoutSkinAndShape(*a.Geometry)
	restB, lengthsB := withoutSkinAndShape(*b.Geometry)
	return slices.Equal(lengthsA, lengthsB) && reflect.DeepEqual(restA, restB)
}

// influenceArrays identifies joints and weights that several geometries may share.
type influenceArrays struct {
	joints  *uint16
	weights *float32
}

func (w *writer) writeInfluences(g *neutral.Geometry) *influences {
	if g.Influences == 0 {
		return &influences{}
	}
	key := influenceArrays{&g.Joints[0], &g.Weights[0]}
	if w.influences[key] == nil {
		w.influences[key] = &influences{perVertex: g.Influences, joints: g.Joints, weights: g.Weights}
		w.influences[key].write(w.doc)
	}
	return w.influences[key]
}

func (w *writer) primitive(part neutral.Part) jsontree.Value {
	if _, ok := w.primitives[part.Geometry]; !ok {
		w.primitives[part.Geometry] = w.geometry(part.Geometry)
	}
	return w.primitives[part.Geometry].With("material", jsontree.Int(part.Material).If(part.Material >= 0))
}

func (w *writer) geometry(g *neutral.Geometry) jsontree.Value {
	mode := [...]int{neutral.Triangles: modeTriangles, neutral.Lines: modeLines, neutral.Points: modePoints}[g.Topology]
	json := jsontree.Object(
		jsontree.Object(
			w.attribute("POSITION", g.Positions, document.Vec3),
			w.attribute("NORMAL", g.Normals, document.Vec3),
			w.attribute("TEXCOORD_0", g.UVs[0], document.Vec2),
			w.attribute("TEXCOORD_1", g.UVs[1], document.Vec2),
			w.attribute("COLOR_0", g.Colors, document.Vec4),
		).As("attributes"),
		jsontree.Int(mode).As("mode").If(mode != modeTriangles),
		jsontree.ArrayOf(g.Morphs, func(morph neutral.Morph) jsontree.Value {
			if morph.Positions == nil && morph.Normals == nil {
				morph.Positions = make([]float32, len(g.Positions))
			}
			return jsontree.Object(w.attribute("POSITION", morph.Positions, document.Vec3),
				w.attribute("NORMAL", morph.Normals, document.Vec3))
		}).OmitEmpty().As("targets"),
	)
	if len(g.Indices) > 0 {
		format := document.Format{Component: document.Uint32}
		if slices.Max(g.Indices) < math.MaxUint16 {
			format.Component = document.Uint16
		}
		json = json.WithInt("indices", document.Add(w.doc, g.Indices, format, document.Indices))
	}
	return w.writeInfluences(g).storeIn(json)
}

func (w *writer) attribute(name string, values []float32, shape document.Shape) jsontree.Value {
	if len(values) == 0 {
		return jsontree.Value{}
	}
	use := document.Attribute
	if name == "POSITION" {
		use = document.Positions
	}
	return jsontree.Int(document.Add(w.doc, values, floatFormat(shape), use)).As(name)
}

func morphNamesJSON(morphs []neutral.Morph) jsontree.Value {
	names := jsontree.ArrayOf(morphs, func(morph neutral.Morph) jsontree.Value { return jsontree.String(morph.Name) })
	return jsontree.Object(names.As("targetNames")).If(slices.ContainsFunc(morphs, func(morph neutral.Morph) bool {
		return morph.Name != ""
	}))
}
