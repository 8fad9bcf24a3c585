package figure

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

// Skin binds a mesh to joints.
type Skin struct {
	Joints      []int
	InverseBind []anim.Affine
}

// bindPose returns the pose that the meshes were modelled in. The largest skin has the last word.
func bindPose(s *anim.Skeleton, skins []Skin) []anim.Transform {
	pose := s.RestPose().Local
	bySize := slices.SortedStableFunc(slices.Values(skins), func(a, b Skin) int {
		return cmp.Compare(len(a.Joints), len(b.Joints))
	})
	for i, skin := range bySize {
		bound := boundInWorld(s, skin)
		for joint, world := range bound {
			parent := s.Nodes[joint].Parent
			above, inSkin := bound[parent]
			if !inSkin {
				if i < len(bySize)-1 || parent != None && s.Nodes[parent].Joint {
					continue
				}
				above = anim.IdentityAffine()
				if parent != None {
					above = s.RestWorld()[parent]
				}
			}
			undo, invertible := above.Inverse()
			if invertible {
				pose[joint] = undo.Mul(world).DecomposeLike(pose[joint].Scale)
			}
		}
	}
	return pose
}

// boundInWorld returns where a skin's joints were bound. A mesh has axes and units of its own, so they
// are taken to be those that leave its top joint nearest to its rest.
func boundInWorld(s *anim.Skeleton, skin Skin) map[int]anim.Affine {
	bound := map[int]anim.Affine{}
	if len(skin.Joints) == 0 || len(skin.InverseBind) < len(skin.Joints) {
		return bound
	}
	top := 0
	for i, joint := range skin.Joints {
		if s.Depth(joint) < s.Depth(skin.Joints[top]) {
			top = i
		}
	}
	rest := s.RestWorld()[skin.Joints[top]]
	mesh := rest.Mul(skin.InverseBind[top])
	turn := mesh.Rotation()
	x := nearestAxis(turn.Rotate(left))
	y := nearestAxis(turn.Rotate(up).Reject(x))
	mesh = turnedAbout(mesh, rest.T, anim.FromAxes(x, y, x.Cross(y)).Mul(turn.Inverse()))
	for i, joint := range skin.Joints {
		bind, invertible := skin.InverseBind[i].Inverse()
		if invertible {
			bound[joint] = mesh.Mul(bind)
		}
	}
	return bound
}

func nearestAxis(v anim.Vec3) anim.Vec3 {
	var axis [3]float64
	axis[v.LongAxis()] = math.Copysign(1, v.Array()[v.LongAxis()])
	return anim.VecOf(axis)
}
