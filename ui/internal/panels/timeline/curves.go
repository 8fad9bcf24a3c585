package timeline

import (
	"math"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/solver/anim"
	"sinew/ui/internal/gizmo"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// CurveView overlays the active bone's source, solved and reduced motion.
type CurveView struct {
	*shell.Context
	axis   widget.FrameAxis
	path   anim.Path
	hidden [3]bool // by axis

	Plot app.CurvePlot
}

// InstallCurves adds the Curves panel.
func InstallCurves(sh *shell.Context) *CurveView {
	v := &CurveView{}
	sh.OnOpen(func() { *v = CurveView{Context: sh, path: anim.Rotation} })
	sh.AddPanel(shell.Panel{Title: "Curves", Dock: shell.DockLower, Optional: true, Draw: v.draw})
	sh.AddCommands("Pose",
		shell.Command{Name: "Show dope sheet", Run: func() { sh.ShowPanel(shell.DopeSheetTitle) }},
		shell.Command{
			Name: "Show curves", Help: "The selected bone before the rig, after it, and as it will be exported.",
			Run: func() { sh.ShowPanel("Curves") },
		},
	)
	return v
}

func (v *CurveView) draw() {
	switch {
	case !v.Animated():
		kit.Empty(icons.ActionTimeline, "No clips", "The model has no motion to plot.")
		return
	case !v.HasSelection():
		kit.Empty(icons.ActionTimeline, "Select a bone",
			"See its motion before the rig, after it, and as it will be exported.")
		return
	}
	v.drawChoices()
	v.Plot.Keep(v.Doc, v.path, imgui.IsMouseDown(imgui.MouseButtonLeft))
	v.drawLegend()
	size := imgui.ContentRegionAvail()
	if size.X < kit.Px(120) || size.Y < kit.Px(40) {
		return
	}
	area := kit.RectAt(imgui.CursorScreenPos(), size)
	v.axis.Place(v.Doc, kit.Rect{Min: area.Min.Add(kit.Size(54, 0)), Max: area.Max})
	v.axis.Scrub("Graph", v.axis.Area)
	if imgui.IsItemHovered() {
		v.Hint = "Drag to scrub  ·  Wheel to zoom  ·  Right drag to pan"
	}
	v.drawGraph(area.Min.X)
}

func (v *CurveView) drawChoices() {
	if path := int(v.path); kit.Choice("Property", []string{"Translation", "Rotation", "Scale"}, &path, kit.Px(104)) {
		v.path = anim.Path(path)
	}
	kit.Tooltip(v.Doc.Skeleton().Label(v.Doc.Selection.Active())+", in its parent's space.",
		"Rotation is XYZ Euler angles from its rest.")
	for axis := range v.hidden {
		kit.Beside()
		if kit.Segment("XYZ"[axis:axis+1], !v.hidden[axis], kit.Px(26)) {
			v.hidden[axis] = !v.hidden[axis]
		}
		kit.Line(kit.ItemRect().At(0.2, 0.9), kit.ItemRect().At(0.8, 0.9), gizmo.AxisColor(axis), 2)
	}
}

// curveStyle is how one stage of the motion is drawn, in its axis's colour.
type curveStyle struct {
	width, opacity float32
	dashed         bool
}

var (
	sourceStyle  = curveStyle{width: 1.2, opacity: 0.75, dashed: true}
	solvedStyle  = curveStyle{width: 4, opacity: 0.38}
	reducedStyle = curveStyle{width: 1.2, opacity: 1}
)

// stroke draws a path that runs from left to right.
func (s curveStyle) stroke(points []imgui.Vec2, color kit.Color) {
	list, dash := imgui.WindowDrawList(), kit.Px(4)
	finish := func() { list.PathStrokeV(color.Alpha(s.opacity).Packed(), 0, s.width*kit.Px(10)/10) }
	var traveled float32
	for i, point := range points {
		if i > 0 {
			traveled += kit.Distance(points[i-1], point)
		}
		list.PathLineTo(point)
		if s.dashed && int(traveled/dash)%2 == 1 {
			finish()
		}
	}
	finish()
}

func drawReducedKey(at imgui.Vec2, color kit.Color) {
	kit.Dot(at, kit.Well, 3.8)
	kit.Dot(at, color.Mix(kit.White, 0.35), 2.8)
}

func (v *CurveView) drawLegend() {
	reduced, why := "Reduced, "+words.Count(len(v.Plot.Curves.Keys), "key", "keys"),
		"What the exported keys play as, with the export's settings. The dots are the keys."
	switch other, _ := v.Doc.Playback.Blend(); {
	case v.Doc.IsControl(v.Doc.Selection.Active()) || other >= 0:
		reduced, why = "Not exported", "Controls and the timeline's blend are never exported."
	case v.Plot.Err != nil:
		reduced, why = "Cannot be baked", v.Plot.Err.Error()
	case v.Plot.Abandoned():
		reduced = "Not reduced"
	case len(v.Plot.Curves.Reduced) == 0:
		reduced = "Reducing…"
	}
	entry := func(style curveStyle, label, help string) {
		imgui.SameLineV(0, kit.Px(12))
		if imgui.ContentRegionAvail().X < kit.TextWidth(label)+kit.Px(24) {
			imgui.NewLine()
		}
		imgui.Dummy(kit.XY(kit.Px(20), imgui.FrameHeight()))
		var points []imgui.Vec2
		for i := range 11 {
			points = append(points, kit.ItemRect().At(float32(i)/10, 0.5))
		}
		style.stroke(points, kit.Ink)
		if style == reducedStyle {
			drawReducedKey(points[5], kit.Ink)
		}
		imgui.SameLineV(0, kit.Px(4))
		kit.Caption(kit.Muted, label)
		kit.Tooltip(help)
	}
	entry(sourceStyle, "Source", "The clip, before the stacks.")
	entry(solvedStyle, "Solved", "After the stacks and your keys.")
	entry(reducedStyle, reduced, why)
	if label := v.Doc.Skeleton().Label(v.Doc.Selection.Active()); kit.ItemRect().Max.X+
		kit.TextWidth(label)+kit.Px(24) < imgui.WindowPos().X+imgui.WindowWidth() {
		imgui.SameLine()
		kit.RightText(kit.Ink, label)
	}
}

// valueRange returns the values that the graph spans.
func (v *CurveView) valueRange() (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, curve := range [...][]app.CurvePoint{v.Plot.Curves.Source, v.Plot.Curves.Solved, v.Plot.Curves.Reduced} {
		for _, point := range curve {
			for axis, value := range point.Value.Array() {
				if !v.hidden[axis] {
					low, high = min(low, value), max(high, value)
				}
			}
		}
	}
	if !(low <= high) {
		return -1, 1
	}
	// A still curve is not magnified until its rounding errors show.
	margin := max((high-low)*0.08, max(-low, high)*0.01, 1e-6)
	if v.path == anim.Rotation {
		margin = max(margin, 0.5)
	}
	return low - margin, high + margin
}

// drawGraph draws the curves, with their scale from left to the axis.
func (v *CurveView) drawGraph(left float32) {
	low, high := v.valueRange()
	body := kit.Rect{Min: v.axis.Header().At(0, 1), Max: v.axis.Area.Max}
	y := func(value float64) float32 { return body.At(0, float32((high-value)/(high-low))).Y }
	step, unit := widget.RoundStep((high-low)*float64(kit.Px(20)/body.Height())), ""
	if v.path == anim.Rotation {
		unit = "°"
	}
	var levels []float32
	kit.Small(func() {
		for i := math.Ceil(low / step); i*step < high; i++ {
			levels = append(levels, y(i*step))
			kit.DrawText(kit.Rect{Min: kit.XY(left, y(i*step)), Max: kit.XY(body.Min.X-kit.Px(5), y(i*step))},
				1, kit.Muted, kit.Figure(i*step+0)+unit)
		}
	})
	onScreen := func(curve []app.CurvePoint, axis int) (points []imgui.Vec2) {
		for _, point := range curve {
			points = append(points, kit.XY(v.axis.XOfTime(point.Time), y(point.Value.Array()[axis])))
		}
		return kit.Thin(points, body.Min.X, body.Max.X)
	}
	v.axis.Draw(func() {
		for _, level := range levels {
			kit.Line(kit.XY(body.Min.X, level), kit.XY(body.Max.X, level), kit.White.Alpha(0.06), 1)
		}
		for axis, hidden := range v.hidden {
			if color := gizmo.AxisColor(axis); !hidden {
				sourceStyle.stroke(onScreen(v.Plot.Curves.Source, axis), color)
				solvedStyle.stroke(onScreen(v.Plot.Curves.Solved, axis), color)
				reducedStyle.stroke(onScreen(v.Plot.Curves.Reduced, axis), color)
				keys := onScreen(v.Plot.Curves.Keys, axis)
				if float32(len(keys)) < body.Width()/2 { // more would hide the curves
					for _, at := range keys {
						drawReducedKey(at, color)
					}
				}
			}
		}
	})
}
