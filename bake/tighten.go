package bake

import (
	"context"
	"fmt"
	"math"

	"sinew/solver/parallel"
)

// tightenings has, for each try at a clip, the share of the tolerance that its keys aim for. The
// last keeps every key whatever the tolerance is, so what it is off by is a tolerance that works.
var tightenings = [...]float64{1, 1. / 2, 1. / 4, 1. / 8, 1. / 32, 0}

// aim returns the tolerance that a motion is reduced to. 0 keeps every key.
func (b *baking) aim(out *output) float64 {
	// An FBX file's first errors come from its Euler curves, which are much cheaper to fit again.
	const curvesOnly = 2
	if b.format == FBX && out.tightened <= curvesOnly {
		return out.allowance
	}
	return out.allowance * tightenings[out.tightened]
}

// tightenKeys gives more keys to each clip that is beyond the tolerance, and reports whether any
// got them. It fails if a clip that has all its keys is still beyond it.
func (b *baking) tightenKeys(ctx context.Context) (again bool, err error) {
	var loose []int
	worst := -1
	for i := range b.outputs {
		switch out := &b.outputs[i]; {
		case b.tolerance == 0 || out.worst.Distance <= out.allowance:
		case out.tightened < len(tightenings)-1:
			loose = append(loose, i)
		case worst < 0 || out.worst.Distance > b.outputs[worst].worst.Distance:
			worst = i
		}
	}
	if len(loose) == 0 && worst >= 0 {
		return false, b.beyondTolerance(b.motions[worst], &b.outputs[worst])
	}
	return len(loose) > 0, parallel.Each(ctx, len(loose), func(ctx context.Context, i int) error {
		m, out := b.motions[loose[i]], &b.outputs[loose[i]]
		before := b.aim(out)
		out.tightened++
		if b.aim(out) == before {
			return nil
		}
		return b.reduceMotion(ctx, m, out, 1/float64(len(loose)), func(float64) {})
	})
}

func (b *baking) beyondTolerance(m *sampledMotion, out *output) error {
	// The takes of an FBX file share their rotation orders, so each moves the others' errors a little.
	const margin = 1.5
	maxError := m.maxError(b.model.Skeleton, out.worst)
	place := fmt.Sprintf("%s: clip %q: %q", b.source.Path, m.motion.Label, maxError.Bone)
	if math.IsInf(maxError.Distance, 0) || math.IsNaN(maxError.Distance) {
		return fmt.Errorf("%s has no finite position at frame %g; mend its keys, or leave the clip out",
			place, maxError.SourceFrame)
	}
	return fmt.Errorf("%s strays by %.3g at frame %g with every key kept, and the tolerance is %.3g; "+
		"use --tolerance %.2g", place, maxError.Distance, maxError.SourceFrame, b.tolerance, margin*maxError.Distance)
}
