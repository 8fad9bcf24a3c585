package reduce

import (
	"sinew/bake/internal/lanes"
	"sinew/solver/anim"
)

// steepness makes a residual near the limit cost far more than its square, r: the cost is r + steepness·r⁴/4.
const steepness = 2

// modelCosts sums the sample vertices' costs in a block, to second order in the step.
func (f *fitter) modelCosts(b int) {
	var costs lanes.Costs
	levers := f.leversIn(b)
	f.measureSlopes(b)
	levers.Costs(&costs, &f.blocks[b].slopes, steepness)
	for p, end := f.probesIn(b); p < end; p++ {
		s, lane := &f.states[p], p%lanes.Width
		xx, yy, zz := float64(costs.H[0][lane]), float64(costs.H[1][lane]), float64(costs.H[2][lane])
		// A step that no sample vertex feels, such as the twist of a thin bone, still has a small cost.
		floor := 1e-4*(xx+yy+zz) + 1e-12
		s.cost.h = symmetric{
			xx + floor, yy + floor, zz + floor,
			float64(costs.H[3][lane]), float64(costs.H[4][lane]), float64(costs.H[5][lane]),
		}
		s.cost.g, s.worst = costs.G.Lane(lane), float64(costs.Worst[lane])
	}
}

func (f *fitter) measureSlopes(b int) {
	const length = 1e-5
	for axis, along := range [3]anim.Vec3{{X: length}, {Y: length}, {Z: length}} {
		var step lanes.Transform
		for p, end := f.probesIn(b); p < end; p++ {
			f.setStep(&step, p, f.stepped(f.states[p].opened, along))
		}
		slope := &f.blocks[b].slopes[axis]
		f.change(slope, b, &step)
		lanes.AddScaled(slope, slope, slope, 1/length-1)
	}
}

// A penalized sample vertex is drawn to the residual penaltyGoal, penaltyWeight times as hard as all others hold it.
const (
	penaltyGoal   = 0.9
	penaltyWeight = 10
)

// penalize adds to the cost at a probe, so that the next fit keeps the residual of one of the curve's
// links further in than the change that was last tried there does.
func (f *fitter) penalize(p, index int) {
	s, lane := &f.states[p], p%lanes.Width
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
	goal := along.Dot(f.offset(f.values[p], s.opened)) - (residual.Len() - penaltyGoal)
	weight := penaltyWeight * along.Dot(s.cost.h.times(along)) / (square * square)
	s.cost.h.addOuter(along, weight)
	s.cost.g = s.cost.g.AddScaled(along, -weight*goal)
	s.spent = s.cost.at(f.offset(s.value, s.opened))
}
