package constraint

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// ikReach is the evaluator of ik. It works in the space of the chain's parent, where uneven scale
// further up is no longer a difficulty.
type ikReach struct {
	*rig.IK
	owner, parent int
	target, pole  int // pole is -1 for none
	// nodes turn to reach the position, root first. Chain is nil if there are none.
	nodes []int
	chain *ik.Chain
	// tail is the point of the owner that reaches.
	tail       anim.Vec3
	ownerJoint ik.Joint
	// sideX and sideZ face the pole at pole angles of 0° and 90°, in the root's space.
	sideX, sideZ anim.Vec3
	// asBlender is set for Blender's solver, which stretches by scale.
	asBlender, stretches bool
	// followers are the owner's children, which move out when it stretches. TailChild is the one
	// at its tail, or -1.
	followers []int
	tailChild int

	poleAngle, softness, weight, orientWeight eval.Number
}

func (e *ikReach) Apply(f *eval.Frame, influence float64) {
	into, ok := f.ParentWorld(e.parent).Inverse()
	if !ok {
		return
	}
	target := into.Mul(f.World[e.target])
	own := e.load(f).Mul(f.Local[e.owner].Affine())
	// Without a pole, Blender's influence moves the target instead of blending the joints.
	pull := 1.0
	if e.pole < 0 {
		pull, influence = influence, 1
	}
	position := own.Point(e.tail).Lerp(target.T, pull)
	var rotation anim.Quat
	var overhang anim.Vec3 // from the chain's tip to the point that reaches
	if e.UseRotation {
		now := own.DecomposeLike(f.Local[e.owner].Scale)
		rotation = now.Rotation.Slerp(target.DecomposeLike(now.Scale).Rotation, pull)
		overhang = rotation.Rotate(now.Scale.Mul(e.tail))
	}
	if e.chain != nil && e.asBlender {
		e.chain.SolveAsBlender(&f.Limb, e.goal(f, &into, position.Sub(overhang)))
	} else if e.chain != nil {
		e.chain.Solve(&f.Limb, e.goal(f, &into, position.Sub(overhang)))
	}
	if e.UseRotation {
		e.orient(f, rotation, position, influence)
	}
	if e.chain != nil {
		e.store(f, influence)
	}
}

// load fills the frame's limb, and returns the matrix of the owner's parent in the chain's space.
func (e *ikReach) load(f *eval.Frame) anim.Affine {
	if e.chain != nil && e.endsInTail() {
		f.Limb.Load(f.Local, e.nodes, e.tail)
	} else if e.chain != nil {
		f.Limb.Load(f.Local, e.nodes, f.Local[e.owner].Translation)
	}
	return e.aboveOwner(f)
}

func (e *ikReach) aboveOwner(f *eval.Frame) anim.Affine {
	last := len(e.nodes) - 1
	if e.endsInTail() {
		last--
	}
	if last < 0 {
		return anim.IdentityAffine()
	}
	return f.Limb.World(last)
}

func (e *ikReach) goal(f *eval.Frame, into *anim.Affine, position anim.Vec3) ik.Goal {
	goal := ik.Goal{Target: position, Softness: f.Number(e.softness), Stretch: e.stretches}
	if e.pole >= 0 {
		sin, cos := math.Sincos(f.Number(e.poleAngle) * rig.Degree)
		goal.Pole, goal.Side = into.Point(f.World[e.pole].T), e.sideX.Scale(cos).AddScaled(e.sideZ, sin)
		goal.Bone = e.sideZ.Cross(e.sideX)
	}
	return goal
}

// orient gives the owner a rotation in the chain's space, once the chain is solved. If its tail
// then misses the position, the two weights share the difference.
func (e *ikReach) orient(f *eval.Frame, rotation anim.Quat, position anim.Vec3, influence float64) {
	above, local := e.aboveOwner(f), f.Local[e.owner]
	into, ok := above.Inverse()
	if !ok {
		return
	}
	own := above.Mul(local.Affine()).DecomposeLike(local.Scale)
	own.Rotation = rotation
	wanted := into.Mul(own.Affine()).DecomposeLike(local.Scale).Rotation
	if weight := f.Number(e.weight); e.UseLocation && e.UseTail && weight > 0 {
		head := local.Translation
		if e.chain != nil {
			head = f.Limb.Tip
		}
		aim := anim.Between(wanted.Rotate(local.Scale.Mul(e.tail)).Unit(), into.Point(position).Sub(head).Unit())
		wanted = wanted.Slerp(aim.Mul(wanted), weight/(weight+f.Number(e.orientWeight)))
	}
	local.Rotation = e.ownerJoint.Restrict(wanted, local.Rotation)
	f.Blend(e.owner, local, influence)
}

// store blends the solved limb into the frame.
func (e *ikReach) store(f *eval.Frame, influence float64) {
	for i, node := range e.nodes {
		f.Blend(node, f.Limb.Local[i], influence)
	}
	if !e.stretches {
		return
	}
	local := &f.Local[e.owner]
	if e.asBlender {
		if e.UseTail && e.UseRotation { // the owner's length was counted on, so it must not inherit the stretch
			local.Scale = local.Scale.Lerp(local.Scale.Scale(1/f.Limb.Growth()), influence)
		}
		return
	}
	if !e.endsInTail() {
		local.Translation = local.Translation.Lerp(f.Limb.Tip, influence)
		return
	}
	along, growth := e.tail.Unit(), influence*f.Limb.Tip.Sub(e.tail).Len()/e.tail.Len()
	for _, child := range e.followers {
		head := &f.Local[child].Translation
		*head = head.AddScaled(along, growth*head.Dot(along))
	}
	if len(e.followers) == 0 { // a leaf has no joint to move, and no child to shear
		grows := anim.Vec3{X: 1, Y: 1, Z: 1}
		if squares := along.Mul(along); max(squares.X, squares.Y, squares.Z) > 1-1e-9 {
			grows = squares
		}
		local.Scale = local.Scale.AddScaled(local.Scale.Mul(grows), growth)
	}
}
