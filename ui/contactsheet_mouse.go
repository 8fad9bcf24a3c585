package ui

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
)

// handleSheetMouse turns, slides and magnifies the sheet, and picks clips.
func (w *window) handleSheetMouse() {
	v, io := &w.viewport, imgui.CurrentIO()
	clicked, hovered := v.takeMouse()
	v.hint = "Drag to turn  ·  Right drag to pan  ·  Wheel to zoom  ·  Home to fit"
	if imgui.IsItemActive() {
		v.moveSheet()
	}
	if wheel := io.MouseWheel(); hovered && wheel != 0 {
		v.zoomSheet(0.14 * float64(wheel))
	}
	l := v.sheetLayout()
	v.visibleCells(l, func(i int, cell app.Cell, _ *app.Reel) {
		clip := slices.IndexFunc(w.doc.Clips(), func(c app.Clip) bool { return c.Label == cell.Clip })
		if clip < 0 {
			return
		}
		area := v.inWindow(l.area(i))
		kit.MarkArea("Cell "+cell.Title, area)
		if clip == w.doc.Clip() {
			imgui.WindowDrawList().AddRectV(area.Min, area.Max, kit.Accent.Packed(), kit.Px(4), 0, kit.Px(1.5))
		}
		if !hovered || !area.Contains(imgui.MousePos()) {
			return
		}
		area.Fill(kit.White.Alpha(0.06))
		v.hint = "Click to choose this clip, double-click to see it alone  ·  Wheel to zoom  ·  Right drag to pan"
		if area.Width() < kit.TextWidth(cell.Title)+kit.Px(20) {
			kit.ShowTooltip(cell.Title)
		}
		if clicked && secondClick() {
			v.compare.mode = compareNothing
		} else if clicked {
			w.doc.SetClip(clip)
		}
	})
}

func (v *viewport) moveSheet() {
	// The camera's own rules say what the drag means.
	before := v.scene.Camera
	v.moveCamera()
	after, moved := v.scene.Camera, imgui.CurrentIO().MouseDelta()
	v.scene.Camera.Target, v.scene.Camera.Distance = before.Target, before.Distance
	if after.Distance != before.Distance {
		v.zoomSheet(math.Log(before.Distance / after.Distance))
	} else if after.Target != before.Target {
		v.contact.pan = v.contact.pan.Add(kit.XY(moved.X/v.area.Width(), moved.Y/v.area.Height()))
	}
}

// zoomSheet magnifies by a logarithm, toward the mouse.
func (v *viewport) zoomSheet(by float64) {
	c, mouse := &v.contact, imgui.MousePos().Sub(v.area.Center())
	zoom := min(max(c.zoom+by, -0.7), 4)
	fixed := kit.XY(mouse.X/v.area.Width(), mouse.Y/v.area.Height())
	c.pan, c.zoom = fixed.Add(c.pan.Sub(fixed).Mul(float32(math.Exp(zoom-c.zoom)))), zoom
}
