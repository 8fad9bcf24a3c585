package viewport

import (
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/widget"
)

// drawWeightsLegend says, in the viewport's corner, whose weights are on show.
func (v *Viewport) drawWeightsLegend() {
	plate := kit.RectAt(v.Area.At(1, 1).Sub(kit.Size(228, 50)), kit.Size(220, 42))
	plate.Fill(kit.Backdrop.Alpha(0.78))
	kit.MarkArea("Weights legend", plate)
	title := "Select bones to see weights"
	if len(v.Doc.Selection.Nodes()) > 0 {
		title = "Weight of " + widget.SelectionName(v.Doc)
	}
	inner := plate.Inset(kit.Px(10), kit.Px(9))
	widget.DrawHeatScale(inner, "0", "1")
	kit.Small(func() { kit.DrawText(kit.Rect{Min: inner.At(0.07, 0.3), Max: inner.At(0.93, 1)}, 0.5, kit.Ink, title) })
}

// inWindow returns where a part of the picture is.
func (v *Viewport) inWindow(area kit.Rect) kit.Rect {
	scale := v.Area.Width() / float32(v.Scene.Camera.Width)
	return kit.Rect{Min: v.Area.Min.Add(area.Min.Mul(scale)), Max: v.Area.Min.Add(area.Max.Mul(scale))}
}

func (v *Viewport) drawLabels() {
	labels := v.Labels()
	if len(labels) == 0 {
		return
	}
	kit.Small(func() {
		for _, l := range labels {
			area := v.inWindow(l.Area)
			l.Plate(area, kit.TextWidth(l.Text), kit.Px(3)).Fill(scene.LabelPlate)
			kit.DrawText(area, l.Align, l.Color, l.Text)
			kit.MarkArea("Label "+l.Text, area)
		}
	})
}
