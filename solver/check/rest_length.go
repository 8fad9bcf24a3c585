package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding { return s.eachOperation(s.wrongRestLength) })
}

func (s *subject) wrongRestLength(op *solver.Operation) (Finding, bool) {
	const nothing, mostStretch = 1e-3, 1.5
	c, ok := s.constraint(op).(*rig.StretchTo)
	if !ok || c.RestLength.Property != "" {
		return Finding{}, false
	}
	given, measured, own := c.RestLength.At(op.Place), s.distanceAtRest(op, c), s.skeleton.Nodes[op.Node].Tail.Len()
	var f Finding
	switch {
	case given < nothing*own && (given > 0 || measured < nothing*own):
		f = s.finding("rest-length", Warning, op, "%s on %s has a rest length of 0, so no stretch can be worked out. "+
			"Its target must not start at the bone's head.", s.title(op), s.name(op.Node))
		f.Cause = "zero"
	case given > 0 && measured > nothing*own && max(given/measured, measured/given) > mostStretch:
		f = s.finding("rest-length", Note, op, "%s stretches %s to %.2g times its length even at rest, because its "+
			"rest length is %.3g and its target is %.3g away.",
			s.title(op), s.name(op.Node), measured/given, given, measured)
		f.Cause = "mismatch"
	default:
		return Finding{}, false
	}
	f.remedies = []remedy{editing("Reset the rest length", func(r *rig.Rig) bool {
		constraintIn[*rig.StretchTo](r, op).RestLength = s.restLengths(op.Stack, c, nothing)
		return true
	})}
	return f, true
}

// distanceAtRest returns how far away a bone's target is, in the bone's own units.
func (s *subject) distanceAtRest(op *solver.Operation, c *rig.StretchTo) float64 {
	target, ok := s.skeleton.Lookup(c.Target.At(op.Place))
	if !ok {
		return 0
	}
	rest := s.skeleton.RestWorld()
	into, _ := rest[op.Node].Inverse()
	return into.Point(rest[target].Point(s.skeleton.Nodes[target].Tail.Scale(c.HeadTail.At(op.Place)))).Len()
}

// restLengths leaves each bone's to be measured, or gives it the bone's own length where that would give nothing.
func (s *subject) restLengths(stack int, c *rig.StretchTo, nothing float64) rig.Number {
	var lengths []float64
	total := 0.0
	for _, place := range s.rig.Stacks[stack].Places(s.skeleton) {
		node, _ := s.skeleton.Lookup(s.rig.Stacks[stack].Bones[place.Index])
		length := s.skeleton.Nodes[node].Tail.Len()
		if s.distanceAtRest(&solver.Operation{Node: node, Place: place}, c) >= nothing*length {
			length = 0
		}
		lengths, total = append(lengths, rig.Round(length, rig.Decimals(5, length))), total+length
	}
	if len(lengths) == 1 || total == 0 {
		return rig.Constant(lengths[0])
	}
	return rig.Number{PerBone: lengths}
}
