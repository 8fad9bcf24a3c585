package reduce

import (
	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// steepness makes a residual near the limit cost far more than its square, r: the cost is r + steepness·r⁴/4.
const steepness = 2

// modelCosts sums the sample vertices' costs in a block, to second order in the step.
func (f *fitter) modelCosts(b int) {
	costs, levers := &f.probed[b].Costs, f.leversIn(b)
	f.measureSlopes(b)
	levers.Costs(costs, &f.blocks[b].slopes, f.steepness)
	xx, yy, zz := &costs.H[0], &costs.H[1], &costs.H[2]
	for lane := range lanes.Width {
		// A step that no sample vertex feels, such as the twist of a thin bone, still has a small cost.
		floor := float32(1e-4*(xx[lane]+yy[lane]+zz[lane])) + 1e-12
		xx[lane], yy[lane], zz[lane] = xx[lane]+floor, yy[lane]+floor, zz[lane]+floor
	}
}

const slopeStep = 1e-5

var slopeSteps = [3]lanes.Vec3{{0: lanes.Same(slopeStep)}, {1: lanes.Same(slopeStep)}, {2: lanes.Same(slopeStep)}}

func (f *fitter) measureSlopes(b int) {
	for axis := range slopeSteps {
		slope := &f.blocks[b].slopes[axis]
		f.change(slope, b, &slopeSteps[axis])
		lanes.AddScaled(slope, slope, slope, 1/slopeStep-1)
	}
}

// costAt returns the model of the error's cost at a probe, by step.
func (f *fitter) costAt(p int) quadratic {
	at, lane := f.laneOf(p)
	h := func(i int) float64 { return float64(at.Costs.H[i][lane]) }
	return quadratic{symmetric{h(0), h(1), h(2), h(3), h(4), h(5)}, at.Costs.G.Lane(lane)}
}

func (f *fitter) setCost(p int, cost *quadratic) {
	at, lane := f.laneOf(p)
	for i, h := range [...]float64{cost.h.xx, cost.h.yy, cost.h.zz, cost.h.xy, cost.h.xz, cost.h.yz} {
		at.Costs.H[i][lane] = float32(h)
	}
	at.Costs.G.Set(lane, cost.g)
	at.Standing.Cost[lane] = float32(cost.at(at.Standing.Step.Lane(lane)))
}

// A penalized sample vertex is drawn to the residual penaltyGoal, penaltyWeight times as hard as all others hold it.
const (
	penaltyGoal   = 0.9
	penaltyWeight = 10
)

// penalize adds to the cost at a probe, so that the next fit keeps the residual of one of the curve's
// links further in than the change that was last tried there does.
func (f *fitter) penalize(p, index int) {
	at, lane := f.laneOf(p)
	block, levers := &f.blocks[p/lanes.Width], f.leversIn(p/lanes.Width)
	arm, link := levers.Arms[index].Lane(lane), levers.Links[index]
	through := func(matrices *lanes.Affine) anim.Vec3 {
		m := matrices.Lane(lane)
		return m.Vector(arm).AddScaled(m.T, float64(link.Weight))
	}
	residual := levers.Residuals[link.Point].Lane(lane).Add(through(&block.change))
	out := residual.Unit()
	along := anim.Vec3{
		X: through(&block.slopes[0]).Dot(out),
		Y: through(&block.slopes[1]).Dot(out),
		Z: through(&block.slopes[2]).Dot(out),
	}
	square := along.Dot(along)
	if !(square > 0) {
		return
	}
	cost, goal := f.costAt(p), along.Dot(at.Tried.Step.Lane(lane))-(residual.Len()-penaltyGoal)
	weight := penaltyWeight * along.Dot(cost.h.times(along)) / (square * square)
	cost.h.addOuter(along, weight)
	cost.g = cost.g.AddScaled(along, -weight*goal)
	f.setCost(p, &cost)
}
