package neutral

import (
	"slices"

	"sinew/solver/anim"
)

// WithParentJoint returns the model with one more node, the last, between some siblings and their parent. It rests
// where that parent is, so every clip plays as before. It joins each skin that has a joint below it.
func (m *Model) WithParentJoint(name string, children []int) (*Model, error) {
	old, added := m.Skeleton, len(m.Skeleton.Nodes)
	nodes := append(slices.Clone(old.Nodes), anim.Node{
		Name: name, Parent: old.Nodes[children[0]].Parent, Rest: anim.IdentityTransform(),
		Joint: slices.ContainsFunc(old.Nodes, func(n anim.Node) bool { return n.Joint }),
	})
	for _, child := range children {
		nodes[child].Parent = added
	}
	s, err := anim.NewSkeleton(nodes)
	if err != nil {
		return nil, err
	}
	s.SetSurface(old.Surface)
	edited := *m
	edited.Skeleton, edited.Skins = s, slices.Clone(m.Skins)
	for i, skin := range m.Skins {
		top := -1
		for slot, joint := range skin.Joints {
			if s.Below(joint, added) && (top < 0 || s.Depth(joint) < s.Depth(skin.Joints[top])) {
				top = slot
			}
		}
		if top >= 0 {
			edited.Skins[i] = skin.WithJoint(s, added, top)
		}
	}
	return &edited, nil
}

// WithJoint returns a copy that also lists a joint, bound in the pose and the space of the joint in some slot. The
// bind pose need not be the rest pose, nor in the same space.
func (skin Skin) WithJoint(s *anim.Skeleton, joint, slot int) Skin {
	fromWorld, _ := s.RestWorld()[joint].Inverse()
	bind := fromWorld.Mul(s.RestWorld()[skin.Joints[slot]]).Mul(skin.InverseBind[slot])
	return Skin{append(slices.Clip(skin.Joints), joint), append(slices.Clip(skin.InverseBind), bind)}
}
