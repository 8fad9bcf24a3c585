package dynamics

import (
	"context"
	"math"

	"sinew/solver/internal/physics"
	"sinew/solver/parallel"
)

// Cloth that touches anything never repeats exactly, so its loop is not stepped until it does. It gets a
// run-up through the loop's end, and one pass, whose last ticks fade into those of the run-up.
const runUp, loopFade, loopClosing = 1.0, 0.7, 0.1 // seconds

// closeClothLoop solves a loop so that it ends as it starts, in pose and in velocity.
func (r *Recording) closeClothLoop(ctx context.Context, index int, source *reader, input inputAt) error {
	g, t := r.dynamics.groups[index], r.caches[index]
	f, _ := r.endingOf(g)
	bones, fading := len(g.members), r.Ticks-f.first
	earlier := r.runUp(t.end, input, fading)
	start := g.newSimulator(r.Clock)
	start.Set(t.end)

	stepped := newProgress()
	f.goal = func(tick int) []physics.Deflection { return earlier[(tick-f.first)*bones:][:bones] }
	f.own = func(tick int) []physics.Deflection {
		stepped.await(tick)
		return source.simulated(index, tick)
	}
	f.closing = min(fading, int(loopClosing/r.Clock.Tick))
	// The fade follows the pass on another core, and they share the inputs that the run-up has captured.
	// A long run keeps neither inputs nor ticks, so there it waits.
	var pass parallel.Group
	pass.Go(func() error {
		defer stepped.finish()
		return r.runPass(ctx, index, input, stepped.reach)
	})
	if r.isLong() {
		if err := pass.Wait(); err != nil {
			return err
		}
	}
	r.fade(index, input, f)
	if err := pass.Wait(); err != nil {
		return err
	}
	t.end, t.passes = start, 2
	return nil
}

// runUp takes cloth to a loop's start. It returns the deflections there, after those of some ticks before.
func (r *Recording) runUp(cloth physics.Simulator, input inputAt, before int) []physics.Deflection {
	ticks := int(math.Ceil(runUp / r.Clock.Tick))
	tick := r.Ticks - 1 - (ticks-1)%r.Ticks
	cloth.Settle(input(tick))
	bones := len(cloth.Deflections())
	kept := make([]physics.Deflection, (before+1)*bones)
	for ; ticks > 0; ticks-- {
		if ticks <= before {
			copy(kept[(before-ticks)*bones:], cloth.Deflections())
		}
		tick++
		cloth.Step(input(tick))
		if tick == r.Ticks {
			tick = 0
			cloth.Wrap(input(0))
		}
	}
	copy(kept[before*bones:], cloth.Deflections())
	return kept
}
