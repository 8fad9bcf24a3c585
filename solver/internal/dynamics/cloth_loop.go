package dynamics

import (
	"context"
	"math"

	"sinew/solver/internal/physics"
)

// Cloth that touches anything never repeats exactly, so its loop is not stepped until it does. It gets a
// run-up through the loop's end, and one pass, whose last ticks fade into those of the run-up.
const runUp, loopFade = 1.0, 0.7 // seconds

// closeClothLoop solves a loop so that it ends as it starts, in pose and in velocity.
func (r *Recording) closeClothLoop(ctx context.Context, index int, t *cache, source *reader, input inputAt) error {
	g := r.dynamics.groups[index]
	bones, fading := len(g.members), min(r.Ticks, int(loopFade/r.Clock.Tick))
	earlier := make([]physics.Deflection, (fading+1)*bones)
	ticks := int(math.Ceil(runUp / r.Clock.Tick))
	tick := r.Ticks - 1 - (ticks-1)%r.Ticks
	t.end.Settle(input(tick))
	for ; ticks > 0; ticks-- {
		if ticks <= fading {
			copy(earlier[(fading-ticks)*bones:], t.end.Deflections())
		}
		tick++
		t.end.Step(input(tick))
		if tick == r.Ticks {
			tick = 0
			t.end.Wrap(input(0))
		}
	}
	copy(earlier[fading*bones:], t.end.Deflections())
	start := g.newSimulator(r.Clock)
	start.Set(t.end)
	if err := r.runPass(ctx, g, t, input); err != nil {
		return err
	}
	t.end, t.passes = start, 2
	first := r.Ticks - fading
	goal := func(tick int) []physics.Deflection { return earlier[(tick-first)*bones:][:bones] }
	r.fade(index, t, source, input, fade{first, float64(fading) * r.Clock.Tick, goal})
	// Whatever the contacts had to do on the way, the very end is the start.
	closing := min(fading, int(0.1/r.Clock.Tick))
	for left := range closing {
		last := t.ending[(fading-left)*bones:][:bones]
		for bone, want := range goal(r.Ticks - left) {
			last[bone] = want.Lerp(last[bone], smoothstep(float64(left)/float64(closing)))
		}
	}
	return nil
}
