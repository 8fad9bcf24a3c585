package play

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// cursor samples a translation, rotation or scale at times that are near each other. It keeps the two keys
// that it was last between.
type cursor struct {
	// track is nil if the value is always from.
	track    *anim.Track
	from, to anim.Value
	// Those two serve from start up to end, and the share of the way between them is (time - origin)·rate.
	start, end, origin, rate float64
	// after is the number of keys up to start, or -1 before the first use.
	after int
}

// newCursor samples a track, which may be nil for a property that stays at rest.
func newCursor(track *anim.Track, rest anim.Value) cursor {
	switch {
	case track == nil:
		return cursor{from: rest}
	case len(track.Times) == 1, track.IsConstant():
		return cursor{from: track.At(0)}
	}
	return cursor{track: track, after: -1}
}

// holds reports whether the value is known to stay as it is, at all times from one to another.
func (c *cursor) holds(first, last float64) bool {
	return c.track == nil || c.rate == 0 && first >= c.start && last < c.end
}

func (c *cursor) at(time float64, nlerp bool) anim.Value {
	if !(time >= c.start && time < c.end) {
		if c.track == nil {
			return c.from
		}
		if c.track.Interpolation == anim.CubicSpline {
			return c.track.At(time)
		}
		c.seek(time)
	}
	a, b, u := &c.from, &c.to, (time-c.origin)*c.rate
	switch {
	case c.track.Path != anim.Rotation:
		return anim.Value{X: a.X + (b.X-a.X)*u, Y: a.Y + (b.Y-a.Y)*u, Z: a.Z + (b.Z-a.Z)*u}
	case u == 0:
		return a.Unit()
	case nlerp:
		return a.Nlerp(*b, u)
	}
	return a.Slerp(*b, u)
}

func (c *cursor) seek(time float64) {
	times, after := c.track.Times, c.after
	if after < 0 {
		after, _ = slices.BinarySearch(times, float32(time))
	}
	reached := func(key int) float64 {
		if c.track.Interpolation == anim.Step {
			return c.track.StepShows(key)
		}
		return float64(times[key])
	}
	for after > 0 && reached(after-1) > time {
		after--
	}
	for after < len(times) && reached(after) <= time {
		after++
	}
	before, next := max(after-1, 0), min(after, len(times)-1)
	c.after, c.from, c.to = after, c.track.Key(before), c.track.Key(next)
	c.origin, c.start, c.end, c.rate = float64(times[before]), reached(before), reached(next), 0
	switch {
	case after == 0:
		c.start = math.Inf(-1)
	case after == len(times):
		c.end = math.Inf(1)
	case c.track.Interpolation == anim.Linear:
		c.rate = 1 / (c.end - c.start)
	}
}
