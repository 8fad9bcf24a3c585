package uitest

import (
	"os"
	"os/exec"
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Button is a mouse button, as X numbers them.
type Button int

// The mouse buttons.
const (
	Left Button = iota + 1
	Middle
	Right
	wheelUp
	wheelDown
)

func (b Button) String() string { return strconv.Itoa(int(b)) }

func (d *Driver) xdotool(args ...string) {
	d.t.Helper()
	if output, err := exec.Command("xdotool", args...).CombinedOutput(); err != nil {
		d.t.Fatalf("xdotool %v: %v: %s", args, err, output)
	}
	d.Settle()
}

// MoveTo puts the mouse at a point.
func (d *Driver) MoveTo(p imgui.Vec2) {
	d.xdotool("mousemove", strconv.Itoa(int(p.X)), strconv.Itoa(int(p.Y)))
}

// Hover rests the mouse on a widget for long enough to show its tooltip.
func (d *Driver) Hover(name string) {
	d.t.Helper()
	d.MoveTo(d.Find(name).Center())
	d.Frames(40)
}

// Press holds a mouse button down, as a press of its own and never half of a double click.
func (d *Driver) Press(button Button) {
	d.single()
	d.xdotool("mousedown", button.String())
}

// Release lets a mouse button go.
func (d *Driver) Release(button Button) { d.xdotool("mouseup", button.String()) }

// single makes ImGui forget the last click.
func (d *Driver) single() {
	d.Clicks++
	onMain(func() { imgui.CurrentIO().SetMouseClickedTime(&[5]float64{-1e9, -1e9, -1e9, -1e9, -1e9}) })
}

// Click clicks on widgets in turn, as in Click("File", "File/Save rig"). See [Driver.Find].
func (d *Driver) Click(names ...string) {
	d.t.Helper()
	for _, name := range names {
		d.ClickAt(Left, d.Find(name).Center())
	}
}

// RightClick clicks on a widget with the right button.
func (d *Driver) RightClick(name string) {
	d.t.Helper()
	d.ClickAt(Right, d.Find(name).Center())
}

// ClickAt clicks at a point.
func (d *Driver) ClickAt(button Button, p imgui.Vec2) {
	d.MoveTo(p)
	d.single()
	d.xdotool("mousedown", button.String(), "mouseup", button.String())
}

// DoubleClick double-clicks on a widget.
func (d *Driver) DoubleClick(name string) {
	d.t.Helper()
	d.DoubleClickAt(d.Find(name).Center())
}

// DoubleClickAt double-clicks at a point.
func (d *Driver) DoubleClickAt(p imgui.Vec2) {
	d.MoveTo(p)
	d.single()
	d.Clicks++
	d.xdotool("mousedown", "1", "mouseup", "1", "mousedown", "1", "mouseup", "1")
}

// Holding acts with a key held down, such as "ctrl", "shift" or "w".
func (d *Driver) Holding(key string, act func()) {
	d.xdotool("keydown", key)
	act()
	d.xdotool("keyup", key)
}

// Drag drags from one point to another in a few steps.
func (d *Driver) Drag(button Button, from, to imgui.Vec2) {
	const steps = 4
	d.MoveTo(from)
	d.Press(button)
	for step := 1; step <= steps; step++ {
		d.MoveTo(from.Add(to.Sub(from).Mul(float32(step) / steps)))
	}
	d.Release(button)
}

// DragBy drags a widget by some pixels.
func (d *Driver) DragBy(name string, right, down float32) {
	d.t.Helper()
	from := d.Find(name).Center()
	d.Drag(Left, from, from.Add(imgui.Vec2{X: right, Y: down}))
}

// Scroll turns the wheel by some notches, away from the user if positive.
func (d *Driver) Scroll(notches int) {
	button := wheelUp
	if notches < 0 {
		button, notches = wheelDown, -notches
	}
	d.xdotool("click", "--repeat", strconv.Itoa(notches), "--delay", "1", button.String())
}

// Key presses keys in turn, named as xdotool names them: "ctrl+z", "space", "Return".
func (d *Driver) Key(chords ...string) {
	for _, chord := range chords {
		d.xdotool("key", "--delay", "0", chord)
	}
}

// Type types ASCII text.
func (d *Driver) Type(text string) { d.xdotool("type", "--delay", "0", "--", text) }

// Fill replaces the contents of a text or number field, and presses Enter.
func (d *Driver) Fill(name, text string) {
	d.t.Helper()
	d.Click(name)
	d.Key("ctrl+a")
	d.Type(text)
	d.Key("Return")
}

// TakeFocus gives the keyboard back to the window, after another has had it.
func (d *Driver) TakeFocus() {
	d.xdotool("search", "--all", "--onlyvisible", "--pid",
		strconv.Itoa(os.Getpid()), "--name", "Sinew", "windowfocus", "--sync")
}

// Flick presses a button at one point and lets it go at another, as fast as X can: a click if
// they are the same, and a double click if it follows another there.
func (d *Driver) Flick(button Button, from, to imgui.Vec2) {
	place := func(p imgui.Vec2) []string {
		return []string{"mousemove", strconv.Itoa(max(int(p.X), 0)), strconv.Itoa(max(int(p.Y), 0))}
	}
	d.xdotool(slices.Concat(place(from), []string{"mousedown", button.String()},
		place(from.Add(to).Mul(0.5)), place(to), []string{"mouseup", button.String()})...)
}
