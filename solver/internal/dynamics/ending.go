package dynamics

import (
	"math"
	"slices"

	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

const (
	// A one-shot joins what follows it over longestEnding seconds, or over endingShare of itself if that is less.
	longestEnding, endingShare = 0.6, 0.6
	// settled is how near its resting place every bone of a lengthened clip has to stay.
	settled = 0.25 * rig.Degree
)

// blendEnding fades a one-shot's last ticks into the run that it ends as, or to rest. The fade
// reads like added damping, and leaves both the pose and the velocity of what follows.
func (r *Recording) blendEnding(index int, t *cache, source *reader, input inputAt) {
	length, g := r.Timing.Period(), r.dynamics.groups[index]
	if r.Ticks == 0 || r.into == nil && !r.rests {
		return
	}
	goal := make([]physics.Deflection, len(g.members))
	if r.into == nil {
		t.end.ComeToRest(input(r.Ticks))
		copy(goal, t.end.Deflections())
	} else {
		t.end = r.into.caches[index].end
		if source.into == nil {
			source.into = newReader(r.into)
		}
	}
	window := min(longestEnding, endingShare*length)
	goalAt := func(tick int) []physics.Deflection {
		if r.into != nil {
			timing, left := r.into.Timing, length-float64(tick)*r.Clock.Tick
			time, _ := timing.Wrap(timing.Start + timing.Period() - left)
			source.into.between(index, (time-timing.Start)/r.into.Clock.Tick, goal)
		}
		return goal
	}
	r.fade(index, t, source, input, fade{int((length - window) / r.Clock.Tick), window, goalAt})
}

// fade is a run's last seconds, from a first tick, over which it goes over to other deflections.
type fade struct {
	first   int
	seconds float64
	goal    func(tick int) []physics.Deflection
}

// fade gives a cache its ending, which takes nothing through a collider.
func (r *Recording) fade(index int, t *cache, source *reader, input inputAt, f fade) {
	blended, steered := slices.Clone(
		source.simulated(index, t, f.first),
	), r.dynamics.groups[index].newSimulator(
		r.Clock,
	)
	steered.StartAt(input(f.first), blended)
	ending := append(make([]physics.Deflection, 0, (r.Ticks+1-f.first)*len(blended)), blended...)
	for tick := f.first + 1; tick <= r.Ticks; tick++ {
		goal, left := f.goal(tick), r.Timing.Period()-float64(tick)*r.Clock.Tick
		share := smoothstep(min(max(1-left/f.seconds, 0), 1))
		for bone, own := range source.simulated(index, t, tick) {
			blended[bone] = own.Lerp(goal[bone], share)
		}
		steered.Steer(input(tick), blended)
		ending = append(ending, steered.Deflections()...)
	}
	t.ending = ending
}

func smoothstep(u float64) float64 { return u * u * (3 - 2*u) }

// SettledTick returns the tick from which every bone stays near where it ends, or 0 if that is so from a first.
func (r *Recording) SettledTick(first int) (latest int) {
	source := newReader(r)
	for i := range r.dynamics.groups {
		final := slices.Clone(source.deflections(i, r.Ticks))
		for tick := first; tick < r.Ticks; tick++ {
			for bone, d := range source.deflections(i, tick) {
				if d.Rotation.Angle(final[bone].Rotation)+math.Abs(d.AxialOffset-final[bone].AxialOffset) > settled {
					latest = max(latest, tick+1)
				}
			}
		}
	}
	return latest
}
