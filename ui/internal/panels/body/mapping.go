package body

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// mappingPanel shows what was recognised of the body, lets the user correct it, and adds the skeleton presets.
type mappingPanel struct {
	*shell.Context
	legs, arms widget.CardList
}

// InstallMapping adds the Limbs panel.
func InstallMapping(sh *shell.Context) {
	p := &mappingPanel{Context: sh}
	sh.AddPanel(shell.Panel{Title: "Limbs", Dock: shell.DockRight, Optional: true, Draw: p.draw})
	sh.OnOpen(func() { p.legs.Open, p.arms.Open = -1, -1 })
	sh.AddCommands("Rig", shell.Command{
		Name: "Limbs and IK presets", Run: func() { sh.ShowPanel("Limbs") },
		Help: "Give legs, arms, spine or head their controls in one click, and correct which bone is which.",
	})
}

func (p *mappingPanel) draw() {
	_, problems := p.Doc.Body()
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
	imgui.BeginDisabledV(rig.Same(p.Draft.Body, rig.Body{}))
	if kit.IconButton("Forget corrections", icons.ActionSettingsBackupRestore) {
		edits.SetMapping(p.Doc, "Forget corrections", rig.Body{})
	}
	imgui.EndDisabled()
	for _, problem := range problems {
		kit.Notice(icons.AlertWarning, kit.Warning, problem)
	}
	mapping := edits.Mapping(p.Doc)
	changes := []string{
		p.Form().Edit(rig.Fields(&mapping)), p.drawLimbs(&p.legs, &mapping.Legs, "Leg"),
		p.drawLimbs(&p.arms, &mapping.Arms, "Arm"),
	}
	if i := slices.IndexFunc(changes, func(change string) bool { return change != "" }); i >= 0 {
		edits.SetMapping(p.Doc, changes[i], mapping)
	}
}

func (p *mappingPanel) drawPreset(name string, width float32) {
	label := form.Words(name)
	button := kit.Button{
		Label: label, Width: width, Disabled: p.Doc.Problem() != nil, Help: "Adds its controls, limits and stacks.",
	}
	if err := edits.PuppetProblem(p.Doc, name); err != nil {
		button.Disabled, button.Help = true, err.Error()
	}
	if !button.Pressed() {
		return
	}
	doc, before := p.Doc, p.Doc.Rig()
	p.Jobs.Start("Adding controls", edits.WithPuppet(doc, name, func(made *rig.Rig) {
		if doc.Rig() != before {
			p.Toasts.Add(kit.Caution, "The rig changed meanwhile, so "+label+" was not added. Press it again.")
			return
		}
		doc.Replace("Add "+label, made)
		p.Toasts.Add(kit.Success, fmt.Sprintf("Added %s. Select one in the viewport to move it.",
			words.Count(len(made.Controls)-len(before.Controls), "control", "controls")))
	}))
}

func (p *mappingPanel) drawLimbs(cards *widget.CardList, limbs *[]rig.Limb, noun string) (change string) {
	kit.Gap(4)
	kit.HeadingBefore(noun+"s", kit.IconsWidth(1))
	if kit.IconButton("Add "+noun, icons.ContentAdd, "From the selected bones, from the top down.") {
		cards.Unfold(len(*limbs))
		*limbs, change = append(*limbs, limbOf(p.Doc.Selection.Names())), "Add "+noun
	}
	was := cards.Open
	if listed := widget.DrawCards(cards, limbs, noun, func(i int, limb *rig.Limb) widget.Card {
		title := [...]string{"Left", "Right"}[i%2]
		if len(*limbs) > 2 {
			title = fmt.Sprint(title, " ", i/2+1)
		}
		return widget.Card{Title: title, Detail: limb.Upper, Body: func() {
			if edited := p.Form().Edit(rig.Fields(limb)); edited != "" {
				change = edited
			}
		}}
	}); listed != "" {
		return listed
	}
	if cards.Open != was && cards.Open >= 0 {
		l := (*limbs)[cards.Open]
		p.Doc.Selection.SetNames(slices.DeleteFunc([]string{l.Upper, l.Middle, l.Lower, l.End},
			func(name string) bool { return name == "" })...)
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
