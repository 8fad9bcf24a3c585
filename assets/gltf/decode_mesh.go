package gltf

import (
	"fmt"
	"slices"

	"sinew/assets/gltf/internal/document"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// meshReader reads primitives, once each however many nodes show them.
type meshReader struct {
	*loader
	influences map[string]*influences
	colors     map[int][]float32
}

func (l *loader) readParts(nodes []anim.Node) error {
	r := meshReader{loader: l, influences: map[string]*influences{}, colors: map[int][]float32{}}
	meshes := l.doc.Root.Get("meshes").Items()
	geometries, skinned := make([][]*neutral.Geometry, len(meshes)), l.skinnedMeshes()
	for i, json := range l.doc.Root.Get("nodes").Items() {
		if !nodes[i].Mesh {
			continue
		}
		mesh := json.Get("mesh").IntOr(0)
		if geometries[mesh] == nil {
			var err error
			if geometries[mesh], err = r.readMesh(meshes[mesh], skinned[mesh]); err != nil {
				return fmt.Errorf("%s, %w", describe(l.doc.Root, "meshes", mesh), err)
			}
		}
		for p, geometry := range geometries[mesh] {
			if geometry == nil {
				continue
			}
			part := neutral.Part{Node: i, Skin: json.Get("skin").IntOr(-1), Geometry: geometry}
			part.Material = meshes[mesh].Get("primitives").At(p).Get("material").IntOr(-1)
			if geometry.Influences == 0 {
				part.Skin = -1
			}
			if err := l.addPart(part, p); err != nil {
				return err
			}
		}
	}
	l.source.geometries = geometries
	return nil
}

// addPart spends what posing a part takes, which each instance of a mesh needs for itself.
func (l *loader) addPart(part neutral.Part, primitive int) error {
	bytes := 12*part.Vertices() + len(part.Indices) + len(part.Morphs)*part.Vertices()/2
	if part.Skin >= 0 {
		bytes += 16 * len(l.model.Skins[part.Skin].Joints)
	}
	l.model.Parts = append(l.model.Parts, part)
	l.source.parts = append(l.source.parts,
		sourcePart{primitive: primitive, joints: part.Joints, weights: part.Weights})
	return l.file.Spend(bytes, 1)
}

// skinnedMeshes returns the meshes that a node shows with a skin that has joints.
func (l *loader) skinnedMeshes() map[int]bool {
	skinned := map[int]bool{}
	for _, json := range l.doc.Root.Get("nodes").Items() {
		if l.doc.Root.Get("skins").At(json.Get("skin").IntOr(-1)).Get("joints").Len() > 0 {
			skinned[json.Get("mesh").IntOr(-1)] = true
		}
	}
	return skinned
}

// readMesh returns a geometry for each primitive, nil where there is nothing to draw.
func (r *meshReader) readMesh(mesh jsontree.Value, skinned bool) ([]*neutral.Geometry, error) {
	primitives := mesh.Get("primitives").Items()
	geometries := make([]*neutral.Geometry, len(primitives))
	for i := range primitives {
		var err error
		if geometries[i], err = r.readPrimitive(r.doc.WithoutDraco(primitives[i]), skinned); err != nil {
			return nil, fmt.Errorf("primitive %d: %w", i, err)
		}
		if geometries[i] != nil {
			nameMorphs(geometries[i].Morphs, mesh)
		}
	}
	return geometries, nil
}

func nameMorphs(morphs []neutral.Morph, mesh jsontree.Value) {
	names := mesh.Get("extras").Get("targetNames")
	if !names.Exists() {
		names = mesh.Get("primitives").At(0).Get("extras").Get("targetNames") // as VRM 0 has them
	}
	for i := range morphs {
		morphs[i].Name = names.At(i).Text()
	}
}

func (r *meshReader) readPrimitive(json jsontree.Value, skinned bool) (g *neutral.Geometry, err error) {
	attributes := json.Get("attributes")
	if r.numbers(attributes.Get("POSITION")) == 0 {
		return nil, nil
	}
	g = &neutral.Geometry{}
	if g.Positions, err = r.read(attributes.Get("POSITION"), document.Vec3); err != nil {
		return nil, err
	}
	if err := r.readIndices(g, json); err != nil {
		return nil, err
	}
	if err := r.readShading(g, attributes); err != nil {
		return nil, err
	}
	if err := r.readMorphs(g, json.Get("targets")); err != nil {
		return nil, err
	}
	if skinned {
		err = r.readInfluences(g, attributes)
	}
	return g, err
}

func isDraco(primitive jsontree.Value) bool {
	return primitive.Get("extensions").Get(document.Draco).Exists()
}

// attribute reads an optional array with an element for each vertex. It is nil if it is absent or
// all zeros.
func (r *meshReader) attribute(reference jsontree.Value, shapes ...document.Shape) ([]float32, error) {
	if !reference.Exists() || r.doc.Accessor(reference.IntOr(0)).Empty() {
		return nil, nil
	}
	return r.read(reference, shapes...)
}

func (r *meshReader) readShading(g *neutral.Geometry, attributes jsontree.Value) (err error) {
	if g.Normals, err = r.attribute(attributes.Get("NORMAL"), document.Vec3); err != nil {
		return err
	}
	for set, name := range [...]string{"TEXCOORD_0", "TEXCOORD_1"} {
		if g.UVs[set], err = r.attribute(attributes.Get(name), document.Vec2); err != nil {
			return err
		}
	}
	color := attributes.Get("COLOR_0")
	g.Colors, err = r.attribute(color, document.Vec3, document.Vec4)
	if err != nil || g.Colors == nil || r.doc.Accessor(color.IntOr(0)).Shape == document.Vec4 {
		return err
	}
	index := color.IntOr(0)
	if r.colors[index] == nil {
		opaque := make([]float32, 0, 4*g.Vertices())
		for rgb := range slices.Chunk(g.Colors, 3) {
			opaque = append(opaque, rgb[0], rgb[1], rgb[2], 1)
		}
		r.colors[index] = opaque
	}
	g.Colors = r.colors[index]
	return nil
}

func (r *meshReader) readMorphs(g *neutral.Geometry, targets jsontree.Value) (err error) {
	for i, target := range targets.Items() {
		var morph neutral.Morph
		if morph.Positions, err = r.attribute(target.Get("POSITION"), document.Vec3); err == nil {
			morph.Normals, err = r.attribute(target.Get("NORMAL"), document.Vec3)
		}
		if err != nil {
			return fmt.Errorf("morph target %d: %w", i, err)
		}
		g.Morphs = append(g.Morphs, morph)
	}
	return nil
}

// The primitive modes of glTF.
const (
	modePoints = iota
	modeLines
	modeLineLoop
	modeLineStrip
	modeTriangles
	modeTriangleStrip
	modeTriangleFan
)

func (r *meshReader) readIndices(g *neutral.Geometry, primitive jsontree.Value) error {
	mode, reference, count := primitive.Get("mode").IntOr(modeTriangles), primitive.Get("indices"), g.Vertices()
	if mode < modePoints || mode > modeTriangleFan {
		return fmt.Errorf("%d is not a primitive mode; export it again", mode)
	}
	index, indexed := reference.Int()
	if indexed {
		if a := r.doc.Accessor(index); a.Shape != document.Scalar || !a.Component.Unsigned() {
			return fmt.Errorf("indices (accessor %d) should hold unsigned integers; export it again", index)
		}
		count = r.numbers(reference)
	}
	copies := [...]int{modePoints: 1, 1, 3, 3, 1, 4, 4}[mode] // of each index, once it is unrolled
	if err := r.file.Spend(count, 4*copies); err != nil {
		return err
	}
	if indexed {
		g.Topology, g.Indices = unroll(mode, r.doc.Uints(index))
		return nil
	}
	indices := make([]uint32, count)
	for i := range indices {
		indices[i] = uint32(i)
	}
	g.Topology, g.Indices = unroll(mode, indices)
	return nil
}

// unroll turns strips, loops and fans into lists, and drops a last incomplete element.
func unroll(mode int, indices []uint32) (neutral.Topology, []uint32) {
	var list []uint32
	switch mode {
	case modePoints:
		return neutral.Points, indices
	case modeLines:
		return neutral.Lines, indices[:len(indices)/2*2]
	case modeTriangles:
		return neutral.Triangles, indices[:len(indices)/3*3]
	case modeLineLoop, modeLineStrip:
		for i := 1; i < len(indices); i++ {
			list = append(list, indices[i-1], indices[i])
		}
		if mode == modeLineLoop && len(indices) > 2 {
			list = append(list, indices[len(indices)-1], indices[0])
		}
		return neutral.Lines, list
	}
	for i := 0; i+2 < len(indices); i++ {
		if mode == modeTriangleFan {
			list = append(list, indices[i+1], indices[i+2], indices[0])
		} else {
			list = append(list, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		}
	}
	return neutral.Triangles, list
}
