package check

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/inspect"
	"sinew/solver/rig"
)

func init() { motionRules = append(motionRules, watchContacts) }

// watchContacts follows the deepest bone of each spring constraint.
func watchContacts(t *motionCheck) {
	noticeable := t.skeleton.Size() / 100
	var bones []inspect.SprungBone
	gathered := math.NaN()
	for _, springs := range t.collidingSprings() {
		var deepest inspect.SprungBone
		var op *solver.Operation
		t.watch(nil, func() float64 {
			if gathered != t.time {
				bones, gathered = t.tracer.SprungBones(bones[:0]), t.time
			}
			deepest = inspect.SprungBone{}
			for _, bone := range bones {
				if bone.Depth <= max(deepest.Depth, noticeable) {
					continue
				}
				if at := slices.IndexFunc(springs, func(i int) bool {
					return t.ops[i].Node == bone.Node && t.now[i].Influence > 0
				}); at >= 0 {
					deepest, op = bone, &t.ops[springs[at]]
				}
			}
			return deepest.Depth
		}, func() Finding { return t.describeContact(op, deepest) })
	}
}

// collidingSprings lists the operations of each spring constraint that has anything to keep out of.
func (s *subject) collidingSprings() [][]int {
	var all [][]int
	for i := range s.ops {
		op := &s.ops[i]
		c, ok := s.constraint(op).(*rig.Spring)
		if !ok || !c.CollideGround && (!c.Collide || len(s.rig.Colliders) == 0) {
			continue
		}
		at := slices.IndexFunc(all, func(own []int) bool { return s.constraint(&s.ops[own[0]]) == s.constraint(op) })
		if at < 0 {
			at, all = len(all), append(all, nil)
		}
		all[at] = append(all[at], i)
	}
	return all
}

func (t *motionCheck) describeContact(op *solver.Operation, bone inspect.SprungBone) Finding {
	obstacle, verb := "the ground", "sinks %.3g into"
	if bone.Collider >= 0 {
		c := &t.rig.Colliders[bone.Collider]
		obstacle = fmt.Sprintf("collider %d", bone.Collider)
		if c.Name != "" {
			obstacle = fmt.Sprintf("the collider %q", c.Name)
		}
		if c.Inside && c.Shape != "plane" {
			verb = "strays %.3g out of"
		}
	}
	why := "its cone limit, its links or another collider leave it no room"
	var remedies []remedy
	if len(t.below(op)) > 0 {
		why, remedies = t.overrider(op)
	} else if !t.alwaysFull(op) {
		why = "an influence below 1 applies only part of the push"
	}
	f := t.finding("collider-penetration", Warning, op, "%s %s %s, because %s.",
		t.name(bone.Node), fmt.Sprintf(verb, bone.Depth), obstacle, why)
	f.remedies = remedies
	return f
}
