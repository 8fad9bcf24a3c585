package surface

import (
	"math"
	"slices"

	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// Point is a place that moves with some nodes: the sum of its anchors, each carried by its node.
type Point []Anchor

// Anchor is a node's part in a [Point].
type Anchor struct {
	Node int
	// Offset is the place in the node's own space, times Weight.
	Offset anim.Vec3
	Weight float64
}

// PointOn returns a point that is fixed in a node's space.
func PointOn(node int, offset anim.Vec3) Point { return Point{{node, offset, 1}} }

// AppendTo appends the point's anchors as [lanes.Skin] takes them.
func (p Point) AppendTo(dst []lanes.Anchor) []lanes.Anchor {
	for i, a := range p {
		dst = append(dst, lanes.Anchor{
			Offset: lanes.Narrow(a.Offset), Weight: float32(a.Weight), Matrix: int32(a.Node), Last: i == len(p)-1,
		})
	}
	return dst
}

// Point returns a vertex, as some morph weights of the part's node place it.
func (p *Part) Point(vertex int, weights []float64) Point {
	place := Vec3(p.Positions, vertex)
	for _, offset := range p.Offsets(vertex) {
		if int(offset.Target) < len(weights) {
			place = place.AddScaled(Vec3(offset.By[:], 0), weights[offset.Target])
		}
	}
	return p.appendPoint(nil, vertex, place)
}

// appendPoint appends the anchors that a vertex has at some place in the mesh.
func (p *Part) appendPoint(dst Point, vertex int, place anim.Vec3) Point {
	var scratch [8]Share
	for _, share := range p.AppendShares(scratch[:0], vertex) {
		offset := p.Binding.InverseBind[share.Joint].Point(place).Scale(share.Weight)
		dst = append(dst, Anchor{p.Binding.Joints[share.Joint], offset, share.Weight})
	}
	return dst
}

// Stretch returns the most that a matrix lengthens any vector, or a little more.
func Stretch(m *anim.Affine) float64 {
	// This is the largest row sum of MᵀM, which bounds its eigenvalues.
	xy, xz, yz := math.Abs(m.X.Dot(m.Y)), math.Abs(m.X.Dot(m.Z)), math.Abs(m.Y.Dot(m.Z))
	return math.Sqrt(max(m.X.Dot(m.X)+xy+xz, m.Y.Dot(m.Y)+xy+yz, m.Z.Dot(m.Z)+xz+yz))
}

// Scope is the nodes that a change to some nodes concerns.
type Scope struct {
	// Moved marks the changed nodes and all below them.
	Moved []bool
	// Needed marks those, the nodes that share a vertex with them, and all their ancestors.
	Needed []bool
	// Order lists the needed nodes, parents first.
	Order []int
	// Groups lists those that can move.
	Groups []*Group
}

// Scope finds what follows from changing the marked nodes.
func (s *Surface) Scope(changed []bool) Scope {
	skeleton := s.Model.Skeleton
	scope := Scope{Moved: make([]bool, len(changed)), Needed: make([]bool, len(changed))}
	for _, node := range skeleton.Order() {
		if parent := skeleton.Nodes[node].Parent; changed[node] || parent >= 0 && scope.Moved[parent] {
			scope.Moved[node] = true
		}
	}
	for i := range s.Groups {
		if group := &s.Groups[i]; group.movesWith(scope.Moved) {
			scope.Groups = append(scope.Groups, group)
			group.Need(skeleton, scope.Needed)
		}
	}
	for _, node := range skeleton.Order() {
		if scope.Needed[node] {
			scope.Order = append(scope.Order, node)
		}
	}
	return scope
}

// movesWith reports whether the marked nodes can move any of the group, as joints or by morphing it.
func (g *Group) movesWith(nodes []bool) bool {
	return g.Reach != nil && nodes[g.Part.Node] ||
		slices.ContainsFunc(g.Shares, func(share lanes.Share) bool { return nodes[share.Matrix] })
}

// Need marks the nodes that place the group, and their ancestors.
func (g *Group) Need(s *anim.Skeleton, needed []bool) {
	for i := range g.Shares {
		for node := int(g.Shares[i].Matrix); node >= 0 && !needed[node]; node = s.Nodes[node].Parent {
			needed[node] = true
		}
	}
}
