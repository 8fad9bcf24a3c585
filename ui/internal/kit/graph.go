package kit

import (
	"math"
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
)

// Graph edits a curve over 0 to 1 by its handles.
type Graph struct {
	// Min and Max are the values at the bottom and the top.
	Min, Max float64
	Value    func(x float64) float64
	Handles  []Handle
	// Samples are where the curve is read, such as by each bone.
	Samples []Sample
	// Growable lets a press on the curve add a handle.
	Growable bool
}

// Handle is a point of a [Graph] that can be dragged.
type Handle struct {
	X, Y float64
	// Pinned handles move only up and down, and cannot be removed.
	Pinned bool
}

// Sample is a place along a [Graph], and what its tooltip says.
type Sample struct {
	X, Y  float64
	Label string
}

// GraphAction is what the user did to a handle.
type GraphAction uint8

// The actions. An added handle is to be inserted at the edit's index.
const (
	Untouched GraphAction = iota
	Moved
	Added
	Removed
)

// GraphEdit is a change to one handle. Y may lie outside the graph's range.
type GraphEdit struct {
	Action GraphAction
	Index  int
	X, Y   float64
}

// graphDrag is the drag in progress. The range is held still so that the handle follows the mouse.
type graphDrag struct {
	handle   int // -1 for none
	min, max float64
	grip     imgui.Vec2 // from the mouse to the handle
}

// plot is a graph at its place on screen.
type plot struct {
	Graph
	area Rect
}

func (p plot) point(x, y float64) imgui.Vec2 {
	return p.area.At(float32(x), float32(1-min(max(p.fraction(y), -0.04), 1.04)))
}

func (p plot) fraction(y float64) float64 { return (y - p.Min) / (p.Max - p.Min) }

// under returns the place on the graph at a point, rounded to what the eye can aim at.
func (p plot) under(point imgui.Vec2) (x, y float64) {
	x = float64((point.X - p.area.Min.X) / p.area.Width())
	y = p.Min + (p.Max-p.Min)*float64((p.area.Max.Y-point.Y)/p.area.Height())
	grain := math.Pow10(2 - int(math.Floor(math.Log10(p.Max-p.Min))))
	return math.Round(x*100) / 100, math.Round(y*grain) / grain
}

// PlotArea is the part of a [Graph] that its curve spans.
func PlotArea(whole Rect) Rect { return Rect{whole.Min.Add(Size(36, 12)), whole.Max.Sub(Size(12, 12))} }

// Edit draws the graph and reports what the user did. Handles are marked "Point 1" and so on.
func (g Graph) Edit(name string, size imgui.Vec2) (edit GraphEdit) {
	imgui.InvisibleButton(name, XY(max(size.X, Px(80)), max(size.Y, Px(50))))
	Mark(name)
	whole := ItemRect()
	p := plot{g, PlotArea(whole)}
	hot := -1
	switch drag := &shared.graph; {
	case imgui.IsItemActivated():
		edit = p.grab(drag)
		hot = drag.handle
	case imgui.IsItemActive():
		p.Min, p.Max, hot = drag.min, drag.max, drag.handle
		edit = p.drag(drag)
	case imgui.IsItemHovered():
		hot = p.handleAt(imgui.MousePos())
		if hot >= 0 && !g.Handles[hot].Pinned && imgui.IsMouseClickedBool(imgui.MouseButtonRight) {
			edit = GraphEdit{Action: Removed, Index: hot}
		}
		p.hint(hot)
	}
	whole.Fill(Well)
	p.drawScale(whole)
	p.drawCurve()
	named(name, func() { p.drawHandles(hot) })
	return edit
}

func (p plot) handleAt(mouse imgui.Vec2) int {
	nearest, reach := -1, Px(10)
	for i, handle := range p.Handles {
		if distance := Distance(p.point(handle.X, handle.Y), mouse); distance < reach {
			nearest, reach = i, distance
		}
	}
	return nearest
}

func (p plot) onCurve(mouse imgui.Vec2) bool {
	x, _ := p.under(mouse)
	return p.Growable && x > 0 && x < 1 && Distance(p.point(x, p.Value(x)), mouse) < Px(12)
}

