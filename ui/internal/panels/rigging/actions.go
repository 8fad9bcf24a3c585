package rigging

import (
	"sinew/app/edits"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// InstallActions sets an action on all of a clip's bones in one step.
func (p *StackPanel) InstallActions() {
	p.AddCommands("Rig", shell.Command{
		Name:    "Add action…",
		Help:    "Play a clip on every bone that it moves, scrubbed by the selected bone, or else by a number.",
		Enabled: func() bool { return len(p.Doc.Model().Clips) > 0 }, Run: func() { p.ShowDialog(p.drawActionDialog) },
	})
	p.leaders = append(p.leaders, func(stack, index int) {
		action, isAction := p.Draft.Stacks[stack].Constraints[index].(*rig.Action)
		if !isAction {
			return
		}
		spread := kit.Button{
			Label: "Set on all of the clip's bones", Width: kit.Fill, Disabled: action.Action == "",
			Help: "Move this action to a stack of every bone that its clip moves.",
		}
		if !spread.Pressed() {
			return
		}
		p.Caution(edits.SpreadAction(p.Doc, index))
	})
}

func (p *StackPanel) drawActionDialog() (open bool) {
	return kit.Modal("Add action", 380, 0, func() bool {
		driver := "a number"
		if p.HasSelection() {
			driver = "the turning of " + p.Doc.Skeleton().Label(p.Doc.Selection.Active())
		}
		kit.Paragraph(kit.Muted, "Choose the clip to take poses from. It will be scrubbed by "+driver+".")
		clip, picked := kit.PickList(widget.ClipNames(p.Doc)[:len(p.Doc.Model().Clips)], "")
		if picked {
			p.Caution(edits.AddAction(p.Doc, clip))
			p.ShowPanel("Stack")
		}
		return kit.Footer(kit.Button{Label: "Cancel"}) == "" && !picked
	})
}
