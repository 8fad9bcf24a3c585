package gltf

import (
	"slices"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
)

// withShape replaces the positions, normals and morph offsets of a primitive whose vertices have been moved.
func (w *writer) withShape(primitive jsontree.Value, now, was *neutral.Geometry) jsontree.Value {
	replace := func(in jsontree.Value, name string, now, was []float32) jsontree.Value {
		if sameValues(now, was) || len(now) == 0 {
			return in
		}
		return in.With(name, w.attribute(name, now, document.Vec3))
	}
	attributes := replace(primitive.Get("attributes"), "POSITION", now.Positions, was.Positions)
	attributes = replace(attributes, "NORMAL", now.Normals, was.Normals)
	targets := slices.Clone(primitive.Get("targets").Items())
	for i := range min(len(targets), len(now.Morphs)) {
		targets[i] = replace(targets[i], "POSITION", now.Morphs[i].Positions, was.Morphs[i].Positions)
	}
	return primitive.With("attributes", attributes).With("targets", jsontree.Array(targets...).OmitEmpty())
}

// withoutSkinAndShape returns what of a geometry cannot be replaced, and the lengths of the arrays that can.
func withoutSkinAndShape(g neutral.Geometry) (rest neutral.Geometry, lengths []int) {
	lengths = []int{len(g.Positions), len(g.Normals)}
	g.Influences, g.Joints, g.Weights = 0, nil, nil
	g.Positions, g.Normals, g.Morphs = nil, nil, slices.Clone(g.Morphs)
	for i := range g.Morphs {
		lengths, g.Morphs[i].Positions = append(lengths, len(g.Morphs[i].Positions)), nil
	}
	return g, lengths
}
