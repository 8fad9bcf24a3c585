package clipedit

import (
	"slices"

	"sinew/solver/anim"
)

// Instant is how long a jump at some time takes in a LINEAR track, which has to key both sides of
// it. No pose within it counts. It grows with the time, so that float32 can tell the sides apart.
func Instant(time float32) float32 { return max(1e-4, 5e-7*time) }

// JustBefore returns the time of the key that ends a hold, given the key before it and the jump.
func JustBefore(previous, jump float32) float32 { return jump - min(Instant(jump), (jump-previous)/2) }

// StepToLinear returns a LINEAR track that holds and jumps as a STEP track does.
func StepToLinear(t *anim.Track) anim.Track {
	width := t.Width()
	out := anim.Track{Node: t.Node, Path: t.Path, Times: []float32{t.Times[0]}, Values: slices.Clone(t.Values[:width])}
	for k := 1; k < len(t.Times); k++ {
		held, next := t.Values[(k-1)*width:k*width], t.Values[k*width:(k+1)*width]
		if slices.Equal(held, next) {
			continue
		}
		if before := JustBefore(t.Times[k-1], t.Times[k]); before > t.Times[k-1] && before < t.Times[k] {
			out.Times, out.Values = append(out.Times, before), append(out.Values, held...)
		}
		out.Times, out.Values = append(out.Times, t.Times[k]), append(out.Values, next...)
	}
	return out
}

// LinearToStep returns the STEP track for a LINEAR one that changes only in instants, give or take some
// slack. It returns any other track as it is.
func LinearToStep(t *anim.Track, slack float64) anim.Track {
	if t.Interpolation != anim.Linear {
		return *t
	}
	width, held := t.Width(), 0
	same := func(a, b int) bool {
		if t.Path == anim.Weights {
			return slices.Equal(t.Values[a*width:(a+1)*width], t.Values[b*width:(b+1)*width])
		}
		return t.Path.Distance(t.Key(a), t.Key(b)) <= slack
	}
	out := anim.Track{Node: t.Node, Path: t.Path, Interpolation: anim.Step}
	for k, time := range t.Times {
		if k > 0 && same(held, k) {
			continue
		}
		if k > 0 && !IsInstant(t.Times[k-1], time) {
			return *t
		}
		held = k
		out.Times, out.Values = append(out.Times, time), append(out.Values, t.Values[k*width:(k+1)*width]...)
	}
	if len(out.Times) == 1 {
		return *t
	}
	return out
}

// HasJumps reports whether a LINEAR track leaps from one value to another in an instant.
func HasJumps(t *anim.Track) bool {
	const least = 5 * Noise // more than fast motion covers between the two sides
	if t.Interpolation != anim.Linear {
		return false
	}
	for k, width := 1, t.Width(); k < len(t.Times); k++ {
		if !IsInstant(t.Times[k-1], t.Times[k]) {
			continue
		}
		for i := k * width; i < (k+1)*width; i++ {
			if step := t.Values[i] - t.Values[i-width]; max(step, -step) > least {
				return true
			}
		}
	}
	return false
}

// IsInstant reports whether two keys are only the two sides of a jump.
func IsInstant(from, to float32) bool { return to-from <= 1.1*Instant(to) }
