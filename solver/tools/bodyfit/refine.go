package bodyfit

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

const (
	// mostCapsules is the budget of a person. A body of more regions gets spareCapsules beyond one for each.
	mostCapsules, spareCapsules = 35, 10
	mostPerPatch                = 8
	// worthwhile is the least fall in loss that earns a capsule: a hand's area, brought 10 mm nearer on a person.
	worthwhile = 0.008 * Tolerance * Tolerance
	// soft is the firmness at which a first guess finds its place.
	soft = 0.1
	// margin is the share of the loss that a later candidate must get under, so that rounding decides nothing.
	margin = 0.98
)

// candidate is a way to cover a patch.
type candidate struct {
	capsules []capsule
	loss     float64
}

// refine fits one capsule to each patch, and then spends the budget where it gains most.
func refine(patches []*patch) {
	used := 0
	for _, p := range patches {
		p.start()
		used += p.cost(p.capsules)
	}
	left := max(mostCapsules-used, spareCapsules)
	// Until a patch's split is tried, its gain is taken to be most of its loss, so that few are ever tried.
	splits, gains := make([]candidate, len(patches)), make([]float64, len(patches))
	for i, p := range patches {
		gains[i] = p.hope()
	}
	for left > 0 && len(patches) > 0 {
		i := slices.Index(gains, slices.Max(gains))
		p, split := patches[i], &splits[i]
		if gains[i] < worthwhile {
			break
		}
		if extra := p.cost(split.capsules) - p.cost(p.capsules); split.capsules == nil || extra > left {
			*split = p.bestSplit(left)
			gains[i] = p.gain(*split)
		} else {
			p.capsules, p.loss, left = split.capsules, split.loss, left-extra
			*split, gains[i] = candidate{}, p.hope()
		}
	}
	for _, p := range patches {
		p.finish()
	}
}

// cost counts capsules with their mirror images.
func (p *patch) cost(capsules []capsule) (count int) {
	for _, c := range capsules {
		count++
		if p.twin != none && c.symmetry == free {
			count++
		}
	}
	return count
}

// sides counts the copies of a patch's skin.
func (p *patch) sides() float64 {
	if p.twin == none {
		return 1
	}
	return 2
}

func (p *patch) hope() float64 {
	if p.central() {
		return 1.5 * p.loss
	}
	return 0.75 * p.loss
}

// gain is the fall in the body's loss for each capsule added.
func (p *patch) gain(c candidate) float64 {
	if c.capsules == nil {
		return 0
	}
	return p.sides() * (p.loss - c.loss) / float64(p.cost(c.capsules)-p.cost(p.capsules))
}

// symmetries lists the kinds of capsule that cost least on a patch.
func (p *patch) symmetries() []symmetry {
	if p.central() {
		return []symmetry{inPlane, across}
	}
	return []symmetry{free}
}

func (p *patch) start() {
	var points []anim.Vec3
	for _, t := range p.targets {
		if t.proud > 0 {
			points = append(points, t.at)
		}
	}
	for _, kind := range p.symmetries() {
		capsules := []capsule{seed(points, kind)}
		p.optimize(capsules, soft, 6)
		if loss := p.optimize(capsules, 1, 12); p.capsules == nil || loss < margin*p.loss {
			p.capsules, p.loss = capsules, loss
		}
	}
}

// bestSplit tries ways to replace the worst capsule that add no more than some number, and returns the best, if any.
func (p *patch) bestSplit(most int) (best candidate) {
	const finalists = 2
	worst, points := p.worst()
	if len(points) < fewestSamples {
		return best
	}
	var trials []candidate
	for _, pieces := range p.splits(p.capsules[worst], points) {
		capsules := slices.Concat(p.capsules[:worst], pieces, p.capsules[worst+1:])
		extra := p.cost(capsules) - p.cost(p.capsules)
		if extra > 0 && extra <= most && len(capsules) <= mostPerPatch {
			p.optimize(capsules, soft, 3)
			trials = append(trials, candidate{capsules, p.optimize(capsules, 1, 3)})
		}
	}
	slices.SortStableFunc(trials, func(a, b candidate) int { return cmp.Compare(p.gain(b), p.gain(a)) })
	for _, trial := range trials[:min(finalists, len(trials))] {
		trial.loss = p.optimize(trial.capsules, 1, 12)
		if margin*p.gain(trial) > p.gain(best) {
			best = trial
		}
	}
	return best
}

