package widget

import (
	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/render"
	"sinew/ui/internal/kit"
)

// DrawHeatScale fills an area with the colours of a heat map, and names its ends.
func DrawHeatScale(area kit.Rect, cold, hot string) {
	const steps = 32
	for i := range steps {
		heat := render.HeatColor((float32(i) + 0.5) / steps)
		imgui.WindowDrawList().AddRectFilled(area.At(float32(i)/steps, 0), area.At(float32(i+1)/steps, 0.25),
			imgui.ColorU32Vec4(imgui.Vec4{X: heat.R, Y: heat.G, Z: heat.B, W: 1}))
	}
	kit.Small(func() {
		ends := kit.Rect{Min: area.At(0, 0.3), Max: area.Max}
		kit.DrawText(ends, 0, kit.Muted, cold)
		kit.DrawText(ends, 1, kit.Muted, hot)
	})
}

// Density is how many of the picture's pixels one of ImGui's spans.
func Density() float32 { return imgui.CurrentIO().DisplayFramebufferScale().X }
