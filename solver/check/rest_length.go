package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding { return s.eachStep(s.wrongRestLength) })
}

func (s *subject) wrongRestLength(step *solver.Step) (Finding, bool) {
	const nothing, mostStretch = 1e-3, 1.5
	c, ok := s.constraint(step).(*rig.StretchTo)
	if !ok || c.RestLength.Property != "" {
		return Finding{}, false
	}
	given, measured, own := c.RestLength.At(step.Place), s.distanceAtRest(step, c), s.skeleton.Nodes[step.Node].Tail.Len()
	var f Finding
	switch {
	case given < nothing*own && (given > 0 || measured < nothing*own):
		f = s.finding("rest-length", Warning, step, "%s on %s has a rest length of 0, so no stretch can be worked out. Its target must not start at the bone's head.", s.title(step), s.name(step.Node))
		f.Cause = "zero"
	case given > 0 && measured > nothing*own && max(given/measured, measured/given) > mostStretch:
		f = s.finding("rest-length", Note, step, "%s stretches %s to %.2g times its length even at rest, because its rest length is %.3g and its target is %.3g away.",
			s.title(step), s.name(step.Node), measured/given, given, measured)
		f.Cause = "mismatch"
	default:
		return Finding{}, false
	}
	f.remedies = []remedy{editing("Reset the rest length", func(r *rig.Rig) bool {
		constraintIn[*rig.StretchTo](r, step).RestLength = s.restLengths(step.Stack, c, nothing)
		return true
	})}
	return f, true
}

// distanceAtRest returns how far away a bone's target is, in the bone's own units.
func (s *subject) distanceAtRest(step *solver.Step, c *rig.StretchTo) float64 {
	target, ok := s.skeleton.Lookup(c.Target.At(step.Place))
	if !ok {
		return 0
	}
	rest := s.skeleton.RestWorld()
	into, _ := rest[step.Node].Inverse()
	return into.Point(rest[target].Point(s.skeleton.Nodes[target].Tail.Scale(c.HeadTail.At(step.Place)))).Len()
}

// restLengths leaves each bone's to be measured, or gives it the bone's own length where that would give nothing.
func (s *subject) restLengths(stack int, c *rig.StretchTo, nothing float64) rig.Number {
	var lengths []float64
	total := 0.0
	for _, place := range s.rig.Stacks[stack].Places(s.skeleton) {
		node, _ := s.skeleton.Lookup(s.rig.Stacks[stack].Bones[place.Index])
		length := s.skeleton.Nodes[node].Tail.Len()
		if s.distanceAtRest(&solver.Step{Node: node, Place: place}, c) >= nothing*length {
			length = 0
		}
		lengths, total = append(lengths, rig.Round(length, rig.Decimals(5, length))), total+length
	}
	if len(lengths) == 1 || total == 0 {
		return rig.Constant(lengths[0])
	}
	return rig.Number{PerBone: lengths}
}
