package retarget

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/retarget/figure"
)

// freeSlack is the share of a limb's unused length that it takes up without holding back.
const freeSlack = 0.6

// reach points a limb at a goal, and bends it until its tip is at a distance. The hand or foot keeps its turn.
func (m *Map) reach(p pose, l *figure.Limb, goal anim.Vec3, distance float64) {
	t := m.Target
	root, endTurn := p[l.Upper].at, p[l.Last()].turn
	if l.Middle != None && l.Lower != None {
		m.fold(p, l, l.Lower, (p.tip(t, l).Dist(root)+distance)/2)
		m.fold(p, l, l.Middle, distance)
	}
	if len(l.Segments) > 1 {
		m.fold(p, l, l.Segments[len(l.Segments)-1], distance)
	}
	p.swing(m.carried[l.Upper], root, anim.Between(p.tip(t, l).Sub(root).Unit(), goal.Sub(root).Unit()))
	if l.End != None {
		p.swing(m.carried[l.End], p[l.End].at, endTurn.Mul(p[l.End].turn.Inverse()))
	}
}

// fold bends one joint of a limb until the tip is at a distance from its top.
func (m *Map) fold(p pose, l *figure.Limb, knee int, distance float64) {
	hinge := left
	if l.Kind == figure.Arm {
		hinge = up.Scale(-float64(l.Side))
	}
	limb := ik.Limb{
		Root:  p[l.Upper].at,
		Knee:  p[knee].at,
		Tip:   p.tip(m.Target, l),
		Hinge: p[l.Upper].turn.Rotate(hinge),
	}
	p.swing(m.carried[knee], limb.Knee, limb.Fold(distance))
}

// easedDistance returns how far a limb reaches when it was at one distance and another is wanted. Near full
// stretch a joint turns fast for little gain, so it holds back, and never locks.
func easedDistance(was, wanted, length float64) float64 {
	change, slack := wanted-was, max(length-was, 1e-9*length)
	free, rest := freeSlack*slack, 0.9*(1-freeSlack)*slack
	if change > free {
		return was + free + rest*math.Tanh((change-free)/rest)
	}
	return wanted
}

// bendAt returns about how far a limb bends when its tip is at a distance, and distanceAt is the inverse.
func bendAt(distance, length float64) float64 { return 2 * math.Acos(min(distance/length, 1)) }

func distanceAt(bend, length float64) float64 { return length * math.Cos(min(max(bend, 0), math.Pi)/2) }
