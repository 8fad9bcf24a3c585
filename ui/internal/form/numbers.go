package form

import (
	"math"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// largest is the bound that a rig puts on every number.
const largest = 1e9

// Slider returns a field that suits a declaration's range and unit.
func (f *Form) Slider(field rig.Declaration) kit.Number {
	n := kit.Number{Name: field.Label, Unit: Suffix(field), Decimals: 2, Step: 0.01}
	n.Min, n.Max = max(field.SliderMin, -largest), min(field.SliderMax, largest)
	n.Least, n.Most = max(field.Min, -largest), min(field.Max, largest)
	switch field.Unit {
	case "°":
		n.Decimals, n.Step = 1, 0.5
	case "units":
		n.Decimals, n.Step = max(1, 3-int(math.Floor(math.Log10(f.Size)))), f.Size/1000
	}
	if n.Min > -largest && n.Max < largest {
		n.Bar, n.Step = n.Min >= 0, min((n.Max-n.Min)/200, max(n.Step, 0.5))
	}
	return n
}

// clamp keeps a value in the field's range.
func clamp(field rig.Declaration, value float64) float64 {
	return min(max(value, field.Min, -largest), field.Max, largest)
}

func (f *Form) integer(field rig.Field) bool {
	slider, value := f.Slider(field.Declaration), float64(*field.Int)
	slider.Decimals, slider.Step = 0, max(slider.Step, 0.1)
	if !slider.Edit(&value) {
		return false
	}
	*field.Int = int(math.Round(value))
	return true
}

// numbers edits a vector on one line, or a longer list four to a line.
func (f *Form) numbers(field rig.Field, values []float64, help []string) (changed bool) {
	slider := f.Slider(field.Declaration)
	slider.Width, slider.Bar = kit.Share(min(len(values), 4)), false
	kit.Scope(field.Label, func() {
		for i := range values {
			slider.Name = strconv.Itoa(i + 1)
			if len(values) == 3 {
				slider.Name = "XYZ"[i : i+1]
			}
			if i%4 != 0 {
				kit.Beside()
			}
			changed = slider.Edit(&values[i]) || changed
			kit.Tooltip(help...)
		}
	})
	return changed
}

// floats edits a list of numbers. Such lists are measured by a program, so none is made here.
func (f *Form) floats(field rig.Field, help []string) (changed bool) {
	if len(*field.Floats) == 0 {
		kit.Caption(kit.Muted, "Automatic")
		kit.Tooltip(help...)
		return false
	}
	changed = f.numbers(field, *field.Floats, help)
	if (kit.Button{Label: "Clear", Width: kit.Fill}).Pressed() {
		*field.Floats, changed = nil, true
	}
	return changed
}

// number edits a constant, a falloff, a value for each bone or a property, with a menu of the four.
func (f *Form) number(field rig.Field, help []string) (changed bool) {
	n, slider := field.Number, f.Slider(field.Declaration)
	slider.Width = kit.WidthBefore(1)
	if f.KeyButton != nil {
		slider.Width = max(1, slider.Width-kit.IconsWidth(1)-kit.Px(2))
	}
	edit := func(name string, value *float64) {
		slider.Name = name
		changed = slider.Edit(value) || changed
		f.follow(field)
		kit.Tooltip(help...)
	}
	icon := icons.NavigationMoreVert
	switch {
	case n.Property != "":
		icon = icons.ContentLink
		declared := rig.Declaration{Refers: rig.RefersToProperty, Required: true}
		choice := kit.Number{Name: field.Label + " choice", Prefix: "= ", Step: 0.05, Width: kit.Px(34)}
		if n.Equals != nil {
			slider.Width = max(1, slider.Width-choice.Width-kit.Px(2))
		}
		changed = f.reference(field.Label, declared, &n.Property, slider.Width)
		if n.Equals != nil {
			kit.Beside()
			value := float64(*n.Equals)
			if choice.Edit(&value) {
				n.Equals, changed = new(int(math.Round(value))), true
			}
			kit.Tooltip("It is 1 while the property has this value, and otherwise 0.")
		}
	case n.Falloff != nil:
		icon = icons.ActionTrendingDown
		slider.Width = float32(int(slider.Width-kit.Px(2)) / 2)
		edit(field.Label+" from", &n.Falloff.From)
		kit.Beside()
		edit(field.Label+" to", &n.Falloff.To)
	case len(n.PerBone) > 0:
		icon = icons.AVEqualizer
		summary := kit.Figure(slices.Min(n.PerBone)) + " to " + kit.Figure(slices.Max(n.PerBone)) + slider.Unit
		kit.Dropdown(field.Label, summary, kit.Ink, slider.Width, func() {
			slider.Width = kit.Px(130)
			f.eachBone(len(n.PerBone), func(i int, bone string) { edit(bone, &n.PerBone[i]) })
		})
		f.follow(field)
	default:
		edit(field.Label, &n.Value)
	}
	kit.Beside()
	if f.KeyButton != nil {
		f.KeyButton()
		kit.Beside()
	}
	focused := f.Focus != nil && *f.Focus == field.Name && len(f.Bones) > 1
	pressed := kit.IconToggle(field.Label+" source", icon, focused,
		"One value, a falloff, a value for each bone, or a property.")
	f.follow(field)
	kit.Popup("Source", pressed, func() { changed = f.sourceMenu(field) || changed })
	return changed
}

// follow gives a field the focus if the last widget was pressed.
func (f *Form) follow(field rig.Field) {
	if f.Focus != nil && imgui.IsItemActivated() {
		*f.Focus = field.Name
	}
}

// eachBone lays out a line for each of the first count bones, in a menu.
func (f *Form) eachBone(count int, draw func(i int, bone string)) {
	imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(3))
	for i, bone := range f.Bones[:min(count, len(f.Bones))] {
		draw(i, bone)
		imgui.SameLine()
		kit.Caption(kit.Muted, bone)
	}
	imgui.PopStyleVar()
}

