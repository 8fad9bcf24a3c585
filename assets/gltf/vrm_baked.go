package gltf

import (
	"slices"

	"sinew/assets/gltf/internal/jsontree"
	"sinew/solver/anim"
)

const boneGroupsPath = "extensions/VRM/secondaryAnimation/boneGroups"

// withoutRuntimeMotion takes some nodes out of a VRM's springs and node constraints, which a player
// would otherwise apply on top of the motion that was baked on them.
func withoutRuntimeMotion(root jsontree.Value, nodes []int, skeleton *anim.Skeleton) jsontree.Value {
	baked := make([]bool, len(skeleton.Nodes))
	for _, node := range nodes {
		baked[node] = true
	}
	root = root.Rewrite(springsPath, func(springs jsontree.Value) jsontree.Value {
		var kept []jsontree.Value
		for _, spring := range springs.Items() {
			kept = append(kept, unbakedSprings(spring, baked)...)
		}
		return jsontree.Array(kept...).OmitEmpty()
	})
	root = root.Rewrite(boneGroupsPath, newBoneTrees(skeleton, baked).unbakedGroups)
	items := slices.Clone(root.Get("nodes").Items())
	for _, node := range nodes {
		if extensions := items[node].Get("extensions"); extensions.Get("VRMC_node_constraint").Exists() {
			items[node] = items[node].With("extensions", extensions.Without("VRMC_node_constraint").OmitEmpty())
		}
	}
	return root.With("nodes", jsontree.Array(items...))
}

// unbakedSprings cuts a VRM 1.0 spring at its baked joints. A spring's last joint does not swing,
// and only gives the one before its tail, so a baked joint can end one.
func unbakedSprings(spring jsontree.Value, baked []bool) (pieces []jsontree.Value) {
	joints, first := spring.Get("joints").Items(), 0
	for i, joint := range joints {
		node := joint.Get("node").IntOr(-1)
		if i < len(joints)-1 && (node < 0 || node >= len(baked) || !baked[node]) {
			continue
		}
		if i > first {
			pieces = append(pieces, spring.With("joints", jsontree.Array(joints[first:i+1]...)))
		}
		first = i + 1
	}
	return pieces
}

// boneTrees answers for VRM 0.x, where a spring names a root, and everything below that swings.
type boneTrees struct {
	skeleton *anim.Skeleton
	// seen marks the nodes that are, or are above, one that moves a vertex, and baked those that are, or are
	// above, one that is seen and baked. A spring on top of motion that nobody sees does no harm.
	baked, seen []bool
}

func newBoneTrees(skeleton *anim.Skeleton, baked []bool) boneTrees {
	t := boneTrees{skeleton, slices.Clone(baked), make([]bool, len(baked))}
	for _, node := range slices.Backward(skeleton.Order()) {
		n := &skeleton.Nodes[node]
		t.seen[node] = t.seen[node] || n.Mesh || n.Skin.Weight > 0
		t.baked[node] = t.baked[node] && t.seen[node]
		if n.Parent >= 0 {
			t.baked[n.Parent] = t.baked[n.Parent] || t.baked[node]
			t.seen[n.Parent] = t.seen[n.Parent] || t.seen[node]
		}
	}
	return t
}

// unbakedGroups drops the groups that had roots, and have none left.
func (t boneTrees) unbakedGroups(groups jsontree.Value) jsontree.Value {
	var kept []jsontree.Value
	for _, group := range groups.Items() {
		var roots []jsontree.Value
		for _, root := range group.Get("bones").Items() {
			if node := root.IntOr(-1); node >= 0 && node < len(t.baked) && t.baked[node] {
				roots = append(roots, t.unbakedBelow(node)...)
			} else {
				roots = append(roots, root)
			}
		}
		if len(roots) > 0 {
			kept = append(kept, group.With("bones", jsontree.Array(roots...)))
		} else if group.Get("bones").Len() == 0 {
			kept = append(kept, group)
		}
	}
	return jsontree.Array(kept...)
}

// unbakedBelow returns the roots of the whole branches below a node that are not baked, and can be seen.
func (t boneTrees) unbakedBelow(node int) (roots []jsontree.Value) {
	for pending := []int{node}; len(pending) > 0; pending = pending[1:] {
		if next := pending[0]; t.baked[next] {
			pending = append(pending, t.skeleton.Children(next)...)
		} else if t.seen[next] {
			roots = append(roots, jsontree.Int(next))
		}
	}
	return roots
}
