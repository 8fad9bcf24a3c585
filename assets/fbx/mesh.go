package fbx

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// mesh is the parts of one node that share a skin, or have none, as one FBX mesh.
type mesh struct {
	name       string
	id         objectID
	node, skin int
	parts      []*neutral.Part
	// place takes its vertices to where the file has them: a skinned mesh's, into the bind pose.
	place anim.Affine
	// inPlace is set if it keeps its node's parent and transform even when skinned. World is where that binds it.
	inPlace bool
	world   anim.Affine
	// channels has an object for each morph target.
	channels []objectID
}

func (m *mesh) skinned() bool { return m.skin >= 0 }

// normal returns a direction across the surface, as [mesh.place] turns it.
func (m *mesh) normal(n anim.Vec3) anim.Vec3 {
	p := &m.place
	cofactors := anim.Affine{X: p.Y.Cross(p.Z), Y: p.Z.Cross(p.X), Z: p.X.Cross(p.Y)}
	return cofactors.Vector(n).Unit().Scale(math.Copysign(1, p.Det()))
}

func (s *scene) gatherMeshes() {
	found := map[[2]int]*mesh{}
	for i := range s.model.Parts {
		part := &s.model.Parts[i]
		switch {
		case s.noMesh && (!s.inScene(part) || part.Topology != neutral.Triangles): // nothing is lost
		case !s.inScene(part):
			s.warn("meshes outside the scene that the model shows are left out of the FBX")
		case part.Topology != neutral.Triangles:
			s.warn("FBX meshes hold only faces, so the model's lines and points are left out")
		case len(part.Indices) > 0:
			key := [2]int{part.Node, part.Skin}
			if found[key] == nil {
				found[key] = &mesh{
					node: part.Node, skin: part.Skin, place: s.handedness(), world: anim.IdentityAffine(),
				}
				s.meshes = append(s.meshes, found[key])
			}
			found[key].parts = append(found[key].parts, part)
		}
	}
}

func (s *scene) addMeshes() {
	pose := s.findBindPose()
	for _, m := range s.meshes {
		if m.skinned() {
			toMesh := anim.IdentityAffine()
			if inverse, ok := pose.world[m.node].Inverse(); ok && m.inPlace {
				m.world, toMesh = pose.world[m.node], inverse
			}
			m.place = toMesh.Mul(pose.places[m.skin]).Mul(m.place)
		}
		if s.noMesh {
			s.addAttribute(&node{name: m.name, id: m.id}, emptyModel, "Null")
			continue
		}
		geometry := s.addGeometry(m)
		if m.skinned() {
			s.addSkin(m, geometry, pose)
		}
		s.addBlendShapes(m, geometry)
	}
	s.addBindPose(pose)
	if s.noMesh {
		s.meshes = nil
	}
}

// surface is a mesh's arrays. Normals are for each corner of a face; UVs and colours are for each vertex.
type surface struct {
	positions, normals, colors []float64
	uvs                        [2][]float64
	corners                    []int32
	faceMaterials              []int32
	materials                  []int // the model's, in the order that faceMaterials counts them
}

func (s *scene) surfaceOf(m *mesh) *surface {
	var out surface
	some := func(has func(p *neutral.Part) bool) bool { return slices.ContainsFunc(m.parts, has) }
	for _, part := range m.parts {
		out.addFaces(m, part)
		for v := range part.Vertices() {
			out.positions = appendVector(out.positions, m.place.Point(vectorAt(part.Positions, v)).Scale(s.unit))
		}
		for set := range out.uvs {
			if some(func(p *neutral.Part) bool { return p.UVs[set] != nil }) {
				out.uvs[set] = appendUVs(out.uvs[set], part, set, s.uvTransform(part.Material, set))
			}
		}
		if some(func(p *neutral.Part) bool { return p.Colors != nil }) {
			out.colors = appendColors(out.colors, part)
		}
	}
	return &out
}

// addFaces comes before the part's positions are appended.
func (out *surface) addFaces(m *mesh, part *neutral.Part) {
	if !slices.Contains(out.materials, part.Material) {
		out.materials = append(out.materials, part.Material)
	}
	first, material := len(out.positions)/3, int32(slices.Index(out.materials, part.Material))
	for face := range slices.Chunk(part.Indices[:len(part.Indices)/3*3], 3) {
		a, b, c := int(face[0]), int(face[1]), int(face[2])
		if a == b || b == c || c == a {
			continue
		}
		corner := vectorAt(part.Positions, a)
		normal := vectorAt(part.Positions, b).Sub(corner).Cross(vectorAt(part.Positions, c).Sub(corner))
		if m.place.Det() < 0 {
			b, c = c, b
		}
		for _, v := range [...]int{a, b, c} {
			if part.Normals != nil {
				normal = vectorAt(part.Normals, v)
			}
			out.corners, out.normals = append(out.corners, int32(first+v)), appendVector(out.normals, m.normal(normal))
		}
		out.faceMaterials = append(out.faceMaterials, material)
	}
}

