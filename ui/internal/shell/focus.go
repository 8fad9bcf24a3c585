package shell

import (
	"sinew/solver/rig"
	"sinew/ui/internal/widget"
)

// focus is the open constraint, which any panel may follow or change.
type focus struct {
	// Stack is the one that the others belong to.
	Stack int
	Cards widget.CardList
	// Field names the constraint's number that the falloff panel shows.
	Field string
}

func (f *focus) Unfold(index int) {
	f.Cards.Unfold(index)
	f.Field = ""
}

// OpenConstraint returns the current stack and its open constraint, if there is one.
func (sh *Context) OpenConstraint() (stack, index int, ok bool) {
	stack, index = sh.Doc.Selection.Stack(), sh.Focus.Cards.Open
	return stack, index, stack >= 0 && stack == sh.Focus.Stack &&
		index >= 0 && index < len(sh.Doc.Rig().Stacks[stack].Constraints)
}

// ShowConstraint brings the Stack panel forward with one of the current stack's constraints open.
func (sh *Context) ShowConstraint(index int) {
	sh.Focus.Stack = sh.Doc.Selection.Stack()
	sh.Focus.Unfold(index)
	sh.ShowPanel("Stack")
}

// ShowLastConstraint is [Context.ShowConstraint] for the one at the end of the stack.
func (sh *Context) ShowLastConstraint() {
	if at := sh.Doc.Selection.Stack(); at >= 0 {
		sh.ShowConstraint(len(sh.Doc.Rig().Stacks[at].Constraints) - 1)
	}
}

// OpenFirstSpring selects the rig's first stack that has a spring or a cloth, and unfolds that.
func (sh *Context) OpenFirstSpring() {
	for i, stack := range sh.Doc.Rig().Stacks {
		for j, c := range stack.Constraints {
			if rig.SimulationOf(c) != nil {
				sh.Doc.Selection.SetStack(i)
				sh.Focus.Stack = i
				sh.Focus.Unfold(j)
				return
			}
		}
	}
}
