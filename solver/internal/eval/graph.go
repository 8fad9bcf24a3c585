// Package eval is the solver's core: a rig bound to a skeleton as an ordered list of operations, and the frame that
// they work on. It knows no type of constraint. Those register an [Evaluator] with [Implement], and one with a memory
// also has a [Stage].
package eval

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/ik"
	"sinew/solver/rig"
)

// Graph is a rig's operations on one skeleton. It is read-only once the rig is compiled.
type Graph struct {
	Character *Character
	Rig       *rig.Rig
	// Skeleton has the model's nodes, then the rig's controls.
	Skeleton *anim.Skeleton
	Layout   Layout
	// Operations are in file order until they are scheduled, and then in solving order. Whole runs them all.
	Operations []*Operation
	Whole      Pass
	// Slots counts the simulated operations, and longestChain the bones of the longest IK chain. They size a frame.
	Slots, LongestChain int
}

// Node returns the node for a name that the rig uses, or -1 for no name.
func (g *Graph) Node(name string) int {
	node, _ := g.Skeleton.Lookup(name)
	return node
}

// IsControl reports whether a node exists only in the rig.
func (g *Graph) IsControl(node int) bool { return node >= len(g.Character.Skeleton.Nodes) }

// ActsAsControl reports whether the rig's keys on a node apply before the stacks.
func (g *Graph) ActsAsControl(node int) bool { return g.IsControl(node) || g.Layout.controlBones[node] }

// MotionNames lists the clips, then the mixes, then the takes.
func (g *Graph) MotionNames() []string {
	var names []string
	for _, clip := range g.Character.Clips {
		names = append(names, clip.Name)
	}
	for _, mix := range g.Rig.Mixes {
		names = append(names, mix.Name)
	}
	for _, take := range g.Rig.Takes {
		names = append(names, take.Name)
	}
	return names
}

// MotionIndex returns the number of a motion that the rig names.
func (g *Graph) MotionIndex(name string) int {
	index, _ := anim.FindMotion(g.Character.Clips, g.MotionNames(), name)
	return index
}

// IKJoint returns what the rig lets IK do with a node. Its hinge is zero unless the rig implies one.
func (g *Graph) IKJoint(node int) ik.Joint {
	joint := ik.FreeJoint(g.Skeleton.Nodes[node].Rest.Rotation)
	joint.Tail = g.Skeleton.Nodes[node].Tail
	at := slices.IndexFunc(g.Rig.Bones, func(bone rig.Bone) bool { return g.Node(bone.Name) == node })
	if at < 0 {
		return joint
	}
	bone := &g.Rig.Bones[at]
	var middle [3]float64
	for i, axis := range bone.IKAxes() {
		joint.Locked[i], joint.Stiffness[i] = axis.Locked, axis.Stiffness
		if axis.Limited && !axis.Locked {
			joint.Min[i], joint.Max[i] = axis.Min*rig.Degree, axis.Max*rig.Degree
			middle[i] = (axis.Min + axis.Max) / 2
		}
	}
	preferred := rig.EulerQuat(bone.PreferredBend).Log()
	if preferred == (anim.Vec3{}) {
		preferred = anim.VecOf(middle).Reject(g.Skeleton.Nodes[node].Tail.Unit())
	}
	joint.Stretch = bone.IKStretch
	if preferred.Len() > 1e-6 {
		joint.Hinge = joint.Rest.Rotate(preferred.Unit())
	}
	return joint
}
