package rigging

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
)

// drawOverrides ends a spring or a cloth with the numbers that differ on the chosen clip.
func (p *StackPanel) drawOverrides(stack, index int) {
	constraint := p.Draft.Stacks[stack].Constraints[index]
	simulation := rig.SimulationOf(constraint)
	if simulation == nil || !p.Animated() {
		return
	}
	f, numbers := p.formFor(&p.Draft.Stacks[stack]), rig.Overridable(constraint)
	var change string
	var elsewhere []string
	kit.Scope("This clip", func() {
		for i := range simulation.Overrides {
			o := &simulation.Overrides[i]
			at := slices.IndexFunc(numbers, func(field rig.Field) bool { return field.Name == o.Field })
			if at < 0 || !slices.ContainsFunc(o.Clips, p.isChosenClip) {
				elsewhere = append(elsewhere, o.Clips...)
				continue
			}
			imgui.PushIDInt(int32(i))
			if p.editOverride(f, o, numbers[at]) {
				change = "Change override of " + strings.ToLower(numbers[at].Label)
			}
			imgui.PopID()
		}
		if added, ok := p.offerOverrides(f, simulation, numbers); ok {
			simulation.Overrides, change = append(simulation.Overrides, added), "Override a number"
		}
	})
	if len(elsewhere) > 0 {
		slices.Sort(elsewhere)
		kit.Paragraph(kit.Muted, "Other overrides are on "+strings.Join(slices.Compact(elsewhere), ", ")+".")
	}
	if change != "" {
		simulation.DropUnusedOverrides()
		p.Commit(change)
	}
}

func (p *StackPanel) isChosenClip(name string) bool {
	return p.Doc.Program().MeansMotion(name, p.Doc.Playback.ClipLabel())
}

// offerOverrides lists the numbers that the clip has no override of. The one that is picked starts as it is.
func (p *StackPanel) offerOverrides(f *form.Form, simulation *rig.Simulation, numbers []rig.Field) (
	added rig.Override, ok bool,
) {
	clip := p.Doc.Playback.ClipLabel()
	button := kit.Button{
		Label: "Override a number", Icon: icons.ContentAdd, Width: kit.Fill,
		Help: "Give one of its numbers another value on " + clip + ". A falloff keeps its shape.",
	}
	kit.Row("", nil, func() {
		kit.ButtonMenu(button, func() {
			for _, field := range numbers {
				taken := slices.ContainsFunc(simulation.Overrides, func(o rig.Override) bool {
					return o.Field == field.Name && slices.ContainsFunc(o.Clips, p.isChosenClip)
				})
				if !(kit.MenuItem{Label: field.Label, Help: field.Help, Disabled: taken}).Chosen() {
					continue
				}
				added, ok = rig.Default[rig.Override](), true
				added.Clips, added.Field, added.Value = []string{clip}, field.Name, field.Number.Peak(f.Places)
				if field.Number.Property != "" {
					added.Mode, added.Value = "scale", 1
				}
			}
		})
	})
	return added, ok
}

// editOverride draws an override's value, a menu of its mode and its clips, and a button that takes it off this clip.
func (p *StackPanel) editOverride(f *form.Form, o *rig.Override, field rig.Field) (changed bool) {
	slider, clips := f.Slider(field.Declaration), strings.Join(o.Clips, ", ")
	help := []string{"Replaces the value above on " + clips + ". With a falloff, this is its largest value."}
	if o.Scales() {
		const most = 1000
		slider = f.Slider(rig.Declaration{Label: field.Label, Max: most, SliderMax: 4})
		slider.Unit, help = "×", []string{"Multiplies the value above on " + clips + "."}
	}
	kit.Row(field.Label, help, func() {
		slider.Width = kit.WidthBefore(2)
		changed = slider.Edit(&o.Value)
		kit.Tooltip(help...)
		kit.Beside()
		pressed := kit.IconToggle(field.Label+" options", icons.NavigationMoreVert, len(o.Clips) > 1,
			"Replace or scale, and which clips share this.")
		kit.Popup("Options", pressed, func() { changed = p.overrideMenu(f, o, field) || changed })
		kit.Beside()
		if kit.IconButton("Remove "+field.Label, icons.NavigationClose, "Use the value above on this clip.") {
			o.Clips, changed = slices.DeleteFunc(o.Clips, p.isChosenClip), true
		}
	})
	return changed
}

func (p *StackPanel) overrideMenu(f *form.Form, o *rig.Override, field rig.Field) (changed bool) {
	peak := field.Number.Peak(f.Places)
	if (kit.MenuItem{Label: "Replace", Checked: !o.Scales()}).Chosen() && o.Scales() {
		o.Mode, o.Value, changed = "replace", min(max(rig.Round(o.Value*peak, 4), field.Min), field.Max), true
	}
	if (kit.MenuItem{Label: "Scale", Checked: o.Scales()}).Chosen() && !o.Scales() {
		factor := 1.0
		if peak != 0 {
			factor = max(rig.Round(o.Value/peak, 4), 0)
		}
		o.Mode, o.Value, changed = "scale", factor, true
	}
	imgui.Separator()
	picked, ok := kit.PickSeveral(f.Options(rig.RefersToClip), o.Clips)
	if !ok {
		return changed
	}
	if at := slices.IndexFunc(o.Clips, func(name string) bool {
		return p.Doc.Program().MeansMotion(name, picked)
	}); at >= 0 {
		o.Clips = slices.Delete(o.Clips, at, at+1)
	} else {
		o.Clips = append(o.Clips, picked)
	}
	return true
}
