package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

func installRigPanel(w *window) {
	w.addPanel(panel{title: "Rig", dock: dockRight, draw: w.drawRigPanel})
	w.addCommands("Rig",
		command{name: "Add control", help: "An empty to aim at or follow, at the tail of the selected bone.", run: func() {
			w.doc.AddControl()
			w.showPanel("Rig")
		}},
		command{name: "Add property", help: "A named number that can drive any constraint's numbers.", run: func() {
			w.doc.Edit("Add property", func(r *rig.Rig) {
				r.Properties = append(r.Properties, rig.Property{Name: app.UnusedName("property", w.doc.Names(rig.RefersToProperty)), Value: 1})
			})
			w.showPanel("Rig")
		}},
	)
}

func (w *window) drawRigPanel() {
	w.drawActiveBone()
	w.sectionWithAdd("Properties", "Add property")
	if len(w.draft.Properties) == 0 {
		kit.Paragraph(kit.Muted, "None yet. A property is one number that drives several constraints.")
	}
	for i := range w.draft.Properties {
		property := &w.draft.Properties[i]
		kit.Scope(property.Name, func() { w.drawProperty(property) })
	}
	kit.Gap(4)
	w.sectionWithAdd("Controls", "Add control")
	if len(w.draft.Controls) == 0 {
		kit.Paragraph(kit.Muted, "None yet. A control is an empty for bones to aim at or follow. It is never exported.")
	}
	for i := range w.draft.Controls {
		control := &w.draft.Controls[i]
		kit.Box(control.Name, func() { w.drawControl(control) })
	}
	w.drawClipFiles()
	kit.Gap(4)
	kit.Heading("Settings")
	w.commit(w.form().Edit(rig.Fields(w.draft), "$schema", "version", "model"))
}

// sectionWithAdd draws a heading, and a command's button at its right.
func (w *window) sectionWithAdd(heading, command string) {
	kit.HeadingBefore(heading, kit.IconsWidth(1))
	w.command(command).iconButton(icons.ContentAdd)
}

// drawName edits the name of a property or a control, and its uses with it.
func (w *window) drawName(kind rig.Reference, name string, width float32) {
	if typed := name; kit.NameField("Name", &typed, width) {
		w.caution(w.doc.Rename(kind, name, typed))
	}
}

func (w *window) drawProperty(property *rig.Property) {
	width := (imgui.ContentRegionAvail().X - kit.IconsWidth(2) - kit.Px(4)) / 2
	w.drawName(rig.RefersToProperty, property.Name, width)
	kit.Beside()
	fields := rig.Fields(property)
	field := fields[slices.IndexFunc(fields, func(field rig.Field) bool { return field.Float != nil })]
	slider := w.form().Slider(field.Declaration)
	slider.Width = width
	w.editProperty(slider, property)
	kit.Tooltip(form.Help(field)...)
	kit.Beside()
	w.keyButton("Key", app.Channel{Kind: app.PropertyChannel, Name: property.Name})
	kit.Beside()
	if kit.IconButton("Remove", icons.NavigationClose, "Numbers that follow it keep its value.") {
		w.doc.RemoveProperty(property.Name)
	}
}

// drawControl shows a control's fields while it is selected.
func (w *window) drawControl(control *rig.Control) {
	selected := slices.Contains(w.doc.SelectedNames(), control.Name)
	title := kit.Entry{Name: "Title", Label: control.Name, Icon: icons.MapsMyLocation, IconColor: controlColor, Margin: kit.IconsWidth(1)}
	if title.Clicked() {
		if selected {
			w.doc.Select()
		} else {
			w.doc.SelectNames(control.Name)
		}
	}
	title.IntoMargin()
	if kit.IconButton("Remove", icons.NavigationClose, "Constraints that target it are left without a target.") {
		w.doc.RemoveControl(control.Name)
	}
	if selected {
		kit.Row("Name", nil, func() { w.drawName(rig.RefersToNode, control.Name, kit.Fill) })
		w.commit(w.form().Edit(rig.Fields(control), "name"))
	}
}
