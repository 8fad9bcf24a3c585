package clipedit

import (
	"slices"

	"sinew/solver/anim"
)

// FlipsSign reports whether a rotation track has a key on the far side of the quaternion sphere
// from the key before it. A player that blends component by component goes the long way there.
func FlipsSign(t *anim.Track) bool {
	if t.Path != anim.Rotation {
		return false
	}
	stride := t.Stored() / len(t.Times)
	for k := stride + stride/2; k < t.Stored(); k += stride {
		if t.Key(k).Dot(t.Key(k-stride)) < 0 {
			return true
		}
	}
	return false
}

// ContinuousSigns returns a clip that gives the same poses, and whose LINEAR and STEP rotations
// never flip their sign. A cubic track is left, since its signs shape its curve.
func ContinuousSigns(clip *anim.Clip) *anim.Clip {
	return MapTracks(clip, func(t *anim.Track) anim.Track {
		out := *t
		if t.Interpolation != anim.CubicSpline && FlipsSign(t) {
			out.Values = slices.Grow([]float32(nil), len(t.Values))
			for k := range t.Times {
				out.Append(t.Key(k))
			}
		}
		return out
	})
}
