// Package form makes widgets for any part of a rig from its field declarations.
package form

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// Form is what fields need to know of their surroundings.
type Form struct {
	// Rig is the rig that the fields belong to. Properties are added to it on request.
	Rig *rig.Rig
	// Options lists the names that a field may refer to.
	Options func(rig.Reference) []string
	// Selected is the bones that the user has selected.
	Selected []string
	// Size is the model's, which sets how fast a distance is dragged.
	Size float64
	// Bones and Places are the stack's, for a constraint.
	Bones  []string
	Places []rig.Place
	// Focus holds the name of the number that the user last touched. It may be nil.
	Focus *string
	// KeyButton draws a button beside each of a constraint's numbers. It may be nil.
	KeyButton func()
}

// Edit draws the fields, except those named, and changes them in place.
// It returns a name for the change, such as "Change frequency", or "".
func (f *Form) Edit(fields []rig.Field, except ...string) (change string) {
	fields = slices.DeleteFunc(slices.Clone(fields), func(field rig.Field) bool {
		return slices.Contains(except, field.Name)
	})
	note := func(label string, changed bool) {
		if changed {
			change = "Change " + strings.ToLower(label[:1]) + label[1:]
		}
	}
	for i, field := range fields {
		if field.Group == "" {
			note(f.line(fields, i))
			continue
		}
		elsewhere := func(other rig.Field) bool { return other.Group != field.Group }
		if slices.IndexFunc(fields, func(other rig.Field) bool { return !elsewhere(other) }) != i {
			continue // drawn with the first of its group
		}
		kit.Scope(field.Group, func() {
			group := slices.DeleteFunc(slices.Clone(fields[i:]), elsewhere)
			essential := slices.ContainsFunc(group, func(member rig.Field) bool { return member.Essential })
			if !slices.ContainsFunc(group, func(member rig.Field) bool {
				return member.Flag == nil || len(member.Label) > 2
			}) {
				note(field.Group, axes(field.Group, group))
			} else if slices.ContainsFunc(group, func(member rig.Field) bool { return member.Active }) &&
				kit.Disclosure(field.Group, essential) {
				for member := range group {
					note(f.line(group, member))
				}
			}
		})
	}
	return change
}

// axes shows flags such as X, Y and Z on one line.
func axes(label string, flags []rig.Field) (changed bool) {
	kit.Row(label, nil, func() {
		width := kit.Share(len(flags))
		for i, flag := range flags {
			if i > 0 {
				kit.Beside()
			}
			imgui.BeginDisabledV(!flag.Active)
			if kit.Segment(flag.Label, *flag.Flag, width) {
				*flag.Flag, changed = !*flag.Flag, true
			}
			imgui.EndDisabled()
			kit.Tooltip(Help(flag)...)
		}
	})
	return changed
}

// switches reports whether a field is the flag that turns the next one on, as use_min_x is for min_x.
func switches(fields []rig.Field, i int) bool {
	return i >= 0 && i+1 < len(fields) && fields[i].Flag != nil && fields[i+1].Number != nil &&
		fields[i].Name == "use_"+fields[i+1].Name && fields[i].Group == fields[i+1].Group
}

// line draws one of some fields. A number shares the line of its switch.
func (f *Form) line(fields []rig.Field, i int) (label string, changed bool) {
	field := fields[i]
	if !field.Active || switches(fields, i-1) {
		return field.Label, false
	}
	if !switches(fields, i) {
		return field.Label, f.row(field)
	}
	number := fields[i+1]
	imgui.PushIDStr(number.Name)
	kit.Row(number.Label, Help(number), func() {
		changed = f.widget(field, Help(field))
		imgui.SameLine()
		imgui.BeginDisabledV(!number.Active)
		changed = f.widget(number, Help(number)) || changed
		imgui.EndDisabled()
	})
	imgui.PopID()
	return number.Label, changed
}

func (f *Form) row(field rig.Field) (changed bool) {
	help := Help(field)
	imgui.PushIDStr(field.Name)
	kit.Row(field.Label, help, func() { changed = f.widget(field, help) })
	imgui.PopID()
	return changed
}

func (f *Form) widget(field rig.Field, help []string) (changed bool) {
	switch {
	case field.Number != nil:
		return f.number(field, help)
	case field.Target != nil:
		return f.target(field, help)
	case field.Vector != nil:
		values := field.Vector.Array()
		changed = f.numbers(field, values[:], help)
		field.Vector.X, field.Vector.Y, field.Vector.Z = values[0], values[1], values[2]
		return changed
	case field.Floats != nil:
		return f.floats(field, help)
	case field.Float != nil:
		changed = f.Slider(field.Declaration).Edit(field.Float)
	case field.Int != nil:
		changed = f.integer(field)
	case field.Flag != nil:
		changed = kit.Checkbox(field.Label, "", field.Flag)
	case field.Names != nil:
		changed = f.names(field)
	case field.Choices != nil:
		changed = choice(field)
	case field.Refers != "":
		changed = f.reference(field.Label, field.Declaration, field.Text, 0)
	default:
		changed = kit.NameField(field.Label, field.Text, kit.Fill)
	}
	kit.Tooltip(help...)
	return changed
}

func choice(field rig.Field) bool {
	labels := make([]string, len(field.Choices))
	for i, word := range field.Choices {
		labels[i] = Words(word)
	}
	index := slices.Index(field.Choices, *field.Text)
	if !kit.Choice(field.Label, labels, &index, 0) {
		return false
	}
	*field.Text = field.Choices[index]
	return true
}

// Words turns a word of the file format, such as "track_negative_x", into a label.
func Words(word string) string {
	parts := strings.Split(strings.Replace(strings.TrimPrefix(word, "limitdist_"), "onsurface", "on_the_surface", 1),
		"_")
	for i, part := range parts {
		switch {
		case part == "gltf":
			parts[i] = "glTF"
		case strings.Trim(part, "xyz") == "":
			parts[i] = strings.ToUpper(part)
		case i == 0:
			parts[i] = strings.ToUpper(part[:1]) + part[1:]
		}
	}
	return strings.Join(parts, " ")
}
