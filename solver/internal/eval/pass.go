package eval

import (
	"slices"

	"sinew/solver/anim"
)

// Pass is operations in order, with just the world matrices that each needs worked out before it.
type Pass struct {
	Skeleton *anim.Skeleton
	Steps    []scheduled
	Finish   []int  // world matrices to work out at the end
	Uses     Subset // the nodes whose incoming transforms matter
}

// scheduled is an operation, and the world matrices to work out before it.
type scheduled struct {
	refresh []int
	// unkeyed is, on a pass's first step, all of its operations that ignore keys.
	unkeyed []*Operation
	Op      *Operation
}

// NewPass plans to run some operations, and to end with the world matrices of wanted.
func (g *Graph) NewPass(ops []*Operation, wanted []int) Pass {
	plan := Pass{Skeleton: g.Skeleton, Uses: Subset{}}
	// fresh has the nodes whose world matrices are up to date, each with children that may be too.
	// It is a map so that planning for one chain costs nothing for the nodes of all the others.
	fresh := map[int][]int{}
	var refresh func(list []int, node int) []int
	refresh = func(list []int, node int) []int {
		if _, known := fresh[node]; node < 0 || known {
			return list
		}
		if parent := g.Skeleton.Nodes[node].Parent; parent >= 0 {
			list = refresh(list, parent)
			fresh[parent] = append(fresh[parent], node)
		}
		fresh[node], plan.Uses = nil, append(plan.Uses, node)
		return append(list, node)
	}
	var spoil func(node int)
	spoil = func(node int) {
		for _, child := range fresh[node] {
			spoil(child)
		}
		delete(fresh, node)
	}
	for _, op := range ops {
		next := scheduled{Op: op}
		for _, node := range op.Needs {
			next.refresh = refresh(next.refresh, node)
		}
		for _, node := range op.Writes {
			spoil(node)
		}
		plan.Uses = append(append(plan.Uses, op.Writes...), op.peeks...)
		plan.Steps = append(plan.Steps, next)
		if op.IgnoresKeys {
			plan.Steps[0].unkeyed = append(plan.Steps[0].unkeyed, op)
		}
	}
	for _, node := range wanted {
		plan.Finish = refresh(plan.Finish, node)
	}
	slices.Sort(plan.Uses)
	plan.Uses = slices.Compact(plan.Uses)
	return plan
}

// Prepare works out the world matrices that an operation needs. Before the first, it takes out the keys that
// are ignored, so that every constraint on those bones starts from rest.
func (p *Pass) Prepare(f *Frame, s *scheduled) {
	for _, op := range s.unkeyed {
		if influence := op.InfluenceIn(f); influence > 0 {
			rest := p.Skeleton.Nodes[op.Owner].Rest
			rest.Scale = f.Local[op.Owner].Scale // clips hide parts with it
			f.Blend(op.Owner, rest, influence)
		}
	}
	if len(s.refresh) > 0 {
		p.Skeleton.UpdateWorld(f.World, f.Local, s.refresh)
	}
}

// Evaluate takes a frame from its incoming pose to the finished one.
func (g *Graph) Evaluate(f *Frame) {
	for i := range g.Whole.Steps {
		s := &g.Whole.Steps[i]
		g.Whole.Prepare(f, s)
		s.Op.Run(f)
	}
	g.Finish(f)
}

// Finish adds the hand-keyed offsets, and completes the world matrices.
func (g *Graph) Finish(f *Frame) {
	stale := g.Whole.Finish
	for i, offset := range g.Layout.offsetsOf(f.Pose) {
		if offset != anim.IdentityTransform() {
			node := g.Layout.Offsets[i]
			f.Local[node], stale = f.Local[node].Offset(offset), g.Skeleton.Order()
		}
	}
	g.Skeleton.UpdateWorld(f.World, f.Local, stale)
}

// UpdateLineage works out the world matrices of a node and its ancestors.
func (g *Graph) UpdateLineage(f *Frame, node int) {
	if node >= 0 {
		parent := g.Skeleton.Nodes[node].Parent
		g.UpdateLineage(f, parent)
		g.Skeleton.UpdateWorld(f.World, f.Local, []int{node})
	}
}
