package preset

import (
	"fmt"
	"slices"
	"strconv"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

func controlIndex(r *rig.Rig, name string) int {
	return slices.IndexFunc(r.Controls, func(c rig.Control) bool { return c.Name == name })
}

// unused numbers a name until it is not taken.
func unused(name string, taken func(string) bool) string {
	candidate := name
	for n := 2; taken(candidate); n++ {
		candidate = name + " " + strconv.Itoa(n)
	}
	return candidate
}

func newStackName(r *rig.Rig, name string) string {
	return unused(name, func(name string) bool {
		return slices.ContainsFunc(r.Stacks, func(s rig.Stack) bool { return s.Name == name })
	})
}

func (c Character) newControlName(r *rig.Rig, name string) string {
	return unused(name, func(name string) bool {
		_, taken := c.Skeleton.Lookup(name)
		return taken || controlIndex(r, name) >= 0
	})
}

// stackNodes returns the nodes of one of a rig's stacks.
func (c Character) stackNodes(r *rig.Rig, stack int) ([]int, error) {
	if stack < 0 || stack >= len(r.Stacks) || len(r.Stacks[stack].Bones) == 0 {
		return nil, fmt.Errorf("stack %d has no bones; choose a stack that has some", stack+1)
	}
	var nodes []int
	for _, name := range r.Stacks[stack].Bones {
		node, err := c.Skeleton.Find(name)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

// nodeUses lists the names of the nodes that a stack's constraints read.
func nodeUses(stack *rig.Stack) []*string {
	var names []*string
	for _, use := range (&rig.Stack{Constraints: stack.Constraints}).Uses() {
		if use.Kind == rig.RefersToNode {
			names = append(names, use.Name)
		}
	}
	return names
}

// dependencies lists the controls that a stack depends on, and the stacks that are on controls alone and drive them.
func dependencies(r *rig.Rig, stack int) (controls, stacks []int) {
	isBone := func(name string) bool { return controlIndex(r, name) < 0 }
	for pending := nodeUses(&r.Stacks[stack]); len(pending) > 0; pending = pending[1:] {
		control := controlIndex(r, *pending[0])
		if control < 0 || slices.Contains(controls, control) {
			continue
		}
		controls, pending = append(controls, control), append(pending, &r.Controls[control].Parent)
		for i := range r.Stacks {
			other := &r.Stacks[i]
			if i != stack && !slices.Contains(stacks, i) && slices.Contains(other.Bones, *pending[0]) &&
				!slices.ContainsFunc(other.Bones, isBone) {
				stacks, pending = append(stacks, i), append(pending, nodeUses(other)...)
			}
		}
	}
	slices.Sort(controls)
	slices.Sort(stacks)
	return controls, stacks
}

// decimalsFor keeps four figures of a size, and every whole unit.
func decimalsFor(size float64) int { return max(rig.Decimals(4, size), 0) }

func roundTo(value, size float64) float64 { return rig.Round(value, decimalsFor(size)) }

func roundVec(v anim.Vec3, size float64) anim.Vec3 { return rig.RoundVector(v, decimalsFor(size)) }
