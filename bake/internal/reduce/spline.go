package reduce

import (
	"math"
	"slices"

	"sinew/solver/anim"
)

const (
	// splineBytes is the JSON that makes a track cubic, and gives it times of its own.
	splineBytes = 30 + timesBytes
	// splineResidual is the residual that a spline may cause. It is under the limit, as no repair can change a spline.
	splineResidual = 0.9
)

// splineKeys returns the most keys that a spline can have and still be smaller than the curve,
// which later passes and shared times would shrink by about a quarter.
func (c *curve) splineKeys() int {
	return (len(c.keys)*(c.valueBytes()+4)*3/4 - splineBytes) / (3*c.valueBytes() + 4)
}

// bend replaces the curve's keys with a cubic spline, if a smaller one fits the fitter. The spline
// may cost a price in error for each straight key's worth of bytes that it saves.
func (f *fitter) bend(price float64) {
	most := f.splineKeys()
	if most < 2 {
		return
	}
	goals := f.goals()
	for count := most; count >= 2; count = min(count-1, count*7/8) {
		spline := f.fitSpline(count, goals)
		if spline == nil {
			break
		}
		if f.costOf(spline) < price*float64((most-count)*(3*f.valueBytes()+4))/float64(f.valueBytes()+4) {
			f.spline = spline
		}
	}
	if f.spline == nil {
		return
	}
	for p, probe := range f.probes {
		f.setValue(p, f.spline.At(probe.time))
	}
}

// costOf returns the change in cost that taking a spline would bring.
func (f *fitter) costOf(spline *anim.Track) (change float64) {
	for p, probe := range f.probes {
		at, lane := f.laneOf(p)
		cost := f.costAt(p)
		change += cost.at(f.offset(spline.At(probe.time), f.opened(p))) - float64(at.Standing.Cost[lane])
	}
	return change
}

// goals returns the value that costs least at each probe. The ends keep theirs.
func (f *fitter) goals() []anim.Value {
	goals := make([]anim.Value, len(f.probes))
	for p := range goals {
		goals[p] = f.opened(p)
		if p > 0 && p < len(goals)-1 {
			cost := f.costAt(p)
			goals[p] = f.nudged(goals[p], cost.cheapest())
		}
		if p > 0 && f.path == anim.Rotation {
			goals[p] = goals[p].Near(goals[p-1])
		}
	}
	return goals
}

// fitSpline returns a spline with some number of keys that fits the fitter, or nil. Its keys are
// spread as the curve's own are. Each round weighs the probes that refused the last more heavily.
func (f *fitter) fitSpline(count int, goals []anim.Value) *anim.Track {
	times := make([]float32, count)
	for i := range times {
		times[i] = f.knots[f.keys[(i*(len(f.keys)-1)+(count-1)/2)/(count-1)].knot]
	}
	weights := slices.Repeat([]float64{1}, len(goals))
	weights[0], weights[len(goals)-1] = 1e8, 1e8
	for range 4 {
		spline, fits := f.leastSquares(times, goals, weights), true
		if spline == nil {
			return nil
		}
		for p, residual := range f.maxResiduals(func(p int) anim.Value { return spline.At(f.probes[p].time) }) {
			if !(residual < 2*maxRetryResidual) {
				return nil
			}
			at, lane := f.laneOf(p)
			if residual > max(splineResidual, math.Sqrt(float64(at.Costs.Worst[lane]))+1e-3) {
				weights[p], fits = 4*weights[p], false
			}
		}
		if fits {
			return spline
		}
	}
	return nil
}

// leastSquares fits a value and a tangent at each time. It returns nil if the file could not store them.
func (f *fitter) leastSquares(times []float32, goals []anim.Value, weights []float64) *anim.Track {
	equations, k := make([]bandRow, 2*len(times)), 0
	for p, probe := range f.probes {
		for k < len(times)-2 && probe.time >= float64(times[k+1]) {
			k++
		}
		seconds := float64(times[k+1] - times[k])
		u := (probe.time - float64(times[k])) / seconds
		ease := u * u * (3 - 2*u)
		basis := [4]float64{1 - ease, seconds * u * (1 - u) * (1 - u), ease, -seconds * u * u * (1 - u)}
		for i, b := range basis {
			row := &equations[2*k+i]
			row.sum = addScaled(row.sum, goals[p], weights[p]*b)
			for j := i; j < len(basis); j++ {
				row.band[j-i] += weights[p] * b * basis[j]
			}
		}
	}
	solveBand(equations)
	equations[0].sum, equations[len(equations)-2].sum = goals[0], goals[len(goals)-1]
	spline := &anim.Track{Node: f.node, Path: f.path, Interpolation: anim.CubicSpline, Times: times}
	for k := range times {
		value, tangent := equations[2*k].sum, equations[2*k+1].sum
		if f.path == anim.Rotation {
			value = value.Unit()
			if !(max(math.Abs(tangent.X), math.Abs(tangent.Y), math.Abs(tangent.Z), math.Abs(tangent.W)) <= 1) {
				return nil
			}
		}
		for _, v := range [3]anim.Value{tangent, value, tangent} {
			spline.Append(f.stored(v))
		}
	}
	return spline
}

// bandRow is a row of a symmetric system, from its diagonal on, and its right-hand side.
type bandRow struct {
	band [4]float64
	sum  anim.Value
}

// solveBand replaces each row's sum with its unknown.
func solveBand(rows []bandRow) {
	for i := range rows {
		pivot := &rows[i]
		for j := 1; j < len(pivot.band) && i+j < len(rows); j++ {
			factor, row := pivot.band[j]/pivot.band[0], &rows[i+j]
			row.sum = addScaled(row.sum, pivot.sum, -factor)
			for k := j; k < len(pivot.band); k++ {
				row.band[k-j] -= factor * pivot.band[k]
			}
		}
	}
	for i := len(rows) - 1; i >= 0; i-- {
		row := &rows[i]
		for j := 1; j < len(row.band) && i+j < len(rows); j++ {
			row.sum = addScaled(row.sum, rows[i+j].sum, -row.band[j])
		}
		row.sum = addScaled(anim.Value{}, row.sum, 1/row.band[0])
	}
}

func addScaled(a, b anim.Value, by float64) anim.Value {
	return anim.Value{X: a.X + b.X*by, Y: a.Y + b.Y*by, Z: a.Z + b.Z*by, W: a.W + b.W*by}
}
