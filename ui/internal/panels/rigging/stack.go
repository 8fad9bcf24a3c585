// Package rigging edits stacks of constraints, their falloffs, and the rig's controls and properties.
package rigging

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// StackPanel edits the stack of the selected bones.
type StackPanel struct {
	*shell.Context
	viewport *viewport.Viewport
	// leaders draw at the start of the open constraint and extras at its end, given its place in the rig.
	leaders, extras []func(stack, index int)

	presets presetMenu
}

// NewStackPanel returns the panel, which is not in the window until it is installed.
func NewStackPanel(sh *shell.Context, v *viewport.Viewport) *StackPanel {
	return &StackPanel{Context: sh, viewport: v}
}

// Install adds the Stack panel.
func (p *StackPanel) Install() {
	p.extras = append(p.extras, p.drawClipInfluence, p.drawOverrides)
	p.AddPanel(shell.Panel{Title: "Stack", Dock: shell.DockRight, Draw: p.draw})
	p.OnOpen(func() { p.Focus.Stack = -1 })
	p.AddCommands("Rig",
		shell.Command{
			Name: "New stack", Help: "Start another stack on the selected bones.",
			Enabled: p.HasSelection, Run: func() {
				edits.AddStack(p.Doc)
				p.ShowPanel("Stack")
			},
		},
		shell.Command{
			Name: "Remove stack", Enabled: func() bool { return p.Doc.Selection.Stack() >= 0 },
			Run: func() { edits.RemoveStack(p.Doc) },
		},
	)
}

// current returns the draft's stack for the selection, or nil.
func (p *StackPanel) current() *rig.Stack {
	index := p.Doc.Selection.Stack()
	if index < 0 || index >= len(p.Draft.Stacks) {
		p.Focus.Stack = -1
		return nil
	}
	stack := &p.Draft.Stacks[index]
	if index != p.Focus.Stack {
		p.Focus.Stack = index
		p.Focus.Unfold(0)
	}
	p.Focus.Cards.Open = min(p.Focus.Cards.Open, len(stack.Constraints)-1)
	return stack
}

// formFor returns a form for the constraints of a stack of the draft.
func (p *StackPanel) formFor(stack *rig.Stack) *form.Form {
	f := p.Form()
	f.Bones, f.Places, f.Focus = stack.Bones, stack.Places(p.Doc.Skeleton()), &p.Focus.Field
	return f
}

func (p *StackPanel) draw() {
	if err := p.Doc.Problem(); err != nil {
		kit.Notice(icons.AlertError, kit.Danger, err.Error())
		kit.Paragraph(kit.Muted, "The viewport shows the last rig that worked. Mend this, or undo.")
		if p.Doc.LacksNames() && (kit.Button{Label: shell.RemapCommand, Width: kit.Fill, Primary: true}).Pressed() {
			p.Command(shell.RemapCommand).Run()
		}
	}
	stack := p.current()
	if stack == nil {
		p.drawWithoutStack()
		return
	}
	p.drawHeader(stack)
	kit.List("Constraints", -imgui.FrameHeightWithSpacing(), func() {
		if len(stack.Constraints) == 0 {
			kit.Empty(icons.MapsLayers, "An empty stack",
				"Add a constraint: Spring for a tail or an ear, Cloth for what hangs.")
		}
		p.drawConstraints(stack)
	})
	p.drawAddButton(len(stack.Constraints) == 0)
}

func (p *StackPanel) drawWithoutStack() {
	if len(p.Doc.Selection.Nodes()) > 0 {
		kit.Empty(icons.MapsLayers, widget.SelectionName(p.Doc),
			"Add a constraint or pick a preset to start a stack here: Spring for a tail, Cloth for what hangs.")
		p.drawAddButton(true)
	} else {
		kit.Empty(icons.ActionTouchApp, "Select some bones",
			"Double-click the first bone of a tail, an ear or a strand of hair, in the viewport or the skeleton, to "+
				"take its whole chain.")
		p.drawAutoButton()
	}
	if len(p.Draft.Stacks) == 0 {
		return
	}
	kit.Gap(6)
	kit.Heading("Stacks in this rig")
	kit.List("Stacks", 0, func() {
		for i, title := range widget.StackTitles(p.Draft) {
			stack := &p.Draft.Stacks[i]
			if (kit.Entry{
				Label: title, Icon: icons.MapsLayers, IconColor: kit.Accent,
				Detail: words.Count(len(stack.Bones), "bone", "bones"),
			}).Clicked() {
				p.Doc.Selection.SetStack(i)
			}
		}
	})
}

func (p *StackPanel) drawHeader(stack *rig.Stack) {
	titles := widget.StackTitles(p.Draft)
	label := titles[p.Focus.Stack] + "  ·  " + words.Count(len(stack.Bones), "bone", "bones")
	kit.Dropdown("Stacks", label, kit.Ink, kit.WidthBefore(3), func() {
		if picked, ok := kit.PickList(titles, titles[p.Focus.Stack]); ok {
			p.Doc.Selection.SetStack(slices.Index(titles, picked))
		}
	})
	kit.Tooltip("The stack on show", "Choosing another selects its bones.")
	kit.Beside()
	pressed := kit.IconButton("Stack settings", icons.ImageTune, "Its name and bones, and what its falloffs run along.")
	kit.Popup("Settings", pressed, func() { p.drawSettings(stack) })
	kit.Beside()
	p.Command("New stack").IconButton(icons.AVLibraryAdd)
	kit.Beside()
	p.Command("Remove stack").IconButton(icons.ActionDelete)
}

func (p *StackPanel) drawSettings(stack *rig.Stack) {
	imgui.Dummy(kit.Size(300, 0))
	before := slices.Clone(stack.Bones)
	change := p.Form().Edit(rig.Fields(stack))
	if bones := stack.Bones; !slices.Equal(bones, before) {
		stack.Bones = before
		stack.SetBones(bones) // keeps the lists for each bone in step
		defer p.Doc.Selection.SetStack(p.Focus.Stack)
	}
	p.Commit(change)
}

func (p *StackPanel) drawAddButton(primary bool) {
	button := kit.Button{
		Label: "Add constraint", Icon: icons.ContentAdd, Width: imgui.ContentRegionAvail().X * 0.62, Primary: primary,
	}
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
	p.presets.draw(p, kit.Fill)
}

func (p *StackPanel) drawTypes(types []*rig.Type) {
	for i, t := range types {
		if i == 0 || t.Category != types[i-1].Category {
			kit.Small(func() { kit.Text(kit.Muted, t.Category.String()) })
		}
		if (kit.MenuItem{Name: t.Label, Label: "  " + t.Label, Help: t.Help}).Chosen() {
			edits.AddConstraint(p.Doc, t)
			p.ShowLastConstraint()
		}
	}
}
