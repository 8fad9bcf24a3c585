// Package vrm is what a VRM file says beyond glTF, as plain data. Importers fill it in, and package
// autorig makes a rig of it.
package vrm

import "sinew/solver/anim"

// Avatar is the body, spring bones and node constraints of a VRM file, of either version, in glTF's axes.
type Avatar struct {
	// Version is 0 for VRM 0.x, whose models face -Z, and 1 for VRM 1.0, whose models face +Z.
	Version     int
	Humanoid    []HumanBone
	Springs     []Chain
	Colliders   []Collider
	Constraints []NodeConstraint
}

// HumanBone is the node that plays a part of the body.
type HumanBone struct {
	Role string // as VRM 1.0 names it, such as "leftUpperLeg"
	Node int
}

// Chain is joints that swing, each a descendant of the one before.
type Chain struct {
	Name   string
	Joints []Joint
	// End is the node at the last joint's tail. It is -1 in VRM 0.x, where leaves swing too.
	End int
	// Center is the node whose own motion does not stir the chain, or -1.
	Center    int
	Colliders []int // indices into [Avatar.Colliders]
}

// Tail returns where one of the chain's joints ends, in its own space.
func (c *Chain) Tail(s *anim.Skeleton, joint int) anim.Vec3 {
	node, next := c.Joints[joint].Node, c.End
	if joint+1 < len(c.Joints) {
		next = c.Joints[joint+1].Node
	}
	if next < 0 {
		return LeafTail(s, node)
	}
	toJoint, _ := s.RestWorld()[node].Inverse()
	return toJoint.Point(s.RestWorld()[next].T)
}

// LeafTail returns the tail that VRM 0.x gives a node with no children: 7 cm further from its parent.
func LeafTail(s *anim.Skeleton, node int) anim.Vec3 {
	return s.Nodes[node].Rest.Translation.Unit().Scale(0.07)
}

// PlaneRadius is that of the sphere that stands in for a plane, in a runtime that has none.
const PlaneRadius = 1000

// Unscaled is how far a [MeanScale] may be from 1 by rounding alone.
const Unscaled = 1e-3

// MeanScale returns a node's scale in the world, at rest.
func MeanScale(s *anim.Skeleton, node int) float64 {
	scale := s.RestWorld()[node].Scale()
	return (scale.X + scale.Y + scale.Z) / 3
}

// Joint is one swinging joint, with VRM's own settings.
type Joint struct {
	Node                          int
	Stiffness, Drag, GravityPower float64
	GravityDirection              anim.Vec3 // in world space
	HitRadius                     float64
}

// Collider is a sphere, a capsule from offset to tail, or a plane through offset, in a node's space.
type Collider struct {
	Node           int
	Capsule, Plane bool
	// Inside is set for a sphere or capsule that keeps joints in.
	Inside       bool
	Normal       anim.Vec3 // a plane's
	Offset, Tail anim.Vec3 // equal for a sphere
	// Radius is in the world, whatever the node's scale.
	Radius float64
}

// NodeConstraint is a node's VRMC_node_constraint, in the words of the rig's vrm_constraint.
type NodeConstraint struct {
	Node, Source int
	Mode, Axis   string
	Weight       float64
}
