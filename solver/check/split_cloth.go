package check

import (
	"slices"

	"sinew/solver/inspect"
	"sinew/solver/rig"
)

func init() { rigRules = append(rigRules, splitCloths) }

// splitCloths finds one sheet that two stacks share, as after mirroring half a skirt. Each is simulated by itself.
func splitCloths(s *subject) (found []Finding) {
	cloths := s.program.Cloths()
	for _, pair := range s.sewnTogether(cloths) {
		a, b := cloths[pair[0]], cloths[pair[1]]
		kept, joined := s.operationsOf(a.Stack, a.Constraint)[0], s.operationsOf(b.Stack, b.Constraint)[0]
		f := s.finding("split-cloth", Note, joined, "The mesh runs between %s and %s, but each stack is a piece of "+
			"cloth by itself, so nothing holds their seam together.", s.partName(kept), s.partName(joined))
		f.remedies = []remedy{editing("Join it to "+s.partName(kept), func(r *rig.Rig) bool {
			return joinStacks(r, a.Stack, b.Stack)
		})}
		found = append(found, f)
	}
	return found
}

// sewnTogether lists the pairs of cloths, in the rig's order, that have triangles between chains of theirs.
func (s *subject) sewnTogether(cloths []inspect.Cloth) (pairs [][2]int) {
	if len(cloths) < 2 {
		return nil
	}
	slices.SortFunc(cloths, func(a, b inspect.Cloth) int { return a.Stack - b.Stack })
	clothOf, surface := slices.Repeat([]int{-1}, len(s.skeleton.Nodes)), s.skeleton.Surface()
	for i, cloth := range cloths {
		for _, node := range cloth.Nodes {
			clothOf[node] = i
		}
	}
	owner := func(vertex int32) int {
		v := &surface.Vertices[vertex]
		return surface.Joints[v.Joints[slices.Index(v.Weights[:], slices.Max(v.Weights[:]))]].Node
	}
	for _, t := range surface.Triangles {
		for k := range t {
			a, b := owner(t[k]), owner(t[(k+1)%3])
			pair := [2]int{min(clothOf[a], clothOf[b]), max(clothOf[a], clothOf[b])}
			if pair[0] >= 0 && pair[0] != pair[1] && !slices.Contains(pairs, pair) &&
				!s.skeleton.Below(a, b) && !s.skeleton.Below(b, a) {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

// joinStacks gives one stack the bones of another, and removes that. It does not if that would lose a setting.
func joinStacks(r *rig.Rig, into, from int) bool {
	kept, joined := &r.Stacks[into], &r.Stacks[from]
	if into == from || !rig.Same(kept.Constraints, joined.Constraints) {
		return false
	}
	kept.SetBones(slices.Concat(kept.Bones, joined.Bones))
	kept.Falloff = "depth"
	r.Stacks = slices.Delete(r.Stacks, from, from+1)
	return true
}
