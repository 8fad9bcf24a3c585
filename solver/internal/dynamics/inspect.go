package dynamics

import (
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/kernel"
	"sinew/solver/internal/physics"
)

// AppendColliders appends each of the rig's colliders, in its order, where a finished frame puts it.
func (d *Stage) AppendColliders(dst []inspect.Shape, f *eval.Frame) []inspect.Shape {
	for i := range d.colliders {
		shape := d.colliders[i].inWorld(f.World)
		dst = append(dst, inspect.Shape{
			A: shape.A, B: shape.B, Radius: shape.Radius, Taper: shape.Taper,
			Plane: shape.Plane, Inside: shape.Inside, Stretch: shape.Stretch,
		})
	}
	return dst
}

// placedCollider is a collider in the world, with a bound that spares most bones the exact test.
type placedCollider struct {
	shape physics.Shape
	bound kernel.Capsule
}

func (c *collider) placed(world []anim.Affine) (p placedCollider) {
	c.place(&p.shape, world)
	obstacle := physics.NewObstacle(&p.shape)
	obstacle.Bound(&p.bound)
	return p
}

// AppendSprungBones appends every bone that has a spring, as it lies in a finished frame.
func (d *Stage) AppendSprungBones(dst []inspect.SprungBone, f *eval.Frame) []inspect.SprungBone {
	const usual = 64 // as many as need no allocation
	ground, placed := d.groundCollider(), make([]placedCollider, 0, usual)
	placed = append(placed, ground.placed(f.World))
	for i := range d.colliders {
		placed = append(placed, d.colliders[i].placed(f.World))
	}
	for _, g := range d.groups {
		if g.springs != nil {
			dst = g.appendSprungBones(dst, f, placed)
		}
	}
	return dst
}

// appendSprungBones takes the ground, and then the rig's colliders.
func (g *group) appendSprungBones(
	dst []inspect.SprungBone, f *eval.Frame, placed []placedCollider,
) []inspect.SprungBone {
	pairs := g.springs.Pairs
	for i, m := range g.members {
		bone, world := &g.springs.Bones[i], &f.World[m.node]
		sprung := inspect.SprungBone{Node: m.node, Shape: inspect.Shape{A: world.T, B: world.Point(m.tail)}}
		length := sprung.A.Dist(sprung.B)
		sprung.Radius = f.Number(m.spring.radius) * bone.Chain * length
		rod := physics.Rod{
			Head: sprung.A, Tail: sprung.B, Radius: sprung.Radius, Root: f.World[g.members[bone.Root].node].T,
		}
		for above := bone.Parent; above >= 0; above = g.parents[above] {
			rod.Above += f.World[g.members[above].node].Vector(g.members[above].tail).Len()
		}
		ball := kernel.Ball{Center: rod.Head.Lerp(rod.Tail, 0.5), Radius: length/2 + rod.Radius}
		for ; len(pairs) > 0 && pairs[0].Bone == i; pairs = pairs[1:] {
			number := g.colliderNumbers[pairs[0].Shape]
			c := &placed[number+1]
			if c.bound.IsFar(ball) {
				continue
			}
			if depth := rod.DeepestBeyond(&c.shape, pairs[0].Rest).Depth; depth > sprung.Depth {
				sprung.Depth, sprung.Collider = depth, number
			}
		}
		dst = append(dst, sprung)
	}
	return dst
}

// Linked lists the pairs of bones whose tails a link or a cloth ties together.
func (d *Stage) Linked() (pairs [][2]int) {
	for _, g := range d.groups {
		if g.cloth != nil {
			pairs = append(pairs, g.cloth.Ties()...)
		}
		if g.springs != nil {
			for _, link := range g.springs.Links {
				pairs = append(pairs, [2]int{g.members[link.A].node, g.members[link.B].node})
			}
		}
	}
	return pairs
}
