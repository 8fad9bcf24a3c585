package shell

import (
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

// InstallHelp takes the function that lists what the mouse does.
func InstallHelp(sh *Context, mouse func() []Gesture) {

	sh.AddCommands("Help", Command{Name: "Shortcuts", Keys: Keys(imgui.KeyF1), Run: func() {
		sheet := &shortcutSheet{Context: sh, mouse: mouse()}
		sh.ShowDialog(func() bool { return kit.Modal("Shortcuts", 560, 600, sheet.draw) })
	}})
}

// shortcutSheet lists what the mouse does, and every command that has a key.
type shortcutSheet struct {
	*Context
	mouse  []Gesture
	search string
}

func (s *shortcutSheet) draw() bool {
	kit.Search("Search", &s.search, kit.Fill)
	kit.Inlay("List", kit.XY(0, -kit.FooterHeight()), func() {
		s.drawSection("Mouse", slices.Clone(s.mouse))
		sections := slices.Clone(menus)
		for _, c := range s.commands {
			if !slices.Contains(sections, c.Menu) {
				sections = append(sections, c.Menu)
			}
		}
		for _, menu := range sections {
			s.drawSection(menu, s.shortcutsIn(menu))
		}
	})
	return kit.Footer(kit.Button{Label: "Close", Primary: true}) == ""
}

func (s *shortcutSheet) shortcutsIn(menu string) (lines []Gesture) {
	for _, c := range s.commands {
		var chords []string
		for _, chord := range c.Keys {
			chords = append(chords, ChordName(chord))
		}
		if c.Menu == menu && len(chords) > 0 {
			lines = append(lines, Gesture{c.Name, strings.Join(chords, ", or ")})
		}
	}
	return lines
}

func (s *shortcutSheet) drawSection(heading string, lines []Gesture) {
	lines = slices.DeleteFunc(lines, func(g Gesture) bool {
		return !kit.Matches(heading+" "+g.Effect+" "+g.Action, s.search)
	})
	if len(lines) > 0 {
		kit.Heading(" " + heading)
	}
	for _, line := range lines {
		kit.Entry{Label: line.Effect, Detail: line.Action}.Clicked()
	}
}

// Gesture is a line of the list of shortcuts.
type Gesture struct{ Effect, Action string }
