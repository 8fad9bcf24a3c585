package inspect

import "sinew/solver/anim"

// Limb is the chain that an ik constraint bends to reach a position.
type Limb struct {
	// Nodes is the chain, root first, and Joints is those of them that can turn.
	Nodes, Joints []int
	// Target and Pole are nodes. Pole is -1 if there is none.
	Target, Pole int
	// Tail is the point that reaches, in the space of the constraint's own bone.
	Tail anim.Vec3
	// SideX and SideZ face the pole at pole angles of 0° and 90°, in the root's space.
	SideX, SideZ anim.Vec3
	// Hinge is the axis that the knee prefers to turn about, in its parent's space.
	Hinge anim.Vec3
	// Stretches is set if it lengthens to reach a far target.
	Stretches bool
}

// Knee returns the middle one of the joints, or the root if there is no other.
func (l *Limb) Knee() int { return l.Joints[len(l.Joints)/2] }

// LimbPose is a limb at one moment, in world space.
type LimbPose struct {
	// Tip is where the chain ends, and Target where it should. Pole is Root if there is none.
	Root, Knee, Tip, Target, Pole anim.Vec3
	// Length is how far it would reach if it were straight.
	Length float64
	// Parent and First are the matrices of the root's parent and of the root.
	Parent, First anim.Affine
	// Bend is the unit direction, square to the line from root to tip, that the knee points in;
	// for a straight limb, the one that it would.
	Bend anim.Vec3
	// Hinge is the unit axis that the knee prefers to turn about, or zero if there is no knee.
	Hinge anim.Vec3
}
