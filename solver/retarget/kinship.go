package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/retarget/figure"
)

// SameSkeleton reports whether two skeletons that [Clips] accepts are one, but for units and numbering: each
// bone that the clips turn is in both, and lies where its parent has it in the other.
func SameSkeleton(clips []*anim.Clip, from, to *anim.Skeleton) bool {
	f := &fit{from: from, to: to, matched: match(from, to), ratio: 1}
	f.skinned = slices.ContainsFunc(to.Nodes, func(n anim.Node) bool { return n.Joint })
	if f.measure() != nil {
		return false
	}
	slides := make([]bool, len(from.Nodes))
	for _, clip := range clips {
		for i := range clip.Tracks {
			track := &clip.Tracks[i]
			if f.matched[track.Node] < 0 && from.Nodes[track.Node].Joint {
				return false
			}
			rest := from.Nodes[track.Node].Rest.Translation
			slides[track.Node] = slides[track.Node] ||
				track.Path == anim.Translation && !clipedit.StaysNear(track, rest.Value(), 0.01*rest.Len())
		}
	}
	for node, target := range f.matched {
		if !f.inner(node) || slides[node] {
			continue
		}
		sourceParent, goalParent := parentWorld(from, node), parentWorld(to, target)
		source := from.Nodes[node].Rest.Translation.Mul(sourceParent.Scale()).Scale(f.ratio)
		if source.Dist(to.Nodes[target].Rest.Translation.Mul(goalParent.Scale())) > 10*same*to.Size() {
			return false
		}
	}
	return true
}

// SharesBones reports whether the two characters' limbs have the same names and axes, so that [Clips] poses
// them rightly, whatever their proportions.
func (m *Map) SharesBones() bool {
	const mostTurned = 25 * math.Pi / 180
	for place := range m.Target.Limbs {
		s, t := &m.Source.Limbs[place], &m.Target.Limbs[place]
		if !s.Exists() || !t.Exists() {
			continue
		}
		for _, bone := range s.Segments {
			namesake := m.named[bone]
			if !slices.Contains(t.Segments, namesake) {
				return false
			}
			source, target := m.Source.Stance[bone].Rotation(), m.Target.Stance[namesake].Rotation()
			if m.Target.Upright && source.Angle(target) > mostTurned {
				return false
			}
		}
	}
	return true
}

// SameBuild reports whether the two have the same proportions, so that every joint goes where the source's does.
func (m *Map) SameBuild() bool { return m.twin != nil }

// OntoItself returns the map that only applies [Options] to a character's own clips.
func OntoItself(f *figure.Figure) *Map {
	m, _ := NewMap(f, f) // a figure is its own twin
	return m
}
