// Package loose finds the capes, skirts, hair and tails of a mesh that have no bones, and plans chains and
// weights for them.
//
// [Character.Find] turns shape, attachment and names into recipes. [Character.Plan] turns a recipe into joints and
// weights, and knows nothing of how the recipe was come by. All is measured in the world, in the rest pose.
package loose

import (
	"math"
	"slices"
	"sync"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/trimesh"
)

const none = anatomy.None

var up = anim.Vec3{Y: 1}

// Skin is a character's visible surface at rest, with the vertices that seams split welded together.
type Skin struct {
	*trimesh.Mesh
	// Influences has each vertex's largest.
	Influences [][4]Influence
	// Primitive has each triangle's index into Primitives.
	Primitive  []int32
	Primitives []Primitive
}

// Influence is a node's share in moving a vertex.
type Influence struct {
	Node   int32
	Weight float32
}

// Primitive is a run of triangles with one mesh node and one material.
type Primitive struct {
	Node     int
	Material string
	Rigid    bool
}

// role is the part of the body that a node belongs to.
type role uint8

const (
	trunk role = iota
	head
	arm
	leg
	boned // a loose part that has its own bones
	roles
)

// Character is a skin with its skeleton, surveyed. It is read-only.
type Character struct {
	Skin
	skeleton *anim.Skeleton
	body     *anatomy.Body

	roles []role
	// structural marks the nodes that the trunk and the limbs are made of.
	structural []bool
	// areas has the surface that each vertex stands for, and load that which each node moves.
	areas, load []float64
	// triangles lists them all, and heights has each vertex's.
	triangles []int32
	heights   []float64
	// size is the character's height, or its length if that is more. Top is the height of its highest point.
	size, top     float64
	forward, left anim.Vec3
	// flesh marks the vertices of rings of skin that go all round a bone of the body, and legFlesh those of rings
	// that fit one leg. No flood over the surface can pass such a ring.
	flesh, legFlesh []bool
	// stance is nil unless the character stands upright on two legs.
	stance *stance
	tree   func() *trimesh.Tree
}

// NewCharacter surveys a skin.
func NewCharacter(s *anim.Skeleton, body *anatomy.Body, skin Skin) *Character {
	c := &Character{
		Skin: skin, skeleton: s, body: body,
		areas: make([]float64, len(skin.Points)), load: make([]float64, len(s.Nodes)),
		triangles: make([]int32, len(skin.Triangles)), heights: make([]float64, len(skin.Points)),
		flesh: make([]bool, len(skin.Points)), legFlesh: make([]bool, len(skin.Points)),
	}
	for i := range c.triangles {
		c.triangles[i] = int32(i)
		area := c.Area(int32(i)) / 3
		for _, v := range c.Triangles[i] {
			c.areas[v] += area
		}
	}
	c.tree = sync.OnceValue(func() *trimesh.Tree { return c.NewTree(c.triangles) })
	c.assignRoles()
	c.face()
	low, high, back, front := math.Inf(1), math.Inf(-1), math.Inf(1), math.Inf(-1)
	for v, p := range c.Points {
		c.heights[v] = p.Y
		for _, influence := range c.Influences[v] {
			c.load[influence.Node] += c.areas[v] * float64(influence.Weight)
		}
		if c.roleOf(int32(v)) != arm { // which may hold a staff
			low, high = min(low, p.Y), max(high, p.Y)
			back, front = min(back, p.Dot(c.forward)), max(front, p.Dot(c.forward))
		}
	}
	c.size, c.top = max(high-low, front-back, 0.1*s.Size()), high
	c.markFlesh()
	c.stance = c.measureStance()
	return c
}

