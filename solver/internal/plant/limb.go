package plant

import (
	"cmp"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/footing"
	"sinew/solver/internal/ik"
)

// chain is the bones that carry a foot or a hand.
type chain struct {
	// bones bend, and are listed from the top.
	bones []int
	// end is the foot, which need not hang from them; or -1 if the limb ends at its last bone's tail.
	end int
}

func (l chain) last() int { return l.bones[len(l.bones)-1] }

// tip returns the point that reaches, in the world.
func (l chain) tip(s *anim.Skeleton, world []anim.Affine) anim.Vec3 {
	if l.end >= 0 {
		return world[l.end].T
	}
	return world[l.last()].Point(s.Nodes[l.last()].Tail)
}

func limbOf(g *eval.Graph, known anatomy.Limb) chain {
	return chain{known.Chain(g.Skeleton), known.End}
}

// findLimb returns the limb that a planted bone ends, or is part of. It has no bones if nothing can carry it.
func findLimb(g *eval.Graph, owner, count int) chain {
	s := g.Skeleton
	shape, parent := ik.Anatomy{Skeleton: s, Clips: g.Character.Clips}, s.Nodes[owner].Parent
	for _, known := range g.Character.Body().Limbs() {
		limb := limbOf(g, known)
		if len(limb.bones) == 0 {
			continue
		}
		within := owner == limb.end || slices.Contains(limb.bones, owner) || limb.end >= 0 && s.Below(owner, limb.end)
		ends := owner == limb.end || owner == limb.last() && (limb.end < 0 || known.Detached)
		if within && count == 0 {
			return limb
		} else if ends {
			return chain{shape.Chain(limb.last(), count), limb.end}
		}
	}
	if parent < 0 {
		return chain{}
	}
	if count == 0 {
		count = shape.LimbCount(parent, s.Nodes[owner].Rest.Translation)
	}
	return chain{shape.Chain(parent, count), owner}
}

func footOf(g *eval.Graph, limb chain, grips bool) Foot {
	s := g.Skeleton
	f := Foot{Node: limb.end, grips: grips}
	if limb.end < 0 {
		f.Node, f.sole = limb.last(), footing.PointSole(limb.last(), s.Nodes[limb.last()].Tail)
	} else {
		f.sole = footing.FindSole(s, limb.end, g.Character.Body().Forward)
	}
	f.Length = limb.span(s, s.RestWorld())
	return f
}

// span returns how far the limb would reach if it were straight.
func (l chain) span(s *anim.Skeleton, world []anim.Affine) float64 {
	length, below := 0.0, l.tip(s, world)
	for _, bone := range slices.Backward(l.bones) {
		length, below = length+below.Dist(world[bone].T), world[bone].T
	}
	return length
}

// legOf describes the limb's joints, less those at the top that the rig locks. The chain is nil
// unless the rig limits any of them.
func legOf(g *eval.Graph, limb *chain) (footing.Leg, *ik.Chain) {
	const iterations = 100
	s, rest := g.Skeleton, g.Skeleton.RestWorld()
	shape := ik.Anatomy{Skeleton: s, Clips: g.Character.Clips}
	for len(limb.bones) > 0 {
		if top := g.IKJoint(limb.bones[0]); !top.Held() {
			break
		}
		limb.bones = limb.bones[1:]
	}
	if len(limb.bones) == 0 {
		return footing.Leg{}, nil
	}
	into, _ := rest[limb.last()].Inverse()
	tip := into.Point(limb.tip(s, rest))
	leg := footing.Leg{Bones: limb.bones, Hinges: make([]anim.Vec3, len(limb.bones))}
	twists := shape.Twists(limb.bones, tip)
	var joints []ik.Joint
	limited := false
	for i, bone := range limb.bones {
		joint := g.IKJoint(bone)
		limited = limited || joint.Restricted()
		if i > 0 && (twists[i] || isTwist(g, bone) || joint.Held()) {
			joint.Locked = [3]bool{true, true, true}
		} else if i > 0 {
			forward := rest[limb.bones[i-1]].Rotation().Inverse().Rotate(g.Character.Body().Left)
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

func isTwist(g *eval.Graph, bone int) bool {
	return slices.ContainsFunc(g.Character.Body().Limbs(), func(l anatomy.Limb) bool {
		return slices.Contains(l.Twists, bone)
	})
}
