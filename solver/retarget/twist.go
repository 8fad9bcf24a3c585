package retarget

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/retarget/figure"
)

// twist is a bone that takes a share of the roll between its segment and a neighbour.
type twist struct {
	bone, segment, neighbor int
	axis                    anim.Vec3
	share                   float64
}

// listTwists has a forearm's or shin's twist bones roll toward the hand or foot, and those beside an
// upper arm or thigh roll back toward the trunk, each by how near it is.
func (m *Map) listTwists(l *figure.Limb) {
	t := m.Target
	for _, bone := range l.Twists {
		for i, segment := range slices.Backward(l.Segments) {
			if m.linked[bone] || !t.Carries(segment, bone) {
				continue
			}
			reach := l.Reach(t.Skeleton, t.Stance, i)
			along := t.StanceAt(bone).Sub(t.StanceAt(segment)).Dot(reach) / max(reach.Dot(reach), 1e-30)
			next := twist{bone, segment, segment, reach.Unit(), min(max(along, 0.3), 1)}
			switch {
			case i > 0 && l.End != None:
				next.neighbor = l.End
			case i == 0 && !t.Carries(bone, l.Last()) && t.Carrier[segment] != None:
				next.neighbor, next.share = t.Carrier[segment], min(max(1-along, 0), 0.7)
			}
			m.twists, m.linked[bone] = append(m.twists, next), true
		}
	}
}

func (w *twist) turn(p pose) anim.Quat {
	const fadesFrom = 2 * math.Pi / 3 // a half turn is both ways round, so nothing is shared of it
	own := p[w.segment].turn
	_, roll := own.Inverse().Mul(p[w.neighbor].turn).SwingTwist(w.axis)
	if math.Abs(roll) > fadesFrom {
		roll = math.Copysign(2*(math.Pi-math.Abs(roll)), roll)
	}
	return own.Mul(anim.AxisAngle(w.axis, w.share*roll))
}
