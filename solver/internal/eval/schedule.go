package eval

import (
	"cmp"
	"slices"
)

// Schedule puts the operations in dependency order, or else returns some of which each waits for the next.
func (g *Graph) Schedule() (cycle []*Operation) {
	// Depth first and then file order, so that a chain's own stacks run before an operation at its tip.
	slices.SortStableFunc(g.Operations, func(a, b *Operation) int {
		return cmp.Compare(g.Skeleton.Depth(a.Owner), g.Skeleton.Depth(b.Owner))
	})
	writers := g.Writers()
	for _, ops := range writers {
		for i := 1; i < len(ops); i++ {
			ops[i].After = append(ops[i].After, ops[i-1])
		}
	}
	for i, op := range g.Operations {
		op.Rank = i
	}
	waits := make([][]*Operation, len(g.Operations))
	for i, op := range g.Operations {
		waits[i] = g.waitsFor(op, writers)
	}
	for i, op := range g.Operations {
		op.After = append(op.After, waits[i]...)
	}
	ordered, cycle := sortOperations(g.Operations)
	if cycle != nil {
		return cycle
	}
	g.SetOrder(ordered)
	return nil
}

// SetOrder makes some operations, in their order, all that the graph runs.
func (g *Graph) SetOrder(ops []*Operation) {
	for i, op := range ops {
		op.Rank = i
	}
	g.Operations, g.Whole = ops, g.NewPass(ops, g.Skeleton.Order())
}

// WithDependencies returns some scheduled operations and all that they wait for, in solving order.
func WithDependencies(wanted []*Operation) []*Operation {
	ops, _ := sortOperations(wanted)
	slices.SortFunc(ops, func(a, b *Operation) int { return cmp.Compare(a.Rank, b.Rank) })
	return ops
}

// Writers lists, for each node, the operations that write it, in order.
func (g *Graph) Writers() [][]*Operation {
	writers := make([][]*Operation, len(g.Skeleton.Nodes))
	for _, op := range g.Operations {
		for _, node := range op.Writes {
			writers[node] = append(writers[node], op)
		}
	}
	return writers
}

// waitsFor lists the operations that finish op's ancestors and targets. So far, each operation's
// after holds only those that write the same nodes.
func (g *Graph) waitsFor(op *Operation, writers [][]*Operation) []*Operation {
	var waits []*Operation
	for node := g.Skeleton.Nodes[op.Owner].Parent; node >= 0; node = g.Skeleton.Nodes[node].Parent {
		// An operation on a whole chain writes op's ancestors, and yet may be meant to follow op.
		for _, writer := range slices.Backward(writers[node]) {
			if writer != op && !follows(writer, op) {
				waits = append(waits, writer)
				break
			}
		}
	}
	for _, node := range op.ReadsWorld {
		waits = append(waits, g.Finishers(node, writers)...)
	}
	for _, node := range op.ReadsLocal {
		if ops := writers[node]; len(ops) > 0 && !follows(ops[len(ops)-1], op) && ops[len(ops)-1] != op {
			waits = append(waits, ops[len(ops)-1])
		}
	}
	return waits
}

// Finishers lists the last operation on a node and on each of its ancestors.
func (g *Graph) Finishers(node int, writers [][]*Operation) []*Operation {
	var last []*Operation
	for ; node >= 0; node = g.Skeleton.Nodes[node].Parent {
		if ops := writers[node]; len(ops) > 0 {
			last = append(last, ops[len(ops)-1])
		}
	}
	return last
}

// follows reports whether a chain of shared nodes puts later after earlier.
func follows(later, earlier *Operation) bool {
	if later.Rank <= earlier.Rank {
		return false
	}
	pending, seen := []*Operation{later}, map[*Operation]bool{}
	for len(pending) > 0 {
		op := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for _, before := range op.After {
			if before == earlier {
				return true
			}
			if before.Rank > earlier.Rank && !seen[before] {
				seen[before], pending = true, append(pending, before)
			}
		}
	}
	return false
}

// sortOperations returns the given operations and all that they wait for, each after those it
// waits for; or else a cycle, in which each waits for the next.
func sortOperations(wanted []*Operation) (ordered, cycle []*Operation) {
	const open, closed = 1, 2
	state := map[*Operation]int{}
	var path []*Operation
	var visit func(op *Operation) bool
	visit = func(op *Operation) bool {
		switch state[op] {
		case closed:
			return true
		case open:
			cycle = path[slices.Index(path, op):]
			return false
		}
		state[op], path = open, append(path, op)
		for _, before := range op.After {
			if !visit(before) {
				return false
			}
		}
		state[op], path, ordered = closed, path[:len(path)-1], append(ordered, op)
		return true
	}
	for _, op := range wanted {
		if !visit(op) {
			return nil, cycle
		}
	}
	return ordered, nil
}
