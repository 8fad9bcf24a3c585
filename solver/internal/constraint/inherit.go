package constraint

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// inheritance is what a bone takes from its parent, where that is not everything. It works in the armature's
// space, and counts the parent's scale from rest.
type inheritance struct {
	*rig.Inherit
	parent, armature int
	rest             anim.Affine
	// parentAtRest is the parent's rest rotation. Unscale takes its rest scale out of its matrix, and offset is the
	// bone's rest transform in the parent so unscaled.
	parentAtRest, unscale, offset anim.Affine
}

type inherit struct {
	owner view
	*inheritance
}

func init() {
	register(func(b *binder, c *rig.Inherit) eval.Evaluator {
		if !hasParentBone(b.Skeleton, b.Owner) {
			return eval.Idle{}
		}
		return &inherit{b.ownerInWorld(), b.inheritance(b.Owner, c)}
	})
}

func hasParentBone(s *anim.Skeleton, node int) bool { return s.Nodes[node].Parent != armature(s, node) }

// inheritanceOf returns what the rig has limited a node to by the time that the operation reads it, or nil. A local
// view must take that out again, to see the node's own pose.
func (b *binder) inheritanceOf(node int) *inheritance {
	if !hasParentBone(b.Skeleton, node) || b.Skeleton.Below(node, b.Owner) {
		return nil
	}
	for _, stack := range b.Graph.Rig.Stacks {
		for _, c := range stack.Constraints {
			if node == b.Owner && c == b.Op.Constraint {
				return nil
			}
			limit, ok := c.(*rig.Inherit)
			if ok && limit.Enabled && rig.Incomplete(c) == "" &&
				slices.ContainsFunc(stack.Bones, func(name string) bool { return b.Graph.Node(name) == node }) {
				return b.inheritance(node, limit)
			}
		}
	}
	return nil
}

func (b *binder) inheritance(node int, c *rig.Inherit) *inheritance {
	own, bone := &b.Skeleton.Nodes[node], b.armatureRest(node)
	toParent, _ := own.Rest.Affine().Inverse()
	parent := bone.rest.Mul(toParent)
	parent.T = anim.Vec3{}
	atRest := anim.IdentityAffine().Turned(parent.Rotation())
	fromParent, _ := parent.Inverse()
	fromAtRest, _ := atRest.Inverse()
	return &inheritance{
		Inherit: c, parent: b.Need(own.Parent), armature: bone.armature, parentAtRest: atRest,
		rest:    own.Rest.Affine(),
		unscale: fromParent.Mul(atRest), offset: fromAtRest.Mul(parent).Mul(own.Rest.Affine()),
	}
}

func (c *inherit) Apply(f *eval.Frame, influence float64) {
	m := c.toWorld(f, c.owner.fromRest(f.Local[c.owner.node]).Affine())
	c.owner.write(f, c.owner.basisInverse.Mul(m), influence)
}

func (c *inherit) Guide(f *eval.Frame, s *eval.Sketch) { s.LinkTo(f, c.parent) }

// toWorld returns where a pose from rest puts the bone. Its head goes with the parent in full.
func (h *inheritance) toWorld(f *eval.Frame, pose anim.Affine) anim.Affine {
	axes, scale := h.axes(f)
	m := scaled(axes.Mul(pose), scale)
	m.T = f.World[h.parent].Point(h.rest.Point(pose.T))
	return m
}

// ownPose returns the pose from rest that puts the bone where a plain one would if it inherited everything.
func (h *inheritance) ownPose(f *eval.Frame, plain anim.Affine) anim.Affine {
	axes, scale := h.axes(f)
	fromAxes, _ := axes.Inverse()
	pose := scaled(fromAxes.Mul(f.World[h.parent]).Mul(h.rest).Mul(plain), ratio(ones(), scale))
	pose.T = plain.T
	return pose
}

// axes returns the bone's axes in the world before its own pose, and a scale along them that comes after it.
func (h *inheritance) axes(f *eval.Frame) (axes anim.Affine, scale anim.Vec3) {
	toWorld := f.ParentWorld(h.armature)
	toArmature, _ := toWorld.Inverse()
	parent := h.inherited(toArmature.Mul(f.World[h.parent]).Mul(h.unscale))
	scale = ones()
	if h.InheritScale == "aligned" {
		scale, parent = parent.Scale(), unitAxes(parent)
	}
	axes = parent.Mul(h.offset)
	if h.InheritScale == "fix_shear" {
		axes = unshear(axes, 1)
	}
	return toWorld.Mul(axes), scale
}

// inherited returns as much of the parent's matrix as reaches the bone.
func (h *inheritance) inherited(parent anim.Affine) anim.Affine {
	volume, lengths := math.Abs(parent.Det()), parent.Scale()
	if !h.UseInheritRotation {
		if box := lengths.X * lengths.Y * lengths.Z; h.InheritScale != "full" && box > 0 {
			lengths = lengths.Scale(math.Cbrt(volume / box))
		}
		parent = scaled(h.parentAtRest, lengths)
	}
	switch h.InheritScale {
	case "aligned":
		return unshear(parent, 1)
	case "average":
		return scaled(unitAxes(unshear(parent, 1)), ones().Scale(math.Cbrt(volume)))
	case "none":
		return unitAxes(unshear(parent, 1))
	case "none_legacy":
		return unitAxes(parent)
	}
	return parent
}

func unitAxes(m anim.Affine) anim.Affine { return scaled(m, ratio(ones(), m.Scale())) }
