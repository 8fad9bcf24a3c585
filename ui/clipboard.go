package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

func installClipboard(w *window) {
	hasStack := func() bool { return w.doc.Stack() >= 0 }
	w.addCommands("Edit",
		command{
			name: "Copy stack", keys: keys(imgui.ModCtrl | imgui.KeyC), enabled: hasStack, run: func() { w.copyStack() },
			help: "Copy the stack as text, with the controls, properties and colliders that it uses.",
		},
		command{
			name: "Copy constraint", keys: keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyC), help: "Copy the constraint that is open.",
			enabled: func() bool {
				_, _, open := w.stack.opened()
				return open
			},
			run: func() { w.copyStack(w.stack.cards.open) },
		},
		command{
			name: "Paste", keys: keys(imgui.ModCtrl | imgui.KeyV), run: func() { w.paste(false) },
			help: "Add the copied constraints to the selected bones. With none selected they go on the bones that they came from, by name.",
		},
		command{
			name: "Paste over stack", keys: keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyV), enabled: hasStack, run: func() { w.paste(true) },
			help: "Put the copied constraints in place of the stack's own.",
		},
	)
}

// copyStack copies the current stack, or only some of its constraints.
func (w *window) copyStack(only ...int) {
	imgui.SetClipboardText(w.doc.CopyStack(only...))
	copied := len(only)
	if copied == 0 {
		copied = len(w.doc.Rig().Stacks[w.doc.Stack()].Constraints)
	}
	w.toasts.Add(kit.Success, "Copied "+count(copied, "constraint", "constraints")+". Select other bones and paste.")
}

func (w *window) paste(replace bool) {
	dropped, err := w.doc.Paste(imgui.ClipboardText(), replace)
	if err != nil {
		w.caution(err)
		return
	}
	if len(dropped) > 0 {
		w.toasts.Add(kit.Caution, "Pasted without what this model lacks: "+someOf(dropped))
	}
	w.stack.showLastConstraint()
}
