package motion

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/eval"
)

// Placement is where a character stands: a turn about the vertical, then a shift. Zero is the origin.
type Placement struct {
	Yaw   float64
	Shift anim.Vec3
}

func (p Placement) turn() anim.Quat { return anim.AxisAngle(anim.Vec3{Y: 1}, p.Yaw) }

// Point takes a point from the character's space to the world.
func (p Placement) Point(at anim.Vec3) anim.Vec3 { return p.turn().Rotate(at).Add(p.Shift) }

// Then returns it followed by another.
func (p Placement) Then(next Placement) Placement {
	return Placement{p.Yaw + next.Yaw, next.Point(p.Shift)}
}

// Inverse returns the placement that undoes it.
func (p Placement) Inverse() Placement {
	return Placement{-p.Yaw, p.turn().Inverse().Rotate(p.Shift).Scale(-1)}
}

// Carrier moves a whole character, by the top joints of its skeleton.
type Carrier []carriedNode

type carriedNode struct {
	node int
	// above lists its ancestors from the top. They are no joints, but a clip may still move them.
	above []int
}

// NewCarrier finds a skeleton's top joints.
func NewCarrier(s *anim.Skeleton) Carrier {
	jointed := slices.ContainsFunc(s.Nodes, func(n anim.Node) bool { return n.Joint })
	underJoint := make([]bool, len(s.Nodes))
	var c Carrier
	for _, i := range s.Order() {
		node, top := &s.Nodes[i], carriedNode{node: i}
		if node.Parent >= 0 {
			underJoint[i] = underJoint[node.Parent] || s.Nodes[node.Parent].Joint
		}
		if node.Joint && !underJoint[i] || !jointed && node.Parent < 0 {
			for parent := node.Parent; parent >= 0; parent = s.Nodes[parent].Parent {
				top.above = slices.Insert(top.above, 0, parent)
			}
			c = append(c, top)
		}
	}
	return c
}

// Move puts a pose at a placement.
func (c Carrier) Move(local []anim.Transform, by Placement) {
	if by == (Placement{}) {
		return
	}
	for _, top := range c {
		parent, l := anim.IdentityAffine(), &local[top.node]
		for _, node := range top.above {
			parent = parent.Mul(local[node].Affine())
		}
		toParent, _ := parent.Inverse()
		l.Translation = toParent.Point(by.Point(parent.Point(l.Translation)))
		up := toParent.Vector(anim.Vec3{Y: math.Copysign(1, parent.Det())}).Unit()
		l.Rotation = anim.AxisAngle(up, by.Yaw).Mul(l.Rotation)
	}
}

// rootMotionAt returns where root motion has taken the character by a time.
func rootMotionAt(g *eval.Graph, m eval.Source, time float64) Placement {
	if at := RootMotion(g, m); at != nil {
		return at(time)
	}
	return Placement{}
}

// RootMotion is rootMotionAt for many times. It follows the joint nearest the top that ends the
// motion well away from where it began; if none does, the motion is in place, and it returns nil.
func RootMotion(g *eval.Graph, m eval.Source) func(time float64) Placement {
	const farShare, farYaw = 0.15, 0.5 // of the body's size, and radians
	s, timing, sampler, pose := g.Skeleton, m.Timing(), m.NewSampler(), g.Layout.Rest.Clone()
	worldAt := func(time float64) []anim.Affine {
		world := make([]anim.Affine, len(s.Nodes))
		sampler.Sample(time, pose, nil)
		s.ToWorld(world, pose.Local)
		return world
	}
	first, last := worldAt(timing.Start), worldAt(timing.Start+timing.Period())
	// yawFrom is 0 for a node that has tipped over, which has no heading.
	yawFrom := func(from, to anim.Affine) float64 {
		swing, yaw := to.Rotation().Mul(from.Rotation().Inverse()).SwingTwist(anim.Vec3{Y: 1})
		if swing.Angle(anim.IdentityQuat()) > farYaw {
			return 0
		}
		return yaw
	}
	for _, node := range trunk(s) {
		net, rest := last[node].T.Sub(first[node].T), s.RestWorld()[node]
		if timing.Loop == anim.OneShot { // it may sit down or fall over, which is no travel
			net.Y = 0
		}
		turns := math.Abs(yawFrom(first[node], last[node])) > farYaw
		if net.Len() < farShare*s.Size() && !turns {
			continue
		}
		return func(time float64) (p Placement) {
			now := worldAt(time)
			if turns {
				p.Yaw = yawFrom(first[node], now[node])
			}
			p.Shift = now[node].T.Sub(p.turn().Rotate(rest.T))
			if math.Abs(net.Y) < farShare*s.Size() {
				p.Shift.Y = 0
			}
			return p
		}
	}
	return nil
}

// trunk lists, from the top, the nodes that carry at least half of the skeleton.
func trunk(s *anim.Skeleton) []int {
	carried := make([]int, len(s.Nodes))
	for _, node := range slices.Backward(s.Order()) {
		carried[node]++
		if s.Nodes[node].Parent >= 0 {
			carried[s.Nodes[node].Parent] += carried[node]
		}
	}
	most := 0
	for _, count := range carried {
		most = max(most, count)
	}
	return slices.DeleteFunc(slices.Clone(s.Order()), func(node int) bool { return 2*carried[node] < most })
}
