package solver

import (
	"context"
	"math"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/motion"
)

// longestHold is the most seconds that a clip is lengthened by.
const longestHold = 8

// lengthened returns a copy that holds its last pose until its springs have settled. Mixes keep the original.
func (m *Motion) lengthened() *Motion {
	longer := *m
	longer.source = motion.Retimed(m.source, sync.OnceValue(func() anim.Timing {
		timing := m.Timing()
		if timing.Loop == anim.OneShot {
			timing.End += math.Ceil(m.settlingTime(longer.startFrom)*timing.Rate) / timing.Rate
		}
		return timing
	}))
	return &longer
}

// settlingTime returns how long the springs go on moving after a one-shot's end.
func (m *Motion) settlingTime(startFrom *Motion) float64 {
	held, timing := *m, m.Timing()
	length := timing.Period()
	timing.End += longestHold
	held.source, held.startFrom = motion.Retimed(m.source, func() anim.Timing { return timing }), startFrom
	held.transitions = func() Transitions {
		from, _ := held.start()
		return Transitions{From: from}
	}
	run, _ := m.program.Solve(context.Background(), &held, nil) // only a cancelled solve fails
	settled := run.springs().SettledTick(int(length * TickRate))
	return min(max(float64(settled)/TickRate-length, 0), longestHold)
}
