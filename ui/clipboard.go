package ui

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
)

func installClipboard(w *window) {
	hasStack := func() bool { return w.doc.Stack() >= 0 }
	w.addCommands("Edit",
		command{
			name: "Copy stack", keys: keys(imgui.ModCtrl | imgui.KeyC), enabled: hasStack, run: func() { w.copyStack() },
			help: "Copy the stack as text, with the controls, properties, colliders and links that it needs.",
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
	pasted, err := w.doc.Paste(imgui.ClipboardText(), replace)
	if err != nil {
		w.caution(err)
		return
	}
	tone := kit.Success
	if len(pasted.Parts[app.Kept])+len(pasted.Parts[app.Lacking])+len(pasted.Parts[app.Unfit]) > 0 {
		tone = kit.Caution
	}
	w.toasts.Add(tone, describePaste(pasted))
	w.stack.showLastConstraint()
}

func describePaste(pasted app.Pasted) string {
	text := "Pasted " + count(pasted.Constraints, "constraint", "constraints")
	if pasted.From > 0 {
		text += " from " + count(pasted.From, "bone", "bones") + " onto " + count(pasted.Onto, "other", "others")
	}
	text += "."
	for fate, opening := range [...]string{
		app.Added:   "Added: ",
		app.Kept:    "Kept this rig's own: ",
		app.Lacking: "Left out, for want of a bone or clip: ",
		app.Unfit:   "Left out, as made for other bones or another rig: ",
	} {
		if parts := pasted.Parts[fate]; len(parts) > 0 {
			text += "\n" + opening + listParts(parts) + "."
		}
	}
	return text
}

// listParts groups parts by kind: "bones a, b; collider c".
func listParts(parts []app.Part) string {
	var kinds, groups []string
	names := map[string][]string{}
	for _, part := range parts {
		if names[part.Kind] == nil {
			kinds = append(kinds, part.Kind)
		}
		names[part.Kind] = append(names[part.Kind], part.Name)
	}
	irregular := map[string]string{"property": "properties", "mix": "mixes"}
	for _, kind := range kinds {
		word := kind
		if len(names[kind]) > 1 {
			word = cmp.Or(irregular[kind], kind+"s")
		}
		groups = append(groups, word+" "+someOf(names[kind]))
	}
	return strings.Join(groups, "; ")
}