func (p plot) grab(drag *graphDrag) GraphEdit {
	mouse := imgui.MousePos()
	*drag = graphDrag{handle: p.handleAt(mouse), min: p.Min, max: p.Max}
	if drag.handle >= 0 {
		handle := p.Handles[drag.handle]
		drag.grip = p.point(handle.X, handle.Y).Sub(mouse)
		return GraphEdit{}
	}
	if !p.onCurve(mouse) {
		return GraphEdit{}
	}
	x, y := p.under(mouse)
	for drag.handle = 0; drag.handle < len(p.Handles)-1 && p.Handles[drag.handle].X < x; {
		drag.handle++
	}
	return GraphEdit{Added, drag.handle, x, y}
}

func (p plot) drag(drag *graphDrag) GraphEdit {
	i := drag.handle
	if i < 0 || i >= len(p.Handles) || !imgui.IsMouseDraggingV(imgui.MouseButtonLeft, 1) || !imgui.IsMousePosValid() {
		return GraphEdit{}
	}
	x, y := p.under(imgui.MousePos().Add(drag.grip))
	const gap = 0.01
	if p.Handles[i].Pinned || i == 0 || i == len(p.Handles)-1 || p.Handles[i+1].X-p.Handles[i-1].X < 2*gap {
		x = p.Handles[i].X
	} else {
		x = math.Round(100*min(max(x, p.Handles[i-1].X+gap), p.Handles[i+1].X-gap)) / 100
	}
	ShowTooltip(Figure(p.Handles[i].Y))
	return GraphEdit{Moved, i, x, y}
}

// hint says what is under the mouse.
func (p plot) hint(hot int) {
	mouse := imgui.MousePos()
	advice := ""
	switch {
	case hot >= 0 && !p.Handles[hot].Pinned:
		advice = "Right-click to remove this point."
	case hot < 0 && p.onCurve(mouse):
		advice = "Drag to add a point."
	}
	if hot >= 0 || advice != "" {
		imgui.SetMouseCursor(imgui.MouseCursorHand)
	}
	label, nearest := "", Px(14)
	for _, sample := range p.Samples {
		if distance := Distance(p.point(sample.X, sample.Y), XY(mouse.X, p.point(0, sample.Y).Y)); distance < nearest {
			label, nearest = sample.Label, distance
		}
	}
	Tooltip(label, advice)
}

func (p plot) drawScale(whole Rect) {
	for _, sample := range p.Samples {
		Line(p.area.At(float32(sample.X), 0), p.area.At(float32(sample.X), 1), White.Alpha(0.05), 1)
	}
	Small(func() {
		for _, fraction := range [...]float64{0, 0.5, 1} {
			left := p.area.At(0, float32(1-fraction))
			Line(left, p.area.At(1, float32(1-fraction)), White.Alpha(0.09), 1)
			DrawText(Rect{XY(whole.Min.X, left.Y), left.Sub(Size(8, 0))},
				1, Muted, Figure(p.Min+fraction*(p.Max-p.Min)))
		}
	})
}

func (p plot) drawCurve() {
	const segments = 64
	list := imgui.WindowDrawList()
	for i := range segments {
		x0, x1 := float64(i)/segments, float64(i+1)/segments
		y0, y1 := p.Value(x0), p.Value(x1)
		from, to, color := p.point(x0, y0), p.point(x1, y1), Heat(p.fraction(y0))
		top, bottom := color.Alpha(0.16).Packed(), color.Alpha(0.02).Packed()
		list.AddRectFilledMultiColor(XY(from.X, (from.Y+to.Y)/2), XY(to.X, p.area.Max.Y), top, top, bottom, bottom)
		Line(from, to, color, 2)
	}
	for _, sample := range p.Samples {
		Dot(p.point(sample.X, sample.Y), Heat(p.fraction(sample.Y)), 3.5)
	}
}

func (p plot) drawHandles(hot int) {
	for i, handle := range p.Handles {
		at, color := p.point(handle.X, handle.Y), White
		if i == hot {
			color = Chosen
		}
		Dot(at, color, 6)
		Dot(at, Well, 4)
		Dot(at, Heat(p.fraction(handle.Y)), 2.5)
		MarkArea("Point "+strconv.Itoa(i+1), Around(at, Px(6)))
	}
	middle := p.point(0.5, p.Value(0.5))
	MarkArea("Middle", Around(middle, Px(6)))
}
