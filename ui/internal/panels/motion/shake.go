package motion

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver/anim"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

// shaker is the tool that picks the character up.
type shaker struct {
	*shell.Context
	viewport *viewport.Viewport
	held     bool
	// grip is the point that was taken hold of, as it lies when the character is at home.
	grip anim.Vec3
	// depth is a point of the plane in which the hand moves.
	depth anim.Vec3
}

// InstallShake adds the shake tool.
func InstallShake(sh *shell.Context, v *viewport.Viewport) {
	s, box := &shaker{Context: sh, viewport: v}, &v.Toolbox
	sh.AddCommands("Pose", shell.Command{
		Name: "Shake tool", Keys: shell.Keys(imgui.KeyK),
		Help:    "Grab the character and shake it, to feel the springs. It changes nothing.",
		Checked: func() bool { return box.Mode == viewport.ShakeTool },
		Run:     func() { box.Mode = viewport.ShakeTool },
	})

	v.AddTool(viewport.PriorityGrab, s.use)
	sh.OnFrame(func() {
		if !imgui.IsMouseDown(imgui.MouseButtonLeft) {
			s.held = false
			sh.Doc.Mode.LetGo()
		}
		sh.Doc.Mode.AdvanceShake(min(float64(imgui.CurrentIO().DeltaTime()), 0.1))
		if _, moving := sh.Doc.Mode.Shaken(); moving {
			sh.WakeIn(0)
		}
	})
}

func (s *shaker) use() (captured bool) {
	v, mouse := s.viewport, imgui.MousePos()
	if v.Toolbox.Mode != viewport.ShakeTool {
		return false
	}
	s.Hint = "Drag the character to shake it  ·  Drag beside it to orbit  ·  Q goes back to selecting"
	_, _, back := v.Scene.Camera.Axes()
	if !s.held {
		if !imgui.IsWindowHovered() || imgui.IsAnyItemActive() {
			return false
		}
		touched, ok := s.touch(mouse)
		if !ok {
			return false
		}
		imgui.SetMouseCursor(imgui.MouseCursorHand)
		if !imgui.IsMouseClickedBool(imgui.MouseButtonLeft) {
			return false
		}
		offset, _ := s.Doc.Mode.Shaken()
		s.depth, _ = v.View().OnPlane(mouse, touched, back)
		s.held, s.grip = true, s.depth.Sub(offset)
	}
	imgui.SetCursorScreenPos(v.Area.Min)
	imgui.InvisibleButton("Shake", v.Area.Max.Sub(v.Area.Min))
	imgui.SetMouseCursor(imgui.MouseCursorResizeAll)
	if hand, ok := v.View().OnPlane(mouse, s.depth, back); ok && imgui.IsMousePosValid() {
		s.Doc.Mode.Shake(hand.Sub(s.grip))
	}
	return true
}

// touch returns the point of the skin or the skeleton that is nearest to the mouse, if one is near.
func (s *shaker) touch(mouse imgui.Vec2) (touched anim.Vec3, ok bool) {
	v, world := s.viewport, s.Doc.Preview.World()
	skeleton := s.Doc.Preview.Model().Skeleton
	// The skin's points are a sample, so the reach grows with the character on screen.
	nearest := max(kit.Px(20),
		float32(skeleton.Size()/16/v.Scene.Camera.PixelSize(v.Scene.Camera.Target))/widget.Density())
	try := func(point anim.Vec3) {
		if at, visible := v.OnScreen(point); visible && kit.Distance(at, mouse) < nearest {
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
