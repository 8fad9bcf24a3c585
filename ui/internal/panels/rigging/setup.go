package rigging

import (
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/app/project"
	"sinew/app/words"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

const autoSetUp = "Set up automatically"

// InstallSetUp adds the edits that do a whole job in one click.
func (p *StackPanel) InstallSetUp() {
	sound := func() bool { return p.Doc.Problem() == nil }
	hasStack := func() bool { return sound() && p.Doc.Selection.Stack() >= 0 }
	p.AddCommands("Rig",
		shell.Command{
			Name: autoSetUp, Keys: shell.Keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyA),
			Enabled: sound, Run: p.setUpAutomatically,
			Help: "Find tails, ears, hair, capes and the like, and give them bones, motion and colliders. " +
				"What has a stack already is left alone.",
		},
		shell.Command{
			Name: "Mirror stack", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyM),
			Enabled: hasStack, Run: func() { p.Caution(edits.MirrorStack(p.Doc)) },
			Help: "Copy this stack to the other side of the body, with its controls and colliders.",
		},
		shell.Command{
			Name: "Save stack as preset…", Enabled: hasStack, Run: p.askPresetName,
			Help: "Keep this stack for other chains and characters.",
		},
	)
}

func (p *StackPanel) setUpAutomatically() {
	p.Jobs.Start("Setting up", edits.SetUp(p.Doc, autoSetUp, p.setUpAutomatically, func(report *project.SetUp) {
		if len(report.Stacks) > 0 {
			p.ShowPanel("Stack")
		}
		p.Toasts.Add(describeSetUp(report.Rig, report.Report))
		if len(report.Boned)+len(report.Offered) > 0 {
			p.Toasts.Add(kit.Success, describeBones(report))
		}
	}))
}

func describeBones(report *project.SetUp) string {
	var sentences []string
	for _, part := range report.Boned {
		sentences = append(sentences, fmt.Sprintf("Gave the %s %s.", part.Recipe.Name,
			words.Count(len(part.Recipe.BoneNames()), "bone", "bones")))
	}
	if len(report.Offered) > 0 {
		sentences = append(sentences,
			"Loose parts offers "+words.Count(len(report.Offered), "doubtful part", "doubtful parts")+".")
	}
	return strings.Join(sentences, " ")
}

func describeSetUp(r *rig.Rig, report preset.Report) (kit.Tone, string) {
	var names []string
	for _, added := range report.Stacks {
		names = append(names, r.Stacks[added.Stack].Name)
	}
	switch {
	case len(names) > 0 && report.Colliders > 0:
		return kit.Success, fmt.Sprintf("Set up %s, with %s.", strings.Join(names, ", "),
			words.Count(report.Colliders, "collider", "colliders"))
	case len(names) > 0:
		return kit.Success, "Set up " + strings.Join(names, ", ") + "."
	case len(report.Baked) > 0:
		return kit.Caution, "The clips have " + strings.Join(report.Baked, ", ") +
			" baked in. Open the original file to change that."
	case len(report.Kept) > 0:
		return kit.Success, "Everything that hangs loose has a stack already."
	}
	return kit.Caution, "Found nothing that hangs loose. Select a chain and pick a preset."
}

func (p *StackPanel) drawAutoButton() {
	c := p.Command(autoSetUp)
	if (kit.Button{
		Label: c.Name, Icon: icons.ImageFlashOn, Help: c.Help, Width: kit.Fill,
		Primary: len(p.Draft.Stacks) == 0, Disabled: !c.Available(),
	}).Pressed() {
		c.Run()
	}
}
