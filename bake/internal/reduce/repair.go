package reduce

import (
	"context"
	"math"
	"slices"

	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// repair brings every sample vertex inside the limit: by refitting keys if that will do, and else by adding some.
func (w *window) repair(ctx context.Context) error {
	for _, adding := range []bool{false, true, true} {
		strained := w.strainedBlocks()
		if !slices.ContainsFunc(strained, func(blocks []int) bool { return blocks != nil }) {
			break
		}
		wanted := func(c *curve) bool { return strained[w.slot[c.node]] != nil }
		if err := w.pass(ctx, wanted, func(f *fitter) { f.repair(strained[f.own], adding) }); err != nil {
			return err
		}
	}
	return nil
}

// strainedBlocks lists, for each slot, the blocks in which it moves a sample vertex that needs repair.
func (w *window) strainedBlocks() [][]int {
	strained := make([][]int, len(w.parent))
	for b := range w.blockCount() {
		residuals := w.residualsIn(b)
		if !w.needsRefit(b, residuals) {
			continue
		}
		for vertex, point := range w.sampleVertices {
			if !w.needsRefit(b, residuals[vertex:vertex+1]) {
				continue
			}
			for _, anchor := range point {
				for slot := w.slot[anchor.Node]; slot >= 0; slot = w.parent[slot] {
					if n := len(strained[slot]); n == 0 || strained[slot][n-1] != b {
						strained[slot] = append(strained[slot], b)
					}
				}
			}
		}
	}
	return strained
}

// needsRefit reports whether any of a block's residuals is beyond the limit, by more than the verifier would let by.
func (w *window) needsRefit(b int, residuals []lanes.Vec3) bool {
	var longest lanes.Pick
	lanes.Longest(&longest, residuals)
	first, end := w.probesIn(b)
	return slices.Max(longest.Square[:end-first]) > refitThreshold
}

// repair works on the spans that have a probe in one of some blocks.
func (f *fitter) repair(blocks []int, adding bool) {
	const retries = 4
	for k := 0; k < len(f.keys)-1; k++ {
		from, to := f.keys[k].knot, f.keys[k+1].knot
		knot, found := f.firstExcess(blocks, from, to)
		if !found {
			continue
		}
		f.propose(k-1, k+2, k, k)
		f.open(f.decided())
		if f.attempt(math.Inf(1), retries, &strictly) || !adding {
			continue
		}
		var added []int
		if to-from > 1 {
			added = append(added, min(max(knot, from+1), to-1))
			f.propose(k-1, k+2, k+1, k+1, added...)
			if f.attempt(math.Inf(1), retries, &strictly) {
				continue
			}
		}
		// No one key will do, so settle for coming closer.
		f.propose(k-1, k+2, k+1, k+1, added...)
		f.attempt(0, retries, &doggedly)
	}
}

// firstExcess returns the knot at or before the first probe that needs repair, between two knots and in some blocks.
func (f *fitter) firstExcess(blocks []int, from, to int) (int, bool) {
	for knot := from; knot < to; knot++ {
		for p := f.probeOf(knot); p < f.probeOf(knot+1); p++ {
			if _, strained := slices.BinarySearch(blocks, p/lanes.Width); strained && f.exceeds(p) {
				return knot, true
			}
		}
	}
	return 0, false
}

// exceeds reports whether the curve, as it stands, moves a sample vertex that needs repair at a probe.
func (f *fitter) exceeds(p int) bool {
	f.open(p, p+1)
	at, lane := f.laneOf(p)
	if worst := at.Costs.Worst[lane]; worst <= refitThreshold || at.Standing.Step.Lane(lane) == (anim.Vec3{}) {
		return worst > refitThreshold
	}
	at.Tried.Copy(lane, &at.Standing)
	return f.excess(p/lanes.Width, &strictly.Allowance).Index[lane] >= 0
}
