package scene

import (
	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/material"
	"sinew/assets/fbx/internal/mesh"
	"sinew/solver/anim"
)

// placedGeometry is what nodes must have in common to share a mesh.
type placedGeometry struct {
	geometry *graph.Object
	place    anim.Affine
}

// materialUse is a material, with the texture that a version 6 mesh lays over it. Either may be nil.
type materialUse struct{ material, texture *graph.Object }

func geometryOf(node *graph.Object) *graph.Object {
	if node.Child("Vertices") != nil {
		return node
	}
	return itemOf(node.Inputs("Geometry", "Mesh"), 0)
}

func itemOf(objects []*graph.Object, index int) *graph.Object {
	if index < 0 || index >= len(objects) {
		return nil
	}
	return objects[index]
}

func (b *builder) addMeshes() {
	meshes, materials := map[placedGeometry]*mesh.Mesh{}, map[materialUse]int{{}: -1}
	library := material.NewLibrary(b.Graph)
	for i, s := range b.sources {
		key := placedGeometry{geometryOf(s.Object), b.Space.points().Mul(geometricTransform(s.Object))}
		if key.geometry == nil || b.Err() != nil {
			continue
		}
		if s.lowerLOD {
			b.Warn("Only the first level of a LOD group is kept, so mesh %.80q is left out.", s.Name)
			continue
		}
		if meshes[key] == nil {
			meshes[key] = mesh.Read(b.Graph, s.Name, key.geometry, key.place)
		}
		if !b.addInstance(i, meshes[key]) {
			continue
		}
		node, slots, textures := &b.Nodes[b.content(i)], s.Inputs("Material", ""), s.Inputs("Texture", "")
		for _, primitive := range node.Mesh.Primitives {
			use := materialUse{itemOf(slots, primitive.Slot), itemOf(textures, primitive.LegacyTexture)}
			_, read := materials[use]
			if !read {
				materials[use] = len(b.Materials)
				b.Materials = append(b.Materials, library.Read(use.material, use.texture))
			}
			node.Materials = append(node.Materials, materials[use])
		}
	}
	b.Images = library.Images
}

// addInstance puts a mesh on a source, with its skin and its morphs' weights, and reports whether it did.
func (b *builder) addInstance(source int, m *mesh.Mesh) bool {
	const itemCost = 128
	if len(m.Primitives) == 0 || !b.Spend(len(m.Primitives)+len(m.Bones)+len(m.Primitives[0].Morphs), itemCost) {
		return false
	}
	node := &b.Nodes[b.content(source)]
	node.Mesh = m
	if len(m.Channels) > 0 {
		node.MorphWeights = make([]float64, len(m.Primitives[0].Morphs))
		morphWeights(m, node.MorphWeights, func(channel int) float64 { return m.Channels[channel].Rest })
	}
	if len(m.Bones) == 0 {
		return true
	}
	var skin Skin
	for _, bone := range m.Bones {
		joint, found := b.numbers[bone.Node]
		if !found {
			joint = source
		}
		skin.Joints = append(skin.Joints, b.content(joint))
		skin.InverseBind = append(skin.InverseBind, b.Space.matrix(bone.InverseBind))
	}
	node.Skin, b.Skins = len(b.Skins), append(b.Skins, skin)
	return true
}

// morphWeights fills in the weights of all a mesh's morphs, from the value of each channel.
func morphWeights(m *mesh.Mesh, weights []float64, percent func(channel int) float64) {
	for i := range m.Channels {
		m.Channels[i].Weights(percent(i), weights)
		weights = weights[m.Channels[i].Shapes:]
	}
}
