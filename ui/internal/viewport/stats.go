package viewport

import (
	"fmt"
	"time"

	"sinew/app/words"
	"sinew/render"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
)

// FrameTimes is where the CPU's share of a frame went.
type FrameTimes struct {
	// Solve is posing the clip, build is describing the scene and packing it for the GPU, submit
	// is the time in the driver, and ui is the rest: the panels.
	Solve, Build, Submit, UI time.Duration
}

// Total is the whole frame's time.
func (t FrameTimes) Total() time.Duration { return t.Solve + t.Build + t.Submit + t.UI }

// statistics is the overlay of a frame's costs.
type statistics struct {
	shown bool
	// Now is filled in as the frame is made. Mean is smoothed, to be readable.
	Now, mean FrameTimes
	Drawn     render.Stats
}

// Finish ends a frame that began at some time.
func (s *statistics) Finish(began time.Time) {
	s.Now.UI = time.Since(began) - s.Now.Total()
	ease := func(mean *time.Duration, now time.Duration) { *mean += (now - *mean) / 8 }
	ease(&s.mean.Solve, s.Now.Solve)
	ease(&s.mean.Build, s.Now.Build)
	ease(&s.mean.Submit, s.Now.Submit)
	ease(&s.mean.UI, s.Now.UI)
}

func (v *Viewport) drawStatistics() {
	s := &v.Stats
	ms := func(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
	rows := [...][2]string{
		{"Solve", ms(s.mean.Solve)}, {"Build", ms(s.mean.Build)}, {"Submit", ms(s.mean.Submit)}, {"UI", ms(s.mean.UI)},
		{"Frame", ms(s.mean.Total())}, {"Draw calls", words.Thousands(s.Drawn.DrawCalls)},
		{"Triangles", words.Thousands(s.Drawn.Triangles)},
		{"Sent", kit.Bytes(int64(s.Drawn.Uploaded))}, {v.Renderer.Device(), ""},
	}
	size := kit.XY(kit.Px(236), float32(len(rows))*kit.Px(scene.LabelHeight)+kit.Px(12))
	plate := kit.RectAt(v.Area.At(1, 0).Add(kit.XY(-size.X-kit.Px(8), kit.Px(84))), size)
	plate.Fill(kit.Backdrop.Alpha(0.78))
	line := kit.RectAt(plate.Min.Add(kit.Size(10, 6)), kit.Size(216, scene.LabelHeight))
	for _, row := range rows {
		kit.DrawText(line, 0, kit.Muted, row[0])
		kit.DrawText(line, 1, kit.Ink, row[1])
		kit.MarkArea(row[0], line)
		line = kit.RectAt(line.At(0, 1), line.Max.Sub(line.Min))
	}
}
