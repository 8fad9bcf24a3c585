package app

import (
	"slices"

	"sinew/solver/rig"
)

// Selection is the chosen nodes and their stack. It is held by name, because controls are renumbered as they
// come and go.
type Selection struct {
	doc   *Document
	names []string // in the order chosen, so the last is the active one
	// nodes are those of the names that are on show, parents first; has is the same by node.
	nodes  []int
	has    []bool
	active int
	// stack is 1 more than the number of the stack that is being edited, and 0 for none.
	stack int
}

// Nodes lists the selected nodes, parents first. It must not be changed.
func (s *Selection) Nodes() []int { return s.nodes }

// Names is [Selection.Nodes] as the rig names them.
func (s *Selection) Names() []string { return s.doc.Labels(s.nodes) }

// Tips lists the selected nodes that have no selected node below them.
func (s *Selection) Tips() []int {
	nodes := s.doc.Skeleton().Nodes
	above := make([]bool, len(nodes))
	for _, node := range s.Nodes() {
		for up := nodes[node].Parent; up >= 0 && !above[up]; up = nodes[up].Parent {
			above[up] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(s.Nodes()), func(node int) bool { return above[node] })
}

// Has reports whether a node is selected.
func (s *Selection) Has(node int) bool { return s.has[node] }

// Active returns the node that was selected last, or -1.
func (s *Selection) Active() int { return s.active }

// Set replaces the selection.
func (s *Selection) Set(nodes ...int) { s.SetNames(s.doc.Labels(nodes)...) }

// SetNames replaces the selection. A name may be that of a control that has just been added.
func (s *Selection) SetNames(names ...string) {
	s.names = slices.Clone(names)
	s.resolve()
	s.findStack()
}

// Toggle adds a node to the selection, or takes it out.
func (s *Selection) Toggle(node int) {
	names := s.except(node)
	if !s.Has(node) {
		names = append(names, s.doc.Skeleton().Label(node))
	}
	s.SetNames(names...)
}

// AddThrough adds a node and, if one is below the other, those between it and the active one.
func (s *Selection) AddThrough(node int) {
	skeleton, upper, lower := s.doc.Skeleton(), s.Active(), node
	var between []int
	if upper >= 0 && skeleton.Below(upper, lower) {
		upper, lower = lower, upper
	}
	for upper >= 0 && skeleton.Below(lower, upper) {
		lower = skeleton.Nodes[lower].Parent
		if lower != upper {
			between = append(between, lower)
		}
	}
	s.SetNames(slices.Concat(s.except(node), s.doc.Labels(between), s.doc.Labels([]int{node}))...)
}

// AddChains adds every joint below a selected node.
func (s *Selection) AddChains() {
	skeleton, within := s.doc.Skeleton(), slices.Clone(s.has)
	var added []int
	for _, node := range skeleton.Order() {
		if parent := skeleton.Nodes[node].Parent; parent >= 0 && within[parent] && !within[node] {
			within[node] = true
			if s.isBone(node) {
				added = append(added, node)
			}
		}
	}
	s.SetNames(append(s.doc.Labels(added), s.names...)...)
}

// SetJoints selects every joint.
func (s *Selection) SetJoints() {
	s.Set(slices.DeleteFunc(slices.Clone(s.doc.Skeleton().Order()), func(node int) bool { return !s.isBone(node) })...)
}

// isBone is true of a joint, and of any node of a model that has no skin.
func (s *Selection) isBone(node int) bool {
	return s.doc.Skeleton().Nodes[node].Joint || len(s.doc.model.Skins) == 0 && !s.doc.IsControl(node)
}

// Stack returns the number of the stack that holds the selection, or -1.
func (s *Selection) Stack() int { return s.stack - 1 }

// SetStack selects a stack and its bones.
func (s *Selection) SetStack(index int) {
	names := slices.Clone(s.doc.Rig().Stacks[index].Bones)
	slices.Reverse(names) // the first bone is the one to scroll to
	s.stack = index + 1
	s.SetNames(names...)
}

// findStack keeps the current stack while it holds the selection, and otherwise takes the
// smallest that does.
func (s *Selection) findStack() {
	defer s.doc.Mode.dropStaleBreakpoint()
	stacks := s.doc.Rig().Stacks
	wanted := s.canonical(s.names)
	holds := func(stack rig.Stack) bool {
		bones := s.canonical(stack.Bones)
		for name := range wanted {
			if !bones[name] {
				return false
			}
		}
		return len(wanted) > 0 || len(bones) == 0
	}
	if s.stack > 0 && s.stack <= len(stacks) && holds(stacks[s.stack-1]) {
		return
	}
	s.stack = 0
	for i, stack := range stacks {
		if len(wanted) > 0 && holds(stack) && (s.stack == 0 || len(stack.Bones) < len(stacks[s.stack-1].Bones)) {
			s.stack = i + 1
		}
	}
}

// canonical returns a set of names in which "#12" and that node's own name are one.
func (s *Selection) canonical(names []string) map[string]bool {
	set, skeleton := map[string]bool{}, s.doc.program.Skeleton()
	for _, name := range names {
		if node, found := skeleton.Lookup(name); found {
			set[skeleton.Label(node)] = true
		}
	}
	return set
}

func (s *Selection) resolve() {
	skeleton := s.doc.Skeleton()
	s.nodes, s.has, s.active = nil, make([]bool, len(skeleton.Nodes)), -1
	for _, name := range s.names {
		if node, found := skeleton.Lookup(name); found {
			s.has[node], s.active = true, node
		}
	}
	for _, node := range skeleton.Order() {
		if s.has[node] {
			s.nodes = append(s.nodes, node)
		}
	}
}

func (s *Selection) except(node int) []string {
	return slices.DeleteFunc(slices.Clone(s.names), func(name string) bool {
		other, found := s.doc.Skeleton().Lookup(name)
		return !found || other == node
	})
}

// Labels names some nodes as the rig does.
func (d *Document) Labels(nodes []int) []string {
	labels := make([]string, len(nodes))
	for i, node := range nodes {
		labels[i] = d.Skeleton().Label(node)
	}
	return labels
}

// Prefer makes a stack the current one, for as long as it holds the selection. It may be about to be added.
func (s *Selection) Prefer(stack int) { s.stack = stack + 1 }
