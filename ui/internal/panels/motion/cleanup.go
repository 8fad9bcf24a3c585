package motion

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// cleanupEditor is the Clip panel's list of repairs, and their ranges on the timeline.
type cleanupEditor struct {
	*shell.Context
	cards widget.CardList
	// grabbed is the open repair as it was when a drag began.
	grabbed rig.Repair
}

type repairKind struct {
	kind        rig.RepairType
	title, help string
}

var repairKinds = []repairKind{
	{rig.Fill, "Fill", "Replace the frames by a curve through their neighbours."},
	{rig.RemoveSteps, "Remove steps", "Take out sudden jumps, and keep the motion between them."},
	{rig.Smooth, "Smooth", "Take out jitter, and keep impacts."},
	{rig.Unroll, "Unroll", "Unwind a bone's twist, and leave it pointing where it does."},
	{rig.Unflip, "Unflip", "Bring a knee or elbow back, while the foot or hand stays."},
	{rig.LockFoot, "Lock foot", "Hold a foot still on the floor. The hips do not move."},
	{rig.LiftFoot, "Lift foot", "Keep a foot out of the floor."},
	{rig.MatchTravel, "Match travel", "Move the root or the hips as far as the legs step."},
	{rig.CloseSeam, "Close seam", "Make a loop end in the pose and at the speed that it starts with."},
}

func installCleanup(clip *ClipPanel) {
	e := &cleanupEditor{Context: clip.Context, cards: widget.CardList{Open: -1}}
	clip.editors = append(clip.editors, func() { kit.Scope("Clean-up", e.draw) })
	e.AddRulerHandles(e.handleRange)
	e.AddRulerMarks(e.markRanges)
}

func (e *cleanupEditor) playsClip() bool {
	return e.Animated() && e.Doc.Playback.Mix() < 0 && e.Doc.Playback.Take() < 0
}

func (e *cleanupEditor) commit(change string, repairs []rig.Repair) {
	if change != "" {
		e.Doc.Keys.EditSettings(change, func(s *rig.ClipSettings) { s.Cleanup = rig.Copy(repairs) })
	}
}

func (e *cleanupEditor) grid() anim.FrameGrid {
	start, _ := e.Doc.Playback.Span()
	return anim.FrameGrid{Start: start, Rate: e.Doc.Playback.Rate()}
}

func (e *cleanupEditor) draw() {
	if !e.playsClip() {
		return
	}
	repairs := rig.Copy(e.Doc.Keys.Settings().Cleanup)
	add := kit.Button{
		Label: "Add repair", Icon: icons.ContentAdd,
		Help: "Mend the selected bones over the loop range, or else on this frame.",
	}
	kit.HeadingBefore("Clean-up", add.Measure())
	kit.ButtonMenu(add, func() {
		for _, k := range repairKinds {
			if (kit.MenuItem{Label: k.title, Help: k.help}).Chosen() {
				repairs = append(repairs, e.newRepair(k.kind))
				e.commit("Add repair", repairs)
				e.cards.Unfold(len(repairs) - 1)
			}
		}
	})
	if len(repairs) == 0 {
		return
	}
	change := ""
	listChange := widget.DrawCards(&e.cards, &repairs, "Repair", func(i int, r *rig.Repair) widget.Card {
		return e.card(i, r, &change)
	})
	e.commit(change+listChange, repairs)
	if (kit.Button{Label: "Compare with the source", Icon: icons.ActionViewModule}).Pressed() {
		e.Command("Before and after").Run()
	}
}

func (e *cleanupEditor) newRepair(kind rig.RepairType) rig.Repair {
	start := e.grid().Time(float64(e.grid().Nearest(e.Doc.Playback.Time())))
	end := start
	if e.Doc.Playback.HasLoopRange() {
		start, end = e.Doc.Playback.LoopRange()
	} else if slices.Contains([]rig.RepairType{rig.Smooth, rig.MatchTravel, rig.CloseSeam}, kind) {
		start, end = e.Doc.Playback.Span()
	}
	r := rig.NewRepair(kind, min(start, end), max(start, end))
	r.Bones = e.Doc.Selection.Names()
	return r
}

func (e *cleanupEditor) card(index int, r *rig.Repair, change *string) widget.Card {
	kind := repairKinds[slices.IndexFunc(repairKinds, func(k repairKind) bool { return k.kind == r.Type })]
	return widget.Card{
		Title: kind.title, Dim: !r.Enabled, ButtonsWidth: kit.IconsWidth(1),
		Detail: fmt.Sprintf("%d to %d  ·  %s",
			e.grid().Nearest(r.Start), e.grid().Nearest(r.End), strings.Join(r.Bones, ", ")),
		DrawButtons: func() {
			if verb := widget.MuteButton(!r.Enabled, "A muted repair is left out."); verb != "" {
				r.Enabled, *change = !r.Enabled, verb+" repair"
			}
		},
		Body: func() {
			start := r.Start
			if edit := e.Form().Edit(rig.Fields(r), "type", "enabled"); edit != "" {
				*change = edit
			}
			if r.Start != start { // the end that was not edited gives way
				r.End = max(r.Start, r.End)
			}
			r.Start = min(r.Start, r.End)
			kit.Paragraph(kit.Muted, e.describeChange(index, r))
		},
	}
}

