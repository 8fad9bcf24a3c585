package anim

import (
	"maps"
	"math"
	"slices"
)

// usualRates are the frame rates that sparse keys may have been set at, the likeliest first.
var usualRates = []float64{30, 24, 25, 60, 48, 50, 120}

// The frame rates that a clip can have as its own. Slower keys are poses, not frames.
const (
	slowestRate = 11.5
	fastestRate = 1100
	// filmRate is a little under the slowest rate at which keys are taken for frames without more proof.
	filmRate = 23
)

// Rate returns the clip's own frame rate, in frames a second. Where its file states none, a clip of
// sparse keys gets the first usual rate that has a frame on each of them, or else 30.
func (c *Clip) Rate() float64 {
	if c.StatedRate >= slowestRate && c.StatedRate <= fastestRate {
		return c.statedOrDenser()
	}
	s := newKeySpacing(c)
	if frame := s.frame(); frame > 0 && (frame < 1.0/filmRate || s.isRegular(frame) && !s.cubic) {
		return s.measure(frame)
	}
	for _, rate := range usualRates {
		if s.shareOnGrid(1/rate, math.Inf(1)) == 1 {
			return rate
		}
	}
	return usualRates[0]
}

// statedOrDenser returns the stated rate, unless most moving tracks have a key on every frame of a
// higher one, as motion capture does in a scene that was left at 30 fps.
func (c *Clip) statedOrDenser() float64 {
	rate := (&Clip{Tracks: c.Tracks}).Rate()
	start, end := c.Span()
	balance := 0
	for i := range c.Tracks {
		switch keys := float64(len(c.Tracks[i].Times)); {
		case keys >= 0.9*rate*(end-start):
			balance++
		case keys > 2:
			balance--
		}
	}
	if rate > 1.1*c.StatedRate && balance > 0 {
		return rate
	}
	return c.StatedRate
}

// keySpacing is the times between a clip's keys.
type keySpacing struct {
	// gaps has the shortest first, and those that differ only by rounding as one.
	gaps []keyGap
	span float64
	// rounding is how far a gap may be from its true length.
	rounding float64
	cubic    bool
}

type keyGap struct{ seconds, count float64 }

func newKeySpacing(c *Clip) *keySpacing {
	start, end := c.Span()
	s := &keySpacing{span: end - start, rounding: max(1e-4, 2.4e-7*max(end, -start))}
	counts, inMilliseconds := map[float32]float64{}, true
	counted := map[int][]float32{} // by length: tracks mostly share their times
	for i := range c.Tracks {
		times := c.Tracks[i].Times
		s.cubic = s.cubic || c.Tracks[i].Interpolation == CubicSpline
		if slices.Equal(counted[len(times)], times) {
			continue
		}
		counted[len(times)] = times
		last := times[0]
		for k := 1; k < len(times); k++ {
			// A key just before another only ends a hold.
			if times[k]-last < 1.0/fastestRate || k+1 < len(times) && times[k+1]-times[k] < 1.0/fastestRate {
				continue
			}
			counts[times[k]-last]++
			last = times[k]
			inMilliseconds = inMilliseconds && math.Abs(math.Remainder(float64(last), 1e-3)) < max(1e-6, 1.2e-7*end)
		}
	}
	if inMilliseconds {
		s.rounding += 1e-3
	}
	s.cluster(counts)
	return s
}

func (s *keySpacing) cluster(counts map[float32]float64) {
	shortest := math.Inf(-1)
	for _, length := range slices.Sorted(maps.Keys(counts)) {
		seconds, count := float64(length), counts[length]
		if seconds-shortest > min(s.rounding+0.015*seconds, 0.3*seconds) {
			shortest = seconds
			s.gaps = append(s.gaps, keyGap{})
		}
		gap := &s.gaps[len(s.gaps)-1]
		gap.count += count
		gap.seconds += (seconds - gap.seconds) * count / gap.count
	}
}

// frame returns about how long a frame is, or 0 if the keys do not show it.
func (s *keySpacing) frame() float64 {
	const most, nearby = 0.9, 0.25 // a long gap would multiply the error in a frame's length
	for i, gap := range s.gaps {
		if gap.seconds > 1/slowestRate {
			break
		}
		// One or two such gaps may be a quick move between sparse keys, or a last frame cut short.
		if gap.count < 3 && (gap.count < 2 || gap.count*gap.seconds < 0.9*s.span) {
			continue
		}
		runsThrough := gap.count*gap.seconds >= s.span/2
		// A thinned clip has few keys a frame apart, but all of them on frames.
		thinned := s.shareOnGrid(gap.seconds, nearby) >= most &&
			!slices.ContainsFunc(s.gaps[i+1:], func(longer keyGap) bool {
				return longer.seconds <= 1.0/filmRate && s.shareOnGrid(longer.seconds, nearby) >= 0.99
			})
		if runsThrough || thinned {
			return gap.seconds
		}
	}
	return 0
}

// frames returns how many whole frames a gap is, or 0 if it is not a whole number.
func (s *keySpacing) frames(gap keyGap, frame float64) float64 {
	whole := math.Round(gap.seconds / frame)
	if math.Abs(gap.seconds-whole*frame) > min(s.rounding+0.02*frame, 0.2*frame) {
		return 0
	}
	return whole
}

// shareOnGrid returns the share of the gaps up to some length that are whole numbers of frames.
func (s *keySpacing) shareOnGrid(frame, longest float64) float64 {
	var on, all float64
	for _, gap := range s.gaps {
		if gap.seconds > longest {
			break
		}
		all += gap.count
		if s.frames(gap, frame) > 0 {
			on += gap.count
		}
	}
	return on / max(all, 1)
}

// isRegular reports whether some track has a key on every frame, for more than a few.
func (s *keySpacing) isRegular(frame float64) bool {
	return slices.ContainsFunc(s.gaps, func(gap keyGap) bool {
		return s.frames(gap, frame) == 1 && gap.count >= max(4, 0.9*s.span/frame)
	})
}

// measure returns the rate with the fewest decimals whose frames stay on the keys to the clip's end.
func (s *keySpacing) measure(frame float64) float64 {
	var frames, seconds float64
	for _, gap := range s.gaps {
		if whole := s.frames(gap, frame); whole > 0 && whole <= 8 {
			frames += whole * gap.count
			seconds += gap.seconds * gap.count
		}
	}
	rate, slack := frames/seconds, 1e-4+s.rounding/min(s.span, seconds)
	for _, usual := range usualRates {
		if math.Abs(usual/rate-1) <= max(slack, 5e-4) { // half the way to NTSC's rates
			return usual
		}
	}
	ntsc := math.Round(rate*1.001) / 1.001
	if math.Abs(ntsc/rate-1) < 1e-4 && math.Abs(math.Round(rate)/rate-1) > slack {
		return math.Round(ntsc*1000) / 1000
	}
	for _, scale := range []float64{1, 10, 100} {
		if rounded := math.Round(rate*scale) / scale; math.Abs(rounded/rate-1) <= slack {
			return rounded
		}
	}
	return math.Round(rate*1000) / 1000
}
