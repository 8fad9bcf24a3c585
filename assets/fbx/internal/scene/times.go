package scene

import (
	"math"
	"slices"
	"sort"

	"sinew/assets/fbx/internal/fcurve"
)

const (
	// sampleCost is the bytes of one sample of one node, and stands for its time as well.
	sampleCost = 64
	// jumpTime is how long a stepped key takes to jump, in a track whose other keys blend.
	jumpTime = 1e-4
	// onFrame is how near a frame, in frames, a key is taken to be on it.
	onFrame = 1e-3
)

// sampleTimes returns when to sample some properties, in seconds from the start of their take: at its ends, on every
// frame while any of them changes, on their keys, either side of their jumps, and at some other times.
func (b *builder) sampleTimes(t *take, others []float64, motions ...motion) []float64 {
	duration := b.snapped(t.end - t.start)
	times := append([]float64{0, duration}, others...)
	first, last, curves := math.Inf(1), math.Inf(-1), 0
	for _, m := range motions {
		curves += len(m)
		for curve := range m.curves {
			if !b.Spend(len(curve.Keys), 1) {
				return nil
			}
			from, to := curve.Active()
			if from <= to {
				first, last = min(first, from-t.start), max(last, to-t.start)
				times = b.appendKeyTimes(times, curve, t)
			}
		}
	}
	if first <= last {
		const most = 1 << 40 // more than any budget, and still an int
		first, last = math.Ceil(max(first, 0)*b.FrameRate-onFrame), math.Floor(min(last, duration)*b.FrameRate+onFrame)
		if !b.Spend(int(max(0, min(last-first+1, most))), sampleCost) {
			return nil
		}
		for frame := first; frame <= last; frame++ {
			times = append(times, max(frame, 0)/b.FrameRate)
		}
	}
	times = slices.DeleteFunc(times, func(time float64) bool { return time < 0 || time > duration })
	slices.Sort(times)
	times = slices.CompactFunc(times, func(a, b float64) bool { return float32(a) == float32(b) })
	if !b.Spend(len(times), sampleCost/4*curves) {
		return nil
	}
	return times
}

// snapped returns the frame that a time is on, or the time itself if it is between frames.
func (b *builder) snapped(time float64) float64 {
	frame := math.Round(time * b.FrameRate)
	if math.Abs(time*b.FrameRate-frame) < onFrame {
		return frame / b.FrameRate
	}
	return time
}

// appendKeyTimes adds the times that the frames would miss.
func (b *builder) appendKeyTimes(times []float64, curve *fcurve.Curve, t *take) []float64 {
	keys := curve.Keys
	first := sort.Search(len(keys), func(i int) bool { return keys[i].Time >= t.start })
	for i := max(first-1, 0); i < len(keys) && keys[i].Time <= t.end; i++ {
		time := keys[i].Time - t.start
		if math.Abs(time*b.FrameRate-math.Round(time*b.FrameRate)) >= onFrame {
			times = append(times, time)
		}
		if i+1 == len(keys) || keys[i+1].Value == keys[i].Value {
			continue
		}
		switch keys[i].Interpolation {
		case fcurve.Hold:
			next := keys[i+1].Time - t.start
			times = append(times, next-jumpTime, next)
		case fcurve.HoldNext:
			times = append(times, time+jumpTime)
		}
	}
	return times
}
