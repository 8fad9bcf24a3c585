package dynamics

import (
	"slices"

	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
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

// AppendSprungBones appends every bone that has a spring, as it lies in a finished frame.
func (d *Stage) AppendSprungBones(dst []inspect.SprungBone, f *eval.Frame) []inspect.SprungBone {
	for _, g := range d.groups {
		if g.springs == nil {
			continue
		}
		for i, m := range g.members {
			bone, world := &g.springs.Bones[i], &f.World[m.node]
			sprung := inspect.SprungBone{Node: m.node, Shape: inspect.Shape{A: world.T, B: world.Point(m.tail)}}
			sprung.Radius = f.Number(m.spring.radius) * bone.Chain * sprung.A.Dist(sprung.B)
			rod := physics.Rod{
				Head: sprung.A, Tail: sprung.B, Radius: sprung.Radius, Root: f.World[g.members[bone.Root].node].T,
			}
			for above := bone.Parent; above >= 0; above = g.parents[above] {
				rod.Above += f.World[g.members[above].node].Vector(g.members[above].tail).Len()
			}
			for _, c := range m.colliders {
				shape := c.inWorld(f.World)
				if depth := rod.DeepestBeyond(&shape, d.restGap(m, c)).Depth; depth > sprung.Depth {
					sprung.Depth, sprung.Collider = depth, slices.Index(d.colliders, c)
				}
			}
			dst = append(dst, sprung)
		}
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
