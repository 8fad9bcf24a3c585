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
	steepness float32
	// leans is set while its followers are counted on.
	leans bool
	// step is zero but for the curve's own property.
	step lanes.Transform
	// unused takes a result that is not wanted.
	unused lanes.Affine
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
	f.influence, f.steepness = &f.influences[f.own], steepness
	f.below = lanes.Resized(f.below, f.end[f.own]-f.own)
	f.arms = lanes.Resized(f.arms, f.blockCount()*len(f.influence.links))
	f.blocks, f.step = lanes.Resized(f.blocks, f.blockCount()), lanes.Transform{}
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
	k, shown := f.keyBefore(f.probes[first].time), &f.jointsIn(b)[f.own].transform[f.path]
	f.probed[b].Standing = lanes.Move{}
	for p := first; p < end; p++ {
		at := f.probes[p]
		for k+2 < len(f.keys) && float64(f.knots[f.keys[k+1].knot]) <= at.time {
			k++
		}
		from, to := float64(f.knots[f.keys[k].knot]), float64(f.knots[f.keys[k+1].knot])
		value := f.blend(f.keys[k].value, f.keys[k+1].value, (at.time-from)/(to-from), at.nlerp)
		f.probed[b].Open(p-first, value)
		shown.Set(p-first, f.shown(p, value))
	}
}

// laneOf returns where a probe's state is.
func (f *fitter) laneOf(p int) (*lanes.Probes, int) {
	return &f.probed[uint(p)/lanes.Width], int(uint(p) % lanes.Width)
}

// opened returns the curve's value at a probe when its block was opened, which the residuals belong to.
func (f *fitter) opened(p int) anim.Value {
	at, lane := f.laneOf(p)
	return at.OpenedAt(lane)
}

// value returns the curve's value at a probe, as it stands.
func (f *fitter) value(p int) anim.Value {
	at, lane := f.laneOf(p)
	return f.stepped(at.OpenedAt(lane), at.Standing.Step.Lane(lane))
}

// setValue has the curve stand at a value, at a probe that no chord decides.
func (f *fitter) setValue(p int, value anim.Value) {
	at, lane := f.laneOf(p)
	at.Standing.Step.Set(lane, f.offset(value, at.OpenedAt(lane)))
}

// try has [fitter.excess] try a value at a probe.
func (f *fitter) try(p int, value anim.Value) {
	at, lane := f.laneOf(p)
	at.Tried.Step.Set(lane, f.offset(value, at.OpenedAt(lane)))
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
		if f.leans && f.follows[f.own+i] {
			ride(&f.below[i])
		}
	}
	lanes.Skin(f.leversIn(b).Arms, f.below, f.influence.anchors)
}

// setStep sets what the node's property would gain from some steps of the curve in a block.
func (f *fitter) setStep(b int, steps *lanes.Vec3) {
	switch gain := &f.step[f.path]; {
	case f.Motion.Base != nil:
		first, end := f.probesIn(b)
		for p := first; p < end; p++ {
			opened := f.opened(p)
			gain.SetStep(p-first, f.path, f.shown(p, opened), f.shown(p, f.stepped(opened, steps.Lane(p-first))))
		}
	case f.path == anim.Rotation:
		lanes.Turning(gain, &f.probed[b].Opened, steps)
	default:
		*(*lanes.Vec3)(gain[:]) = *steps
	}
}

// change sets dst to the matrix that turns an arm into the change of its residual, for some steps in a block.
func (f *fitter) change(dst *lanes.Affine, b int, steps *lanes.Vec3) {
	f.setStep(b, steps)
	lanes.Differ(&f.unused, dst, &f.jointsIn(b)[f.own].transform, &f.step)
	lanes.Turn(dst, f.above(b, f.own), dst)
}

// excess picks, in each lane of a block, the sample vertex that the tried step would put furthest beyond an allowance.
func (f *fitter) excess(b int, allowed *lanes.Allowance) (pick lanes.Pick) {
	change, levers := &f.blocks[b].change, f.leversIn(b)
	f.change(change, b, &f.probed[b].Tried.Step)
	levers.Excess(&pick, change, allowed)
	return pick
}

// maxResiduals returns the largest residual that some value for each probe would leave there.
func (f *fitter) maxResiduals(valueAt func(p int) anim.Value) []float64 {
	residuals := make([]float64, len(f.probes))
	for b := range f.blocks {
		first, end := f.probesIn(b)
		for p := first; p < end; p++ {
			f.try(p, valueAt(p))
		}
		pick := f.excess(b, &lanes.Allowance{})
		for p := first; p < end; p++ {
			residuals[p] = math.Sqrt(float64(pick.Square[p-first]))
		}
	}
	return residuals
}

// finish writes the curve's new values into the window.
func (f *fitter) finish() {
	for b := range f.blocks {
		if steps := &f.probed[b].Standing.Step; f.blocks[b].open && *steps != (lanes.Vec3{}) {
			f.take(b, steps)
		}
	}
}

// take moves the node, and the sample vertices with it, by some steps in a block.
func (f *fitter) take(b int, steps *lanes.Vec3) {
	joint, levers, change := &f.jointsIn(b)[f.own], f.leversIn(b), &f.blocks[b].change
	f.setStep(b, steps)
	lanes.Differ(&joint.local, change, &joint.transform, &f.step)
	lanes.AddScaled(&joint.local, &joint.local, change, 1)
	lanes.Turn(change, f.above(b, f.own), change)
	levers.Shift(change)
	joint.transform[f.path].Add(&f.step[f.path])
}
