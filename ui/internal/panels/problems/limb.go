package problems

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/render"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/iktools"
	"sinew/solver/inspect"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/scene"
	"sinew/ui/internal/widget"
)

// visitedLimb returns the limb of the visited finding as it is now, while its stack is the current one.
func (p *problemsPanel) visitedLimb() (inspect.LimbPose, bool) {
	f := p.visited
	_, stopped := p.Doc.Mode.Breakpoint()
	if f == nil || f.Limb == nil || f.Stack != p.Doc.Selection.Stack() || stopped || !p.PanelOpen(problemsTitle) {
		return inspect.LimbPose{}, false
	}
	ref, _ := p.Doc.Preview.FindLimb(f.Stack, f.Constraint)
	return p.Doc.Preview.LimbPose(ref)
}

func (p *problemsPanel) frameVisited() {
	v := p.viewport
	if !p.HasSelection() {
		return
	}
	box := v.BoundsOf(p.Doc.Selection.Nodes())
	if l, ok := p.visitedLimb(); ok {
		box = box.With(l.Root).With(l.Knee).With(l.Tip)
		for _, point := range []anim.Vec3{l.Target, l.Pole} {
			if point.Dist(l.Root) < 3*l.Length { // a far one would leave the limb too small to see
				box = box.With(point)
			}
		}
	}
	v.Frame(box)
	v.Scene.Camera.Zoom(1.3)
}

// onLine returns the point of the line from a limb's root through its target that is nearest to the pole.
func onLine(l *inspect.LimbPose) anim.Vec3 {
	return l.Pole.Sub(l.Pole.Sub(l.Root).Reject(l.Target.Sub(l.Root).Unit()))
}

// addLimb draws what a flip is made of: the line from root to target, the pole's distance from it,
// and the bend plane that turns about it.
func (p *problemsPanel) addLimb(dst *render.Scene) {
	l, ok := p.visitedLimb()
	if !ok {
		return
	}
	overlay := &dst.Through
	defer scene.Edge(overlay, len(overlay.Lines))
	line, pole, plane := scene.GuideColors[inspect.GuideTarget],
		scene.GuideColors[inspect.GuidePole], scene.GuideColors[inspect.GuidePlane]
	out := l.Bend.Scale(l.Length / 2)
	corners := []anim.Vec3{l.Root, l.Root.Add(out), l.Tip.Add(out), l.Tip}
	fill := plane.Alpha(0.2).Scene()
	overlay.Triangles = append(overlay.Triangles,
		render.Triangle{
			A: corners[0], B: corners[1], C: corners[2], Color: fill,
		}, render.Triangle{A: corners[0], B: corners[2], C: corners[3], Color: fill})
	overlay.Polyline(corners, 1.5, plane.Scene())
	overlay.Lines = append(overlay.Lines, render.Line{From: l.Root, To: l.Target, Width: 2.5, Color: line.Scene()})
	overlay.Points = append(overlay.Points, render.Point{At: l.Root, Size: 8, Color: line.Scene()},
		render.Point{At: l.Target, Size: 10, Color: line.Scene()})
	if l.Pole != l.Root {
		scene.AddDashes(dst, render.Line{From: l.Root, To: onLine(&l), Width: 1.5, Color: line.Scene()})
		overlay.Lines = append(overlay.Lines,
			render.Line{From: onLine(&l), To: l.Pole, Width: 2.5, Color: pole.Scene()})
		overlay.Points = append(overlay.Points, render.Point{At: l.Pole, Size: 10, Color: pole.Scene()})
	}
}

// labelLimb names the parts that addLimb draws.
func (p *problemsPanel) labelLimb() (captured bool) {
	l, ok := p.visitedLimb()
	if !ok {
		return false
	}
	var taken []kit.Rect
	label := func(point anim.Vec3, role inspect.GuideRole, text string) {
		at, visible := p.viewport.OnScreen(point)
		if !visible {
			return
		}
		tag := kit.RectAt(at.Add(kit.Size(9, -9)), kit.XY(kit.TextWidth(text)+kit.Px(10), kit.Px(18)))
		for slices.ContainsFunc(taken, tag.Overlaps) {
			tag.Min.Y, tag.Max.Y = tag.Min.Y+kit.Px(4), tag.Max.Y+kit.Px(4)
		}
		taken = append(taken, tag)
		tag.Fill(kit.Backdrop.Alpha(0.75))
		kit.DrawText(tag, 0.5, scene.GuideColors[role], text)
	}
	kit.Small(func() {
		label(l.Root, inspect.GuideTarget, "root")
		label(l.Target, inspect.GuideTarget, "target")
		if l.Pole != l.Root {
			off := math.Atan2(l.Pole.Dist(onLine(&l)), l.Root.Dist(onLine(&l))) * 180 / math.Pi
			label(l.Pole, inspect.GuidePole, fmt.Sprintf("pole, %.0f° from the line", off))
		}
		label(l.Root.AddScaled(l.Bend, l.Length/2), inspect.GuidePlane, "bend plane")
	})
	return false
}

