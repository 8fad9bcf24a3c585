package rigging

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// drawInfluence draws a constraint's influence with its key button and, if it has keys in this
// clip, the factor that they hold.
func (p *StackPanel) drawInfluence(f form.Form, constraint rig.Constraint, c app.Channel) {
	f.KeyButton = func() { keyButton(p.Context, "Key influence", c) }
	p.Commit(f.Edit(slices.DeleteFunc(rig.ConstraintFields(constraint),
		func(field rig.Field) bool { return field.Name != "influence" })))
	if !p.Doc.Keys.Index().Has(c) {
		return
	}
	help := []string{
		"What the keys hold: it multiplies the influence on this frame, so that a falloff keeps its shape.",
	}
	kit.Row("Keyed factor", help, func() {
		slider := widget.InfluenceSlider
		slider.Width = kit.WidthBefore(1)
		editKeyedValue(p.Context, slider, c)
		kit.Tooltip(help...)
		kit.Beside()
		keyButton(p.Context, "Key factor", c)
	})
}

// drawClipInfluence ends a constraint with what it does differently on the chosen clip.
func (p *StackPanel) drawClipInfluence(stack, index int) {
	if !p.Animated() {
		return
	}
	c, clip := app.InfluenceOf(stack, index), p.Doc.Playback.Clips()[p.Doc.Playback.Clip()].Label
	number := p.Doc.Keys.ClipInfluence(p.Draft, c)
	help := []string{"Give the constraint another influence on " + clip + " alone.", "Other clips keep the one above."}
	kit.Row("This clip", help, func() {
		if own := number != nil; kit.Checkbox("Override influence", "Override influence", &own) {
			p.Doc.Keys.OverrideInfluence(c, own)
		}
		kit.Tooltip(help...)
	})
	if number != nil {
		f := p.formFor(&p.Draft.Stacks[stack])
		fields := rig.Fields(&rig.ClipInfluence{Influence: number})
		field := fields[slices.IndexFunc(fields, func(field rig.Field) bool { return field.Number != nil })]
		f.Focus, field.Label = nil, "Clip influence"
		kit.Scope("This clip", func() { p.Commit(f.Edit([]rig.Field{field})) })
	}
}

// keyButton keys a channel on the current frame, or takes that key away. It is filled on a key,
// and green elsewhere in a clip that has some.
func keyButton(sh *shell.Context, name string, c app.Channel) {
	key, exists := sh.Doc.Keys.Now(c)
	fill, edge, help := kit.Clear, kit.Muted, "Key frame %d of this clip."
	exists = exists && !sh.Doc.Keys.HasLoosePose()
	if exists {
		fill, edge, help = kit.Chosen, kit.Chosen, "Remove the key on frame %d."
	} else if sh.Doc.Keys.Index().Has(c) {
		fill, edge = kit.Good.Alpha(0.35), kit.Good
	}
	imgui.BeginDisabledV(!sh.Animated())
	pressed := kit.DrawnButton(name, func(area kit.Rect) {
		widget.DrawKeyShape(area.Center(), 5, "smooth", fill, edge)
	}, fmt.Sprintf(help, widget.CurrentFrame(sh.Doc)))
	imgui.EndDisabled()
	if pressed && exists {
		sh.Doc.Keys.Delete(app.KeyID{Channel: c, Time: key.Time})
	} else if pressed {
		sh.Doc.Keys.Insert(sh.Doc.Playback.Frame(), c)
		sh.IntroducePanel(shell.DopeSheetTitle)
	}
}

// editKeyedValue shows a channel's value on the current frame, and keys a change to it.
func editKeyedValue(sh *shell.Context, slider kit.Number, c app.Channel) {
	if key, _ := sh.Doc.Keys.Now(c); slider.Edit(&key.Value) {
		sh.Doc.Keys.SetValue(c, key.Value)
	}
}
