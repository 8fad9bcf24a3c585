package eval

import (
	"fmt"
	"slices"

	"sinew/solver/rig"
)

// Evaluator is one constraint on one bone. It is read-only, and allocates nothing.
type Evaluator interface {
	// Apply changes the local transforms of the nodes that it declared it writes.
	// Influence is above 0, and at most 1.
	Apply(f *Frame, influence float64)
}

// Operation is an evaluator, and what the scheduler knows of it.
type Operation struct {
	Evaluator
	Stack, Index int // of its constraint in the rig
	Constraint   rig.Constraint
	Place        rig.Place
	Owner        int

	// Writes holds the owner, and any other nodes whose local transforms it changes.
	Writes []int
	// ReadsWorld and ReadsLocal hold its targets: the nodes that must be finished before it runs.
	ReadsWorld, ReadsLocal []int
	// Needs holds every node whose world matrix it looks at: targets, and its own.
	Needs []int
	// peeks holds every other node whose local transform it looks at, finished or not.
	peeks []int

	Influence Number
	// Channel holds its influence, unless that is the same on every clip.
	Channel Channel
	// Simulated is set if it applies the result of a simulation.
	Simulated bool
	// Overrides has those of its numbers that differ from clip to clip.
	Overrides []*Override
	// IgnoresKeys is set if its owner starts from rest, as far as it has influence.
	IgnoresKeys bool
	// BakedIn lists the clips that hold its result already. If there are any, BakedChannel is where
	// a pose says how much of it comes from those.
	BakedIn      []int
	BakedChannel Channel

	After []*Operation // must run before it
	Rank  int          // its place in the solving order
}

// Path returns where its constraint is in the rig file.
func (op *Operation) Path() string {
	return fmt.Sprintf("stacks[%d].constraints[%d]", op.Stack, op.Index)
}

// InfluenceIn returns its influence on a frame, less what is baked into the pose already.
func (op *Operation) InfluenceIn(f *Frame) float64 {
	unbaked := 1.0
	if op.BakedIn != nil {
		unbaked = min(max(1-f.Pose.Channels[op.BakedChannel], 0), 1)
	}
	if op.Channel != NoChannel {
		return unbaked * min(f.Pose.Channels[op.Channel], 1)
	}
	return unbaked * op.Influence.At(f.Properties)
}

// Run applies it at its influence.
func (op *Operation) Run(f *Frame) {
	f.Running, f.Shear[op.Rank] = op.Rank, 0
	if influence := op.InfluenceIn(f); influence > 0 {
		op.Apply(f, influence)
	}
}

// Same reports whether it does what an operation of another compile does.
func (op *Operation) Same(other *Operation) bool {
	return op.Place == other.Place && slices.Equal(op.Writes, other.Writes) && rig.Same(op.Constraint, other.Constraint)
}

// SameIncoming reports whether it has of the incoming pose what an operation of another compile has.
func (op *Operation) SameIncoming(other *Operation) bool {
	if op.IgnoresKeys != other.IgnoresKeys || !slices.EqualFunc(op.Overrides, other.Overrides, (*Override).Same) {
		return false
	}
	return !op.IgnoresKeys || op.Place == other.Place && slices.Equal(op.BakedIn, other.BakedIn) &&
		rig.Same(op.Constraint.Base(), other.Constraint.Base())
}

// Idle is the evaluator of a constraint on a bone that the same constraint already moves, from another of its bones.
type Idle struct{}

// Apply does nothing.
func (Idle) Apply(*Frame, float64) {}
