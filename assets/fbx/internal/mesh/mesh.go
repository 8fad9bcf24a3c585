// Package mesh turns an FBX geometry into triangles, with their skin weights and blend shapes.
package mesh

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/graph"
	"sinew/assets/fbx/internal/polygon"
	"sinew/assets/fbx/internal/syntax"
	"sinew/solver/anim"
)

// Mesh is a geometry, split by material.
type Mesh struct {
	Primitives []*Primitive
	// Bones is what the primitives' joints index. It is empty if the mesh is rigid.
	Bones []Bone
	// Channels drive the primitives' morphs, in order.
	Channels []Channel
	// UVSets names the primitives' sets.
	UVSets []string
}

// Primitive is the triangles of one material, with a vertex for each distinct corner.
type Primitive struct {
	// Slot counts through the materials of the mesh's node.
	Slot int
	// LegacyTexture counts through the textures of a version 6 node, and is -1 for none.
	LegacyTexture int

	Indices            []uint32
	Positions, Normals []float32
	UVs                [2][]float32 // with v running down the image
	Colors             []float32    // linear RGBA
	Influences         int          // for each vertex; a multiple of 4
	Joints             []uint16
	Weights            []float32
	Morphs             []Morph

	// vertices says where each vertex came from.
	vertices []vertex
}

// vertex is a control point with one corner's attributes.
type vertex struct {
	point      int32
	attributes attributes
	// previous is the vertex that was made for the same control point before this one, or -1.
	previous int32
}

type attributes struct {
	normal [3]float32
	uvs    [2][2]float32
	color  [4]float32
}

// face is a run of corners.
type face struct{ index, first, end int32 }

// vertexCost is the bytes of a vertex in both its forms, and outlineCost those of a corner while it is triangulated.
const vertexCost, outlineCost = 160, 256

type reader struct {
	*graph.Graph
	name     string
	geometry *graph.Object
	// place moves the control points, and normalPlace turns their normals to match.
	place, normalPlace anim.Affine
	points             []anim.Vec3
	corners            []int32 // the control point of each
	normals, colors    *layer
	uvs                []*layer
	// latest has the last vertex made for each control point in the primitive that is being built, or -1.
	latest []int32
}

// Read reads the geometry of the node with a name, moving its points by a matrix.
// The result has no primitives if the geometry has no faces, or is damaged.
func Read(g *graph.Graph, name string, geometry *graph.Object, place anim.Affine) *Mesh {
	r := &reader{Graph: g, name: name, geometry: geometry, place: place, normalPlace: normalMatrix(place)}
	r.readPoints()
	faces := r.readFaces()
	if len(faces) == 0 {
		return &Mesh{}
	}
	m := &Mesh{UVSets: r.readLayers()}
	m.Primitives = r.triangulate(faces)
	m.Bones = r.addSkin(m.Primitives)
	m.Channels = r.addShapes(m.Primitives)
	if g.Err() != nil {
		return &Mesh{}
	}
	for _, p := range m.Primitives {
		p.vertices = nil
	}
	return m
}

// normalMatrix returns the inverse transpose, at a size that keeps a unit normal near unit length.
func normalMatrix(m anim.Affine) anim.Affine {
	x, y, z := m.Y.Cross(m.Z), m.Z.Cross(m.X), m.X.Cross(m.Y)
	scale := math.Copysign(1/max(x.Len(), y.Len(), z.Len(), math.SmallestNonzeroFloat32), m.Det())
	return anim.Affine{X: x.Scale(scale), Y: y.Scale(scale), Z: z.Scale(scale)}
}

func vec3(numbers []float64) anim.Vec3 { return anim.VecOf([3]float64(numbers)) }

func narrow(v anim.Vec3) [3]float32 { return [3]float32{float32(v.X), float32(v.Y), float32(v.Z)} }

// finite reports whether a vector fits in float32.
func finite(v anim.Vec3) bool { return math.Abs(v.X)+math.Abs(v.Y)+math.Abs(v.Z) <= math.MaxFloat32 }

func (r *reader) readPoints() {
	const pointCost = 96 // with its place in the tables of weights and shapes
	numbers := syntax.Numbers[float64](r.File, r.geometry.Child("Vertices"))
	if !r.Spend(len(numbers)/3, pointCost) {
		return
	}
	r.points = make([]anim.Vec3, len(numbers)/3)
	lost := 0
	for i := range r.points {
		r.points[i] = r.place.Point(vec3(numbers[3*i:]))
		if !finite(r.points[i]) {
			r.points[i] = anim.Vec3{}
			lost++
		}
	}
	if lost > 0 {
		r.Warn("Mesh %.80q has %d vertices that are not finite, and they were moved to its origin.", r.name, lost)
	}
}

