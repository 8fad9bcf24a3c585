package solver

import (
	"context"
	"math"
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

const (
	// A one-shot joins what follows it over longestEnding seconds, or over endingShare of itself if that is less.
	longestEnding, endingShare = 0.6, 0.6
	// longestHold is the most seconds that a clip is lengthened by.
	longestHold = 8
	// settled is how near its resting place every bone of a lengthened clip has to stay.
	settled = 0.25 * rig.Degree
)

// blendEnding fades a one-shot's last ticks into the run that it ends as, or to rest. The fade
// reads like added damping, and leaves both the pose and the velocity of what follows.
func (r *Run) blendEnding(index int, t *track, source *reader, input func(tick int) *physics.Input) {
	length, g := r.timing.Period(), r.program.groups[index]
	if r.ticks == 0 || r.into == nil && !r.rests {
		return
	}
	goal := make([]physics.Deflection, len(g.members))
	if r.into == nil {
		t.end.ComeToRest(input(r.ticks))
		copy(goal, t.end.Deflections())
	} else {
		t.end = r.into.tracks[index].end
		if source.into == nil {
			source.into = newReader(r.into)
		}
	}
	window := min(longestEnding, endingShare*length)
	first := int((length - window) / r.clock.Tick)
	blended, steered := slices.Clone(source.simulated(index, t, first)), g.newSimulator(r.clock)
	steered.StartAt(input(first), blended)
	ending := append(make([]physics.Deflection, 0, (r.ticks+1-first)*len(goal)), blended...)
	for tick := first + 1; tick <= r.ticks; tick++ {
		left := length - float64(tick)*r.clock.Tick
		if r.into != nil {
			timing := r.into.timing
			time, _ := timing.Wrap(timing.Start + timing.Period() - left)
			source.into.between(index, (time-timing.Start)/r.into.clock.Tick, goal)
		}
		u := min(max(1-left/window, 0), 1)
		for bone, own := range source.simulated(index, t, tick) {
			blended[bone] = own.Lerp(goal[bone], u*u*(3-2*u))
		}
		steered.Steer(input(tick), blended)
		ending = append(ending, steered.Deflections()...)
	}
	t.ending = ending
}

// lengthened returns a copy that holds its last pose until its springs have settled. Mixes keep the original.
func (m *Motion) lengthened() *Motion {
	longer := *m
	longer.timing = sync.OnceValue(func() anim.Timing {
		timing := m.Timing()
		if timing.Loop == anim.OneShot {
			timing.End += math.Ceil(m.settlingTime(longer.startFrom)*timing.Rate) / timing.Rate
		}
		return timing
	})
	return &longer
}

// settlingTime returns how long the springs go on moving after a one-shot's end.
func (m *Motion) settlingTime(startFrom *Motion) float64 {
	held, timing := *m, m.Timing()
	length := timing.Period()
	timing.End += longestHold
	held.timing, held.startFrom = func() anim.Timing { return timing }, startFrom
	held.transitions = func() Transitions {
		from, _ := held.start()
		return Transitions{From: from}
	}
	run, _ := m.program.Solve(context.Background(), &held, nil) // only a cancelled solve fails
	source, latest := newReader(run), 0
	for i := range m.program.groups {
		final := slices.Clone(source.deflections(i, run.ticks))
		for tick := int(length * TickRate); tick < run.ticks; tick++ {
			for bone, d := range source.deflections(i, tick) {
				if d.Turn.Angle(final[bone].Turn)+math.Abs(d.Slide-final[bone].Slide) > settled {
					latest = max(latest, tick+1)
				}
			}
		}
	}
	return min(max(float64(latest)/TickRate-length, 0), longestHold)
}
