package ui

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/assets"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

func installFalloff(w *window) {
	meter := &responseMeter{}
	w.addPanel(panel{title: "Falloff", dock: dockRightLower, draw: func() { w.drawFalloff(meter) }})
	w.onOpen = append(w.onOpen, func() {
		if *meter = (responseMeter{window: w}); w.doc.Model().Path == assets.DemoPath && !w.hasSelection() {
			w.stack.openFirstSpring()
		}
	})
}

// openFirstSpring selects the rig's first stack that has a spring, and unfolds that.
func (p *stackPanel) openFirstSpring() {
	for i, stack := range p.doc.Rig().Stacks {
		for j, c := range stack.Constraints {
			if _, sprung := c.(*rig.Spring); sprung {
				p.doc.SelectStack(i)
				p.shown = i
				p.unfold(j)
				return
			}
		}
	}
}

// numbers returns the numbers of the open constraint, and which has the focus: by default the
// first that varies along the bones.
func (p *stackPanel) numbers(stack *rig.Stack) (fields []rig.Field, focused int) {
	fields = slices.DeleteFunc(rig.ConstraintFields(stack.Constraints[p.cards.open]), func(field rig.Field) bool {
		return field.Number == nil || !field.Active
	})
	if focused = slices.IndexFunc(fields, func(field rig.Field) bool { return field.Name == p.focus }); focused < 0 {
		focused = max(0, slices.IndexFunc(fields, func(field rig.Field) bool {
			return field.Number.Falloff != nil || len(field.Number.PerBone) > 0
		}))
		p.focus = fields[focused].Name
	}
	return fields, focused
}

func (w *window) drawFalloff(meter *responseMeter) {
	stack := w.stack.current()
	switch {
	case stack == nil || w.stack.cards.open < 0:
		kit.Empty(icons.ActionTrendingDown, "No constraint open", "Open one in the stack to shape its numbers along the chain.")
		return
	case len(stack.Bones) < 2:
		kit.Empty(icons.ActionTrendingDown, "One bone", "A falloff needs a stack of two bones or more.")
		return
	}
	f := w.stack.formFor(stack)
	fields, focused := w.stack.numbers(stack)
	labels := make([]string, len(fields))
	for i, field := range fields {
		labels[i] = field.Label
	}
	if kit.Choice("Number", labels, &focused, max(kit.Px(60), imgui.ContentRegionAvail().X-kit.IconsWidth(7)-kit.Px(6))) {
		w.stack.focus = fields[focused].Name
	}
	kit.Tooltip("The number that the graph shows, from the stack's first bone to its last.")
	field := fields[focused]
	if property := field.Number.Property; property != "" {
		kit.Paragraph(kit.Muted, "This follows the property "+property+" on every bone. Its value is in the Rig panel.")
		return
	}
	imgui.SameLine()
	changed := f.Presets(field)
	size, readings := imgui.ContentRegionAvail(), meter.readings(f, field.Number.Falloff == nil && len(field.Number.PerBone) > 0)
	if len(readings) > 0 {
		size.Y -= responsesHeight()
	}
	if f.Curve(field, size) || changed {
		w.commit("Shape " + strings.ToLower(field.Label))
	}
	if len(readings) > 0 {
		meter.draw(readings)
	}
	w.tintBones(f, field)
}

// tintBones gives each bone of the stack the colour that its value has on the graph, unless
// all are alike: a chain that is red from end to end looks like a fault.
func (w *window) tintBones(f *form.Form, field rig.Field) {
	values := f.Values(field.Number)
	if slices.Min(values) == slices.Max(values) {
		return
	}
	low, high := f.Range(field)
	for i, value := range values {
		if node, found := w.doc.Skeleton().Lookup(f.Bones[i]); found {
			w.viewport.tints[node] = kit.Heat((value - low) / (high - low))
		}
	}
}
