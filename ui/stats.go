package ui

import (
	"fmt"
	"time"

	"sinew/render"
	"sinew/ui/internal/kit"
)

// frameTimes is where the CPU's share of a frame went.
type frameTimes struct {
	// solve is posing the clip, build is describing the scene and packing it for the GPU, submit
	// is the time in the driver, and ui is the rest: the panels.
	solve, build, submit, ui time.Duration
}

func (t frameTimes) total() time.Duration { return t.solve + t.build + t.submit + t.ui }

// statistics is the overlay of a frame's costs.
type statistics struct {
	shown bool
	// now is filled in as the frame is made. Mean is smoothed, to be readable.
	now, mean frameTimes
	drawn     render.Stats
}

// finish ends a frame that began at some time.
func (s *statistics) finish(began time.Time) {
	s.now.ui = time.Since(began) - s.now.total()
	ease := func(mean *time.Duration, now time.Duration) { *mean += (now - *mean) / 8 }
	ease(&s.mean.solve, s.now.solve)
	ease(&s.mean.build, s.now.build)
	ease(&s.mean.submit, s.now.submit)
	ease(&s.mean.ui, s.now.ui)
}

func (w *window) drawStatistics() {
	s := &w.viewport.stats
	ms := func(d time.Duration) string { return fmt.Sprintf("%.2f ms", d.Seconds()*1000) }
	rows := [...][2]string{
		{"Solve", ms(s.mean.solve)}, {"Build", ms(s.mean.build)}, {"Submit", ms(s.mean.submit)}, {"UI", ms(s.mean.ui)},
		{"Frame", ms(s.mean.total())}, {"Draw calls", thousands(s.drawn.DrawCalls)}, {"Triangles", thousands(s.drawn.Triangles)},
		{"Sent", kit.Bytes(int64(s.drawn.Uploaded))}, {w.renderer.Device(), ""},
	}
	size := kit.XY(kit.Px(236), float32(len(rows))*kit.Px(labelHeight)+kit.Px(12))
	plate := kit.RectAt(w.viewport.area.At(1, 0).Add(kit.XY(-size.X-kit.Px(8), kit.Px(84))), size)
	plate.Fill(kit.Backdrop.Alpha(0.78))
	line := kit.RectAt(plate.Min.Add(kit.Size(10, 6)), kit.Size(216, labelHeight))
	for _, row := range rows {
		kit.DrawText(line, 0, kit.Muted, row[0])
		kit.DrawText(line, 1, kit.Ink, row[1])
		kit.MarkArea(row[0], line)
		line = kit.RectAt(line.At(0, 1), line.Max.Sub(line.Min))
	}
}
