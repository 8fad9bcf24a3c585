package motion

import (
	"fmt"
	"math"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/words"
	"sinew/solver/inspect"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// stripsPanel is a sequence's strips on a timeline, in two lanes so that crossfades can be seen.
type stripsPanel struct {
	*shell.Context
	scrubber widget.Scrubber
	// seconds is how much time it spans. It holds still during a drag, as do the times in grabbed.
	seconds  float64
	dragging bool
	grabbed  []inspect.StripTime
	shownFor string // the mix that last brought it forward
}

// InstallStrips adds the Sequence panel.
func InstallStrips(sh *shell.Context) {
	p := &stripsPanel{Context: sh}
	sh.AddPanel(shell.Panel{Title: "Sequence", Dock: shell.DockLower, Optional: true, Draw: p.draw})
	sh.OnFrame(func() {
		name := ""
		if index := sh.Doc.Playback.Mix(); index >= 0 && len(sh.Doc.Rig().Mixes[index].Sequence) > 0 {
			name = sh.Doc.Rig().Mixes[index].Name
		}
		switch name {
		case p.shownFor:
		case "":
			sh.HidePanel("Sequence")
		default:
			sh.ShowPanel("Sequence")
		}
		p.shownFor = name
	})
}

func (p *stripsPanel) draw() {
	index, times := p.Doc.Playback.Mix(), p.Doc.Preview.Strips()
	if index < 0 || len(times) == 0 {
		kit.Empty(icons.AVPlaylistPlay, "No sequence is playing", "Start one with New mix, under the list of clips.")
		return
	}
	mix := &p.Draft.Mixes[index]
	if len(times) != len(mix.Sequence) { // the edit is still being solved
		return
	}
	p.dragging = p.dragging && imgui.IsMouseDown(imgui.MouseButtonLeft)
	if !p.dragging {
		p.seconds = 1.15 * times[len(times)-1].End
	}
	size := imgui.ContentRegionAvail()
	whole := kit.RectAt(imgui.CursorScreenPos(), kit.XY(max(size.X, kit.Px(60)), max(size.Y, kit.Px(70))))
	r := widget.Ruler{Area: whole.Inset(kit.Px(18), 0), End: max(p.seconds, 0.1)}
	imgui.SetNextItemAllowOverlap()
	imgui.InvisibleButton("Ruler", whole.Max.Sub(whole.Min))
	kit.Mark("Ruler")
	p.scrubber.Scrub(p.Doc, r, &p.Hint)
	whole.Fill(kit.Well)
	r.DrawFrames(p.Doc.Playback.Rate(), widget.Playhead{})

	lane := min((whole.Height()-kit.Px(30))/2, kit.Px(44))
	for i, time := range times {
		top := whole.Min.Y + kit.Px(24) + float32(i%2)*lane
		area := kit.Rect{
			Min: kit.XY(r.X(time.Start), top),
			Max: kit.XY(max(r.X(time.End), r.X(time.Start)+kit.Px(18)), top+lane-kit.Px(4)),
		}
		kit.Scope(fmt.Sprint("Strip ", i+1), func() {
			paintStrip(area, r.X(time.Start+time.Crossfade), words.ShortName(mix.Sequence[i].Clip))
			p.handleStrip(mix, i, area, r, times)
		})
	}
	x := r.X(p.Doc.Playback.Time())
	kit.Line(kit.XY(x, whole.Min.Y), kit.XY(x, whole.Max.Y), kit.Accent, 2)
}

func paintStrip(area kit.Rect, faded float32, name string) {
	area.Fill(kit.Card.Mix(kit.Accent, 0.45))
	if faded > area.Min.X {
		imgui.WindowDrawList().AddTriangleFilled(area.Min,
			kit.XY(faded, area.Min.Y), area.At(0, 1), kit.Well.Alpha(0.6).Packed())
	}
	for _, x := range [...]float32{area.Min.X + kit.Px(3), area.Max.X - kit.Px(4)} {
		kit.Line(kit.XY(x, area.At(0, 0.3).Y), kit.XY(x, area.At(0, 0.7).Y), kit.Ink.Alpha(0.6), 1.5)
	}
	kit.DrawText(area.Inset(kit.Px(8), 0), 0.5, kit.White, name)
}

// handleStrip lets a strip's left edge set its crossfade, its right edge its length, and its middle its place.
func (p *stripsPanel) handleStrip(mix *rig.Mix, index int, area kit.Rect, r widget.Ruler, times []inspect.StripTime) {
	grip, strip := min(kit.Px(8), area.Width()/3), &mix.Sequence[index]
	zone := func(name string, left, right float32, cursor imgui.MouseCursor, help string) (by float64, active bool) {
		imgui.SetCursorScreenPos(kit.XY(left, area.Min.Y))
		imgui.InvisibleButton(name, kit.XY(right-left, area.Height()))
		kit.Mark(name)
		if imgui.IsItemActivated() {
			p.dragging, p.grabbed = true, times
		}
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			imgui.SetMouseCursor(cursor)
			p.Hint = help
		}
		pixels := imgui.MouseDragDelta().X
		return float64(pixels/r.Area.Width()) * r.End, imgui.IsItemActive() &&
			pixels != 0 && len(p.grabbed) == len(times)
	}
	onFrames := func(seconds, least, most float64) float64 {
		rate := p.Doc.Playback.Rate()
		return math.Round(min(max(math.Round(seconds*rate)/rate, least), most)*1e4) / 1e4
	}
	if by, active := zone("Start", area.Min.X, area.Min.X+grip,
		imgui.MouseCursorResizeEW, "Drag to set the crossfade"); active && index > 0 {
		strip.Crossfade = onFrames(p.grabbed[index].Crossfade-by, 0, 60)
		p.Commit("Change crossfade")
	}
	if by, active := zone("End", area.Max.X-grip, area.Max.X,
		imgui.MouseCursorResizeEW, "Drag to set the length"); active {
		strip.Length = onFrames(p.grabbed[index].End-p.grabbed[index].Start+by, 1/p.Doc.Playback.Rate(), 3600)
		p.Commit("Change length")
	}
	_, active := zone("Middle", area.Min.X+grip, area.Max.X-grip,
		imgui.MouseCursorHand, "Drag onto another strip to reorder")
	dropped := imgui.IsItemDeactivated()
	if !active && !dropped {
		return
	}
	at := r.Time(imgui.MousePos().X)
	to := slices.IndexFunc(times, func(t inspect.StripTime) bool { return at < t.End })
	if to < 0 {
		to = len(times) - 1
	}
	switch {
	case to == index || area.Contains(imgui.MousePos()):
	case dropped:
		mix.Sequence = widget.Moved(mix.Sequence, index, to)
		p.Commit("Move strip")
	default:
		x := r.X(times[to].Start)
		if to > index {
			x = r.X(times[to].End)
		}
		kit.Line(kit.XY(x, r.Area.Min.Y), kit.XY(x, r.Area.Max.Y), kit.Chosen, 3)
	}
}
