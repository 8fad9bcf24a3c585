package ui

import (
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// installActions sets an action on all of a clip's bones in one step.
func installActions(w *window) {
	w.addCommands("Rig", command{
		name: "Add action…", help: "Play a clip on every bone that it moves, scrubbed by the selected bone, or else by a number.",
		enabled: func() bool { return len(w.doc.Model().Clips) > 0 }, run: func() { w.showDialog(w.drawActionDialog) },
	})
	w.stack.leaders = append(w.stack.leaders, func(stack, index int) {
		action, isAction := w.draft.Stacks[stack].Constraints[index].(*rig.Action)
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
		w.caution(w.doc.SpreadAction(index))
	})
}

func (w *window) drawActionDialog() (open bool) {
	return kit.Modal("Add action", 380, 0, func() bool {
		driver := "a number"
		if w.hasSelection() {
			driver = "the turning of " + w.doc.Skeleton().Label(w.doc.Active())
		}
		kit.Paragraph(kit.Muted, "Choose the clip to take poses from. It will be scrubbed by "+driver+".")
		clip, picked := kit.PickList(w.clipNames()[:len(w.doc.Model().Clips)], "")
		if picked {
			w.caution(w.doc.AddAction(clip))
			w.showPanel("Stack")
		}
		return kit.Footer(kit.Button{Label: "Cancel"}) == "" && !picked
	})
}
