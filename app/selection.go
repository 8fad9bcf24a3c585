package app

import (
	"slices"

	"sinew/solver/rig"
)

// selection is held by name, because controls are renumbered as they come and go.
type selection struct {
	names []string // in the order chosen, so the last is the active one
	// nodes are those of the names that are on show, parents first; has is the same by node.
	nodes  []int
	has    []bool
	active int
	// stack is 1 more than the number of the stack that is being edited, and 0 for none.
	stack int
}

// Selection lists the selected nodes, parents first. It must not be changed.
func (d *Document) Selection() []int { return d.selection.nodes }

// SelectedNames is Selection as the rig names them.
func (d *Document) SelectedNames() []string { return d.labels(d.selection.nodes) }

// SelectedTips lists the selected nodes that have no selected node below them.
func (d *Document) SelectedTips() []int {
	nodes := d.Skeleton().Nodes
	above := make([]bool, len(nodes))
	for _, node := range d.Selection() {
		for up := nodes[node].Parent; up >= 0 && !above[up]; up = nodes[up].Parent {
			above[up] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(d.Selection()), func(node int) bool { return above[node] })
}

// IsSelected reports whether a node is selected.
func (d *Document) IsSelected(node int) bool { return d.selection.has[node] }

// Active returns the node that was selected last, or -1.
func (d *Document) Active() int { return d.selection.active }

// Select replaces the selection.
func (d *Document) Select(nodes ...int) { d.SelectNames(d.labels(nodes)...) }

// SelectNames replaces the selection. A name may be that of a control that has just been added.
func (d *Document) SelectNames(names ...string) {
	d.selection.names = slices.Clone(names)
	d.resolveSelection()
	d.findStack()
}

// Toggle adds a node to the selection, or takes it out.
func (d *Document) Toggle(node int) {
	names := d.selectedExcept(node)
	if !d.IsSelected(node) {
		names = append(names, d.Skeleton().Label(node))
	}
	d.SelectNames(names...)
}

// SelectThrough adds a node and, if one is below the other, those between it and the active one.
func (d *Document) SelectThrough(node int) {
	skeleton, upper, lower := d.Skeleton(), d.Active(), node
	var between []int
	if upper >= 0 && skeleton.Below(upper, lower) {
		upper, lower = lower, upper
	}
	for upper >= 0 && skeleton.Below(lower, upper) {
		if lower = skeleton.Nodes[lower].Parent; lower != upper {
			between = append(between, lower)
		}
	}
	d.SelectNames(slices.Concat(d.selectedExcept(node), d.labels(between), d.labels([]int{node}))...)
}

// SelectChains adds every joint below a selected node.
func (d *Document) SelectChains() {
	skeleton, within := d.Skeleton(), slices.Clone(d.selection.has)
	var added []int
	for _, node := range skeleton.Order() {
		if parent := skeleton.Nodes[node].Parent; parent >= 0 && within[parent] && !within[node] {
			if within[node] = true; d.isBone(node) {
				added = append(added, node)
			}
		}
	}
	d.SelectNames(append(d.labels(added), d.selection.names...)...)
}

// SelectJoints selects every joint.
func (d *Document) SelectJoints() {
	d.Select(slices.DeleteFunc(slices.Clone(d.Skeleton().Order()), func(node int) bool { return !d.isBone(node) })...)
}

// isBone is true of a joint, and of any node of a model that has no skin.
func (d *Document) isBone(node int) bool {
	return d.Skeleton().Nodes[node].Joint || len(d.model.Skins) == 0 && !d.IsControl(node)
}

// Stack returns the number of the stack that holds the selection, or -1.
func (d *Document) Stack() int { return d.selection.stack - 1 }

// SelectStack selects a stack and its bones.
func (d *Document) SelectStack(index int) {
	names := slices.Clone(d.Rig().Stacks[index].Bones)
	slices.Reverse(names) // the first bone is the one to scroll to
	d.selection.stack = index + 1
	d.SelectNames(names...)
}

// findStack keeps the current stack while it holds the selection, and otherwise takes the
// smallest that does.
func (d *Document) findStack() {
	defer d.dropStaleCut()
	stacks, s := d.Rig().Stacks, &d.selection
	wanted := d.canonical(s.names)
	holds := func(stack rig.Stack) bool {
		bones := d.canonical(stack.Bones)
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
func (d *Document) canonical(names []string) map[string]bool {
	set, skeleton := map[string]bool{}, d.program.Skeleton()
	for _, name := range names {
		if node, found := skeleton.Lookup(name); found {
			set[skeleton.Label(node)] = true
		}
	}
	return set
}

func (d *Document) resolveSelection() {
	s, skeleton := &d.selection, d.Skeleton()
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

func (d *Document) selectedExcept(node int) []string {
	return slices.DeleteFunc(slices.Clone(d.selection.names), func(name string) bool {
		other, found := d.Skeleton().Lookup(name)
		return !found || other == node
	})
}

func (d *Document) labels(nodes []int) []string {
	labels := make([]string, len(nodes))
	for i, node := range nodes {
		labels[i] = d.Skeleton().Label(node)
	}
	return labels
}
