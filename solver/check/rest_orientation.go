package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding { return s.eachOperation(s.mismatchedAxes) })
}

// mismatchedAxes finds a copy_rotation between bones whose axes differ at rest.
func (s *subject) mismatchedAxes(op *solver.Operation) (Finding, bool) {
	const inWorld, inLocal = 15 * rig.Degree, 30 * rig.Degree
	c, ok := s.constraint(op).(*rig.CopyRotation)
	if !ok {
		return Finding{}, false
	}
	target, _ := s.skeleton.Lookup(c.Target.At(op.Place))
	rest := s.skeleton.RestWorld()
	angle := rest[op.Node].Rotation().Angle(rest[target].Rotation())
	absolute := func(space string) bool { return space == "world" || space == "pose" }
	var f Finding
	switch {
	case absolute(c.OwnerSpace) && absolute(c.TargetSpace) && angle > inWorld:
		f = s.finding("rest-orientation", Warning, op, "%s turns %s even at rest, because its axes are %.0f° from "+
			"those of %s. To copy only the movement, use local spaces with Local Owner Orient.",
			s.title(op), s.name(op.Node), degrees(angle), s.name(target))
		f.Cause = "world"
	// An inverted axis was mapped by hand.
	case c.OwnerSpace == "local" && c.TargetSpace == "local" && angle > inLocal && !c.InvertX && !c.InvertY &&
		!c.InvertZ:
		f = s.finding("rest-orientation", Note, op,
			"%s turns %s about other axes than %s turns about, because theirs are %.0f° apart at rest.",
			s.title(op), s.name(op.Node), s.name(target), degrees(angle))
		f.Cause, f.remedies = "local", []remedy{editing("Read the target in Local Owner Orient", func(r *rig.Rig) bool {
			constraintIn[*rig.CopyRotation](r, op).TargetSpace = "local_owner_orient"
			return true
		})}
	default:
		return Finding{}, false
	}
	return f, true
}
