package anim

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"sinew/solver/suggest"
)

// Node is one node of a model, joint or not.
type Node struct {
	Name   string
	Parent int // -1 for a root
	Rest   Transform
	Joint  bool // some skin lists it
	Mesh   bool // it carries a mesh
	// Scenery is set if it is no part of the character, as a floor is not. It does not count for size.
	Scenery bool
	// Morphs holds the rest weight of each of its mesh's morph targets.
	Morphs []float64
	Skin   SkinSummary
	// Tail is where the bone ends, in its own space. [NewSkeleton] infers it when it is zero.
	Tail Vec3
}

// SkinSummary describes the vertices that a node moves, by skin weights or as its rigid mesh.
// Positions are in the node's own space.
type SkinSummary struct {
	Weight   float64 // the sum of its weights; 0 if it moves no vertex
	Centroid Vec3    // the weighted mean
	// Points is an even sample of the vertices that it has the largest share of.
	Points []Vec3
}

// Skeleton is a model's node hierarchy. Nodes keep their numbers from the file.
// It is read-only once made, and so are the slices that its methods return.
type Skeleton struct {
	Nodes []Node

	order      []int
	parents    []int // as in Nodes, packed for the inner loop
	children   [][]int
	depth      []int
	firstMorph []int // one more than there are nodes
	restWorld  []Affine
	byName     map[string]int
	size       float64
	surface    func() *Surface
}

// NewSkeleton takes ownership of nodes and checks that they form a forest.
func NewSkeleton(nodes []Node) (*Skeleton, error) {
	s := &Skeleton{
		Nodes:      nodes,
		children:   make([][]int, len(nodes)),
		depth:      make([]int, len(nodes)),
		firstMorph: make([]int, len(nodes)+1),
		restWorld:  make([]Affine, len(nodes)),
		byName:     make(map[string]int, len(nodes)),
	}
	if err := s.link(); err != nil {
		return nil, err
	}
	for i, node := range nodes {
		s.parents = append(s.parents, node.Parent)
		s.firstMorph[i+1] = s.firstMorph[i] + len(node.Morphs)
		if first, taken := s.byName[node.Name]; node.Name != "" && (!taken || node.Joint && !nodes[first].Joint) {
			s.byName[node.Name] = i
		}
	}
	s.ToWorld(s.restWorld, s.RestPose().Local)
	s.size = s.measure()
	for _, i := range s.order {
		if nodes[i].Tail == (Vec3{}) {
			nodes[i].Tail = s.inferTail(i)
		}
	}
	return s, nil
}

// link fills in children, depths and a depth-first order.
func (s *Skeleton) link() error {
	var pending []int
	for i, node := range s.Nodes {
		switch {
		case node.Parent < 0:
			pending = append(pending, i)
		case node.Parent >= len(s.Nodes):
			return fmt.Errorf("node %d has parent %d, and there are only %d nodes", i, node.Parent, len(s.Nodes))
		default:
			s.children[node.Parent] = append(s.children[node.Parent], i)
		}
	}
	slices.Reverse(pending)
	for len(pending) > 0 {
		i := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		s.order = append(s.order, i)
		for _, child := range slices.Backward(s.children[i]) {
			s.depth[child] = s.depth[i] + 1
			pending = append(pending, child)
		}
	}
	for i, node := range s.Nodes {
		if node.Parent >= 0 && s.depth[i] == 0 {
			return fmt.Errorf("the ancestors of node %d (%q) form a circle", i, node.Name)
		}
	}
	return nil
}

// measure returns the diagonal of the character's joints and skin, or of all its nodes if those have no extent.
func (s *Skeleton) measure() float64 {
	body, all := EmptyBox(), EmptyBox()
	for i, node := range s.Nodes {
		if node.Scenery {
			continue
		}
		world := &s.restWorld[i]
		all = all.With(world.T)
		if node.Joint {
			body = body.With(world.T)
		}
		for _, p := range node.Skin.Points {
			body = body.With(world.Point(p))
		}
	}
	for _, box := range []Box{body, all} {
		if box.Diagonal() > 0 {
			return box.Diagonal()
		}
	}
	return 1
}

// Order lists every node depth first, so parents precede their children.
func (s *Skeleton) Order() []int { return s.order }

// Children lists a node's children.
func (s *Skeleton) Children(node int) []int { return s.children[node] }

// Depth counts a node's ancestors.
func (s *Skeleton) Depth(node int) int { return s.depth[node] }

// RestWorld returns each node's world matrix in the rest pose.
func (s *Skeleton) RestWorld() []Affine { return s.restWorld }

// Size is the diagonal of the character at rest, in world units. It is never 0.
func (s *Skeleton) Size() float64 { return s.size }

// BodyPoints returns the sample of the character's skin that a node moves, which for scenery is none.
func (s *Skeleton) BodyPoints(node int) []Vec3 {
	if s.Nodes[node].Scenery {
		return nil
	}
	return s.Nodes[node].Skin.Points
}

// Length returns a bone's length at rest, in world units.
func (s *Skeleton) Length(node int) float64 {
	return s.restWorld[node].Vector(s.Nodes[node].Tail).Len()
}

// MorphRange returns where a node's morph weights lie in [Pose.Weights].
func (s *Skeleton) MorphRange(node int) (first, end int) {
	return s.firstMorph[node], s.firstMorph[node+1]
}

// Below reports whether node is a descendant of ancestor. No node is below itself.
func (s *Skeleton) Below(node, ancestor int) bool {
	for s.depth[node] > s.depth[ancestor] {
		node = s.Nodes[node].Parent
		if node == ancestor {
			return true
		}
	}
	return false
}

// Label returns the text that [Skeleton.Find] takes to this node: its name, or "#12" if it
// has none or the name means another node.
func (s *Skeleton) Label(node int) string {
	if found, ok := s.byName[s.Nodes[node].Name]; ok && found == node {
		return s.Nodes[node].Name
	}
	return "#" + strconv.Itoa(node)
}

// Lookup is [Skeleton.Find] without the cost of explaining a miss.
func (s *Skeleton) Lookup(name string) (int, bool) {
	if node, ok := s.byName[name]; ok {
		return node, true
	}
	return numbered(name, len(s.Nodes))
}

// Find returns the node with a name, or numbered as "#12". A name shared by a joint and
// another node means the joint.
func (s *Skeleton) Find(name string) (int, error) {
	if node, ok := s.Lookup(name); ok {
		return node, nil
	}
	labels := make([]string, len(s.order))
	for i, node := range s.order {
		labels[i] = s.Label(node)
	}
	return -1, fmt.Errorf("no bone %q; %s", name, suggest.Hint(name, labels))
}

// numbered reads "#3" as an index below count.
func numbered(name string, count int) (int, bool) {
	if digits, ok := strings.CutPrefix(name, "#"); ok {
		if index, err := strconv.Atoi(digits); err == nil && index >= 0 && index < count {
			return index, true
		}
	}
	return -1, false
}
