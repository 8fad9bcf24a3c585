package reduce

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

// leastCos is the cosine of half the widest turn between two keys, 120°. Near 180° players
// disagree about which way round to go.
const leastCos = 0.5

// fit is a proposal to replace a run of a curve's keys. The keys at its two ends stay as they are.
type fit struct {
	from, to int // the keys replaced, inclusive
	trial    []key
	values   []anim.Value // by probe
	costs    []float64    // by probe
	rows     []row
}

// propose starts a fit of the keys from one to another, with those from cut up to resume left out
// and keys at some other knots in their place.
func (t *tube) propose(from, to, cut, resume int, knots ...int) {
	t.from, t.to = max(from, 0), min(to, len(t.keys)-1)
	t.values, t.costs = resized(t.values, len(t.probes)), resized(t.costs, len(t.probes))
	t.trial = append(t.trial[:0], t.keys[t.from:cut]...)
	for _, knot := range knots {
		t.trial = append(t.trial, key{knot, t.stored(t.sections[t.probeOf(knot)].value)})
	}
	t.trial = append(t.trial, t.keys[resume:t.to+1]...)
}

func (t *tube) probeOf(knot int) int { return t.probeAt[knot-t.first] }

// span returns the probes that the trial decides.
func (t *tube) span() (first, end int) {
	return t.probeOf(t.trial[0].knot), t.probeOf(t.trial[len(t.trial)-1].knot)
}

// refit moves the trial's inner keys to where they cost least, and reports whether taking it
// would change the cost by less than a price.
func (t *tube) refit(price float64) bool {
	if len(t.trial) > 2 {
		t.rows = resized(t.rows, len(t.trial))
		clear(t.rows)
		forecast := 0.0
		for k := range len(t.trial) - 1 {
			forecast += t.accumulate(k)
		}
		inner := t.rows[1 : len(t.rows)-1]
		// Most trials fail here, and are spared being played again.
		if forecast += solve(inner); !(forecast < price) {
			return false
		}
		for k := range inner {
			t.trial[k+1].value = t.stored(t.nudged(t.trial[k+1].value, inner[k].pull))
		}
	}
	return t.evaluate() < price
}

// accumulate adds the probes between a trial key and the next to the equations of both, and
// returns the change in their cost.
func (t *tube) accumulate(k int) (change float64) {
	a, b, left, right := t.trial[k], t.trial[k+1], &t.rows[k], &t.rows[k+1]
	start := float64(t.knots[a.knot])
	rate := 1 / (float64(t.knots[b.knot]) - start)
	for p, end := t.probeOf(a.knot), t.probeOf(b.knot); p < end; p++ {
		s, u := &t.sections[p], (t.probes[p].time-start)*rate
		step := t.offset(t.blend(a.value, b.value, u, t.probes[p].nlerp), s.opened)
		pull := s.cost.h.times(step).Add(s.cost.g)
		change += step.Dot(pull.Add(s.cost.g)) - s.spent
		left.own.add(&s.cost.h, (1-u)*(1-u))
		left.next.add(&s.cost.h, (1-u)*u)
		right.own.add(&s.cost.h, u*u)
		left.pull, right.pull = left.pull.AddScaled(pull, 1-u), right.pull.AddScaled(pull, u)
	}
	return change
}

// evaluate plays the trial, and returns the change in cost that taking it would bring.
func (t *tube) evaluate() (change float64) {
	for k := range len(t.trial) - 1 {
		a, b := t.trial[k], t.trial[k+1]
		if t.path == anim.Rotation && b.knot > a.knot+1 && math.Abs(a.value.Dot(b.value)) < leastCos {
			return math.Inf(1)
		}
		start := float64(t.knots[a.knot])
		rate := 1 / (float64(t.knots[b.knot]) - start)
		for p, end := t.probeOf(a.knot), t.probeOf(b.knot); p < end; p++ {
			s := &t.sections[p]
			t.values[p] = t.blend(a.value, b.value, (t.probes[p].time-start)*rate, t.probes[p].nlerp)
			t.costs[p] = s.cost.at(t.offset(t.values[p], s.opened))
			change += t.costs[p] - s.spent
		}
	}
	return change
}

// hopeless is a miss that pressing on it will not bring inside the limit.
const hopeless = 1.4

// attempt fits the trial and takes it, if it costs less than a price and no witness refuses it.
// After a near refusal it fits again, up to a number of retries, with that witness pressed inward.
func (t *tube) attempt(price float64, retries int, lenient bool) bool {
	if !t.refit(price) {
		return false
	}
	for ; ; retries-- {
		first, end := t.span()
		refused := false
		for p := first; p < end; p++ {
			witness, miss := t.refuser(p, t.values[p], lenient)
			if witness < 0 {
				continue
			}
			if retries == 0 || lenient && !(miss.Len() < hopeless) {
				return false
			}
			refused = true
			t.press(p, witness, miss, t.values[p])
		}
		if !refused {
			t.take()
			return true
		}
		if !t.refit(math.Inf(1)) {
			return false
		}
	}
}

func (t *tube) take() {
	t.keys = slices.Replace(t.keys, t.from, t.to+1, t.trial...)
	for p, end := t.span(); p < end; p++ {
		t.sections[p].value, t.sections[p].spent = t.values[p], t.costs[p]
	}
}
