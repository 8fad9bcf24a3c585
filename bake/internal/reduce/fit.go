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
	rows     []row
}

// span is what the probes between two keys add to the equations of both.
type span struct {
	summed bool
	lanes.Sums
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
		f.trial = append(f.trial, key{knot, f.stored(f.value(f.probeOf(knot)))})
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
		f.rows = lanes.Resized(f.rows, len(f.trial)-2)
		var fresh [2]lanes.Sums
		before, forecast := f.sumsAfter(0, &fresh[0])
		for k := range f.rows {
			after, change := f.sumsAfter(k+1, &fresh[(k+1)%2])
			f.rows[k].set(before, after)
			before, forecast = after, forecast+change
		}
		// Most trials fail here, and are spared being played again.
		forecast += solve(f.rows)
		if !(forecast < price) {
			return false
		}
		for k := range f.rows {
			f.trial[k+1].value = f.stored(f.nudged(f.trial[k+1].value, f.rows[k].pull))
		}
	}
	return f.evaluate() < price
}

// sumsAfter returns the sums from a trial key to the next, and the change in cost there were the two keys taken.
// A trial's outer spans are the curve's own, which its neighbors have too, so those are kept.
func (f *fitter) sumsAfter(k int, fresh *lanes.Sums) (*lanes.Sums, float64) {
	var chord lanes.Chord
	a, b := &f.trial[k], &f.trial[k+1]
	if !f.isOwn(f.from+k, a, b) && !f.isOwn(f.to-(len(f.trial)-1-k), a, b) {
		blocks := f.chordOf(&chord, a, b)
		change := chord.Play(blocks)
		chord.Sum(fresh, blocks, true)
		return fresh, float64(change)
	}
	kept := &f.spans[a.knot-f.first]
	if !kept.summed {
		kept.summed = true
		chord.Sum(&kept.Sums, f.chordOf(&chord, a, b), false)
	}
	return &kept.Sums, 0
}

// isOwn reports whether two keys are the curve's own, from an index on.
func (f *fitter) isOwn(k int, a, b *key) bool {
	return k >= 0 && k+1 < len(f.keys) && f.keys[k].knot == a.knot && f.keys[k+1].knot == b.knot &&
		f.keys[k].value == a.value && f.keys[k+1].value == b.value
}

// chordOf sets the chord between two keys, and returns the blocks that have its probes.
func (f *fitter) chordOf(chord *lanes.Chord, a, b *key) []lanes.Probes {
	chord.Set(f.path, &a.value, &b.value, f.knots[a.knot], f.knots[b.knot])
	return f.probed[uint(f.probeOf(a.knot))/lanes.Width : uint(f.probeOf(b.knot)+lanes.Width-1)/lanes.Width]
}

// evaluate plays the trial, and returns the change in cost that taking it would bring.
func (f *fitter) evaluate() (change float64) {
	var chord lanes.Chord
	for k := range len(f.trial) - 1 {
		a, b := &f.trial[k], &f.trial[k+1]
		if f.path == anim.Rotation && b.knot > a.knot+1 && math.Abs(a.value.Dot(b.value)) < leastCos {
			return math.Inf(1)
		}
		change += float64(chord.Play(f.chordOf(&chord, a, b)))
	}
	return change
}

// maxRetryResidual is a residual that a penalty will seldom bring inside the limit.
const maxRetryResidual = 1.4

// terms is what a sample vertex's residual may become, and the squared residual up to which a refusal is worth a retry.
type terms struct {
	lanes.Allowance
	retried float32
}

// A residual may always stay within the limit, or as it is if that needs no refit. Lenient terms let one that needs
// it stay too, but get no worse. Dogged ones are those for a repair, which has nothing else to try.
var (
	strictly  = terms{lanes.Allowance{Least: 1, Slack: 1e-6, Most: refitThreshold}, math.MaxFloat32}
	doggedly  = terms{lanes.Allowance{Least: 1, Slack: 1e-6, Most: math.MaxFloat32}, math.MaxFloat32}
	leniently = terms{doggedly.Allowance, maxRetryResidual * maxRetryResidual}
)

// attempt fits the trial and takes it, if it costs less than a price and no sample vertex refuses it.
// After a near refusal it fits again, up to a number of retries, with that sample vertex penalized.
func (f *fitter) attempt(price float64, retries int, on *terms) bool {
	for ; f.refit(price); price, retries = math.Inf(1), retries-1 {
		switch f.review(retries > 0, on) {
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
func (f *fitter) review(again bool, on *terms) verdict {
	result := agreed
	first, end := f.decided()
	for b := first / lanes.Width; b*lanes.Width < end; b++ {
		pick := f.excess(b, &on.Allowance)
		for p := max(first, b*lanes.Width); p < min(end, (b+1)*lanes.Width); p++ {
			lane := p % lanes.Width
			if pick.Index[lane] < 0 {
				continue
			}
			if !again || pick.Square[lane] >= on.retried {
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
		at, lane := f.laneOf(p)
		at.Standing.Copy(lane, &at.Tried)
	}
}
