package bake

import (
	"slices"

	"sinew/solver/anim"
)

// stilledBones lists the bones that had a runtime spring and get neither that nor baked motion. A VRM 0.x
// spring takes in all below its root, so one above a baked bone cannot stay.
func (b *baking) stilledBones() (labels []string) {
	s, avatar := b.model.Skeleton, b.model.VRM
	if avatar == nil || avatar.Version != 0 || b.format == FBX {
		return nil
	}
	var clips []*anim.Clip
	for i := range b.motions {
		clips = append(clips, b.markedClip(i))
	}
	baked, above := anim.BakedNodes(clips), make([]bool, len(s.Nodes))
	seen := spreadUp(s, func(n *anim.Node) bool { return n.Mesh || n.Skin.Weight > 0 })
	for _, node := range baked {
		for ; node >= 0 && seen[node]; node = s.Nodes[node].Parent {
			above[node] = true
		}
	}
	for _, chain := range avatar.Springs {
		for _, joint := range chain.Joints {
			if above[joint.Node] && !slices.Contains(baked, joint.Node) {
				labels = append(labels, s.Label(joint.Node))
			}
		}
	}
	return labels
}
