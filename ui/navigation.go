package ui

import (
	"math"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/kit"
)

// gesture is a line of the list of shortcuts.
type gesture struct{ effect, action string }

// gestures is what the mouse does in the viewport, apart from moving the camera.
var gestures = []gesture{
	{"Select a bone", "Click"},
	{"Add or remove a bone", "Ctrl+click"},
	{"Select every bone on the way", "Shift+click"},
	{"Select a chain to its tip", "Double-click"},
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
	gestures   []gesture
	// move says what a drag does, by the buttons and keys that are down.
	move func(io *imgui.IO) cameraMove
}

const selectingHint = "  ·  Click a bone to select it, double-click for its chain  ·  F3 finds any command"

var navigations = []navigation{
	{
		name: "Blender", hint: "Drag to orbit  ·  Right drag to pan  ·  Wheel to zoom" + selectingHint,
		gestures: []gesture{{"Orbit", "Drag, or middle drag"}, {"Pan", "Shift+drag, or right drag"}, {"Zoom", "Wheel, or Ctrl+drag"}},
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
		gestures: []gesture{{"Orbit", "Alt+drag"}, {"Pan", "Alt+middle drag"}, {"Zoom", "Wheel, or Alt+right drag"}},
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

func installNavigation(w *window) {
	var choices []command
	for i, n := range navigations {
		if i == 0 || n.name == w.settings.Navigation {
			w.viewport.navigation = n
		}
		choices = append(choices, command{
			name: n.name + " navigation", help: strings.TrimSuffix(n.hint, selectingHint),
			checked: func() bool { return w.viewport.navigation.name == n.name },
			run: func() {
				w.viewport.navigation, w.settings.Navigation = n, n.name
				w.saveSettings()
			},
		})
	}
	w.addCommands("Edit", choices...)
}

// takeMouse makes the whole view a button. A drag is neither a click nor a hover.
func (v *viewport) takeMouse() (clicked, hovered bool) {
	imgui.SetCursorScreenPos(v.area.Min)
	released := imgui.InvisibleButtonV("View", v.area.Max.Sub(v.area.Min),
		imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonMiddle|imgui.ButtonFlagsMouseButtonRight)
	if imgui.IsItemActivated() {
		v.dragged = false
	}
	hovered = imgui.IsItemHovered() && (!v.dragged || !released && !imgui.IsItemActive())
	return hovered && released && imgui.IsMouseReleased(imgui.MouseButtonLeft), hovered
}

func (v *viewport) moveCamera() {
	for button := range imgui.MouseButtonMiddle + 1 {
		v.dragged = v.dragged || imgui.IsMouseDraggingV(button, kit.Px(4))
	}
	if !v.dragged {
		return
	}
	camera, pixels := &v.scene.Camera, imgui.CurrentIO().MouseDelta().Mul(density())
	dx, dy, scale := float64(pixels.X), float64(pixels.Y), float64(v.scene.PixelScale)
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
