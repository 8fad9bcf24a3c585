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

// downTo returns a carrier that leaves alone the bare bones above a node, and moves their children instead.
func (c Carrier) downTo(s *anim.Skeleton, node int) (lower Carrier) {
	for _, top := range c {
		if !s.Below(node, top.node) || top.node == node || s.Nodes[top.node].Skin.Weight > 0 {
			lower = append(lower, top)
			continue
		}
		var children Carrier
		for _, child := range s.Children(top.node) {
			children = append(children, carriedNode{child, append(slices.Clip(top.above), top.node)})
		}
		lower = append(lower, children.downTo(s, node)...)
	}
	return lower
}

func (c *carriedNode) parentIn(local []anim.Transform) anim.Affine {
	parent := anim.IdentityAffine()
	for _, node := range c.above {
		parent = parent.Mul(local[node].Affine())
	}
	return parent
}

// blendPlaces appends where each of its nodes is in the world, some share of the way from one pose to another.
func (c Carrier) blendPlaces(dst []anim.Vec3, from, to []anim.Transform, share float64) []anim.Vec3 {
	for _, top := range c {
		a, b := top.parentIn(from), top.parentIn(to)
		dst = append(dst, a.Point(from[top.node].Translation).Lerp(b.Point(to[top.node].Translation), share))
	}
	return dst
}

// put moves each of its nodes to a place in the world.
func (c Carrier) put(local []anim.Transform, places []anim.Vec3) {
	for i, top := range c {
		if toParent, ok := top.parentIn(local).Inverse(); ok {
			local[top.node].Translation = toParent.Point(places[i])
		}
	}
}

// Move puts a pose at a placement.
func (c Carrier) Move(local []anim.Transform, by Placement) {
	if by == (Placement{}) {
		return
	}
	for _, top := range c {
		parent, l := top.parentIn(local), &local[top.node]
		toParent, _ := parent.Inverse()
		l.Translation = toParent.Point(by.Point(parent.Point(l.Translation)))
		up := toParent.Vector(anim.Vec3{Y: math.Copysign(1, parent.Det())}).Unit()
		l.Rotation = anim.AxisAngle(up, by.Yaw).Mul(l.Rotation)
	}
}

// travellers lists the nodes whose own keys carry a motion away, or turn it.
func travellers(g *eval.Graph, m eval.Source) (nodes []int) {
	root := anim.ExtractRootMotion(g.Skeleton, m.Timing(), poser(g, m))
	if root.Far {
		nodes = append(nodes, root.Node)
	}
	if root.Pivot >= 0 {
		nodes = append(nodes, root.Pivot)
	}
	return nodes
}

// poser returns a function whose every pose overwrites the last.
func poser(g *eval.Graph, m eval.Source) func(time float64) anim.Pose {
	sampler, pose := m.NewSampler(), g.Layout.Rest.Clone()
	return func(time float64) anim.Pose {
		sampler.Sample(time, pose, nil)
		return pose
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
	s, timing, poseAt := g.Skeleton, m.Timing(), poser(g, m)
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
