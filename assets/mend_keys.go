package assets

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

// keyMender makes times rise from 0 or later, and rotations unit length. It replaces arrays
// rather than changing them, and scans each once, since many channels may share one.
type keyMender struct {
	*loader
	rising map[*float32]bool
	unit   map[rotationKeys][]float32
}

type rotationKeys struct {
	values *float32
	cubic  bool
}

func newKeyMender(l *loader) *keyMender {
	return &keyMender{l, map[*float32]bool{}, map[rotationKeys][]float32{}}
}

func (m *keyMender) mend(channels []channel, place string) {
	start := float32(0)
	for i := range channels {
		c := &channels[i]
		m.order(c, place)
		m.normalise(c, place)
		start = min(start, c.Times[0])
	}
	if start < 0 {
		m.warn("The keys of %s start at %.4g s, which glTF does not allow, so the clip was moved to start at 0.", place, start)
		m.delay(channels, -start, place)
	}
}

func (m *keyMender) delay(channels []channel, seconds float32, place string) {
	moved := map[*float32][]float32{}
	for i := range channels {
		c := &channels[i]
		key := &c.Times[0]
		if moved[key] == nil {
			moved[key] = shifted(c.Times, float64(seconds))
		}
		c.Times = moved[key]
		m.order(c, place) // rounding can bring neighbours together
	}
}

func shifted(times []float32, seconds float64) []float32 {
	moved := make([]float32, len(times))
	for i, time := range times {
		moved[i] = float32(float64(time) + seconds)
	}
	return moved
}

func risesStrictly(times []float32) bool {
	for i := 1; i < len(times); i++ {
		if !(times[i] > times[i-1]) {
			return false
		}
	}
	return true
}

func (m *keyMender) order(c *channel, place string) {
	if m.rising[&c.Times[0]] || risesStrictly(c.Times) {
		m.rising[&c.Times[0]] = true
		return
	}
	m.warn("Key times of %s were repeated or out of order, and were put in order.", place)
	c.Times, c.Values = orderedKeys(c.Times, c.Values)
}

// orderedKeys sorts keys by time. Of those at one time the last is kept, and the first too if it
// differs, a moment earlier, since such a pair is how some tools write a jump.
func orderedKeys(times, values []float32) (newTimes, newValues []float32) {
	const moment = 1e-4
	width, order := len(values)/len(times), make([]int, len(times))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(a, b int) int { return cmp.Or(cmp.Compare(times[a], times[b]), a-b) })
	for len(order) > 0 {
		time, run := times[order[0]], 1
		for run < len(order) && times[order[run]] == time {
			run++
		}
		first, last := values[order[0]*width:][:width], values[order[run-1]*width:][:width]
		before := min(time-moment, math.Nextafter32(time, float32(math.Inf(-1))))
		if len(newTimes) > 0 && before > newTimes[len(newTimes)-1] && !slices.Equal(first, last) {
			newTimes, newValues = append(newTimes, before), append(newValues, first...)
		}
		newTimes, newValues, order = append(newTimes, time), append(newValues, last...), order[run:]
	}
	return newTimes, newValues
}

func (m *keyMender) normalise(c *channel, place string) {
	if c.foreign || c.Path != anim.Rotation {
		return
	}
	key := rotationKeys{&c.Values[0], c.Interpolation == anim.CubicSpline}
	if m.unit[key] == nil {
		m.unit[key] = unitRotations(c.Values, key.cubic)
	}
	if c.Values = m.unit[key]; &c.Values[0] != key.values {
		c.format = floatFormat(c.format.Shape)
		m.warn("Rotation keys of %s were not of length 1, and were normalised.", place)
	}
}

// unitRotations returns values itself if every key is a unit quaternion, and else a copy in which it is.
func unitRotations(values []float32, cubic bool) []float32 {
	first, step, copied := 0, 4, false
	if cubic {
		first, step = 4, 12
	}
	for at := first; at < len(values); at += step {
		q := quat(values[at:])
		if math.Abs(q.Dot(q)-1) <= 2*unitSlack {
			continue
		}
		if !copied {
			values, copied = slices.Clone(values), true
		}
		putQuat(values[at:], q.Unit())
	}
	return values
}

func quat(v []float32) anim.Quat {
	return anim.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}
}

func putVec3(dst []float32, v anim.Vec3) {
	dst[0], dst[1], dst[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

func putQuat(dst []float32, q anim.Quat) {
	dst[0], dst[1], dst[2], dst[3] = float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)
}
