package autorig

import (
	"errors"
	"fmt"

	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

// addConstraints gives a stack to each constrained node that the rig does not drive already.
func (a *avatarRigger) addConstraints() (added []preset.Added) {
	first := len(a.rig.Stacks)
	for _, from := range a.avatar.Constraints {
		if a.driven[from.Node] {
			continue
		}
		c := rig.Default[rig.VRMConstraint]()
		c.Target, c.Weight = rig.Target{a.skeleton.Label(from.Source)}, rig.Constant(from.Weight)
		c.Mode, c.Axis = from.Mode, from.Axis
		stack := rig.NewStack(a.skeleton.Label(from.Node), a.skeleton, []int{from.Node})
		stack.Constraints = []rig.Constraint{&c}
		why := fmt.Sprintf("the VRM file has this %s constraint", from.Mode)
		added = append(added, preset.Added{Stack: len(a.rig.Stacks), Why: why})
		a.rig.Stacks = append(a.rig.Stacks, stack)
	}
	for _, i := range a.muteCycles(a.rig.Stacks[first:]) {
		added[i].Why += "; it is muted, since its source depends on it"
	}
	return added
}

// muteCycles mutes constraints until none waits for its own result, which VRM forbids, and lists their stacks.
func (a *avatarRigger) muteCycles(stacks []rig.Stack) (muted []int) {
	// Each round compiles them all, so a file with more cycles than this has every constraint muted.
	const most = 16
	alone := rig.New()
	alone.Stacks = stacks
	for len(stacks) > 0 && len(muted) < most {
		_, err := solver.Compile(a.skeleton, nil, alone.Clone())
		cycle, ok := errors.AsType[*solver.CycleError](err)
		if !ok {
			return muted
		}
		stacks[cycle.Stack].Constraints[0].Base().Enabled = false
		muted = append(muted, cycle.Stack)
	}
	muted = nil
	for i, stack := range stacks {
		stack.Constraints[0].Base().Enabled = false
		muted = append(muted, i)
	}
	return muted
}
