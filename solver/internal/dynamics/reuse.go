package dynamics

import "slices"

// reusable finds a track in a previous run that had the same inputs as a group has now. Whole
// is whether it had the same settings too, and so the same result.
func (r *Recording) reusable(index int, previous *Recording) (old *cache, whole bool) {
	if previous == nil {
		return nil, false
	}
	g := r.dynamics.groups[index]
	for _, i := range previous.dynamics.groupsFrom[g.members[0].node] {
		was := previous.dynamics.groups[i]
		sameUpstream := slices.EqualFunc(g.upstream, was.upstream, func(a, b int) bool {
			return r.caches[a] == previous.caches[b]
		})
		if !sameUpstream || !g.hasSameInputs(was) {
			continue
		}
		sameEnds := r.from.cacheOf(index) == previous.from.cacheOf(i) &&
			r.into.cacheOf(index) == previous.into.cacheOf(i) && r.rests == previous.rests
		return previous.caches[i], sameEnds && g.hasSameSettings(was)
	}
	return nil, false
}

// cacheOf returns a group's track, or nil if there is no run.
func (r *Recording) cacheOf(index int) *cache {
	if r == nil {
		return nil
	}
	return r.caches[index]
}

func (g *group) hasSameInputs(other *group) bool {
	if !slices.Equal(g.captures, other.captures) || !slices.Equal(g.colliders, other.colliders) {
		return false
	}
	if !slices.Equal(g.centers, other.centers) || !slices.Equal(g.anchors(), other.anchors()) {
		return false
	}
	for i, s := range g.pass.Steps {
		a, b := s.Op, other.pass.Steps[i].Op
		if a.Owner != b.Owner || !a.SameIncoming(b) || g.captures[i] < 0 && !a.Same(b) {
			return false
		}
	}
	return true
}

func (g *group) hasSameSettings(other *group) bool {
	if !slices.EqualFunc(g.members, other.members, func(a, b member) bool { return a.op.Same(b.op) }) {
		return false
	}
	if g.cloth != nil {
		return g.cloth.Mesh == other.cloth.Mesh && slices.Equal(g.cloth.Under, other.cloth.Under)
	}
	return g.springs == nil ||
		slices.Equal(g.springs.Pairs, other.springs.Pairs) && slices.Equal(g.springs.Links, other.springs.Links)
}
