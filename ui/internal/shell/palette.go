package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/edits"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

const paletteCommand = "Find a command…"

// action is a line of the palette.
type action struct {
	// group is its menu, or else what kind of thing it is.
	label, group   string
	shortcut, help string
	icon           kit.Icon
	disabled       bool
	run            func()
}

// palette searches everything that the user can ask for by name.
type palette struct {
	all, found []action
	search     string
	cursor     int
}

// InstallPalette takes the function that opens a recent file.
func InstallPalette(sh *Context, open func(path string)) {
	sh.AddCommands("Help", Command{
		Name: paletteCommand,
		Keys: Keys(imgui.ModCtrl|imgui.KeyP, imgui.KeyF3, imgui.ModCtrl|imgui.ModShift|imgui.KeyP),
		Help: "Search the commands, constraints, clips and bones.",
		Run: func() {
			all := slices.Concat(sh.commandActions(open), sh.documentActions())
			sh.ShowDialog((&palette{all: all, found: all}).show)
		},
	})
}

func (sh *Context) commandActions(open func(path string)) (actions []action) {
	for _, c := range sh.commands {
		if c.Name == paletteCommand {
			continue
		}
		a := action{
			label: c.Name, group: c.Menu, shortcut: c.Shortcut(), help: c.Help,
			icon: icons.NavigationChevronRight, disabled: !c.Available(), run: c.Run,
		}
		if c.On() {
			a.icon = icons.NavigationCheck
		}
		actions = append(actions, a)
	}
	for _, path := range sh.Settings.Recent {
		actions = append(actions,
			action{label: "Open " + path, group: "Recent", icon: icons.ActionHistory, run: func() { open(path) }})
	}
	return actions
}

func (sh *Context) documentActions() (actions []action) {
	for _, t := range rig.Types() {
		actions = append(actions, action{
			label: "Add " + t.Label, group: "Constraint", help: t.Help, icon: icons.ContentAdd,
			disabled: !sh.HasSelection() && sh.Doc.Selection.Stack() < 0,
			run: func() {
				edits.AddConstraint(sh.Doc, t)
				sh.ShowLastConstraint()
			},
		})
	}
	for i, name := range widget.ClipNames(sh.Doc) {
		label := sh.Doc.Playback.Clips()[i].Label
		actions = append(actions, action{label: name, group: "Clip", icon: icons.AVMovie, run: func() {
			if err := sh.Doc.Playback.FindClip(label); err != nil {
				sh.Fail(err)
			}
		}})
	}
	for i, title := range widget.StackTitles(sh.Doc.Rig()) {
		actions = append(actions, action{label: title, group: "Stack", icon: icons.MapsLayers, run: func() {
			sh.Doc.Selection.SetStack(i)
			sh.ShowPanel("Stack")
		}})
	}
	for _, name := range sh.Doc.Names(rig.RefersToNode) {
		actions = append(actions, action{
			label: name, group: "Bone", icon: icons.ActionAccessibility,
			run: func() { sh.Doc.Selection.SetNames(name) },
		})
	}
	return actions
}

// filter keeps the matches, the best first: those that can be run, then by how closely the label fits.
func (p *palette) filter() {
	search := strings.ToLower(strings.TrimSpace(p.search))
	rank := func(a action) int {
		label := strings.ToLower(a.label)
		fit := slices.Index([]bool{label == search, strings.HasPrefix(label, search), kit.Matches(label, search), true},
			true)
		if a.disabled {
			return fit + 4
		}
		return fit
	}
	p.found = slices.DeleteFunc(slices.Clone(p.all), func(a action) bool {
		return !kit.Matches(a.group+" "+a.label, search)
	})
	slices.SortStableFunc(p.found, func(a, b action) int { return cmp.Compare(rank(a), rank(b)) })
	p.cursor = 0
}

func (p *palette) show() bool {
	var chosen *action
	open := kit.Modal("Find a command", 560, 440, func() bool {
		if !imgui.IsAnyItemActive() && !imgui.IsAnyMouseDown() && !imgui.IsMouseReleased(imgui.MouseButtonLeft) {
			imgui.SetKeyboardFocusHere()
		}
		before, cursor := p.search, p.cursor
		entered := kit.Search("A command, constraint, clip or bone", &p.search, kit.Fill)
		if imgui.IsKeyPressedBool(imgui.KeyEscape) {
			return false
		}
		if p.search != before {
			p.filter()
		}
		if imgui.IsKeyPressedBool(imgui.KeyDownArrow) {
			p.cursor = min(p.cursor+1, max(len(p.found)-1, 0))
		} else if imgui.IsKeyPressedBool(imgui.KeyUpArrow) {
			p.cursor = max(p.cursor-1, 0)
		}
		kit.Inlay("Results", kit.XY(0, 0), func() {
			chosen = p.drawResults(entered, p.search != before || p.cursor != cursor)
		})
		return chosen == nil
	})
	if chosen != nil {
		chosen.run()
	}
	return open
}

func (p *palette) drawResults(entered, moved bool) (chosen *action) {
	if len(p.found) == 0 {
		kit.Empty(icons.ActionSearch, "Nothing matches", "Try fewer letters. Words may come in any order.")
	}
	for i := range p.found {
		a := &p.found[i]
		entry := kit.Entry{
			Name: a.group + " " + a.label, Label: a.label, Detail: a.group,
			Icon: a.icon, Selected: i == p.cursor, Dim: a.disabled,
		}
		if a.shortcut != "" {
			entry.Detail = a.shortcut + "  ·  " + a.group
		}
		if (entry.Clicked() || entered && entry.Selected) && !a.disabled {
			chosen = a
		}
		kit.Tooltip(a.help)
		if entry.Selected && moved {
			imgui.InternalScrollToItemV(imgui.ScrollFlagsKeepVisibleEdgeY)
		}
	}
	return chosen
}
