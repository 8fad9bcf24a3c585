package cleanup

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

const (
	leastTwistJump = 100 * degree
	// stepSpread is how long, on each side, a step that never comes back is spread over.
	stepSpread = 0.2 // seconds
)

// findPops finds spikes, which come straight back, and steps, which do not.
func (f *finder) findPops() {
	var faults []Fault
	for _, c := range f.searched {
		var steps []jump
		for _, j := range findJumps(c.velocity, c.Path) {
			switch {
			case f.isExplained(c.Node, j.arrival()):
			case j.returns() && f.isSpike(c, &j):
				faults = append(faults, f.popFault(Spike, c, &j, j.inside(), rig.Fill))
			case !j.returns() && f.isStep(c, &j):
				steps = append(steps, j)
			}
		}
		faults = slices.Concat(faults, f.stepFaults(c, steps), f.strayEnds(c))
	}
	for _, fault := range faults {
		f.explain(span{f.frameAt(fault.Start), f.frameAt(fault.End)}, fault.Node)
	}
	f.addTogether(faults)
}

// isSpike tells a wrong frame from a flick, which eases out or back; from a spin; and from a recoil, which the rest of
// the body shares.
func (f *finder) isSpike(c searchedChannel, j *jump) bool {
	const least, beyondDoubt = 15 * degree, 5
	size := min(j.peak.Len(), math.Pi)
	if size < least || j.sudden < 0.75*size {
		return false
	}
	return j.contrast > beyondDoubt || f.commotion(c, j, 0) < 0.6*size
}

// isStep tells a break in the motion from a snap, which takes other bones with it, or goes from one hold to the next.
func (f *finder) isStep(c searchedChannel, j *jump) bool {
	const least, contrast, held = 15 * degree, 6, 0.02 * degree
	size := j.net.Len()
	if !f.anatomical[c.Node] || j.steps.count() > 2 || size < max(least, 2*j.speed) ||
		j.contrast < contrast*float64(j.steps.count()) {
		return false
	}
	if f.isTwistJump(c, j) {
		return true
	}
	movesOn := func(c searchedChannel) bool {
		return f.anatomical[c.Node] && min(c.velocity[j.steps.first-1].Len(), c.velocity[j.steps.last+1].Len()) > held
	}
	// A head or a hand may snap by itself.
	alive := movesOn(c) || !f.isExtremity(c.Node) && slices.ContainsFunc(f.searched, movesOn)
	// A break in a very smooth curve is excused only by another break, and not by mere haste.
	excusing := 0.0
	if j.contrast > 2*contrast && j.steps.count() == 1 {
		excusing = contrast / 2
	}
	return alive && f.commotion(c, j, excusing) < 0.3*size/float64(j.steps.count())
}

func (f *finder) isExtremity(node int) bool {
	return node == f.Body.Head || slices.ContainsFunc(f.limbs, func(l *limb) bool { return l.End == node })
}

// commotion returns the most that another bone of the body leaves its own course during a jump, among those that do
// so with some contrast.
func (f *finder) commotion(c searchedChannel, j *jump, contrast float64) (most float64) {
	for _, other := range f.searched {
		if other.Node == c.Node || !f.anatomical[other.Node] ||
			measureJump(other.velocity, j.steps, other.Path).contrast < contrast {
			continue
		}
		for i := j.steps.first; i <= j.steps.last; i++ {
			most = max(most, other.velocity[i].Dist(usualStep(other.velocity, j.steps, i)))
		}
	}
	return most
}

func (f *finder) isTwistJump(c searchedChannel, j *jump) bool {
	return c.Path == anim.Rotation && j.peak.Len() > leastTwistJump && c.Node != f.Body.Hips &&
		math.Abs(j.peak.Unit().Dot(f.lengthwise(c.Node, j.steps.first))) > 0.9
}

func (f *finder) popFault(cause Cause, c searchedChannel, j *jump, frames span, repair rig.RepairType) Fault {
	if f.isTwistJump(c, j) {
		cause = TwistJump
	}
	fault := f.fault(cause, c.Property, frames, j.peak.Len(), repair)
	fault.Time = f.time(j.arrival().first)
	return fault
}

func (f *finder) stepFaults(c searchedChannel, steps []jump) (faults []Fault) {
	for i := 0; i < len(steps); i++ {
		j := &steps[i]
		frames := c.widened(j.inside(), max(2, f.framesIn(stepSpread)))
		frames = span{max(1, frames.first), min(f.lastFrame()-1, frames.last)}
		if i+1 < len(steps) && steps[i+1].undoes(j, c.Path) {
			i++
			frames = span{j.steps.first + 1, steps[i].steps.last}
		}
		faults = append(faults, f.popFault(Step, c, j, frames, rig.RemoveSteps))
	}
	return faults
}

// strayEnds finds a first or last frame that belongs to no motion, such as the T pose that opens a take.
func (f *finder) strayEnds(c searchedChannel) (faults []Fault) {
	const least, contrast = 30 * degree, 10
	last := len(c.velocity) - 1
	for _, end := range [...]struct{ frame, step, inward int }{{0, 0, 1}, {last + 1, last, -1}} {
		size, frames := c.velocity[end.step].Len(), span{end.frame, end.frame}
		next := max(c.velocity[end.step+end.inward].Len(), c.velocity[end.step+2*end.inward].Len())
		moving := next > 0 // a snap into a hold is meant
		if size > max(least, contrast*next) && moving && f.anatomical[c.Node] && !f.isExplained(c.Node, frames) {
			faults = append(faults, f.fault(Spike, c.Property, frames, size, rig.Fill))
		}
	}
	return faults
}
