package motion

import (
	"sinew/solver/inspect"
	"sinew/solver/internal/eval"
)

func (s clipSampler) ClipWeights([]int) eval.ClipWeightsAt {
	return func(time float64) []inspect.ClipWeight {
		if s.playback == nil {
			return nil
		}
		time, _ = s.playback.Wrap(time)
		return []inspect.ClipWeight{{Clip: s.index, Time: time, Weight: 1}}
	}
}

func reweighted(weights []inspect.ClipWeight, by float64) []inspect.ClipWeight {
	for i := range weights {
		weights[i].Weight *= by
	}
	return weights
}

// Crossfaded blends two lists, which it changes.
func Crossfaded(from, to []inspect.ClipWeight, share float64) []inspect.ClipWeight {
	return append(reweighted(from, 1-share), reweighted(to, share)...)
}

func (s *layerSampler) ClipWeights(nodes []int) eval.ClipWeightsAt {
	finders, shares := make([]eval.ClipWeightsAt, len(s.layers)), make([]float64, len(s.layers))
	for i := range s.layers {
		l := &s.layers[i]
		finders[i] = l.sampler.ClipWeights(nodes)
		if l.mask == nil {
			shares[i] = l.weight
		}
		for _, node := range nodes {
			shares[i] = max(shares[i], l.localShare[node])
		}
	}
	return func(time float64) (weights []inspect.ClipWeight) {
		if !s.repeats {
			time, _ = s.timing.Wrap(time)
		}
		for i := range s.layers {
			l := &s.layers[i]
			own := finders[i](l.start + time*l.speed)
			if !l.additive {
				weights = Crossfaded(weights, own, shares[i])
				continue
			}
			weights = append(weights, reweighted(own, shares[i])...)
			if !l.fromRest {
				weights = append(weights, reweighted(finders[i](l.motion.Timing().Start), -shares[i])...)
			}
		}
		return weights
	}
}

func (s *sequenceSampler) ClipWeights(nodes []int) eval.ClipWeightsAt {
	finders := make([]eval.ClipWeightsAt, len(s.strips))
	for i := range s.strips {
		finders[i] = s.samplers[i].ClipWeights(nodes)
	}
	return func(time float64) []inspect.ClipWeight {
		time = min(max(time, 0), s.end)
		i := len(s.strips) - 1
		for s.strips[i].Start > time {
			i--
		}
		own, faded := finders[i](s.strips[i].clock(time)), time-s.strips[i].Start
		if faded >= s.strips[i].Crossfade {
			return own
		}
		u := faded / s.strips[i].Crossfade
		return Crossfaded(finders[i-1](s.strips[i-1].clock(time)), own, u*u*(3-2*u))
	}
}
