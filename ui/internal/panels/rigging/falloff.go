package rigging

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/assets"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// InstallFalloff adds the Falloff panel.
func (p *StackPanel) InstallFalloff() {
	meter := &responseMeter{}
	p.AddPanel(shell.Panel{Title: "Falloff", Dock: shell.DockRightLower, Draw: func() { p.drawFalloff(meter) }})
	p.OnOpen(func() {
		*meter = responseMeter{Context: p.Context}
		if p.Doc.Model().Path == assets.DemoPath && !p.HasSelection() {
			p.OpenFirstSpring()
		}
	})
}

// numbers returns the numbers of the open constraint, and which has the focus: by default the
// first that varies along the bones, or else a simulation's first after its influence.
func (p *StackPanel) numbers(stack *rig.Stack) (fields []rig.Field, focused int) {
	constraint := stack.Constraints[p.Focus.Cards.Open]
	fields = slices.DeleteFunc(rig.ConstraintFields(constraint), func(field rig.Field) bool {
		return field.Number == nil || !field.Active
	})
	focused = slices.IndexFunc(fields, func(field rig.Field) bool { return field.Name == p.Focus.Field })
	if focused < 0 {
		focused = slices.IndexFunc(fields, func(field rig.Field) bool {
			return field.Number.Falloff != nil || len(field.Number.PerBone) > 0
		})
		if focused < 0 && rig.SimulationOf(constraint) != nil {
			focused = 1
		}
		focused = max(focused, 0)
		p.Focus.Field = fields[focused].Name
	}
	return fields, focused
}

func (p *StackPanel) drawFalloff(meter *responseMeter) {
	stack := p.current()
	switch {
	case stack == nil || p.Focus.Cards.Open < 0:
		kit.Empty(icons.ActionTrendingDown, "No constraint open",
			"Open one in the stack to shape its numbers along the chain.")
		return
	case len(stack.Bones) < 2:
		kit.Empty(icons.ActionTrendingDown, "One bone", "A falloff needs a stack of two bones or more.")
		return
	}
	f := p.formFor(stack)
	fields, focused := p.numbers(stack)
	labels := make([]string, len(fields))
	for i, field := range fields {
		labels[i] = field.Label
	}
	if kit.Choice("Number", labels, &focused,
		max(kit.Px(60), imgui.ContentRegionAvail().X-kit.IconsWidth(7)-kit.Px(6))) {
		p.Focus.Field = fields[focused].Name
	}
	kit.Tooltip("The number that the graph shows, from the stack's first bone to its last.")
	field := fields[focused]
	if property := field.Number.Property; property != "" {
		kit.Paragraph(kit.Muted, "This follows the property "+property+" on every bone. Its value is in the Rig panel.")
		return
	}
	imgui.SameLine()
	changed := f.Presets(field)
	size, readings := imgui.ContentRegionAvail(),
		meter.readings(f, field.Number.Falloff == nil && len(field.Number.PerBone) > 0)
	if len(readings) > 0 {
		size.Y -= responsesHeight()
	}
	if f.Curve(field, size) || changed {
		p.Commit("Shape " + strings.ToLower(field.Label))
	}
	if len(readings) > 0 {
		meter.draw(readings)
	}
	p.tintBones(f, field)
}

// tintBones gives each bone of the stack the colour that its value has on the graph, unless
// all are alike: a chain that is red from end to end looks like a fault.
func (p *StackPanel) tintBones(f *form.Form, field rig.Field) {
	values := f.Values(field.Number)
	if slices.Min(values) == slices.Max(values) {
		return
	}
	low, high := f.Range(field)
	for i, value := range values {
		if node, found := p.Doc.Skeleton().Lookup(f.Bones[i]); found {
			p.viewport.Tints[node] = kit.Heat((value - low) / (high - low))
		}
	}
}
