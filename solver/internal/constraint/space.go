package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// view is a node seen in one of Blender's spaces.
type view struct {
	node, parent int
	// A local view is relative to rest. Any other is relative to basis, carried by the node
	// anchor, or by nothing if that is -1.
	local               bool
	rest                anim.Transform
	anchor              int
	basis, basisInverse anim.Affine
	// plain is set for glTF's own world, which needs no converting.
	plain bool
	// reorient turns a local view to another bone's rest axes.
	reorient *anim.Quat
	// inherits is set for a local view of a bone that inherits less than everything.
	inherits *inheritance

	tail anim.Vec3
	// reach is the bone's length in the world, for each unit of its local scale on each axis.
	reach anim.Vec3
}

// worldBasis returns the axes of the rig's world in glTF's.
func (b *binder) worldBasis() anim.Affine {
	if b.Graph.Rig.Up == "z" {
		return anim.Affine{X: anim.Vec3{X: 1}, Y: anim.Vec3{Z: -1}, Z: anim.Vec3{Y: 1}}
	}
	return anim.IdentityAffine()
}

// armature returns the node that a joint's skeleton hangs from, or -1.
func armature(s *anim.Skeleton, node int) int {
	if !s.Nodes[node].Joint {
		return -1
	}
	for node >= 0 && s.Nodes[node].Joint {
		node = s.Nodes[node].Parent
	}
	return node
}

// armatureRest is a node's rest pose in its armature, which is -1 for the world.
type armatureRest struct {
	armature int
	rest     anim.Affine
}

func (b *binder) armatureRest(node int) armatureRest {
	world := b.Skeleton.RestWorld()
	r := armatureRest{b.Need(armature(b.Skeleton, node)), world[node]}
	if r.armature >= 0 {
		toArmature, _ := world[r.armature].Inverse()
		r.rest = toArmature.Mul(r.rest)
	}
	return r
}

// world returns where the node would be at rest, with its armature where that is.
func (r *armatureRest) world(f *eval.Frame) anim.Affine { return f.ParentWorld(r.armature).Mul(r.rest) }

func (b *binder) view(node int, space string, custom rig.Target) view {
	s := b.Skeleton
	own := &s.Nodes[node]
	v := view{node: node, parent: own.Parent, rest: own.Rest, anchor: -1, basis: b.worldBasis(), tail: own.Tail}
	if _, ok := v.rest.Affine().Inverse(); !ok {
		v.rest.Scale = ones()
	}
	switch space {
	case "local":
		v.local = true
	case "local_owner_orient":
		turn := s.RestWorld()[b.Owner].Rotation().Inverse().Mul(s.RestWorld()[node].Rotation())
		v.local, v.reorient = true, &turn
	case "pose":
		v.anchor = b.Need(armature(s, node))
	case "local_with_parent":
		r := b.armatureRest(node)
		v.anchor, v.basis = r.armature, r.rest
	case "custom":
		v.anchor, v.basis = b.ReadWorld(b.Target(custom)), anim.IdentityAffine()
	}
	if v.local {
		v.inherits = b.inheritanceOf(node)
	}
	v.basisInverse, _ = v.basis.Inverse()
	v.plain = !v.local && v.anchor < 0 && v.basis == anim.IdentityAffine()
	v.reach = ratio(ones().Scale(s.Length(node)), v.rest.Scale)
	return v
}

// ownerInLocal binds the owner for a constraint that measures from its rest transform.
func (b *binder) ownerInLocal() view { return b.ownerIn(rig.InSpace{OwnerSpace: "local"}) }

// ownerIn binds the owner for reading and writing in a space.
func (b *binder) ownerIn(space rig.InSpace) view {
	v := b.view(b.Owner, space.OwnerSpace, space.SpaceObject)
	if !v.local {
		b.Need(b.Owner)
	}
	return v
}

// ownerInWorld binds the owner for a constraint that has no choice of space.
func (b *binder) ownerInWorld() view { return b.ownerIn(rig.InSpace{OwnerSpace: "world"}) }

