package curve

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// Orders lists the orders of Euler angles by their numbers in a file.
var Orders = [...]anim.EulerOrder{{0, 1, 2}, {0, 2, 1}, {1, 2, 0}, {1, 0, 2}, {2, 0, 1}, {2, 1, 0}}

// widestStep is the most that an angle may change between keys. A wider step looks like a flip,
// and importers' filters would "mend" it.
const widestStep = math.Pi / 2

// turning is a rotation track, as Euler angles.
type turning struct {
	track *anim.Track
	order anim.EulerOrder
	first anim.Vec3
	limit float64
}

func (t turning) at(time float64, previous *Key) anim.Vec3 {
	near := t.first
	if previous != nil {
		near = previous.Value
	}
	return continued(t.order, t.track.QuatAt(time).Unit(), near, t.limit/8)
}

// follows allows for both kinds of player: those that blend the angles, and those that make
// quaternions of the keys and blend those along the chord.
func (t turning) follows(from, to Key, limit float64) bool {
	if step := to.Value.Sub(from.Value); max(math.Abs(step.X), math.Abs(step.Y), math.Abs(step.Z)) > widestStep {
		return false
	}
	first, last := t.track.QuatAt(from.Time), t.track.QuatAt(to.Time)
	return !slices.ContainsFunc(probes[:], func(share float64) bool {
		want := t.track.QuatAt(from.Time + share*(to.Time-from.Time))
		return want.Angle(t.order.Quat(from.Value.Lerp(to.Value, share))) > limit ||
			want.Angle(first.Nlerp(last, share)) > limit
	})
}

// continued returns the angles of q that follow on from near. In gimbal lock the first and last
// axes coincide and rounding alone would swing both, so the last stays still if that costs less
// than a limit.
func continued(order anim.EulerOrder, q anim.Quat, near anim.Vec3, limit float64) anim.Vec3 {
	const nearLock = 0.02
	found := order.AnglesNear(q, near)
	angles, before := found.Array(), near.Array()
	first, middle, last := order[0], order[1], order[2]
	if math.Abs(math.Cos(angles[middle])) > nearLock {
		return found
	}
	angles[first], angles[last] = 0, before[last]
	var axis [3]float64
	axis[first] = 1
	_, twist := order.Quat(anim.VecOf(angles)).Inverse().Mul(q).SwingTwist(anim.VecOf(axis))
	angles[first] = before[first] + math.Remainder(twist-before[first], 2*math.Pi)
	if held := anim.VecOf(angles); order.Quat(held).Angle(q) <= max(limit, 1e-6) {
		return held
	}
	return found
}

// Rotations returns a track that plays as keys of angles do, with keys in between where a steady
// turn would not.
func Rotations(keys []Key, order anim.EulerOrder, interpolation anim.Interpolation) anim.Track {
	const pieces, negligible = 4, 1e-6
	track := anim.Track{Path: anim.Rotation, Interpolation: interpolation}
	add := func(time float64, q anim.Quat) {
		if n := len(track.Times); n == 0 || float32(time) > track.Times[n-1] {
			track.Times = append(track.Times, float32(time))
			track.Values = append(track.Values, float32(q.X), float32(q.Y), float32(q.Z), float32(q.W))
		}
	}
	var previous anim.Quat
	for i, to := range keys {
		q := order.Quat(to.Value)
		if i > 0 && interpolation == anim.Linear {
			from := keys[i-1]
			for piece := 1; piece < pieces; piece++ {
				share := float64(piece) / pieces
				time := from.Time + share*(to.Time-from.Time)
				if between := order.Quat(from.Value.Lerp(to.Value, share)); between.Angle(previous.Slerp(q,
					share)) > negligible && float32(time) < float32(to.Time) {
					add(time, between)
				}
			}
		}
		add(to.Time, q)
		previous = q
	}
	return track
}
