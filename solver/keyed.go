package solver

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// keys is what the rig adds to one motion.
type keys struct {
	layout     *layout
	properties []propertyKeys
	nodes      []nodeKeys
	influences []influenceKeys
	// baked has the channels of the operations whose results the motion holds.
	baked []int
}

type propertyKeys struct {
	property int
	keys     []rig.ValueKey
}

type nodeKeys struct {
	place int // in a pose's Local: the control itself, or the bone's offset
	track *rig.NodeTrack
}

type influenceKeys struct {
	channel   int
	influence number
	keys      []rig.ValueKey
}

// addKeys lays the rig's keys and per-clip influences over the motion with a given number.
func (p *Program) addKeys(m *Motion, index int) {
	k := &keys{layout: &p.layout}
	for _, track := range m.settings.Properties {
		if len(track.Keys) > 0 {
			k.properties = append(k.properties, propertyKeys{p.layout.property(track.Property), track.Keys})
		}
	}
	for i := range m.settings.Tracks {
		track := &m.settings.Tracks[i]
		place := p.node(track.Node)
		if m.holdsKeys(place) {
			continue
		}
		if !p.IsControl(place) {
			place = len(p.skeleton.Nodes) + slices.Index(p.layout.offsets, place)
		}
		k.nodes = append(k.nodes, nodeKeys{place, track})
	}
	for _, op := range p.layout.influenced {
		clips := op.constraint.Base().Clips
		own := slices.IndexFunc(clips, func(c rig.ClipInfluence) bool { return p.motionIndex(c.Clip) == index })
		entry := influenceKeys{channel: op.channel, influence: op.influence}
		if own >= 0 {
			if entry.keys = clips[own].Keys; clips[own].Influence != nil {
				entry.influence = p.bindNumber(clips[own].Influence, op.place, 0, 1)
			}
		}
		if own >= 0 || op.influence.property >= 0 && len(k.properties) > 0 {
			k.influences = append(k.influences, entry)
		}
	}
	for _, op := range p.layout.baked {
		if slices.Contains(op.bakedIn, m.Clip) {
			k.baked = append(k.baked, op.bakedChannel)
		}
	}
	if len(k.properties)+len(k.nodes)+len(k.influences)+len(k.baked) > 0 {
		newInner := m.newSampler
		m.newSampler = func() sampler { return &keyedSampler{k, newInner(), m.Timing()} }
	}
}

type keyedSampler struct {
	*keys
	inner  sampler
	timing anim.Timing
}

func (s *keyedSampler) sample(time float64, dst anim.Pose, only subset) {
	s.inner.sample(time, dst, only)
	time, _ = s.timing.Wrap(time)
	properties := s.layout.propertiesOf(dst)
	for _, k := range s.properties {
		properties[k.property] = rig.ValueAt(k.keys, time)
	}
	for _, k := range s.nodes {
		dst.Local[k.place] = dst.Local[k.place].Offset(k.track.At(time))
	}
	for _, channel := range s.baked {
		dst.Weights[channel] = 1
	}
	for i := range s.influences {
		k := &s.influences[i]
		if dst.Weights[k.channel] = k.influence.at(properties); len(k.keys) > 0 {
			dst.Weights[k.channel] *= rig.ValueAt(k.keys, time)
		}
	}
}
