package controlrig

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/suggest"
)

// Chain is one of a preset's IK chains on a body.
type Chain struct {
	Name, Target, Pole string
	// bones runs from the first to the one that reaches, twist bones included.
	bones []int
	// end is the foot or hand that it reaches with, or [anatomy.None] for its last bone's tail.
	end int

	knee int // None for a spine
	bend Range
}

// Chains returns what a preset would bend on a body, or says what the body lacks for it.
// [HeadLook] has no chains.
func Chains(s *anim.Skeleton, body *anatomy.Body, preset string) ([]Chain, error) {
	switch preset {
	case HeadLook:
		if body.Head == anatomy.None {
			return nil, lacks(preset, "a head")
		}
		return nil, nil
	case BasicSpine:
		if len(body.Spine) < 2 {
			return nil, lacks(preset, "a spine of two bones or more")
		}
		return []Chain{{Name: "spine", Target: SpineTarget, Pole: "pole_spine", bones: body.Spine, end: anatomy.None,
			knee: anatomy.None}}, nil
	case HumanoidArms:
		return limbChains(s, preset, body.Arms, "a pair of arms")
	case HumanoidLegs:
		return limbChains(s, preset, body.Legs, "a pair of legs")
	case QuadrupedLegs:
		return limbChains(s, preset, body.Legs, "two pairs of legs")
	case SpiderLegs:
		return limbChains(s, preset, body.Legs, "four pairs of legs")
	}
	return nil, fmt.Errorf("no preset %q; %s", preset, suggest.Hint(preset, Names()))
}

func lacks(preset, what string) error {
	return fmt.Errorf("%s needs %s; correct the mapping, or choose another preset", preset, what)
}

func limbChains(s *anim.Skeleton, preset string, found []anatomy.Limb, what string) (chains []Chain, err error) {
	wanted := Limbs(preset)
	if len(found) != len(wanted) {
		return nil, lacks(preset, fmt.Sprintf("%s, and the mapping has %d limbs of that kind", what, len(found)))
	}
	for i, limb := range found {
		bones := limb.Chain(s)
		if len(limb.Segments()) < 2 || !slices.Contains(bones, limb.Segments()[1]) {
			return nil, lacks(preset, fmt.Sprintf("an upper bone for %s, with a lower one below it", wanted[i].Chain))
		}
		chain := Chain{wanted[i].Chain, wanted[i].Target, wanted[i].Pole, bones, anatomy.None, anatomy.None,
			wanted[i].Bend}
		if limb.End != anatomy.None && s.Nodes[limb.End].Parent == bones[len(bones)-1] {
			chain.end = limb.End
		}
		if limb.Middle == anatomy.None {
			chain.knee = limb.Lower
		}
		chains = append(chains, chain)
	}
	return chains, nil
}

// Attach puts a stack with the chain's ik first in a rig, so that the rig's own stacks still act on
// top, and gives its joints limits. The ik has no target yet. The limits allow all that the clips do.
func (c *Chain) Attach(r *rig.Rig, s *anim.Skeleton, clips []*anim.Clip) {
	last := c.bones[len(c.bones)-1]
	if c.end != anatomy.None && s.Nodes[last].Tail != s.Nodes[c.end].Rest.Translation {
		r.BoneSettings(s, last).Tail = s.Nodes[c.end].Rest.Translation
	}
	limit := func(bone int, limits Limits) {
		limits = widened(limits, anim.XYZ(), turnsOf(s, clips, bone))
		if limits != (Limits{}) {
			NarrowIK(r.BoneSettings(s, bone), limits)
		}
	}
	ik := NewIK(len(c.bones), "", "")
	ik.Target = nil
	if c.Target == SpineTarget {
		ik.UseTwistBones = false
		for _, bone := range c.bones {
			limit(bone, SpineLimits())
		}
	} else if c.knee != anatomy.None {
		limit(c.knee, kneeLimits(s, clips, c.knee, c.bend))
	}
	stack := rig.NewStack(c.Name, s, []int{last})
	stack.Constraints = []rig.Constraint{ik}
	r.Stacks = slices.Insert(r.Stacks, 0, stack)
}

// turnsOf lists a bone's rotations from rest: none, and then each key's.
func turnsOf(s *anim.Skeleton, clips []*anim.Clip, bone int) []anim.Quat {
	turns, back := []anim.Quat{anim.IdentityQuat()}, s.Nodes[bone].Rest.Rotation.Inverse()
	for _, clip := range clips {
		if track := rotationTrack(clip, bone); track != nil {
			for _, time := range track.Times {
				turns = append(turns, back.Mul(track.QuatAt(float64(time))))
			}
		}
	}
	return turns
}

func rotationTrack(clip *anim.Clip, bone int) *anim.Track {
	if at := slices.IndexFunc(clip.Tracks, func(t anim.Track) bool {
		return t.Node == bone && t.Path == anim.Rotation
	}); at >= 0 {
		return &clip.Tracks[at]
	}
	return nil
}

// widened returns limits, in whole degrees, that hold some turns with room to spare. An angle
// that goes most of the way round is left free.
func widened(limits Limits, order anim.EulerOrder, turns []anim.Quat) (wide Limits) {
	const spare, widest = 5, 175
	var middle [3]float64
	for axis, limit := range limits {
		if limit != nil {
			wide[axis], middle[axis] = new(*limit), (limit[0]+limit[1])/2*rig.Degree
		}
	}
	for _, turn := range turns {
		for axis, angle := range order.AnglesNear(turn, anim.VecOf(middle)).Scale(1 / rig.Degree).Array() {
			if limit := wide[axis]; limit != nil {
				*limit = Range{math.Floor(min(limit[0], angle-spare)), math.Ceil(max(limit[1], angle+spare))}
			}
			if math.Abs(angle) > widest {
				wide[axis] = nil
			}
		}
	}
	return wide
}

// kneeLimits bounds the axis that a joint is seen to bend about, if that is one of its own.
func kneeLimits(s *anim.Skeleton, clips []*anim.Clip, knee int, bend Range) (limits Limits) {
	const aligned, leastBend = 0.9, 0.1
	node := &s.Nodes[knee]
	above, along := node.Rest.Rotation.Inverse().Rotate(node.Rest.Translation).Unit(), node.Tail.Unit()
	var sum anim.Vec3
	most := 0.0
	for _, turn := range turnsOf(s, clips, knee) {
		normal := above.Cross(turn.Rotate(along))
		sum, most = sum.Add(normal), max(most, normal.Len())
	}
	for axis, part := range sum.Unit().Array() {
		if math.Abs(part) > aligned && most > leastBend {
			rest := math.Atan2(above.Cross(along).Dot(sum.Unit()), above.Dot(along)) / rig.Degree
			limits[axis] = new(Hinge{Sign: math.Copysign(1, part), Rest: rest}.FromRest(bend))
		}
	}
	return limits
}
