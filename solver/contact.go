package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// Shape is a collider in the world: a capsule from A to B, which is a sphere if they coincide,
// or the plane through A with unit normal B.
type Shape struct {
	A, B   anim.Vec3
	Radius float64
	Plane  bool
	// Inside is set for a capsule that keeps bones in.
	Inside bool
	// Stretch takes the ball of that radius to the ellipsoid that an uneven scale makes of it.
	// It is zero for a round shape.
	Stretch anim.Affine
}

// Colliders appends each of the rig's colliders, in its order, where this pose puts it.
func (r *result) Colliders(dst []Shape) []Shape {
	for i := range r.program.colliders {
		shape := r.program.colliders[i].inWorld(r.frame.world)
		dst = append(dst, Shape{shape.A, shape.B, shape.Radius, shape.Plane, shape.Inside, shape.Stretch})
	}
	return dst
}

// SprungBone is a bone with a spring, in a finished pose.
type SprungBone struct {
	Node int
	// Shape is the bone as colliders feel it.
	Shape
	// Depth is how far it lies on the wrong side of a collider's surface, or 0. A chain that is
	// rooted on that side is excused as much of that as it cannot help.
	Depth float64
	// Collider is that one's number in the rig, or -1 for the ground.
	Collider int
}

// SprungBones appends every bone that has a spring, as it lies in this pose.
func (r *result) SprungBones(dst []SprungBone) []SprungBone {
	p, f := r.program, r.frame
	for _, g := range p.groups {
		if g.springs == nil {
			continue
		}
		for i, m := range g.members {
			bone, world := &g.springs.Bones[i], &f.world[m.node]
			sprung := SprungBone{Node: m.node, Shape: Shape{A: world.T, B: world.Point(m.tail)}}
			sprung.Radius = f.number(m.spring.radius) * bone.Chain * sprung.A.Dist(sprung.B)
			rod := physics.Rod{Head: sprung.A, Tail: sprung.B, Radius: sprung.Radius, Root: f.world[g.members[bone.Root].node].T}
			for above := bone.Parent; above >= 0; above = g.parents[above] {
				rod.Above += f.world[g.members[above].node].Vector(g.members[above].tail).Len()
			}
			for _, c := range m.colliders {
				shape := c.inWorld(f.world)
				if depth := rod.Deepest(&shape).Depth; depth > sprung.Depth {
					sprung.Depth, sprung.Collider = depth, slices.Index(p.colliders, c)
				}
			}
			dst = append(dst, sprung)
		}
	}
	return dst
}

// Linked lists the pairs of bones whose tails a link ties together.
func (p *Program) Linked() (pairs [][2]int) {
	for _, g := range p.groups {
		if g.springs != nil {
			for _, link := range g.springs.Links {
				pairs = append(pairs, [2]int{g.members[link.A].node, g.members[link.B].node})
			}
		}
	}
	return pairs
}
