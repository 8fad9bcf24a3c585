package app

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AddStack starts an empty stack on the selection, and makes it the current one.
func (d *Document) AddStack() {
	if len(d.Selection()) > 0 {
		d.Edit("New stack", d.appendStack)
	}
}

func (d *Document) appendStack(r *rig.Rig) {
	r.Stacks = append(r.Stacks, rig.NewStack(unusedStackName(r, sharedName(d.SelectedNames())), d.Skeleton(), d.Selection()))
	d.selection.stack = len(r.Stacks)
}

func unusedStackName(r *rig.Rig, name string) string {
	var taken []string
	for _, stack := range r.Stacks {
		if stack.Name != "" {
			taken = append(taken, stack.Name)
		}
	}
	return UnusedName(name, taken)
}

// sharedName returns what some bones' names have in common: "Tail" for Tail1 to Tail8.
func sharedName(names []string) string {
	if len(names) == 1 {
		return names[0]
	}
	shared := names[0]
	for _, name := range names {
		for !strings.HasPrefix(name, shared) {
			shared = shared[:len(shared)-1]
		}
	}
	return cmp.Or(strings.TrimRight(strings.ToValidUTF8(shared, ""), "0123456789#._- "), names[0])
}

// UnusedName returns a name, numbered if it is taken.
func UnusedName(name string, taken []string) string {
	unused := name
	for number := 2; slices.Contains(taken, unused); number++ {
		unused = fmt.Sprintf("%s_%d", name, number)
	}
	return unused
}

// RemoveStack removes the current stack, if there is one.
func (d *Document) RemoveStack() {
	if index := d.Stack(); index >= 0 {
		d.Edit("Remove stack", func(r *rig.Rig) { r.Stacks = slices.Delete(r.Stacks, index, index+1) })
	}
}

// AddConstraint adds a constraint, with useful first values, to the end of the current stack.
// If the selection has no stack it gets one.
func (d *Document) AddConstraint(t *rig.Type) {
	if d.Stack() < 0 && len(d.Selection()) == 0 || d.addLimbs(t) {
		return
	}
	d.Edit("Add "+t.Label, func(r *rig.Rig) {
		if d.Stack() < 0 {
			d.appendStack(r)
		}
		stack, setting := &r.Stacks[d.Stack()], rig.Context{Skeleton: d.program.Skeleton(), Clips: d.model.Clips}
		setting.AddControl = func(control rig.Control) string {
			if spare := spareControl(r, setting.Skeleton, control.Parent); spare != "" {
				return spare
			}
			control.Name = UnusedName(control.Name, d.Names(rig.RefersToNode))
			r.Controls = append(r.Controls, control)
			return control.Name
		}
		for _, name := range stack.Bones {
			if node, found := setting.Skeleton.Lookup(name); found {
				setting.Bones = append(setting.Bones, node)
			}
		}
		stack.Constraints = append(stack.Constraints, t.NewFor(setting))
	})
}

// spareControl returns the newest control that no stack names, which the user will have made to be
// a target, or "". One that hangs below a bone is passed over, since the constraint may move it.
func spareControl(r *rig.Rig, s *anim.Skeleton, bone string) string {
	used := map[string]bool{}
	for i := range r.Stacks {
		for _, use := range r.Stacks[i].Uses() {
			used[*use.Name] = used[*use.Name] || use.Kind == rig.RefersToNode
		}
	}
	above, hangs := s.Lookup(bone)
	for _, control := range slices.Backward(r.Controls) {
		parent, carried := s.Lookup(control.Parent)
		if !used[control.Name] && (!carried || hangs && !s.Below(parent, above)) {
			return control.Name
		}
	}
	return ""
}

// RemoveConstraint removes a constraint of the current stack.
func (d *Document) RemoveConstraint(index int) {
	d.editConstraints("Remove", index, func(list []rig.Constraint) []rig.Constraint { return slices.Delete(list, index, index+1) })
}

// MoveConstraint moves a constraint of the current stack to another place in it.
func (d *Document) MoveConstraint(from, to int) {
	d.editConstraints("Move", from, func(list []rig.Constraint) []rig.Constraint {
		moved := list[from]
		return slices.Insert(slices.Delete(list, from, from+1), to, moved)
	})
}

func (d *Document) editConstraints(verb string, index int, change func([]rig.Constraint) []rig.Constraint) {
	at := d.Stack()
	d.Edit(verb+" "+rig.Title(d.Rig().Stacks[at].Constraints[index]), func(r *rig.Rig) {
		r.Stacks[at].Constraints = change(r.Stacks[at].Constraints)
	})
}
