package clipedit

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Resample returns a LINEAR track with a key at each of the times.
func Resample(t *anim.Track, times []float32) anim.Track {
	out := anim.Track{Node: t.Node, Path: t.Path, Times: times, Values: make([]float32, 0, len(times)*t.Width())}
	if t.Path != anim.Weights {
		for _, time := range times {
			out.Append(t.At(float64(time)))
		}
		return out
	}
	weights := make([]float64, t.Width())
	for _, time := range times {
		t.WeightsAt(float64(time), weights)
		for _, weight := range weights {
			out.Values = append(out.Values, float32(weight))
		}
	}
	return out
}

// Noise is the most that exporters' rounding moves a value that is meant to stay still.
const Noise = 1e-4

// StaysNear reports whether a translation, rotation or scale track is always within slack of a value.
func StaysNear(t *anim.Track, value anim.Value, slack float64) bool {
	for k := range t.Stored() {
		key := t.Key(k)
		if t.Interpolation == anim.CubicSpline && k%3 != 1 {
			if key.Dot(key) > slack*slack {
				return false
			}
		} else if key != value && !(t.Path.Distance(key, value) <= slack) {
			return false
		}
	}
	return true
}

// IsAnimated reports whether a track's value ever changes.
func IsAnimated(t *anim.Track) bool {
	if t.Path == anim.Weights {
		width := t.Width()
		return len(t.Times) > 1 && !slices.Equal(t.Values[width:], t.Values[:len(t.Values)-width])
	}
	return !StaysNear(t, t.At(0), Noise/100)
}

// Equal reports whether two tracks have the same keys.
func Equal(a, b *anim.Track) bool {
	return a.Interpolation == b.Interpolation && sameNumbers(a.Times, b.Times) && sameNumbers(a.Values, b.Values)
}

// sameNumbers spares reading the arrays that tracks share, as most do from one pass to the next.
func sameNumbers(a, b []float32) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0] || slices.Equal(a, b))
}

// FrameSlack is the share of a frame within which a time counts as on that frame.
const FrameSlack = 0.02

// FrameTimes returns a time for each frame from start, and one at the end, which may come early.
func FrameTimes(start, end, rate float64) []float32 {
	count := max(0, int(math.Ceil((end-start)*rate-FrameSlack)))
	if count == 0 && end > start {
		count = 1
	}
	times := make([]float32, 0, count+1)
	for i := range count {
		times = append(times, float32(start+float64(i)/rate))
	}
	return slices.Compact(append(times, float32(end)))
}

// Knots merges frames with the key times of tracks. A frame gives way to a key that is on it, unless
// it ends a hold.
func Knots(frames []float32, tracks []*anim.Track) []float32 {
	var keys []float32
	seen := map[*float32]int{}
	for _, t := range tracks {
		if seen[&t.Times[0]] < len(t.Times) {
			seen[&t.Times[0]] = len(t.Times)
			keys = append(keys, t.Times...)
		}
	}
	slices.Sort(keys)
	keys = slices.Compact(keys)
	knots := slices.Clone(keys)
	for i, frame := range frames {
		var slack float32
		if i > 0 && i < len(frames)-1 && !IsInstant(frame, frames[i+1]) {
			slack = FrameSlack * (frame - frames[i-1])
		}
		if next, _ := slices.BinarySearch(keys, frame-slack); next == len(keys) || keys[next] > frame+slack {
			knots = append(knots, frame)
		}
	}
	slices.Sort(knots)
	return knots
}
