package anim

import (
	"math"
	"slices"
)

// A body that ends within farShare of its size, and farYaw radians, of how it began has only changed its stance.
const farShare, farYaw = 0.15, 0.5

// RootMotion is how one pass of a motion carries the whole character. Y is up.
type RootMotion struct {
	// Node is the node whose translation carries the body, or -1: the armature, a root bone or the hips.
	Node int
	// Shift is Node's displacement in world space. A one-shot's is level, since sitting down is no root motion.
	Shift Vec3
	// Far is set if that takes the body further than a change of stance would.
	Far bool
	// Pivot is the node that turns the body to a new heading, or -1.
	Pivot int
}

// ExtractRootMotion compares the poses at the two ends of a pass.
func ExtractRootMotion(s *Skeleton, timing Timing, poseAt func(time float64) Pose) RootMotion {
	first := poseAt(timing.Start).Clone()
	last := poseAt(timing.Start + timing.Period())
	from, to := make([]Affine, len(s.Nodes)), make([]Affine, len(s.Nodes))
	s.ToWorld(from, first.Local)
	s.ToWorld(to, last.Local)
	counted := func(shift Vec3) Vec3 {
		if timing.Loop == OneShot {
			shift.Y = 0
		}
		return shift
	}
	m := RootMotion{Node: s.mostTranslated(first, last, from, counted), Pivot: -1}
	if m.Node >= 0 {
		m.Shift = counted(to[m.Node].T.Sub(from[m.Node].T))
	}
	for _, node := range s.trunk() {
		yaw := Yaw(from[node], to[node])
		turns := math.Abs(yaw) > farYaw && s.turnsLegs(yaw, from, to)
		if turns {
			m.Pivot = node
		}
		if far := counted(to[node].T.Sub(from[node].T)).Len() >= farShare*s.size; far || turns {
			m.Far = far && m.Node >= 0 && (node == m.Node || s.Below(node, m.Node))
			break
		}
	}
	return m
}

// mostTranslated picks among the nodes that carry a third of the skin, and so are no limb: the topmost
// whose own translation changes, unless a lower one's changes over twice as much.
func (s *Skeleton) mostTranslated(first, last Pose, world []Affine, counted func(Vec3) Vec3) int {
	const noise = 1e-4 // of the size: exporters' rounding
	found, least := -1, noise*s.size
	for _, node := range s.carriers(1.0/3, func(n *Node) float64 { return n.Skin.Weight + 1 }) {
		own := last.Local[node].Translation.Sub(first.Local[node].Translation)
		if parent := s.parents[node]; parent >= 0 {
			own = world[parent].Vector(own)
		}
		if distance := counted(own).Len(); distance > least {
			found, least = node, 2*distance
		}
	}
	return found
}

// Climbs reports whether the motion ends on another level.
func (m RootMotion) Climbs(s *Skeleton) bool { return m.Far && math.Abs(m.Shift.Y) >= farShare*s.size }

// Yaw returns the turn about the vertical from one world matrix to another. It is 0 for a node that
// has tipped over, which has no heading.
func Yaw(from, to Affine) float64 {
	swing, yaw := to.Rotation().Mul(from.Rotation().Inverse()).SwingTwist(Vec3{Y: 1})
	if swing.Angle(IdentityQuat()) > farYaw {
		return 0
	}
	return yaw
}

// turnsLegs reports whether the lower body shares most of a turn between two poses. A twisted spine's does not.
func (s *Skeleton) turnsLegs(yaw float64, from, to []Affine) bool {
	lower, shared := s.LowJoints(), 0
	for _, node := range lower {
		_, own := to[node].Rotation().Mul(from[node].Rotation().Inverse()).SwingTwist(Vec3{Y: 1})
		if math.Abs(math.Remainder(own-yaw, 2*math.Pi)) < math.Abs(yaw)/2 {
			shared++
		}
	}
	return 2*shared >= len(lower)
}

// LowJoints lists the joints in the bottom quarter of the rest pose, which are the feet on
// anything that walks. Those that move no skin are left out, unless none does.
func (s *Skeleton) LowJoints() []int {
	skinned := slices.ContainsFunc(s.Nodes, func(n Node) bool { return n.Joint && n.Skin.Weight > 0 })
	var joints []int
	box := EmptyBox()
	for i, node := range s.Nodes {
		if node.Joint && (node.Skin.Weight > 0 || !skinned) {
			joints, box = append(joints, i), box.With(s.restWorld[i].T)
		}
	}
	return slices.DeleteFunc(joints, func(i int) bool { return s.restWorld[i].T.Y > box.Min.Lerp(box.Max, 0.25).Y })
}

// trunk lists, from the top, the nodes that carry at least half of the skeleton.
func (s *Skeleton) trunk() []int {
	return s.carriers(0.5, func(*Node) float64 { return 1 })
}

// carriers lists, from the top, the nodes that have some share of the character's weight at or below them.
func (s *Skeleton) carriers(share float64, weight func(n *Node) float64) []int {
	carried, most := make([]float64, len(s.Nodes)), 0.0
	for _, node := range slices.Backward(s.order) {
		if !s.Nodes[node].Scenery {
			carried[node] += weight(&s.Nodes[node])
		}
		if parent := s.parents[node]; parent >= 0 {
			carried[parent] += carried[node]
		}
		most = max(most, carried[node])
	}
	return slices.DeleteFunc(slices.Clone(s.order), func(node int) bool { return carried[node] < share*most })
}
