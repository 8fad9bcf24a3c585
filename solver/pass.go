package solver

import (
	"slices"

	"sinew/solver/anim"
)

// pass is operations in order, with just the world matrices that each needs worked out before it.
type pass struct {
	skeleton *anim.Skeleton
	steps    []step
	finish   []int  // world matrices to work out at the end
	uses     subset // the nodes whose incoming transforms matter
}

type step struct {
	refresh []int
	op      *operation
}

// newPass plans to run some operations, and to end with the world matrices of wanted.
func (p *Program) newPass(ops []*operation, wanted []int) pass {
	plan := pass{skeleton: p.skeleton, uses: subset{}}
	// fresh has the nodes whose world matrices are up to date, each with children that may be too.
	// It is a map so that planning for one chain costs nothing for the nodes of all the others.
	fresh := map[int][]int{}
	var refresh func(list []int, node int) []int
	refresh = func(list []int, node int) []int {
		if _, known := fresh[node]; node < 0 || known {
			return list
		}
		if parent := p.skeleton.Nodes[node].Parent; parent >= 0 {
			list = refresh(list, parent)
			fresh[parent] = append(fresh[parent], node)
		}
		fresh[node], plan.uses = nil, append(plan.uses, node)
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
		next := step{op: op}
		for _, node := range op.needs {
			next.refresh = refresh(next.refresh, node)
		}
		for _, node := range op.writes {
			spoil(node)
		}
		plan.uses = append(append(plan.uses, op.writes...), op.peeks...)
		plan.steps = append(plan.steps, next)
	}
	for _, node := range wanted {
		plan.finish = refresh(plan.finish, node)
	}
	slices.Sort(plan.uses)
	plan.uses = slices.Compact(plan.uses)
	return plan
}

// prepare works out the world matrices that a step needs.
func (p *pass) prepare(f *frame, s *step) {
	if len(s.refresh) > 0 {
		p.skeleton.UpdateWorld(f.world, f.local, s.refresh)
	}
}

func (op *operation) run(f *frame) {
	f.running, f.shear[op.rank] = op.rank, 0
	if influence := op.influenceIn(f); influence > 0 {
		op.apply(f, influence)
	}
}

// evaluate takes a frame from its incoming pose to the finished one.
func (p *Program) evaluate(f *frame) {
	for i := range p.whole.steps {
		s := &p.whole.steps[i]
		p.whole.prepare(f, s)
		s.op.run(f)
	}
	p.finish(f)
}

// finish adds the hand-keyed offsets, and completes the world matrices.
func (p *Program) finish(f *frame) {
	stale := p.whole.finish
	for i, offset := range p.layout.offsetsOf(f.pose) {
		if offset != anim.IdentityTransform() {
			node := p.layout.offsets[i]
			f.local[node], stale = f.local[node].Offset(offset), p.skeleton.Order()
		}
	}
	p.skeleton.UpdateWorld(f.world, f.local, stale)
}
