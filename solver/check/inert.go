package check

import (
	"fmt"

	"sinew/solver/rig"
)

func init() { rigRules = append(rigRules, inertConstraints) }

func inertConstraints(s *subject) []Finding {
	var found []Finding
	for _, inert := range s.program.Inert() {
		op, hasBone := s.placeOf(inert.Stack, inert.Constraint)
		if c, ok := s.constraint(op).(*rig.Action); ok && emptyRange(c, op.Place) != "" {
			continue
		}
		f := Finding{Code: "inert", Severity: Warning, Node: -1, Stack: inert.Stack, Constraint: inert.Constraint}
		f.Message = fmt.Sprintf("%s does nothing, because %s.", s.title(op), inert.Reason)
		if hasBone {
			f.Node, f.Bone = op.Node, s.skeleton.Label(op.Node)
		}
		found = append(found, f)
	}
	return found
}
