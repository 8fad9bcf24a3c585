package timeline

import (
	"slices"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// eachRow calls draw for the rows in view, with their parts of an area, clipped to below the summary.
func (s *DopeSheet) eachRow(area kit.Rect, draw func(row *sheetRow, line kit.Rect)) {
	list := imgui.WindowDrawList()
	list.PushClipRectV(area.Min.Add(kit.XY(0, sheetRowHeight())), area.Max, true)
	for i := s.rowAt(area.Min.Y + sheetRowHeight()); i <= min(s.rowAt(area.Max.Y), len(s.rows)-1); i++ {
		line := s.line(area, i)
		if s.rows[i].selected {
			list.AddRectFilled(line.Min, line.Max.Sub(kit.XY(0, 1)), kit.Accent.Alpha(0.14).Packed())
		} else if i%2 == 1 {
			list.AddRectFilled(line.Min, line.Max, kit.White.Alpha(0.025).Packed())
		}
		draw(&s.rows[i], line)
	}
	list.PopClipRect()
}

func (s *DopeSheet) line(area kit.Rect, row int) kit.Rect {
	return kit.RectAt(kit.XY(area.Min.X, s.rowY(row)-sheetRowHeight()/2), kit.XY(area.Width(), sheetRowHeight()))
}

func (s *DopeSheet) drawNames(area kit.Rect) {
	kit.DrawText(s.line(area, -1).Inset(kit.Px(6), 0), 0, kit.Muted, "All keys")
	s.eachRow(area, func(row *sheetRow, line kit.Rect) {
		kit.MarkArea("Row "+row.label, line)
		kit.DrawIcon(row.icon, line.At(0, 0.5).Add(kit.Size(12, 0)), kit.Px(14), kit.Muted)
		if slices.Contains(s.Doc.Keys.Index().Jumping, row.channel) {
			kit.DrawIcon(icons.AlertWarning, line.At(1, 0.5).Sub(kit.Size(10, 0)), kit.Px(13), kit.Warning)
			line.Max.X -= kit.Px(18)
		}
		line.Min.X += kit.Px(24)
		kit.DrawText(line, 0, kit.Ink, row.label)
	})
}

func (s *DopeSheet) drawKeys() {
	body, chosen := s.body(), app.KeySet(s.Chosen)
	if len(s.rows) == 0 {
		kit.DrawText(body, 0.5, kit.Muted, "Select a bone or a control, pose it with G, R or S, and key it with I.")
	}
	s.eachRow(body, func(row *sheetRow, line kit.Rect) {
		if last, y := len(row.keys)-1, line.Center().Y; last > 0 {
			kit.Line(kit.XY(s.Axis.XOfTime(row.keys[0].Time), y),
				kit.XY(s.Axis.XOfTime(row.keys[last].Time), y), kit.White.Alpha(0.16), 2)
		}
		draw := s.keyPainter(row.label, line)
		for _, key := range row.keys {
			draw(key.Time, key.Ease, chosen[app.KeyID{Channel: row.channel, Time: key.Time}])
		}
	})
	line, chosenTimes := s.line(body, -1), map[float64]bool{}
	for _, id := range s.Chosen {
		chosenTimes[id.Time] = true
	}
	kit.Line(line.At(0, 1), line.At(1, 1), kit.White.Alpha(0.1), 1)
	draw := s.keyPainter("All", line)
	for _, time := range s.Doc.Keys.Index().Times {
		draw(time, "smooth", chosenTimes[time])
	}
	if g := &s.gesture; g.dragged && g.shift == nil {
		box := g.box()
		imgui.WindowDrawList().AddRectFilled(box.Min, box.Max, kit.Accent.Alpha(0.15).Packed())
		imgui.WindowDrawList().AddRect(box.Min, box.Max, kit.Accent.Packed())
	}
}

// keyPainter returns a function that draws the keys of one line.
func (s *DopeSheet) keyPainter(name string, line kit.Rect) func(time float64, ease string, chosen bool) {
	plainRow, chosenRow := widget.NewKeyRow(line), widget.NewKeyRow(line)
	return func(time float64, ease string, chosen bool) {
		at, row, color := kit.XY(s.Axis.XOfTime(time), line.Center().Y), plainRow, widget.KeyColor
		if chosen {
			row, color = chosenRow, kit.Chosen
		}
		if row.Claim(at.X) {
			widget.DrawKeyShape(at, 6, ease, color, kit.Backdrop)
			kit.MarkArea(name+" at "+strconv.Itoa(widget.FrameNumber(s.Doc, s.frameOf(time))),
				kit.Around(at, kit.Px(5)))
		}
	}
}
