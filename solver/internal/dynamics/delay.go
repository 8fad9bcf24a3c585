package dynamics

import (
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

func init() {
	eval.Implement(func(b *eval.Binder, c *rig.Delay) eval.Evaluator {
		s, seconds := newSimulated(b), b.Number(&c.Seconds)
		s.delay = &seconds
		return s
	})
}

// buildDelays readies a group of delays for stepping.
func (g *group) buildDelays() {
	bones := make([]physics.Lagging, len(g.members))
	for i, m := range g.members {
		bones[i] = physics.Lagging{Parent: g.parents[i], Seconds: m.delay.At, Most: m.delay.High}
	}
	g.newSimulator = func(clock physics.Clock) physics.Simulator { return physics.NewDelays(bones, clock) }
}
