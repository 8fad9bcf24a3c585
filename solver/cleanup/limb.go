package cleanup

import (
	"math"
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/internal/footing"
)

// limb is a leg or an arm of at least two segments. Its knee is the joint below Upper.
type limb struct {
	anatomy.Limb
	knee   int
	bones  []int
	length float64
	isLeg  bool
	// hinge and sole are worked out when they are first needed.
	hinge *anim.Vec3
	sole  *footing.Sole
}

func (c Character) bendingLimbs() (limbs []*limb) {
	for i, known := range c.Body.Limbs() {
		segments := known.Segments()
		if len(segments) < 2 {
			continue
		}
		l := &limb{Limb: known, knee: segments[1], isLeg: i < len(c.Body.Legs)}
		l.bones = slices.Concat(known.Chain(c.Skeleton), known.Twists)
		rest := c.Skeleton.RestWorld()
		tip := rest[l.Lower].Point(c.Skeleton.Nodes[l.Lower].Tail)
		if l.End != anatomy.None {
			l.bones, tip = append(l.bones, l.End), rest[l.End].T
		}
		l.length = rest[l.Upper].T.Dist(rest[l.knee].T) + rest[l.knee].T.Dist(tip)
		if l.length > c.Skeleton.Size()/1000 {
			limbs = append(limbs, l)
		}
	}
	return limbs
}

func (l *limb) has(node int) bool { return slices.Contains(l.bones, node) }

func (l *limb) carriesEnd() bool { return l.End != anatomy.None && !l.Detached }

// limbPose is a limb's joints, in the space of its parent.
type limbPose struct{ root, knee, tip anim.Vec3 }

func (p limbPose) line() anim.Vec3 { return p.tip.Sub(p.root).Unit() }

func (m *motion) poseOf(l *limb, frame int) limbPose {
	space := m.parent(l.Upper)
	p := limbPose{root: m.below(space, l.Upper, frame).T, knee: m.below(space, l.knee, frame).T}
	if l.carriesEnd() {
		p.tip = m.below(space, l.End, frame).T
	} else {
		lower := m.below(space, l.Lower, frame)
		p.tip = lower.Point(m.Skeleton.Nodes[l.Lower].Tail)
	}
	return p
}

// turn rotates one of a limb's bones about its head, by a turn in the space of the limb's parent.
func (m *motion) turn(l *limb, node, frame int, by anim.Quat) {
	c, parent := m.channel(node, anim.Rotation), m.below(m.parent(l.Upper), m.parent(node), frame)
	inverse, _ := parent.Inverse()
	turn := by.Log()
	axis := inverse.Vector(turn).Unit().Scale(math.Copysign(1, parent.Det()))
	c.set(frame, anim.AxisAngle(axis, turn.Len()).Mul(c.at(frame)).Unit())
}

// keepingEnd makes an edit to a limb, after which its hand or foot faces as it did.
func (m *motion) keepingEnd(l *limb, frame int, edit func()) {
	if !l.carriesEnd() {
		edit()
		return
	}
	before := m.endRotation(l, frame)
	edit()
	m.turn(l, l.End, frame, before.Mul(m.endRotation(l, frame).Inverse()))
}

func (m *motion) endRotation(l *limb, frame int) anim.Quat {
	return m.below(m.parent(l.Upper), l.End, frame).Rotation()
}

// place points a limb's segments at a new knee and a new tip.
func (m *motion) place(l *limb, frame int, knee, tip anim.Vec3) {
	m.keepingEnd(l, frame, func() {
		p := m.poseOf(l, frame)
		m.turn(l, l.Upper, frame, anim.Between(p.knee.Sub(p.root).Unit(), knee.Sub(p.root).Unit()))
		p = m.poseOf(l, frame)
		m.turn(l, l.knee, frame, anim.Between(p.tip.Sub(p.knee).Unit(), tip.Sub(p.knee).Unit()))
	})
}

// moveTip moves a hand or foot by a distance in the world, as far as the limb reaches. The body stays where it is.
func (m *motion) moveTip(l *limb, frame int, by anim.Vec3) {
	if by.Len() < l.length*1e-6 {
		return
	}
	p := m.poseOf(l, frame)
	target := p.tip.Add(m.intoParent(l.Upper, frame, by))
	upper, lower, line := p.root.Dist(p.knee), p.knee.Dist(p.tip), target.Sub(p.root).Unit()
	const straightest = 0.999 // a knee that locks straight pops
	furthest := max(straightest*(upper+lower), p.root.Dist(p.tip))
	reach := max(min(p.root.Dist(target), furthest), math.Abs(upper-lower), 1e-9)
	side := p.knee.Sub(p.root).Reject(p.line())
	if side.Len() < 0.02*upper {
		side = p.line().Cross(m.channel(l.Upper, anim.Rotation).at(frame).Rotate(m.hingeOf(l)))
	}
	side = anim.Between(p.line(), line).Rotate(side).Unit()
	along := (upper*upper - lower*lower + reach*reach) / (2 * reach)
	knee := p.root.AddScaled(line, along).AddScaled(side, math.Sqrt(max(0, upper*upper-along*along)))
	tip := p.root.AddScaled(line, reach)
	if l.Detached {
		parent := m.world(m.parent(l.Upper), frame)
		m.shift(l.End, frame, parent.Vector(tip.Sub(p.tip)))
	}
	m.place(l, frame, knee, tip)
}

// bendOf returns the knee's axis times its angle, in Upper's space.
func (m *motion) bendOf(l *limb, frame int, p limbPose) anim.Vec3 {
	upper, lower := p.knee.Sub(p.root), p.tip.Sub(p.knee)
	bend := upper.Cross(lower).Unit().Scale(upper.Angle(lower))
	return m.channel(l.Upper, anim.Rotation).at(frame).Inverse().Rotate(bend)
}

// hingeOf returns the axis, in Upper's space, that the knee bends about on most frames of the clip.
func (m *motion) hingeOf(l *limb) anim.Vec3 {
	const clearBend = 10 * degree
	if l.hinge == nil {
		var sum anim.Vec3
		for frame := range m.times {
			bend := m.bendOf(l, frame, m.poseOf(l, frame))
			sum = sum.AddScaled(bend.Unit(), min(bend.Len(), clearBend))
		}
		l.hinge = new(sum.Unit())
	}
	return *l.hinge
}

func (c Character) soleOf(l *limb) footing.Sole {
	if l.End == anatomy.None {
		return footing.PointSole(l.Lower, c.Skeleton.Nodes[l.Lower].Tail)
	}
	if len(footing.SkinOf(c.Skeleton, l.End)) == 0 { // motion capture, whose foot must still pivot on its ball
		ball := footing.SkinPoint{Node: l.End, At: c.Skeleton.Nodes[l.End].Tail}
		return footing.Sole{{Node: l.End}, ball, ball}
	}
	return footing.FindSole(c.Skeleton, l.End, c.Body.Forward)
}
