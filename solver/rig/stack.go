package rig

import (
	"slices"

	"sinew/solver/anim"
)

// Stack is some bones, and the constraints that each of them gets, from top to bottom.
type Stack struct {
	Name        string       `rig:"name" help:"What the panel calls it."`
	Bones       []string     `rig:"bones" refers:"node" help:"The bones or controls that get the constraints."`
	Falloff     string       `rig:"falloff" default:"list" choices:"list,depth" label:"Falloff along" help:"What falloffs run along: the list of bones, or the depth of each bone in its chain, for a stack of several chains."`
	Constraints []Constraint `rig:"constraints" help:"The constraints, applied from first to last."`
}

// NewStack returns a stack on some nodes. Its falloffs run by depth if they are more than one chain.
func NewStack(name string, s *anim.Skeleton, nodes []int) Stack {
	stack := Default[Stack]()
	stack.Name = name
	for i, node := range nodes {
		stack.Bones = append(stack.Bones, s.Label(node))
		if i > 0 && !s.Below(node, nodes[i-1]) && slices.ContainsFunc(nodes, func(n int) bool {
			return slices.Contains(nodes, s.Nodes[n].Parent)
		}) {
			stack.Falloff = "depth"
		}
	}
	return stack
}

// Place is where a bone stands in its stack.
type Place struct {
	Index    int     // in the list of bones
	Position float64 // along falloffs, from 0 to 1
}

// Places returns where each of the stack's bones stands.
func (s *Stack) Places(skeleton *anim.Skeleton) []Place {
	places := make([]Place, len(s.Bones))
	for i := range places {
		places[i] = Place{i, float64(i) / float64(max(len(places)-1, 1))}
	}
	if s.Falloff != "depth" {
		return places
	}
	member := make([]bool, len(skeleton.Nodes))
	for _, name := range s.Bones {
		if node, ok := skeleton.Lookup(name); ok {
			member[node] = true
		}
	}
	above, below := chainDepths(skeleton, member)
	for i, name := range s.Bones {
		if node, ok := skeleton.Lookup(name); ok {
			places[i].Position = float64(above[node]) / float64(max(above[node]+below[node], 1))
		}
	}
	return places
}

// chainDepths counts the members above each node, and those on the longest way down from it.
func chainDepths(s *anim.Skeleton, member []bool) (above, below []int) {
	above, below = make([]int, len(member)), make([]int, len(member))
	count := func(node int) int {
		if member[node] {
			return 1
		}
		return 0
	}
	for _, node := range s.Order() {
		if parent := s.Nodes[node].Parent; parent >= 0 {
			above[node] = above[parent] + count(parent)
		}
	}
	for _, node := range slices.Backward(s.Order()) {
		if parent := s.Nodes[node].Parent; parent >= 0 {
			below[parent] = max(below[parent], below[node]+count(node))
		}
	}
	return above, below
}

// Target names a bone or control: one for the whole stack, or one for each bone. Empty is none.
type Target []string

// At returns the name for the bone at a place in the stack, or "".
func (t Target) At(place Place) string {
	if len(t) == 0 {
		return ""
	}
	return t[min(place.Index, len(t)-1)]
}

// SetBones changes the stack's bones, and keeps its per-bone lists in step. A bone that
// stays keeps its entries, and a new one copies those of the bone before it.
func (s *Stack) SetBones(bones []string) {
	from := make([]int, len(bones))
	for i, name := range bones {
		from[i] = slices.Index(s.Bones, name)
		if from[i] < 0 {
			from[i] = 0
			if i > 0 {
				from[i] = from[i-1]
			}
		}
	}
	for _, c := range s.Constraints {
		for _, field := range ConstraintFields(c) {
			switch {
			case field.Number != nil && len(field.Number.PerBone) > 0:
				field.Number.PerBone = pick(field.Number.PerBone, from)
			case field.Target != nil && len(*field.Target) > 1:
				*field.Target = pick(*field.Target, from)
			}
		}
		for i := range c.Base().Clips {
			if n := c.Base().Clips[i].Influence; n != nil && len(n.PerBone) > 0 {
				n.PerBone = pick(n.PerBone, from)
			}
		}
	}
	s.Bones = slices.Clone(bones)
}

func pick[T any](values []T, from []int) []T {
	var picked []T
	for _, i := range from {
		picked = append(picked, values[min(i, len(values)-1)])
	}
	return picked
}
