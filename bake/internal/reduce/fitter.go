package reduce

import (
	"math"
	"sort"

	"sinew/bake/internal/lanes"
	"sinew/bake/internal/play"
	"sinew/solver/anim"
)

// refitThreshold is the squared residual above which a sample vertex is refitted. A residual is a
// vertex's error as a share of the limit.
const refitThreshold = 1.008

// fitter fits one curve within the tolerance, while all others stay as they are.
type fitter struct {
	*window
	*curve
	own       int // slot
	influence *influences
	channel   play.Channel
	fit
}

// probeState is a fitter's state at one probe.
type probeState struct {
	// opened is the curve's value when its block was opened, which the residuals belong to.
	opened, value anim.Value
	// cost is a model of the error's cost, by step. spent is its value for the curve as it stands.
	cost  quadratic
	spent float64
	// worst is the largest squared residual.
	worst float64
}

// blockState is a fitter's state at a block of probes.
type blockState struct {
	open bool
	// slopes has the change for each axis of a step from the opened values.
	slopes [3]lanes.Affine
	// change is the last that was tried.
	change lanes.Affine
}

// start turns to a curve. The world matrices of its node's ancestors must be up to date.
func (f *fitter) start(c *curve) {
	f.curve, f.own, f.channel = c, f.slot[c.node], f.pair.Got(c.node, c.path)
	f.influence = &f.influences[f.own]
	f.below = lanes.Resized(f.below, f.end[f.own]-f.own)
	f.arms = lanes.Resized(f.arms, f.blockCount()*len(f.influence.links))
	f.states, f.blocks = lanes.Resized(f.states, len(f.probes)), lanes.Resized(f.blocks, f.blockCount())
	for b := range f.blocks {
		f.blocks[b].open = false
	}
	f.forgetSpans(f.first, f.last)
}

// open measures the room that the curve has from one probe up to another, where it has not yet.
func (f *fitter) open(first, end int) {
	for b := first / lanes.Width; b*lanes.Width < end; b++ {
		if !f.blocks[b].open {
			f.blocks[b].open = true
			f.readValues(b)
			f.measureArms(b)
			f.modelCosts(b)
		}
	}
}

// readValues notes the curve's values in a block.
func (f *fitter) readValues(b int) {
	first, end := f.probesIn(b)
	k := f.keyBefore(f.probes[first].time)
	for p := first; p < end; p++ {
		at := f.probes[p]
		for k+2 < len(f.keys) && float64(f.knots[f.keys[k+1].knot]) <= at.time {
			k++
		}
		from, to := float64(f.knots[f.keys[k].knot]), float64(f.knots[f.keys[k+1].knot])
		s := &f.states[p]
		s.opened = f.blend(f.keys[k].value, f.keys[k+1].value, (at.time-from)/(to-from), at.nlerp)
		s.value, s.spent = s.opened, 0
	}
	f.setTransform(b) // a step is from a rotation of the same sign
}

// setTransform gives the node the curve's values in a block.
func (f *fitter) setTransform(b int) {
	values := &f.jointsIn(b)[f.own].transform[f.path]
	for p, end := f.probesIn(b); p < end; p++ {
		values.Set(p%lanes.Width, f.shown(p, f.states[p].value))
	}
}

// shown returns what the node's property is at a probe, were the curve at a value. They differ in an additive layer.
func (f *fitter) shown(p int, value anim.Value) anim.Value {
	if f.Motion.Base == nil {
		return value
	}
	return f.channel.With(value, f.probes[p].time, f.probes[p].nlerp)
}

// keyBefore returns the key that starts the span in which a time lies.
func (f *fitter) keyBefore(time float64) int {
	return sort.Search(len(f.keys)-2, func(k int) bool { return float64(f.knots[f.keys[k+1].knot]) > time })
}

