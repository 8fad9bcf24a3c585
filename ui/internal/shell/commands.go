package shell

import (
	"runtime"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

// Command is something the user can ask for, from a menu, a key or a button.
type Command struct {
	Name string
	Help string
	// Keys are its shortcuts, as in imgui.ModCtrl | imgui.KeyS. Menus show the first.
	Keys []imgui.Key
	// StandsInFor names a command whose shortcuts run this one instead, whenever it is available.
	StandsInFor string
	// Repeats makes a held key run it again.
	Repeats bool
	// Title, enabled and checked may be nil. A title replaces the name in menus.
	Title            func() string
	Enabled, Checked func() bool
	Run              func()

	Menu     string
	separate bool // it starts a group
}

// menus is the menu bar, in order. One with no commands is not shown.
var menus = []string{"File", "Edit", "Select", "Rig", "Pose", "Playback", "View", ShowMenu, "Window", "Help"}

// The commands that panels offer from another package than their own.
const (
	AddClipsCommand   = "Add clips from a file…"
	RemapCommand      = "Remap missing names…"
	DeleteKeysCommand = "Delete keys"
)

// AddCommands adds a group of commands to the end of a menu.
func (sh *Context) AddCommands(menu string, group ...Command) {
	for i, c := range group {
		c.Menu, c.separate = menu, i == 0
		sh.commands = append(sh.commands, &c)
	}
}

// Keys lists a command's shortcuts.
func Keys(chords ...imgui.Key) []imgui.Key { return chords }

// Toggle is a command that switches a flag.
func Toggle(name string, flag *bool, chords ...imgui.Key) Command {
	return Command{Name: name, Keys: chords, Checked: func() bool { return *flag }, Run: func() { *flag = !*flag }}
}

// Command returns the command with a name, which must exist.
func (sh *Context) Command(name string) *Command {
	return sh.commands[slices.IndexFunc(sh.commands, func(c *Command) bool { return c.Name == name })]
}

// Available reports whether it can be run now.
func (c *Command) Available() bool { return c.Enabled == nil || c.Enabled() }

// On reports whether it is checked.
func (c *Command) On() bool { return c.Checked != nil && c.Checked() }

// Shortcut returns the first of its keys as text.
func (c *Command) Shortcut() string {
	if len(c.Keys) == 0 {
		return ""
	}
	return ChordName(c.Keys[0])
}

// ChordName writes a shortcut as it is printed on the keys.
func ChordName(chord imgui.Key) string {
	var parts []string
	if chord&imgui.ModCtrl != 0 {
		parts = append(parts, "Ctrl")
		if runtime.GOOS == "darwin" { // where ImGui swaps the two
			parts[0] = "Cmd"
		}
	}
	if chord&imgui.ModAlt != 0 {
		parts = append(parts, "Alt")
	}
	if chord&imgui.ModShift != 0 {
		parts = append(parts, "Shift")
	}
	return strings.Join(append(parts, keyCaps.Replace(imgui.KeyName(chord&^imgui.ModMask))), "+")
}

// keyCaps turns ImGui's names for keys into what is printed on them.
var keyCaps = strings.NewReplacer("Arrow", "", "LeftBracket",
	"[", "RightBracket", "]", "Keypad", "Numpad ", "Decimal", ".",
	"Comma", ",", "Period", ".", "Slash", "/", "Escape", "Esc")

// MenuItem draws the command as a line of a menu.
func (c *Command) MenuItem() {
	item := kit.MenuItem{
		Name: c.Name, Label: c.Name, Shortcut: c.Shortcut(), Help: c.Help, Checked: c.On(), Disabled: !c.Available(),
	}
	if c.Title != nil {
		item.Label = c.Title()
	}
	if item.Chosen() {
		c.Run()
	}
}

// CommandButton is a command's place in a row of icons.
type CommandButton struct {
	Command string
	Icon    kit.Icon
}

// IconButton draws the command as an icon.
func (c *Command) IconButton(icon kit.Icon) {
	imgui.BeginDisabledV(!c.Available())
	pressed := kit.IconToggle(c.Name, icon, c.On(), c.Help, c.Shortcut())
	imgui.EndDisabled()
	if pressed {
		c.Run()
	}
}

// standIn returns the command that another's shortcuts run now, which is usually itself.
func (sh *Context) standIn(c *Command) *Command {
	for _, other := range sh.commands {
		if other.StandsInFor == c.Name && other.Available() {
			return other
		}
	}
	return c
}

func (sh *Context) runShortcuts() {
	io := imgui.CurrentIO()
	if len(sh.dialogs) > 0 || io.WantTextInput() || imgui.IsAnyMouseDown() ||
		imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup) {
		return
	}
	held := imgui.Key(io.KeyMods())
	for _, c := range sh.commands {
		for _, chord := range c.Keys {
			if chord&imgui.ModMask == held && !sh.steersWith(chord) &&
				imgui.IsKeyPressedBoolV(chord&^imgui.ModMask, c.Repeats) && sh.standIn(c).Available() {
				sh.standIn(c).Run()
				return
			}
		}
	}
}

// DrawMenu fills a menu with its commands.
func (sh *Context) DrawMenu(menu string) {
	first := true
	for _, c := range sh.commands {
		if c.Menu != menu {
			continue
		}
		if c.separate && !first {
			imgui.Separator()
		}
		first = false
		c.MenuItem()
	}
}

// steersWith reports whether a shortcut must give way to steering. Plain and shifted keys all do, so
// that a slipped finger changes nothing.
func (sh *Context) steersWith(chord imgui.Key) bool {
	key := chord &^ imgui.ModMask
	return sh.Doc.Mode.Driving() && chord&imgui.ModCtrl == 0 && (key < imgui.KeyF1 || key > imgui.KeyF12)
}

// RetargetPanel is the title of the panel that fits clip files to the model.
const RetargetPanel = "Retarget"
