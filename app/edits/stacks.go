// Package edits is the changes that the user can make to a document's rig, each of them one step of its history.
package edits

import (
	"cmp"
	"slices"
	"strings"

	"sinew/app"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// AddStack starts an empty stack on the selection, and makes it the current one.
func AddStack(d *app.Document) {
	if len(d.Selection.Nodes()) > 0 {
		d.Edit("New stack", func(r *rig.Rig) { appendStack(d, r) })
	}
}

func appendStack(d *app.Document, r *rig.Rig) {
	r.Stacks = append(r.Stacks,
		rig.NewStack(unusedStackName(r, sharedName(d.Selection.Names())), d.Skeleton(), d.Selection.Nodes()))
	d.Selection.Prefer(len(r.Stacks) - 1)
}

func unusedStackName(r *rig.Rig, name string) string {
	var taken []string
	for _, stack := range r.Stacks {
		if stack.Name != "" {
			taken = append(taken, stack.Name)
		}
	}
	return app.UnusedName(name, taken)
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

// RemoveStack removes the current stack, if there is one.
func RemoveStack(d *app.Document) {
	if index := d.Selection.Stack(); index >= 0 {
		d.Edit("Remove stack", func(r *rig.Rig) { r.Stacks = slices.Delete(r.Stacks, index, index+1) })
	}
}

// AddConstraint adds a constraint, with useful first values, to the end of the current stack.
// If the selection has no stack it gets one.
func AddConstraint(d *app.Document, t *rig.Type) {
	if d.Selection.Stack() < 0 && len(d.Selection.Nodes()) == 0 || addLimbs(d, t) {
		return
	}
	d.Edit("Add "+t.Label, func(r *rig.Rig) {
		if d.Selection.Stack() < 0 {
			appendStack(d, r)
		}
		stack, setting := &r.Stacks[d.Selection.Stack()],
			rig.Context{Skeleton: d.Program().Skeleton(), Clips: d.Model().Clips}
		setting.AddControl = func(control rig.Control) string {
			if spare := spareControl(r, setting.Skeleton, control.Parent); spare != "" {
				return spare
			}
			control.Name = app.UnusedName(control.Name, d.Names(rig.RefersToNode))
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
func RemoveConstraint(d *app.Document, index int) {
	editConstraints(d, "Remove", index, func(list []rig.Constraint) []rig.Constraint {
		return slices.Delete(list, index, index+1)
	})
}

// MoveConstraint moves a constraint of the current stack to another place in it.
func MoveConstraint(d *app.Document, from, to int) {
	editConstraints(d, "Move", from, func(list []rig.Constraint) []rig.Constraint {
		moved := list[from]
		return slices.Insert(slices.Delete(list, from, from+1), to, moved)
	})
}

func editConstraints(d *app.Document, verb string, index int, change func([]rig.Constraint) []rig.Constraint) {
	at := d.Selection.Stack()
	d.Edit(verb+" "+rig.Title(d.Rig().Stacks[at].Constraints[index]), func(r *rig.Rig) {
		r.Stacks[at].Constraints = change(r.Stacks[at].Constraints)
	})
}
