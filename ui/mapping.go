package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

// mappingPanel shows what was recognised of the body, lets the user correct it, and adds the skeleton presets.
type mappingPanel struct {
	*window
	legs, arms cardList
}

func installMapping(w *window) {
	p := &mappingPanel{window: w}
	w.addPanel(panel{title: "Limbs", dock: dockRight, optional: true, draw: p.draw})
	w.onOpen = append(w.onOpen, func() { p.legs.open, p.arms.open = -1, -1 })
	w.addCommands("Rig", command{
		name: "Limbs and IK presets", run: func() { w.showPanel("Limbs") },
		help: "Give legs, arms, spine or head their controls in one click, and correct which bone is which.",
	})
}

func (p *mappingPanel) draw() {
	_, problems := p.doc.Body()
	kit.Heading("Add controls")
	kit.Paragraph(kit.Muted, "They follow the clips, which look the same until you move one.")
	for i, name := range controlrig.Names() {
		if i%2 == 1 {
			kit.Beside()
		}
		p.drawPreset(name, kit.Share(2-i%2))
	}

	kit.Gap(6)
	kit.HeadingBefore("Which bone is which", kit.IconsWidth(1))
	imgui.BeginDisabledV(rig.Same(p.draft.Body, rig.Body{}))
	if kit.IconButton("Forget corrections", icons.ActionSettingsBackupRestore) {
		p.doc.SetMapping("Forget corrections", rig.Body{})
	}
	imgui.EndDisabled()
	for _, problem := range problems {
		kit.Notice(icons.AlertWarning, kit.Warning, problem)
	}
	mapping := p.doc.Mapping()
	changes := []string{p.form().Edit(rig.Fields(&mapping)), p.drawLimbs(&p.legs, &mapping.Legs, "Leg"), p.drawLimbs(&p.arms, &mapping.Arms, "Arm")}
	if i := slices.IndexFunc(changes, func(change string) bool { return change != "" }); i >= 0 {
		p.doc.SetMapping(changes[i], mapping)
	}
}

func (p *mappingPanel) drawPreset(name string, width float32) {
	label := form.Words(name)
	button := kit.Button{Label: label, Width: width, Disabled: p.doc.Problem() != nil, Help: "Adds its controls, limits and stacks."}
	if err := p.doc.PuppetProblem(name); err != nil {
		button.Disabled, button.Help = true, err.Error()
	}
	if !button.Pressed() {
		return
	}
	doc, before := p.doc, p.doc.Rig()
	p.jobs.Start("Adding controls", doc.WithPuppet(name, func(made *rig.Rig) {
		if doc.Rig() != before {
			p.toasts.Add(kit.Caution, "The rig changed meanwhile, so "+label+" was not added. Press it again.")
			return
		}
		doc.Replace("Add "+label, made)
		p.toasts.Add(kit.Success, fmt.Sprintf("Added %s. Select one in the viewport to move it.", count(len(made.Controls)-len(before.Controls), "control", "controls")))
	}))
}

func (p *mappingPanel) drawLimbs(cards *cardList, limbs *[]rig.Limb, noun string) (change string) {
	kit.Gap(4)
	kit.HeadingBefore(noun+"s", kit.IconsWidth(1))
	if kit.IconButton("Add "+noun, icons.ContentAdd, "From the selected bones, from the top down.") {
		cards.unfold(len(*limbs))
		*limbs, change = append(*limbs, limbOf(p.doc.SelectedNames())), "Add "+noun
	}
	was := cards.open
	if listed := drawCards(cards, limbs, noun, func(i int, limb *rig.Limb) card {
		title := [...]string{"Left", "Right"}[i%2]
		if len(*limbs) > 2 {
			title = fmt.Sprint(title, " ", i/2+1)
		}
		return card{title: title, detail: limb.Upper, body: func() {
			if edited := p.form().Edit(rig.Fields(limb)); edited != "" {
				change = edited
			}
		}}
	}); listed != "" {
		return listed
	}
	if cards.open != was && cards.open >= 0 {
		l := (*limbs)[cards.open]
		p.doc.SelectNames(slices.DeleteFunc([]string{l.Upper, l.Middle, l.Lower, l.End}, func(name string) bool { return name == "" })...)
	}
	return change
}

// limbOf takes up to four bones as a limb.
func limbOf(bones []string) rig.Limb {
	if len(bones) >= 4 {
		return rig.Limb{Upper: bones[0], Middle: bones[1], Lower: bones[2], End: bones[3]}
	}
	bones = append(slices.Clone(bones), "", "", "")
	return rig.Limb{Upper: bones[0], Lower: bones[1], End: bones[2]}
}
