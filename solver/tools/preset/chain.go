package preset

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// chain is the bones of a stack on a character.
type chain struct {
	Character
	nodes []int
}

func (c Character) head(node int) anim.Vec3 { return c.Skeleton.RestWorld()[node].T }

func (c Character) tail(node int) anim.Vec3 {
	return c.Skeleton.RestWorld()[node].Point(c.Skeleton.Nodes[node].Tail)
}

// ideal returns a bone's frame as a preset sees it: Y along the bone, and X out to the bone's own
// side of the body. For a bone that itself points that way, Z is forward.
func (c Character) ideal(node int) anim.Affine {
	out, handedness := c.Body.Left, 1.0
	paired := node < len(c.Body.Counterpart) && c.Body.Counterpart[node] != node
	if paired && c.tail(node).Sub(c.tail(c.Body.Counterpart[node])).Dot(out) < 0 {
		out, handedness = out.Scale(-1), -1
	}
	y := c.tail(node).Sub(c.head(node)).Unit()
	x := out.Reject(y).Unit()
	if y.Dot(out) > 0.8 || y.Dot(out) < -0.8 {
		x = y.Cross(c.Body.Forward).Unit().Scale(handedness)
	}
	return anim.Affine{X: x, Y: y, Z: x.Cross(y).Scale(handedness), T: c.head(node)}
}

// fromIdeal maps a preset's axes to those of a bone and of its target, which may be -1.
func (c Character) fromIdeal(owner, target int) reorientation {
	local := func(node int) axisMap {
		if node < 0 {
			return nearestAxisMap(anim.IdentityAffine())
		}
		toLocal, _ := c.Skeleton.RestWorld()[node].Inverse()
		return nearestAxisMap(toLocal.Mul(c.ideal(node)))
	}
	world := anim.Affine{X: c.Body.Left, Y: anim.Vec3{Y: 1}, Z: c.Body.Forward}
	return reorientation{owner: local(owner), target: local(target), world: nearestAxisMap(world),
		tail: anim.Vec3{Y: 1}}
}

// above returns the nearest of the chain's bones above a node, or -1.
func (c chain) above(node int) int {
	for node = c.Skeleton.Nodes[node].Parent; node >= 0 && !slices.Contains(c.nodes, node); {
		node = c.Skeleton.Nodes[node].Parent
	}
	return node
}

// below lists the chain's bones that hang directly from a node; for -1, those that hang from none.
func (c chain) below(node int) []int {
	return slices.DeleteFunc(slices.Clone(c.nodes), func(n int) bool { return c.above(n) != node })
}

// separate splits the chain into the parts that do not hang from one another.
func (c chain) separate() []chain {
	var parts []chain
	for _, root := range c.below(-1) {
		nodes := slices.DeleteFunc(slices.Clone(c.nodes), func(n int) bool {
			return n != root && !c.Skeleton.Below(n, root)
		})
		parts = append(parts, chain{c.Character, nodes})
	}
	return parts
}

// longest returns the run from a root to a tip that has the most bones.
func (c chain) longest() chain {
	var longest []int
	for i, node := range c.nodes {
		if i+1 < len(c.nodes) && c.Skeleton.Nodes[c.nodes[i+1]].Parent == node {
			continue
		}
		var run []int
		for ; node >= 0; node = c.above(node) {
			run = append(run, node)
		}
		if len(run) > len(longest) {
			longest = run
		}
	}
	slices.Reverse(longest)
	return chain{c.Character, longest}
}

// length is that of the longest run, in world units.
func (c chain) length() (length float64) {
	for _, node := range c.longest().nodes {
		length += c.Skeleton.Length(node)
	}
	return cmp.Or(length, 1)
}

// link ties the chain's strands in order across the cloth, or round it if they form a ring. It is false for a
// single strand.
func (c chain) link(stiffness float64) (rig.Link, bool) {
	var strands []int
	for _, root := range c.below(-1) {
		if fork := c.below(root); len(fork) > 1 {
			strands = append(strands, fork...)
		} else {
			strands = append(strands, root)
		}
	}
	if len(strands) < 2 {
		return rig.Link{}, false
	}
	center := c.Body.Center
	if parent := c.Skeleton.Nodes[c.nodes[0]].Parent; parent >= 0 {
		center = c.head(parent)
	}
	bearing := func(node int) float64 {
		out := c.tail(node).Sub(center)
		return math.Atan2(out.Dot(c.Body.Left), out.Dot(c.Body.Forward))
	}
	slices.SortStableFunc(strands, func(a, b int) int { return cmp.Compare(bearing(a), bearing(b)) })
	first, widest := 0, 0.0
	for i, strand := range strands {
		gap := math.Mod(bearing(strand)-bearing(strands[(i+len(strands)-1)%len(strands)])+2*math.Pi, 2*math.Pi)
		if gap > widest {
			first, widest = i, gap
		}
	}
	// An opening half as wide again as an even spacing would leave is the front of a coat.
	link := rig.Link{Stiffness: stiffness, Closed: len(strands) > 3 && widest < 1.5*2*math.Pi/float64(len(strands))}
	for _, strand := range slices.Concat(strands[first:], strands[:first]) {
		link.Chains = append(link.Chains, c.Skeleton.Label(strand))
	}
	return link, true
}
