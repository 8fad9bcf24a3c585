package solver

import (
	"fmt"
	"slices"
	"strings"

	"sinew/solver/internal/eval"
)

// CycleError is constraints that each wait for the other's result.
type CycleError struct {
	// Bones lists the bones on the cycle. Each waits for the next, and the last is the first again.
	Bones []string
	// Stack and Constraint are the place in the rig of one constraint on it, and Owner is that one's bone.
	Stack, Constraint int
	Owner             string
}

func (e *CycleError) Error() string {
	return fmt.Sprintf("these bones wait for each other: %s; "+
		"pick a target that the bone does not move, or read it in local space",
		strings.Join(e.Bones, " → "))
}

// cycleError names the owners on a cycle, and the targets that lead from one to the next.
func (p *Program) cycleError(cycle []*eval.Operation) error {
	var bones []string
	blamed := cycle[0]
	for i, op := range slices.Backward(cycle) {
		next := cycle[(i+1)%len(cycle)]
		leads := func(target int) bool {
			return slices.ContainsFunc(next.Writes, func(n int) bool {
				return n == target || p.graph.Skeleton.Below(target, n)
			})
		}
		targets := slices.Concat(op.ReadsWorld, op.ReadsLocal)
		if at := slices.IndexFunc(targets, leads); at >= 0 {
			bones, blamed = append(bones, p.graph.Skeleton.Label(targets[at])), op
		}
		bones = append(bones, p.graph.Skeleton.Label(op.Owner))
	}
	slices.Reverse(bones)
	bones = slices.Compact(append(bones, bones[0]))
	if len(bones) == 1 {
		bones = append(bones, bones[0])
	}
	return p.graph.Rig.ErrorAt(blamed.Path(), &CycleError{
		bones, blamed.Stack, blamed.Index, p.graph.Skeleton.Label(blamed.Owner),
	})
}
