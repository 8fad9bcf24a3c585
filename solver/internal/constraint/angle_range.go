package constraint

import (
	"math"

	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

// angleRange is the limits on one angle, bound in degrees.
type angleRange struct{ low, high, softness eval.Number }

func (b *binder) angleRange(low, high, softness *rig.Number) angleRange {
	return angleRange{b.Number(low), b.Number(high), b.Number(softness)}
}

// ends returns the limits in radians, in order.
func (r *angleRange) ends(f *eval.Frame) (low, high float64) {
	low, high = f.Number(r.low)*rig.Degree, f.Number(r.high)*rig.Degree
	return min(low, high), max(low, high)
}

// hold brings an angle within the limits. One outside them goes to whichever end is nearer round the circle.
func (r *angleRange) hold(f *eval.Frame, angle float64) float64 {
	low, high := r.ends(f)
	if high-low > 2*math.Pi-1e-9 {
		return angle
	}
	return softClamp(nearAngle(angle, (low+high)/2), low, high, f.Number(r.softness)*rig.Degree)
}

// nearAngle adds whole turns to an angle, to bring it nearest to another.
func nearAngle(angle, near float64) float64 {
	return angle - 2*math.Pi*math.Round((angle-near)/(2*math.Pi))
}

// softClamp holds a value between two limits. Within softness of one it slows smoothly, and never passes it.
func softClamp(value, low, high, softness float64) float64 {
	softness = min(softness, (high-low)/2)
	if softness <= 0 {
		return min(max(value, low), high)
	}
	free := min(max(value, low+softness), high-softness)
	return free + softness*math.Tanh((value-free)/softness)
}
