package rigging

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/solver"
	"sinew/ui/internal/kit"
)

// contributionWidth is the room that drawContribution takes in a card's title.
func contributionWidth() float32 { return kit.Px(42) }

// drawContribution shows how much a constraint does now. A click shows the pose just after it.
func (p *StackPanel) drawContribution(index int) {
	figure, detail := "", ""
	if all := p.Doc.Preview.Contributions(); index < len(all) {
		figure, detail = describeContribution(&all[index], p.Draft.Stacks[p.Focus.Stack].Bones, p.Doc.Skeleton().Size())
	}
	count, stopped := p.Doc.Mode.Breakpoint()
	here := stopped && count == index+1
	pressed := imgui.InvisibleButton("Contribution", kit.XY(contributionWidth()-kit.Px(2), kit.EntryHeight()))
	kit.MarkShowing("Contribution", figure)
	ground, ink := kit.Black.Alpha(0.25), kit.Muted
	if here {
		ground, ink = kit.Warning, kit.Backdrop
	} else if imgui.IsItemHovered() {
		ground, ink = kit.White.Alpha(0.12), kit.Ink
	}
	area := kit.ItemRect().Inset(0, kit.Px(2))
	if figure != "" || here { // there is none while shaking or driving
		area.Fill(ground)
	}
	kit.Small(func() { kit.DrawText(area, 0.5, ink, figure) })
	kit.Tooltip(detail,
		"Click to see the pose just after this constraint. Page Up and Page Down step through the stack.")
	if pressed && here {
		p.Doc.Mode.ClearBreakpoint()
	} else if pressed {
		p.Doc.Mode.StopAfter(index + 1)
	}
	kit.Beside()
}

// describeContribution returns a short figure, in degrees unless it only moves or scales, and a sentence.
func describeContribution(c *solver.Contribution, bones []string, size float64) (figure, detail string) {
	var parts []string
	if c.Growth > 0.005 {
		figure, parts = fmt.Sprintf("%.0f%%", min(100*c.Growth, 999)),
			append(parts, fmt.Sprintf("scales by up to %.0f%%", 100*c.Growth))
	}
	if c.Shift > size/5000 {
		digits := int(max(0, 2-math.Floor(math.Log10(size))))
		figure, parts = fmt.Sprintf("%.*f", digits, c.Shift),
			append(parts, "moves by up to "+kit.Figure(c.Shift)+" units")
	}
	if most := c.Most(); most >= 0.05 {
		turn := fmt.Sprintf("turns by up to %.1f°", most)
		if at := slices.Index(c.Degrees, most); len(bones) > 1 && at < len(bones) {
			turn += " (" + bones[at] + ")"
		}
		figure, parts = fmt.Sprintf("%.0f°", most), append(parts, turn)
		if most < 9.95 {
			figure = fmt.Sprintf("%.1f°", most)
		}
	}
	if len(parts) == 0 {
		return "0°", "On this frame it changes nothing."
	}
	slices.Reverse(parts)
	return figure, "On this frame it " + strings.Join(parts, ", and ") + "."
}
