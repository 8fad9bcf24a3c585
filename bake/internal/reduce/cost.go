package reduce

import (
	"math"

	"sinew/solver/anim"
)

// steepness makes a miss near the limit cost far more than its square, r: the cost is r + steepness·r⁴/4.
const steepness = 2

// rates returns the first derivative of that cost, and twice the second.
func rates(r float64) (slope, bend float64) { return 1 + steepness*r*r*r, 6 * steepness * r * r }

// modelCost sums the witnesses' costs, to second order in the step.
func (t *tube) modelCost(p int) {
	s := &t.sections[p]
	s.cost, s.worst, s.reach = quadratic{}, 0, 0
	if t.turns {
		t.sumTurnCosts(p)
	} else {
		t.sumCosts(p)
	}
	// A step that no witness feels, such as the twist of a thin bone, still has a small cost.
	h := &s.cost.h
	floor := 1e-4*(h.xx+h.yy+h.zz) + 1e-12
	h.xx, h.yy, h.zz = h.xx+floor, h.yy+floor, h.zz+floor
	s.worst, s.reach = math.Sqrt(s.worst), math.Sqrt(s.reach)
}

// include adds what a witness's miss brings, given how a step changes it along itself. It returns the miss's slope.
func (s *section) include(r float64, offset, along anim.Vec3) float64 {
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
func (t *tube) slopes(p int) (slopes [3]anim.Affine) {
	const step = 1e-5
	for axis, along := range [3]anim.Vec3{{X: step}, {Y: step}, {Z: step}} {
		change := t.change(p, t.nudged(t.sections[p].opened, along))
		slopes[axis] = scaled(&change, 1/step)
	}
	return slopes
}

func (t *tube) sumCosts(p int) {
	s, arms, misses, slopes := &t.sections[p], t.armsAt(p), t.missesAt(p), t.slopes(p)
	for i, witness := range t.pull.witnesses {
		a, miss := &arms[i], misses[witness]
		x, y, z := a.through(&slopes[0]), a.through(&slopes[1]), a.through(&slopes[2])
		slope := s.include(miss.Dot(miss), a.offset, anim.Vec3{X: x.Dot(miss), Y: y.Dot(miss), Z: z.Dot(miss)})
		s.cost.h.add(&symmetric{x.Dot(x), y.Dot(y), z.Dot(z), x.Dot(y), x.Dot(z), y.Dot(z)}, slope)
	}
}

// sumTurnCosts is sumCosts for a rotation. In the parent's space a step moves an arm by their
// cross product, so the arms' second moment stands for them all, as it does in an inertia tensor.
func (t *tube) sumTurnCosts(p int) {
	s, arms, misses := &t.sections[p], t.armsAt(p), t.missesAt(p)
	f, local := &s.frame, &t.local[p*len(t.parent)+t.own]
	var m symmetric
	for i, witness := range t.pull.witnesses {
		arm, miss := local.Vector(arms[i].offset), misses[witness]
		along := arm.Cross(anim.Vec3{X: f.X.Dot(miss), Y: f.Y.Dot(miss), Z: f.Z.Dot(miss)})
		m.addOuter(arm, s.include(miss.Dot(miss), arms[i].offset, along))
	}
	g := symmetric{f.X.Dot(f.X), f.Y.Dot(f.Y), f.Z.Dot(f.Z), f.X.Dot(f.Y), f.X.Dot(f.Z), f.Y.Dot(f.Z)}
	s.cost.h.add(&symmetric{
		xx: g.yy*m.zz + g.zz*m.yy - 2*g.yz*m.yz,
		yy: g.xx*m.zz + g.zz*m.xx - 2*g.xz*m.xz,
		zz: g.xx*m.yy + g.yy*m.xx - 2*g.xy*m.xy,
		xy: g.yz*m.xz + g.xz*m.yz - g.xy*m.zz - g.zz*m.xy,
		xz: g.xy*m.yz + g.yz*m.xy - g.xz*m.yy - g.yy*m.xz,
		yz: g.xy*m.xz + g.xz*m.xy - g.yz*m.xx - g.xx*m.yz,
	}, 1)
}

// A pressed witness is drawn to the miss pressGoal, pressWeight times as hard as all others hold it.
const (
	pressGoal   = 0.9
	pressWeight = 10
)

// press adds to the cost at a probe, so that the next fit keeps a witness's miss further in.
func (t *tube) press(p, witness int, miss anim.Vec3, value anim.Value) {
	s, a := &t.sections[p], &t.armsAt(p)[witness]
	out, slopes := miss.Unit(), t.slopes(p)
	along := anim.Vec3{X: a.through(&slopes[0]).Dot(out), Y: a.through(&slopes[1]).Dot(out), Z: a.through(&slopes[2]).Dot(out)}
	square := along.Dot(along)
	if !(square > 0) {
		return
	}
	goal := along.Dot(t.offset(value, s.opened)) - (miss.Len() - pressGoal)
	weight := pressWeight * along.Dot(s.cost.h.times(along)) / (square * square)
	s.cost.h.addOuter(along, weight)
	s.cost.g = s.cost.g.AddScaled(along, -weight*goal)
	s.spent = s.cost.at(t.offset(s.value, s.opened))
}