// targetIn binds a target for reading in a space.
func (b *binder) targetIn(target rig.Target, spaces rig.Spaces) view {
	v := b.view(b.Target(target), spaces.TargetSpace, spaces.SpaceObject)
	if v.local {
		b.ReadLocal(v.node)
	} else {
		b.ReadWorld(v.node)
	}
	return v
}

// targetInWorld binds a target for a constraint that has no choice of space.
func (b *binder) targetInWorld(target rig.Target) view {
	return b.targetIn(target, rig.Spaces{TargetSpace: "world"})
}

// read returns the node's matrix in the view's space.
func (v *view) read(f *eval.Frame) anim.Affine { return v.readAt(f, anim.Vec3{}) }

// readAt is read with the origin moved to a point in the node's own space.
func (v *view) readAt(f *eval.Frame, origin anim.Vec3) anim.Affine {
	if !v.local {
		m := f.World[v.node]
		m.T = m.Point(origin)
		if v.plain {
			return m
		}
		if v.anchor >= 0 {
			toAnchor, _ := f.World[v.anchor].Inverse()
			m = toAnchor.Mul(m)
		}
		return v.basisInverse.Mul(m)
	}
	m := v.fromRest(f.Local[v.node]).Affine()
	m.T = m.Point(origin)
	if v.inherits != nil {
		m = v.inherits.ownPose(f, m)
	}
	if v.reorient != nil {
		back := anim.IdentityAffine().Turned(v.reorient.Inverse())
		m = anim.IdentityAffine().Turned(*v.reorient).Mul(m).Mul(back)
	}
	return m
}

// fromRest returns the offset that takes the node from rest to a local transform.
func (v *view) fromRest(t anim.Transform) anim.Transform {
	back := v.rest.Rotation.Inverse()
	return anim.Transform{
		Translation: ratio(back.Rotate(t.Translation.Sub(v.rest.Translation)), v.rest.Scale),
		Rotation:    back.Mul(t.Rotation), Scale: ratio(t.Scale, v.rest.Scale),
	}
}

// direct reports whether the view is the node's local transform from rest, with nothing to convert.
func (v *view) direct() bool { return v.local && v.inherits == nil }

// transform is read as a location, a rotation and a scale.
func (v *view) transform(f *eval.Frame) anim.Transform {
	if v.direct() && v.reorient == nil {
		return v.fromRest(f.Local[v.node])
	}
	return decompose(v.read(f), v.tail.LongAxis())
}

// toWorld returns the view's space in the world. For a local view the parent must be up to date.
func (v *view) toWorld(f *eval.Frame) anim.Affine {
	if v.inherits != nil {
		return v.inherits.toWorld(f, anim.IdentityAffine())
	}
	if v.local {
		return f.ParentWorld(v.parent).Mul(v.rest.Affine())
	}
	return f.ParentWorld(v.anchor).Mul(v.basis)
}

// toParent takes a matrix from a view that is not direct to the space of the node's parent. Under
// a parent scaled to nothing there is no way to get there.
func (v *view) toParent(f *eval.Frame, m anim.Affine) (anim.Affine, bool) {
	if v.inherits != nil {
		m = v.inherits.toWorld(f, m)
	} else if !v.plain {
		m = v.basis.Mul(m)
	}
	if v.anchor >= 0 {
		m = f.World[v.anchor].Mul(m)
	}
	inverse, ok := f.ParentWorld(v.parent).Inverse()
	return inverse.Mul(m), ok
}

