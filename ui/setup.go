package ui

import (
	"context"
	"fmt"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/preset"
	"sinew/ui/internal/kit"
)

const autoSetUp = "Set up automatically"

// installSetUp adds the edits that do a whole job in one click.
func installSetUp(w *window) {
	sound := func() bool { return w.doc.Problem() == nil }
	hasStack := func() bool { return sound() && w.doc.Stack() >= 0 }
	w.addCommands("Rig",
		command{
			name: autoSetUp, keys: keys(imgui.ModCtrl | imgui.ModShift | imgui.KeyA), enabled: sound, run: w.setUpAutomatically,
			help: "Find tails, ears, hair, capes and the like, and give them springs and colliders. What has a stack already is left alone.",
		},
		command{
			name: "Mirror stack", keys: keys(imgui.ModCtrl | imgui.KeyM), enabled: hasStack, run: func() { w.caution(w.doc.MirrorStack()) },
			help: "Copy this stack to the other side of the body, with its controls and colliders.",
		},
		command{
			name: "Save stack as preset…", enabled: hasStack, run: w.askPresetName,
			help: "Keep this stack for other chains and characters.",
		},
	)
}

func (w *window) setUpAutomatically() {
	doc, before, character := w.doc, w.doc.Rig(), w.doc.Character()
	model := doc.Model()
	w.jobs.Start("Setting up", func(context.Context, *app.Job) (func(), error) {
		made, report, err := autorig.Build(before, autorig.Model{Skeleton: model.Skeleton, Clips: model.Clips, VRM: model.VRM},
			character.Body)
		return func() {
			if doc.Rig() != before { // it was edited meanwhile
				w.setUpAutomatically()
				return
			}
			if doc.Replace(autoSetUp, made); len(report.Stacks) > 0 {
				doc.SelectStack(report.Stacks[0].Stack)
				w.showPanel("Stack")
			}
			w.toasts.Add(describeSetUp(made, report))
		}, err
	})
}

func describeSetUp(r *rig.Rig, report preset.Report) (kit.Tone, string) {
	var names []string
	for _, added := range report.Stacks {
		names = append(names, r.Stacks[added.Stack].Name)
	}
	switch {
	case len(names) > 0 && report.Colliders > 0:
		return kit.Success, fmt.Sprintf("Set up %s, with %s.", strings.Join(names, ", "), count(report.Colliders, "collider", "colliders"))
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

func (w *window) drawAutoButton() {
	c := w.command(autoSetUp)
	if (kit.Button{Label: c.name, Icon: icons.ImageFlashOn, Help: c.help, Width: kit.Fill, Primary: len(w.draft.Stacks) == 0, Disabled: !c.available()}).Pressed() {
		c.run()
	}
}