// readFaces lists the polygons. The file marks the last corner of each by inverting its bits.
func (r *reader) readFaces() (faces []face) {
	const cornerCost = 16 // its share of a face and of the triangles
	r.corners = syntax.Numbers[int32](r.File, r.geometry.Child("PolygonVertexIndex"))
	if !r.Spend(len(r.corners), cornerCost) {
		return nil
	}
	next := face{}
	for i, point := range r.corners {
		r.corners[i] = max(point, ^point)
		if int(r.corners[i]) >= len(r.points) {
			r.Damaged("a face of mesh %.80q uses vertex %d of %d", r.name, r.corners[i], len(r.points))
			return nil
		}
		if point < 0 || i == len(r.corners)-1 {
			next.end = int32(i + 1)
			if next.end-next.first >= 3 {
				faces = append(faces, next)
			}
			next = face{index: next.index + 1, first: next.end}
		}
	}
	if len(faces) == 0 && len(r.points) > 0 {
		r.Warn("Mesh %.80q has only points or edges, which are left out.", r.name)
	}
	return faces
}

func (r *reader) triangulate(faces []face) (primitives []*Primitive) {
	slots := r.readFaceIndices("LayerElementMaterial", "Materials")
	textures := r.readFaceIndices("LayerElementTexture", "TextureId")
	slot := func(f face) int { return max(0, slots.of(f)) }
	slices.SortStableFunc(faces, func(a, b face) int { return slot(a) - slot(b) })
	r.latest = slices.Repeat([]int32{-1}, len(r.points))
	const primitiveCost = 512
	for len(faces) > 0 && r.Spend(1, primitiveCost) {
		count := slices.IndexFunc(faces, func(f face) bool { return slot(f) != slot(faces[0]) })
		if count < 0 {
			count = len(faces)
		}
		p := &Primitive{Slot: slot(faces[0]), LegacyTexture: textures.of(faces[0])}
		r.addFaces(p, faces[:count])
		r.fillArrays(p)
		primitives, faces = append(primitives, p), faces[count:]
	}
	return primitives
}

func (r *reader) addFaces(p *Primitive, faces []face) {
	var triangulator polygon.Triangulator
	var outline []anim.Vec3
	var vertices []uint32
	corners, side := 0, math.Copysign(1, r.place.Det())
	for _, f := range faces {
		corners += int(f.end - f.first)
	}
	p.Indices = make([]uint32, 0, 3*(corners-2*len(faces)))
	p.vertices = make([]vertex, 0, min(corners, len(r.points)+len(r.points)/4))
	longest := int32(0)
	for _, f := range faces {
		if !r.Spend(int(max(0, f.end-f.first-longest)), outlineCost) {
			return
		}
		outline, vertices, longest = outline[:0], vertices[:0], max(longest, f.end-f.first)
		for _, point := range r.corners[f.first:f.end] {
			outline = append(outline, r.points[point])
		}
		facing := polygon.Normal(outline).Scale(side)
		for corner := f.first; corner < f.end; corner++ {
			vertices = append(vertices, r.vertexFor(p, r.corners[corner], r.attributesOf(f, corner, facing)))
		}
		for _, t := range triangulator.Triangulate(outline) {
			if side < 0 {
				t[1], t[2] = t[2], t[1]
			}
			p.Indices = append(p.Indices, vertices[t[0]], vertices[t[1]], vertices[t[2]])
		}
	}
	for _, v := range p.vertices {
		r.latest[v.point] = -1
	}
}

// vertexFor reuses a vertex that is the same, or makes one.
func (r *reader) vertexFor(p *Primitive, point int32, a attributes) uint32 {
	const farthestBack = 16 // the tip of a cone can have thousands
	for i, tried := r.latest[point], 0; i >= 0 && tried < farthestBack; i, tried = p.vertices[i].previous, tried+1 {
		if p.vertices[i].attributes == a {
			return uint32(i)
		}
	}
	if !r.Spend(1, vertexCost) {
		return 0
	}
	p.vertices = append(p.vertices, vertex{point, a, r.latest[point]})
	r.latest[point] = int32(len(p.vertices) - 1)
	return uint32(r.latest[point])
}

func (r *reader) fillArrays(p *Primitive) {
	array := func(width int, of func(v *vertex) []float32) []float32 {
		numbers := make([]float32, 0, width*len(p.vertices))
		for i := range p.vertices {
			numbers = append(numbers, of(&p.vertices[i])...)
		}
		return numbers
	}
	var position [3]float32
	p.Positions = array(3, func(v *vertex) []float32 {
		position = narrow(r.points[v.point])
		return position[:]
	})
	if r.normals != nil {
		p.Normals = array(3, func(v *vertex) []float32 { return v.attributes.normal[:] })
	}
	for set := range r.uvs {
		p.UVs[set] = array(2, func(v *vertex) []float32 { return v.attributes.uvs[set][:] })
	}
	if r.colors != nil {
		p.Colors = array(4, func(v *vertex) []float32 { return v.attributes.color[:] })
	}
}
