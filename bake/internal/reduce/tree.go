package reduce

import (
	"slices"

	"sinew/bake/internal/lanes"
)

// tree is the nodes in a reduction's scope, and the sample vertices that each moves. Its windows share it.
type tree struct {
	// slot is each node's place in scope.Order. A slot's descendants follow it, up to its end.
	slot, parent, end []int
	// influences has, for each slot with a curve, the sample vertices that it moves.
	influences []influences
	// anchors has those of all the sample vertices.
	anchors []lanes.Anchor
}

// influences is the sample vertices below a node, with the anchors of each that lie below it.
type influences struct {
	links []lanes.Link
	// anchors has slots, counted from the node's own, in place of nodes.
	anchors []lanes.Anchor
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
	r.anchors = r.anchors[:0]
	for vertex, point := range r.sampleVertices {
		first := len(r.anchors)
		r.anchors = point.AppendTo(r.anchors)
		for _, anchor := range r.anchors[first:] {
			own := r.slot[anchor.Matrix]
			for slot := own; slot >= 0; slot = r.parent[slot] {
				if fitted[slot] {
					anchor.Matrix = int32(own - slot)
					r.influences[slot].add(int32(vertex), anchor)
				}
			}
		}
	}
}

// add gives it an anchor of the last sample vertex that it has, or of a later one.
func (in *influences) add(vertex int32, anchor lanes.Anchor) {
	if n := len(in.links); n == 0 || in.links[n-1].Point != vertex {
		in.links = append(in.links, lanes.Link{Point: vertex})
	} else {
		in.anchors[len(in.anchors)-1].Last = false
	}
	anchor.Last = true
	in.anchors = append(in.anchors, anchor)
	in.links[len(in.links)-1].Weight += anchor.Weight
}
