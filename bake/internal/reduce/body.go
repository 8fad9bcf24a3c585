package reduce

import (
	"math"
	"slices"

	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// A node that moves little or no skin may carry a prop in the game, so each is also measured on
// stand-in points, at these shares of the model's size.
const (
	socketReach = 1.0 / 20  // if it moves no vertex
	linkReach   = 1.0 / 100 // if it does
)

// Body is what the reducer knows of a model. It is read-only, so any goroutine may use it.
type Body struct {
	*surface.Surface
	// points is where error is likely to be largest.
	points []surface.Point
	// standIns has more points for each node, which count when it has keys to fit.
	standIns [][]surface.Point
	// reach is about how far from each node lies the furthest point that it moves, and scale is
	// the size of its own unit, both at rest and in world units.
	reach, scale []float64
}

// NewBody picks a model's sample vertices: the origin of each node and the outermost of its vertices.
func NewBody(s *surface.Surface) *Body {
	skeleton := s.Model.Skeleton
	b := &Body{Surface: s, reach: make([]float64, len(skeleton.Nodes)), scale: make([]float64, len(skeleton.Nodes))}
	b.standIns = make([][]surface.Point, len(skeleton.Nodes))
	skinned, skinBelow := make([]bool, len(skeleton.Nodes)), make([]bool, len(skeleton.Nodes))
	known := map[surface.Anchor]bool{}
	for node, points := range outermost(s) {
		skinned[node] = len(points) > 0
		for _, point := range points {
			if !known[point[0]] {
				known[point[0]], b.points = true, append(b.points, point)
			}
		}
	}
	for _, node := range slices.Backward(skeleton.Order()) {
		b.scale[node] = surface.Stretch(&skeleton.RestWorld()[node])
		if parent := skeleton.Nodes[node].Parent; parent >= 0 && (skinned[node] || skinBelow[node]) {
			skinBelow[parent] = true
		}
		b.points = append(b.points, surface.PointOn(node, anim.Vec3{}))
		if skinned[node] || skinBelow[node] {
			b.standIn(node, linkReach)
		} else {
			b.standIn(node, socketReach)
		}
	}
	b.measureReach()
	return b
}

func (b *Body) standIn(node int, share float64) {
	reach := share * b.Model.Skeleton.Size()
	if b.scale[node] > 0 {
		reach /= b.scale[node]
	}
	for _, axis := range []anim.Vec3{{X: reach}, {Y: reach}, {Z: reach}} {
		b.standIns[node] = append(b.standIns[node], surface.PointOn(node, axis))
	}
}

func (b *Body) measureReach() {
	skeleton := b.Model.Skeleton
	for _, point := range slices.Concat(b.points, slices.Concat(b.standIns...)) {
		for _, anchor := range point {
			b.reach[anchor.Node] = max(b.reach[anchor.Node], anchor.Offset.Len()*b.scale[anchor.Node])
		}
	}
	world := skeleton.RestWorld()
	for _, node := range slices.Backward(skeleton.Order()) {
		if parent := skeleton.Nodes[node].Parent; parent >= 0 {
			b.reach[parent] = max(b.reach[parent], b.reach[node]+world[node].T.Dist(world[parent].T))
		}
	}
}

// sampleVertices returns the points that changing some nodes can move.
func (b *Body) sampleVertices(changed []bool, scope surface.Scope) []surface.Point {
	points := slices.DeleteFunc(slices.Clone(b.points), func(p surface.Point) bool { return !within(p, scope) })
	for _, node := range scope.Order {
		if changed[node] {
			points = append(points, b.standIns[node]...)
		}
	}
	return points
}

const (
	// A chain of over longChain changed nodes keeps as many sample vertices as one of thinnedChain has.
	longChain    = 24
	thinnedChain = 5
	// Of more sample vertices than crowd, which is about 130 bones' worth, crowdShare are kept.
	crowd      = 1600
	crowdShare = 0.3
)

// thinned keeps a share of the sample vertices on long chains and large skeletons, and all those at a
// chain's end. Each curve follows every sample vertex below it, so the work would grow as the square of
// a chain's length; and neighbors can speak for each other. The verifier adds any that are needed.
func thinned(s *anim.Skeleton, points []surface.Point, changed []bool) (kept []surface.Point) {
	// These count changed nodes: from the root down to each node, and on the longest chain through it.
	depth, length := make([]int, len(changed)), make([]int, len(changed))
	for _, node := range s.Order() {
		if parent := s.Nodes[node].Parent; parent >= 0 {
			depth[node] = depth[parent]
		}
		if changed[node] {
			depth[node]++
		}
	}
	for _, node := range slices.Backward(s.Order()) {
		length[node] = max(length[node], depth[node])
		if parent := s.Nodes[node].Parent; parent >= 0 {
			length[parent] = max(length[parent], length[node])
		}
	}
	for i, point := range points {
		node, share := point[0].Node, 1.0
		if len(points) > crowd {
			share = crowdShare
		}
		if length[node] > longChain {
			share = min(share, thinnedChain/float64(length[node]))
		}
		_, lot := math.Modf(float64(i) * math.Phi) // even, and never in step with the bones
		if lot < share || depth[node] == length[node] {
			kept = append(kept, point)
		}
	}
	return kept
}

func within(point surface.Point, scope surface.Scope) bool {
	return slices.ContainsFunc(point, func(a surface.Anchor) bool { return scope.Moved[a.Node] })
}

// lever returns about how far the skin moves for a unit change of a node's property.
func (b *Body) lever(node int, path anim.Path) float64 {
	n := &b.Model.Skeleton.Nodes[node]
	switch {
	case path == anim.Rotation:
		return b.reach[node]
	case path == anim.Scale:
		size := n.Rest.Scale
		return b.reach[node] / max(1e-30, min(max(size.X, -size.X), max(size.Y, -size.Y), max(size.Z, -size.Z)))
	case n.Parent < 0:
		return 1
	default:
		return b.scale[n.Parent]
	}
}
