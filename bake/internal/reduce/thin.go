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

// Each pass beyond these saves under 1% more keys. A clip of over vastKeys gets the brief ones.
var (
	thorough = []offer{{20, 0}, {200, 0}, {1e4, 3}}
	brief    = []offer{{30, 0}, {1e4, 1}}
)

const vastKeys = 200_000

// thin removes all the keys that it can.
func (w *window) thin(ctx context.Context) error {
	offers := thorough
	if len(w.fitted)*len(w.knots) > vastKeys {
		offers = brief
	}
	for i, offer := range offers {
		err := w.pass(ctx, (*curve).thinnable, func(t *tube) {
			t.remove(offer.price, offer.retries)
			t.relax()
			if t.whole() {
				t.flatten(offer.price)
			}
			// Later, the children would have made up for the corners that a spline does not have.
			if i == 0 && t.whole() && t.packed {
				t.bend(offer.price)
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
// neighbour until the next sweep, which keeps the keys even and the work near linear.
func (t *tube) remove(price float64, retries int) {
	refused := make([]bool, t.last-t.first+1)
	for again := true; again; {
		again = false
		for k := 1; k < len(t.keys)-1; k++ {
			if refused[t.keys[k].knot-t.first] {
				continue
			}
			if !t.removeKey(k, price, retries) {
				refused[t.keys[k].knot-t.first] = true
				continue
			}
			again = true
		}
	}
}

// removeKey tries to do without a key, or with one key in place of it and the next.
func (t *tube) removeKey(k int, price float64, retries int) bool {
	t.propose(k-2, k+2, k, k+1)
	if t.attempt(price, retries, true) {
		return true
	}
	if k+2 >= len(t.keys) || t.keys[k+1].knot-t.keys[k].knot < 2 {
		return false
	}
	t.propose(k-2, k+3, k, k+2, (t.keys[k].knot+t.keys[k+1].knot)/2)
	return t.attempt(price, retries, true)
}

// relax moves keys, in value and by a knot in time, to where they cost less.
func (t *tube) relax() {
	const worthwhile = -0.01
	for k := 1; k < len(t.keys)-1; k++ {
		moved := false
		for _, knot := range [2]int{t.keys[k].knot - 1, t.keys[k].knot + 1} {
			if !moved && knot > t.keys[k-1].knot && knot < t.keys[k+1].knot {
				t.propose(k-2, k+2, k, k+1, knot)
				moved = t.attempt(worthwhile, 0, true)
			}
		}
		if !moved && k%2 == 1 {
			t.propose(k-1, k+3, k, k)
			t.attempt(worthwhile, 0, true)
		}
	}
}

// endShare is the miss allowed at a clip's ends. It is low because no mending can move those keys.
const endShare = 0.6

// flatten makes a curve with few keys constant, if that costs less than a price for each key saved.
func (t *tube) flatten(price float64) {
	if len(t.keys) > 4 || !t.thinnable() {
		return
	}
	var sum quadratic
	for p := range t.sections {
		s := &t.sections[p]
		sum.h.add(&s.cost.h, 1)
		sum.g = sum.g.Add(s.cost.h.times(t.offset(t.keys[0].value, s.opened))).Add(s.cost.g)
	}
	inverse := sum.h.inverse()
	best := t.nudged(t.keys[0].value, inverse.times(sum.g).Scale(-1))
	for _, value := range []anim.Value{t.skeleton.Nodes[t.node].Rest.Get(t.path), best} {
		value = t.stored(value)
		t.propose(0, len(t.keys), 0, 0)
		t.trial = append(t.trial[:0], key{t.first, value}, key{t.last, value})
		ends := t.sections[t.probeOf(t.last):]
		if max(t.worstWith(0, value), t.worstWith(t.probeOf(t.last), value)) < endShare && t.attempt(price*float64(len(t.keys)-1), 0, true) {
			for p := range ends {
				ends[p].value = value
			}
			return
		}
	}
}

// mend brings every witness inside the limit: by refitting keys if that will do, and else by adding some.
func (w *window) mend(ctx context.Context) error {
	for _, adding := range []bool{false, true, true} {
		if !w.strained() {
			break
		}
		if err := w.pass(ctx, w.strains, func(t *tube) { t.mend(adding) }); err != nil {
			return err
		}
	}
	return nil
}

// strains reports whether a curve moves a witness that needs mending.
func (w *window) strains(c *curve) bool {
	for p := range w.probes {
		misses := w.misses[p*len(w.witnesses):]
		if slices.ContainsFunc(w.pulls[w.slot[c.node]].witnesses, func(i int) bool { return misses[i].Dot(misses[i]) > strain }) {
			return true
		}
	}
	return false
}

func (t *tube) mend(adding bool) {
	const retries = 4
	for k := 0; k < len(t.keys)-1; k++ {
		from, to := t.keys[k].knot, t.keys[k+1].knot
		knot, found := t.firstStrain(from, to)
		if !found {
			continue
		}
		t.propose(k-1, k+2, k, k)
		if t.attempt(math.Inf(1), retries, false) || !adding || to-from < 2 {
			continue
		}
		t.propose(k-1, k+2, k+1, k+1, min(max(knot, from+1), to-1))
		if !t.attempt(math.Inf(1), retries, false) {
			// No one key will do, so settle for coming closer.
			t.propose(k-1, k+2, k+1, k+1, min(max(knot, from+1), to-1))
			t.attempt(0, 0, true)
		}
	}
}

// firstStrain returns the knot at or before the first probe, between two knots, that needs mending.
func (t *tube) firstStrain(from, to int) (int, bool) {
	for knot := from; knot < to; knot++ {
		for p := t.probeOf(knot); p < t.probeOf(knot+1); p++ {
			if s := &t.sections[p]; s.worst*s.worst > strain {
				if witness, _ := t.refuser(p, s.value, false); witness >= 0 {
					return knot, true
				}
			}
		}
	}
	return 0, false
}
