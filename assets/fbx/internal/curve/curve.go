// Package curve turns glTF's tracks into FBX's curves: straight or held keys, with rotations as
// Euler angles.
package curve

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

const (
	// deepest is how often the time between two keys may be halved.
	deepest = 9
	// holdLead is how long before a step its old value is keyed again, in seconds. Some importers
	// join all keys with lines, whatever the file says.
	holdLead = 1e-3
	// instant is the most time between two straight keys that are only the two sides of a jump.
	instant = 1.1e-4
)

// Key is a value at a time. Angles are in radians, and a single number is in X.
type Key struct {
	Time  float64
	Value anim.Vec3
}

// Fit says how closely a curve must follow its track.
type Fit struct {
	// Limit is how far the curve may stray: in the track's own units, or as an angle.
	Limit float64
	// Start and Rate place the frames, which new keys prefer.
	Start, Rate float64
}

// Vectors returns the keys for a translation or scale track.
func (f Fit) Vectors(track *anim.Track) []Key { return f.keys(track, straight(track.Vec3At)) }

// Weight returns the keys for one morph target of a track.
func (f Fit) Weight(track *anim.Track, target int) []Key {
	weights := make([]float64, track.Width())
	return f.keys(track, straight(func(time float64) anim.Vec3 {
		track.WeightsAt(time, weights)
		return anim.Vec3{X: weights[target]}
	}))
}

// Follow returns the keys for any function of time that changes where a track does, and in its way.
func (f Fit) Follow(track *anim.Track, at func(time float64) anim.Vec3) []Key {
	return f.keys(track, straight(at))
}

// Angles returns the keys for a rotation track, starting as near as can be to some angles.
func (f Fit) Angles(track *anim.Track, order anim.EulerOrder, near anim.Vec3) []Key {
	return f.keys(track, turning{track, order, near, f.Limit})
}

// motion is what a curve follows.
type motion interface {
	// at returns the value at a time that continues from a key, which is nil for the first.
	at(time float64, previous *Key) anim.Vec3
	// follows reports whether the line from one key to the next is within a limit at the probes.
	follows(from, to Key, limit float64) bool
}

// probes are shares of the way between two keys: where a bow peaks, and where an S does.
var probes = [...]float64{0.5, 0.21, 0.79}

type straight func(time float64) anim.Vec3

func (s straight) at(time float64, _ *Key) anim.Vec3 { return s(time) }

func (s straight) follows(from, to Key, limit float64) bool {
	return !slices.ContainsFunc(probes[:], func(share float64) bool {
		return from.Value.Lerp(to.Value, share).Dist(s(from.Time+share*(to.Time-from.Time))) > limit
	})
}

func (f Fit) keys(track *anim.Track, m motion) []Key {
	first := float64(track.Times[0])
	keys := append(make([]Key, 0, len(track.Times)), Key{first, m.at(first, nil)})
	for k := 1; k < len(track.Times); k++ {
		time, last := float64(track.Times[k]), keys[len(keys)-1]
		if track.Interpolation != anim.Step {
			keys = f.reachKey(keys, m, track.Times, k)
			continue
		}
		value := m.at(time, &last)
		if value != last.Value {
			keys = append(keys, Key{time - min(holdLead, (time-last.Time)/2), last.Value})
		}
		keys = append(keys, Key{time, value})
	}
	return keys
}

// reachKey appends keys up to one of a track's. Blender merges the two sides of a jump, which would
// make a ramp of all that leads to it, so the way there is keyed once more.
func (f Fit) reachKey(keys []Key, m motion, times []float32, k int) []Key {
	time, last := float64(times[k]), &keys[len(keys)-1]
	if time-last.Time <= instant {
		return append(keys, Key{time, m.at(time, last)})
	}
	if k+1 < len(times) && times[k+1]-times[k] <= instant && time-last.Time > 2*holdLead {
		keys = f.reach(keys, m, float64(times[k+1]-holdLead), 0)
	}
	return f.reach(keys, m, time, 0)
}

// reach appends keys up to a time, as many as it takes to stay within the limit.
func (f Fit) reach(keys []Key, m motion, time float64, depth int) []Key {
	from := &keys[len(keys)-1]
	to := Key{time, m.at(time, from)}
	if depth == deepest || m.follows(*from, to, f.Limit) {
		return append(keys, to)
	}
	middle := (from.Time + time) / 2
	if frame := f.Start + math.Round((middle-f.Start)*f.Rate)/f.Rate; math.Abs(frame-middle) < (time-from.Time)/4 {
		middle = frame
	} else {
		depth++
	}
	middle = float64(float32(middle))
	if middle <= from.Time || middle >= time {
		return append(keys, to)
	}
	return f.reach(f.reach(keys, m, middle, depth), m, time, depth)
}
