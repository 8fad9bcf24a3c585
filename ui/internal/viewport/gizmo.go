package viewport

import (
	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/anim"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// toolMode is what the left button does in the viewport, besides selecting and orbiting.
type toolMode uint8

// The tools.
const (
	// SelectTool leaves bones alone, though controls and colliders can still be moved.
	SelectTool toolMode = iota
	GizmoTool
	ShakeTool
)

// toolbox is the tool in hand, and the one gizmo that every feature shares.
type toolbox struct {
	Mode  toolMode
	Gizmo gizmo.Gizmo
	// shownAt is the frame in which the gizmo was last drawn.
	shownAt int32
}

// toolButtons are the commands down the viewport's left edge. An empty one leaves a gap.
var toolButtons = []shell.CommandButton{
	{Command: "Select tool", Icon: icons.MapsNearMe}, {Command: "Move tool", Icon: icons.ActionOpenWith},
	{Command: "Rotate tool", Icon: icons.ActionAutorenew},
	{Command: "Scale tool", Icon: icons.ImagePhotoSizeSelectSmall},
	{Command: "Shake tool", Icon: icons.ActionPanTool}, {},
	{Command: "Local axes", Icon: icons.Action3DRotation}, {Command: "Snap", Icon: icons.ImageStraighten},
	{Command: "Auto-key", Icon: icons.AVFiberManualRecord},
}

func (v *Viewport) installToolbox() {
	t := &v.Toolbox
	g := &t.Gizmo
	mode := func(mode gizmo.Mode, chords ...imgui.Key) shell.Command {
		return shell.Command{
			Name: mode.String() + " tool", Keys: chords, Help: mode.String() + " the selection with a gizmo.",
			Checked: func() bool { return t.Mode == GizmoTool && g.Mode == mode },
			Run:     func() { t.Mode, g.Mode = GizmoTool, mode },
		}
	}
	v.sh.AddCommands("Pose",
		shell.Command{
			Name: "Select tool", Keys: shell.Keys(imgui.KeyQ),
			Help:    "Bones have no gizmo, so that none is posed by accident.",
			Checked: func() bool { return t.Mode == SelectTool },
			Run:     func() { t.Mode, g.Mode = SelectTool, gizmo.Move },
		},
		mode(gizmo.Move, imgui.KeyG, imgui.KeyW), mode(gizmo.Rotate,
			imgui.KeyR, imgui.KeyE), mode(gizmo.Scale, imgui.KeyS),
	)
	local, snap := shell.Toggle("Local axes", &g.Local, imgui.KeyComma),
		shell.Toggle("Snap", &g.Snap, imgui.ModShift|imgui.KeyTab)
	local.Help = "Align the gizmo with the selection's own axes, instead of the world's."
	snap.Help = "Move, rotate and scale in steps. Holding Ctrl during a drag does the opposite."
	v.sh.AddCommands("Pose", local, snap)

	v.sh.OnOpen(func() { g.Steps = gizmo.StepsFor(v.Doc.Skeleton().Size()) })
	v.sh.OnFrame(func() {
		if t.shownAt < imgui.FrameCount()-1 {
			g.Abandon()
		}
	})
	v.AddTool(PriorityButtons, v.drawToolbox)
}

func (v *Viewport) drawToolbox() (captured bool) {
	kit.Overlay("Toolbox", v.Area.Min.Add(kit.XY(kit.Px(8), kit.Px(18)+imgui.FrameHeight())), func() {
		imgui.PushStyleVarY(imgui.StyleVarItemSpacing, kit.Px(2))
		for _, button := range toolButtons {
			if button.Command == "" {
				kit.Gap(4)
			} else {
				v.sh.Command(button.Command).IconButton(button.Icon)
			}
		}
		imgui.PopStyleVar()
	})
	return false
}

// View returns the camera and its place in the window, as a gizmo takes them.
func (v *Viewport) View() gizmo.View { return gizmo.View{Camera: v.Scene.Camera, Area: v.Area} }

// Gizmo shows the gizmo at a world matrix, and reports what the user did to it. Call it from a
// viewport tool, and return the edit's Captured. Only the first caller in a frame gets one.
func (v *Viewport) Gizmo(world anim.Affine) gizmo.Edit {
	t := &v.Toolbox
	if t.shownAt == imgui.FrameCount() || t.Mode == ShakeTool {
		return gizmo.Edit{}
	}
	t.shownAt = imgui.FrameCount()
	edit := t.Gizmo.Edit(v.View(), world)
	if edit.Captured {
		v.sh.Hint = "Drag to " + [...]string{"move", "rotate", "scale"}[edit.Mode] +
			"  ·  Ctrl snaps  ·  Escape or a right click cancels"
	}
	v.Hovered = -1
	if edit.Clicked { // a handle does not hide the bones under it
		v.Hovered = v.Pick(imgui.MousePos())
		if v.Hovered >= 0 {
			v.clickScene()
		}
	}
	return edit
}
