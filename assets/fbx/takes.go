package fbx

import (
	"math"
	"slices"

	"sinew/assets/fbx/internal/bakemark"
	"sinew/assets/fbx/internal/curve"
	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// How a key moves on to the next.
const (
	heldKey     = 0x2
	straightKey = 0x4
)

var (
	axisChannels   = []string{"d|X", "d|Y", "d|Z"}
	weightChannels = []string{"d|" + weightProperty}
)

func (s *scene) addTakes(motions []motion) {
	for i := range motions {
		m := &motions[i]
		stack, stackID := s.object("AnimationStack", "AnimStack", "", m.name)
		p := addProperties(stack)
		for _, span := range [...]string{"Local", "Reference"} {
			p.time(span+"Start", m.ticks(m.start))
			p.time(span+"Stop", m.ticks(m.end))
		}
		if len(m.baked) > 0 {
			mark := bakemark.Encode(m.baked, func(node int) string { return s.nodes[node].name })
			p.extras([]neutral.Extra{{Name: bakemark.Property, Text: mark}})
		}
		if m.formerName != "" {
			p.extras([]neutral.Extra{{Name: bakemark.FormerName, Text: m.formerName}})
		}
		p.extras(m.extras)
		// Blender would add another name to the action's
		_, layer := s.object("AnimationLayer", "AnimLayer", "", m.name)
		s.connect(layer, stackID)
		for _, c := range m.channels {
			if path := c.track.Path; path != anim.Weights {
				id := s.addCurves(m, s.curvesOf(c, [...]string{"T", "R", "S"}[path], axisChannels))
				s.connect(id, layer)
				s.drive(id, s.nodes[c.track.Node].id, transformProperties[path])
				continue
			}
			for _, shown := range s.meshes {
				if shown.node == c.track.Node {
					id := s.addCurves(m, s.curvesOf(c, weightProperty, weightChannels))
					s.connect(id, layer)
					s.drive(id, shown.channels[c.target], weightProperty)
				}
			}
		}
		s.addBindings(m, layer)
	}
}

// curves is the keys of one property in one take. Their values are multiplied by factor.
type curves struct {
	name          string
	components    []string
	keys          []curve.Key
	interpolation anim.Interpolation
	factor        float64
}

func (s *scene) curvesOf(c channel, name string, components []string) curves {
	return curves{name, components, c.keys, c.track.Interpolation, s.factor(c.track.Path)}
}

// addCurves writes a curve for each component, and returns the node that joins them.
func (s *scene) addCurves(m *motion, c curves) objectID {
	// Tangent slopes of 0, and two weights of a third, packed. Straight keys ignore them, but must have them.
	tangents := record.Array([]float32{0, 0, math.Float32frombits(3333<<16 | 3333), 0})
	flags := int32(straightKey)
	if c.interpolation == anim.Step {
		flags = heldKey
	}
	times := make([]int64, len(c.keys))
	for i, key := range c.keys {
		times[i] = m.ticks(key.Time)
	}
	joined, id := s.object("AnimationCurveNode", "AnimCurveNode", "", c.name)
	defaults := addProperties(joined)
	for axis, component := range c.components {
		values := make([]float32, len(c.keys))
		for i, key := range c.keys {
			values[i] = float32(key.Value.Array()[axis] * c.factor)
		}
		defaults.number(component, float64(values[0]))
		kept := times
		if len(times) > 2 && !slices.ContainsFunc(values, func(v float32) bool { return v != values[0] }) {
			kept, values = []int64{times[0], times[len(times)-1]}, values[:2]
		}
		object, curveID := s.object("AnimationCurve", "AnimCurve", "", "")
		object.Add("Default", record.Double(float64(values[0])))
		object.Add("KeyVer", record.Int(4008))
		object.Add("KeyTime", record.Array(kept))
		object.Add("KeyValueFloat", record.Array(values))
		object.Add("KeyAttrFlags", record.Array([]int32{flags}))
		object.Add("KeyAttrDataFloat", tangents)
		object.Add("KeyAttrRefCount", record.Array([]int32{int32(len(kept))}))
		s.drive(curveID, id, component)
	}
	return id
}
