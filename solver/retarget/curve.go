package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// timeline is the frames of a clip. A curve has a value for each; a loop's last repeats its first.
type timeline struct {
	times []float32
	rate  float64
	loops bool
	// yaw is how far each pass of a loop turns the curves, if they are in the world's axes.
	yaw float64
}

// ramp eases from 0 at from to 1 at to.
func ramp(value, from, to float64) float64 {
	return anim.Smoothstep((value - from) / (to - from))
}

// frame returns the frame that stands for one beyond the ends.
func (t timeline) frame(i int) int {
	last := len(t.times) - 1
	if t.loops && last > 0 {
		return (i%last + last) % last
	}
	return min(max(i, 0), last)
}

// turned takes a value from the frame that stands for another to that one, or back.
func (t timeline) turned(value anim.Vec3, i int, way float64) anim.Vec3 {
	if t.yaw == 0 || t.frame(i) == i {
		return value
	}
	passes := float64(i-t.frame(i)) / float64(len(t.times)-1)
	return anim.AxisAngle(up, way*passes*t.yaw).Rotate(value)
}

// at reads a curve on any frame, and set writes it.
func (t timeline) at(curve []anim.Vec3, i int) anim.Vec3 { return t.turned(curve[t.frame(i)], i, 1) }

func (t timeline) set(curve []anim.Vec3, i int, value anim.Vec3) {
	curve[t.frame(i)] = t.turned(value, i, -1)
}

// radius is how many frames on each side a blur of some seconds reaches.
func (t timeline) radius(seconds float64) int { return int(math.Round(seconds * t.rate)) }

// blur returns a curve smoothed over some seconds on each side.
func (t timeline) blur(curve []anim.Vec3, seconds float64) []anim.Vec3 {
	radius, smooth := t.radius(seconds), make([]anim.Vec3, len(curve))
	total := float64((radius + 1) * (radius + 1))
	for i := range curve {
		for j := -radius; j <= radius; j++ {
			smooth[i] = smooth[i].AddScaled(t.at(curve, i+j), float64(radius+1-max(j, -j))/total)
		}
	}
	return smooth
}

// cover returns a smooth curve that is nowhere shorter than one whose values all point one way.
func (t timeline) cover(curve []anim.Vec3, seconds float64) []anim.Vec3 {
	radius, peaks := t.radius(seconds), slices.Clone(curve)
	for i := range curve {
		for j := -radius; j <= radius; j++ {
			other := t.at(curve, i+j)
			if other.Dot(other) > peaks[i].Dot(peaks[i]) {
				peaks[i] = other
			}
		}
	}
	return t.blur(peaks, seconds)
}

// slew returns a curve that follows another, but changes no faster than a speed. It is as early as it is late.
func (t timeline) slew(curve []float64, speed float64) []float64 {
	most, last, limited := speed/t.rate, len(curve)-1, make([]float64, len(curve))
	lead := 0
	if t.loops {
		lead = last
	}
	for _, way := range []int{1, -1} {
		start := (1 - way) / 2 * last
		value := curve[start]
		for step := -lead; step <= last; step++ {
			value += min(max(curve[t.frame(start+way*step)]-value, -most), most)
			if step >= 0 {
				limited[start+way*step] += value / 2
			}
		}
	}
	return limited
}

// bridge eases a curve across the frames where it is not known.
func (t timeline) bridge(curve []anim.Vec3, known []bool) {
	first, last := slices.Index(known, true), len(curve)-1
	if first < 0 {
		clear(curve)
		return
	}
	end := last
	if t.loops {
		end = first + last
	}
	previous := first
	for i := first + 1; i <= end; i++ {
		if !known[t.frame(i)] {
			continue
		}
		for j := previous + 1; j < i; j++ {
			share := ramp(float64(j), float64(previous), float64(i))
			t.set(curve, j, t.at(curve, previous).Lerp(t.at(curve, i), share))
		}
		previous = i
	}
	if t.loops {
		curve[last] = t.at(curve, last)
		return
	}
	for i := range curve {
		curve[i] = curve[min(max(i, first), previous)]
	}
}

// course returns the path that a body travels, without its sway: a straight line for a loop.
func (t timeline) course(path []anim.Vec3) []anim.Vec3 {
	const strideSeconds = 0.8
	last := len(path) - 1
	line, sway := make([]anim.Vec3, len(path)), make([]anim.Vec3, len(path))
	for i := range path {
		line[i] = path[last].Sub(path[0]).Scale(float64(i) / float64(max(last, 1)))
		sway[i] = path[i].Sub(path[0]).Sub(line[i])
	}
	if t.loops {
		return line
	}
	for i, bend := range t.blur(sway, strideSeconds) {
		line[i] = line[i].Add(bend)
	}
	return line
}
