package solver

import (
	"slices"

	"sinew/solver/internal/drive"
	"sinew/solver/internal/locomotion"
)

// Searches returns a take's index of frames, and the query at every sixth tick.
func (m *Motion) Searches() (index *locomotion.Index, queries [][]float64) {
	plan, states := m.origin.(*drive.Take).Trajectory()
	matcher := plan.Animator.(*locomotion.Matcher)
	for some := range slices.Chunk(states, 6) {
		queries = append(queries, matcher.Query(nil, &plan.Plan, &some[0]))
	}
	return matcher.Index, queries
}

// SharesDrive reports whether two takes were driven once between them.
func (m *Motion) SharesDrive(other *Motion) bool {
	_, a := m.origin.(*drive.Take).Trajectory()
	_, b := other.origin.(*drive.Take).Trajectory()
	return &a[0] == &b[0]
}
