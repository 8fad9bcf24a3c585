package penetration

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// mesh is some of a surface's triangles, with only the vertices that they use.
type mesh struct {
	anim.Surface
	// tree is a bounding volume hierarchy over the triangles, parents first. Only the body has one.
	tree []branch
	// leaves has the vertices of each branch, which are none unless it is a leaf.
	leaves kernel.Clusters
	skin   kernel.Skin
}

// extract returns the triangles that the marked nodes move, or else all the others.
func extract(surface *anim.Surface, marked []bool, wanted bool) *mesh {
	shares := make([]float64, len(surface.Vertices))
	for i := range shares {
		shares[i] = surface.Share(int32(i), marked)
	}
	var triangles [][3]int32
	for _, t := range surface.Triangles {
		if (shares[t[0]]+shares[t[1]]+shares[t[2]] > 3*looseShare) == wanted {
			triangles = append(triangles, t)
		}
	}
	return subset(surface, triangles)
}

// subset renumbers some triangles in place, and returns their mesh.
func subset(surface *anim.Surface, triangles [][3]int32) *mesh {
	m := &mesh{Surface: anim.Surface{Joints: surface.Joints, Triangles: triangles}}
	numbers := make([]int32, len(surface.Vertices)) // one more than each has in the mesh
	for i := range triangles {
		for k, vertex := range triangles[i] {
			if numbers[vertex] == 0 {
				m.Vertices = append(m.Vertices, surface.Vertices[vertex])
				m.addToSkin(&surface.Vertices[vertex])
				numbers[vertex] = int32(len(m.Vertices))
			}
			triangles[i][k] = numbers[vertex] - 1
		}
	}
	return m
}

func (m *mesh) addToSkin(v *anim.SurfaceVertex) {
	influences := make([]kernel.Influence, 0, len(v.Weights))
	for k, share := range v.Weights {
		if share > 0 {
			joint, weight := &m.Joints[v.Joints[k]], float64(share)
			local := joint.InverseBind.Point(v.Position).Scale(weight)
			influences = append(influences, kernel.Influence{Frame: joint.Node, Local: local, Weight: weight})
		}
	}
	m.skin.Add(influences)
}

// place refills dst with the vertices in a pose.
func (m *mesh) place(dst []kernel.Ball, world []anim.Affine) []kernel.Ball {
	dst = slices.Grow(dst[:0], len(m.Vertices))[:len(m.Vertices)]
	m.skin.Place(dst, 0, world, 0)
	return dst
}

// carrier returns the node with the largest share of a vertex.
func (m *mesh) carrier(vertex int32) int { return m.Joints[m.Vertices[vertex].Joints[0]].Node }

// follows reports whether marked nodes have any share of a triangle. Where a part sinks into such skin, it is only
// folding at the joint, as any skinned limb does.
func (m *mesh) follows(triangle int32, marked []bool) bool {
	t := m.Triangles[triangle]
	return m.Share(t[0], marked)+m.Share(t[1], marked)+m.Share(t[2], marked) > 0
}

// simplified merges the vertices of a dense mesh that one bone carries in one small cell, so that a pose costs the
// same however fine the model is. What was closed stays closed, and a limb's surface moves by under 2 mm.
func (m *mesh) simplified(s *anim.Skeleton) *mesh {
	const denseTriangles, cellShare = 8000, 0.008
	if len(m.Triangles) < denseTriangles {
		return m
	}
	type cell struct{ x, y, z, bone int32 }
	first, merged := map[cell]int32{}, make([]int32, len(m.Vertices))
	index := func(x float64) int32 { return int32(math.Floor(x / (cellShare * s.Size()))) }
	for i, p := range m.Skin(nil, s.RestWorld()) {
		at := cell{index(p.X), index(p.Y), index(p.Z), int32(m.carrier(int32(i)))}
		vertex, found := first[at]
		if !found {
			vertex = int32(i)
			first[at] = vertex
		}
		merged[i] = vertex
	}
	var triangles [][3]int32
	for _, t := range m.Triangles {
		if a, b, c := merged[t[0]], merged[t[1]], merged[t[2]]; a != b && b != c && c != a {
			triangles = append(triangles, [3]int32{a, b, c})
		}
	}
	return subset(&m.Surface, triangles)
}
