package reduce

import (
	"testing"

	"sinew/solver/anim"
)

func TestSparseCurvesShareTimesOfTheirOwn(t *testing.T) {
	every := func(step int) *curve {
		c := &curve{path: anim.Rotation, packed: true}
		for knot := 0; knot <= 16; knot += step {
			c.keys = append(c.keys, key{knot: knot})
		}
		return c
	}
	// Each would rather take the first one's times than pay for an array, and together they would not.
	curves := []*curve{every(1), every(4), every(4), every(4), every(4)}
	chosen := cheapestSharing(curves)
	for i, c := range curves {
		if got := len(chosen[c].knots); got != len(c.keys) || i > 0 && chosen[c] != chosen[curves[1]] {
			t.Errorf("curve %d, of %d keys, has an array of %d or one apart from its like", i, len(c.keys), got)
		}
	}
}
