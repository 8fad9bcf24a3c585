package solver

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// layer is a mix's layer, bound to its motion.
type layer struct {
	motion                *Motion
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
				additive: l.Mode == "additive", fromRest: l.Reference == "rest", mask: x.program.maskOf(l),
			})
		}
	}
	return layers, nil
}

func (p *Program) maskOf(l *rig.Layer) []float64 {
	if len(l.Bones)+len(l.Except) == 0 {
		return nil
	}
	s, rise := p.skeleton, 1/float64(max(l.BlendDepth, 1))
	named := func(names []string, node int) bool {
		return slices.ContainsFunc(names, func(name string) bool { return p.node(name) == node })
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
	sampler sampler
	start   float64 // the motion's time at the mix's start
	// reference is what an additive layer is measured from.
	reference anim.Pose
	// localShare and weightShare are the mask, for each entry of a pose.
	localShare, weightShare []float64
}

type layerSampler struct {
	layout *layout
	layers []playingLayer
	timing anim.Timing
	// repeats is whether the layers all come round together, so that time need not be wrapped.
	repeats       bool
	rest, scratch anim.Pose
}

func newLayerSampler(p *Program, layers []layer, timing anim.Timing, repeats bool) sampler {
	s := &layerSampler{layout: &p.layout, timing: timing, repeats: repeats, rest: p.layout.rest, scratch: p.layout.rest.Clone()}
	for i, l := range layers {
		if l.weight == 0 || covered(layers[i+1:]) {
			continue
		}
		start := l.motion.Timing().Start
		playing := playingLayer{layer: l, sampler: l.motion.newSampler(), start: start + l.offset, reference: s.rest}
		if l.additive && !l.fromRest {
			playing.reference = s.rest.Clone()
			playing.sampler.sample(start, playing.reference, nil)
		}
		playing.localShare, playing.weightShare = p.shares(&l)
		s.layers = append(s.layers, playing)
	}
	return s
}

// shares spreads a layer's weight and mask over a pose. An offset, a morph or an influence goes
// with its node; properties belong to none, and a masked layer leaves them.
func (p *Program) shares(l *layer) (local, weights []float64) {
	of := func(node int) float64 {
		if l.mask == nil {
			return l.weight
		}
		return l.weight * l.mask[node]
	}
	for node := range p.skeleton.Nodes {
		local = append(local, of(node))
		weights = append(weights, slices.Repeat([]float64{of(node)}, len(p.skeleton.Nodes[node].Morphs))...)
	}
	for _, node := range p.layout.offsets {
		local = append(local, of(node))
	}
	for range p.layout.properties {
		if weights = append(weights, 0); l.mask == nil {
			weights[len(weights)-1] = l.weight
		}
	}
	weights = append(weights, make([]float64, len(p.layout.rest.Weights)-len(weights))...)
	for _, op := range p.layout.influenced {
		weights[op.channel] = of(op.owner)
	}
	for _, op := range p.layout.baked {
		weights[op.bakedChannel] = of(op.owner)
	}
	planted := p.layout.plantShares(l, of)
	copy(weights[len(weights)-len(planted):], planted)
	return local, weights
}

func (s *layerSampler) sample(time float64, dst anim.Pose, only subset) {
	if !s.repeats {
		time, _ = s.timing.Wrap(time)
	}
	if len(s.layers) == 0 || s.layers[0].weight < 1 || !s.layers[0].leads() {
		only.set(dst, s.rest)
	}
	for i := range s.layers {
		l := &s.layers[i]
		if l.weight == 1 && l.leads() {
			l.sampler.sample(l.start+time*l.speed, dst, only)
			s.layout.pace(dst, l.speed)
			continue
		}
		l.sampler.sample(l.start+time*l.speed, s.scratch, only)
		s.layout.pace(s.scratch, l.speed)
		l.apply(dst, s.scratch, only)
	}
}

// apply lays the layer's pose over dst.
func (l *playingLayer) apply(dst, pose anim.Pose, only subset) {
	for i := range only.of(dst) {
		switch share := l.localShare[i]; {
		case share == 0:
		case l.additive:
			addDifference(&dst.Local[i], &l.reference.Local[i], &pose.Local[i], share)
		default:
			dst.Local[i] = dst.Local[i].Lerp(pose.Local[i], share)
		}
	}
	for i, share := range l.weightShare {
		if l.additive {
			dst.Weights[i] += (pose.Weights[i] - l.reference.Weights[i]) * share
		} else {
			dst.Weights[i] += (pose.Weights[i] - dst.Weights[i]) * share
		}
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
	dst.Scale = dst.Scale.Mul(anim.Vec3{X: growth(from.Scale.X, to.Scale.X), Y: growth(from.Scale.Y, to.Scale.Y), Z: growth(from.Scale.Z, to.Scale.Z)})
}