func (c *Character) assignRoles() {
	s, b := c.skeleton, c.body
	c.roles, c.structural = make([]role, len(s.Nodes)), make([]bool, len(s.Nodes))
	given := make([]bool, len(s.Nodes))
	give := func(r role, nodes ...int) {
		for _, node := range nodes {
			if node != none {
				c.roles[node], given[node], c.structural[node] = r, true, r != boned
			}
		}
	}
	for _, part := range b.Loose(s) {
		if !part.Rigid {
			give(boned, part.Bones...)
		}
	}
	give(trunk, slices.Concat([]int{b.Root, b.Hips}, b.Spine, b.Neck)...)
	give(head, b.Head)
	for i, limb := range b.Limbs() {
		r := arm
		if i < len(b.Legs) {
			r = leg
		}
		give(r, append(limb.Chain(s), limb.End)...)
	}
	for _, node := range s.Order() {
		if parent := s.Nodes[node].Parent; parent >= 0 && !given[node] {
			c.roles[node] = c.roles[parent]
		}
	}
}

// face takes left from the thighs where it can, since feet may be staggered.
func (c *Character) face() {
	c.left, c.forward = c.body.Left, c.body.Forward
	if legs := c.body.Legs; len(legs) == 2 {
		across := c.joint(legs[0].Upper).Sub(c.joint(legs[1].Upper)).Reject(up).Unit()
		if across.Dot(c.left) > 0.7 {
			c.left, c.forward = across, c.forward.Reject(across).Unit()
		}
	}
}

// joint returns where a bone starts, and tail where it ends.
func (c *Character) joint(node int) anim.Vec3 { return c.skeleton.RestWorld()[node].T }

func (c *Character) tail(node int) anim.Vec3 {
	return c.skeleton.RestWorld()[node].Point(c.skeleton.Nodes[node].Tail)
}

// IsOnArm reports whether a bone is part of an arm, or below one.
func (c *Character) IsOnArm(bone string) bool {
	node, ok := c.skeleton.Lookup(bone)
	return ok && c.roles[node] == arm
}

// roleOf returns the role of the node that has most of a vertex.
func (c *Character) roleOf(v int32) role { return c.roles[c.Influences[v][0].Node] }

// carriage is how the weight of some vertices is shared out.
type carriage struct {
	byRole [roles]float64 // summing to 1
	// own is the share on bones that are no part of the body's frame, and that move little else.
	own float64
	// carrier is the bone with the most, of those of the trunk and the head if there are any.
	carrier int
}

func (c *Character) carriageOf(vertices []int32) carriage {
	var found carriage
	weights, total := make([]float64, len(c.roles)), math.SmallestNonzeroFloat64
	for _, v := range vertices {
		total += c.areas[v]
		for _, influence := range c.Influences[v] {
			weights[influence.Node] += c.areas[v] * float64(influence.Weight)
		}
	}
	best := 0.0
	for node, weight := range weights {
		share := weight / total
		found.byRole[c.roles[node]] += share
		if c.roles[node] == boned || !c.structural[node] && c.skeleton.Nodes[node].Joint && weight > 0.5*c.load[node] {
			found.own += share
		}
		if c.roles[node] > head {
			share /= 100
		}
		if share > best {
			found.carrier, best = c.boneAt(node), share
		}
	}
	return found
}

// boneAt returns a joint itself, and for a rigid mesh the joint that carries it, if one does.
func (c *Character) boneAt(node int) int {
	for above := node; above >= 0; above = c.skeleton.Nodes[above].Parent {
		if c.skeleton.Nodes[above].Joint {
			return above
		}
	}
	return node
}

// evenly returns the middles of some equal steps from low to high.
func evenly(low, high float64, count int) []float64 {
	levels := make([]float64, count)
	for i := range levels {
		levels[i] = low + (high-low)*(float64(i)+0.5)/float64(count)
	}
	return levels
}

// lowest returns the vertex that is.
func (c *Character) lowest(vertices []int32) int32 {
	return most(vertices, func(v int32) float64 { return -c.heights[v] })
}

// most returns the first of some items to have the highest score. There must be one.
func most[T any](items []T, score func(T) float64) T {
	winner, best := items[0], math.Inf(-1)
	for _, item := range items {
		if value := score(item); value > best {
			winner, best = item, value
		}
	}
	return winner
}

// touching lists the triangles that have one of some vertices.
func (c *Character) touching(vertices []int32) []int32 {
	member := make(map[int32]bool, len(vertices))
	for _, v := range vertices {
		member[v] = true
	}
	return c.Touching(vertices, func(v int32) bool { return member[v] })
}
