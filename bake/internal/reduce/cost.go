package reduce

import (
	"math"

	"sinew/solver/anim"
)

// steepness makes a residual near the limit cost far more than its square, r: the cost is r + steepness·r⁴/4.
const steepness = 2

// rates returns the first derivative of that cost, and twice the second.
func rates(r float64) (slope, bend float64) { return 1 + steepness*r*r*r, 6 * steepness * r * r }

// modelCost sums the sample vertices' costs, to second order in the step.
func (f *fitter) modelCost(p int) {
	s := &f.states[p]
	s.cost, s.worst, s.reach = quadratic{}, 0, 0
	if f.turns {
		f.sumTurnCosts(p)
	} else {
		f.sumCosts(p)
	}
	// A step that no sample vertex feels, such as the twist of a thin bone, still has a small cost.
	h := &s.cost.h
	floor := 1e-4*(h.xx+h.yy+h.zz) + 1e-12
	h.xx, h.yy, h.zz = h.xx+floor, h.yy+floor, h.zz+floor
	s.worst, s.reach = math.Sqrt(s.worst), math.Sqrt(s.reach)
}

// include adds what a sample vertex's residual brings, given how a step changes it along itself. It
// returns the residual's slope.
func (s *probeState) include(r float64, offset, along anim.Vec3) float64 {
	if r > s.worst {
		s.worst = r
	}
	if length := offset.Dot(offset); length > s.reach {
		s.reach = length
	}
	slope, bend := rates(r)
	s.cost.g = s.cost.g.AddScaled(along, slope)
	s.cost.h.addOuter(along, bend)
	return slope
}

// slopes returns how the node's placed matrix changes with each axis of a step from the opened value.
func (f *fitter) slopes(p int) (slopes [3]anim.Affine) {
	const step = 1e-5
	for axis, along := range [3]anim.Vec3{{X: step}, {Y: step}, {Z: step}} {
		change := f.change(p, f.nudged(f.states[p].opened, along))
		slopes[axis] = scaled(&change, 1/step)
	}
	return slopes
}

func (f *fitter) sumCosts(p int) {
	s, arms, residuals, slopes := &f.states[p], f.armsAt(p), f.residualsAt(p), f.slopes(p)
	for i, vertex := range f.influence.sampleVertices {
		a, residual := &arms[i], residuals[vertex]
		x, y, z := a.through(&slopes[0]), a.through(&slopes[1]), a.through(&slopes[2])
		slope := s.include(residual.Dot(residual), a.offset, anim.Vec3{
			X: x.Dot(residual), Y: y.Dot(residual), Z: z.Dot(residual),
		})
		s.cost.h.add(&symmetric{x.Dot(x), y.Dot(y), z.Dot(z), x.Dot(y), x.Dot(z), y.Dot(z)}, slope)
	}
}

// sumTurnCosts is sumCosts for a rotation. In the parent's space a step moves an arm by their
// cross product, so the arms' second moment stands for them all, as it does in an inertia tensor.
func (f *fitter) sumTurnCosts(p int) {
	s, arms, residuals := &f.states[p], f.armsAt(p), f.residualsAt(p)
	frame, local := &s.frame, &f.local[p*len(f.parent)+f.own]
	var m symmetric
	for i, vertex := range f.influence.sampleVertices {
		leverArm, residual := local.Vector(arms[i].offset), residuals[vertex]
		along := leverArm.Cross(anim.Vec3{X: frame.X.Dot(residual), Y: frame.Y.Dot(residual), Z: frame.Z.Dot(residual)})
		m.addOuter(leverArm, s.include(residual.Dot(residual), arms[i].offset, along))
	}
	g := symmetric{
		frame.X.Dot(frame.X), frame.Y.Dot(frame.Y), frame.Z.Dot(frame.Z), frame.X.Dot(frame.Y),
		frame.X.Dot(frame.Z), frame.Y.Dot(frame.Z),
	}
	s.cost.h.add(&symmetric{
		xx: g.yy*m.zz + g.zz*m.yy - 2*g.yz*m.yz,
		yy: g.xx*m.zz + g.zz*m.xx - 2*g.xz*m.xz,
		zz: g.xx*m.yy + g.yy*m.xx - 2*g.xy*m.xy,
		xy: g.yz*m.xz + g.xz*m.yz - g.xy*m.zz - g.zz*m.xy,
		xz: g.xy*m.yz + g.yz*m.xy - g.xz*m.yy - g.yy*m.xz,
		yz: g.xy*m.xz + g.xz*m.xy - g.yz*m.xx - g.xx*m.yz,
	}, 1)
}

// A penalized sample vertex is drawn to the residual penaltyGoal, penaltyWeight times as hard as all others hold it.
const (
	penaltyGoal   = 0.9
	penaltyWeight = 10
)

// penalize adds to the cost at a probe, so that the next fit keeps a sample vertex's residual further in.
func (f *fitter) penalize(p, vertex int, residual anim.Vec3, value anim.Value) {
	s, a := &f.states[p], &f.armsAt(p)[vertex]
	out, slopes := residual.Unit(), f.slopes(p)
	along := anim.Vec3{
		X: a.through(&slopes[0]).Dot(out), Y: a.through(&slopes[1]).Dot(out), Z: a.through(&slopes[2]).Dot(out),
	}
	square := along.Dot(along)
	if !(square > 0) {
		return
	}
	goal := along.Dot(f.offset(value, s.opened)) - (residual.Len() - penaltyGoal)
	weight := penaltyWeight * along.Dot(s.cost.h.times(along)) / (square * square)
	s.cost.h.addOuter(along, weight)
	s.cost.g = s.cost.g.AddScaled(along, -weight*goal)
	s.spent = s.cost.at(f.offset(s.value, s.opened))
}
