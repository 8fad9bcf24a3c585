package bake

import (
	"context"
	"slices"

	"sinew/bake/internal/play"
	"sinew/bake/internal/reduce"
	"sinew/bake/internal/verify"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
)

const (
	// layeringShare is the share of the tolerance that playing an undecimated layer on its base may take.
	layeringShare = 0.4
	// finestLayer is how often a layer's frames may be halved to get there.
	finestLayer = 3
)

// output is what becomes of one motion.
type output struct {
	// dense is what is reduced: the exact clip, or the additive layer that gives it.
	dense play.Motion
	// layering is how far dense is from the exact clip, between frames.
	layering float64
	// clip goes in the file. withheld has the tracks of the bones that were not chosen.
	clip, withheld *anim.Clip
	// decoded is clip as the file gives it back, and played the whole pose that results.
	decoded, played *anim.Clip
	// worst is the error of reducing and writing, which the tolerance bounds. resampling is what the
	// exact clip has lost before that, and total the two together.
	worst, resampling, total verify.MaxError
	// keys and bytes measure it in the file.
	keys, bytes int
	// allowance is the tolerance, less what a game skeleton has spent of it.
	allowance float64
	// rate is the motion's, and tightened how often it failed to verify and was given more keys.
	rate      float64
	tightened int
}

func (b *baking) reduce(ctx context.Context, done func(share float64)) error {
	b.outputs = make([]output, len(b.motions))
	// The longest go first, so that no core is left alone with one at the end.
	order, frames := make([]int, len(b.motions)), 0
	for i, m := range b.motions {
		order[i], frames = i, frames+len(m.frames)
	}
	slices.SortStableFunc(order, func(i, j int) int { return len(b.motions[j].frames) - len(b.motions[i].frames) })
	return parallel.Each(ctx, len(order), func(ctx context.Context, i int) error {
		m := b.motions[order[i]]
		weight := float64(len(m.frames)) / float64(frames)
		return b.reduceMotion(ctx, m, &b.outputs[order[i]], weight, done)
	})
}

// reduceMotion reduces a motion that has some share of all the frames.
func (b *baking) reduceMotion(
	ctx context.Context, m *sampledMotion, out *output, weight float64, done func(share float64),
) error {
	out.dense, out.rate = play.Motion{Clip: m.exact}, m.rate
	out.allowance = b.tolerance - b.skeletonShare(m)
	if b.settings.Additive {
		if err := b.layer(ctx, m, out); err != nil {
			return err
		}
	}
	aim := b.aim(out)
	job := reduce.Job{
		Body: b.body(), Motion: out.dense, Free: b.freeTracks(m, out.dense.Clip), Frames: m.frames,
		Tolerance: b.format.reducerShare() * max(aim-out.layering*(1+verify.Precision), layeringShare*aim),
		Players:   b.profile.players(b.format, m.rate), Packed: b.packed() && aim > 0, Spare: b.spare,
		Workers:  int(weight*float64(parallel.Cores()) + 0.5),
		Progress: func(share float64) { done(weight * share) },
	}
	clip, err := reduce.Clip(ctx, job)
	if err != nil {
		return err
	}
	out.withheld = clipedit.Filter(clip, func(track *anim.Track) bool { return !b.writes(track) })
	out.clip = clipedit.Extend(b.model.Skeleton, clipedit.Filter(clip, b.writes), m.frames[0],
		m.frames[len(m.frames)-1])
	return nil
}

// packed reports whether rotations are to fit 16 bits.
func (b *baking) packed() bool {
	return b.profile.packed && b.settings.ReducesAllTracks() && b.tolerance > 0 && b.format == GLB
}

func (b *baking) writes(track *anim.Track) bool {
	return b.written[track.Node] && (track.Path != anim.Weights || !b.settings.NoMesh)
}

// freeTracks marks the tracks that may be reduced: those that are not the source's own, unless all may.
func (b *baking) freeTracks(m *sampledMotion, clip *anim.Clip) []bool {
	free, own := make([]bool, len(clip.Tracks)), m.own.ByProperty()
	for i := range clip.Tracks {
		track := &clip.Tracks[i]
		source := own.Find(track.Property())
		// Holding the last value to fill out the clip does not make a track another.
		kept := source != nil && source.Interpolation == track.Interpolation &&
			len(track.Times) <= len(source.Times)+1 &&
			len(track.Values) >= len(source.Values) && slices.Equal(track.Values[:len(source.Values)], source.Values)
		// A hold in straight keys has none to spare, and would draw other tracks' keys off the frames.
		holds := track.Interpolation == anim.Linear && clipedit.HasJumps(track) &&
			clipedit.LinearToStep(track, 0).Interpolation == anim.Step
		free[i] = b.writes(track) && !holds && (!kept || b.settings.ReducesAllTracks())
	}
	return free
}

// layer makes a motion's additive clip. Two clips that are blended apart and then multiplied do not
// follow the blend of their product, so fast motion needs keys between the frames.
func (b *baking) layer(ctx context.Context, m *sampledMotion, out *output) error {
	var under []*anim.Track
	for i := range m.base.Tracks {
		if track := &m.base.Tracks[i]; slices.Contains(b.driven, track.Node) {
			under = append(under, track)
		}
	}
	times := clipedit.Knots(m.keys, under)
	for halvings := 0; ; halvings++ {
		layer := clipedit.MakeAdditive(b.model.Skeleton, m.base, m.exact, b.profile.rule, times)
		out.dense = play.Motion{Clip: layer, Base: m.base, Rule: b.profile.rule}
		check := verify.Check{
			Surface: b.body().Surface, Want: play.Motion{Clip: m.exact}, Got: out.dense, Frames: m.frames,
		}
		worst, err := check.MaxError(ctx)
		out.layering = worst.Distance
		if err != nil || out.layering <= layeringShare*b.aim(out) || b.tolerance == 0 || halvings == finestLayer {
			return err
		}
		for i := range len(times) - 1 {
			if !clipedit.IsInstant(times[i], times[i+1]) {
				times = append(times, (times[i]+times[i+1])/2)
			}
		}
		slices.Sort(times)
		times = slices.Compact(times)
	}
}
