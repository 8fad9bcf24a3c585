// Package reskin gives a model the bones and the weights of a rig's recipes.
package reskin

import (
	"math"
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/tools/loose"
	"sinew/solver/trimesh"
)

// Survey is a model's surface, welded and measured, to which any recipes can be applied. It is read-only.
type Survey struct {
	*loose.Character
	// welded has, for each part, the number of each of its vertices on the surface. It is nil if the part is not shown.
	welded [][]int32
}

// NewSurvey measures a model in its rest pose.
func NewSurvey(m *neutral.Model, body *anatomy.Body) *Survey {
	const weldShare = 1e-5 // of the character's size
	s, skin := &Survey{welded: make([][]int32, len(m.Parts))}, loose.Skin{}
	world, morphs := m.Skeleton.RestWorld(), m.Skeleton.RestPose().Weights
	perUnit, count := 1/(weldShare*m.Skeleton.Size()), 0
	for _, part := range m.Parts {
		count += part.Vertices()
	}
	numbers := make(map[[3]int32]int32, count)
	var points, posed []anim.Vec3
	var triangles [][3]int32
	for i := range m.Parts {
		part := &m.Parts[i]
		if part.Hidden || part.Scenery || part.Topology != neutral.Triangles {
			continue
		}
		posed, s.welded[i] = m.Deform(posed[:0], part, world, morphs), make([]int32, part.Vertices())
		for v, p := range posed {
			cell := [3]int32{round(p.X * perUnit), round(p.Y * perUnit), round(p.Z * perUnit)}
			number, seen := numbers[cell]
			if !seen {
				number, points = int32(len(points)), append(points, p)
				numbers[cell], skin.Influences = number, append(skin.Influences, largestInfluences(m, part, v))
			}
			s.welded[i][v] = number
		}
		for corners := range slices.Chunk(part.Indices[:len(part.Indices)/3*3], 3) {
			a, b, c := s.welded[i][corners[0]], s.welded[i][corners[1]], s.welded[i][corners[2]]
			if a != b && b != c && c != a {
				triangles = append(triangles, [3]int32{a, b, c})
				skin.Primitive = append(skin.Primitive, int32(len(skin.Primitives)))
			}
		}
		primitive := loose.Primitive{Node: part.Node, Rigid: part.Skin < 0}
		if part.Material >= 0 {
			primitive.Material = m.Materials[part.Material].Name
		}
		skin.Primitives = append(skin.Primitives, primitive)
	}
	skin.Mesh = trimesh.New(points, triangles)
	s.Character = loose.NewCharacter(m.Skeleton, body, skin)
	return s
}

func round(x float64) int32 { return int32(min(max(math.Round(x), math.MinInt32), math.MaxInt32)) }

func largestInfluences(m *neutral.Model, part *neutral.Part, vertex int) (largest [4]loose.Influence) {
	if part.Skin < 0 {
		largest[0] = loose.Influence{Node: int32(part.Node), Weight: 1}
		return largest
	}
	for i := vertex * part.Influences; i < (vertex+1)*part.Influences; i++ {
		influence := loose.Influence{Node: int32(m.Skins[part.Skin].Joints[part.Joints[i]]), Weight: part.Weights[i]}
		for k := range largest { // an insertion sort
			if influence.Weight > largest[k].Weight {
				influence, largest[k] = largest[k], influence
			}
		}
	}
	return largest
}

// Welded returns the number on the surface of each of a part's vertices, or nil if the part is not shown.
func (s *Survey) Welded(part int) []int32 { return s.welded[part] }
