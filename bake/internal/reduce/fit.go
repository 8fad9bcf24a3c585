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
func (f *fitter) propose(from, to, cut, resume int, knots ...int) {
	f.from, f.to = max(from, 0), min(to, len(f.keys)-1)
	f.values, f.costs = resized(f.values, len(f.probes)), resized(f.costs, len(f.probes))
	f.trial = append(f.trial[:0], f.keys[f.from:cut]...)
	for _, knot := range knots {
		f.trial = append(f.trial, key{knot, f.stored(f.states[f.probeOf(knot)].value)})
	}
	f.trial = append(f.trial, f.keys[resume:f.to+1]...)
}

func (f *fitter) probeOf(knot int) int { return f.probeAt[knot-f.first] }

// span returns the probes that the trial decides.
func (f *fitter) span() (first, end int) {
	return f.probeOf(f.trial[0].knot), f.probeOf(f.trial[len(f.trial)-1].knot)
}

// refit moves the trial's inner keys to where they cost least, and reports whether taking it
// would change the cost by less than a price.
func (f *fitter) refit(price float64) bool {
	if len(f.trial) > 2 {
		f.rows = resized(f.rows, len(f.trial))
		clear(f.rows)
		forecast := 0.0
		for k := range len(f.trial) - 1 {
			forecast += f.accumulate(k)
		}
		inner := f.rows[1 : len(f.rows)-1]
		// Most trials fail here, and are spared being played again.
		forecast += solve(inner)
		if !(forecast < price) {
			return false
		}
		for k := range inner {
			f.trial[k+1].value = f.stored(f.nudged(f.trial[k+1].value, inner[k].pull))
		}
	}
	return f.evaluate() < price
}

// accumulate adds the probes between a trial key and the next to the equations of both, and
// returns the change in their cost.
func (f *fitter) accumulate(k int) (change float64) {
	a, b, left, right := f.trial[k], f.trial[k+1], &f.rows[k], &f.rows[k+1]
	start := float64(f.knots[a.knot])
	rate := 1 / (float64(f.knots[b.knot]) - start)
	for p, end := f.probeOf(a.knot), f.probeOf(b.knot); p < end; p++ {
		s, u := &f.states[p], (f.probes[p].time-start)*rate
		step := f.offset(f.blend(a.value, b.value, u, f.probes[p].nlerp), s.opened)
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
func (f *fitter) evaluate() (change float64) {
	for k := range len(f.trial) - 1 {
		a, b := f.trial[k], f.trial[k+1]
		if f.path == anim.Rotation && b.knot > a.knot+1 && math.Abs(a.value.Dot(b.value)) < leastCos {
			return math.Inf(1)
		}
		start := float64(f.knots[a.knot])
		rate := 1 / (float64(f.knots[b.knot]) - start)
		for p, end := f.probeOf(a.knot), f.probeOf(b.knot); p < end; p++ {
			s := &f.states[p]
			f.values[p] = f.blend(a.value, b.value, (f.probes[p].time-start)*rate, f.probes[p].nlerp)
			f.costs[p] = s.cost.at(f.offset(f.values[p], s.opened))
			change += f.costs[p] - s.spent
		}
	}
	return change
}

// maxRetryResidual is a residual that a penalty will not bring inside the limit.
const maxRetryResidual = 1.4

// attempt fits the trial and takes it, if it costs less than a price and no sample vertex refuses it.
// After a near refusal it fits again, up to a number of retries, with that sample vertex penalized.
func (f *fitter) attempt(price float64, retries int, lenient bool) bool {
	if !f.refit(price) {
		return false
	}
	for ; ; retries-- {
		first, end := f.span()
		refused := false
		for p := first; p < end; p++ {
			vertex, residual := f.violator(p, f.values[p], lenient)
			if vertex < 0 {
				continue
			}
			if retries == 0 || lenient && !(residual.Len() < maxRetryResidual) {
				return false
			}
			refused = true
			f.penalize(p, vertex, residual, f.values[p])
		}
		if !refused {
			f.accept()
			return true
		}
		if !f.refit(math.Inf(1)) {
			return false
		}
	}
}

func (f *fitter) accept() {
	f.keys = slices.Replace(f.keys, f.from, f.to+1, f.trial...)
	for p, end := f.span(); p < end; p++ {
		f.states[p].value, f.states[p].spent = f.values[p], f.costs[p]
	}
}
