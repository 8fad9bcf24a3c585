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

// stackPanel edits the stack of the selected bones.
type stackPanel struct {
	*window
	// leaders draw at the start of the open constraint and extras at its end, given its place in the rig.
	leaders, extras []func(stack, index int)

	shown   int // the stack that the two below belong to
	cards   cardList
	focus   string // the open constraint's number that the falloff panel shows
	presets presetMenu
}

func installStack(w *window) {
	p := &w.stack
	p.window = w
	w.addPanel(panel{title: "Stack", dock: dockRight, draw: p.draw})
	w.onOpen = append(w.onOpen, func() { p.shown = -1 })
	w.addCommands("Rig",
		command{name: "New stack", help: "Start another stack on the selected bones.", enabled: w.hasSelection, run: func() {
			w.doc.AddStack()
			w.showPanel("Stack")
		}},
		command{name: "Remove stack", enabled: func() bool { return w.doc.Stack() >= 0 }, run: func() { w.doc.RemoveStack() }},
	)
}

// current returns the draft's stack for the selection, or nil.
func (p *stackPanel) current() *rig.Stack {
	index := p.doc.Stack()
	if index < 0 || index >= len(p.draft.Stacks) {
		p.shown = -1
		return nil
	}
	stack := &p.draft.Stacks[index]
	if index != p.shown {
		p.shown = index
		p.unfold(0)
	}
	p.cards.open = min(p.cards.open, len(stack.Constraints)-1)
	return stack
}

func (p *stackPanel) unfold(index int) {
	p.cards.unfold(index)
	p.focus = ""
}

// opened returns the current stack and its open constraint, if there is one.
func (p *stackPanel) opened() (stack, index int, ok bool) {
	stack, index = p.doc.Stack(), p.cards.open
	return stack, index, stack >= 0 && stack == p.shown && index >= 0 && index < len(p.doc.Rig().Stacks[stack].Constraints)
}

// showConstraint brings the panel forward with one of the current stack's constraints open.
func (p *stackPanel) showConstraint(index int) {
	p.shown = p.doc.Stack()
	p.unfold(index)
	p.showPanel("Stack")
}

func (p *stackPanel) showLastConstraint() {
	if at := p.doc.Stack(); at >= 0 {
		p.showConstraint(len(p.doc.Rig().Stacks[at].Constraints) - 1)
	}
}

// formFor returns a form for the constraints of a stack of the draft.
func (p *stackPanel) formFor(stack *rig.Stack) *form.Form {
	f := p.form()
	f.Bones, f.Places, f.Focus = stack.Bones, stack.Places(p.doc.Skeleton()), &p.focus
	return f
}

func (p *stackPanel) draw() {
	if err := p.doc.Problem(); err != nil {
		kit.Notice(icons.AlertError, kit.Danger, err.Error())
		kit.Paragraph(kit.Muted, "The viewport shows the last rig that worked. Mend this, or undo.")
		p.drawRemapButton()
	}
	stack := p.current()
	if stack == nil {
		p.drawWithoutStack()
		return
	}
	p.drawHeader(stack)
	kit.List("Constraints", -imgui.FrameHeightWithSpacing(), func() {
		if len(stack.Constraints) == 0 {
			kit.Empty(icons.MapsLayers, "An empty stack", "Add a constraint. Spring gives a chain follow-through.")
		}
		p.drawConstraints(stack)
	})
	p.drawAddButton(len(stack.Constraints) == 0)
}

func (p *stackPanel) drawWithoutStack() {
	if len(p.doc.Selection()) > 0 {
		kit.Empty(icons.MapsLayers, selectionName(p.doc), "Add a constraint or pick a preset to start a stack here. Spring gives a chain follow-through.")
		p.drawAddButton(true)
	} else {
		kit.Empty(icons.ActionTouchApp, "Select some bones",
			"Double-click the first bone of a tail, an ear or a strand of hair, in the viewport or the skeleton, to take its whole chain.")
		p.drawAutoButton()
	}
	if len(p.draft.Stacks) == 0 {
		return
	}
	kit.Gap(6)
	kit.Heading("Stacks in this rig")
	kit.List("Stacks", 0, func() {
		for i, title := range stackTitles(p.draft) {
			stack := &p.draft.Stacks[i]
			if (kit.Entry{Label: title, Icon: icons.MapsLayers, IconColor: kit.Accent, Detail: count(len(stack.Bones), "bone", "bones")}).Clicked() {
				p.doc.SelectStack(i)
			}
		}
	})
}

// stackTitles returns a different title for each stack.
func stackTitles(r *rig.Rig) []string {
	var titles []string
	for i, stack := range r.Stacks {
		title := stack.Name
		if title == "" && len(stack.Bones) > 0 {
			title = stack.Bones[0]
		}
		if title == "" || slices.Contains(titles, title) {
			title = fmt.Sprintf("%s (stack %d)", title, i+1)
		}
		titles = append(titles, title)
	}
	return titles
}

func (p *stackPanel) drawHeader(stack *rig.Stack) {
	titles := stackTitles(p.draft)
	label := titles[p.shown] + "  ·  " + count(len(stack.Bones), "bone", "bones")
	kit.Dropdown("Stacks", label, kit.Ink, kit.WidthBefore(3), func() {
		if picked, ok := kit.PickList(titles, titles[p.shown]); ok {
			p.doc.SelectStack(slices.Index(titles, picked))
		}
	})
	kit.Tooltip("The stack on show", "Choosing another selects its bones.")
	kit.Beside()
	pressed := kit.IconButton("Stack settings", icons.ImageTune, "Its name and bones, and what its falloffs run along.")
	kit.Popup("Settings", pressed, func() { p.drawSettings(stack) })
	kit.Beside()
	p.command("New stack").iconButton(icons.AVLibraryAdd)
	kit.Beside()
	p.command("Remove stack").iconButton(icons.ActionDelete)
}

func (p *stackPanel) drawSettings(stack *rig.Stack) {
	imgui.Dummy(kit.Size(300, 0))
	before := slices.Clone(stack.Bones)
	change := p.form().Edit(rig.Fields(stack))
	if bones := stack.Bones; !slices.Equal(bones, before) {
		stack.Bones = before
		stack.SetBones(bones) // keeps the lists for each bone in step
		defer p.doc.SelectStack(p.shown)
	}
	p.commit(change)
}

func (p *stackPanel) drawAddButton(primary bool) {
	button := kit.Button{Label: "Add constraint", Icon: icons.ContentAdd, Width: imgui.ContentRegionAvail().X * 0.62, Primary: primary}
	kit.ButtonMenu(button, func() {
		var columns [2][]*rig.Type
		types := rig.Types()
		for i, t := range types { // a long list is split between categories
			column := 0
			if len(columns[1]) > 0 || len(types) > 12 && 2*i >= len(types)-2 && t.Category != types[i-1].Category {
				column = 1
			}
			columns[column] = append(columns[column], t)
		}
		kit.Columns(func() { p.drawTypes(columns[0]) }, func() { p.drawTypes(columns[1]) })
	})
	kit.Beside()
	p.presets.draw(p.window, kit.Fill)
}

func (p *stackPanel) drawTypes(types []*rig.Type) {
	for i, t := range types {
		if i == 0 || t.Category != types[i-1].Category {
			kit.Small(func() { kit.Text(kit.Muted, t.Category.String()) })
		}
		if (kit.MenuItem{Name: t.Label, Label: "  " + t.Label, Help: t.Help}).Chosen() {
			p.doc.AddConstraint(t)
			p.showLastConstraint()
		}
	}
}
