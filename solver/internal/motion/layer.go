package motion

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// layer is a mix's layer, bound to its motion.
type layer struct {
	motion                eval.Source
	weight, speed, offset float64
	additive, fromRest    bool
	// mask holds its share of each node; nil is all of every node.
	mask []float64
}

// leads reports whether the layer moves the whole body, and so has a say in the mix's pace.
func (l *layer) leads() bool { return !l.additive && l.mask == nil }

// layers binds the mix's layers that are heard.
func (x *mixer) layers() ([]layer, error) {
	soloed := slices.ContainsFunc(x.mix.Layers, func(l rig.Layer) bool { return l.Solo && !l.Mute })
	var layers []layer
	for i := range x.mix.Layers {
		l := &x.mix.Layers[i]
		motion, err := x.find(l.Clip)
		if err != nil {
			return nil, err
		}
		if !l.Mute && l.Solo == soloed {
			layers = append(layers, layer{
				motion: motion, weight: l.Weight, speed: cmp.Or(l.Speed, 1), offset: l.Offset,
				additive: l.Mode == "additive", fromRest: l.Reference == "rest", mask: maskOf(x.graph, l),
			})
		}
	}
	return layers, nil
}

func maskOf(g *eval.Graph, l *rig.Layer) []float64 {
	if len(l.Bones)+len(l.Except) == 0 {
		return nil
	}
	s, rise := g.Skeleton, 1/float64(max(l.BlendDepth, 1))
	named := func(names []string, node int) bool {
		return slices.ContainsFunc(names, func(name string) bool { return g.Node(name) == node })
	}
	mask := make([]float64, len(s.Nodes))
	for _, node := range s.Order() {
		parent := s.Nodes[node].Parent
		switch {
		case named(l.Except, node):
		case parent >= 0 && mask[parent] > 0:
			mask[node] = min(mask[parent]+rise, 1)
		case named(l.Bones, node):
			mask[node] = rise
		case parent < 0 && len(l.Bones) == 0:
			mask[node] = 1
		}
	}
	return mask
}

// playingLayer is a layer with a sampler's working memory.
type playingLayer struct {
	layer
	sampler eval.Sampler
	start   float64 // the motion's time at the mix's start
	// reference is what an additive layer is measured from.
	reference anim.Pose
	// These are the mask, for each entry of a pose.
	localShare, weightShare, channelShare []float64
}

type layerSampler struct {
	layers []playingLayer
	timing anim.Timing
	// repeats is whether the layers all come round together, so that time need not be wrapped.
	repeats       bool
	rest, scratch anim.Pose
}

func newLayerSampler(g *eval.Graph, layers []layer, timing anim.Timing, repeats bool) eval.Sampler {
	s := &layerSampler{timing: timing, repeats: repeats, rest: g.Layout.Rest, scratch: g.Layout.Rest.Clone()}
	for i, l := range layers {
		if l.weight == 0 || covered(layers[i+1:]) {
			continue
		}
		start := l.motion.Timing().Start
		playing := playingLayer{layer: l, sampler: l.motion.NewSampler(), start: start + l.offset, reference: s.rest}
		if l.additive && !l.fromRest {
			playing.reference = s.rest.Clone()
			playing.sampler.Sample(start, playing.reference, nil)
		}
		playing.spread(g)
		s.layers = append(s.layers, playing)
	}
	return s
}

// spread spreads the layer's weight and mask over a pose. An offset or a morph goes with its node.
func (l *playingLayer) spread(g *eval.Graph) {
	for i, node := range g.Skeleton.Nodes {
		share := l.weight
		if l.mask != nil {
			share *= l.mask[i]
		}
		l.localShare = append(l.localShare, share)
		l.weightShare = append(l.weightShare, slices.Repeat([]float64{share}, len(node.Morphs))...)
	}
	for _, node := range g.Layout.Offsets {
		l.localShare = append(l.localShare, l.localShare[node])
	}
	body := 0.0
	if l.mask == nil {
		body = l.weight
	}
	l.channelShare = g.Layout.ChannelShares(body, l.localShare, l.additive)
}

// pace tells a pose that its motion is being played at some speed.
func pace(pose anim.Pose, speed float64) {
	pose.Channels[eval.BeltX] *= speed
	pose.Channels[eval.BeltZ] *= speed
}

func (s *layerSampler) Sample(time float64, dst anim.Pose, only eval.Subset) {
	if !s.repeats {
		time, _ = s.timing.Wrap(time)
	}
	if len(s.layers) == 0 || s.layers[0].weight < 1 || !s.layers[0].leads() {
		only.Set(dst, s.rest)
	}
	for i := range s.layers {
		l := &s.layers[i]
		if l.weight == 1 && l.leads() {
			l.sampler.Sample(l.start+time*l.speed, dst, only)
			pace(dst, l.speed)
			continue
		}
		l.sampler.Sample(l.start+time*l.speed, s.scratch, only)
		pace(s.scratch, l.speed)
		l.apply(dst, s.scratch, only)
	}
}

// apply lays the layer's pose over dst.
func (l *playingLayer) apply(dst, pose anim.Pose, only eval.Subset) {
	for i := range only.Of(dst) {
		switch share := l.localShare[i]; {
		case share == 0:
		case l.additive:
			addDifference(&dst.Local[i], &l.reference.Local[i], &pose.Local[i], share)
		default:
			dst.Local[i] = dst.Local[i].Lerp(pose.Local[i], share)
		}
	}
	l.applyValues(dst.Weights, pose.Weights, l.reference.Weights, l.weightShare)
	l.applyValues(dst.Channels, pose.Channels, l.reference.Channels, l.channelShare)
}

func (l *playingLayer) applyValues(dst, values, reference, shares []float64) {
	if !l.additive {
		reference = dst
	}
	for i, share := range shares {
		dst[i] += (values[i] - reference[i]) * share
	}
}

// addDifference changes dst by a share of the way from one transform to another.
func addDifference(dst, from, to *anim.Transform, share float64) {
	dst.Translation = dst.Translation.AddScaled(to.Translation.Sub(from.Translation), share)
	dst.Rotation = dst.Rotation.Mul(anim.IdentityQuat().Slerp(from.Rotation.Inverse().Mul(to.Rotation), share))
	growth := func(from, to float64) float64 {
		if from == 0 {
			return 1
		}
		return 1 + (to/from-1)*share
	}
	dst.Scale = dst.Scale.Mul(anim.Vec3{
		X: growth(from.Scale.X, to.Scale.X), Y: growth(from.Scale.Y, to.Scale.Y), Z: growth(from.Scale.Z, to.Scale.Z),
	})
}
