package dynamics

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

// collider is a shape in a node's space, or in the world's if node is -1.
type collider struct {
	node  int
	shape physics.Shape
	// fitted is set if bones may stay as deep in it as they are at rest.
	fitted bool
}

func (d *Stage) bindCollider(c *rig.Collider) collider {
	shape := physics.Shape{A: c.Center, B: c.Center, Radius: c.Radius, Inside: c.Inside}
	switch c.Shape {
	case "capsule":
		shape.B, shape.Taper = c.End, cmp.Or(c.EndRadius, c.Radius)-c.Radius
	case "plane":
		shape = physics.Shape{A: c.Center, B: c.Normal.Unit(), Plane: true}
	}
	return collider{d.graph.Node(c.Bone), shape, c.Fitted}
}

func (d *Stage) groundCollider() collider {
	if d.graph.Rig.Ground.Shape != "plane" {
		return collider{node: -1, shape: physics.Shape{Plane: true, Terrain: d.ground}}
	}
	at := d.ground.Under(anim.Vec3{})
	return collider{node: -1, shape: physics.Shape{A: at.Point, B: at.Normal, Plane: true}}
}

func (c *collider) inWorld(world []anim.Affine) (shape physics.Shape) {
	c.place(&shape, world)
	return shape
}

func (c *collider) place(dst *physics.Shape, world []anim.Affine) {
	*dst = c.shape
	if c.node >= 0 {
		dst.Transform(&world[c.node])
	}
}

// collidersOf lists the shapes that a sprung bone must keep out of. Those that its own chain
// carries would only fight it.
func (d *Stage) collidersOf(m member) []collider {
	var found []collider
	choice, _ := rig.CollidersOf(m.op.Constraint)
	for i, c := range d.colliders {
		own := c.node >= 0 && (c.node == m.top || d.graph.Skeleton.Below(c.node, m.top))
		if choice.Has(&d.graph.Rig.Colliders[i]) && !own {
			found = append(found, c)
		}
	}
	if m.spring != nil && m.spring.CollideGround {
		found = append(found, d.groundCollider())
	}
	return found
}

// pairColliders gives a group its shapes, and says which bones can touch which.
func (d *Stage) pairColliders(g *group, springs *physics.Group) {
	for i, m := range g.members {
		for _, c := range m.colliders {
			shape := slices.Index(g.colliders, c)
			if shape < 0 {
				shape, g.colliders = len(g.colliders), append(g.colliders, c)
				g.colliderNumbers = append(g.colliderNumbers, slices.Index(d.colliders, c))
				springs.Carriers = append(springs.Carriers, g.nearestMember(d.graph.Skeleton, c.node))
			}
			springs.Pairs = append(springs.Pairs, physics.Pair{
				Bone: i, Shape: shape, Fixed: g.commonAncestor(i, springs.Carriers[shape]), Rest: d.restGap(m, c),
			})
		}
	}
}

func (d *Stage) restGap(m member, c collider) physics.RestGap {
	if !c.fitted {
		return physics.RestGap{}
	}
	rest := d.graph.Skeleton.RestWorld()
	rod, shape := physics.Rod{Head: rest[m.node].T, Tail: rest[m.node].Point(m.tail)}, c.inWorld(rest)
	return rod.RestGap(&shape)
}

// commonAncestor returns the nearest member that is at or above two others, or -1.
func (g *group) commonAncestor(a, b int) int {
	for a != b { // parents have lower numbers
		if a > b {
			a = g.parents[a]
		} else {
			b = g.parents[b]
		}
	}
	return a
}
