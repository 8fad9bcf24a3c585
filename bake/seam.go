package bake

import (
	"context"
	"slices"

	"sinew/bake/internal/verify"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

// Seam is how well a loop repeats.
type Seam struct {
	// Distance is the most that a vertex or a bone's tail jumps at the wrap, in the source or with
	// the rig, before any gap is closed.
	Distance float64 `json:"distance"`
	Bone     string  `json:"bone"`
	// Remaining is the jump in the clip as it is written.
	Remaining float64 `json:"remaining"`
	// Converged is false if springs never came to repeat, and were crossfaded to close the loop.
	Converged bool `json:"converged"`
}

// closesLoops reports whether a loop that is a frame short gets its closing key.
func (p *prepared) closesLoops() bool { return p.settings.CloseLoops || p.profile.tidy }

// closeLoop measures the seam of a solved loop, and if that is wanted closes any gap that the rig or a mix has
// made. A clip's own was closed before it was solved.
func (p *prepared) closeLoop(ctx context.Context, m *sampledMotion, run *solver.Run) error {
	if m.loop == anim.OneShot {
		return nil
	}
	timing := m.motion.Timing()
	frames := clipedit.FrameTimes(float64(m.times[0]), float64(m.times[len(m.times)-1]), timing.Rate)
	loop := clipedit.Loop{Skeleton: p.model.Skeleton, Frames: m.written(frames), Accumulates: accumulating(run)}
	ends, closed := loop.Ends, loop.Close
	if timing.Loop == anim.ShortLoop && p.closesLoops() {
		ends, closed = loop.AppendedEnds, loop.CloseAppended
	}
	jump := func(clip *anim.Clip) (verify.MaxError, error) {
		first, last := ends(clip)
		return verify.Poses(ctx, p.model, first, last)
	}
	m.seam = &Seam{Converged: run.Seam().Converged}
	source := m.base
	if playback := m.motion.Playback(); playback != nil {
		source = p.ownTracks(m, playback.Source())
	}
	for _, clip := range []*anim.Clip{source, m.exact} {
		worst, err := jump(clip)
		if err != nil {
			return err
		}
		if worst.Distance > m.seam.Distance {
			m.seam.Distance, m.seam.Bone = worst.Distance, p.model.Skeleton.Label(worst.Node)
		}
		m.seam.Remaining = worst.Distance
	}
	if !p.settings.CloseLoops {
		return nil
	}
	open := m.exact
	m.base, m.exact, m.reference = closed(m.base), closed(m.exact), closed(m.reference)
	if slices.EqualFunc(open.Tracks, m.exact.Tracks, func(a, b anim.Track) bool { return clipedit.Equal(&a, &b) }) {
		return nil
	}
	left, err := jump(m.exact)
	m.seam.Remaining = left.Distance
	return err
}

// accumulating marks what a loop does not bring back on its next pass: its root motion, and whatever
// the rig has follow that.
func accumulating(run *solver.Run) map[anim.Property]bool {
	timing, player, sampler := run.Motion().Timing(), run.NewPlayer(), run.Motion().NewSampler()
	solved := func(time float64) anim.Pose {
		player.Seek(time)
		return player.Pose()
	}
	accumulates, time := map[anim.Property]bool{}, timing.Start+0.37*timing.Period() // clear of the wrap
	for _, at := range []func(float64) anim.Pose{sampler.At, solved} {
		now := at(time).Clone()
		next := at(time + timing.Period())
		for node := range run.Program().Skeleton().Nodes {
			for _, path := range []anim.Path{anim.Translation, anim.Rotation} {
				if path.Distance(now.Local[node].Get(path), next.Local[node].Get(path)) > 10*untouched {
					accumulates[anim.Property{Node: node, Path: path}] = true
				}
			}
		}
	}
	return accumulates
}
