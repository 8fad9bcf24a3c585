package anim

import "sync"

// Surface is a character's visible triangles, as the skeleton moves them. Morph targets are left out.
type Surface struct {
	Joints   []SurfaceJoint
	Vertices []SurfaceVertex
	// Triangles are anticlockwise as seen from the front. Those that meet at a seam share its vertices.
	Triangles [][3]int32
	// Meshes has, for each triangle, the node that carries its mesh.
	Meshes []int32
}

// SurfaceJoint is a node that moves vertices, and the matrix that takes them into its space.
type SurfaceJoint struct {
	Node        int
	InverseBind Affine
}

// SurfaceVertex is a position in its mesh's space, and its four largest influences, largest first.
type SurfaceVertex struct {
	Position Vec3
	Joints   [4]int32   // indices into [Surface.Joints]
	Weights  [4]float32 // summing to 1
}

// Skin appends where each vertex is, given every node's world matrix.
func (s *Surface) Skin(dst []Vec3, world []Affine) []Vec3 {
	matrices := make([]Affine, len(s.Joints))
	for i, joint := range s.Joints {
		matrices[i] = world[joint.Node].Mul(joint.InverseBind)
	}
	for i := range s.Vertices {
		v := &s.Vertices[i]
		var sum Vec3
		for k, weight := range v.Weights {
			if weight > 0 {
				sum = sum.AddScaled(matrices[v.Joints[k]].Point(v.Position), float64(weight))
			}
		}
		dst = append(dst, sum)
	}
	return dst
}

// Share returns how much of a vertex's weight is on the nodes that are marked.
func (s *Surface) Share(vertex int32, marked []bool) (share float64) {
	v := &s.Vertices[vertex]
	for k, weight := range v.Weights {
		if weight > 0 && marked[s.Joints[v.Joints[k]].Node] {
			share += float64(weight)
		}
	}
	return share
}

// SetSurface gives a new skeleton its surface, which is built when it is first needed.
func (s *Skeleton) SetSurface(build func() *Surface) { s.surface = sync.OnceValue(build) }

// Surface returns the character's triangles. There are none if the skeleton has no mesh.
func (s *Skeleton) Surface() *Surface {
	if s.surface == nil {
		return &Surface{}
	}
	return s.surface()
}
