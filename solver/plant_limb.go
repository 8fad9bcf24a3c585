package solver

import (
	"cmp"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/footing"
	"sinew/solver/internal/ik"
)

// plantLimb is the bones that carry a foot or a hand.
type plantLimb struct {
	// bones bend, and are listed from the top.
	bones []int
	// end is the foot, which need not hang from them; or -1 if the limb ends at its last bone's tail.
	end int
}

func (l plantLimb) last() int { return l.bones[len(l.bones)-1] }

// tip returns the point that reaches, in the world.
func (l plantLimb) tip(s *anim.Skeleton, world []anim.Affine) anim.Vec3 {
	if l.end >= 0 {
		return world[l.end].T
	}
	return world[l.last()].Point(s.Nodes[l.last()].Tail)
}

func (p *Program) limbOf(known anatomy.Limb) plantLimb {
	return plantLimb{known.Chain(p.skeleton), known.End}
}

// findLimb returns the limb that a planted bone ends, or is part of. It has no bones if nothing can carry it.
func (p *Program) findLimb(owner, count int) plantLimb {
	s := p.skeleton
	shape, parent := ik.Anatomy{Skeleton: s, Clips: p.library.clips}, s.Nodes[owner].Parent
	for _, known := range p.library.body().Limbs() {
		limb := p.limbOf(known)
		if len(limb.bones) == 0 {
			continue
		}
		within := owner == limb.end || slices.Contains(limb.bones, owner) || limb.end >= 0 && s.Below(owner, limb.end)
		ends := owner == limb.end || owner == limb.last() && (limb.end < 0 || known.Detached)
		if within && count == 0 {
			return limb
		} else if ends {
			return plantLimb{shape.Chain(limb.last(), count), limb.end}
		}
	}
	if parent < 0 {
		return plantLimb{}
	}
	if count == 0 {
		count = shape.LimbCount(parent, s.Nodes[owner].Rest.Translation)
	}
	return plantLimb{shape.Chain(parent, count), owner}
}

func (p *Program) footOf(limb plantLimb, grips bool) foot {
	s := p.skeleton
	f := foot{node: limb.end, grips: grips}
	if limb.end < 0 {
		f.node, f.sole = limb.last(), footing.PointSole(limb.last(), s.Nodes[limb.last()].Tail)
	} else {
		f.sole = footing.FindSole(s, limb.end, p.library.body().Forward)
	}
	f.length = limb.span(s, s.RestWorld())
	return f
}

// span returns how far the limb would reach if it were straight.
func (l plantLimb) span(s *anim.Skeleton, world []anim.Affine) float64 {
	length, below := 0.0, l.tip(s, world)
	for _, bone := range slices.Backward(l.bones) {
		length, below = length+below.Dist(world[bone].T), world[bone].T
	}
	return length
}

// legOf describes the limb's joints, less those at the top that the rig locks. The chain is nil
// unless the rig limits any of them.
func (p *Program) legOf(limb *plantLimb) (footing.Leg, *ik.Chain) {
	const iterations = 100
	s, rest := p.skeleton, p.skeleton.RestWorld()
	shape := ik.Anatomy{Skeleton: s, Clips: p.library.clips}
	for len(limb.bones) > 0 {
		if top := p.ikJoint(limb.bones[0]); !top.Held() {
			break
		}
		limb.bones = limb.bones[1:]
	}
	if len(limb.bones) == 0 {
		return footing.Leg{}, nil
	}
	into, _ := rest[limb.last()].Inverse()
	tip := into.Point(limb.tip(s, rest))
	leg, twists := footing.Leg{Bones: limb.bones, Hinges: make([]anim.Vec3, len(limb.bones))}, shape.Twists(limb.bones, tip)
	var joints []ik.Joint
	limited := false
	for i, bone := range limb.bones {
		joint := p.ikJoint(bone)
		limited = limited || joint.Restricted()
		if i > 0 && (twists[i] || p.isTwist(bone) || joint.Held()) {
			joint.Locked = [3]bool{true, true, true}
		} else if i > 0 {
			forward := rest[limb.bones[i-1]].Rotation().Inverse().Rotate(p.library.body().Left)
			joint.Hinge = cmp.Or(joint.Hinge, shape.Hinge(bone, shape.End(limb.bones, i, tip)), forward)
			leg.Hinges[i] = joint.Hinge
		}
		joints = append(joints, joint)
	}
	if !limited {
		return leg, nil
	}
	return leg, ik.NewChain(joints, iterations)
}

func (p *Program) isTwist(bone int) bool {
	return slices.ContainsFunc(p.library.body().Limbs(), func(l anatomy.Limb) bool { return slices.Contains(l.Twists, bone) })
}
