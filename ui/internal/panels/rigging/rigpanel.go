package rigging

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/edits"
	"sinew/app/words"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/shell"
)

// rigPanel edits what belongs to no stack: properties, controls, clip files and the rig's settings.
type rigPanel struct{ *shell.Context }

// InstallRigPanel adds the Rig panel.
func InstallRigPanel(sh *shell.Context) {
	p := &rigPanel{sh}
	p.AddPanel(shell.Panel{Title: "Rig", Dock: shell.DockRight, Draw: p.draw})
	p.AddCommands("Rig",
		shell.Command{
			Name: "Add control", Help: "An empty to aim at or follow, at the tail of the selected bone.", Run: func() {
				edits.AddControl(p.Doc)
				p.ShowPanel("Rig")
			},
		},
		shell.Command{
			Name: "Add property", Help: "A named number that can drive any constraint's numbers.", Run: func() {
				p.Doc.Edit("Add property", func(r *rig.Rig) {
					r.Properties = append(r.Properties,
						rig.Property{Name: app.UnusedName("property", p.Doc.Names(rig.RefersToProperty)), Value: 1})
				})
				p.ShowPanel("Rig")
			},
		},
		shell.Command{
			Name: buildOnCommand, Run: p.browseBase,
			Help: "Take everything from a shared rig, and save only what differs from it.",
		},
	)
}

func (p *rigPanel) draw() {
	p.drawActiveBone()
	p.drawBase()
	p.sectionWithAdd("Properties", "Add property")
	if len(p.Draft.Properties) == 0 {
		kit.Paragraph(kit.Muted, "None yet. A property is one number that drives several constraints.")
	}
	for i := range p.Draft.Properties {
		property := &p.Draft.Properties[i]
		kit.Scope(property.Name, func() { p.drawProperty(property) })
	}
	kit.Gap(4)
	p.sectionWithAdd("Controls", "Add control")
	if len(p.Draft.Controls) == 0 {
		kit.Paragraph(kit.Muted, "None yet. A control is an empty for bones to aim at or follow. It is never exported.")
	}
	for i := range p.Draft.Controls {
		control := &p.Draft.Controls[i]
		kit.Box(control.Name, func() { p.drawControl(control) })
	}
	p.drawClipFiles()
	kit.Gap(4)
	kit.Heading("Settings")
	p.Commit(p.Form().Edit(rig.Fields(p.Draft), "$schema", "version", "model", "base"))
}

// sectionWithAdd draws a heading, and a command's button at its right.
func (p *rigPanel) sectionWithAdd(heading, command string) {
	kit.HeadingBefore(heading, kit.IconsWidth(1))
	p.Command(command).IconButton(icons.ContentAdd)
}

func (p *rigPanel) drawProperty(property *rig.Property) {
	width := (imgui.ContentRegionAvail().X - kit.IconsWidth(2) - kit.Px(4)) / 2
	p.DrawName(rig.RefersToProperty, property.Name, width)
	kit.Beside()
	fields := rig.Fields(property)
	field := fields[slices.IndexFunc(fields, func(field rig.Field) bool { return field.Float != nil })]
	slider := p.Form().Slider(field.Declaration)
	slider.Width = width
	p.editProperty(slider, property)
	kit.Tooltip(form.Help(field)...)
	kit.Beside()
	keyButton(p.Context, "Key", app.Channel{Kind: app.PropertyChannel, Name: property.Name})
	kit.Beside()
	if kit.IconButton("Remove", icons.NavigationClose, "Numbers that follow it keep its value.") {
		edits.RemoveProperty(p.Doc, property.Name)
	}
}

// drawControl shows a control's fields while it is selected.
func (p *rigPanel) drawControl(control *rig.Control) {
	selected := slices.Contains(p.Doc.Selection.Names(), control.Name)
	title := kit.Entry{
		Name: "Title", Label: control.Name, Icon: icons.MapsMyLocation,
		IconColor: scene.ControlColor, Margin: kit.IconsWidth(1),
	}
	if title.Clicked() {
		if selected {
			p.Doc.Selection.Set()
		} else {
			p.Doc.Selection.SetNames(control.Name)
		}
	}
	title.IntoMargin()
	if kit.IconButton("Remove", icons.NavigationClose, "Constraints that target it are left without a target.") {
		edits.RemoveControl(p.Doc, control.Name)
	}
	if selected {
		kit.Row("Name", nil, func() { p.DrawName(rig.RefersToNode, control.Name, kit.Fill) })
		p.Commit(p.Form().Edit(rig.Fields(control), "name"))
	}
}

// drawClipFiles lists the rig's clip files, each with a button that removes it.
func (p *rigPanel) drawClipFiles() {
	kit.Gap(4)
	p.sectionWithAdd("Clip files", shell.AddClipsCommand)
	if len(p.Draft.ClipFiles) == 0 {
		kit.Paragraph(kit.Muted,
			"None yet. Drop files of any skeleton on the window, to play and export their clips too.")
	}
	for i, file := range p.Draft.ClipFiles {
		kit.Scope("Clip file "+words.Thousands(i+1), func() {
			entry := kit.Entry{Name: "File", Label: file.File, Icon: icons.AVMovie, Margin: kit.IconsWidth(1)}
			if entry.Clicked() {
				p.ShowPanel(shell.RetargetPanel)
			}
			entry.IntoMargin()
			if kit.IconButton("Remove", icons.NavigationClose,
				"Its clips leave the rig, with their keys and their layers in mixes. The file stays.") {
				p.Doc.RemoveClipFile(i)
			}
		})
	}
}

// editProperty edits a property of the draft, or its keys if it has some in this clip.
func (p *rigPanel) editProperty(slider kit.Number, property *rig.Property) {
	c := app.Channel{Kind: app.PropertyChannel, Name: property.Name}
	if p.Doc.Keys.Index().Has(c) || p.Doc.Keys.Auto && p.Animated() {
		editKeyedValue(p.Context, slider, c)
	} else if slider.Edit(&property.Value) {
		p.Commit("Change " + property.Name)
	}
}

// drawActiveBone is the Rig panel's section for the active bone, if there is one.
func (p *rigPanel) drawActiveBone() {
	if node := p.Doc.Selection.Active(); node >= 0 && !p.Doc.IsControl(node) {
		kit.Scope("Bone", func() {
			kit.Bold(func() { kit.Paragraph(kit.Ink, "Bone: "+p.Doc.Skeleton().Label(node)) })
			drawBone(p.Context, node)
		})
		kit.Gap(4)
	}
}
