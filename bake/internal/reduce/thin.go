package reduce

import (
	"context"
	"math"
	"slices"

	"sinew/solver/anim"
)

// offer is the terms of one pass: the cost in error that losing a key may have, and how often a
// fit that is nearly good enough is tried again.
type offer struct {
	price   float64
	retries int
}

// Each pass beyond these saves under 1% more keys. A clip of over manyKeys gets the brief ones.
var (
	thorough = []offer{{20, 0}, {200, 0}, {1e4, 3}}
	brief    = []offer{{30, 0}, {1e4, 1}}
)

const manyKeys = 200_000

// thin removes all the keys that it can.
func (w *window) thin(ctx context.Context) error {
	offers := thorough
	if len(w.fitted)*len(w.knots) > manyKeys {
		offers = brief
	}
	for i, offer := range offers {
		err := w.pass(ctx, (*curve).thinnable, func(f *fitter) {
			f.remove(offer.price, offer.retries)
			f.relax()
			if f.whole() {
				f.flatten(offer.price)
			}
			// Later, the children would have made up for the corners that a spline does not have.
			if i == 0 && f.whole() && f.packed {
				f.bend(offer.price)
			}
		})
		if err != nil {
			return err
		}
	}
	if !w.whole() {
		return nil
	}
	return w.shareTimes(ctx)
}

func (c *curve) thinnable() bool { return len(c.keys) > 2 || c.keys[0].value != c.keys[1].value }

// whole reports whether the window is all of the clip.
func (w *window) whole() bool { return w.first == 0 && w.last == len(w.knots)-1 }

// remove takes out the keys that cost less than a price to lose. It passes over a removed key's
// neighbor until the next sweep, which keeps the keys even and the work near linear.
func (f *fitter) remove(price float64, retries int) {
	refused := make([]bool, f.last-f.first+1)
	for again := true; again; {
		again = false
		for k := 1; k < len(f.keys)-1; k++ {
			if refused[f.keys[k].knot-f.first] {
				continue
			}
			if !f.removeKey(k, price, retries) {
				refused[f.keys[k].knot-f.first] = true
				continue
			}
			again = true
		}
	}
}

// removeKey tries to do without a key, or with one key in place of it and the next.
func (f *fitter) removeKey(k int, price float64, retries int) bool {
	f.propose(k-2, k+2, k, k+1)
	if f.attempt(price, retries, true) {
		return true
	}
	if k+2 >= len(f.keys) || f.keys[k+1].knot-f.keys[k].knot < 2 {
		return false
	}
	f.propose(k-2, k+3, k, k+2, (f.keys[k].knot+f.keys[k+1].knot)/2)
	return f.attempt(price, retries, true)
}

// relax moves keys, in value and by a knot in time, to where they cost less.
func (f *fitter) relax() {
	const worthwhile = -0.01
	for k := 1; k < len(f.keys)-1; k++ {
		moved := false
		for _, knot := range [2]int{f.keys[k].knot - 1, f.keys[k].knot + 1} {
			if !moved && knot > f.keys[k-1].knot && knot < f.keys[k+1].knot {
				f.propose(k-2, k+2, k, k+1, knot)
				moved = f.attempt(worthwhile, 0, true)
			}
		}
		if !moved && k%2 == 1 {
			f.propose(k-1, k+3, k, k)
			f.attempt(worthwhile, 0, true)
		}
	}
}

// endShare is the residual allowed at a clip's ends. It is low because no repair can move those keys.
const endShare = 0.6

// flatten makes a curve with few keys constant, if that costs less than a price for each key saved.
func (f *fitter) flatten(price float64) {
	if len(f.keys) > 4 || !f.thinnable() {
		return
	}
	var sum quadratic
	for p := range f.states {
		s := &f.states[p]
		sum.h.add(&s.cost.h, 1)
		sum.g = sum.g.Add(s.cost.h.times(f.offset(f.keys[0].value, s.opened))).Add(s.cost.g)
	}
	inverse := sum.h.inverse()
	best := f.nudged(f.keys[0].value, inverse.times(sum.g).Scale(-1))
	for _, value := range []anim.Value{f.skeleton.Nodes[f.node].Rest.Get(f.path), best} {
		value = f.stored(value)
		f.propose(0, len(f.keys), 0, 0)
		f.trial = append(f.trial[:0], key{f.first, value}, key{f.last, value})
		ends := f.states[f.probeOf(f.last):]
		if max(f.maxResidualWith(0, value), f.maxResidualWith(f.probeOf(f.last), value)) < endShare &&
			f.attempt(price*float64(len(f.keys)-1), 0, true) {
			for p := range ends {
				ends[p].value = value
			}
			return
		}
	}
}

// repair brings every sample vertex inside the limit: by refitting keys if that will do, and else by adding some.
func (w *window) repair(ctx context.Context) error {
	for _, adding := range []bool{false, true, true} {
		if !w.needsRefit() {
			break
		}
		if err := w.pass(ctx, w.needsRefitting, func(f *fitter) { f.repair(adding) }); err != nil {
			return err
		}
	}
	return nil
}

// needsRefitting reports whether a curve moves a sample vertex that needs repair.
func (w *window) needsRefitting(c *curve) bool {
	for p := range w.probes {
		residuals := w.residuals[p*len(w.sampleVertices):]
		if slices.ContainsFunc(w.influences[w.slot[c.node]].sampleVertices, func(i int) bool {
			return residuals[i].Dot(residuals[i]) > refitThreshold
		}) {
			return true
		}
	}
	return false
}

func (f *fitter) repair(adding bool) {
	const retries = 4
	for k := 0; k < len(f.keys)-1; k++ {
		from, to := f.keys[k].knot, f.keys[k+1].knot
		knot, found := f.firstExcess(from, to)
		if !found {
			continue
		}
		f.propose(k-1, k+2, k, k)
		if f.attempt(math.Inf(1), retries, false) || !adding || to-from < 2 {
			continue
		}
		f.propose(k-1, k+2, k+1, k+1, min(max(knot, from+1), to-1))
		if !f.attempt(math.Inf(1), retries, false) {
			// No one key will do, so settle for coming closer.
			f.propose(k-1, k+2, k+1, k+1, min(max(knot, from+1), to-1))
			f.attempt(0, 0, true)
		}
	}
}

// firstExcess returns the knot at or before the first probe, between two knots, that needs repair.
func (f *fitter) firstExcess(from, to int) (int, bool) {
	for knot := from; knot < to; knot++ {
		for p := f.probeOf(knot); p < f.probeOf(knot+1); p++ {
			if s := &f.states[p]; s.worst*s.worst > refitThreshold {
				if vertex, _ := f.violator(p, s.value, false); vertex >= 0 {
					return knot, true
				}
			}
		}
	}
	return 0, false
}
