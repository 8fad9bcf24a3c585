package rig

import (
	"math"

	"sinew/solver/anim"
)

// Degree is one degree in radians. Every angle in a rig is in degrees.
const Degree = math.Pi / 180

// EulerQuat returns the rotation for XYZ Euler angles in degrees.
func EulerQuat(degrees anim.Vec3) anim.Quat { return anim.XYZ().Quat(degrees.Scale(Degree)) }

// EulerDegrees returns a rotation's XYZ Euler angles in degrees, as near as they can be to near.
func EulerDegrees(q anim.Quat, near anim.Vec3) anim.Vec3 {
	return anim.XYZ().AnglesNear(q, near.Scale(Degree)).Scale(1 / Degree)
}

// TimeDecimals is how many decimal places a key's time keeps.
const TimeDecimals = 6

// Round keeps some decimal places of a number that was worked out, so that the file stays
// readable. Fewer than none rounds to tens, hundreds and so on.
func Round(value float64, decimals int) float64 {
	if decimals < 0 {
		step := math.Pow10(-decimals)
		return math.Round(value/step)*step + 0
	}
	scale := math.Pow10(decimals)
	return math.Round(value*scale)/scale + 0 // adding 0 drops the sign of -0
}

// RoundVector is [Round] for each number of a vector.
func RoundVector(v anim.Vec3, decimals int) anim.Vec3 {
	return anim.Vec3{X: Round(v.X, decimals), Y: Round(v.Y, decimals), Z: Round(v.Z, decimals)}
}

// Decimals returns how many decimal places show a size to some significant figures, up to 15.
func Decimals(figures int, size float64) int {
	const most = 15
	size = math.Abs(size)
	if !(size > 0) || math.IsInf(size, 0) {
		return most
	}
	return min(figures-1-int(math.Floor(math.Log10(size))), most)
}
