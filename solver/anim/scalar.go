package anim

// Clamp keeps a number within bounds, and takes NaN to the lower. It spares inner loops the care that min and max
// take over NaN and signed zeros.
func Clamp(x, low, high float64) float64 {
	switch {
	case x > high:
		return high
	case x > low:
		return x
	}
	return low
}

// Smoothstep rises from 0 to 1 as x does, is flat at both ends, and stays there beyond them.
func Smoothstep(x float64) float64 {
	x = Clamp(x, 0, 1)
	return x * x * (3 - 2*x)
}
