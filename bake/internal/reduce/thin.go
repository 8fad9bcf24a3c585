package reduce

import (
	"context"

	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// offer is the terms of one pass: the cost in error that losing a key may have, and how often a
// fit that is nearly good enough is tried again.
type offer struct {
	price   float64
	retries int
}

// The price of the first pass is higher if curves lean on their followers, since it is their only chance to.
const firstPrice, leaningPrice = 20.0, 50.0

// These passes come after it, and each one more saves under 1% more keys. A clip of over manyKeys gets the brief one.
var (
	thorough = []offer{{200, 0}, {1e4, 3}}
	brief    = []offer{{1e4, 1}}
)

const manyKeys = 200_000

// thin removes all the keys that it can.
func (w *window) thin(ctx context.Context) error {
	offers := thorough
	if len(w.fitted)*len(w.knots) > manyKeys {
		offers = brief
	}
	price := firstPrice
	if w.mayLean {
		price = leaningPrice
		w.findFollowers()
	}
	err := w.pass(ctx, (*curve).thinnable, func(f *fitter) {
		f.leaning(func() {
			f.thinOn(offer{price: price})
			// Later, the children would have made up for the corners that a spline does not have.
			if f.whole() && f.packed {
				f.bend(price)
			}
		})
	})
	if err != nil {
		return err
	}
	for _, offer := range offers {
		err := w.pass(ctx, (*curve).thinnable, func(f *fitter) {
			f.thinOn(offer)
			if f.whole() {
				f.flatten(offer.price)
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

func (f *fitter) thinOn(offer offer) {
	f.open(0, len(f.probes))
	f.remove(offer.price, offer.retries)
	f.relax()
}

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
	if f.attempt(price, retries, &leniently) {
		return true
	}
	if k+2 >= len(f.keys) || f.keys[k+1].knot-f.keys[k].knot < 2 {
		return false
	}
	f.propose(k-2, k+3, k, k+2, (f.keys[k].knot+f.keys[k+1].knot)/2)
	return f.attempt(price, retries, &leniently)
}

// relax moves keys, in value and by a knot in time, to where they cost less.
func (f *fitter) relax() {
	const worthwhile = -0.01
	for k := 1; k < len(f.keys)-1; k++ {
		moved := false
		for _, knot := range [2]int{f.keys[k].knot - 1, f.keys[k].knot + 1} {
			if !moved && knot > f.keys[k-1].knot && knot < f.keys[k+1].knot {
				f.propose(k-2, k+2, k, k+1, knot)
				moved = f.attempt(worthwhile, 0, &leniently)
			}
		}
		if !moved && k%2 == 1 {
			f.propose(k-1, k+3, k, k)
			f.attempt(worthwhile, 0, &leniently)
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
	for p := range f.probes {
		cost := f.costAt(p)
		sum.h.add(&cost.h)
		sum.g = sum.g.Add(cost.h.times(f.offset(f.keys[0].value, f.opened(p)))).Add(cost.g)
	}
	best := f.nudged(f.keys[0].value, sum.cheapest())
	for _, value := range []anim.Value{f.skeleton.Nodes[f.node].Rest.Get(f.path), best} {
		value = f.stored(value)
		if f.endsStray(value) {
			continue
		}
		f.propose(0, len(f.keys), 0, 0)
		f.trial = append(f.trial[:0], key{f.first, value}, key{f.last, value})
		if f.attempt(price*float64(len(f.keys)-1), 0, &leniently) {
			for p := f.probeOf(f.last); p < len(f.probes); p++ {
				f.setValue(p, value)
			}
			return
		}
	}
}

// endsStray reports whether a value would leave too large a residual at the first or the last knot.
func (f *fitter) endsStray(value anim.Value) bool {
	for _, p := range [2]int{0, f.probeOf(f.last)} {
		f.try(p, value)
		if f.excess(p/lanes.Width, &lanes.Allowance{}).Square[p%lanes.Width] >= endShare*endShare {
			return true
		}
	}
	return false
}
