package dynamics

import (
	"context"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
)

const (
	// converged is the gap between two passes, in radians, at which a loop is taken to repeat.
	converged = 1e-6
	// rejoined is the gap at which a pass of a long loop is taken to go on as the one before did.
	rejoined = converged / 10
	// closeEnough is a gap that nobody could see. Friction can keep a loop from getting below it.
	closeEnough = 1e-3
	// A loop gets mostPasses, or as many as fit in mostTicks, and gives up after patience without progress.
	mostPasses, mostTicks, patience = 600, 300_000, 10

	// A run of more than longTicks keeps a checkpoint every blockTicks instead of every result.
	longTicks, blockTicks = 30 * eval.TickRate, 256
)

// cache is one group's part of a run. It is read-only once solved, and runs may share it.
type cache struct {
	// inputs and deflections hold every tick; a long run has checkpoints instead, the last at its end.
	inputs      []physics.Input
	deflections []physics.Deflection
	checkpoints []physics.Simulator
	// ending overrides the last ticks, in which a one-shot joins what follows, or a loop of cloth its start.
	ending []physics.Deflection
	end    physics.Simulator
	gap    float64
	passes int
	// solved is how much of it the groups downstream can read yet.
	solved *progress
}

// inputAt returns a group's input at a tick.
type inputAt func(tick int) *physics.Input

func (r *Recording) isLong() bool { return r.Ticks > longTicks }

// newCache makes room for a group's track, so that others can read its first ticks while the rest is solved.
func (r *Recording) newCache(g *group) *cache {
	t := &cache{solved: newProgress()}
	if !r.isLong() {
		t.deflections = make([]physics.Deflection, (r.Ticks+1)*len(g.members))
	}
	if f, fades := r.endingOf(g); fades {
		t.ending = make([]physics.Deflection, (r.Ticks+1-f.first)*len(g.members))
	}
	return t
}

// inputsOf returns a group's inputs. Unless the run is long or has them already, they are kept as they are first read.
func (r *Recording) inputsOf(index int, source *reader) inputAt {
	if r.isLong() {
		return func(tick int) *physics.Input { return source.input(index, tick) }
	}
	t := r.caches[index]
	captured := len(t.inputs)
	if t.inputs == nil {
		t.inputs = r.dynamics.groups[index].newInputs(r.Ticks+1, r.dynamics.graph.Layout.PropertyCount())
	}
	return func(tick int) *physics.Input {
		for ; captured <= tick; captured++ {
			source.capture(index, captured, &t.inputs[captured])
		}
		return &t.inputs[tick]
	}
}

// solveGroup fills in a group's track. The groups upstream are solved, or are being solved.
func (r *Recording) solveGroup(ctx context.Context, index int, source *reader) error {
	g, t := r.dynamics.groups[index], r.caches[index]
	defer t.solved.finish()
	for _, upstream := range g.upstream {
		r.caches[upstream].solved.await(0)
	}
	if err := ctx.Err(); err != nil { // which has left those unfinished
		return err
	}
	input := r.inputsOf(index, source)
	t.end = g.newSimulator(r.Clock)
	if g.cloth != nil && r.Timing.Loop != anim.OneShot {
		return r.closeClothLoop(ctx, index, source, input)
	}
	if r.from != nil {
		t.end.Continue(r.from.caches[index].end, input(0))
	} else {
		t.end.Settle(input(0))
	}
	if r.Timing.Loop != anim.OneShot {
		return r.repeat(g, t, input, func() error { return r.runPass(ctx, index, input, func(int) {}) })
	}
	ending := r.Ticks + 1 - len(t.ending)/len(g.members)
	err := r.runPass(ctx, index, input, func(tick int) {
		if tick < ending {
			t.solved.reach(tick)
		}
	})
	if err == nil {
		r.blendEnding(index, source, input)
	}
	return err
}

// runPass steps a group through the motion once, from the state at its track's end, and records it.
// It calls back with each tick that is kept, which in a long run is none.
func (r *Recording) runPass(ctx context.Context, index int, input inputAt, kept func(tick int)) error {
	g, t := r.dynamics.groups[index], r.caches[index]
	t.passes++
	earlier := t.checkpoints
	t.checkpoints = nil
	keep := func() {
		checkpoint := g.newSimulator(r.Clock)
		checkpoint.Set(t.end)
		t.checkpoints = append(t.checkpoints, checkpoint)
	}
	for tick := 0; tick <= r.Ticks; tick++ {
		if tick > 0 {
			t.end.Step(input(tick))
		}
		if !r.isLong() {
			copy(t.deflections[tick*len(g.members):], t.end.Deflections())
			kept(tick)
		}
		if err := ctx.Err(); err != nil {
			return err
		}
		if !r.isLong() || tick%blockTicks != 0 {
			continue
		}
		// Once the springs have forgotten how a pass began, the rest of it is the last one again.
		if block := tick / blockTicks; block > 0 && earlier != nil && t.end.Gap(earlier[block]) < rejoined {
			t.checkpoints = append(t.checkpoints, earlier[block:]...)
			t.end.Set(earlier[len(earlier)-1])
			return nil
		}
		keep()
	}
	if r.isLong() {
		keep()
	}
	return nil
}

// repeat runs a loop until a pass ends as it began.
func (r *Recording) repeat(g *group, t *cache, input inputAt, pass func() error) error {
	start := g.newSimulator(r.Clock)
	best, sinceBest := math.Inf(1), 0
	for {
		start.Set(t.end)
		if err := pass(); err != nil {
			return err
		}
		t.end.Wrap(input(0))
		t.gap, sinceBest = t.end.Gap(start), sinceBest+1
		if t.gap < 0.98*best {
			best, sinceBest = t.gap, 0
		}
		// The first pass starts without the root's velocity, so it cannot be the last.
		if t.passes > 1 && t.gap < converged {
			return nil
		}
		stalled := sinceBest > patience || sinceBest > 1 && t.gap < closeEnough
		if stalled || t.passes >= mostPasses || t.passes > 1 && t.passes*r.Ticks > mostTicks {
			return r.crossfade(g, t, pass)
		}
	}
}

// crossfade closes a loop that will not repeat. One more pass starts where the last one ended, so
// fading from the new one to the old one ends where it began, at the same speed.
func (r *Recording) crossfade(g *group, t *cache, pass func() error) error {
	if r.isLong() {
		return nil
	}
	older, bones, end := slices.Clone(t.deflections), len(g.members), g.newSimulator(r.Clock)
	end.Set(t.end)
	if err := pass(); err != nil {
		return err
	}
	for i := range older {
		u := float64(i/bones) / float64(r.Ticks)
		t.deflections[i] = t.deflections[i].Lerp(older[i], anim.Smoothstep(u))
	}
	t.end = end
	return nil
}
