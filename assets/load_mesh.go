package assets

import (
	"fmt"
	"slices"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

// meshReader reads primitives, once each however many nodes show them.
type meshReader struct {
	*loader
	place      string // the mesh being read
	influences map[string]*influences
	colors     map[int][]float32
}

func (l *loader) readParts(nodes []anim.Node) error {
	r := meshReader{loader: l, influences: map[string]*influences{}, colors: map[int][]float32{}}
	meshes := slices.Clone(l.doc.Root.Get("meshes").Items())
	geometries, jointCounts := make([][]*Geometry, len(meshes)), l.jointCounts()
	for i, json := range l.doc.Root.Get("nodes").Items() {
		if !nodes[i].Mesh {
			continue
		}
		mesh := json.Get("mesh").IntOr(0)
		if geometries[mesh] == nil {
			r.place = describe(l.doc.Root, "meshes", mesh)
			var err error
			if geometries[mesh], err = r.readMesh(&meshes[mesh], jointCounts[mesh]); err != nil {
				return fmt.Errorf("%s, %w", r.place, err)
			}
		}
		for p, geometry := range geometries[mesh] {
			if geometry == nil {
				continue
			}
			part := Part{Node: i, Skin: json.Get("skin").IntOr(-1), Geometry: geometry}
			part.Material = meshes[mesh].Get("primitives").At(p).Get("material").IntOr(-1)
			if geometry.Influences == 0 {
				part.Skin = -1
			}
			l.model.Parts = append(l.model.Parts, part)
		}
	}
	l.model.file.geometries = geometries
	l.doc.Root = l.doc.Root.With("meshes", jsontree.Array(meshes...).OmitEmpty())
	return nil
}

// jointCounts returns, for each mesh, the size of the smallest skin that it is shown with.
func (l *loader) jointCounts() map[int]int {
	counts := map[int]int{}
	for _, json := range l.doc.Root.Get("nodes").Items() {
		if skin, ok := json.Get("skin").Int(); ok {
			mesh, joints := json.Get("mesh").IntOr(-1), l.doc.Root.Get("skins").At(skin).Get("joints").Len()
			if fewest, seen := counts[mesh]; !seen || joints < fewest {
				counts[mesh] = joints
			}
		}
	}
	return counts
}

// readMesh returns a geometry for each primitive, nil where there is nothing to draw, and mends the JSON.
func (r *meshReader) readMesh(mesh *jsontree.Value, joints int) ([]*Geometry, error) {
	primitives := slices.Clone(mesh.Get("primitives").Items())
	geometries := make([]*Geometry, len(primitives))
	for i := range primitives {
		var err error
		if geometries[i], err = r.readPrimitive(&primitives[i], joints); err != nil {
			return nil, fmt.Errorf("primitive %d: %w", i, err)
		}
		if geometries[i] != nil {
			nameMorphs(geometries[i].Morphs, *mesh)
		}
	}
	*mesh = mesh.With("primitives", jsontree.Array(primitives...))
	return geometries, nil
}

func nameMorphs(morphs []Morph, mesh jsontree.Value) {
	names := mesh.Get("extras").Get("targetNames")
	if !names.Exists() {
		names = mesh.Get("primitives").At(0).Get("extras").Get("targetNames") // as VRM 0 has them
	}
	for i := range morphs {
		morphs[i].Name = names.At(i).Text()
	}
}

func (r *meshReader) readPrimitive(json *jsontree.Value, joints int) (g *Geometry, err error) {
	attributes := json.Get("attributes")
	if r.numbers(attributes.Get("POSITION")) == 0 {
		return nil, nil
	}
	if position := r.doc.Accessor(attributes.Get("POSITION").IntOr(0)); position.Empty() && isDraco(*json) {
		r.warn("Meshes compressed with Draco are drawn as boxes, since Sinew does not decode them. They are exported intact, " +
			"but errors are measured on the joints and boxes alone; export without Draco to see and verify the surface.")
		return standIn(position, joints > 0), nil
	}
	g = &Geometry{}
	if g.Positions, err = r.readFinite(attributes.Get("POSITION"), gltf.Vec3); err != nil {
		return nil, err
	}
	r.readIndices(g, *json)
	if err := r.readShading(g, attributes); err != nil {
		return nil, err
	}
	if err := r.readMorphs(g, json.Get("targets")); err != nil {
		return nil, err
	}
	if joints > 0 {
		err = r.readInfluences(g, json, joints)
	}
	return g, err
}

func isDraco(primitive jsontree.Value) bool {
	return primitive.Get("extensions").Get(gltf.Draco).Exists()
}

// standIn returns the edges of the box that a POSITION accessor states, or nil if it states none.
func standIn(position gltf.Accessor, skinned bool) *Geometry {
	var corners [2][3]float64
	if !position.JSON.Get("min").Floats(corners[0][:]) || !position.JSON.Get("max").Floats(corners[1][:]) {
		return nil
	}
	g := &Geometry{StandIn: true, Topology: Lines}
	for corner := range uint32(8) {
		for axis := range 3 {
			g.Positions = append(g.Positions, float32(corners[corner>>axis&1][axis]))
			if other := corner | 1<<axis; other != corner {
				g.Indices = append(g.Indices, corner, other)
			}
		}
	}
	if !allFinite(g.Positions) {
		return nil
	}
	if skinned {
		g.Influences, g.Joints, g.Weights = 4, make([]uint16, 4*8), slices.Repeat([]float32{1, 0, 0, 0}, 8)
	}
	return g
}

// attribute reads an optional array with an element for each vertex. It is nil if it is absent,
// all zeros or unusable.
func (r *meshReader) attribute(reference jsontree.Value, shapes ...gltf.Shape) ([]float32, error) {
	if !reference.Exists() || r.doc.Accessor(reference.IntOr(0)).Empty() {
		return nil, nil
	}
	array, err := r.read(reference, shapes...)
	if err != nil {
		return nil, err
	}
	if !array.finite {
		r.warn("%s of %s holds NaN or infinity, and is not used in drawing.", reference.Key(), r.place)
		return nil, nil
	}
	return array.values, nil
}

func (r *meshReader) readShading(g *Geometry, attributes jsontree.Value) (err error) {
	if g.Normals, err = r.attribute(attributes.Get("NORMAL"), gltf.Vec3); err != nil {
		return err
	}
	for set, name := range [...]string{"TEXCOORD_0", "TEXCOORD_1"} {
		if g.UVs[set], err = r.attribute(attributes.Get(name), gltf.Vec2); err != nil {
			return err
		}
	}
	color := attributes.Get("COLOR_0")
	if g.Colors, err = r.attribute(color, gltf.Vec3, gltf.Vec4); err != nil || len(g.Colors) != 3*g.Vertices() {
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

func (r *meshReader) readMorphs(g *Geometry, targets jsontree.Value) (err error) {
	for i, target := range targets.Items() {
		var morph Morph
		if morph.Positions, err = r.attribute(target.Get("POSITION"), gltf.Vec3); err == nil {
			morph.Normals, err = r.attribute(target.Get("NORMAL"), gltf.Vec3)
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

func (r *meshReader) readIndices(g *Geometry, primitive jsontree.Value) {
	var indices []uint32
	if index, ok := primitive.Get("indices").Int(); ok {
		indices = r.doc.Uints(index)
	} else {
		indices = make([]uint32, g.Vertices())
		for i := range indices {
			indices[i] = uint32(i)
		}
	}
	g.Topology, g.Indices = unroll(primitive.Get("mode").IntOr(modeTriangles), indices)
}

// unroll turns strips, loops and fans into lists, and drops a last incomplete element.
func unroll(mode int, indices []uint32) (Topology, []uint32) {
	var list []uint32
	switch mode {
	case modePoints:
		return Points, indices
	case modeLines:
		return Lines, indices[:len(indices)/2*2]
	case modeTriangles:
		return Triangles, indices[:len(indices)/3*3]
	case modeLineLoop, modeLineStrip:
		for i := 1; i < len(indices); i++ {
			list = append(list, indices[i-1], indices[i])
		}
		if mode == modeLineLoop && len(indices) > 2 {
			list = append(list, indices[len(indices)-1], indices[0])
		}
		return Lines, list
	}
	for i := 0; i+2 < len(indices); i++ {
		if mode == modeTriangleFan {
			list = append(list, indices[i+1], indices[i+2], indices[0])
		} else {
			list = append(list, indices[i], indices[i+1+i%2], indices[i+2-i%2])
		}
	}
	return Triangles, list
}
