package anim_test

import (
	"math"
	"slices"
	"testing"

	"sinew/solver/anim"
)

// keyedAt returns a clip with a track for each list of times.
func keyedAt(lists ...[]float32) *anim.Clip {
	clip := &anim.Clip{}
	for node, times := range lists {
		clip.Tracks = append(clip.Tracks, anim.Track{Node: node, Times: times, Values: make([]float32, 3*len(times))})
	}
	return clip
}

func everyFrame(start, rate float64, count int) (times []float32) {
	for frame := range count {
		times = append(times, float32(start+float64(frame)/rate))
	}
	return times
}

func onFrames(rate float64, frames ...float64) (times []float32) {
	for _, frame := range frames {
		times = append(times, float32(frame/rate))
	}
	return times
}

func TestRateIsTheClipsOwn(t *testing.T) {
	for _, rate := range []float64{12, 12.5, 15, 20, 23.976, 24, 25, 29.97, 30, 37, 59.94,
		60, 72, 90, 100, 120, 144, 240, 1000} {
		for _, start := range []float64{0, 1 / rate, 7.3} {
			for _, count := range []int{20, 3000} {
				times := everyFrame(start, rate, count)
				still := []float32{times[0], times[count-1]}
				if got := keyedAt(still, times).Rate(); got != rate {
					t.Errorf("%d keys from %g s at %g a second give %g", count, start, rate, got)
				}
			}
		}
	}
}

func TestRateOfUnevenKeys(t *testing.T) {
	inMilliseconds := func(times []float32) []float32 {
		for i, time := range times {
			times[i] = float32(math.Round(float64(time)*1000) / 1000)
		}
		return times
	}
	cubic := keyedAt(everyFrame(0, 12, 20))
	cubic.Tracks[0].Interpolation = anim.CubicSpline
	for name, c := range map[string]struct {
		clip *anim.Clip
		want float64
	}{
		"no keys":                   {keyedAt(), 30},
		"a pose":                    {keyedAt([]float32{0}), 30},
		"two keys a second":         {keyedAt(everyFrame(0, 2, 9)), 30},
		"ten keys a second":         {keyedAt(everyFrame(0, 10, 20)), 30},
		"poses on a 24 fps grid":    {keyedAt(onFrames(24, 0, 5, 13, 24)), 24},
		"a few poses on twos":       {keyedAt(onFrames(24, 0, 2, 4, 6, 14, 26)), 24},
		"poses on no grid":          {keyedAt([]float32{0, 0.013, 0.41, 1}), 30},
		"curves through every two":  {cubic, 24},
		"thinned":                   {keyedAt(onFrames(90, 0, 2, 4, 5, 7, 10, 11, 13, 15, 16, 18, 30, 90)), 90},
		"one fast track":            {keyedAt(everyFrame(0, 30, 31), everyFrame(0, 100, 101)), 100},
		"rounded to milliseconds":   {keyedAt(inMilliseconds(everyFrame(0, 60, 42))), 60},
		"fast and rounded":          {keyedAt(inMilliseconds(everyFrame(0, 144, 290))), 144},
		"a last frame that is part": {keyedAt(append(everyFrame(0, 30, 31), 1+1.0/60)), 30},
		"the end of a hold":         {keyedAt(onFrames(72, 0, 1, 2, 2.993, 3, 4, 5, 6)), 72},
	} {
		if got := c.clip.Rate(); got != c.want {
			t.Errorf("%s: got %g, want %g", name, got, c.want)
		}
	}
}

func TestAStatedRateOutranksKeysThatOnlyRefineACurve(t *testing.T) {
	keyed := func(rate float64, extra ...float32) anim.Track {
		times := extra
		for frame := 0.0; frame <= rate; frame++ {
			times = append(times, float32(frame/rate))
		}
		slices.Sort(times)
		return anim.Track{Times: times, Values: make([]float32, 3*len(times))}
	}
	refined := &anim.Clip{StatedRate: 24, Tracks: []anim.Track{keyed(24, 1.0/96, 2.0/96, 3.0/96, 5.0/96), keyed(24)}}
	captured := &anim.Clip{StatedRate: 30, Tracks: []anim.Track{keyed(120), keyed(120)}}
	if refined.Rate() != 24 || captured.Rate() != 120 {
		t.Errorf("the rates are %g and %g", refined.Rate(), captured.Rate())
	}
}
