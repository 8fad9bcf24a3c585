package viewport

import (
	"cmp"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/anim"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// squareView is a direction to look from that made the camera orthographic. Leaving it brings
// the perspective back.
type squareView struct {
	yaw, pitch float64
	on         bool
}

func (v *Viewport) installViews() {
	look := func(name string, yaw, pitch float64, modifier, digit, keypad imgui.Key) shell.Command {
		return shell.Command{
			Name: name, Keys: shell.Keys(modifier|digit, modifier|keypad),
			Run: func() { v.lookFrom(v.Facing+yaw, pitch) },
		}
	}
	orthographic := shell.Toggle("Orthographic", &v.Scene.Camera.Orthographic, imgui.Key5, imgui.KeyKeypad5)
	orthographic.Run = func() { v.Scene.Camera.Orthographic, v.square.on = !v.Scene.Camera.Orthographic, false }
	v.sh.AddCommands("View",
		look("Front view", 0, 0, 0, imgui.Key1, imgui.KeyKeypad1),
		look("Back view", math.Pi, 0, imgui.ModCtrl, imgui.Key1, imgui.KeyKeypad1),
		look("Side view", math.Pi/2, 0, 0, imgui.Key3, imgui.KeyKeypad3),
		look("Other side view", -math.Pi/2, 0, imgui.ModCtrl, imgui.Key3, imgui.KeyKeypad3),
		look("Top view", 0, math.Pi/2, 0, imgui.Key7, imgui.KeyKeypad7),
		look("Bottom view", 0, -math.Pi/2, imgui.ModCtrl, imgui.Key7, imgui.KeyKeypad7),
		orthographic,
	)
	v.sh.OnOpen(func() { v.square.on = false })
}

func (v *Viewport) lookFrom(yaw, pitch float64) {
	camera := &v.Scene.Camera
	camera.Yaw, camera.Pitch = math.Remainder(yaw, 2*math.Pi), pitch
	v.square = squareView{camera.Yaw, pitch, v.square.on || !camera.Orthographic}
	camera.Orthographic = true
}

func (v *Viewport) leaveSquareView() {
	if camera := &v.Scene.Camera; v.square.on && (camera.Yaw != v.square.yaw || camera.Pitch != v.square.pitch) {
		camera.Orthographic, v.square.on = false, false
	}
}

// axisEnd is one of the six knobs of the axis gizmo.
type axisEnd struct {
	name      string
	color     kit.Color
	direction anim.Vec3
	positive  bool
}

func axisEnds() (ends []axisEnd) {
	for i, direction := range [...]anim.Vec3{{X: 1}, {Y: 1}, {Z: 1}} {
		name := "XYZ"[i : i+1]
		ends = append(ends, axisEnd{name, gizmo.AxisColor(i), direction, true},
			axisEnd{"-" + name, gizmo.AxisColor(i), direction.Scale(-1), false})
	}
	return ends
}

// drawAxes shows which way the world's axes run, in a corner. A click on one looks from there.
func (v *Viewport) drawAxes() {
	right, up, back := v.Scene.Camera.Axes()
	center, ends := v.Area.At(1, 0).Add(kit.Size(-42, 42)), axisEnds()
	slices.SortStableFunc(ends, func(a, b axisEnd) int {
		return cmp.Compare(a.direction.Dot(back), b.direction.Dot(back))
	})
	tip := func(end axisEnd) imgui.Vec2 {
		return center.Add(kit.XY(float32(right.Dot(end.direction)), -float32(up.Dot(end.direction))).Mul(kit.Px(25)))
	}
	hot := ""
	for _, end := range slices.Backward(ends) { // the first button under the mouse takes it
		imgui.SetCursorScreenPos(kit.Around(tip(end), kit.Px(8)).Min)
		if imgui.InvisibleButton(end.name, kit.Size(16, 16)) {
			from := end.direction
			if from.Dot(back) > 0.9999 {
				from = from.Scale(-1)
			}
			if from.Y == 0 {
				v.lookFrom(math.Atan2(from.X, from.Z), 0)
			} else {
				v.lookFrom(v.Facing, from.Y*math.Pi/2)
			}
		}
		kit.Mark("Look from " + end.name)
		if imgui.IsItemHovered() {
			hot = end.name
			kit.Tooltip("Look from "+end.name, "Click again for the opposite side.")
		}
	}
	for _, end := range ends {
		if end.name == hot {
			kit.Dot(tip(end), kit.White, 9)
		}
		if !end.positive {
			kit.Dot(tip(end), end.color.Mix(kit.Backdrop, 0.55), 6)
			continue
		}
		kit.Line(center, tip(end), end.color, 1.5)
		kit.Dot(tip(end), end.color, 7.5)
		kit.Small(func() { kit.DrawText(kit.Around(tip(end), kit.Px(8)), 0.5, kit.Backdrop, end.name) })
	}
}