// write moves the node toward a matrix in the view's space. Shear is dropped, as glTF cannot hold it.
func (v *view) write(f *eval.Frame, m anim.Affine, influence float64) {
	like, unit := f.Local[v.node].Scale, ones()
	if v.direct() {
		like, unit = ratio(like, v.rest.Scale), v.rest.Scale
	} else if inParent, ok := v.toParent(f, m); ok {
		m = inParent
	} else {
		return
	}
	result := m.DecomposeLike(like)
	kept := result.Affine()
	x, y, z := kept.X.Sub(m.X), kept.Y.Sub(m.Y), kept.Z.Sub(m.Z)
	if x.Dot(x)+y.Dot(y)+z.Dot(z) > 1e-18*result.Scale.Dot(result.Scale) {
		result = withTail(result, kept.Vector(v.tail), m.Vector(v.tail))
		lost := anim.Vec3{X: x.Len(), Y: y.Len(), Z: z.Len()}.Mul(unit).Mul(v.reach)
		f.Shear[f.Running] = influence * max(math.Abs(lost.X), math.Abs(lost.Y), math.Abs(lost.Z))
	}
	if result.Scale == (anim.Vec3{}) { // there was no rotation to find
		result.Rotation = f.Local[v.node].Rotation
		if v.direct() {
			result.Rotation = v.fromRest(f.Local[v.node]).Rotation
		}
	}
	if v.direct() {
		result = v.rest.Offset(result)
	}
	f.Blend(v.node, result, influence)
}

// withTail turns and scales a transform that has lost its shear, so that the bone still ends where it was sent.
func withTail(t anim.Transform, is, wanted anim.Vec3) anim.Transform {
	if is.Len() > wanted.Len()/10 {
		t.Rotation = anim.Between(is.Unit(), wanted.Unit()).Mul(t.Rotation)
		t.Scale = t.Scale.Scale(wanted.Len() / is.Len())
	}
	return t
}

// set is write for a location, a rotation and a scale.
func (v *view) set(f *eval.Frame, t anim.Transform, influence float64) {
	if v.direct() {
		f.Blend(v.node, v.rest.Offset(t), influence)
	} else {
		v.write(f, t.Affine(), influence)
	}
}

// move changes only the node's location.
func (v *view) move(f *eval.Frame, to anim.Vec3, influence float64) {
	result := f.Local[v.node]
	if v.local {
		result.Translation = v.rest.Translation.Add(v.rest.Rotation.Rotate(v.rest.Scale.Mul(to)))
	} else if m, ok := v.toParent(f, anim.Affine{T: to}); ok {
		result.Translation = m.T
	}
	f.Blend(v.node, result, influence)
}

// rescale multiplies the length of each of the node's axes, which is the same in every space.
func (v *view) rescale(f *eval.Frame, by anim.Vec3, influence float64) {
	result := f.Local[v.node]
	result.Scale = result.Scale.Mul(by)
	f.Blend(v.node, result, influence)
}

// point is a place along a target bone.
type point struct {
	view
	headTail eval.Number
}

func (b *binder) pointOn(target view, headTail *rig.Number) point {
	return point{target, b.Number(headTail)}
}

// matrix returns the target in its view's space, with its origin at the point.
func (p *point) matrix(f *eval.Frame) anim.Affine {
	return p.readAt(f, p.tail.Scale(f.Number(p.headTail)))
}

// position returns the point in its view's space.
func (p *point) position(f *eval.Frame) anim.Vec3 {
	if p.plain {
		return p.inWorld(f)
	}
	return p.matrix(f).T
}

// inWorld returns the point in glTF's world. Only guides may ask this of a local view.
func (p *point) inWorld(f *eval.Frame) anim.Vec3 {
	return f.World[p.node].Point(p.tail.Scale(f.Number(p.headTail)))
}

// pair is an owner and a point on its target, each in its own space.
type pair struct {
	owner  view
	target point
}

func (b *binder) pair(target rig.Target, at *rig.AtPoint, spaces rig.Spaces) pair {
	return pair{b.ownerIn(spaces.InSpace), b.pointOn(b.targetIn(target, spaces), &at.HeadTail)}
}

// Guide ties the owner to its target.
func (p *pair) Guide(f *eval.Frame, s *eval.Sketch) {
	s.Link(p.target.inWorld(f))
	s.Ghost()
}
