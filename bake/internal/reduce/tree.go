package reduce

import (
	"slices"

	"sinew/bake/internal/surface"
)

// tree is the nodes in a reduction's scope, and the witnesses that each moves. Its windows share it.
type tree struct {
	// slot is each node's place in scope.Order. A slot's descendants follow it, up to its end.
	slot, parent, end []int
	// pulls has, for each slot with a curve, the witnesses that it moves.
	pulls []pulls
}

// pulls is the witnesses below a node, with the anchors of each that lie below it.
type pulls struct {
	witnesses []int
	// anchors has slots, counted from the node's own, in place of nodes. ends divides it among the witnesses.
	anchors []surface.Anchor
	ends    []int
}

func (r *reduction) numberSlots() {
	order := r.scope.Order
	r.slot, r.parent, r.end = make([]int, len(r.skeleton.Nodes)), make([]int, len(order)), make([]int, len(order))
	for slot, node := range order {
		r.slot[node], r.parent[slot], r.end[slot] = slot, -1, slot+1
		if parent := r.skeleton.Nodes[node].Parent; parent >= 0 {
			r.parent[slot] = r.slot[parent]
		}
	}
	for slot, parent := range slices.Backward(r.parent) {
		if parent >= 0 {
			r.end[parent] = max(r.end[parent], r.end[slot])
		}
	}
}

func (r *reduction) findPulls() {
	r.pulls = make([]pulls, len(r.parent))
	fitted := make([]bool, len(r.parent))
	for _, track := range r.fitted {
		fitted[r.slot[r.clip.Tracks[track].Node]] = true
	}
	for witness, point := range r.witnesses {
		for _, anchor := range point {
			own := r.slot[anchor.Node]
			for slot := own; slot >= 0; slot = r.parent[slot] {
				if !fitted[slot] {
					continue
				}
				p := &r.pulls[slot]
				if n := len(p.witnesses); n == 0 || p.witnesses[n-1] != witness {
					p.witnesses, p.ends = append(p.witnesses, witness), append(p.ends, 0)
				}
				anchor.Node = own - slot
				p.anchors = append(p.anchors, anchor)
				p.ends[len(p.ends)-1] = len(p.anchors)
			}
		}
	}
}
