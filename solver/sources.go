package solver

import (
	"slices"

	"sinew/solver/internal/drive"
)

// Source is one clip's part in a motion at some moment. A value that clips key is, in the motion,
// its rest value plus each source's Weight times the clip's difference from rest at its Time.
type Source struct {
	// Clip is the number of the model's clip, and Time is within its first pass.
	Clip         int
	Time, Weight float64
}

// Sources returns a function that says which clips play at a time, for values outside the pose
// that must be blended as the bones are. The values belong to some nodes, or to none: a masked
// layer gives them its largest share of those.
func (m *Motion) Sources(nodes []int) func(time float64) []Source {
	find := m.sources(m.newSampler(), nodes)
	return func(time float64) []Source {
		return slices.DeleteFunc(find(time), func(s Source) bool { return s.Weight == 0 })
	}
}

type sourceFinder func(time float64) []Source

// sources mirrors what each of a motion's samplers does to morph weights.
func (m *Motion) sources(s sampler, nodes []int) sourceFinder {
	if m.Clip >= 0 {
		return func(time float64) []Source {
			time, _ = m.Timing().Wrap(time)
			return []Source{{m.Clip, time, 1}}
		}
	}
	switch s := s.(type) {
	case *keyedSampler:
		return m.sources(s.inner, nodes)
	case *layerSampler:
		return s.sources(nodes)
	case *sequenceSampler:
		return s.sources(nodes)
	case *poser:
		return s.sources(nodes)
	}
	return func(float64) []Source { return nil }
}

func reweighted(sources []Source, by float64) []Source {
	for i := range sources {
		sources[i].Weight *= by
	}
	return sources
}

func crossfaded(from, to []Source, share float64) []Source {
	return append(reweighted(from, 1-share), reweighted(to, share)...)
}

func (s *layerSampler) sources(nodes []int) sourceFinder {
	finders, shares := make([]sourceFinder, len(s.layers)), make([]float64, len(s.layers))
	for i := range s.layers {
		l := &s.layers[i]
		finders[i] = l.motion.sources(l.sampler, nodes)
		if l.mask == nil {
			shares[i] = l.weight
		}
		for _, node := range nodes {
			shares[i] = max(shares[i], l.localShare[node])
		}
	}
	return func(time float64) (sources []Source) {
		if !s.repeats {
			time, _ = s.timing.Wrap(time)
		}
		for i := range s.layers {
			l := &s.layers[i]
			own := finders[i](l.start + time*l.speed)
			if !l.additive {
				sources = crossfaded(sources, own, shares[i])
				continue
			}
			sources = append(sources, reweighted(own, shares[i])...)
			if !l.fromRest {
				sources = append(sources, reweighted(finders[i](l.motion.Timing().Start), -shares[i])...)
			}
		}
		return sources
	}
}

func (s *sequenceSampler) sources(nodes []int) sourceFinder {
	finders := make([]sourceFinder, len(s.strips))
	for i := range s.strips {
		finders[i] = s.strips[i].motion.sources(s.samplers[i], nodes)
	}
	return func(time float64) []Source {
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
		return crossfaded(finders[i-1](s.strips[i-1].clock(time)), own, u*u*(3-2*u))
	}
}

func (s *poser) sources(nodes []int) sourceFinder {
	finders := make([]sourceFinder, len(s.plan.motions))
	play := func(p drive.Play, later float64) []Source {
		if finders[p.Clip] == nil {
			finders[p.Clip] = s.program.motion(s.plan.motions[p.Clip]).Sources(nodes)
		}
		study := s.plan.studies[p.Clip]
		return finders[p.Clip](study.start + study.Wrap(p.Time+later*p.Rate))
	}
	return func(time float64) []Source {
		now, _, fraction := s.around(time * TickRate)
		sources := play(now.Plays[0], fraction*tickSeconds)
		if now.Share > 0 {
			sources = crossfaded(sources, play(now.Plays[1], fraction*tickSeconds), now.Share)
		}
		for cut := &now.Cut; cut.Tick > s.moments[0].Tick; cut = &s.moments[cut.Tick-1-s.moments[0].Tick].Cut {
			elapsed := (float64(now.Tick-cut.Tick) + fraction) * tickSeconds
			if elapsed >= s.plan.settings.BlendTime {
				break
			}
			left, _ := drive.Fade(elapsed / s.plan.settings.BlendTime)
			sources = crossfaded(sources, play(cut.From, 0), left)
		}
		return sources
	}
}
