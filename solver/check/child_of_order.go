package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding { return s.eachOperation(s.lateChildOf) })
}

func (s *subject) lateChildOf(op *solver.Operation) (Finding, bool) {
	if _, ok := s.constraint(op).(*rig.ChildOf); !ok {
		return Finding{}, false
	}
	for _, above := range s.onBone[op.Node] {
		if above == op {
			break
		}
		if _, also := s.constraint(above).(*rig.ChildOf); !also && !s.alwaysOff(above) {
			f := s.finding("child-of-order", Warning, op,
				"Child Of is not at the top of the stack, so it carries the result of %s away from where that "+
					"put it.", s.title(above))
			f.remedies = []remedy{moving("Move Child Of to the top", op, above)}
			return f, true
		}
	}
	return Finding{}, false
}
