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
	toRound, _ := shape.Stretch.Inverse()
	var t Touch
	head, tail := toRound.Vector(r.Head), toRound.Vector(r.Tail)
	t.onBone, _ = nearestToCapsule(head, tail, toRound.Vector(shape.A), toRound.Vector(shape.B), shape.Taper)
	var height float64
	height, t.normal, t.onShape = shape.height(&toRound, r.Head.Lerp(r.Tail, t.onBone))
	if height >= r.Radius {
		return t
	}
	root, _, _ := shape.height(&toRound, r.Root)
	t.Depth = min(r.Radius, root+escape) - height
	return t
}

// furthestOutside feels with the rod's tail alone, since the shape that it must stay in is convex.
// A chain rooted outside is asked only to head straight for it.
func (r *Rod) furthestOutside(shape *Shape) Touch {
	toRound, _ := shape.Stretch.Inverse()
	height, outward, onShape := shape.height(&toRound, r.Tail)
	root, _, _ := shape.height(&toRound, r.Root)
	least, _ := shape.girth()
	allowed := max(-min(r.Radius, least), root-0.9*(r.Above+r.Head.Dist(r.Tail)))
	return Touch{Depth: height - allowed, onBone: 1, onShape: onShape, normal: outward.Scale(-1)}
}

// height returns how far a point is outside a capsule, the outward normal there, and the share of the
// capsule's length at which that is. ToRound undoes its stretch.
func (s *Shape) height(toRound *anim.Affine, point anim.Vec3) (height float64, normal anim.Vec3, along float64) {
	span, offset := toRound.Vector(s.B.Sub(s.A)), toRound.Vector(point.Sub(s.A))
	along = nearestBall(anim.Vec3{}, span, s.Taper, offset)
	apart := offset.AddScaled(span, -along)
	outward := apart.Unit()
	if outward == (anim.Vec3{}) {
		outward = span.Perpendicular()
	}
	gradient := transposed(toRound, outward)
	return (apart.Len() - s.radiusAt(along)) / gradient.Len(), gradient.Unit(), along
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

func clamp01(x float64) float64 {
	switch {
	case x > 1:
		return 1
	case x > 0:
		return x
	}
	return 0
}

// nearestOn returns how far along the segment from a to b it is nearest to p.
func nearestOn(a, b, p anim.Vec3) float64 {
	span := b.Sub(a)
	square := span.Dot(span)
	if square == 0 {
		return 0
	}
	return clamp01(p.Sub(a).Dot(span) / square)
}

// nearestBetween returns how far along each of two segments they are nearest to each other.
func nearestBetween(a0, a1, b0, b1 anim.Vec3) (onA, onB float64) {
	a, b := a1.Sub(a0), b1.Sub(b0)
	normal := a.Cross(b)
	onA = 1 // parallel: the tail has the most leverage
	if square := normal.Dot(normal); square > 1e-12*a.Dot(a)*b.Dot(b) {
		onA = clamp01(b0.Sub(a0).Cross(b).Dot(normal) / square)
	}
	onB = nearestOn(b0, b1, a0.Lerp(a1, onA))
	return nearestOn(a0, a1, b0.Lerp(b1, onB)), onB
}
