package anatomy

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/words"
)

// Hierarchy is a skeleton as a game wants it: one root, and each bone below the one that it grows from.
type Hierarchy struct {
	// Root is the joint that all others hang from. It moves no skin, and is [None] if there is no such joint.
	Root int
	// Kept marks the nodes that remain, and Parent gives each of those its parent. Without a root, its children
	// hang from what the body hung from.
	Kept   []bool
	Parent []int
}

// Sockets lists the nodes in a skeleton that are named as places for a game to attach things.
func Sockets(s *anim.Skeleton) []int {
	inside := underJoints(s)
	return slices.DeleteFunc(slices.Clone(s.Order()), func(node int) bool {
		n := &s.Nodes[node]
		name := words.Split(n.Name)
		return !inside[node] || n.Mesh || n.Skin.Weight > 0 || !name.Has(socketWords...) || name.Has(mechanismWords...)
	})
}

// underJoints marks the joints, and all below them.
func underJoints(s *anim.Skeleton) []bool {
	inside := make([]bool, len(s.Nodes))
	for _, node := range s.Order() {
		parent := s.Nodes[node].Parent
		inside[node] = s.Nodes[node].Joint || parent != None && inside[parent]
	}
	return inside
}

// FindHierarchy arranges the bones that deform, those that hold meshes, and some nodes that are wanted. It looks
// only at the rest pose, so that every export of a model gets the same answer. What is outside the skeleton stays.
func FindHierarchy(s *anim.Skeleton, wanted []int) *Hierarchy {
	a := &arranger{finder: find(s, nil), inside: underJoints(s)}
	a.h = Hierarchy{Root: None, Kept: make([]bool, len(s.Nodes)), Parent: make([]int, len(s.Nodes))}
	a.doubles = make([]int, len(s.Nodes))
	for node, n := range s.Nodes {
		a.h.Parent[node] = n.Parent
	}
	a.keepWanted(wanted)
	base := a.base(a.topsOfBody())
	a.keepLinks(base)
	a.chooseRoot(base)
	a.hangStrays(a.hangByStructure())
	return &a.h
}

type arranger struct {
	*finder
	h      Hierarchy
	inside []bool
	// top is the root, or without one the node above the skeleton.
	top int
	// doubles has, for each node that leads to a kept one, the bone that it is a double of, or None.
	doubles []int
}

// keepWanted keeps what moves vertices or is asked for. What is no joint stays on the joint that holds it.
func (a *arranger) keepWanted(wanted []int) {
	skinned := slices.ContainsFunc(a.s.Nodes, func(n anim.Node) bool { return n.Skin.Weight > 0 })
	for node, n := range a.s.Nodes {
		a.h.Kept[node] = !a.inside[node] || n.Mesh || n.Skin.Weight > 0 || n.Joint && !skinned
	}
	for _, node := range wanted {
		a.h.Kept[node] = true
	}
	for _, node := range slices.Backward(a.s.Order()) {
		if n := &a.s.Nodes[node]; a.h.Kept[node] && a.inside[node] && !n.Joint {
			a.h.Kept[n.Parent] = true
		}
	}
}

// keepLinks keeps the bones without skin that join one part of the body to another, as bare hips do, or an
// upper arm whose twist bones have all its skin. A double is no link: the bone that it lies on takes its place.
func (a *arranger) keepLinks(base int) {
	leads := slices.Clone(a.h.Kept)
	for _, node := range slices.Backward(a.s.Order()) {
		a.doubles[node] = None
		if !leads[node] || !a.inside[node] {
			continue
		}
		a.doubles[node] = a.doubled(node)
		if parent := a.s.Nodes[node].Parent; parent != None {
			leads[parent] = true
		}
	}
	inBody := make([]bool, len(a.s.Nodes))
	for _, node := range a.s.Order() {
		n := &a.s.Nodes[node]
		hips := node == a.Hips && base != None && a.s.Below(base, node) && !a.isRootLike(node)
		fleshy := a.own[node] > 0 && !a.isRootLike(node)
		inBody[node] = hips || fleshy || a.doubles[node] == None && n.Parent != None && inBody[n.Parent]
		a.h.Kept[node] = a.h.Kept[node] || inBody[node] && leads[node] && n.Joint
	}
}

// base returns the skinned bone, or the link, that the rest of the body grows from.
func (a *arranger) base(bones []int) int {
	trunk := slices.DeleteFunc(slices.Clone(bones), a.lateral)
	if len(trunk) == 0 {
		trunk = bones
	}
	score := func(bone int) float64 { return a.flesh[bone] }
	if len(a.Legs) >= 2 {
		hind := a.Legs[len(a.Legs)-2:]
		pelvis := a.head(hind[0].Upper).Lerp(a.head(hind[1].Upper), 0.5)
		// Of a spine and a tail that start together, the one with more skin wins.
		score = func(bone int) float64 { return 0.1*a.flesh[bone] - a.head(bone).Dist(pelvis)/a.s.Size() }
	}
	bone, found := best(trunk, math.Inf(-1), score)
	if !found {
		return None
	}
	return bone
}

