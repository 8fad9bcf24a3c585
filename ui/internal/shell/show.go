package shell

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

// ShowMenu holds the switches of what the viewport draws. The settings remember each by its name.
const ShowMenu = "Show"

// Showing is a switch for the Show menu. The command of "Bone names" is called "Show bone names".
func Showing(label, help string, flag *bool, chords ...imgui.Key) Command {
	c := Toggle("Show "+strings.ToLower(label[:1])+label[1:], flag, chords...)
	c.Title, c.Help = func() string { return label }, help
	return c
}

// RestoreShown must follow every feature that adds to the Show menu.
func RestoreShown(sh *Context) {
	for _, c := range sh.commands {
		if on, saved := sh.Settings.Show[c.Name]; saved && c.Menu == ShowMenu && c.Checked != nil && on != c.On() {
			c.Run()
		}
	}
}

func (sh *Context) savedShown() map[string]bool {
	shown := map[string]bool{}
	for _, c := range sh.commands {
		if c.Menu == ShowMenu && c.Checked != nil {
			shown[c.Name] = c.On()
		}
	}
	return shown
}
