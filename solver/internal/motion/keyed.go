package motion

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// keys is what the rig adds to one motion.
type keys struct {
	layout     *eval.Layout
	properties []propertyKeys
	nodes      []nodeKeys
	influences []influenceKeys
	overrides  []override
	// baked has the channels of the operations whose results the motion holds.
	baked []eval.Channel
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
	channel   eval.Channel
	influence eval.Number
	keys      []rig.ValueKey
}

type override struct {
	property int
	eval.Retuning
}

// WithKeys lays the rig's keys, influences and overrides over the source of the motion with a given number. It leaves
// out the keys on the nodes where they are baked already.
func WithKeys(g *eval.Graph, source eval.Source, index int, settings *rig.ClipSettings,
	baked func(node int) bool) eval.Source {
	k := &keys{layout: &g.Layout}
	for _, track := range settings.Properties {
		if len(track.Keys) > 0 {
			k.properties = append(k.properties, propertyKeys{g.Layout.Property(track.Property), track.Keys})
		}
	}
	for i := range settings.Tracks {
		track := &settings.Tracks[i]
		place := g.Node(track.Node)
		if baked(place) {
			continue
		}
		if !g.ActsAsControl(place) {
			place = len(g.Skeleton.Nodes) + slices.Index(g.Layout.Offsets, place)
		}
		k.nodes = append(k.nodes, nodeKeys{place, track})
	}
	for _, op := range g.Operations {
		if slices.Contains(op.BakedIn, index) {
			k.baked = append(k.baked, op.BakedChannel)
		}
		if op.Channel == eval.NoChannel {
			continue
		}
		clips := op.Constraint.Base().Clips
		own := slices.IndexFunc(clips, func(c rig.ClipInfluence) bool { return g.MotionIndex(c.Clip) == index })
		entry := influenceKeys{channel: op.Channel, influence: op.Influence}
		if own >= 0 {
			entry.keys = clips[own].Keys
			if clips[own].Influence != nil {
				entry.influence = g.BindNumber(clips[own].Influence, op.Place, 0, 1)
			}
		}
		if own >= 0 || op.Influence.Property >= 0 && len(k.properties) > 0 {
			k.influences = append(k.influences, entry)
		}
	}
	for _, o := range g.Layout.Overrides {
		if own := o.ByMotion[index]; own != eval.Untuned {
			k.overrides = append(k.overrides, override{o.Property, own})
		}
	}
	if len(k.properties)+len(k.nodes)+len(k.influences)+len(k.overrides)+len(k.baked) == 0 {
		return source
	}
	return &keyedSource{source, k}
}

type keyedSource struct {
	eval.Source
	keys *keys
}

func (s *keyedSource) NewSampler() eval.Sampler {
	return &keyedSampler{s.keys, s.Source.NewSampler(), s.Timing()}
}

type keyedSampler struct {
	*keys
	eval.Sampler
	timing anim.Timing
}

func (s *keyedSampler) Sample(time float64, dst anim.Pose, only eval.Subset) {
	s.Sampler.Sample(time, dst, only)
	time, _ = s.timing.Wrap(time)
	properties := s.layout.PropertiesOf(dst)
	for _, k := range s.properties {
		properties[k.property] = rig.ValueAt(k.keys, time)
	}
	for _, o := range s.overrides {
		properties[o.property], properties[o.property+1] = o.Factor, o.Offset
	}
	for _, k := range s.nodes {
		dst.Local[k.place] = dst.Local[k.place].Offset(k.track.At(time))
	}
	for _, channel := range s.baked {
		dst.Channels[channel] = 1
	}
	for i := range s.influences {
		k := &s.influences[i]
		dst.Channels[k.channel] = k.influence.At(properties)
		if len(k.keys) > 0 {
			dst.Channels[k.channel] *= rig.ValueAt(k.keys, time)
		}
	}
}
