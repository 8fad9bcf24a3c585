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
	place := func(joint int, above, world anim.Affine) {
		undo, invertible := above.Inverse()
		if invertible {
			pose[joint] = undo.Mul(world).DecomposeLike(pose[joint].Scale)
		}
	}
	var bound map[int]anim.Affine
	for _, skin := range bySize {
		bound = boundInWorld(s, withoutFillers(s, skin))
		for joint, world := range bound {
			if above, inSkin := bound[s.Nodes[joint].Parent]; inSkin {
				place(joint, above, world)
			}
		}
	}
	// Where the largest skin leaves a gap in the hierarchy, what is below the gap still goes where it was bound.
	world := make([]anim.Affine, len(pose))
	for _, node := range s.Order() {
		above := anim.IdentityAffine()
		if s.Nodes[node].Parent != None {
			above = world[s.Nodes[node].Parent]
		}
		if wanted, inSkin := bound[node]; inSkin {
			place(node, above, wanted)
		}
		world[node] = above.Mul(pose[node].Affine())
	}
	return pose
}

// withoutFillers drops the joints that share one matrix and move no skin. Exporters fill those in with anything.
func withoutFillers(s *anim.Skeleton, skin Skin) (kept Skin) {
	uses := map[anim.Affine]int{}
	for _, matrix := range skin.InverseBind {
		uses[matrix]++
	}
	for i, joint := range skin.Joints[:min(len(skin.Joints), len(skin.InverseBind))] {
		if s.Nodes[joint].Skin.Weight > 0 || uses[skin.InverseBind[i]] < 3 {
			kept.Joints, kept.InverseBind = append(kept.Joints, joint), append(kept.InverseBind, skin.InverseBind[i])
		}
	}
	return kept
}

// boundInWorld returns where a skin's joints were bound. A mesh has axes and units of its own, so they
// are taken to be those that leave its top joint nearest to its rest.
func boundInWorld(s *anim.Skeleton, skin Skin) map[int]anim.Affine {
	bound := map[int]anim.Affine{}
	if len(skin.Joints) == 0 {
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
