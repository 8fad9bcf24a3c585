package timeline

import (
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// sheetGesture is a press of the left button among the keys.
type sheetGesture struct {
	active, dragged bool
	from            imgui.Vec2
	// A press on keys moves the selection with shift. One beside them draws a box, which adds to kept.
	hit    []app.KeyID
	shift  *app.KeyShift
	copied bool
	kept   []app.KeyID
}

func sheetRowHeight() float32 { return kit.Px(20) }

// body is where the keys are.
func (s *DopeSheet) body() kit.Rect {
	return kit.Rect{Min: s.Axis.Header().At(0, 1), Max: s.Axis.Area.Max}
}

// rowY returns the middle of a row. Row -1 sums up the others, and does not scroll.
func (s *DopeSheet) rowY(row int) float32 {
	y := s.body().Min.Y + (float32(row)+1.5)*sheetRowHeight()
	if row < 0 {
		return y
	}
	return y - s.scroll
}

// rowAt returns the row at a height, which may be past the last.
func (s *DopeSheet) rowAt(y float32) int {
	y -= s.body().Min.Y + sheetRowHeight()
	if y >= 0 {
		return int((y + s.scroll) / sheetRowHeight())
	}
	return -1
}

// keysWithin returns the keys of the rows that an area touches, between its sides.
func (s *DopeSheet) keysWithin(area kit.Rect) (ids []app.KeyID) {
	top, bottom := s.rowAt(area.Min.Y), s.rowAt(area.Max.Y)
	for i, row := range s.rows {
		for _, key := range row.keys {
			x := s.Axis.XOfTime(key.Time)
			if x >= area.Min.X && x <= area.Max.X && (top < 0 || top <= i && i <= bottom) {
				ids = append(ids, app.KeyID{Channel: row.channel, Time: key.Time})
			}
		}
	}
	return ids
}

// keysAt returns the key under a point, or on the summary row every key of that frame.
func (s *DopeSheet) keysAt(point imgui.Vec2) []app.KeyID {
	near := s.keysWithin(kit.Rect{Min: point, Max: point}.Inset(-kit.Px(7), 0))
	away := func(id app.KeyID) float64 { return math.Abs(float64(s.Axis.XOfTime(id.Time) - point.X)) }
	least := math.Inf(1)
	for _, id := range near {
		least = min(least, away(id))
	}
	return slices.DeleteFunc(near, func(id app.KeyID) bool { return away(id) > least+0.5 })
}

func (s *DopeSheet) drawRows(area kit.Rect) {
	names := kit.Rect{
		Min: area.Min.Add(kit.XY(0, widget.FrameAxisHeight())),
		Max: kit.XY(area.Min.X+min(kit.Px(170), area.Width()/3), area.Max.Y),
	}
	s.Axis.Place(s.Doc, kit.Rect{Min: kit.XY(names.Max.X+kit.Px(4), area.Min.Y), Max: area.Max})
	s.Axis.Scrub("Frames", s.Axis.Header())
	s.useNames(names)
	s.useKeys()
	hidden := max(float32(len(s.rows)+1)*sheetRowHeight()-names.Height(), 0)
	s.scroll = min(max(s.scroll, 0), hidden)

	s.gather() // with this frame's edits
	s.drawNames(names)
	s.Axis.Draw(func() {
		s.drawKeys()
		if body := s.body(); hidden > 0 {
			whole := hidden + body.Height()
			kit.Rect{
				Min: body.At(1, s.scroll/whole).Sub(kit.Size(4, 0)), Max: body.At(1, (s.scroll+body.Height())/whole),
			}.Fill(kit.Faint)
		}
	})
}

// useNames scrolls the rows, and selects one's bone and keys.
func (s *DopeSheet) useNames(area kit.Rect) {
	widget.AnyButton("Names", area)
	if !imgui.IsItemHovered() {
		return
	}
	s.scroll -= imgui.CurrentIO().MouseWheel() * 2 * sheetRowHeight()
	mouse := imgui.MousePos()
	index := s.rowAt(mouse.Y)
	if index >= 0 && index < len(s.rows) && slices.Contains(s.Doc.Keys.Index().Jumping, s.rows[index].channel) {
		kit.Tooltip(s.rows[index].label,
			"It does not end as it starts, so it jumps when the clip repeats. Close the loop mends that.")
	}
	if index >= len(s.rows) || !imgui.IsItemClicked() {
		return
	}
	s.Chosen = s.keysWithin(kit.Rect{Min: kit.XY(-math.MaxFloat32, mouse.Y), Max: kit.XY(math.MaxFloat32, mouse.Y)})
	if index < 0 {
		return
	}
	switch c := s.rows[index].channel; c.Kind {
	case app.NodeChannel:
		if node, found := s.Doc.Skeleton().Lookup(c.Name); found {
			widget.ClickBone(s.Doc, node, false)
		}
	case app.PropertyChannel:
		s.ShowPanel("Rig")
	case app.InfluenceChannel:
		s.Doc.Selection.SetStack(c.Stack)
		s.ShowConstraint(c.Constraint)
	}
}

func (s *DopeSheet) useKeys() {
	io, mouse := imgui.CurrentIO(), imgui.MousePos()
	widget.AnyButton("Keys", s.body())
	if s.Axis.Navigate() {
		s.scroll -= io.MouseDelta().Y
	}
	if imgui.IsItemHovered() {
		s.Hint = "Double-click to add a key  ·  Drag keys to move them, with Alt to copy  ·  Drag a box to select  " +
			"·  Right-click a key for its values"
		if io.KeyShift() {
			s.scroll -= io.MouseWheel() * 2 * sheetRowHeight()
		}
	}
	menu := false
	switch {
	case imgui.IsItemClicked():
		s.press(mouse)
	case s.gesture.active && imgui.IsMouseDown(imgui.MouseButtonLeft):
		s.drag(mouse)
	case s.gesture.active:
		if g := s.gesture; g.shift != nil && !g.dragged && !io.KeyShift() && !io.KeyCtrl() {
			s.Chosen = g.hit
		}
		s.gesture = sheetGesture{}
	case imgui.IsItemHovered() && imgui.IsMouseReleased(imgui.MouseButtonRight) &&
		io.MouseDragMaxDistanceSqr()[imgui.MouseButtonRight] < 25:
		hit := s.keysAt(mouse)
		menu = len(hit) > 0
		if menu && !s.allChosen(hit) {
			s.Chosen = hit
		}
	}
	kit.MenuAtMouse("Key menu", menu, s.drawKeyMenu)
}

func (s *DopeSheet) allChosen(ids []app.KeyID) bool {
	return len(s.chosenExcept(ids)) == len(s.Chosen)-len(ids)
}

func (s *DopeSheet) chosenExcept(ids []app.KeyID) []app.KeyID {
	except := app.KeySet(ids)
	return slices.DeleteFunc(slices.Clone(s.Chosen), func(id app.KeyID) bool { return except[id] })
}

func (s *DopeSheet) press(mouse imgui.Vec2) {
	io, hit := imgui.CurrentIO(), s.keysAt(mouse)
	adding := io.KeyShift() || io.KeyCtrl()
	switch {
	case imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) && !adding:
		s.doubleClick(mouse, hit)
		return
	case adding && len(hit) > 0 && s.allChosen(hit):
		s.Chosen = s.chosenExcept(hit)
		return
	case adding || len(hit) > 0 && s.allChosen(hit):
		s.Chosen = append(s.chosenExcept(hit), hit...)
	default:
		s.Chosen = slices.Clone(hit)
	}
	s.gesture = sheetGesture{active: true, from: mouse, hit: hit, copied: io.KeyAlt(), kept: slices.Clone(s.Chosen)}
	if len(hit) > 0 {
		s.gesture.shift = s.Doc.Keys.Shift(s.Chosen)
	}
}

