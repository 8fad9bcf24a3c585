package bake

import (
	"cmp"

	"sinew/solver/anim"
)

// markedClip returns the clip to write for a motion, saying which of the rig's work it holds, so that
// a later bake does not add that again. A bone whose tracks are left out holds none.
func (b *baking) markedClip(index int) *anim.Clip {
	m, clip := b.motions[index], *b.outputs[index].clip
	var changed []int
	for _, property := range m.changed {
		changed = append(changed, property.Node)
	}
	keyed := make([]bool, len(b.written))
	for _, track := range m.exact.Tracks {
		keyed[track.Node] = b.written[track.Node]
	}
	clip.Baked = anim.RenumberBaked(m.motion.Baked(changed), func(node int) int {
		node = b.renumbered(node)
		if node >= 0 && keyed[node] {
			return node
		}
		return -1
	})
	clip.Events, clip.BakedEvents = m.events, b.bakedEvents(m)
	former := m.motion.Name
	if m.motion.Clip >= 0 {
		former = cmp.Or(b.source.Clips[m.motion.Clip].FormerName, former)
	}
	clip.FormerName = ""
	if former != clip.Name {
		clip.FormerName = former
	}
	return &clip
}