func (e *cleanupEditor) describeChange(index int, r *rig.Repair) string {
	changes := e.Doc.Preview.Run().Motion().RepairChanges()
	switch {
	case len(r.Bones) == 0:
		return "Choose the bones to mend."
	case index >= len(changes) || changes[index].Node < 0:
		return "It changes nothing."
	}
	c := changes[index]
	return fmt.Sprintf("It turns a bone by up to %.1f°, and moves %s by %s on frame %d.", c.Angle/rig.Degree,
		e.Doc.Model().Skeleton.Label(c.Node), kit.Figure(c.Distance), e.grid().Nearest(c.Time))
}

// band is where a repair's frames are on the ruler, with room for a grip on each side.
func band(ruler widget.Ruler, r *rig.Repair) kit.Rect {
	x := func(time float64) float32 { return ruler.X(min(max(time, ruler.Start), ruler.End)) }
	return kit.Rect{
		Min: kit.XY(x(r.Start)-gripWidth(), ruler.Header().Max.Y), Max: kit.XY(x(r.End)+gripWidth(), ruler.Area.Max.Y),
	}
}

func gripWidth() float32 { return kit.Px(7) }

func (e *cleanupEditor) markRanges(ruler widget.Ruler) {
	if !e.playsClip() {
		return
	}
	for i, r := range e.Doc.Keys.Settings().Cleanup {
		area, color := band(ruler, &r), kit.Good
		if !r.Enabled {
			color = kit.Faint
		}
		if i != e.cards.Open {
			area.Inset(gripWidth()-kit.Px(2), 0).Fill(color.Alpha(0.25))
			continue
		}
		area.Fill(color.Alpha(0.45))
		for _, x := range [...]float32{area.Min.X + gripWidth()/2, area.Max.X - gripWidth()/2} {
			kit.Line(kit.XY(x, area.At(0, 0.2).Y), kit.XY(x, area.At(0, 0.8).Y), kit.Ink, 1.5)
		}
	}
}

// handleRange lets the open repair's range be dragged by either end, or by its middle.
func (e *cleanupEditor) handleRange(ruler widget.Ruler) {
	if !e.playsClip() {
		return
	}
	repairs := e.Doc.Keys.Settings().Cleanup
	if e.cards.Open < 0 || e.cards.Open >= len(repairs) {
		return
	}
	area, rate := band(ruler, &repairs[e.cards.Open]), e.Doc.Playback.Rate()
	zone := func(name string, left, right float32, moved func(by float64) (start, end float64)) {
		imgui.SetCursorScreenPos(kit.XY(left, area.Min.Y))
		imgui.InvisibleButton(name, kit.XY(max(right-left, 1), max(area.Height(), 1)))
		kit.Mark(name)
		if imgui.IsItemActivated() {
			e.grabbed = repairs[e.cards.Open]
		}
		if imgui.IsItemHovered() || imgui.IsItemActive() {
			imgui.SetMouseCursor(imgui.MouseCursorResizeEW)
			e.Hint = "Drag to change the frames that the repair mends"
		}
		if !imgui.IsItemActive() {
			return
		}
		frames := float64(imgui.MouseDragDelta().X/ruler.Area.Width()) * (ruler.End - ruler.Start) * rate
		start, end := moved(math.Round(frames) / rate)
		edited := slices.Clone(repairs)
		r := &edited[e.cards.Open]
		r.Start, r.End = rig.Round(start, rig.TimeDecimals), rig.Round(end, rig.TimeDecimals)
		if !rig.Same(edited, repairs) {
			e.commit("Change repair's frames", edited)
		}
	}
	was := &e.grabbed
	zone("Repair start", area.Min.X, area.Min.X+gripWidth(), func(by float64) (float64, float64) {
		return min(max(was.Start+by, ruler.Start), was.End), was.End
	})
	zone("Repair end", area.Max.X-gripWidth(), area.Max.X, func(by float64) (float64, float64) {
		return was.Start, max(min(was.End+by, ruler.End), was.Start)
	})
	zone("Repair range", area.Min.X+gripWidth(), area.Max.X-gripWidth(), func(by float64) (float64, float64) {
		by = min(max(by, ruler.Start-was.Start), ruler.End-was.End)
		return was.Start + by, was.End + by
	})
}
