package bake

import (
	"context"
	"math"
	"slices"

	"sinew/bake/internal/play"
	"sinew/bake/internal/verify"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
)

// playable returns a clip at its full length, with straight keys for each track that the engine
// would misplay, or would resample after it had been reduced.
func (p *prepared) playable(m *sampledMotion, clip *anim.Clip) *anim.Clip {
	clip = clipedit.MapTracks(clip, func(track *anim.Track) anim.Track {
		misplayed := slices.Contains(p.profile.misplayed, track.Interpolation)
		flips := p.profile.tidy && clipedit.FlipsSign(track)
		switch {
		case track.Interpolation == anim.Step && misplayed && clipedit.IsAnimated(track):
			return clipedit.StepToLinear(track)
		case track.Interpolation == anim.Step, clipedit.HasJumps(track):
		case flips, (misplayed || p.profile.rate > 0 && p.settings.ReducesAllTracks()) && clipedit.IsAnimated(track):
			return clipedit.Resample(track, m.frames)
		}
		return *track
	})
	return clipedit.Extend(p.model.Skeleton, clip, m.frames[0], m.frames[len(m.frames)-1])
}

// withOwnFrames returns the motion's times and those of the motion's own frames that it skips.
func (m *sampledMotion) withOwnFrames() []float32 {
	timing, first, last := m.motion.Timing(), m.times[0], m.times[len(m.times)-1]
	times := slices.Clone(m.times)
	slack := float32(clipedit.FrameSlack / max(m.rate, timing.Rate))
	from := math.Ceil((float64(first) - timing.Start) * timing.Rate)
	for frame := from; frame < from+mostFrames; frame++ {
		time := float32(timing.Start + frame/timing.Rate)
		next, _ := slices.BinarySearch(m.times, time-slack)
		if time >= last {
			break
		}
		if m.times[next] > time+slack {
			times = append(times, time)
		}
	}
	slices.Sort(times)
	return times
}

// imported returns a clip as an engine that resamples it holds it.
func (b *baking) imported(m *sampledMotion, clip *anim.Clip) *anim.Clip {
	if b.profile.rate == 0 {
		return clip
	}
	return clipedit.MapTracks(clip, func(track *anim.Track) anim.Track {
		if track.Interpolation == anim.Step || len(track.Times) == 1 {
			return *track
		}
		return clipedit.Resample(track, m.frames)
	})
}

// measureResampling finds what each motion loses against its motion at that motion's own rate.
func (b *baking) measureResampling(ctx context.Context) error {
	return parallel.Each(ctx, len(b.motions), func(ctx context.Context, i int) error {
		m, out := b.motions[i], &b.outputs[i]
		against := func(clip *anim.Clip) (verify.MaxError, error) {
			return verify.Check{
				Surface: b.body().Surface, Frames: m.frames,
				Want: play.Motion{Clip: m.reference}, Got: play.Motion{Clip: b.imported(m, clip)},
			}.MaxError(ctx)
		}
		out.total = out.worst
		lost, err := against(m.exact)
		if err != nil || lost.Distance <= max(b.tolerance/100, clipedit.Noise/10*b.model.Skeleton.Size()) {
			return err
		}
		total, err := against(out.played)
		out.resampling = lost
		if total.Distance > out.total.Distance {
			out.total = total
		}
		return err
	})
}
