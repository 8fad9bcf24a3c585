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

// RootMotion is rootMotionAt for many times. It is nil if the motion stays in place.
func RootMotion(g *eval.Graph, m eval.Source) func(time float64) Placement {
	s, timing, sampler, pose := g.Skeleton, m.Timing(), m.NewSampler(), g.Layout.Rest.Clone()
	poseAt := func(time float64) anim.Pose {
		sampler.Sample(time, pose, nil)
		return pose
	}
	root := anim.ExtractRootMotion(s, timing, poseAt)
	node := root.Node
	if root.Pivot >= 0 {
		node = root.Pivot
	} else if !root.Far {
		return nil
	}
	worldAt := func(time float64) anim.Affine {
		world := make([]anim.Affine, len(s.Nodes))
		s.ToWorld(world, poseAt(time).Local)
		return world[node]
	}
	first := worldAt(timing.Start)
	return func(time float64) (p Placement) {
		now := worldAt(time)
		if root.Pivot >= 0 {
			p.Yaw = anim.Yaw(first, now)
		}
		p.Shift = now.T.Sub(p.turn().Rotate(s.RestWorld()[node].T))
		if !root.Climbs(s) {
			p.Shift.Y = 0
		}
		return p
	}
}