// appendUVs turns V upside down, since glTF counts it from an image's top.
func appendUVs(dst []float64, part *neutral.Part, set int, t [2][3]float32) []float64 {
	if part.UVs[set] == nil {
		return append(dst, make([]float64, 2*part.Vertices())...)
	}
	for uv := range slices.Chunk(part.UVs[set], 2) {
		dst = append(dst, float64(t[0][0]*uv[0]+t[0][1]*uv[1]+t[0][2]), 1-float64(t[1][0]*uv[0]+t[1][1]*uv[1]+t[1][2]))
	}
	return dst
}

// appendColors encodes them as sRGB, which importers take them to be.
func appendColors(dst []float64, part *neutral.Part) []float64 {
	if part.Colors == nil {
		return append(dst, slices.Repeat([]float64{1}, 4*part.Vertices())...)
	}
	for c := range slices.Chunk(part.Colors, 4) {
		dst = append(dst, toSRGB(c[0]), toSRGB(c[1]), toSRGB(c[2]), float64(c[3]))
	}
	return dst
}

func toSRGB(linear float32) float64 {
	if linear <= 0.0031308 {
		return float64(12.92 * linear)
	}
	return float64(float32(1.055*math.Pow(float64(linear), 1/2.4) - 0.055))
}

var uvSetNames = [...]string{"UVMap", "UVMap2"}

func (s *scene) addGeometry(m *mesh) objectID {
	out := s.surfaceOf(m)
	geometry, id := s.object("Geometry", "Geometry", "Mesh", m.name)
	s.connect(id, m.id)
	if extras := s.model.Scene.Extras[neutral.Object{Kind: neutral.MeshObject, Index: m.node}]; len(extras) > 0 {
		addProperties(geometry).extras(extras)
	}
	geometry.Add("GeometryVersion", record.Int(124))
	geometry.Add("Vertices", record.Array(out.positions))
	ends := slices.Clone(out.corners)
	for i := 2; i < len(ends); i += 3 {
		ends[i] = ^ends[i] // marks a face's last corner
	}
	geometry.Add("PolygonVertexIndex", record.Array(ends))

	layers := layers{geometry: geometry}
	layers.add("Normal", 0, "", "ByPolygonVertex", "Direct").Add("Normals", record.Array(out.normals))
	if out.colors != nil {
		colors := layers.add("Color", 0, "Color", "ByPolygonVertex", "IndexToDirect")
		colors.Add("Colors", record.Array(out.colors))
		colors.Add("ColorIndex", record.Array(out.corners))
	}
	written := 0
	for set, uvs := range out.uvs {
		if uvs != nil {
			element := layers.add("UV", written, uvSetNames[set], "ByPolygonVertex", "IndexToDirect")
			element.Add("UV", record.Array(uvs))
			element.Add("UVIndex", record.Array(out.corners))
			written++
		}
	}
	layers.add("Material", 0, "", "ByPolygon", "IndexToDirect").Add("Materials", record.Array(out.faceMaterials))
	geometry.Children = append(geometry.Children, layers.list...)
	for _, material := range out.materials {
		s.connect(s.material(material), m.id)
	}
	return id
}

// layers lists a geometry's normals, UVs and the like: the first of each kind in layer 0, and so on.
type layers struct {
	geometry *record.Record
	list     []*record.Record
}

func (l *layers) add(kind string, layer int, name, mapping, reference string) *record.Record {
	kind = "LayerElement" + kind
	if layer == len(l.list) {
		l.list = append(l.list, &record.Record{Name: "Layer", Values: []record.Value{record.Int(layer)}})
		l.list[layer].Add("Version", record.Int(100))
	}
	entry := l.list[layer].Add("LayerElement")
	entry.Add("Type", record.Text(kind))
	entry.Add("TypedIndex", record.Int(layer))
	element := l.geometry.Add(kind, record.Int(layer))
	element.Add("Version", record.Int(101))
	element.Add("Name", record.Text(name))
	element.Add("MappingInformationType", record.Text(mapping))
	element.Add("ReferenceInformationType", record.Text(reference))
	return element
}

// vectorAt returns zero from an array that is absent.
func vectorAt(values []float32, index int) anim.Vec3 {
	if values == nil {
		return anim.Vec3{}
	}
	return anim.Vec3{X: float64(values[3*index]), Y: float64(values[3*index+1]), Z: float64(values[3*index+2])}
}

// appendVector rounds to the precision that the model had, which halves the compressed size.
func appendVector(dst []float64, v anim.Vec3) []float64 {
	return append(dst, float64(float32(v.X)), float64(float32(v.Y)), float64(float32(v.Z)))
}
