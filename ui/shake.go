package ui

import (
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/anim"
	"sinew/ui/internal/kit"
)

// shaker is the tool that picks the character up.
type shaker struct {
	*window
	held bool
	// grip is the point that was taken hold of, as it lies when the character is at home.
	grip anim.Vec3
	// depth is a point of the plane in which the hand moves.
	depth anim.Vec3
}

func installShake(w *window) {
	s, box := &shaker{window: w}, &w.toolbox
	w.addCommands("Pose", command{
		name: "Shake tool", keys: keys(imgui.KeyK), help: "Grab the character and shake it, to feel the springs. It changes nothing.",
		checked: func() bool { return box.tool == shakeTool },
		run:     func() { box.tool = shakeTool },
	})
	box.buttons = slices.Insert(box.buttons, slices.IndexFunc(box.buttons, func(b commandButton) bool { return b.command == "" }),
		commandButton{"Shake tool", icons.ActionPanTool})
	w.viewport.tools = append(w.viewport.tools, s.use)
	w.onFrame = append(w.onFrame, func() {
		if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
			s.held = false
			w.doc.LetGo()
		}
		w.doc.AdvanceShake(min(float64(imgui.CurrentIO().DeltaTime()), 0.1))
		if _, moving := w.doc.Shaken(); moving {
			w.wakeIn(0)
		}
	})
}

func (s *shaker) use() (captured bool) {
	v, mouse := &s.viewport, imgui.MousePos()
	if s.toolbox.tool != shakeTool {
		return false
	}
	v.hint = "Drag the character to shake it  ·  Drag beside it to orbit  ·  Q goes back to selecting"
	_, _, back := v.scene.Camera.Axes()
	if !s.held {
		if !imgui.IsWindowHovered() || imgui.IsAnyItemActive() {
			return false
		}
		touched, ok := s.touch(mouse)
		if !ok {
			return false
		}
		if imgui.SetMouseCursor(imgui.MouseCursorHand); !imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			return false
		}
		offset, _ := s.doc.Shaken()
		s.depth, _ = v.view().OnPlane(mouse, touched, back)
		s.held, s.grip = true, s.depth.Sub(offset)
	}
	imgui.SetCursorScreenPos(v.area.Min)
	imgui.InvisibleButton("Shake", v.area.Max.Sub(v.area.Min))
	imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	if hand, ok := v.view().OnPlane(mouse, s.depth, back); ok && imgui.IsMousePosValid() {
		s.doc.Shake(hand.Sub(s.grip))
	}
	return true
}

// touch returns the point of the skin or the skeleton that is nearest to the mouse, if one is near.
func (s *shaker) touch(mouse imgui.Vec2) (touched anim.Vec3, ok bool) {
	v, world := &s.viewport, s.doc.World()
	skeleton := s.doc.Model().Skeleton
	// The skin's points are a sample, so the reach grows with the character on screen.
	nearest := max(kit.Px(20), float32(skeleton.Size()/16/v.scene.Camera.PixelSize(v.scene.Camera.Target))/density())
	try := func(point anim.Vec3) {
		if at, visible := v.onScreen(point); visible && kit.Distance(at, mouse) < nearest {
			touched, ok, nearest = point, true, kit.Distance(at, mouse)
		}
	}
	for node := range skeleton.Nodes {
		try(world[node].T)
		for _, point := range skeleton.BodyPoints(node) {
			try(world[node].Point(point))
		}
	}
	return touched, ok
}
