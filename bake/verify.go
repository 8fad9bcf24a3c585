package bake

import (
	"context"

	"sinew/bake/internal/play"
	"sinew/bake/internal/verify"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/parallel"
)

// verify measures each decoded clip against the exact one, and fails if any is beyond the tolerance.
func (b *baking) verify(ctx context.Context, done func(share float64)) error {
	return parallel.Each(ctx, len(b.motions), func(ctx context.Context, i int) error {
		defer done(1 / float64(len(b.motions)))
		m, out := b.motions[i], &b.outputs[i]
		out.worst = verify.MaxError{}
		got := out.dense.With(clipedit.Overlay(out.decoded, out.withheld.Tracks...))
		for _, player := range b.profile.players(b.format, m.rate) {
			check := verify.Check{
				Surface: b.body().Surface, Want: out.dense, Got: got, Frames: m.frames, Player: player,
			}
			if player == (play.Player{}) {
				check.Want = play.Motion{Clip: m.exact}
			}
			worst, err := check.MaxError(ctx)
			if err != nil {
				return err
			}
			if worst.Distance >= out.worst.Distance {
				out.worst = worst
			}
		}
		out.played = b.played(m, got)
		return nil
	})
}

// played returns one clip that gives a motion's poses: for a layer, on each of its keys and frames.
func (b *baking) played(m *sampledMotion, motion play.Motion) *anim.Clip {
	if motion.Base == nil {
		return motion.Clip
	}
	layered, only := make([]*anim.Track, len(motion.Clip.Tracks)), make([]bool, len(b.written))
	for i := range layered {
		layered[i] = &motion.Clip.Tracks[i]
		only[layered[i].Node] = true
	}
	times, sampler := clipedit.Knots(m.keys, layered), play.Player{}.Sampler(b.model.Skeleton, motion, only)
	sums := clipedit.MapTracks(motion.Clip, func(own *anim.Track) anim.Track {
		return anim.Track{Node: own.Node, Path: own.Path, Times: times}
	})
	for _, time := range times {
		pose := sampler.At(float64(time))
		for i := range sums.Tracks {
			sum := &sums.Tracks[i]
			sum.Append(pose.Local[sum.Node].Get(sum.Path))
		}
	}
	return clipedit.Overlay(motion.Base, sums.Tracks...)
}
