package rig

import (
	"fmt"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
)

// Body corrects what is recognised of the character. What it leaves out stays as recognised.
type Body struct {
	Hips  string   `rig:"hips" refers:"node" help:"The bone that carries the trunk and every limb."`
	Spine []string `rig:"spine" refers:"node" help:"The bones from above the hips to the one that bears the arms or forelegs."`
	Head  string   `rig:"head" refers:"node" help:"The head."`
	Legs  []Limb   `rig:"legs" help:"Every leg, from front to back, left before right."`
	Arms  []Limb   `rig:"arms" help:"Every arm, left before right."`
}

// Limb is the bones of a leg or an arm. Twist bones may lie between them.
type Limb struct {
	Upper  string `rig:"upper" refers:"node" help:"The thigh or the upper arm."`
	Middle string `rig:"middle" refers:"node" help:"The middle segment of an animal's leg of three."`
	Lower  string `rig:"lower" refers:"node" help:"The shin or the forearm."`
	End    string `rig:"end" refers:"node" help:"The foot or the hand. Without one the limb ends at its last segment's tail."`
}

// Filled returns b with all that it leaves out written in from what was recognised.
func (b Body) Filled(s *anim.Skeleton, found *anatomy.Body) Body {
	label := func(node int) string {
		if node == anatomy.None {
			return ""
		}
		return s.Label(node)
	}
	limbs := func(given []Limb, found []anatomy.Limb) []Limb {
		if len(given) == 0 {
			for _, l := range found {
				given = append(given, Limb{label(l.Upper), label(l.Middle), label(l.Lower), label(l.End)})
			}
		}
		return given
	}
	b = Copy(b)
	if b.Hips == "" {
		b.Hips = label(found.Hips)
	}
	if b.Head == "" {
		b.Head = label(found.Head)
	}
	if len(b.Spine) == 0 {
		b.Spine = namesOf(found.Spine, label)
	}
	b.Legs, b.Arms = limbs(b.Legs, found.Legs), limbs(b.Arms, found.Arms)
	return b
}

// Correct returns what was recognised, with b's corrections. A limb whose bones do not follow one
// another is left out, with a sentence that says so.
func (b Body) Correct(s *anim.Skeleton, found *anatomy.Body) (corrected *anatomy.Body, problems []string) {
	body := *found
	if node, ok := s.Lookup(b.Hips); ok {
		body.Hips = node
	}
	if node, ok := s.Lookup(b.Head); ok {
		body.Head = node
	}
	if spine := nodesNamed(s, b.Spine...); len(spine) > 0 {
		slices.SortFunc(spine, func(a, b int) int { return s.Depth(a) - s.Depth(b) })
		if descends(s, spine) {
			body.Spine = spine
		} else {
			problems = append(problems, "The spine's bones are not one chain, so the recognised spine is used.")
		}
	}
	correct := func(kind string, given []Limb, known []anatomy.Limb) (limbs []anatomy.Limb) {
		if len(given) == 0 {
			return known
		}
		for i, l := range given {
			if limb, ok := l.resolve(s, i, known); ok {
				limbs = append(limbs, limb)
			} else {
				problems = append(problems,
					fmt.Sprintf("%s %d is left out: it needs an upper bone, with each of the others below the one "+
						"before.", kind, i+1))
			}
		}
		return limbs
	}
	body.Legs, body.Arms = correct("Leg", b.Legs, found.Legs), correct("Arm", b.Arms, found.Arms)
	return &body, problems
}

// resolve makes the limb at a place in its list, keeping what else was known of it.
func (l Limb) resolve(s *anim.Skeleton, place int, known []anatomy.Limb) (anatomy.Limb, bool) {
	node := func(name string) int {
		found, _ := s.Lookup(name)
		return found
	}
	limb := anatomy.Limb{Pole: anatomy.None}
	if same := slices.IndexFunc(known, func(k anatomy.Limb) bool { return k.Upper == node(l.Upper) }); same >= 0 {
		limb = known[same]
	}
	limb.Side, limb.Pair = anatomy.Left, place/2
	if place%2 == 1 {
		limb.Side = anatomy.Right
	}
	limb.Upper, limb.Middle, limb.Lower, limb.End = node(l.Upper), node(l.Middle), node(l.Lower), node(l.End)
	segments := limb.Segments()
	if limb.Upper == anatomy.None || !descends(s, segments) || slices.Contains(segments, limb.End) {
		return limb, false
	}
	if limb.End != anatomy.None && s.Below(segments[len(segments)-1], limb.End) {
		return limb, false
	}
	limb.Detached = limb.End != anatomy.None && !s.Below(limb.End, segments[len(segments)-1])
	limb.Twists = slices.DeleteFunc(limb.Chain(s), func(bone int) bool { return slices.Contains(segments, bone) })
	return limb, true
}

func nodesNamed(s *anim.Skeleton, names ...string) (nodes []int) {
	for _, name := range names {
		if node, ok := s.Lookup(name); ok {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func descends(s *anim.Skeleton, nodes []int) bool {
	for i := 1; i < len(nodes); i++ {
		if !s.Below(nodes[i], nodes[i-1]) {
			return false
		}
	}
	return true
}
