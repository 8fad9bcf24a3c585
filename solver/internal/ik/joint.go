package ik

import (
	"math"

	"sinew/solver/anim"
)

// Joint is what one joint of a chain may do. Its angles are XYZ Euler angles from Rest.
type Joint struct {
	Rest anim.Quat
	// A locked angle stays as it came in. Any other is kept from Min to Max.
	Locked   [3]bool
	Min, Max [3]float64
	// Stiffness, from 0 to below 1, makes the other joints do more of the work.
	Stiffness [3]float64
	// Stretch is the bone's share in lengthening the chain.
	Stretch float64
	// Tail is where the bone ends, in its own space.
	Tail anim.Vec3
	// Hinge is the unit axis, in its parent's space, that it turns about to leave a straight line.
	Hinge anim.Vec3
}

// FreeJoint returns a joint with no locks or limits.
func FreeJoint(rest anim.Quat) Joint {
	inf := math.Inf(1)
	return Joint{Rest: rest, Min: [3]float64{-inf, -inf, -inf}, Max: [3]float64{inf, inf, inf}}
}

// Held reports whether the joint cannot turn at all.
func (j *Joint) Held() bool { return j.Locked == [3]bool{true, true, true} }

// Restricted reports whether the joint has any lock or limit.
func (j *Joint) Restricted() bool {
	for axis, locked := range j.Locked {
		if locked || j.Limited(axis) {
			return true
		}
	}
	return false
}

// Limited reports whether an angle has bounds.
func (j *Joint) Limited(axis int) bool { return !math.IsInf(j.Min[axis], 0) }

// Angles returns a local rotation's angles. Of the two sets that give it, that is the smaller,
// unless the limits reach past 90° about Y and hold only the other.
func (j *Joint) Angles(rotation anim.Quat) [3]float64 {
	small := anim.XYZ().Angles(j.Rest.Inverse().Mul(rotation))
	angles, within := j.wrap(small.Array())
	if within {
		return angles
	}
	other, within := j.wrap([3]float64{small.X + math.Pi, math.Pi - small.Y, small.Z + math.Pi})
	if within && j.Locked == [3]bool{} && j.Limited(1) {
		return other
	}
	return angles
}

// wrap takes whole turns off angles, to bring each nearest to its limits.
func (j *Joint) wrap(angles [3]float64) (wrapped [3]float64, within bool) {
	within = true
	for axis, angle := range angles {
		middle := 0.0
		if j.Limited(axis) {
			middle = (j.Min[axis] + j.Max[axis]) / 2
		}
		wrapped[axis] = middle + math.Remainder(angle-middle, 2*math.Pi)
		within = within && wrapped[axis] > j.Min[axis]-1e-9 && wrapped[axis] < j.Max[axis]+1e-9
	}
	return wrapped, within
}

func (j *Joint) rotation(angles [3]float64) anim.Quat {
	return j.Rest.Mul(anim.XYZ().Quat(anim.VecOf(angles)))
}

// allow returns the nearest angles that the joint may take, given those that it came in with.
func (j *Joint) allow(angles, incoming [3]float64) [3]float64 {
	for axis, locked := range j.Locked {
		angles[axis] = min(max(angles[axis], j.Min[axis]), j.Max[axis])
		if locked {
			angles[axis] = incoming[axis]
		}
	}
	return angles
}

// Restrict returns the rotation nearest to wanted that the joint may take from an incoming one.
func (j *Joint) Restrict(wanted, incoming anim.Quat) anim.Quat {
	if !j.Restricted() {
		return wanted
	}
	return j.rotation(j.allow(j.Angles(wanted), j.Angles(incoming)))
}

// Axes returns what each angle turns about, in the parent's space.
func (j *Joint) Axes(angles [3]float64) [3]anim.Vec3 {
	sinY, cosY := math.Sincos(angles[1])
	sinZ, cosZ := math.Sincos(angles[2])
	return [3]anim.Vec3{
		j.Rest.Rotate(anim.Vec3{X: cosY * cosZ, Y: cosY * sinZ, Z: -sinY}),
		j.Rest.Rotate(anim.Vec3{X: -sinZ, Y: cosZ}),
		j.Rest.Rotate(anim.Vec3{Z: 1}),
	}
}
