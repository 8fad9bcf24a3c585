package reduce

import (
	"context"
	"math"
	"slices"
	"sync"

	"sinew/bake/internal/lanes"
	"sinew/bake/internal/play"
	"sinew/solver/anim"
)

// probe is a time at which error is followed, under one way of blending rotations.
type probe struct {
	time  float64
	knot  float32 // the last at or before it
	nlerp bool
}

// window is a stretch of a clip, with its pose and every sample vertex's error at each probe.
// The probes are in blocks, one to a lane.
type window struct {
	*reduction
	*buffers
	first, last int // knots
	curves      []curve
	probes      []probe
	// probeAt has the first probe of each knot, and then the number of probes.
	probeAt []int
	pair    *play.Pair
	// root is the matrix above the root nodes.
	root lanes.Affine
	// follows marks, by slot, the followers of the first pass.
	follows []bool
}

// buffers are a window's large arrays. Those with two indices go by block first.
type buffers struct {
	joints    []joint      // by slot
	residuals []lanes.Vec3 // by sample vertex, as a share of the limit
	gaps      []lanes.Affine
	poser     play.Poser

	// These are the fitter's. below has each descendant of its node in that node's space.
	arms   []lanes.Vec3 // by link
	below  []lanes.Affine
	blocks []blockState
	probed []lanes.Probes
	// spans has, by the knot where it starts, each span of the curve's own that has been summed.
	spans []span
}

// joint is a node's pose in a block. Its world matrix is divided by the limit.
type joint struct {
	transform    lanes.Transform
	local, world lanes.Affine
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

// release gives back the buffers, and the room of the removed keys, since a long clip's curves all wait to be joined.
func (w *window) release() {
	spareBuffers.Put(w.buffers)
	for i := range w.curves {
		w.curves[i].keys = slices.Clone(w.curves[i].keys)
	}
}

func (r *reduction) newWindow(first, last int, curves []curve) *window {
	w := &window{reduction: r, buffers: spareBuffers.Get().(*buffers), first: first, last: last, curves: curves}
	w.placeProbes()
	w.fillLanes()
	w.pose()
	return w
}

// placeProbes watches each knot, the middle between each two, and the suspect times.
func (w *window) placeProbes() {
	// An engine that resamples blends in its own way only from one frame to the next, where that hardly matters.
	nlerp := slices.ContainsFunc(w.Players, func(p play.Player) bool { return p.Nlerp && p.Rate == 0 })
	w.probeAt, w.probes = make([]int, 0, w.last-w.first+2), make([]probe, 0, 2*(w.last-w.first)+1)
	var times []float64
	for knot := w.first; knot <= w.last; knot++ {
		w.probeAt = append(w.probeAt, len(w.probes))
		times = append(times[:0], float64(w.knots[knot]))
		if knot < w.last {
			next := float64(w.knots[knot+1])
			times = append(append(times, (times[0]+next)/2), timesIn(w.suspect, w.knots[knot], w.knots[knot+1])...)
			slices.Sort(times)
			times = slices.DeleteFunc(slices.Compact(times), func(t float64) bool { return t == next })
		}
		for _, time := range times {
			w.probes = append(w.probes, probe{time, w.knots[knot], false})
			if nlerp {
				w.probes = append(w.probes, probe{time, w.knots[knot], true})
			}
		}
	}
	w.probeAt = append(w.probeAt, len(w.probes))
}

// fillLanes gives each probe its lane.
func (w *window) fillLanes() {
	w.probed, w.spans = lanes.Resized(w.probed, w.blockCount()), lanes.Resized(w.spans, w.last-w.first)
	for b := range w.probed {
		at := &w.probed[b]
		*at = lanes.Probes{Knot: lanes.Same(float32(math.Inf(1)))}
		first, end := w.probesIn(b)
		for lane, probe := range w.probes[first:end] {
			at.Knot[lane], at.Late[lane] = probe.knot, float32(probe.time-float64(probe.knot))
			if !probe.nlerp {
				at.Slerp[lane] = 1
			}
		}
	}
}

func (w *window) blockCount() int { return (len(w.probes) + lanes.Width - 1) / lanes.Width }

func (w *window) probesIn(b int) (first, end int) {
	return b * lanes.Width, min((b+1)*lanes.Width, len(w.probes))
}

func (w *window) jointsIn(b int) []joint { return w.joints[b*len(w.parent) : (b+1)*len(w.parent)] }

func (w *window) residualsIn(b int) []lanes.Vec3 {
	return w.residuals[b*len(w.sampleVertices) : (b+1)*len(w.sampleVertices)]
}

// above returns the world matrix of a slot's parent in a block.
func (w *window) above(b, slot int) *lanes.Affine {
	if parent := w.parent[slot]; parent >= 0 {
		return &w.jointsIn(b)[parent].world
	}
	return &w.root
}

// pose plays the clip as it stands, and the exact one, at every probe.
func (w *window) pose() {
	// The curves are played, and not their tracks, since a key that was cut at the window's edge has been rounded.
	clip := &anim.Clip{Tracks: slices.Clone(w.clip.Tracks)}
	for i, track := range w.fitted {
		clip.Tracks[track] = w.join([][]curve{w.curves}, i)
	}
	w.pair = play.Player{}.Pair(w.skeleton, w.Motion.With(clip), w.Motion)
	poser := &w.poser
	poser.Start(w.pair, w.scope.Order, 1/w.limit)
	w.root, w.gaps = poser.Root, lanes.Resized(w.gaps, len(w.skeleton.Nodes))
	w.joints = lanes.Resized(w.joints, w.blockCount()*len(w.parent))
	w.residuals = lanes.Resized(w.residuals, w.blockCount()*len(w.sampleVertices))
	for b := range w.blockCount() {
		poser.Pose(w.gaps, new(w.momentsIn(b)), w.scope.Order)
		joints := w.jointsIn(b)
		for slot, node := range w.scope.Order {
			posed, joint := poser.Nodes[node], &joints[slot]
			joint.transform, joint.local, joint.world = posed.Transform, posed.Local, posed.World
			// A gap leads to the exact clip, and a residual away from it.
			lanes.AddScaled(&w.gaps[node], &w.gaps[node], &w.gaps[node], -2)
		}
		lanes.Skin(w.residualsIn(b), w.gaps, w.anchors)
	}
}

func (w *window) momentsIn(b int) (at play.Moments) {
	first, end := w.probesIn(b)
	for lane, probe := range w.probes[first:end] {
		at.Times[lane], at.Used = probe.time, at.Used|1<<lane
		if probe.nlerp {
			at.Nlerp |= 1 << lane
		}
	}
	return at
}

// pass visits each curve that is wanted, parents first, with the room that the others leave it.
func (w *window) pass(ctx context.Context, wanted func(*curve) bool, visit func(*fitter)) error {
	f, next := &fitter{window: w}, 0
	for slot, node := range w.scope.Order {
		if err := ctx.Err(); err != nil {
			return err
		}
		for ; next < len(w.curves) && w.curves[next].node == node; next++ {
			if c := &w.curves[next]; c.spline == nil && wanted(c) {
				f.start(c)
				visit(f)
				f.finish()
			}
		}
		if w.scope.Moved[node] && w.end[slot] > slot+1 {
			for b := range w.blockCount() {
				joint := &w.jointsIn(b)[slot]
				lanes.Mul(&joint.world, w.above(b, slot), &joint.local)
			}
		}
	}
	return nil
}
