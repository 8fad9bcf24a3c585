package viewport

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// handleSheetMouse turns, slides and magnifies the sheet, and picks clips.
func (v *Viewport) handleSheetMouse() {
	io := imgui.CurrentIO()
	clicked, hovered := v.captureMouse()
	v.sh.Hint = "Drag to turn  ·  Right drag to pan  ·  Wheel to zoom  ·  Home to fit"
	if imgui.IsItemActive() {
		v.moveSheet()
	}
	if wheel := io.MouseWheel(); hovered && wheel != 0 {
		v.zoomSheet(0.14 * float64(wheel))
	}
	l := v.SheetLayout()
	v.VisibleCells(l, func(i int, cell app.Cell, _ *app.PoseReader) {
		clip := slices.IndexFunc(v.Doc.Playback.Clips(), func(c app.Clip) bool { return c.Label == cell.Clip })
		if clip < 0 {
			return
		}
		area := v.inWindow(l.Area(i))
		kit.MarkArea("Cell "+cell.Title, area)
		if clip == v.Doc.Playback.Clip() {
			imgui.WindowDrawList().AddRectV(area.Min, area.Max, kit.Accent.Packed(), kit.Px(4), 0, kit.Px(1.5))
		}
		if !hovered || !area.Contains(imgui.MousePos()) {
			return
		}
		area.Fill(kit.White.Alpha(0.06))
		v.sh.Hint = "Click to choose this clip, double-click to see it alone  ·  Wheel to zoom  ·  Right drag to pan"
		if area.Width() < kit.TextWidth(cell.Title)+kit.Px(20) {
			kit.ShowTooltip(cell.Title)
		}
		if clicked && widget.SecondClick() {
			v.compare.mode = compareNothing
		} else if clicked {
			v.Doc.Playback.SetClip(clip)
		}
	})
}

func (v *Viewport) moveSheet() {
	// The camera's own rules say what the drag means.
	before := v.Scene.Camera
	v.moveCamera()
	after, moved := v.Scene.Camera, imgui.CurrentIO().MouseDelta()
	v.Scene.Camera.Target, v.Scene.Camera.Distance = before.Target, before.Distance
	if after.Distance != before.Distance {
		v.zoomSheet(math.Log(before.Distance / after.Distance))
	} else if after.Target != before.Target {
		v.Contact.Pan = v.Contact.Pan.Add(kit.XY(moved.X/v.Area.Width(), moved.Y/v.Area.Height()))
	}
}

// zoomSheet magnifies by a logarithm, toward the mouse.
func (v *Viewport) zoomSheet(by float64) {
	c, mouse := &v.Contact, imgui.MousePos().Sub(v.Area.Center())
	zoom := min(max(c.Zoom+by, -0.7), 4)
	fixed := kit.XY(mouse.X/v.Area.Width(), mouse.Y/v.Area.Height())
	c.Pan, c.Zoom = fixed.Add(c.Pan.Sub(fixed).Mul(float32(math.Exp(zoom-c.Zoom)))), zoom
}
