package fbx

import (
	"slices"

	"sinew/assets/fbx/internal/curve"
	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

const visibility = "Visibility"

// switches returns the nodes, from one up to its root, that are invisible at rest or in some take.
func (s *scene) switches(node int) (nodes []int) {
	for ; node >= 0; node = s.model.Skeleton.Nodes[node].Parent {
		if s.animated(visibilityOf(node)) != nil || slices.Contains(s.model.Scene.Invisible, node) {
			nodes = append(nodes, node)
		}
	}
	return nodes
}

func visibilityOf(node int) source {
	return source{Object: neutral.Object{Kind: neutral.NodeObject, Index: node}, field: neutral.Visible}
}

func (s *scene) visibleAtRest(switches []int) bool {
	return !slices.ContainsFunc(switches, func(node int) bool { return slices.Contains(s.model.Scene.Invisible, node) })
}

// addVisibility shows a model only while a node and all above it are visible. It does not rely on
// inheritance, which importers differ in, and which a skinned mesh loses by standing at the root.
func (s *scene) addVisibility(p properties, model objectID, node int) {
	switches := s.switches(node)
	if len(switches) == 0 {
		return
	}
	p.add(visibility, visibility, "", animatable, record.Double(oneIf(s.visibleAtRest(switches))))
	var sources []source
	for _, above := range switches {
		if s.animated(visibilityOf(above)) != nil {
			sources = append(sources, visibilityOf(above))
		}
	}
	if len(sources) == 0 {
		return
	}
	s.bind(binding{model, visibility, 1, sources, func(m *motion) ([]curve.Key, anim.Interpolation) {
		steps := anim.Track{Interpolation: anim.Step}
		for _, from := range sources {
			steps.Times = append(steps.Times, s.keysOf(m, from).Times...)
		}
		slices.Sort(steps.Times)
		steps.Times = slices.Compact(steps.Times)
		return m.fit(1).Follow(&steps, func(time float64) anim.Vec3 {
			return anim.Vec3{
				X: oneIf(!slices.ContainsFunc(switches, func(above int) bool { return s.hides(m, above, time) })),
			}
		}), anim.Step
	}})
}

func (s *scene) hides(m *motion, node int, time float64) bool {
	if s.animated(visibilityOf(node)) == nil {
		return true // it is a switch, so it is invisible at rest
	}
	var value [1]float64
	s.keysOf(m, visibilityOf(node)).WeightsAt(time, value[:])
	return value[0] == 0
}

func oneIf(condition bool) float64 {
	if condition {
		return 1
	}
	return 0
}