// doubleClick goes to a key, or adds one: to every row, if it is on the summary.
func (s *DopeSheet) doubleClick(mouse imgui.Vec2, hit []app.KeyID) {
	if len(hit) > 0 {
		s.Doc.Playback.SetPlaying(false)
		s.Doc.Playback.Seek(hit[0].Time)
		return
	}
	frame, under := s.Axis.WholeFrame(mouse.X), s.rowAt(mouse.Y)
	var channels []app.Channel
	s.Chosen = nil
	for i, row := range s.rows {
		if under < 0 || i == under {
			channels = append(channels, row.channel)
			s.Chosen = append(s.Chosen, app.KeyID{Channel: row.channel, Time: s.Doc.Playback.FrameTime(frame)})
		}
	}
	s.Doc.Keys.Insert(frame, channels...)
}

func (s *DopeSheet) drag(mouse imgui.Vec2) {
	g := &s.gesture
	g.dragged = g.dragged || imgui.IsMouseDraggingV(imgui.MouseButtonLeft, kit.Px(3))
	switch {
	case !g.dragged || !imgui.IsMousePosValid():
	case imgui.IsKeyPressedBool(imgui.KeyEscape):
		s.Chosen = g.kept
		if g.shift != nil {
			g.shift.By(0, g.copied)
		}
		*g = sheetGesture{}
	case g.shift != nil:
		s.Chosen = g.shift.By(int(math.Round(s.Axis.Frame(mouse.X)-s.Axis.Frame(g.from.X))), g.copied)
	default:
		boxed := s.keysWithin(g.box())
		s.Chosen = g.kept
		s.Chosen = append(s.chosenExcept(boxed), boxed...)
	}
}

func (g *sheetGesture) box() kit.Rect {
	mouse := imgui.MousePos()
	return kit.Rect{
		Min: kit.XY(min(g.from.X, mouse.X), min(g.from.Y, mouse.Y)),
		Max: kit.XY(max(g.from.X, mouse.X), max(g.from.Y, mouse.Y)),
	}
}
