package reduce

import (
	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// On the first pass a node with a key on nearly every knot can still turn back whatever its parent's keys are
// off by. So a rotation is then held only to what it moves if such followers keep their way of facing: the first
// bone of a chain answers for its own length, and not for the whole chain's.

// coarse is a limit, as a share of the model's size, that lets a bone stray too far to be turned back in one step.
const coarse = 0.03

// findFollowers marks the slots that can make up for a rotation above them.
func (w *window) findFollowers() {
	w.follows = make([]bool, len(w.parent))
	turned := make([]bool, len(w.parent))
	for i := range w.curves {
		if c := &w.curves[i]; c.path == anim.Rotation && c.spline == nil {
			turned[w.slot[c.node]], w.follows[w.slot[c.node]] = true, 4*len(c.keys) > 3*(w.last-w.first)
		}
	}
	for slot, parent := range w.parent {
		underTurned := parent >= 0 && turned[parent]
		turned[slot], w.follows[slot] = turned[slot] || underTurned, w.follows[slot] && underTurned
	}
}

// leaning does some work on the curve, after making up for those above it and counting on its followers.
func (f *fitter) leaning(work func()) {
	if f.path != anim.Rotation || !f.mayLean {
		work()
		return
	}
	if f.follows[f.own] {
		f.follow()
	}
	f.leans = true
	work()
	f.leans = false
	for b := range f.blocks {
		f.measureArms(b)
	}
}

// follow refits all of the curve's keys by plain least squares, since a steep cost would take many steps from so far.
func (f *fitter) follow() {
	f.steepness = 0
	f.open(0, len(f.probes))
	f.propose(0, len(f.keys), 0, 0)
	if f.refit(0) {
		f.accept()
	}
	f.finish()
	f.start(f.curve)
}

// ride makes a matrix carry everything at its origin.
func ride(m *lanes.Affine) { clear(m[:3]) }
