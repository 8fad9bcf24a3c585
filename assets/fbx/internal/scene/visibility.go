package scene

import (
	"slices"

	"sinew/solver/anim"
)

const visibility = "Visibility"

// sampleVisibility adds a node's switch to the take, if that ever leaves it otherwise than it is at rest.
// Exporters that bake a take key it on every node.
func (s *sampler) sampleVisibility(node int) {
	m := s.motionOf(target{s.sources[node].Object, visibility})
	if m == nil {
		return
	}
	rest := s.sources[node].Number(visibility, 1)
	track := anim.Track{Node: node, Path: anim.Weights, Interpolation: anim.Step}
	times := s.sampleTimes(s.take, nil, m)
	for i, time := range times {
		shown := float32(1)
		if m.at(s.take.start+time, anim.Vec3{X: rest}, translation, anim.XYZ()).X == 0 {
			shown = 0
		}
		if i == 0 || i == len(times)-1 || shown != track.Values[len(track.Values)-1] {
			track.Times, track.Values = append(track.Times, float32(time)), append(track.Values, shown)
		}
	}
	if slices.ContainsFunc(track.Values, func(shown float32) bool { return shown == 0 != s.Nodes[node].Invisible }) {
		s.switches = append(s.switches, track)
	}
}
