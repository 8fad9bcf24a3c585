package reduce

import (
	"math"
	"slices"

	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

// morphShare is the share of the tolerance that morph weights may take when bones want some too.
const morphShare = 0.4

// thinMorphs thins LINEAR morph tracks, and returns a bound on the error that this causes.
func (r *reduction) thinMorphs(tracks []*anim.Track) (spent float64) {
	if len(tracks) == 0 {
		return 0
	}
	allowed := r.limit * (1 - 10*noiseShare)
	if len(r.fitted) > 0 {
		allowed = r.limit * morphShare
	}
	scales := r.largestScales()
	for _, t := range tracks {
		if t.Interpolation == anim.Linear {
			fit := morphFit{track: t, levers: r.morphLevers(t, scales), allowed: allowed}
			*t = picked(t, fit.keys())
			spent = max(spent, fit.spent)
		}
	}
	return spent
}

// largestScales returns the most that each node is scaled on any frame.
func (r *reduction) largestScales() []float64 {
	scales, world := make([]float64, len(r.skeleton.Nodes)), make([]anim.Affine, len(r.skeleton.Nodes))
	sampler := play.Player{}.Sampler(r.skeleton, r.Motion, nil)
	for _, frame := range r.Frames {
		r.skeleton.ToWorld(world, sampler.At(float64(frame)).Local)
		for node := range world {
			scales[node] = max(scales[node], surface.Stretch(&world[node]))
		}
	}
	return scales
}

// morphLevers returns the farthest that each of a track's weights moves a vertex, in world units.
func (r *reduction) morphLevers(t *anim.Track, scales []float64) []float64 {
	levers := make([]float64, t.Width())
	for _, part := range r.Body.Parts {
		if part.Node != t.Node {
			continue
		}
		scale := 0.0
		for joint, node := range part.Binding.Joints {
			scale = max(scale, scales[node]*surface.Stretch(&part.Binding.InverseBind[joint]))
		}
		for m, reach := range part.MorphReach[:min(len(levers), len(part.MorphReach))] {
			levers[m] = max(levers[m], reach*scale)
		}
	}
	// A target that moves nothing here may still bend normals, or drive something in the game.
	for m := range levers {
		levers[m] = max(levers[m], linkReach*r.skeleton.Size())
	}
	return levers
}

// morphFit picks the keys of a morph track.
type morphFit struct {
	track          *anim.Track
	levers         []float64
	allowed, spent float64
}

// keys reaches as far as it can from each key to the next, by doubling and then halving its stride.
func (f *morphFit) keys() []int {
	keys, last := []int{0}, len(f.track.Times)-1
	for from := 0; from < last; {
		to, stride := from+1, 1
		for ; to+stride <= last && f.residual(from, to+stride) <= f.allowed; stride *= 2 {
			to += stride
		}
		for ; stride > 0; stride /= 2 {
			if to+stride <= last && f.residual(from, to+stride) <= f.allowed {
				to += stride
			}
		}
		f.spent = max(f.spent, f.residual(from, to))
		keys, from = append(keys, to), to
	}
	if len(keys) == 2 && slices.Equal(f.value(0), f.value(last)) {
		return keys[:1]
	}
	return keys
}

// residual bounds the error of going straight from one key to a later one.
func (f *morphFit) residual(from, to int) (worst float64) {
	times, a, b := f.track.Times, f.value(from), f.value(to)
	for k := from + 1; k < to; k++ {
		u, sum := float64(times[k]-times[from])/float64(times[to]-times[from]), 0.0
		for m, weight := range f.value(k) {
			sum += f.levers[m] * math.Abs(float64(a[m])*(1-u)+float64(b[m])*u-float64(weight))
		}
		worst = max(worst, sum)
	}
	return worst
}

func (f *morphFit) value(key int) []float32 {
	return f.track.Values[key*len(f.levers) : (key+1)*len(f.levers)]
}
