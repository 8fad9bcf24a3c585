package bake

import (
	"context"
	"maps"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
)

// samples is the moments at which a motion is recorded: on the motion's clock, and on the written one.
type samples struct {
	times []float64
	keys  []float32
	// frames is keys without those that are only there for a jump.
	frames []float32
}

// track gives a recorded track its form: STEP if it only holds and jumps, give or take some slack,
// and with keys between the frames only if it jumps.
func (s samples) track(recorded *anim.Track, slack float64) anim.Track {
	if len(s.keys) == len(s.frames) {
		return *recorded
	}
	track := clipedit.LinearToStep(recorded, slack)
	if track.Interpolation == anim.Step || clipedit.HasJumps(recorded) {
		return track
	}
	return clipedit.Resample(recorded, s.frames)
}

// jump is where a hold ends. The motion shows its old pose at from, and its new one at to.
type jump struct{ from, to float64 }

// hasHolds reports whether any clip, or any key of the rig, holds a value and then jumps.
func hasHolds(clips []*anim.Clip, r *rig.Rig) bool {
	for _, clip := range clips {
		if slices.ContainsFunc(clip.Tracks, func(t anim.Track) bool {
			// Blender writes a constant as two steps that differ by its rounding, which no search would find.
			return t.Interpolation == anim.Step && clipedit.IsAnimated(&t) &&
				(t.Path == anim.Weights || !clipedit.StaysNear(&t, t.At(0), clipedit.Noise))
		}) {
			return true
		}
	}
	for _, settings := range r.Clips {
		for _, track := range settings.Tracks {
			if slices.ContainsFunc(track.Keys, func(k rig.PoseKey) bool { return k.Ease == "step" }) {
				return true
			}
		}
		for _, track := range settings.Properties {
			if slices.ContainsFunc(track.Keys, func(k rig.ValueKey) bool { return k.Ease == "step" }) {
				return true
			}
		}
	}
	return false
}

// jumpFinder looks for jumps in the finished pose, so it finds a hold whatever it came through: a
// constraint, an action, or a mix at another speed.
type jumpFinder struct {
	player *solver.Player
	jumps  []jump
}

// moment is a finished pose and its time.
type moment struct {
	time float64
	pose anim.Pose
}

func findJumps(ctx context.Context, run *solver.Run, times []float32) ([]jump, error) {
	f := &jumpFinder{player: run.NewPlayer()}
	from := f.at(float64(times[0]))
	for _, time := range times[1:] {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		to := f.at(float64(time))
		f.search(from, to, nil)
		from = to
	}
	return f.jumps, nil
}

func (f *jumpFinder) at(time float64) moment {
	f.player.Seek(time)
	return moment{time, f.player.Pose().Clone()}
}

// search halves a stretch of time for as long as some channel's deviation keeps its size. Halving
// quarters the deviation of smooth motion, and leaves that of a jump at half the jump.
func (f *jumpFinder) search(from, to moment, outer []float64) {
	const narrowest, kept = 1e-5, 0.7
	middle := f.at((from.time + to.time) / 2)
	deviations, found := deviations(from.pose, middle.pose, to.pose), outer == nil
	for i := range outer {
		found = found || deviations[i] > max(clipedit.Noise, kept*outer[i])
	}
	switch {
	case !found:
	case to.time-from.time < narrowest:
		f.jumps = append(f.jumps, jump{from.time, to.time})
	default:
		f.search(from, middle, deviations)
		f.search(middle, to, deviations)
	}
}

// deviations returns how far each channel of a pose is from halfway between two others.
func deviations(from, middle, to anim.Pose) []float64 {
	all := make([]float64, 0, 3*len(middle.Local)+len(middle.Weights))
	for i, m := range middle.Local {
		a, b := &from.Local[i], &to.Local[i]
		all = append(all, m.Translation.Dist(a.Translation.Lerp(b.Translation, 0.5)),
			anim.Rotation.Distance(m.Rotation, a.Rotation.Nlerp(b.Rotation, 0.5)),
			m.Scale.Dist(a.Scale.Lerp(b.Scale, 0.5)))
	}
	for i, weight := range middle.Weights {
		all = append(all, math.Abs(weight-(from.Weights[i]+to.Weights[i])/2))
	}
	return all
}

// samplesAt returns the samples for some of the motion's times, with one on each side of every jump.
func (m *sampledMotion) samplesAt(times []float32, jumps []jump) samples {
	frames := m.written(times)
	at := make(map[float32]float64, len(times)+2*len(jumps))
	for i, frame := range frames {
		at[frame] = float64(times[i])
	}
	var steps []*anim.Track
	for i := range m.own.Tracks {
		if track := &m.own.Tracks[i]; track.Interpolation == anim.Step {
			steps = append(steps, track)
		}
	}
	knots, previous := clipedit.Knots(frames, steps), frames[0]
	for _, j := range jumps {
		// A jump goes on the very key that causes it, or else on its frame.
		key := float32((j.to - m.origin) * m.stretch)
		next, _ := slices.BinarySearch(knots, key-0.8*clipedit.Instant(key))
		if next < len(knots) && knots[next] <= key+0.8*clipedit.Instant(key) {
			key = knots[next]
		}
		at[key] = j.to
		if key > previous {
			at[clipedit.JustBefore(previous, key)] = j.from
		}
		previous = key
	}
	s := samples{keys: slices.Sorted(maps.Keys(at)), frames: frames}
	for _, key := range s.keys {
		s.times = append(s.times, at[key])
	}
	return s
}
