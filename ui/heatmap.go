package ui

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/render"
	"sinew/ui/internal/kit"
)

// drawWeightsLegend says, in the viewport's corner, whose weights are on show.
func (v *viewport) drawWeightsLegend() {
	plate := kit.RectAt(v.area.At(1, 1).Sub(kit.Size(228, 50)), kit.Size(220, 42))
	plate.Fill(kit.Backdrop.Alpha(0.78))
	kit.MarkArea("Weights legend", plate)
	title := "Select bones to see weights"
	if len(v.doc.Selection()) > 0 {
		title = "Weight of " + selectionName(v.doc)
	}
	inner := plate.Inset(kit.Px(10), kit.Px(9))
	drawHeatScale(inner, "0", "1")
	kit.Small(func() { kit.DrawText(kit.Rect{Min: inner.At(0.07, 0.3), Max: inner.At(0.93, 1)}, 0.5, kit.Ink, title) })
}

// drawHeatScale fills an area with the colours of a heat map, and names its ends.
func drawHeatScale(area kit.Rect, cold, hot string) {
	const steps = 32
	for i := range steps {
		heat := render.HeatColor((float32(i) + 0.5) / steps)
		imgui.WindowDrawList().AddRectFilled(area.At(float32(i)/steps, 0), area.At(float32(i+1)/steps, 0.25),
			imgui.ColorU32Vec4(imgui.Vec4{X: heat.R, Y: heat.G, Z: heat.B, W: 1}))
	}
	kit.Small(func() {
		words := kit.Rect{Min: area.At(0, 0.3), Max: area.Max}
		kit.DrawText(words, 0, kit.Muted, cold)
		kit.DrawText(words, 1, kit.Muted, hot)
	})
}
