package physics

import (
	"sinew/solver/anim"
	"sinew/solver/terrain"
)

// Rod is a bone as a shape feels it.
type Rod struct {
	Head, Tail anim.Vec3
	Radius     float64
	// Root is where its chain hangs from, and Above the length of chain between there and Head.
	Root  anim.Vec3
	Above float64
}

// Touch is where a rod is deepest in a shape.
type Touch struct {
	// Depth is 0 or less if they are apart.
	Depth           float64
	onBone, onShape float64 // shares of their lengths
	normal          anim.Vec3
}

// Deepest finds how far a rod must move to clear a shape. A chain rooted inside the shape cannot
// leave it at once, and is asked only to head outward.
func (r *Rod) Deepest(shape *Shape) Touch {
	escape := 0.7 * r.Above
	if shape.Terrain != nil {
		return r.deepestInTerrain(shape.Terrain, escape)
	}
	if shape.Plane {
		clearance := min(r.Radius, r.Root.Sub(shape.A).Dot(shape.B)+escape)
		return Touch{onBone: 1, normal: shape.B, Depth: clearance - r.Tail.Sub(shape.A).Dot(shape.B)}
	}
	if shape.Inside {
		return r.furthestOutside(shape)
	}
	if !shape.isRound() {
		return r.deepestInStretched(shape, escape)
	}
	var t Touch
	t.onBone, t.onShape = nearestToCapsule(r.Head, r.Tail, shape.A, shape.B, shape.Taper)
	apart := r.Head.Lerp(r.Tail, t.onBone).Sub(shape.A.Lerp(shape.B, t.onShape))
	clearance := shape.radiusAt(t.onShape) + r.Radius
	if clearance <= 0 || apart.Dot(apart) >= clearance*clearance {
		return t
	}
	atRoot := nearestBall(shape.A, shape.B, shape.Taper, r.Root)
	clearance = min(clearance, r.Root.Dist(shape.A.Lerp(shape.B, atRoot))+escape+(t.onShape-atRoot)*shape.Taper)
	t.Depth = clearance - apart.Len()
	t.normal = apart.Unit()
	if t.normal == (anim.Vec3{}) {
		t.normal = r.Tail.Sub(r.Head).Perpendicular()
	}
	return t
}

// deepestInStretched finds the contact in the space where the shape is round, and measures it in the world.
func (r *Rod) deepestInStretched(shape *Shape, escape float64) Touch {
	o := NewObstacle(shape)
	t := Touch{onBone: o.nearestOn(r)}
	var height float64
	height, t.normal, t.onShape = o.Distance(r.Head.Lerp(r.Tail, t.onBone))
	if height >= r.Radius {
		return t
	}
	root, _, _ := o.Distance(r.Root)
	t.Depth = min(r.Radius, root+escape) - height
	return t
}

// nearestOn returns how far along a rod it is nearest to a capsule.
func (o *Obstacle) nearestOn(r *Rod) float64 {
	head, tail, a, b := r.Head, r.Tail, o.A, o.B
	if o.stretched {
		head, tail, a, b = o.toRound.Vector(head), o.toRound.Vector(tail), o.toRound.Vector(a), o.toRound.Vector(b)
	}
	onRod, _ := nearestToCapsule(head, tail, a, b, o.Taper)
	return onRod
}

// furthestOutside feels with the rod's tail alone, since the shape that it must stay in is convex.
// A chain rooted outside is asked only to head straight for it.
func (r *Rod) furthestOutside(shape *Shape) Touch {
	o := NewObstacle(shape)
	within, inward, onShape := o.Distance(r.Tail)
	root, _, _ := o.Distance(r.Root)
	least, _ := shape.girth()
	needed := min(r.Radius, least, root+0.9*(r.Above+r.Head.Dist(r.Tail)))
	return Touch{Depth: needed - within, onBone: 1, onShape: onShape, normal: inward}
}

// deepestInTerrain feels with the rod's tail, and with its middle, which may lie across an edge.
func (r *Rod) deepestInTerrain(ground *terrain.Placed, escape float64) Touch {
	var deepest Touch
	for _, onBone := range [...]float64{1, 0.5} {
		at := r.Head.Lerp(r.Tail, onBone)
		hit := ground.Nearest(at)
		if depth := r.Radius - hit.Clearance(at); depth > deepest.Depth {
			deepest = Touch{Depth: depth, onBone: onBone, normal: hit.Normal}
		}
	}
	if deepest.Depth > 0 {
		deepest.Depth -= max(0, r.Radius-ground.Nearest(r.Root).Clearance(r.Root)-escape)
	}
	return deepest
}

// nearestOn returns how far along the segment from a to b it is nearest to p.
func nearestOn(a, b, p anim.Vec3) float64 {
	span := b.Sub(a)
	square := span.Dot(span)
	if square == 0 {
		return 0
	}
	return anim.Clamp(p.Sub(a).Dot(span)/square, 0, 1)
}

// nearestBetween returns how far along each of two segments they are nearest to each other.
func nearestBetween(a0, a1, b0, b1 anim.Vec3) (onA, onB float64) {
	a, b := a1.Sub(a0), b1.Sub(b0)
	normal := a.Cross(b)
	onA = 1 // parallel: the tail has the most leverage
	if square := normal.Dot(normal); square > 1e-12*a.Dot(a)*b.Dot(b) {
		onA = anim.Clamp(b0.Sub(a0).Cross(b).Dot(normal)/square, 0, 1)
	}
	onB = nearestOn(b0, b1, a0.Lerp(a1, onA))
	return nearestOn(a0, a1, b0.Lerp(b1, onB)), onB
}
