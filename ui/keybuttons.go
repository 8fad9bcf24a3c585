package ui

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

func installKeyButtons(w *window) {
	w.stack.extras = append(w.stack.extras, w.drawClipInfluence)
	w.timeline.marks = append(w.timeline.marks, w.markKeys)
}

// keyButton keys a channel on the current frame, or takes that key away. It is filled on a key,
// and green elsewhere in a clip that has some.
func (w *window) keyButton(name string, c app.Channel) {
	key, exists := w.doc.KeyNow(c)
	fill, edge, help := kit.Clear, kit.Muted, "Key frame %d of this clip."
	if exists = exists && !w.doc.HasLoosePose(); exists {
		fill, edge, help = kit.Chosen, kit.Chosen, "Remove the key on frame %d."
	} else if w.keyed().has(c) {
		fill, edge = kit.Good.Alpha(0.35), kit.Good
	}
	imgui.BeginDisabledV(!w.animated())
	pressed := kit.DrawnButton(name, func(area kit.Rect) { drawKeyShape(area.Center(), 5, "smooth", fill, edge) }, fmt.Sprintf(help, currentFrame(w.doc)))
	imgui.EndDisabled()
	if pressed && exists {
		w.doc.DeleteKeys(app.KeyID{Channel: c, Time: key.Time})
	} else if pressed {
		w.insertKeys(c)
	}
}

// editKeyedValue shows a channel's value on the current frame, and keys a change to it.
func (w *window) editKeyedValue(slider kit.Number, c app.Channel) {
	if key, _ := w.doc.KeyNow(c); slider.Edit(&key.Value) {
		w.doc.SetKeyedValue(c, key.Value)
	}
}

// editProperty edits a property of the draft, or its keys if it has some in this clip.
func (w *window) editProperty(slider kit.Number, property *rig.Property) {
	c := app.Channel{Kind: app.PropertyChannel, Name: property.Name}
	if w.keyed().has(c) || w.doc.AutoKey && w.animated() {
		w.editKeyedValue(slider, c)
	} else if slider.Edit(&property.Value) {
		w.commit("Change " + property.Name)
	}
}

func influenceOf(stack, constraint int) app.Channel {
	return app.Channel{Kind: app.InfluenceChannel, Stack: stack, Constraint: constraint}
}

// drawInfluence draws a constraint's influence with its key button and, if it has keys in this
// clip, the factor that they hold.
func (w *window) drawInfluence(f form.Form, constraint rig.Constraint, c app.Channel) {
	f.KeyButton = func() { w.keyButton("Key influence", c) }
	w.commit(f.Edit(slices.DeleteFunc(rig.ConstraintFields(constraint), func(field rig.Field) bool { return field.Name != "influence" })))
	if !w.keyed().has(c) {
		return
	}
	help := []string{"What the keys hold: it multiplies the influence on this frame, so that a falloff keeps its shape."}
	kit.Row("Keyed factor", help, func() {
		slider := influenceSlider
		slider.Width = kit.WidthBefore(1)
		w.editKeyedValue(slider, c)
		kit.Tooltip(help...)
		kit.Beside()
		w.keyButton("Key factor", c)
	})
}

// influenceSlider edits the factor that an influence is keyed by.
var influenceSlider = kit.Number{Name: "Keyed factor", Max: 1, Decimals: 2, Prefix: "× ", Bar: true}

// drawClipInfluence ends a constraint with what it does differently on the chosen clip.
func (w *window) drawClipInfluence(stack, index int) {
	if !w.animated() {
		return
	}
	c, clip := influenceOf(stack, index), w.doc.Clips()[w.doc.Clip()].Label
	number := w.doc.ClipInfluence(w.draft, c)
	help := []string{"Give the constraint another influence on " + clip + " alone.", "Other clips keep the one above."}
	kit.Row("This clip", help, func() {
		if own := number != nil; kit.Checkbox("Override influence", "Override influence", &own) {
			w.doc.OverrideInfluence(c, own)
		}
		kit.Tooltip(help...)
	})
	if number != nil {
		f := w.stack.formFor(&w.draft.Stacks[stack])
		fields := rig.Fields(&rig.ClipInfluence{Influence: number})
		field := fields[slices.IndexFunc(fields, func(field rig.Field) bool { return field.Number != nil })]
		f.Focus, field.Label = nil, "Clip influence"
		kit.Scope("This clip", func() { w.commit(f.Edit([]rig.Field{field})) })
	}
}

// markKeys shows the clip's keys on the timeline, those of the selection on top and in its colour.
func (w *window) markKeys(r ruler) {
	mark := func(row keyRow, time float64, color kit.Color) {
		if x := r.x(time); row.claim(x) {
			drawKeyShape(kit.XY(x, r.area.Max.Y-kit.Px(7)), 5, "smooth", color, kit.Backdrop)
		}
	}
	keyed, plain, chosen := w.keyed(), newKeyRow(r.area), newKeyRow(r.area)
	for _, time := range keyed.times {
		mark(plain, time, keyColor)
	}
	for _, c := range w.keyedSelection() {
		for _, key := range keyed.keys[c] {
			mark(chosen, key.Time, kit.Chosen)
		}
	}
}
