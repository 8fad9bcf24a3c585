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

// keyColor is that of keys that are not selected.
const keyColor kit.Color = 0xdfe3ecff

func installKeyButtons(w *window) {
	w.stack.extras = append(w.stack.extras, w.drawClipInfluence)
	w.timeline.marks = append(w.timeline.marks, w.markKeys)
}

// drawKeyShape draws a diamond for a smooth key, a triangle for a linear one and a square for a step.
func drawKeyShape(center imgui.Vec2, reach float32, ease string, fill, edge kit.Color) {
	corners := []imgui.Vec2{{Y: -1}, {X: 1}, {Y: 1}, {X: -1}}
	switch ease {
	case "linear":
		corners = []imgui.Vec2{{X: -0.75, Y: -0.95}, {X: 1}, {X: -0.75, Y: 0.95}}
	case "step":
		corners = []imgui.Vec2{{X: -0.72, Y: -0.72}, {X: 0.72, Y: -0.72}, {X: 0.72, Y: 0.72}, {X: -0.72, Y: 0.72}}
	}
	list := imgui.WindowDrawList()
	trace := func() {
		for _, corner := range corners {
			list.PathLineTo(center.Add(corner.Mul(kit.Px(reach))))
		}
	}
	trace()
	list.PathFillConvex(fill.Packed())
	trace()
	list.PathStrokeV(edge.Packed(), imgui.DrawFlagsClosed, kit.Px(1))
}

// keyButton keys a channel on the current frame, or takes that key away. It is filled on a key,
// and green elsewhere in a clip that has some.
func (w *window) keyButton(name string, c app.Channel) {
	key, exists := w.doc.KeyNow(c)
	fill, edge, help := kit.Clear, kit.Muted, "Key frame %d of this clip."
	if exists = exists && !w.doc.HasLoosePose(); exists {
		fill, edge, help = kit.Chosen, kit.Chosen, "Remove the key on frame %d."
	} else if len(w.doc.Keys(c)) > 0 {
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
	if len(w.doc.Keys(c)) > 0 || w.doc.AutoKey && w.animated() {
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
	if len(w.doc.Keys(c)) == 0 {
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
	mark := func(channels []app.Channel, color kit.Color) {
		drawn := map[float64]bool{}
		for _, c := range channels {
			for _, key := range w.doc.Keys(c) {
				if at := kit.XY(r.x(key.Time), r.area.Max.Y-kit.Px(7)); !drawn[key.Time] && r.area.Inset(-kit.Px(2), 0).Contains(at) {
					drawn[key.Time] = true
					drawKeyShape(at, 5, "smooth", color, kit.Backdrop)
				}
			}
		}
	}
	mark(w.doc.KeyedChannels(), keyColor)
	mark(w.keyedSelection(), kit.Chosen)
}
