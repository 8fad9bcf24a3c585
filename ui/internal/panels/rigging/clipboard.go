package rigging

import (
	"cmp"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/edits"
	"sinew/app/words"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// InstallClipboard adds the commands that copy and paste constraints.
func (p *StackPanel) InstallClipboard() {
	hasStack := func() bool { return p.Doc.Selection.Stack() >= 0 }
	p.AddCommands("Edit",
		shell.Command{
			Name: "Copy stack", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyC),
			Enabled: hasStack, Run: func() { p.copyStack() },
			Help: "Copy the stack as text, with the controls, properties, colliders and links that it needs.",
		},
		shell.Command{
			Name: "Copy constraint", Keys: shell.Keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyC),
			Help: "Copy the constraint that is open.",
			Enabled: func() bool {
				_, _, open := p.OpenConstraint()
				return open
			},
			Run: func() { p.copyStack(p.Focus.Cards.Open) },
		},
		shell.Command{
			Name: "Paste", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyV), Run: func() { p.paste(false) },
			Help: "Add the copied constraints to the selected bones. With none selected they go on the bones that " +
				"they came from, by name.",
		},
		shell.Command{
			Name: "Paste over stack", Keys: shell.Keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyV),
			Enabled: hasStack, Run: func() { p.paste(true) },
			Help: "Put the copied constraints in place of the stack's own.",
		},
	)
}

// copyStack copies the current stack, or only some of its constraints.
func (p *StackPanel) copyStack(only ...int) {
	imgui.SetClipboardText(edits.CopyStack(p.Doc, only...))
	copied := len(only)
	if copied == 0 {
		copied = len(p.Doc.Rig().Stacks[p.Doc.Selection.Stack()].Constraints)
	}
	p.Toasts.Add(kit.Success,
		"Copied "+words.Count(copied, "constraint", "constraints")+". Select other bones and paste.")
}

func (p *StackPanel) paste(replace bool) {
	pasted, err := edits.Paste(p.Doc, imgui.ClipboardText(), replace)
	if err != nil {
		p.Caution(err)
		return
	}
	tone := kit.Success
	if len(pasted.Parts[edits.Kept])+len(pasted.Parts[edits.Lacking])+len(pasted.Parts[edits.Unfit]) > 0 {
		tone = kit.Caution
	}
	p.Toasts.Add(tone, describePaste(pasted))
	p.ShowLastConstraint()
}

func describePaste(pasted edits.Pasted) string {
	text := "Pasted " + words.Count(pasted.Constraints, "constraint", "constraints")
	if pasted.From > 0 {
		text += " from " + words.Count(pasted.From, "bone", "bones") +
			" onto " + words.Count(pasted.Onto, "other", "others")
	}
	text += "."
	for fate, opening := range [...]string{
		edits.Added:   "Added: ",
		edits.Kept:    "Kept this rig's own: ",
		edits.Lacking: "Left out, for want of a bone or clip: ",
		edits.Unfit:   "Left out, as made for other bones or another rig: ",
	} {
		if parts := pasted.Parts[fate]; len(parts) > 0 {
			text += "\n" + opening + listParts(parts) + "."
		}
	}
	return text
}

// listParts groups parts by kind: "bones a, b; collider c".
func listParts(parts []edits.Part) string {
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
		groups = append(groups, word+" "+words.SomeOf(names[kind]))
	}
	return strings.Join(groups, "; ")
}
