package reduce

import (
	"slices"

	"sinew/bake/internal/surface"
)

// tree is the nodes in a reduction's scope, and the sample vertices that each moves. Its windows share it.
type tree struct {
	// slot is each node's place in scope.Order. A slot's descendants follow it, up to its end.
	slot, parent, end []int
	// influences has, for each slot with a curve, the sample vertices that it moves.
	influences []influences
}

// influences is the sample vertices below a node, with the anchors of each that lie below it.
type influences struct {
	sampleVertices []int
	// anchors has slots, counted from the node's own, in place of nodes. ends divides it among the sample vertices.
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

func (r *reduction) findInfluences() {
	r.influences = make([]influences, len(r.parent))
	fitted := make([]bool, len(r.parent))
	for _, track := range r.fitted {
		fitted[r.slot[r.clip.Tracks[track].Node]] = true
	}
	for vertex, point := range r.sampleVertices {
		for _, anchor := range point {
			own := r.slot[anchor.Node]
			for slot := own; slot >= 0; slot = r.parent[slot] {
				if !fitted[slot] {
					continue
				}
				p := &r.influences[slot]
				if n := len(p.sampleVertices); n == 0 || p.sampleVertices[n-1] != vertex {
					p.sampleVertices, p.ends = append(p.sampleVertices, vertex), append(p.ends, 0)
				}
				anchor.Node = own - slot
				p.anchors = append(p.anchors, anchor)
				p.ends[len(p.ends)-1] = len(p.anchors)
			}
		}
	}
}