// plottedLimb returns the selection's limb, or else any.
func (p *problemsPanel) plottedLimb() (iktools.Ref, *inspect.Limb) {
	if ref, limb := p.Doc.Preview.FindLimb(p.Doc.Selection.Stack(), -1); limb != nil {
		return ref, limb
	}
	return p.Doc.Preview.FindLimb(-1, -1)
}

// lane is one measure of the plot.
type lane struct {
	name, unit, help string
	values           []float64
	// scale multiplies the values. The lane reaches at least top, and has a line at danger.
	scale, top, danger float64
	color              kit.Color
}

func lanesOf(s *check.Series, hasPole bool) []lane {
	clearance := lane{
		"Pole clearance", "°", "The angle between the pole and the line from root to target. Near 0 the limb flips.",
		s.Clearance, 1, 90, 10, scene.GuideColors[inspect.GuidePole],
	}
	if !hasPole {
		clearance.name, clearance.help = "Clearance",
			"With no pole: the angle between the target and straight behind the incoming pose. Near 0 the limb flips."
	}
	return []lane{
		{
			"Swivel", "°", "How far the bend plane turns about the line in one frame. A flip is a spike.",
			s.Swivel, 1, 30, 20, scene.GuideColors[inspect.GuidePlane],
		},
		{
			"Reach", "%", "The distance to the target, as a share of the limb's length. At 100 the limb is straight.",
			s.Reach, 100, 110, 100, scene.GuideColors[inspect.GuideTarget],
		},
		clearance,
	}
}

// drawPlot shows a limb's measures over the clip. Dragging in it scrubs.
func (p *problemsPanel) drawPlot(ref iktools.Ref, hasPole bool) {
	size := imgui.ContentRegionAvail()
	imgui.InvisibleButton("Lanes", kit.XY(max(size.X, kit.Px(60)), max(size.Y, kit.Px(90))))
	kit.Mark("Lanes")
	whole, hovered := kit.ItemRect(), imgui.IsItemHovered()
	r := widget.Ruler{Area: whole.Inset(kit.Px(6), 0)}
	r.Start, r.End = p.Doc.Playback.Span()
	p.scrubber.Scrub(p.Doc, r, &p.Hint)
	series := p.Checker.Plot(ref)
	if series == nil || len(series.Times) == 0 {
		whole.Fill(kit.Well)
		return
	}
	now, _ := slices.BinarySearch(series.Times, p.Doc.Playback.Time()-0.5/p.Doc.Playback.Rate())
	for i, l := range lanesOf(series, hasPole) {
		area := kit.Rect{Min: whole.At(0, float32(i)/3), Max: whole.At(1, float32(i+1)/3)}.Inset(0, kit.Px(1))
		area.Fill(kit.Well)
		r.Area.Min.Y, r.Area.Max.Y = area.Min.Y+kit.Px(18), area.Max.Y-kit.Px(3)
		p.shadeFindings(r, p.Doc.Skeleton().Label(ref.Node))
		l.draw(r, series.Times)
		heading := kit.Rect{Min: kit.XY(r.Area.Min.X, area.Min.Y), Max: r.Area.At(1, 0)}
		kit.Small(func() {
			reading := fmt.Sprintf("%s  %.0f%s", l.name, l.scale*l.values[min(now, len(l.values)-1)], l.unit)
			kit.DrawText(heading, 0, l.color, reading)
			kit.MarkArea(reading, heading)
			heading.Min.X += kit.TextWidth(reading) + kit.Px(12)
			if i == 0 {
				kit.DrawText(heading, 1, kit.Muted, p.Doc.Skeleton().Label(ref.Node))
			}
		})
		x := r.X(p.Doc.Playback.Time())
		kit.Line(kit.XY(x, r.Area.Min.Y), kit.XY(x, area.Max.Y), kit.Accent, 1.5)
		if hovered && area.Contains(imgui.MousePos()) {
			p.Hint = l.help
		}
	}
}

// shadeFindings tints the frames in which a bone has a finding.
func (p *problemsPanel) shadeFindings(r widget.Ruler, bone string) {
	p.eachInClip(func(f *check.Finding) {
		if f.Bone == bone {
			from, to := kit.XY(r.X(f.Start)-kit.Px(3), r.Area.Min.Y), kit.XY(r.X(f.End)+kit.Px(3), r.Area.Max.Y)
			imgui.WindowDrawList().AddRectFilled(from, to, widget.LookOf(f.Severity).Color.Alpha(0.18).Packed())
		}
	})
}

func (l lane) draw(r widget.Ruler, times []float64) {
	top := max(l.top, l.scale*slices.Max(l.values))
	y := func(value float64) float32 { return r.Area.Max.Y - r.Area.Height()*float32(value/top) }
	kit.Line(kit.XY(r.Area.Min.X, y(l.danger)), kit.XY(r.Area.Max.X, y(l.danger)), kit.Danger.Alpha(0.35), 1)
	list, path := imgui.WindowDrawList(), make([]imgui.Vec2, len(times))
	for i, time := range times {
		path[i] = kit.XY(r.X(time), y(l.scale*l.values[i]))
	}
	for _, point := range kit.Thin(path, r.Area.Min.X, r.Area.Max.X) {
		list.PathLineTo(point)
	}
	list.PathStrokeV(l.color.Packed(), 0, 1.5*kit.Px(1))
}
