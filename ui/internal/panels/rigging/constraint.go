package rigging

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/edits"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// drawConstraints draws a card for each constraint of a stack of the draft.
func (p *StackPanel) drawConstraints(stack *rig.Stack) {
	f, constraints, seen := p.formFor(stack), slices.Clone(stack.Constraints), map[string]int{}
	open := p.Focus.Cards.Open
	p.Focus.Cards.Draw(len(constraints), func(i int) widget.Card {
		c := p.cardOf(f, i, constraints[i])
		seen[c.Name]++
		if seen[c.Name] > 1 {
			c.Name = fmt.Sprint(c.Name, " ", seen[c.Name])
		}
		return c
	}, func(from, to int) {
		edits.MoveConstraint(p.Doc, from, to)
	}, func(index int) { edits.RemoveConstraint(p.Doc, index) })
	if p.Focus.Cards.Open != open {
		p.Focus.Field = ""
	}
}

func (p *StackPanel) cardOf(f *form.Form, index int, constraint rig.Constraint) widget.Card {
	kind, base := rig.TypeOf(constraint), constraint.Base()
	c := widget.Card{
		Name: kind.Label, Title: rig.Title(constraint), Dim: !base.Enabled || p.isCutOff(index),
		Help:         []string{kind.Help, "Drag to reorder: constraints apply from the top down."},
		ButtonsWidth: contributionWidth() + kit.IconsWidth(2) + kit.Px(2),
		DrawButtons:  func() { p.drawButtons(index, constraint) },
		Body:         func() { p.drawFields(f, index, constraint) },
	}
	if index != p.Focus.Cards.Open {
		c.Detail = influenceSummary(f, base)
	}
	if lack := rig.Incomplete(constraint); lack != "" {
		c.Always = func() { kit.Notice(icons.AlertWarning, kit.Warning, "Does nothing yet: "+lack+".") }
	}
	return c
}

func (p *StackPanel) drawButtons(index int, c rig.Constraint) {
	p.drawContribution(index)
	if verb := widget.MuteButton(!c.Base().Enabled); verb != "" {
		c.Base().Enabled = !c.Base().Enabled
		p.Commit(verb + " " + rig.Title(c))
	}
	kit.Popup("Actions", kit.IconButton("More", icons.NavigationMoreHoriz), func() { p.drawActions(index, c) })
	kit.Beside()
}

func (p *StackPanel) drawFields(f *form.Form, index int, c rig.Constraint) {
	before := p.Doc.Rig()
	for _, leader := range p.leaders {
		leader(p.Focus.Stack, index)
	}
	if p.Doc.Rig() != before {
		return // the draft is out of date
	}
	p.drawInfluence(*f, c, app.InfluenceOf(p.Focus.Stack, index))
	p.Commit(f.Edit(rig.ConstraintFields(c), "name", "enabled", "influence"))
	for _, extra := range p.extras {
		extra(p.Focus.Stack, index)
	}
}

func (p *StackPanel) move(from, to int) {
	edits.MoveConstraint(p.Doc, from, to)
	p.Focus.Cards.FollowMove(from, to)
}

func influenceSummary(f *form.Form, base *rig.Common) string {
	values := f.Values(&base.Influence)
	switch first, last := values[0], values[len(values)-1]; {
	case !base.Enabled:
		return "muted"
	case base.Influence.Property != "":
		return base.Influence.Formula()
	case first != last:
		return kit.Figure(first) + " to " + kit.Figure(last)
	case first != 1:
		return kit.Figure(first)
	}
	return ""
}

func (p *StackPanel) drawActions(index int, c rig.Constraint) {
	kit.Caption(kit.Muted, "Name")
	imgui.SameLine()
	if kit.NameField("Name", &c.Base().Name, kit.Px(150)) {
		p.Commit("Rename constraint")
	}
	stack := &p.Draft.Stacks[p.Focus.Stack]
	if (kit.MenuItem{Label: "Move up", Disabled: index == 0}).Chosen() {
		p.move(index, index-1)
	}
	if (kit.MenuItem{Label: "Move down", Disabled: index == len(stack.Constraints)-1}).Chosen() {
		p.move(index, index+1)
	}
	if (kit.MenuItem{Label: "Copy"}).Chosen() {
		p.copyStack(index)
	}
	if (kit.MenuItem{Label: "Duplicate"}).Chosen() {
		stack.Constraints = slices.Insert(stack.Constraints, index+1, rig.Copy(c))
		p.Commit("Duplicate " + rig.Title(c))
		p.Focus.Unfold(index + 1)
	}
}
