package bodytest

import (
	"math"

	"sinew/solver/anim"
)

// How finely a bone's skin is divided. Each round end has half of the rings.
const (
	Rings = 12
	Sides = 16
)

// surfaceOf gives each bone a closed skin with round ends, which it alone moves. Node 0 has no bone.
func surfaceOf(bones []Bone, worlds []anim.Affine) *anim.Surface {
	surface := &anim.Surface{}
	for i, bone := range bones {
		toBone, _ := worlds[i+1].Inverse()
		surface.Joints = append(surface.Joints, anim.SurfaceJoint{Node: i + 1, InverseBind: toBone})
		if bone.Radius > 0 {
			AddSkin(surface, i+1, bone, Rings, Sides)
		}
	}
	return surface
}

// AddSkin adds a closed skin in the shape of a bone to a surface that [Build] made, for a node to move.
func AddSkin(surface *anim.Surface, node int, shape Bone, rings, sides int) {
	along, first := shape.Tail.Sub(shape.Head).Unit(), len(surface.Vertices)
	for ring := range rings {
		center, step := shape.Head, ring
		if ring >= rings/2 {
			center, step = shape.Tail, ring-1
		}
		out, back := math.Sincos(math.Pi * float64(step) / float64(rings-2))
		out = math.Round(out*1e9) / 1e9 // closes the far end
		for side := range sides {
			across := anim.AxisAngle(along, 2*math.Pi*float64(side)/float64(sides)).Rotate(along.Perpendicular())
			surface.Vertices = append(surface.Vertices, anim.SurfaceVertex{
				Position: center.AddScaled(across, out*shape.Radius).AddScaled(along, -back*shape.Radius),
				Joints:   [4]int32{int32(node - 1)}, Weights: [4]float32{1},
			})
			if ring > 0 {
				a, b := int32(first+ring*sides+side), int32(first+ring*sides+(side+1)%sides)
				below := int32(sides)
				surface.Triangles = append(surface.Triangles,
					[3]int32{a - below, b - below, b}, [3]int32{a - below, b, a})
				surface.Meshes = append(surface.Meshes, 0, 0)
			}
		}
	}
}

// Reshape moves the vertices of a node's skin.
func Reshape(s *anim.Skeleton, node int, move func(anim.Vec3) anim.Vec3) {
	surface := s.Surface()
	for i := range surface.Vertices {
		if v := &surface.Vertices[i]; surface.Joints[v.Joints[0]].Node == node {
			v.Position = move(v.Position)
		}
	}
}
