package reduce

import (
	"math"
	"slices"

	"sinew/bake/internal/lanes"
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
	// spans has, by the knot where it starts, each span of the curve's own that has been summed.
	spans []span
}

// span is what the probes between two keys add to the equations of both.
type span struct {
	summed    bool
	left      row
	rightOwn  symmetric
	rightPull anim.Vec3
	// change is that in their cost, were the two keys taken.
	change float64
}

func newFit(probes, knots int) fit {
	return fit{values: make([]anim.Value, probes), costs: make([]float64, probes), spans: make([]span, knots)}
}

// forgetSpans discards the sums of the spans that start from one knot up to another.
func (f *fitter) forgetSpans(first, end int) {
	for knot := first; knot < end; knot++ {
		f.spans[knot-f.first].summed = false
	}
}

// propose starts a fit of the keys from one to another, with those from cut up to resume left out
// and keys at some other knots in their place.
func (f *fitter) propose(from, to, cut, resume int, knots ...int) {
	f.from, f.to = max(from, 0), min(to, len(f.keys)-1)
	f.trial = append(f.trial[:0], f.keys[f.from:cut]...)
	for _, knot := range knots {
		f.trial = append(f.trial, key{knot, f.stored(f.states[f.probeOf(knot)].value)})
	}
	f.trial = append(f.trial, f.keys[resume:f.to+1]...)
}

func (f *fitter) probeOf(knot int) int { return f.probeAt[knot-f.first] }

// decided returns the probes that the trial decides.
func (f *fitter) decided() (first, end int) {
	return f.probeOf(f.trial[0].knot), f.probeOf(f.trial[len(f.trial)-1].knot)
}

// refit moves the trial's inner keys to where they cost least, and reports whether taking it
// would change the cost by less than a price.
func (f *fitter) refit(price float64) bool {
	if len(f.trial) > 2 {
		f.rows = lanes.Resized(f.rows, len(f.trial))
		f.rows[0] = row{}
		forecast := 0.0
		var fresh span
		for k := range len(f.trial) - 1 {
			s, left := f.spanAfter(k, &fresh), &f.rows[k]
			left.own.add(&s.left.own, 1)
			left.next, left.pull = s.left.next, left.pull.Add(s.left.pull)
			f.rows[k+1] = row{own: s.rightOwn, pull: s.rightPull}
			forecast += s.change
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

// spanAfter returns the sums from a trial key to the next. A trial's outer spans are the curve's own, which
// its neighbors have too, so those are kept.
func (f *fitter) spanAfter(k int, fresh *span) *span {
	pair := [2]key(f.trial[k:])
	for _, own := range [2]int{f.from + k, f.to - (len(f.trial) - 1 - k)} {
		if own >= 0 && own+1 < len(f.keys) && f.keys[own].knot == pair[0].knot && [2]key(f.keys[own:]) == pair {
			kept := &f.spans[pair[0].knot-f.first]
			if !kept.summed {
				f.sum(kept, &pair[0], &pair[1], true)
			}
			return kept
		}
	}
	f.sum(fresh, &pair[0], &pair[1], false)
	return fresh
}

// sum fills in a span. If it is the curve's own, the values there are known.
func (f *fitter) sum(dst *span, a, b *key, own bool) {
	*dst = span{summed: true}
	start := float64(f.knots[a.knot])
	rate := 1 / (float64(f.knots[b.knot]) - start)
	for p, end := f.probeOf(a.knot), f.probeOf(b.knot); p < end; p++ {
		s, u := &f.states[p], (f.probes[p].time-start)*rate
		value := s.value
		if !own {
			value = f.blend(a.value, b.value, u, f.probes[p].nlerp)
		}
		step := f.offset(value, s.opened)
		pull := s.cost.h.times(step).Add(s.cost.g)
		dst.change += step.Dot(pull.Add(s.cost.g)) - s.spent
		dst.left.own.add(&s.cost.h, (1-u)*(1-u))
		dst.left.next.add(&s.cost.h, (1-u)*u)
		dst.rightOwn.add(&s.cost.h, u*u)
		dst.left.pull, dst.rightPull = dst.left.pull.AddScaled(pull, 1-u), dst.rightPull.AddScaled(pull, u)
	}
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
	for ; f.refit(price); price, retries = math.Inf(1), retries-1 {
		switch f.review(retries > 0, lenient) {
		case agreed:
			f.accept()
			return true
		case refused:
			return false
		case penalized:
		}
	}
	return false
}

// verdict is what the sample vertices make of a trial.
type verdict uint8

const (
	agreed verdict = iota
	penalized
	refused
)

// review puts the trial to the sample vertices. If it may be tried again, those that nearly agree are penalized.
func (f *fitter) review(again, lenient bool) verdict {
	allowed, result := &strictly, agreed
	if lenient {
		allowed = &leniently
	}
	first, end := f.decided()
	for b := first / lanes.Width; b*lanes.Width < end; b++ {
		pick := f.excess(b, first, end, allowed)
		for p := max(first, b*lanes.Width); p < min(end, (b+1)*lanes.Width); p++ {
			lane := p % lanes.Width
			if pick.Index[lane] < 0 {
				continue
			}
			if !again || lenient && pick.Square[lane] >= maxRetryResidual*maxRetryResidual {
				return refused
			}
			f.forgetSpans(f.trial[0].knot, f.trial[len(f.trial)-1].knot)
			f.penalize(p, int(pick.Index[lane]))
			result = penalized
		}
	}
	return result
}

func (f *fitter) accept() {
	f.forgetSpans(f.trial[0].knot, f.trial[len(f.trial)-1].knot)
	f.keys = slices.Replace(f.keys, f.from, f.to+1, f.trial...)
	for p, end := f.decided(); p < end; p++ {
		f.states[p].value, f.states[p].spent = f.values[p], f.costs[p]
	}
}
