package scene

import (
	"math"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/ui/internal/kit"
)

// GuideColors gives each role in a guide its color.
var GuideColors = [...]kit.Color{
	inspect.GuideTarget:  0xffd966ff,
	inspect.GuideAxis:    0x5fe0f0ff,
	inspect.GuidePole:    0xe48cf5ff,
	inspect.GuidePlane:   0x7fb2ffff,
	inspect.GuideLimit:   0x6fe39bff,
	inspect.GuideStopped: 0xff5c55ff,
	inspect.GuideBefore:  0xd5dbe6c0,
}

// Edge puts a dark edge under an overlay's last lines, so that they show on a bright model.
func Edge(overlay *render.Overlay, first int) {
	last := len(overlay.Lines)
	overlay.Lines = append(overlay.Lines, overlay.Lines[first:]...)
	for i := first; i < last; i++ {
		overlay.Lines[i].Width, overlay.Lines[i].Color = overlay.Lines[i].Width+2, kit.Black.Alpha(0.4).Scene()
	}
}

// AddDashes draws a line as dashes that are about the same length on screen at any distance.
func AddDashes(scene *render.Scene, line render.Line) {
	const pixels, most = 10, 150
	from, to := line.From, line.To
	period := pixels * float64(max(scene.PixelScale, 1)) * scene.Camera.PixelSize(from.Lerp(to, 0.5))
	if from == to || !(period > 0) {
		return
	}
	dashes := min(math.Ceil(from.Dist(to)/period), most)
	along := func(dash float64) anim.Vec3 { return from.Lerp(to, dash/(dashes-0.45)) }
	for dash := 0.0; dash < dashes; dash++ {
		line.From, line.To = along(dash), along(dash+0.55)
		scene.Through.Lines = append(scene.Through.Lines, line)
	}
}
