package motion

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/edits"
	"sinew/solver"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

const eventColor kit.Color = 0xc792eaff

// marker is an event on the ruler: a pole, and a flag with as much of its name as there is room for.
type marker struct {
	solver.Event
	// index is its place in the list, which stays the same through a drag.
	index int
	pole  float32
	flag  kit.Rect
	label string
}

// markers lays the flags out to the right of their poles, or to the left at the ruler's end. Those of one frame
// stand side by side.
func (e *eventEditor) markers(r widget.Ruler) (markers []marker) {
	for i, event := range e.list() {
		if e.inClip(event) {
			markers = append(markers, marker{Event: event, index: i, pole: r.X(event.Time), label: markerLabel(event)})
		}
	}
	slices.SortStableFunc(markers, func(a, b marker) int { return int(math.Round(float64(a.pole - b.pole))) })
	least, top, edge := kit.Px(7), r.Header().Max.Y, r.Area.Max.X+kit.Px(16)
	taken := r.Area.Min.X - least
	for i := range markers {
		m, room := &markers[i], edge
		var width float32
		kit.Small(func() { width = min(kit.TextWidth(m.label)+kit.Px(8), kit.Px(140)) })
		left := m.pole
		if i > 0 && markers[i-1].pole > m.pole-1 {
			left = taken
		}
		if next := slices.IndexFunc(markers[i:], func(o marker) bool { return o.pole >= m.pole+1 }); next > 0 {
			room = left + (markers[i+next].pole-left)/float32(next) - 1
		} else if left+width > edge && m.pole-width > taken {
			left = m.pole - width
		}
		m.flag = kit.RectAt(kit.XY(left, top), kit.XY(max(min(width, room-left), least), kit.Px(14)))
		taken = m.flag.Max.X + 1
	}
	return markers
}

// markerLabel shortens a footstep to the initials of its foot.
func markerLabel(event solver.Event) (label string) {
	parts := strings.Split(event.Name, "_")
	if !event.IsFootstep() || len(parts) == 1 {
		return event.Name
	}
	for _, part := range parts[1:] {
		for _, letter := range part {
			label += strings.ToUpper(string(letter))
			break
		}
	}
	return label
}

func (e *eventEditor) drawMarkers(r widget.Ruler) {
	for _, m := range e.markers(r) {
		color := eventColor
		if m.Event == e.chosen {
			color = kit.Chosen
		} else if m.IsFootstep() {
			color = kit.Good
		}
		plate, ink := color, kit.Backdrop
		if m.Origin != solver.FromRig && m.Event != e.chosen {
			plate, ink = kit.Well.Mix(color, 0.3), color
		}
		m.flag.Fill(plate)
		kit.Line(kit.XY(m.pole, m.flag.Min.Y), kit.XY(m.pole, r.Area.Max.Y-1), color, 1.5)
		if m.flag.Width() > kit.Px(12) {
			kit.Small(func() { kit.DrawText(m.flag.Inset(kit.Px(3), 0), 0.5, ink, m.label) })
		}
	}
}

func (e *eventEditor) handleMarkers(r widget.Ruler) {
	menu := false
	for _, m := range e.markers(r) {
		imgui.SetCursorScreenPos(m.flag.Min.Sub(kit.Size(2, 0)))
		imgui.InvisibleButtonV("##event"+strconv.Itoa(m.index), kit.XY(m.flag.Width()+kit.Px(2), m.flag.Height()),
			imgui.ButtonFlagsMouseButtonLeft|imgui.ButtonFlagsMouseButtonRight)
		kit.Mark("Event " + m.Name)
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			e.Hint = "Drag the event, with Shift between frames  ·  Double-click renames it  ·  Delete removes it"
		}
		switch {
		case imgui.IsItemActive() && imgui.IsMouseDown(imgui.MouseButtonRight):
			e.chosen = m.Event
		case imgui.IsItemDeactivated() && imgui.IsMouseReleased(imgui.MouseButtonRight):
			menu = true
		case imgui.IsItemActivated() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft):
			e.chosen = m.Event
			e.askForName()
		case imgui.IsItemActivated():
			e.grab(m.Event)
			e.Doc.Playback.SetPlaying(false)
			e.Doc.Playback.Seek(m.Time)
		case imgui.IsItemActive() && e.drag != nil && imgui.IsMouseDragging(imgui.MouseButtonLeft):
			e.dragMarker(r)
		case !imgui.IsItemActive():
			kit.Tooltip(m.Name, e.describe(m.Event))
		}
	}
	kit.MenuAtMouse("Event", menu, func() {
		e.Command("Rename event").MenuItem()
		e.Command("Delete event").MenuItem()
	})
	e.drawNameBox(r)
}

// dragMarker takes the playhead along, so that the pose is seen.
func (e *eventEditor) dragMarker(r widget.Ruler) {
	playback := &e.Doc.Playback
	time := r.Time(r.X(e.drag.Was.Time) + imgui.MouseDragDelta().X)
	if !imgui.CurrentIO().KeyShift() {
		time = min(playback.FrameTime(int(math.Round(playback.FrameAt(time)))), r.End)
	}
	e.chosen = e.drag.Move(time)
	playback.Seek(time)
}

func (e *eventEditor) drawNameBox(r widget.Ruler) {
	const name = "Event name"
	// A panel that takes the focus closes the box.
	opens, width := e.naming && !imgui.IsAnyMouseDown() && !e.PanelOpening("Timeline"), kit.Px(180)
	if opens {
		e.naming, e.namings = false, e.namings+1
	}
	if opens || imgui.IsPopupOpenStr(name) {
		corner := kit.XY(min(r.X(e.chosen.Time), r.Area.Max.X-width), r.Area.Min.Y-kit.Px(2))
		imgui.SetNextWindowPosV(corner, imgui.CondAlways, kit.XY(0, 1))
	}
	kit.MenuAtMouse(name, opens, func() {
		if opens {
			imgui.SetKeyboardFocusHere()
		}
		imgui.PushIDInt(e.namings)
		entered := kit.Input("Name", "Name", &e.typed, width)
		imgui.PopID()
		if imgui.IsItemDeactivatedAfterEdit() && e.chosen.Name != "" {
			e.chosen = edits.EditEvent(e.Doc, e.chosen).Rename(strings.TrimSpace(e.typed))
		}
		if entered {
			imgui.CloseCurrentPopup()
		}
	})
}
