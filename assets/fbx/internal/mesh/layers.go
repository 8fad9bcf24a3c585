package mesh

import (
	"cmp"
	"math"

	"sinew/assets/fbx/internal/syntax"
	"sinew/solver/anim"
)

// mapping is what a layer has a value for.
type mapping uint8

const (
	unknownMapping mapping = iota
	byCorner
	byPoint
	byFace
	allSame
)

var mappings = map[string]mapping{
	"ByPolygonVertex": byCorner, "ByVertice": byPoint, "ByVertex": byPoint, "ByControlPoint": byPoint,
	"ByPolygon": byFace, "AllSame": allSame,
}

// layer is one attribute of a geometry.
type layer struct {
	mapping mapping
	width   int
	values  []float64
	indices []int32 // nil if the values are listed directly
}

// readLayer returns nil if the element is missing or holds nothing that can be used.
func (r *reader) readLayer(element *syntax.Record, values, indices string, width int) *layer {
	l := &layer{
		mapping: mappings[element.Child("MappingInformationType").Value(0).Text()],
		width:   width, values: syntax.Numbers[float64](r.File, element.Child(values)),
	}
	if l.mapping == unknownMapping || len(l.values) < width {
		return nil
	}
	if element.Child("ReferenceInformationType").Value(0).Text() != "Direct" {
		l.indices = syntax.Numbers[int32](r.File, element.Child(indices))
	}
	// Some version 6 exporters call a value for each corner "ByVertice".
	count := cmp.Or(len(l.indices), len(l.values)/width)
	if l.mapping == byPoint && count != len(r.points) && count == len(r.corners) {
		l.mapping = byCorner
	}
	for i, x := range l.values {
		if !(math.Abs(x) <= math.MaxFloat32) {
			l.values[i] = 0
		}
	}
	return l
}

// at returns a corner's value, or nil if it has none.
func (l *layer) at(f face, corner, point int32) []float64 {
	i := int([...]int32{byCorner: corner, byPoint: point, byFace: f.index, allSame: 0}[l.mapping])
	if l.indices != nil {
		if i >= len(l.indices) {
			return nil
		}
		i = int(l.indices[i])
	}
	if i < 0 || i >= len(l.values)/l.width {
		return nil
	}
	return l.values[i*l.width:][:l.width]
}

// readLayers reads the normals, colours and UVs, and returns the names of the UV sets.
func (r *reader) readLayers() (names []string) {
	r.normals = r.readLayer(r.geometry.Child("LayerElementNormal"), "Normals", "NormalsIndex", 3)
	r.colors = r.readLayer(r.geometry.Child("LayerElementColor"), "Colors", "ColorIndex", 4)
	for element := range r.geometry.Named("LayerElementUV") {
		if len(r.uvs) == len(attributes{}.uvs) {
			r.Warn("Mesh %.80q has more than two UV sets, and only the first two are kept.", r.name)
			break
		}
		set := r.readLayer(element, "UV", "UVIndex", 2)
		if set != nil {
			r.uvs, names = append(r.uvs, set), append(names, element.Child("Name").Value(0).Text())
		}
	}
	return names
}

// attributesOf returns a corner's attributes. One without a normal takes the way that its face is facing.
func (r *reader) attributesOf(f face, corner int32, facing anim.Vec3) (a attributes) {
	point := r.corners[corner]
	if r.normals != nil {
		var normal anim.Vec3
		n := r.normals.at(f, corner, point)
		if n != nil {
			normal = r.normalPlace.Vector(vec3(n)).Unit()
		}
		if normal == (anim.Vec3{}) {
			normal = cmp.Or(facing.Unit(), anim.Vec3{Y: 1})
		}
		a.normal = narrow(normal)
	}
	for set, uvs := range r.uvs {
		uv := uvs.at(f, corner, point)
		if uv != nil {
			a.uvs[set] = [2]float32{float32(uv[0]), float32(1 - uv[1])}
		}
	}
	if r.colors != nil {
		a.color = [4]float32{1, 1, 1, 1}
		c := r.colors.at(f, corner, point)
		if c != nil {
			a.color = [4]float32{fromSRGB(c[0]), fromSRGB(c[1]), fromSRGB(c[2]), float32(max(0, min(c[3], 1)))}
		}
	}
	return a
}

func fromSRGB(c float64) float32 {
	if c <= 0.04045 {
		return float32(max(c, 0) / 12.92)
	}
	return float32(math.Pow((min(c, 1)+0.055)/1.055, 2.4))
}

// faceIndices has a number for each face. The last stands for any that are missing.
type faceIndices []int32

func (r *reader) readFaceIndices(element, array string) faceIndices {
	record := r.geometry.Child(element)
	indices := syntax.Numbers[int32](r.File, record.Child(array))
	if mappings[record.Child("MappingInformationType").Value(0).Text()] != byFace {
		return indices[:min(len(indices), 1)]
	}
	return indices
}

// of returns a face's number, or -1 if there are none.
func (indices faceIndices) of(f face) int {
	if len(indices) == 0 {
		return -1
	}
	return int(indices[min(int(f.index), len(indices)-1)])
}
