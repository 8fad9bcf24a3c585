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
	Radius       float64
}

// NodeConstraint is a node's VRMC_node_constraint, in the words of the rig's vrm_constraint.
type NodeConstraint struct {
	Node, Source int
	Mode, Axis   string
	Weight       float64
}
