package neutral

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
)

// What is measured against the character is in diagonals of the box around it.
const (
	// farGap is the distance from the character at which nothing is a part of it.
	farGap = 2
	// touchingGap is the distance within which a mesh touches the character.
	touchingGap = 0.02
	// floorSpan is the size at which a flat mesh is a floor or a wall even if a bone carries it, and
	// skySpan the size at which any rigid mesh is scenery.
	floorSpan, skySpan = 3, 20
	// flatShare is the thickness, in its own diagonals, under which a mesh is flat.
	flatShare = 0.1
)

// piece is a visible part at rest, as it is judged to be of the character or not.
type piece struct {
	*Part
	box anim.Box
	// root is the top of the tree of nodes that moves it.
	root int
	// deforms is set if several joints move it, carried if it is above or below a bone, and moved if
	// a clip has a track for it.
	deforms, carried, moved bool
}

func (p *piece) flat() bool {
	sides := p.box.Max.Sub(p.box.Min)
	return min(sides.X, sides.Y, sides.Z) < flatShare*p.box.Diagonal()
}

// markScenery flags the parts, and the nodes, that are no part of the character: floors, sets and
// props that no bone carries, and whatever is far away. It reports whether there are any.
func (m *Model) markScenery(nodes []anim.Node) bool {
	pieces := m.pieces()
	if len(pieces) == 0 {
		return markLooseNodes(m.Skeleton, nodes)
	}
	body, others := gatherCharacter(pieces, hasJoints(nodes))
	for _, p := range others {
		p.Scenery = true
		if p.Skin < 0 && !nodes[p.Node].Joint {
			nodes[p.Node].Scenery = true
		}
	}
	for _, p := range pieces {
		if !p.Scenery {
			nodes[p.Node].Scenery = false
		}
	}
	found := len(others) > 0
	for i, world := range m.Skeleton.RestWorld() {
		far := gap(body, anim.EmptyBox().With(world.T)) > farGap*body.Diagonal()
		if far && nodes[i].Joint && !touches(body, world, m.Skeleton.Nodes[i].Skin.Points) {
			nodes[i].Scenery, found = true, true
		}
	}
	return found
}

func hasJoints(nodes []anim.Node) bool {
	return slices.ContainsFunc(nodes, func(n anim.Node) bool { return n.Joint })
}

// touches reports whether any of a node's points lies in the character's box.
func touches(body anim.Box, world anim.Affine, points []anim.Vec3) bool {
	return slices.ContainsFunc(points, func(p anim.Vec3) bool {
		return gap(body, anim.EmptyBox().With(world.Point(p))) <= touchingGap*body.Diagonal()
	})
}

// markLooseNodes does for a file with no mesh, where the character is the joints or else the largest tree of nodes.
func markLooseNodes(s *anim.Skeleton, nodes []anim.Node) (found bool) {
	roots, counts := Roots(s), make([]int, len(nodes))
	for _, root := range roots {
		counts[root]++
	}
	skinned, most := hasJoints(nodes), slices.Max(append(counts, 0))
	for i := range nodes {
		nodes[i].Scenery = skinned && !nodes[i].Joint || !skinned && 2*counts[roots[i]] < most
		found = found || nodes[i].Scenery
	}
	return found
}

// Roots returns the top of each node's tree.
func Roots(s *anim.Skeleton) []int {
	roots := make([]int, len(s.Nodes))
	for _, node := range s.Order() {
		roots[node] = node
		if parent := s.Nodes[node].Parent; parent >= 0 {
			roots[node] = roots[parent]
		}
	}
	return roots
}

func (m *Model) pieces() (pieces []piece) {
	s, moved := m.Skeleton, m.movedNodes()
	roots, carried, weights := Roots(s), carriedNodes(s, moved), s.RestPose().Weights
	var points []anim.Vec3
	for i := range m.Parts {
		p := piece{Part: &m.Parts[i], box: anim.EmptyBox()}
		if p.Hidden || p.Vertices() == 0 {
			continue
		}
		points = m.Deform(points[:0], p.Part, s.RestWorld(), weights)
		first := p.largestInfluence(0)
		for v, point := range points {
			p.box = p.box.With(point)
			p.deforms = p.deforms || p.largestInfluence(v) != first
		}
		joints, _ := binding(p.Part, m.Skins)
		node := joints[first]
		p.root, p.carried, p.moved = roots[node], carried[node], moved[node]
		pieces = append(pieces, p)
	}
	return pieces
}

