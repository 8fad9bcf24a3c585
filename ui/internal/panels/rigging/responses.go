package rigging

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/solver/inspect"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// responseMeter shows how much each bone lags and overshoots, under the falloff's graph.
type responseMeter struct {
	*shell.Context
	measured app.Responses
}

// reading is a bone's response, and how far across the graph the bone is.
type reading struct {
	inspect.Response
	bone string
	x    float32
}

// readings returns those of a form's bones that are simulated, from left to right.
func (m *responseMeter) readings(f *form.Form, evenly bool) (readings []reading) {
	measured := m.measured.Keep(m.Doc, imgui.IsMouseDown(imgui.MouseButtonLeft))
	for i, bone := range f.Bones {
		if node, found := m.Doc.Skeleton().Lookup(bone); found {
			bone = m.Doc.Skeleton().Label(node)
		}
		x := f.Places[i].Position
		if evenly {
			x = float64(i) / float64(max(len(f.Bones)-1, 1))
		}
		if response, known := measured[bone]; known {
			readings = append(readings, reading{response, bone, float32(x)})
		}
	}
	slices.SortStableFunc(readings, func(a, b reading) int { return cmp.Compare(a.x, b.x) })
	return readings
}

func responsesHeight() float32 { return kit.Px(30) }

// draw lines the figures up with the graph's bones, leaving out those that there is no room for.
func (m *responseMeter) draw(readings []reading) {
	imgui.SetCursorPosY(imgui.CursorPosY() - imgui.CurrentStyle().ItemSpacing().Y)
	imgui.InvisibleButton("Responses", kit.XY(max(imgui.ContentRegionAvail().X, 1), responsesHeight()))
	kit.Mark("Responses")
	whole := kit.ItemRect().Inset(0, kit.Px(1))
	plot, half := kit.PlotArea(whole), kit.Px(17)
	place := func(r reading) float32 { return plot.At(r.x, 0).X }
	row := func(index int, left, right float32, align float32, color kit.Color, text string) {
		top := whole.Min.Y + kit.Px(2) + float32(index)*kit.Px(14)
		kit.DrawText(kit.Rect{Min: kit.XY(left, top), Max: kit.XY(right, top+kit.Px(14))}, align, color, text)
	}
	kit.Small(func() {
		row(0, whole.Min.X, plot.Min.X, 0, kit.Muted, "lag")
		row(1, whole.Min.X, plot.Min.X, 0, kit.Muted, "over")
		free := whole.Max.X + half
		for _, r := range slices.Backward(readings) { // the tip matters most
			x := min(max(place(r), plot.Min.X+kit.Px(4)), whole.Max.X-half+kit.Px(4))
			if x+half > free {
				continue
			}
			free = x - half + kit.Px(2)
			row(0, x-2*half, x+2*half, 0.5, kit.Ink, fmt.Sprintf("%.1ff", r.Lag*m.Doc.Playback.Rate()))
			row(1, x-2*half, x+2*half, 0.5, kit.Ink, fmt.Sprintf("%.0f%%", 100*r.Overshoot))
		}
	})
	if imgui.IsItemHovered() {
		away := func(r reading) float64 { return math.Abs(float64(place(r) - imgui.MousePos().X)) }
		r := slices.MinFunc(readings, func(a, b reading) int { return cmp.Compare(away(a), away(b)) })
		kit.Tooltip(fmt.Sprintf("%s lags by %.1f frames, overshoots by %.0f%% and settles in %.2f s.",
			r.bone, r.Lag*m.Doc.Playback.Rate(), 100*r.Overshoot, r.Settle),
			"Lag is measured by swaying the base of the chain once a second, and the others by moving it suddenly. "+
				"Wind, colliders, a spring's gravity and a clip's overrides are left out.")
	}
}
