package check

import (
	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding {
		return s.eachOperation(func(op *solver.Operation) (Finding, bool) {
			eraser := s.eraser(op)
			if eraser == nil {
				return Finding{}, false
			}
			f := s.finding("erased", Warning, op,
				"%s has no effect on %s, because %s below it replaces all that it changes.",
				s.title(op), s.name(op.Node), s.title(eraser))
			f.remedies = []remedy{moving("Move "+s.title(op)+" below "+s.title(eraser), op, eraser)}
			return f, true
		})
	})
}

// eraser returns the later operation on a bone that leaves no trace of one, or nil.
func (s *subject) eraser(op *solver.Operation) *solver.Operation {
	if len(op.Writes) > 1 || isIK(s.constraint(op)) {
		return nil
	}
	traces := changes(s.constraint(op))
	for _, later := range s.below(op) {
		c := s.constraint(later)
		if s.alwaysOff(later) {
			continue
		}
		if len(later.Writes) > 1 {
			return nil
		}
		if traces&location != 0 && rig.TypeOf(c).Category != rig.Copying { // where a bone is decides where it points
			traces |= changes(c)
		} else if s.alwaysFull(later) {
			traces &^= replaces(c)
		}
		if traces == 0 {
			return later
		}
	}
	return nil
}
