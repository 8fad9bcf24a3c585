package assets

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/assets/internal/jsontree"
	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/rig/preset"
)

// nodeConstraint is a node's VRMC_node_constraint, in the words of [rig.VRMConstraint].
type nodeConstraint struct {
	node, source int
	mode, axis   string
	weight       float64
}

func (r *avatarReader) readConstraints(root jsontree.Value) {
	axes := strings.NewReplacer("Positive", "", "Negative", "negative_")
	for node, json := range root.Get("nodes").Items() {
		for _, mode := range []string{"roll", "aim", "rotation"} {
			settings := json.Get("extensions").Get("VRMC_node_constraint").Get("constraint").Get(mode)
			c := nodeConstraint{node: node, source: r.node(settings.Get("source")), mode: mode, axis: "x"}
			c.weight = min(max(settings.Get("weight").FloatOr(1), 0), 1)
			if mode != "rotation" {
				c.axis = strings.ToLower(axes.Replace(settings.Get(mode + "Axis").Text()))
			}
			known := slices.Contains([]string{"x", "y", "z"}, strings.TrimPrefix(c.axis, "negative_"))
			if c.source >= 0 && c.source != node && known {
				r.constraints = append(r.constraints, c)
				break
			}
		}
	}
}

// addConstraints gives a stack to each constrained node that the rig does not drive already.
func (a *avatarRigger) addConstraints() (added []preset.Added) {
	first := len(a.rig.Stacks)
	for _, from := range a.avatar.constraints {
		if a.driven[from.node] {
			continue
		}
		c := rig.Default[rig.VRMConstraint]()
		c.Target, c.Weight = rig.Target{a.skeleton.Label(from.source)}, rig.Constant(from.weight)
		c.Mode, c.Axis = from.mode, from.axis
		stack := rig.NewStack(a.skeleton.Label(from.node), a.skeleton, []int{from.node})
		stack.Constraints = []rig.Constraint{&c}
		why := fmt.Sprintf("the VRM file has this %s constraint", from.mode)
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
