package neutral

import (
	"cmp"
	"math"
	"sinew/solver/anim"
	"slices"
)

// Shifted returns a copy of some times, moved by so many seconds.
func Shifted(times []float32, seconds float64) []float32 {
	moved := make([]float32, len(times))
	for i, time := range times {
		moved[i] = float32(float64(time) + seconds)
	}
	return moved
}

// RisesStrictly reports whether each time is later than the one before.
func RisesStrictly(times []float32) bool {
	for i := 1; i < len(times); i++ {
		if !(times[i] > times[i-1]) {
			return false
		}
	}
	return true
}

// OrderedKeys sorts keys by time. Of those at one time the last is kept, and the first too if it
// differs, a moment earlier, since such a pair is how some tools write a jump.
func OrderedKeys(times, values []float32) (newTimes, newValues []float32) {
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

// QuatAt reads the first four numbers.
func QuatAt(v []float32) anim.Quat {
	return anim.Quat{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2]), W: float64(v[3])}
}

// PutVec3 sets the first three numbers.
func PutVec3(dst []float32, v anim.Vec3) {
	dst[0], dst[1], dst[2] = float32(v.X), float32(v.Y), float32(v.Z)
}

// PutQuat sets the first four numbers.
func PutQuat(dst []float32, q anim.Quat) {
	dst[0], dst[1], dst[2], dst[3] = float32(q.X), float32(q.Y), float32(q.Z), float32(q.W)
}

// Vec3At reads one element of an array of vectors.
func Vec3At(values []float32, index int) anim.Vec3 {
	v := values[3*index : 3*index+3]
	return anim.Vec3{X: float64(v[0]), Y: float64(v[1]), Z: float64(v[2])}
}

// UnderTransform returns a track's values with an evenly scaled parent's transform applied.
func UnderTransform(t *anim.Track, parent anim.Affine) []float32 {
	values, parts := make([]float32, len(t.Values)), parent.Decompose()
	for i := range t.Stored() {
		tangent := t.Interpolation == anim.CubicSpline && i%3 != 1
		switch {
		case t.Path == anim.Rotation:
			PutQuat(values[4*i:], parts.Rotation.Mul(QuatAt(t.Values[4*i:])))
		case t.Path == anim.Scale:
			PutVec3(values[3*i:], Vec3At(t.Values, i).Scale(parts.Scale.Y))
		case tangent:
			PutVec3(values[3*i:], parent.Vector(Vec3At(t.Values, i)))
		default:
			PutVec3(values[3*i:], parent.Point(Vec3At(t.Values, i)))
		}
	}
	return values
}
