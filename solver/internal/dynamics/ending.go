package dynamics

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/physics"
	"sinew/solver/rig"
)

const (
	// A one-shot joins what follows it over longestEnding seconds, or over endingShare of itself if that is less.
	longestEnding, endingShare = 0.6, 0.6
	// settled is how near its resting place every bone of a lengthened clip has to stay.
	settled = 0.25 * rig.Degree
)

// endingOf returns when a group's track fades into something else, and false if it does not.
func (r *Recording) endingOf(g *group) (fade, bool) {
	if r.Timing.Loop != anim.OneShot {
		ticks := min(r.Ticks, int(loopFade/r.Clock.Tick))
		return fade{first: r.Ticks - ticks, seconds: float64(ticks) * r.Clock.Tick}, g.cloth != nil
	}
	length := r.Timing.Period()
	window := min(longestEnding, endingShare*length)
	first := int((length - window) / r.Clock.Tick)
	return fade{first: first, seconds: window}, r.Ticks > 0 && (r.into != nil || r.rests)
}

// blendEnding fades a one-shot's last ticks into the run that it ends as, or to rest. The fade
// reads like added damping, and leaves both the pose and the velocity of what follows.
func (r *Recording) blendEnding(index int, source *reader, input inputAt) {
	g, t := r.dynamics.groups[index], r.caches[index]
	f, fades := r.endingOf(g)
	if !fades {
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
		if g.cloth != nil && r.admits(g, t.end, input(r.Ticks)) {
			f.closing = min(r.Ticks-f.first, int(loopClosing/r.Clock.Tick))
		}
	}
	f.goal = func(tick int) []physics.Deflection {
		if r.into != nil {
			timing, left := r.into.Timing, r.Timing.Period()-float64(tick)*r.Clock.Tick
			time, _ := timing.Wrap(timing.Start + timing.Period() - left)
			source.into.between(index, (time-timing.Start)/r.into.Clock.Tick, goal)
		}
		return goal
	}
	f.own = func(tick int) []physics.Deflection { return source.simulated(index, tick) }
	r.fade(index, input, f)
}

// admits reports whether the limbs at a run's end leave room for cloth as it lies in another run.
func (r *Recording) admits(g *group, other physics.Simulator, end *physics.Input) bool {
	const nudged = 0.015 // meters, at a bone's tail
	carried := g.newSimulator(r.Clock)
	carried.Continue(other, end)
	for bone, d := range carried.Deflections() {
		if d.Rotation.Angle(other.Deflections()[bone].Rotation)*end.Goals[bone].Length > nudged*g.cloth.Meter {
			return false
		}
	}
	return true
}

// fade is a run's last seconds, from a first tick, over which it goes over from its own deflections to others.
type fade struct {
	first     int
	seconds   float64
	own, goal func(tick int) []physics.Deflection
	// Over the last closing ticks it goes to the goal whatever the contacts did, so that what follows starts there.
	closing int
}

// fade fills in a group's ending, which takes nothing through a collider. Those downstream can follow it.
func (r *Recording) fade(index int, input inputAt, f fade) {
	ending, steered := r.caches[index].ending, r.dynamics.groups[index].newSimulator(r.Clock)
	blended := slices.Clone(f.own(f.first))
	steered.StartAt(input(f.first), blended)
	copy(ending, blended)
	for tick := f.first + 1; tick <= r.Ticks; tick++ {
		goal, left := f.goal(tick), r.Timing.Period()-float64(tick)*r.Clock.Tick
		share := anim.Smoothstep(1 - left/f.seconds)
		for bone, own := range f.own(tick) {
			blended[bone] = own.Lerp(goal[bone], share)
		}
		steered.Steer(input(tick), blended)
		kept := ending[(tick-f.first)*len(blended):]
		copy(kept, steered.Deflections())
		for bone := 0; bone < len(goal) && r.Ticks-tick < f.closing; bone++ {
			kept[bone] = goal[bone].Lerp(kept[bone], anim.Smoothstep(float64(r.Ticks-tick)/float64(f.closing)))
		}
		r.caches[index].solved.reach(tick)
	}
}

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