// leversIn returns the sample vertices that the curve moves, in a block.
func (f *fitter) leversIn(b int) lanes.Levers {
	links := f.influence.links
	return lanes.Levers{Arms: f.arms[b*len(links) : (b+1)*len(links)], Links: links, Residuals: f.residualsIn(b)}
}

var identity = lanes.SameAffine(anim.IdentityAffine())

// measureArms finds the part of each sample vertex that the node carries, in the node's space.
func (f *fitter) measureArms(b int) {
	joints := f.jointsIn(b)[f.own:]
	f.below[0] = identity
	for i := 1; i < len(f.below); i++ {
		lanes.Mul(&f.below[i], &f.below[f.parent[f.own+i]-f.own], &joints[i].local)
	}
	lanes.Skin(f.leversIn(b).Arms, f.below, f.influence.anchors)
}

// setStep gives a probe's lane the step that the node would take, were the curve at a value.
func (f *fitter) setStep(step *lanes.Transform, p int, value anim.Value) {
	step[f.path].SetStep(p%lanes.Width, f.path, f.shown(p, f.states[p].opened), f.shown(p, value))
}

// change sets dst to the matrix that turns an arm into the change of its residual, for a step in a block.
func (f *fitter) change(dst *lanes.Affine, b int, step *lanes.Transform) {
	var local lanes.Affine
	lanes.Differ(&local, dst, &f.jointsIn(b)[f.own].transform, step)
	lanes.Turn(dst, f.above(b, f.own), dst)
}

// What a sample vertex's residual may become. It may always stay within the limit, or as it is if that needs no
// refit. A lenient fit lets one that needs it stay too, but get no worse.
var (
	strictly  = lanes.Allowance{Least: 1, Slack: 1e-6, Most: refitThreshold}
	leniently = lanes.Allowance{Least: 1, Slack: 1e-6, Most: math.MaxFloat32}
)

// excess picks, in each lane of a block, the sample vertex that the fit's values would put furthest beyond
// an allowance. Only the values from one probe up to another are tried, and the other lanes have no meaning.
func (f *fitter) excess(b, first, end int, allowed *lanes.Allowance) (pick lanes.Pick) {
	var step lanes.Transform
	for p := max(first, b*lanes.Width); p < min(end, (b+1)*lanes.Width); p++ {
		f.setStep(&step, p, f.values[p])
	}
	change, levers := &f.blocks[b].change, f.leversIn(b)
	f.change(change, b, &step)
	levers.Excess(&pick, change, allowed)
	return pick
}

// maxResiduals returns the largest residual that some value for each probe would leave there.
func (f *fitter) maxResiduals(valueAt func(p int) anim.Value) []float64 {
	residuals := make([]float64, len(f.probes))
	for b := range f.blocks {
		first, end := f.probesIn(b)
		for p := first; p < end; p++ {
			f.values[p] = valueAt(p)
		}
		pick := f.excess(b, first, end, &lanes.Allowance{})
		for p := first; p < end; p++ {
			residuals[p] = math.Sqrt(float64(pick.Square[p-first]))
		}
	}
	return residuals
}

// finish writes the curve's new values into the window.
func (f *fitter) finish() {
	for b := range f.blocks {
		var step lanes.Transform
		changed := false
		for p, end := f.probesIn(b); p < end && f.blocks[b].open; p++ {
			if s := &f.states[p]; s.value != s.opened {
				f.setStep(&step, p, s.value)
				changed = true
			}
		}
		if changed {
			f.take(b, &step)
		}
	}
}

// take moves the node, and the sample vertices with it, by a step in a block.
func (f *fitter) take(b int, step *lanes.Transform) {
	joint, levers := &f.jointsIn(b)[f.own], f.leversIn(b)
	var change lanes.Affine
	lanes.Differ(&joint.local, &change, &joint.transform, step)
	lanes.AddScaled(&joint.local, &joint.local, &change, 1)
	lanes.Turn(&change, f.above(b, f.own), &change)
	levers.Shift(&change)
	f.setTransform(b)
}
