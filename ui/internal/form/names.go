package form

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/solver/wildcard"
	"sinew/ui/internal/kit"
)

// reference edits the name of one bone, clip, property or collider.
func (f *Form) reference(label string, field rig.Declaration, name *string, width float32) (changed bool) {
	color := kit.Ink
	if *name == "" {
		color = kit.Muted
		if field.Required {
			color = kit.Warning
		}
	}
	kit.Dropdown(label, cmp.Or(*name, "None"), color, width, func() {
		if picked, ok := kit.PickList(f.Options(field.Refers), *name); ok {
			*name, changed = picked, true
		}
		mayBeEmpty := !field.Required || field.Refers == rig.RefersToNode && f.Bones != nil
		if mayBeEmpty && (kit.MenuItem{Label: "None", Checked: *name == ""}).Chosen() {
			*name, changed = "", true
		}
	})
	return changed
}

// target edits one name for the whole stack, or one for each bone.
func (f *Form) target(field rig.Field, help []string) (changed bool) {
	target, width := field.Target, imgui.ContentRegionAvail().X
	several := len(f.Bones) > 1
	if several {
		width -= kit.IconsWidth(1) + kit.Px(2)
	}
	if len(*target) > 1 {
		kit.Dropdown(field.Label, strings.Join(*target, ", "), kit.Ink, width, func() {
			f.eachBone(len(*target), func(i int, bone string) {
				changed = f.reference(bone, field.Declaration, &(*target)[i], kit.Px(160)) || changed
			})
		})
	} else if name := target.At(rig.Place{}); f.reference(field.Label, field.Declaration, &name, width) {
		*target, changed = nil, true
		if name != "" {
			*target = rig.Target{name}
		}
	}
	kit.Tooltip(help...)
	if !several {
		return changed
	}
	kit.Beside()
	if kit.IconToggle(field.Label+" for each bone", icons.ActionList, len(*target) > 1) {
		switch first := target.At(rig.Place{}); {
		case len(*target) <= 1:
			*target = slices.Repeat(rig.Target{first}, len(f.Bones))
		case first == "":
			*target = nil
		default:
			*target = rig.Target{first}
		}
		return true
	}
	return changed
}

// names edits a list of names.
func (f *Form) names(field rig.Field) (changed bool) {
	names, color := field.Names, kit.Ink
	summary := strings.Join(*names, ", ")
	if len(*names) == 0 {
		summary, color = "None listed", kit.Muted
	} else if len(*names) > 2 {
		summary = fmt.Sprintf("%s to %s (%d)", (*names)[0], (*names)[len(*names)-1], len(*names))
	}
	kit.Dropdown(field.Label, summary, color, 0, func() {
		if field.Refers == rig.RefersToNode &&
			(kit.MenuItem{Label: "Use the selection", Disabled: len(f.Selected) == 0}).Chosen() {
			*names, changed = slices.Clone(f.Selected), true
		}
		options := f.Options(field.Refers)
		if len(options) == 0 {
			kit.Text(kit.Muted, "The rig has none with a name.")
			return
		}
		if field.Patterns {
			options = withPatterns(options, append(slices.Clone(*names), kit.PickSearch()))
			kit.Small(func() { kit.Text(kit.Muted, "Pick names, or enter a pattern with * or ?.") })
		}
		if picked, ok := kit.PickSeveral(options, *names); ok {
			if at := slices.Index(*names, picked); at >= 0 {
				*names = slices.Delete(*names, at, at+1)
			} else {
				*names = append(*names, picked)
			}
			changed = true
		}
	})
	return changed
}

// withPatterns puts the patterns among some entries before a list's options, so that they too can be picked.
func withPatterns(options, entries []string) []string {
	for _, entry := range entries {
		if wildcard.IsPattern(entry) && !slices.Contains(options, entry) {
			options = slices.Concat([]string{entry}, options)
		}
	}
	return options
}
