package assets

import (
	"fmt"

	"sinew/assets/internal/jsontree"
)

// The limits on a model, beyond those of package gltf. Meshes count once for each node that shows them.
const (
	maxBytes       = 512 << 20 // in its files together
	maxSkinJoints  = 1 << 16
	maxParts       = 250_000
	maxVertices    = 20_000_000
	maxIndices     = 120_000_000
	maxInfluences  = 64
	maxVertexData  = 500_000_000 // vertices times their attributes and morph targets
	maxPalette     = 20_000_000  // parts times their joints
	maxMorphs      = 2_000_000   // parts times their morph targets
	maxKeyNumbers  = 500_000_000 // in all tracks, counting shared data each time
	maxClipSeconds = 4 * 60 * 60
)

func overLimit(what string, count, limit int) error {
	return fmt.Errorf("it has %d %s, and the limit is %d; export less of it at once", count, what, limit)
}

// meshCost is what one instance of a mesh adds to a model.
type meshCost struct{ parts, vertices, indices, vertexData, morphs, palette int }

// checkLimits refuses an oversized model from its counts alone, before anything is unpacked.
func (l *loader) checkLimits() error {
	root := l.doc.Root
	costs := make([]meshCost, root.Get("meshes").Len())
	for i, mesh := range root.Get("meshes").Items() {
		costs[i] = l.cost(mesh)
	}
	var total meshCost
	for _, node := range root.Get("nodes").Items() {
		mesh, ok := node.Get("mesh").Int()
		if !ok {
			continue
		}
		c := costs[mesh]
		c.palette = c.parts * root.Get("skins").At(node.Get("skin").IntOr(-1)).Get("joints").Len()
		if err := total.add(c); err != nil {
			return err
		}
	}
	return l.checkKeyLimit()
}

func (l *loader) cost(mesh jsontree.Value) (c meshCost) {
	for _, primitive := range mesh.Get("primitives").Items() {
		attributes, targets := primitive.Get("attributes"), primitive.Get("targets").Len()
		vertices := l.numbers(attributes.Get("POSITION")) / 3
		c.parts++
		c.vertices += vertices
		c.indices += l.numbers(primitive.Get("indices"))
		c.vertexData += min(vertices*(len(attributes.Members())+targets), 1<<36)
		c.morphs += targets
	}
	return c
}

func (total *meshCost) add(c meshCost) error {
	for _, sum := range [...]struct {
		what        string
		total       *int
		more, limit int
	}{
		{"mesh parts or more", &total.parts, c.parts, maxParts},
		{"vertices or more", &total.vertices, c.vertices, maxVertices},
		{"indices or more", &total.indices, c.indices, maxIndices},
		{"vertex attributes and morph offsets or more", &total.vertexData, c.vertexData, maxVertexData},
		{"morph targets or more", &total.morphs, c.morphs, maxMorphs},
		{"joints or more, counted for each mesh part", &total.palette, c.palette, maxPalette},
	} {
		if *sum.total += sum.more; *sum.total > sum.limit {
			return overLimit(sum.what, *sum.total, sum.limit)
		}
	}
	return nil
}

func (l *loader) checkKeyLimit() error {
	total := 0
	for _, animation := range l.doc.Root.Get("animations").Items() {
		samplers := animation.Get("samplers")
		for _, channel := range animation.Get("channels").Items() {
			total += l.numbers(samplers.At(channel.Get("sampler").IntOr(-1)).Get("output"))
		}
	}
	if total > maxKeyNumbers {
		return overLimit("numbers in its animation keys", total, maxKeyNumbers)
	}
	return nil
}

// numbers counts what an optional accessor holds.
func (l *loader) numbers(reference jsontree.Value) int {
	index, ok := reference.Int()
	if !ok {
		return 0
	}
	a := l.doc.Accessor(index)
	return a.Count * a.Shape.Width()
}