// topsOfBody lists the bones with skin that have no other above them.
func (a *arranger) topsOfBody() (tops []int) {
	below := make([]bool, len(a.s.Nodes))
	for _, bone := range a.bones {
		above := a.parent[bone]
		below[bone] = above != None && (below[above] || a.isBody(above))
		if a.isBody(bone) && !below[bone] && a.s.Nodes[bone].Joint {
			tops = append(tops, bone)
		}
	}
	return tops
}

// isRootLike reports whether a joint has no skin to speak of, and is called a root or is a top one on the ground.
func (a *arranger) isRootLike(bone int) bool {
	grounded := a.parent[bone] == None && a.head(bone).Y < a.ground+0.1*a.height && a.own[bone] == 0
	return grounded || a.names[bone].Has("root") && a.own[bone] < incidentalShare
}

// chooseRoot takes the lowest joint, from the body's base upward, that is like a root.
func (a *arranger) chooseRoot(base int) {
	a.h.Root = base
	for a.h.Root != None && !a.isRootLike(a.h.Root) {
		a.h.Root = a.parent[a.h.Root]
	}
	for a.top = base; a.top != None && a.inside[a.top]; {
		a.top = a.s.Nodes[a.top].Parent
	}
	if a.h.Root != None {
		a.h.Kept[a.h.Root], a.h.Parent[a.h.Root] = true, a.top
		a.top = a.h.Root
	}
}

func (a *arranger) isBody(bone int) bool { return a.h.Kept[bone] && a.own[bone] > 0 }

// hangByStructure hangs each bone from the nearest kept one above it, or from the one that a double above it
// stands for. It returns the bones that have neither.
func (a *arranger) hangByStructure() (strays []int) {
	var bones []int
	for _, bone := range a.bones {
		if a.h.Kept[bone] && bone != a.h.Root && a.s.Nodes[bone].Joint {
			bones, a.h.Parent[bone] = append(bones, bone), None
		}
	}
	for _, bone := range bones {
		for above := bone; above != None && above != a.h.Root && a.inside[above]; above = a.s.Nodes[above].Parent {
			parent := above
			// A kept bone that lies on its own child or parent is a link, and keeps its place in the line.
			double := a.doubles[above]
			isLink := double != None && a.h.Kept[above] && (a.s.Below(double, above) || a.s.Below(above, double))
			if double != None && !isLink {
				parent = double
			}
			if a.h.Kept[parent] && parent != a.h.Root && !a.carries(bone, parent) {
				a.h.Parent[bone] = parent
				break
			}
		}
		if a.h.Parent[bone] == None {
			strays = append(strays, bone)
		}
	}
	return strays
}

// carries reports whether a node is, or is so far arranged to be above, another.
func (a *arranger) carries(top, node int) bool {
	for node != None && node != top {
		node = a.h.Parent[node]
	}
	return node == top
}

// hangStrays grows the body from its base, each time by the stray that starts nearest to it. One that has no skin,
// or is no limb and out of reach, as a prop on the floor is, hangs from the root.
func (a *arranger) hangStrays(strays []int) {
	const reach = 0.08 // of the character's size
	members := map[int][]int{}
	top := make([]int, len(a.s.Nodes))
	for _, bone := range a.bones {
		for top[bone] = bone; a.h.Parent[top[bone]] != None && a.inside[a.h.Parent[top[bone]]]; {
			top[bone] = a.h.Parent[top[bone]]
		}
		if a.isBody(bone) {
			members[top[bone]] = append(members[top[bone]], bone)
		}
	}
	gaps := map[int]float64{}
	for _, stray := range strays {
		a.h.Parent[stray], gaps[stray] = a.top, reach*a.s.Size()
		if a.lateral(stray) {
			gaps[stray] = math.Inf(1)
		}
	}
	strays = slices.DeleteFunc(strays, func(stray int) bool { return members[stray] == nil })
	for next, found := a.base(strays), true; found; {
		strays = slices.DeleteFunc(strays, func(stray int) bool { return stray == next })
		for _, stray := range strays {
			for _, bone := range members[next] {
				if gap := a.jointGap(bone, stray); gap < gaps[stray] {
					a.h.Parent[stray], gaps[stray] = bone, gap
				}
			}
		}
		next, found = best(strays, 0, func(stray int) float64 {
			return oneIf(a.h.Parent[stray] != a.top) / (a.s.Size() + gaps[stray])
		})
	}
}

// jointGap is how far a stray starts from a bone. Of bones that meet there, it favours the one that ends there.
// The trunk never grows from a side, nor one side from the other.
func (a *arranger) jointGap(bone, stray int) float64 {
	side := a.names[bone].Side()
	if side != 0 && side != a.names[stray].Side() && a.offCenter(a.head(stray)) < a.offCenter(a.tail(bone))/2 ||
		side*a.names[stray].Side() < 0 {
		return math.Inf(1)
	}
	start, along := a.head(stray), a.tail(bone).Sub(a.head(bone))
	share := min(max(start.Sub(a.head(bone)).Dot(along)/max(along.Dot(along), 1e-30), 0), 1)
	return start.Dist(a.head(bone).AddScaled(along, share)) + 0.1*start.Dist(a.tail(bone))
}