func (f *Form) sourceMenu(field rig.Field) (changed bool) {
	n, values := field.Number, f.Values(field.Number)
	offer := func(item kit.MenuItem, value func() rig.Number) {
		if item.Chosen() && !item.Checked {
			*n, changed = value(), true
		}
	}
	bound := n.Property != ""
	fades := !bound && n.Falloff != nil
	listed := !bound && !fades && len(n.PerBone) > 0
	offer(kit.MenuItem{Label: "One value", Checked: !bound && !fades && !listed},
		func() rig.Number { return rig.Constant(values[0]) })
	offer(kit.MenuItem{
		Label: "Falloff", Checked: fades, Disabled: len(f.Bones) < 2, Help: "A curve from the first bone to the last.",
	},
		func() rig.Number { return rig.Fade(values[0], values[len(values)-1]) })
	offer(kit.MenuItem{Label: "For each bone", Checked: listed, Disabled: len(f.Bones) < 2},
		func() rig.Number { return rig.Number{PerBone: values} })
	imgui.Separator()
	for _, property := range f.Rig.Properties {
		offer(kit.MenuItem{Label: "Property: " + property.Name, Checked: n.Property == property.Name},
			func() rig.Number { return rig.Number{Property: property.Name} })
	}
	offer(kit.MenuItem{Label: "New property", Help: "A named number that several constraints can share."},
		func() rig.Number {
			name := app.UnusedName(field.Name, f.Options(rig.RefersToProperty))
			f.Rig.Properties = append(f.Rig.Properties, rig.Property{Name: name, Value: values[0]})
			return rig.Number{Property: name}
		})
	invert := kit.MenuItem{Label: "Invert", Checked: n.Invert, Disabled: !bound, Help: "1 minus the property."}
	if invert.Chosen() {
		n.Invert, changed = !n.Invert, true
	}
	return changed
}

// Values returns a number's value on each bone, with a property as it is when not keyed.
// There is always at least one.
func (f *Form) Values(n *rig.Number) []float64 {
	values := make([]float64, max(len(f.Places), 1))
	property := slices.IndexFunc(f.Rig.Properties, func(p rig.Property) bool { return p.Name == n.Property })
	for i := range values {
		switch {
		case property >= 0:
			values[i] = n.Read(f.Rig.Properties[property].Value)
		case i < len(f.Places):
			values[i] = math.Round(n.At(f.Places[i])*1e4) / 1e4
		default:
			values[i] = n.At(rig.Place{})
		}
	}
	return values
}