// movedNodes marks the nodes that a clip has a track for.
func (m *Model) movedNodes() []bool {
	moved := make([]bool, len(m.Skeleton.Nodes))
	for _, clip := range m.Clips {
		for i := range clip.Tracks {
			moved[clip.Tracks[i].Node] = true
		}
	}
	return moved
}

// carriedNodes marks the bones, and all that is above or below one. Without a skin the bones are the
// nodes that are moved; and if those carry no mesh, every node is one.
func carriedNodes(s *anim.Skeleton, moved []bool) []bool {
	below := slices.Clone(moved)
	if hasJoints(s.Nodes) {
		for i := range s.Nodes {
			below[i] = s.Nodes[i].Joint
		}
	}
	above := slices.Clone(below)
	for _, node := range s.Order() {
		if parent := s.Nodes[node].Parent; parent >= 0 && below[parent] {
			below[node] = true
		}
	}
	carried, anyMesh := make([]bool, len(s.Nodes)), false
	for _, node := range slices.Backward(s.Order()) {
		if parent := s.Nodes[node].Parent; parent >= 0 && above[node] {
			above[parent] = true
		}
		carried[node] = above[node] || below[node]
		anyMesh = anyMesh || carried[node] && s.Nodes[node].Skin.Weight > 0
	}
	if !anyMesh && !hasJoints(s.Nodes) {
		return slices.Repeat([]bool{true}, len(carried))
	}
	return carried
}

// gatherCharacter grows the character from its likeliest piece, and returns its box and the pieces left over.
func gatherCharacter(pieces []piece, skinned bool) (body anim.Box, others []piece) {
	const mostPasses = 16 // each can triple the box, so no real character needs them all
	seed := slices.MaxFunc(pieces, func(a, b piece) int {
		return cmp.Or(compareBool(a.deforms, b.deforms), compareBool(a.carried, b.carried),
			compareBool(!a.flat(), !b.flat()), cmp.Compare(a.Vertices(), b.Vertices()),
			cmp.Compare(b.box.Diagonal(), a.box.Diagonal()))
	})
	body, others = seed.box, slices.Clone(pieces)
	for range mostPasses {
		before := len(others)
		others = slices.DeleteFunc(others, func(p piece) bool {
			joins := p.Part == seed.Part || p.joins(body, &seed, skinned)
			if joins {
				body = body.With(p.box.Min).With(p.box.Max)
			}
			return joins
		})
		if len(others) == before {
			break
		}
	}
	return body, others
}

// joins reports whether a piece belongs with the character as it is gathered so far.
func (p *piece) joins(body anim.Box, seed *piece, skinned bool) bool {
	size, span, distance := body.Diagonal(), p.box.Diagonal(), gap(body, p.box)
	switch {
	case size == 0:
		return p.carried
	case p.deforms:
		return p.Skin == seed.Skin || distance <= farGap*size
	case span > skySpan*size:
		return false
	case p.carried:
		return distance <= farGap*size && (span <= floorSpan*size || !p.flat())
	case distance > touchingGap*size:
		return false
	case skinned: // a prop beside the bones, that clips move on its own
		return p.moved && p.root == seed.root && span <= size
	}
	// A still trunk may be far larger than the parts that move, but has more detail than a set.
	return span <= size || !p.flat() && (span <= floorSpan*size || p.Vertices() > seed.Vertices())
}

// gap returns the distance between two boxes, which is 0 if they meet.
func gap(a, b anim.Box) float64 {
	before, after := b.Min.Sub(a.Max), a.Min.Sub(b.Max)
	return anim.Vec3{X: max(before.X, after.X, 0), Y: max(before.Y, after.Y, 0), Z: max(before.Z, after.Z, 0)}.Len()
}

func compareBool(a, b bool) int {
	switch {
	case a == b:
		return 0
	case a:
		return 1
	}
	return -1
}
