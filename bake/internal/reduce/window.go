package reduce

import (
	"context"
	"math"
	"slices"
	"sync"

	"sinew/bake/internal/play"
	"sinew/solver/anim"
)

// probe is a time at which error is followed, under one way of blending rotations.
type probe struct {
	time  float64
	nlerp bool
}

// window is a stretch of a clip, with its pose and every sample vertex's error at each probe.
type window struct {
	*reduction
	*buffers
	first, last int // knots
	curves      []curve
	probes      []probe
	// probeAt has the first probe of each knot, and then the number of probes.
	probeAt []int
}

// buffers are a window's large arrays. Those with two indices go by probe first.
type buffers struct {
	keyed, base  []anim.Transform // by slot; base only for an additive layer
	local, world []anim.Affine    // by slot
	residuals    []anim.Vec3      // by sample vertex, as a share of the limit
	arms         []leverArm
	states       []probeState
}

var spareBuffers = sync.Pool{New: func() any { return new(buffers) }}

// resized returns a buffer with any contents. A new one has room for the next window being a little larger.
func resized[T any](s []T, length int) []T {
	if cap(s) < length {
		return make([]T, length, length+length/4)
	}
	return s[:length]
}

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
	w.pose()
	return w
}

// placeProbes watches each knot, the middle between each two, and the suspect times.
func (w *window) placeProbes() {
	nlerp := slices.ContainsFunc(w.Players, func(p play.Player) bool { return p.Nlerp })
	for knot := w.first; knot <= w.last; knot++ {
		w.probeAt = append(w.probeAt, len(w.probes))
		times := []float64{float64(w.knots[knot])}
		if knot < w.last {
			next := float64(w.knots[knot+1])
			times = append(append(times, (times[0]+next)/2), timesIn(w.suspect, w.knots[knot], w.knots[knot+1])...)
			slices.Sort(times)
			times = slices.DeleteFunc(slices.Compact(times), func(t float64) bool { return t == next })
		}
		for _, time := range times {
			w.probes = append(w.probes, probe{time, false})
			if nlerp {
				w.probes = append(w.probes, probe{time, true})
			}
		}
	}
	w.probeAt = append(w.probeAt, len(w.probes))
}

// pose plays the clip as it stands, and the exact one, at every probe.
func (w *window) pose() {
	slots, count := len(w.parent), len(w.probes)
	w.keyed = resized(w.keyed, count*slots)
	w.local, w.world = resized(w.local, count*slots), resized(w.world, count*slots)
	w.residuals = resized(w.residuals, count*len(w.sampleVertices))
	if w.Motion.Base != nil {
		w.base = resized(w.base, count*slots)
	}
	exact := make([]anim.Affine, len(w.skeleton.Nodes))
	for _, nlerp := range []bool{false, true} {
		player := play.Player{Nlerp: nlerp}
		want := player.Sampler(w.skeleton, w.Motion, w.scope.Needed)
		got := player.Sampler(w.skeleton, w.Motion.With(w.clip), w.scope.Needed)
		for p, probe := range w.probes {
			if probe.nlerp == nlerp {
				w.skeleton.UpdateWorld(exact, want.At(probe.time).Local, w.scope.Order)
				got.At(probe.time)
				w.poseProbe(p, got, exact)
			}
		}
	}
}

func (w *window) poseProbe(p int, got *play.Sampler, exact []anim.Affine) {
	row := p * len(w.parent)
	if w.Packed {
		for i := range w.curves {
			// A key that was cut at the window's edge has been rounded since.
			if c := &w.curves[i]; c.spline == nil {
				got.Keyed.Local[c.node].Set(c.path, w.valueAt(c, w.probes[p]))
			}
		}
	}
	for slot, node := range w.scope.Order {
		w.keyed[row+slot] = got.Keyed.Local[node]
		if w.Motion.Base != nil {
			w.base[row+slot] = got.Base.Local[node]
		}
		w.local[row+slot] = w.matrix(row+slot, node, &w.keyed[row+slot])
		w.place(row, slot)
	}
	for vertex, point := range w.sampleVertices {
		var residual anim.Vec3
		for _, a := range point {
			is, should := &w.world[row+w.slot[a.Node]], &exact[a.Node]
			residual = residual.Add(is.Vector(a.Offset).Sub(should.Vector(a.Offset)))
			residual = residual.AddScaled(is.T.Sub(should.T), a.Weight)
		}
		w.residuals[p*len(w.sampleVertices)+vertex] = residual.Scale(1 / w.limit)
	}
}

// valueAt samples a curve's keys.
func (w *window) valueAt(c *curve, at probe) anim.Value {
	after, _ := slices.BinarySearchFunc(c.keys[1:len(c.keys)-1], at.time, func(k key, time float64) int {
		return int(math.Copysign(1, float64(w.knots[k.knot])-time))
	})
	a, b := c.keys[after], c.keys[after+1]
	from, to := float64(w.knots[a.knot]), float64(w.knots[b.knot])
	return c.blend(a.value, b.value, (at.time-from)/(to-from), at.nlerp)
}

// matrix returns the local matrix that keyed values give a node, at an index into the buffers.
func (w *window) matrix(index, node int, keyed *anim.Transform) anim.Affine {
	if w.Motion.Base == nil {
		return keyed.Affine()
	}
	return w.Motion.Rule.Add(w.skeleton.Nodes[node].Rest, w.base[index], *keyed).Affine()
}

// place brings a slot's world matrix up to date with its parent's.
func (w *window) place(row, slot int) {
	if parent := w.parent[slot]; parent < 0 {
		w.world[row+slot] = w.local[row+slot]
	} else {
		multiply(&w.world[row+slot], &w.world[row+parent], &w.local[row+slot])
	}
}

// multiply is [anim.Affine.Mul] without its copies.
func multiply(dst, m, n *anim.Affine) {
	dst.X, dst.Y, dst.Z, dst.T = m.Vector(n.X), m.Vector(n.Y), m.Vector(n.Z), m.Vector(n.T).Add(m.T)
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
				f.open(c)
				visit(f)
				f.close()
			}
		}
		if w.scope.Moved[node] {
			for p := range w.probes {
				w.place(p*len(w.parent), slot)
			}
		}
	}
	return nil
}

// needsRefit reports whether any sample vertex is beyond the limit, by more than the verifier would let by.
func (w *window) needsRefit() bool {
	return slices.ContainsFunc(w.residuals, func(residual anim.Vec3) bool {
		return residual.Dot(residual) > refitThreshold
	})
}
