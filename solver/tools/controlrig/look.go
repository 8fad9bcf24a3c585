package controlrig

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AttachLook puts a stack first in a rig that makes a body's head look at a new control, which its
// neck carries. It returns where that control is in the head's space while the head is not turned by it.
func AttachLook(r *rig.Rig, s *anim.Skeleton, clips []*anim.Clip, body *anatomy.Body) anim.Vec3 {
	const distance = 0.3 // of the character's size
	head, world := &s.Nodes[body.Head], s.RestWorld()[body.Head]
	look, axis, clamp := lookAlong(world, body.Forward)
	ahead := axis.Scale(distance * s.Size() / max(world.Vector(axis).Len(), 1e-12))
	target, rest := rig.Default[rig.Control](), head.Rest.Affine()
	target.Name, target.Translation = LookTarget, rest.Point(ahead)
	if head.Parent >= 0 {
		target.Parent = s.Label(head.Parent)
	}
	r.Controls = append(r.Controls, target)
	stack := rig.NewStack("look", s, []int{body.Head})
	stack.Constraints = look.Constraints(LookTarget, 1, widened(clamp, look.order(), turnsOf(s, clips, body.Head)))
	r.Stacks = slices.Insert(r.Stacks, 0, stack)
	return ahead
}

// lookAlong picks the head's axis that is nearest to forward, and clamps about the other two.
func lookAlong(head anim.Affine, forward anim.Vec3) (look Look, axis anim.Vec3, clamp Limits) {
	axes, up := [3]anim.Vec3{head.X.Unit(), head.Y.Unit(), head.Z.Unit()}, anim.Vec3{Y: 1}
	for i := range axes {
		if math.Abs(axes[i].Dot(forward)) > math.Abs(axes[look.Aim].Dot(forward)) {
			look.Aim = i
		}
	}
	look.Nod, look.Turn = (look.Aim+1)%3, (look.Aim+2)%3
	if math.Abs(axes[look.Nod].Y) > math.Abs(axes[look.Turn].Y) {
		look.Nod, look.Turn = look.Turn, look.Nod
	}
	var unit [3]float64
	unit[look.Aim] = math.Copysign(1, axes[look.Aim].Dot(forward))
	look.Negative = unit[look.Aim] < 0
	pitch := Hinge{Sign: math.Copysign(1, axes[look.Nod].Cross(forward).Dot(up))}.FromRest(*HeadClamp()[0])
	clamp[look.Nod], clamp[look.Turn] = &pitch, HeadClamp()[1]
	return look, anim.VecOf(unit), clamp
}
