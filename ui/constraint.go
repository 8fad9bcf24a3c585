package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

// drawConstraints draws a card for each constraint of a stack of the draft.
func (p *stackPanel) drawConstraints(stack *rig.Stack) {
	f, constraints, seen := p.formFor(stack), slices.Clone(stack.Constraints), map[string]int{}
	open := p.cards.open
	p.cards.draw(len(constraints), func(i int) card {
		c := p.cardOf(f, i, constraints[i])
		if seen[c.name]++; seen[c.name] > 1 {
			c.name = fmt.Sprint(c.name, " ", seen[c.name])
		}
		return c
	}, p.doc.MoveConstraint, p.doc.RemoveConstraint)
	if p.cards.open != open {
		p.focus = ""
	}
}

func (p *stackPanel) cardOf(f *form.Form, index int, constraint rig.Constraint) card {
	kind, base := rig.TypeOf(constraint), constraint.Base()
	c := card{
		name: kind.Label, title: rig.Title(constraint), dim: !base.Enabled || p.isCutOff(index),
		help:         []string{kind.Help, "Drag to reorder: constraints apply from the top down."},
		buttonsWidth: contributionWidth() + kit.IconsWidth(2) + kit.Px(2),
		drawButtons:  func() { p.drawButtons(index, constraint) },
		body:         func() { p.drawFields(f, index, constraint) },
	}
	if index != p.cards.open {
		c.detail = influenceSummary(f, base)
	}
	if lack := rig.Incomplete(constraint); lack != "" {
		c.always = func() { kit.Notice(icons.AlertWarning, kit.Warning, "Does nothing yet: "+lack+".") }
	}
	return c
}

func (p *stackPanel) drawButtons(index int, c rig.Constraint) {
	p.drawContribution(index)
	if verb := muteButton(!c.Base().Enabled); verb != "" {
		c.Base().Enabled = !c.Base().Enabled
		p.commit(verb + " " + rig.Title(c))
	}
	kit.Popup("Actions", kit.IconButton("More", icons.NavigationMoreHoriz), func() { p.drawActions(index, c) })
	kit.Beside()
}

func (p *stackPanel) drawFields(f *form.Form, index int, c rig.Constraint) {
	before := p.doc.Rig()
	for _, leader := range p.leaders {
		leader(p.shown, index)
	}
	if p.doc.Rig() != before {
		return // the draft is out of date
	}
	p.drawInfluence(*f, c, influenceOf(p.shown, index))
	p.commit(f.Edit(rig.ConstraintFields(c), "name", "enabled", "influence"))
	for _, extra := range p.extras {
		extra(p.shown, index)
	}
}

func (p *stackPanel) move(from, to int) {
	p.doc.MoveConstraint(from, to)
	p.cards.followMove(from, to)
}

func influenceSummary(f *form.Form, base *rig.Common) string {
	values := f.Values(&base.Influence)
	switch first, last := values[0], values[len(values)-1]; {
	case !base.Enabled:
		return "muted"
	case base.Influence.Property != "":
		return base.Influence.Property
	case first != last:
		return kit.Figure(first) + " to " + kit.Figure(last)
	case first != 1:
		return kit.Figure(first)
	}
	return ""
}

func (p *stackPanel) drawActions(index int, c rig.Constraint) {
	kit.Caption(kit.Muted, "Name")
	imgui.SameLine()
	if kit.NameField("Name", &c.Base().Name, kit.Px(150)) {
		p.commit("Rename constraint")
	}
	stack := &p.draft.Stacks[p.shown]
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
		p.commit("Duplicate " + rig.Title(c))
		p.unfold(index + 1)
	}
}