// worst returns the capsule with the greatest loss, and the skin that it covers.
func (p *patch) worst() (int, []anim.Vec3) {
	losses, points := make([]float64, len(p.capsules)), make([][]anim.Vec3, len(p.capsules))
	shapes := unionOf(p.capsules)
	for _, t := range p.targets {
		nearest, height := shapes.nearest(t.at)
		loss, _, _ := t.penalty(height, 1)
		losses[nearest] += loss
		if t.proud > 0 {
			points[nearest] = append(points[nearest], t.at)
		}
	}
	worst := slices.Index(losses, slices.Max(losses))
	return worst, points[worst]
}

// splits lists first guesses at what could replace a capsule: its halves, cut each way; its quarters, since half a
// box is no rounder than the whole; or its core and whatever sticks out furthest from that.
func (p *patch) splits(whole capsule, points []anim.Vec3) (all [][]capsule) {
	mean, principal := spread(points)
	divide := func(like capsule, piece func(anim.Vec3) int) {
		var pieces [4][]anim.Vec3
		for _, at := range points {
			i := piece(at)
			pieces[i] = append(pieces[i], at)
		}
		var capsules []capsule
		for _, piece := range pieces {
			if len(piece) > 0 {
				capsules = append(capsules, p.seedLike(like, piece))
			}
		}
		all = append(all, capsules)
	}
	halves := func(normal anim.Vec3) func(anim.Vec3) int {
		return func(at anim.Vec3) int { return oneIf(at.Sub(mean).Dot(normal) > 0) }
	}
	if whole.symmetry == free {
		divide(whole, halves(principal[0]))
		divide(whole, halves(principal[1]))
		divide(whole, func(at anim.Vec3) int { return 2*halves(principal[1])(at) + halves(principal[2])(at) })
	} else {
		all = append(all, []capsule{seed(points, free)})
		for _, normal := range []anim.Vec3{{Y: 1}, {Z: 1}} {
			divide(whole, halves(normal))
			divide(capsule{}, halves(normal))
		}
	}
	core := seed(points, whole.symmetry)
	f := core.field()
	tip, highest := mean, math.Inf(-1)
	for _, at := range points {
		if height, _, _ := f.height(at); height > highest {
			tip, highest = at, height
		}
	}
	divide(whole, func(at anim.Vec3) int {
		height, _, _ := f.height(at)
		return oneIf(height > 0.2*highest && at.Dist(tip) < 1.5*highest)
	})
	return all
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}

// seedLike guesses at a capsule for some of another's points, which is symmetrical if that was and they allow it.
func (p *patch) seedLike(whole capsule, points []anim.Vec3) capsule {
	box := anim.EmptyBox()
	for _, at := range points {
		box = box.With(at)
	}
	size := box.Max.Sub(box.Min)
	switch {
	case !p.central() || box.Min.X > 0.3*box.Max.X:
		return seed(points, free)
	case whole.symmetry == free && 2*size.X > 0.7*max(size.Y, size.Z):
		return seed(points, free)
	case 2*size.X > max(size.Y, size.Z):
		return seed(points, across)
	}
	return seed(points, inPlane)
}

// finish covers the skin that the targets missed. A spike that would take more than mostGrowth is left out.
func (p *patch) finish() {
	const rounds, mostGrowth, spare = 3, 1.5 * Tolerance, 0.1 * Tolerance
	for round := 0; round < rounds && p.pinProudest(); round++ {
		p.optimize(p.capsules, float64(round+2), 8)
	}
	growth := make([]float64, len(p.capsules))
	for i := range p.capsules {
		p.capsules[i] = p.capsules[i].simplified()
	}
	shapes := unionOf(p.capsules)
	for _, s := range p.skin {
		nearest, height := shapes.nearest(s.at)
		if excess := height - Tolerance + spare; excess < mostGrowth {
			growth[nearest] = max(growth[nearest], excess)
		}
	}
	for i := range p.capsules {
		p.capsules[i].radiusA += growth[i]
		p.capsules[i].radiusB += growth[i]
	}
}

// pinProudest makes targets of the skin that stands out furthest, and reports whether any is beyond the tolerance.
func (p *patch) pinProudest() bool {
	const most, spacing = 12, 3 * Tolerance
	type peak struct {
		at     anim.Vec3
		height float64
	}
	var peaks []peak
	shapes := unionOf(p.capsules)
	for _, s := range p.skin {
		if _, height := shapes.nearest(s.at); height > 0.9*Tolerance {
			peaks = append(peaks, peak{s.at, height})
		}
	}
	slices.SortStableFunc(peaks, func(a, b peak) int { return cmp.Compare(b.height, a.height) })
	first := len(p.targets)
	for _, peak := range peaks {
		pinned := p.targets[first:]
		near := func(t target) bool { return t.at.Dist(peak.at) < spacing }
		if len(pinned) < most && !slices.ContainsFunc(pinned, near) {
			p.pin(peak.at)
		}
	}
	return len(peaks) > 0
}
