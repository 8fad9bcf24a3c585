package solver

import (
	"slices"

	"sinew/solver/rig"
)

// hasSameSource reports whether another run's motion gives the same incoming poses, on the same skeleton.
func (r *Run) hasSameSource(other *Run) bool {
	if other == nil || other.program.library != r.program.library || other.timing != r.timing || other.program.ground != r.program.ground {
		return false
	}
	a, b := r.motion, other.motion
	return a.Label == b.Label && a.Clip == b.Clip && rig.Same(a.mix, b.mix) &&
		withoutStacks(r.program.rig).Equal(withoutStacks(other.program.rig))
}

// withoutStacks leaves out what reusable compares group by group. Any other edit solves everything again.
func withoutStacks(r *rig.Rig) *rig.Rig {
	rest := *r
	rest.Stacks, rest.Colliders, rest.Links = nil, nil, nil
	return &rest
}

// reusable finds a track in a previous run that had the same inputs as a group has now. Whole
// is whether it had the same settings too, and so the same result.
func (r *Run) reusable(index int, previous *Run) (old *track, whole bool) {
	if previous == nil {
		return nil, false
	}
	g := r.program.groups[index]
	for _, i := range previous.program.groupsFrom[g.members[0].node] {
		was := previous.program.groups[i]
		sameUpstream := slices.EqualFunc(g.upstream, was.upstream, func(a, b int) bool { return r.tracks[a] == previous.tracks[b] })
		if !sameUpstream || !g.hasSameInputs(was) {
			continue
		}
		sameEnds := r.from.track(index) == previous.from.track(i) && r.into.track(index) == previous.into.track(i) &&
			r.rests == previous.rests
		return previous.tracks[i], sameEnds && g.hasSameSettings(was)
	}
	return nil, false
}

// track returns a group's track, or nil if there is no run.
func (r *Run) track(index int) *track {
	if r == nil {
		return nil
	}
	return r.tracks[index]
}

func (g *group) hasSameInputs(other *group) bool {
	if !slices.Equal(g.captures, other.captures) || !slices.Equal(g.colliders, other.colliders) {
		return false
	}
	if !slices.Equal(g.centers, other.centers) {
		return false
	}
	for i, s := range g.pass.steps {
		a, b := s.op, other.pass.steps[i].op
		if a.owner != b.owner || g.captures[i] < 0 && !sameOperation(a, b) {
			return false
		}
	}
	return true
}

func (g *group) hasSameSettings(other *group) bool {
	if !slices.EqualFunc(g.members, other.members, func(a, b member) bool { return sameOperation(a.op, b.op) }) {
		return false
	}
	return g.springs == nil || slices.Equal(g.springs.Pairs, other.springs.Pairs) && slices.Equal(g.springs.Links, other.springs.Links)
}

func sameOperation(a, b *operation) bool {
	return a.place == b.place && slices.Equal(a.writes, b.writes) && rig.Same(a.constraint, b.constraint)
}
