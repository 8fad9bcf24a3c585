package check

import (
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

func init() { rigRules = append(rigRules, faultyActions) }

// faultyActions goes by the rig rather than its operations, since an action with no range may have none.
func faultyActions(s *subject) []Finding {
	var found []Finding
	played := append(s.program.Played(), s.asked...)
	for stack := range s.rig.Stacks {
		for index, c := range s.rig.Stacks[stack].Constraints {
			action, ok := c.(*rig.Action)
			op, hasBone := s.placeOf(stack, index)
			if !ok || !hasBone || !action.Enabled || action.Action == "" {
				continue
			}
			if which := emptyRange(action, op.Place); which != "" {
				found = append(found, s.finding("action-range", Warning, op,
					"%s cannot scrub %q, because %s. Set the two apart.", rig.Title(c), action.Action, which))
			}
			m, _ := s.program.FindMotion(action.Action)
			if (slices.Contains(played, m) || s.movesDriver(action, m)) && !s.isMutedOn(action, m) {
				found = append(found, s.finding("action-plays", Warning, op,
					"%q is both the clip of %s and a clip that plays, so there its pose is applied twice. Give the "+
						"constraint a clip of its own, or an influence of 0 on this one.", action.Action, rig.Title(c)))
			}
		}
	}
	return found
}

// emptyRange says which of an action's ranges has no width, or returns "".
func emptyRange(c *rig.Action, place rig.Place) string {
	same := func(a, b *rig.Number) bool { return a.Formula() == b.Formula() && a.At(place) == b.At(place) }
	switch {
	case same(&c.FrameStart, &c.FrameEnd):
		return "its first frame and its last are the same"
	case !c.UseEvalTime && same(&c.Min, &c.Max):
		return "the min and the max of its driver are the same"
	}
	return ""
}

// movesDriver reports whether an action's clip animates its own driver, as only one made to be played would.
func (s *subject) movesDriver(c *rig.Action, m *solver.Motion) bool {
	driver, ok := s.skeleton.Lookup(c.Target.At(rig.Place{}))
	return ok && !c.UseEvalTime && m.Playback() != nil &&
		slices.ContainsFunc(m.Playback().Closed().Tracks, func(t anim.Track) bool {
			size := len(t.Values) / len(t.Times)
			return t.Node == driver && !slices.Equal(t.Values[size:], t.Values[:len(t.Values)-size])
		})
}

func (s *subject) isMutedOn(c rig.Constraint, m *solver.Motion) bool {
	return slices.ContainsFunc(c.Base().Clips, func(own rig.ClipInfluence) bool {
		on, _ := s.program.FindMotion(own.Clip)
		return on == m && own.Influence != nil && rig.Same(*own.Influence, rig.Constant(0))
	})
}
