package livesprings

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/vrm"
	"sinew/solver/vrm/springbone"
)

// takeColliders gives a chain the shapes that stand for those its simulation keeps out of.
func (l *layout) takeColliders(c *chain) {
	for _, index := range c.joints {
		l.joints[index].clearance = math.Inf(1)
	}
	constraint, top := l.constraint(l.first(c)), l.joints[c.joints[0]].node
	_, isCloth := constraint.(*rig.Cloth)
	for _, collider := range l.collidersOf(constraint) {
		node := l.nearestExported(collider.Bone)
		if node == top || node >= 0 && l.skeleton.Below(node, top) {
			continue
		}
		if l.legacy && collider.Inside && collider.Shape != "plane" {
			l.warn("VRM 0.x has no collider that keeps bones in, so %q is left out", collider.Name)
			continue
		}
		for _, shape := range l.shapesOf(&collider, c.exact) {
			if !c.exact && (isCloth || collider.Fitted) && !l.makeRoom(c, &shape) {
				continue
			}
			c.colliders = append(c.colliders, l.addCollider(node, shape))
		}
	}
}

func (l *layout) warn(format string, args ...any) {
	if text := fmt.Sprintf(format, args...); !slices.Contains(l.warnings, text) {
		l.warnings = append(l.warnings, text)
	}
}

// collidersOf lists those of the rig's colliders that a simulation feels, and a level floor if it feels the ground.
func (l *layout) collidersOf(constraint rig.Constraint) (colliders []rig.Collider) {
	r := l.program.Rig()
	choice, _ := rig.CollidersOf(constraint)
	for i := range r.Colliders {
		if choice.Has(&r.Colliders[i]) {
			colliders = append(colliders, r.Colliders[i])
		}
	}
	floor := rig.Collider{Shape: "plane", Normal: anim.Vec3{Y: 1}, Center: anim.Vec3{Y: r.Ground.Offset.Y}}
	switch c := constraint.(type) {
	case *rig.Spring:
		if c.CollideGround {
			colliders = append(colliders, floor)
		}
	case *rig.Cloth:
		if c.CollideGround {
			colliders = append(colliders, floor)
		}
	}
	return colliders
}

// shapesOf returns what the runtime can make of a collider, in the world at rest. It has no tapered capsule, so
// unless that is to stay whole it becomes a few of different radii. VRM 0.x has only spheres.
func (l *layout) shapesOf(c *rig.Collider, whole bool) []springbone.Shape {
	world, scale := anim.IdentityAffine(), 1.0
	if node, ok := l.program.Skeleton().Lookup(c.Bone); ok {
		world, scale = l.program.Skeleton().RestWorld()[node], vrm.MeanScale(l.program.Skeleton(), node)
	}
	from, radius := world.Point(c.Center), c.Radius*scale
	switch normal := world.Vector(c.Normal).Unit(); {
	case c.Shape == "plane" && l.legacy:
		center := from.AddScaled(normal, -vrm.PlaneRadius)
		return []springbone.Shape{{A: center, B: center, Radius: vrm.PlaneRadius}}
	case c.Shape == "plane":
		return []springbone.Shape{{A: from, B: normal, Plane: true}}
	case c.Shape == "sphere":
		return []springbone.Shape{{A: from, B: from, Radius: radius, Inside: c.Inside}}
	}
	to, taper := world.Point(c.End), cmp.Or(c.EndRadius, c.Radius)*scale-radius
	const mostSpheres, radiusStep = 8, 0.2 // the step is a share of the largest radius
	thickest, pieces := max(radius, radius+taper, tiny), 1.0
	switch {
	case l.legacy:
		pieces = min(math.Ceil(from.Dist(to)/thickest)+1, mostSpheres)
	case !whole && !c.Inside:
		pieces = max(math.Ceil(math.Abs(taper)/thickest/radiusStep), 1)
	}
	shapes := make([]springbone.Shape, int(pieces))
	for i := range shapes {
		start, end := float64(i)/pieces, float64(i+1)/pieces
		if l.legacy {
			start = float64(i) / max(pieces-1, 1)
			end = start
		}
		shapes[i] = springbone.Shape{
			A: from.Lerp(to, start), B: from.Lerp(to, end), Radius: radius + taper*(start+end)/2, Inside: c.Inside,
		}
	}
	return shapes
}

// makeRoom thins a shape, and a chain's joints, until they no longer overlap at rest: the runtime would push them
// out of their modelled shape. It reports whether anything is left of the shape.
func (l *layout) makeRoom(c *chain, shape *springbone.Shape) bool {
	clearance := func(index int) float64 {
		j := &l.joints[index]
		return shape.Clearance(l.skeleton.RestWorld()[j.node].Point(j.tail))
	}
	depth := 0.0
	for _, index := range c.joints {
		depth = max(depth, -clearance(index))
	}
	if depth > 0 && (shape.Plane || shape.Inside || depth > shape.Radius/2) {
		return false
	}
	shape.Radius -= depth
	for _, index := range c.joints {
		l.joints[index].clearance = max(min(l.joints[index].clearance, clearance(index)), 0)
	}
	return true
}

// addCollider hangs a shape on a node, unless the same is there already, and returns its number.
func (l *layout) addCollider(node int, shape springbone.Shape) int {
	toLocal := l.toLocal(node)
	c := vrm.Collider{Node: node, Plane: shape.Plane, Inside: shape.Inside, Radius: shape.Radius}
	c.Offset = toLocal.Point(shape.A)
	c.Tail = c.Offset
	if shape.Plane {
		c.Normal = toLocal.Vector(shape.B).Unit()
	} else if shape.A != shape.B {
		c.Capsule, c.Tail = true, toLocal.Point(shape.B)
	}
	if !slices.Contains(l.colliders, c) {
		l.colliders = append(l.colliders, c)
	}
	return slices.Index(l.colliders, c)
}

// placed returns a collider in a pose.
func placed(c *vrm.Collider, pose []anim.Affine) springbone.Shape {
	world := anim.IdentityAffine()
	if c.Node >= 0 {
		world = pose[c.Node]
	}
	if c.Plane {
		return springbone.Shape{A: world.Point(c.Offset), B: world.Vector(c.Normal).Unit(), Plane: true}
	}
	return springbone.Shape{A: world.Point(c.Offset), B: world.Point(c.Tail), Radius: c.Radius, Inside: c.Inside}
}
