package cleanup

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
)

// jitterWindow is how many frames noise must last.
const jitterWindow = 16

// findJitter finds bones that shake at random from frame to frame.
func (f *finder) findJitter() {
	const hop, least = 4, 2 * degree
	var faults []Fault
	for _, c := range f.searched {
		if len(c.velocity) <= jitterWindow {
			continue
		}
		changes := make([]anim.Vec3, len(c.velocity)-1)
		for i := range changes {
			changes[i] = c.velocity[i+1].Sub(c.velocity[i])
		}
		noise := make([]float64, len(f.times))
		for next := 0; next < len(changes)-jitterWindow+hop; next += hop {
			first := min(next, len(changes)-jitterWindow)
			if slices.ContainsFunc(c.velocity[first:first+jitterWindow], isHold) { // animation on twos
				continue
			}
			level := noiseIn(changes[first:first+jitterWindow], least)
			for frame := first; frame < first+jitterWindow+2; frame++ {
				noise[frame] = max(noise[frame], level)
			}
		}
		for _, frames := range runsOf(f.all(), func(frame int) bool { return noise[frame] > 0 }) {
			const changePerError = 2.45 // √6: white noise's second difference
			size := median(noise[frames.first:frames.last+1]) / changePerError
			faults = append(faults, f.fault(Jitter, c.Property, c.widened(frames, hop), size, rig.Smooth))
		}
	}
	f.addTogether(faults)
}

func isHold(step anim.Vec3) bool { return step.Len() < clipedit.Noise/10 }

// noiseIn returns the usual size of some changes of speed if they are noise, and else 0. Noise is in nearly every
// frame, keeps reversing, and is not the single wave of a shiver.
func noiseIn(changes []anim.Vec3, least float64) float64 {
	var large, reversals int
	var own, sides, shared float64
	for i := 1; i < len(changes)-1; i++ {
		if changes[i].Len() > least {
			large++
		}
		if changes[i].Dot(changes[i+1]) < 0 {
			reversals++
		}
		beside := changes[i-1].Add(changes[i+1])
		own, sides, shared = own+changes[i].Dot(changes[i]), sides+beside.Dot(beside), shared+beside.Dot(changes[i])
	}
	count := len(changes) - 2
	if 4*large < 3*count || 3*reversals < 2*count || shared*shared > 0.97*own*sides || -shared < own {
		return 0
	}
	sizes := make([]float64, len(changes))
	for i, change := range changes {
		sizes[i] = change.Len()
	}
	return median(sizes)
}

// smooth fits a parabola around each frame, which keeps arcs whole. No frame moves much further than most do, so an
// impact stays sharp.
func (c *channel) smooth(frames span) {
	const passes, mostOverUsual = 2, 2.5
	savitzkyGolay := [...]float64{6.0 / 21, 3.0 / 21, -2.0 / 21}
	// A loop's first and last frames must go on meeting.
	frames = span{max(1, frames.first), min(c.frames-2, frames.last)}
	if !c.moves() || frames.count() < 1 {
		return
	}
	corrections, sizes := make([]anim.Vec3, frames.count()), make([]float64, frames.count())
	for range passes {
		for i := range corrections {
			frame := frames.first + i
			toward := func(offset int) anim.Vec3 { return c.between(c.at(frame), c.at(frame+offset)) }
			corrections[i] = toward(-1).Add(toward(1)).Scale(1.0 / 3)
			if frame >= len(savitzkyGolay) && frame+len(savitzkyGolay) < c.frames {
				corrections[i] = anim.Vec3{}
				for k, weight := range savitzkyGolay {
					corrections[i] = corrections[i].AddScaled(toward(-k-1).Add(toward(k+1)), weight)
				}
			}
			sizes[i] = corrections[i].Len()
		}
		most := mostOverUsual * median(sizes)
		for i, by := range corrections {
			c.set(frames.first+i, c.moved(c.at(frames.first+i), by.Unit().Scale(min(sizes[i], most))))
		}
	}
}
