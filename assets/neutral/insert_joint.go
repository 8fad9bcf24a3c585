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
	fromWorld, _ := s.RestWorld()[added].Inverse()
	for i, skin := range m.Skins {
		top := -1
		for slot, joint := range skin.Joints {
			if s.Below(joint, added) && (top < 0 || s.Depth(joint) < s.Depth(skin.Joints[top])) {
				top = slot
			}
		}
		if top < 0 {
			continue
		}
		// The bind pose need not be the rest pose, nor in the same space.
		bind := fromWorld.Mul(s.RestWorld()[skin.Joints[top]]).Mul(skin.InverseBind[top])
		edited.Skins[i] = Skin{append(slices.Clip(skin.Joints), added), append(slices.Clip(skin.InverseBind), bind)}
	}
	return &edited, nil
}
