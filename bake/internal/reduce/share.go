package reduce

import (
	"context"
	"math"
	"slices"

	"sinew/solver/anim"
)

const (
	// timesBytes is the JSON that a track pays for having times of its own.
	timesBytes = 100
	// keyPenalty is what a key counts beyond its bytes, unless only bytes count. Keys cost an
	// engine memory and time long after the file is read.
	keyPenalty = 48
)

// valueBytes returns the size of one of a curve's values.
func (c *curve) valueBytes() int {
	switch {
	case c.path != anim.Rotation:
		return 12
	case c.packed:
		return 8
	default:
		return 16
	}
}

// timeArray is a list of knots that some curves share.
type timeArray struct {
	knots []int
	// knotBytes is what one more knot would cost them.
	knotBytes int
}

// shareTimes adds keys to curves where that lets them share their times and so saves bytes.
func (w *window) shareTimes(ctx context.Context) error {
	var moving []*curve
	for i := range w.curves {
		if c := &w.curves[i]; c.spline == nil && c.thinnable() {
			moving = append(moving, c)
		}
	}
	slices.SortStableFunc(moving, func(a, b *curve) int { return len(b.keys) - len(a.keys) })
	chosen := cheapestSharing(moving)
	gains := func(c *curve) bool { return chosen[c] != nil && len(chosen[c].knots) > len(c.keys) }
	return w.pass(ctx, gains, func(f *fitter) {
		knots := chosen[f.curve].knots
		f.open(0, len(f.probes))
		f.propose(0, len(f.keys), 1, len(f.keys)-1, knots[1:len(knots)-1]...)
		if f.attempt(0, 0, &leniently) {
			return
		}
		// Keys that lie on the curve change next to nothing, and the verifier is still to come.
		f.propose(0, len(f.keys), 1, len(f.keys)-1, knots[1:len(knots)-1]...)
		if f.evaluate() < math.Inf(1) {
			f.accept()
		}
	})
}

// cheapestSharing gives each of some curves a time array. One curve alone seldom pays for an array that many would
// go on to share, so plans are also made as if a new one cost less.
func cheapestSharing(curves []*curve) (best map[*curve]*timeArray) {
	least := math.MaxInt
	for _, opening := range [...]int{timesBytes, timesBytes / 2, timesBytes / 4, timesBytes / 8} {
		var timeArrays []*timeArray
		chosen, bytes := make(map[*curve]*timeArray, len(curves)), 0
		for _, c := range curves {
			chosen[c] = c.joinCheapest(timeArrays, opening)
			if !slices.Contains(timeArrays, chosen[c]) {
				timeArrays = append(timeArrays, chosen[c])
			}
		}
		for _, array := range timeArrays {
			bytes += timesBytes + len(array.knots)*array.knotBytes
		}
		if bytes < least {
			best, least = chosen, bytes
		}
	}
	return best
}

// joinCheapest adds a curve's knots to the time array where they cost least, which may be a new one at some cost.
func (c *curve) joinCheapest(timeArrays []*timeArray, opening int) *timeArray {
	keyBytes := c.valueBytes()
	if !c.packed {
		keyBytes += keyPenalty
	}
	best, least := &timeArray{knotBytes: 4}, opening+4*len(c.keys)
	for _, line := range timeArrays {
		cost := (len(line.knots) - len(c.keys)) * keyBytes
		for k := 0; k < len(c.keys) && cost < least; k++ {
			if _, found := slices.BinarySearch(line.knots, c.keys[k].knot); !found {
				cost += line.knotBytes + keyBytes
			}
		}
		if cost < least {
			best, least = line, cost
		}
	}
	for _, k := range c.keys {
		best.knots = append(best.knots, k.knot)
	}
	slices.Sort(best.knots)
	best.knots, best.knotBytes = slices.Compact(best.knots), best.knotBytes+keyBytes
	return best
}
