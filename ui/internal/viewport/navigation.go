package viewport

import (
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// selectingGestures is what the mouse does in the viewport, apart from moving the camera.
var selectingGestures = []shell.Gesture{
	{Effect: "Select a bone", Action: "Click"},
	{Effect: "Add or remove a bone", Action: "Ctrl+click"},
	{Effect: "Select every bone on the way", Action: "Shift+click"},
	{Effect: "Select a chain to its tip", Action: "Double-click"},
}

type cameraMove int

const (
	cameraStay cameraMove = iota
	cameraOrbit
	cameraPan
	cameraZoom
	cameraDolly // zooms in to the right or downward
)

// navigation is one program's way of moving the camera with the mouse.
type navigation struct {
	name, hint string
	gestures   []shell.Gesture
	// move says what a drag does, by the buttons and keys that are down.
	move func(io *imgui.IO) cameraMove
}

const selectingHint = "  ·  Click a bone to select it, double-click for its chain  ·  F3 finds any command"

var navigations = []navigation{
	{
		name: "Blender", hint: "Drag to orbit  ·  Right drag to pan  ·  Wheel to zoom" + selectingHint,
		gestures: []shell.Gesture{
			{Effect: "Orbit", Action: "Drag, or middle drag"},
			{Effect: "Pan", Action: "Shift+drag, or right drag"}, {Effect: "Zoom", Action: "Wheel, or Ctrl+drag"},
		},
		move: func(io *imgui.IO) cameraMove {
			switch {
			case io.KeyShift() || imgui.IsMouseDown(imgui.MouseButtonRight):
				return cameraPan
			case io.KeyCtrl():
				return cameraZoom
			}
			return cameraOrbit
		},
	},
	{
		name: "Maya", hint: "Alt+drag to orbit  ·  Alt+middle drag to pan  ·  Wheel to zoom" + selectingHint,
		gestures: []shell.Gesture{
			{Effect: "Orbit", Action: "Alt+drag"}, {Effect: "Pan", Action: "Alt+middle drag"},
			{Effect: "Zoom", Action: "Wheel, or Alt+right drag"},
		},
		move: func(io *imgui.IO) cameraMove {
			switch {
			case !io.KeyAlt():
				return cameraStay
			case imgui.IsMouseDown(imgui.MouseButtonMiddle):
				return cameraPan
			case imgui.IsMouseDown(imgui.MouseButtonRight):
				return cameraDolly
			}
			return cameraOrbit
		},
	},
}

func (v *Viewport) installNavigation() {
	var choices []shell.Command
	for i, n := range navigations {
		if i == 0 || n.name == v.sh.Settings.Navigation {
			v.navigation = n
		}
		choices = append(choices, shell.Command{
			Name: n.name + " navigation", Help: strings.TrimSuffix(n.hint, selectingHint),
			Checked: func() bool { return v.navigation.name == n.name },
			Run: func() {
				v.navigation, v.sh.Settings.Navigation = n, n.name
				v.sh.SaveSettings()
			},
		})
	}
	v.sh.AddCommands("Edit", choices...)
}

// captureMouse makes the whole view a button. A drag is neither a click nor a hover.
func (v *Viewport) captureMouse() (clicked, hovered bool) {
	imgui.SetCursorScreenPos(v.Area.Min)
	released := imgui.InvisibleButtonV("View", v.Area.Max.Sub(v.Area.Min),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle|imgui.ButtonFlagsMouseButtonRight)
	if imgui.IsItemActivated() {
		v.Dragged = false
	}
	hovered = imgui.IsItemHovered() && (!v.Dragged || !released && !imgui.IsItemActive())
	return hovered && released && imgui.IsMouseReleased(imgui.MouseButtonLeft), hovered
}

func (v *Viewport) moveCamera() {
	for button := range imgui.MouseButtonMiddle + 1 {
		v.Dragged = v.Dragged || imgui.IsMouseDraggingV(button, kit.Px(4))
	}
	if !v.Dragged {
		return
	}
	camera, pixels := &v.Scene.Camera, imgui.CurrentIO().MouseDelta().Mul(widget.Density())
	dx, dy, scale := float64(pixels.X), float64(pixels.Y), float64(v.Scene.PixelScale)
	switch v.navigation.move(imgui.CurrentIO()) {
	case cameraStay:
	case cameraPan:
		camera.Pan(dx, dy)
	case cameraZoom:
		camera.Zoom(math.Exp(dy / scale / 200))
	case cameraDolly:
		camera.Zoom(math.Exp(-(dx + dy) / scale / 200))
	case cameraOrbit:
		camera.Orbit(-dx/scale/150, dy/scale/150)
	}
}

// Gestures lists what the mouse does.
func (v *Viewport) Gestures() []shell.Gesture {
	return slices.Concat(v.navigation.gestures, selectingGestures)
}
