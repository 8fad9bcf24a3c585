// Package problems lists what the checks find, and leads to each finding.
package problems

import (
	"fmt"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/solver/check"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
	"sinew/ui/internal/widget"
)

const problemsTitle = "Problems"

// problemsPanel lists what the checks find, and leads to each finding.
type problemsPanel struct {
	*shell.Context
	viewport *viewport.Viewport
	scrubber widget.Scrubber
	sunk     sunkPaint
	hidden   map[check.Severity]bool

	// visited is a copy of the finding last gone to, or nil. It outlasts the finding's fix.
	visited *check.Finding
	// unframed is set until the camera has been moved to it, and reveal until the list has.
	unframed, reveal bool
}

// Install adds the Problems panel, its count in the status bar and its marks on the ruler.
func Install(sh *shell.Context, v *viewport.Viewport) {
	p := &problemsPanel{Context: sh, viewport: v, hidden: map[check.Severity]bool{}}
	sh.AddStatusItem(p.drawCount)
	sh.AddPanel(shell.Panel{Title: problemsTitle, Dock: shell.DockLower, Optional: true, Draw: p.draw})
	sh.OnOpen(func() { p.visited, p.unframed = nil, false })
	sh.OnFrame(p.update)
	sh.AddRulerMarks(p.markFindings)

	v.AddOverlay(p.addLimb)
	v.AddOverlay(p.addSunkSkin)
	v.AddTool(viewport.PriorityNotice, p.labelLimb)

	some := func() bool { return len(p.listed()) > 0 }
	sh.AddCommands("Rig",
		shell.Command{
			Name: "Next problem", Keys: shell.Keys(imgui.KeyF8), Enabled: some, Run: func() { p.visitNext(1) },
		},
		shell.Command{
			Name: "Previous problem", Keys: shell.Keys(imgui.ModShift | imgui.KeyF8),
			Enabled: some, Run: func() { p.visitNext(-1) },
		},
		shell.Command{
			Name: "Fix all problems", Enabled: p.Checker.CanFixAll, Run: p.Checker.FixAll,
			Help: "Apply fixes for errors and warnings, worst first, as one step that can be undone.",
		},
	)
}

func (p *problemsPanel) update() {
	p.Checker.Update(imgui.IsMouseDragging(imgui.MouseButtonLeft) ||
		imgui.IsMouseDragging(imgui.MouseButtonMiddle) || imgui.IsMouseDragging(imgui.MouseButtonRight))
	if p.unframed && !p.Doc.Preview.Solving() && !p.PanelOpening(problemsTitle) { // opening it reshapes the viewport
		p.unframed = false
		p.frameVisited()
	}
}

// listed returns the findings that the filters let through.
func (p *problemsPanel) listed() (findings []*check.Finding) {
	all := p.Checker.Findings()
	for i := range all {
		if !p.hidden[all[i].Severity] {
			findings = append(findings, &all[i])
		}
	}
	return findings
}

func (p *problemsPanel) isVisited(f *check.Finding) bool {
	v := p.visited
	return v != nil && v.Code == f.Code && v.Bone == f.Bone && v.Clip == f.Clip && v.Stack == f.Stack &&
		v.Constraint == f.Constraint && v.First <= f.Last && f.First <= v.Last
}

// visit goes to a finding's frame and bone, and opens the constraint at fault.
func (p *problemsPanel) visit(f *check.Finding) {
	p.Doc.GoTo(f)
	p.viewport.EndComparison()
	p.visited, p.unframed, p.reveal = new(*f), f.Bone != "", true
	if f.Stack >= 0 && f.Stack == p.Doc.Selection.Stack() {
		p.ShowConstraint(f.Constraint)
	}
}

func (p *problemsPanel) visitNext(by int) {
	listed := p.listed()
	at := slices.IndexFunc(listed, p.isVisited)
	if at < 0 && by < 0 {
		at = 0
	}
	p.ShowPanel(problemsTitle)
	p.visit(listed[(at+by+len(listed))%len(listed)])
}

// drawCount is the status bar's count, which opens the panel. It takes its room from the right of a line.
func (p *problemsPanel) drawCount(line *kit.Rect) {
	label, icon, color := "No problems", icons.ActionCheckCircle, kit.Good
	if total := p.Checker.Count(check.Error) + p.Checker.Count(check.Warning); total > 0 {
		worst := widget.LookOf(p.Checker.Findings()[0].Severity)
		label, icon, color = words.Count(total, "problem", "problems"), worst.Icon, worst.Color
	} else if p.Checker.Failure() != nil {
		label, icon, color = "1 problem", icons.AlertError, kit.Danger
	} else if !p.Checker.Current() {
		label, icon = "Checking…", icons.ActionHourglassEmpty
	} else if notes := p.Checker.Count(check.Note); notes > 0 {
		label = words.Count(notes, "note", "notes")
	}
	if !p.Checker.Current() {
		color = kit.Faint
	}
	width := max(kit.TextWidth(label), kit.TextWidth("No problems")) + kit.Px(30)
	line.Max.X -= width + kit.Px(10)
	imgui.SetCursorScreenPos(kit.XY(line.Max.X+kit.Px(4), line.Min.Y))
	if imgui.InvisibleButton("Problems", kit.XY(width, max(line.Height(), 1))) {
		p.ShowPanel(problemsTitle)
	}
	kit.MarkShowing("Problem count", label)
	area := kit.ItemRect()
	if imgui.IsItemHovered() {
		area.Fill(kit.White.Alpha(0.1))
	}
	kit.DrawIcon(icon, area.At(0, 0.5).Add(kit.Size(12, 0)), kit.Px(14), color)
	area.Min.X += kit.Px(23)
	kit.DrawText(area, 0, color.Mix(kit.Ink, 0.3), label)
	kit.Tooltip("Every clip, and the export's checklist, is checked after each edit.",
		"Click for the list; F8 goes to the next finding.")
}

func (p *problemsPanel) draw() {
	size := imgui.ContentRegionAvail()
	ref, limb := p.plottedLimb()
	if limb == nil {
		kit.Pane("Findings", size, p.drawFindings)
		return
	}
	// The plot goes beside the list, or under it in a tall panel.
	if size.X > size.Y {
		kit.Pane("Findings", kit.XY(float32(int(size.X*0.6)), 0), p.drawFindings)
		imgui.SameLine()
	} else {
		kit.Pane("Findings", kit.XY(0, float32(int(size.Y*0.6))), p.drawFindings)
	}
	kit.Scope("Plot", func() { p.drawPlot(ref, limb.Pole >= 0) })
}

func (p *problemsPanel) drawFindings() {
	switch {
	case len(p.Checker.Findings()) > 0:
	case p.Checker.Failure() != nil:
		kit.Notice(icons.AlertError, kit.Danger, p.Checker.Failure().Error())
		return
	case p.Checker.Current():
		kit.Empty(icons.ActionCheckCircle, "No problems",
			"The rig and every clip are checked after each edit, for flips, pops, seams and the like.")
		return
	default:
		kit.Empty(icons.ActionHourglassEmpty, "Checking…", "")
		return
	}
	p.drawFilters()
	kit.Inlay("List", kit.XY(0, 0), func() {
		seen := map[string]int{}
		for _, f := range p.listed() {
			seen[f.Code]++
			kit.Scope(fmt.Sprint(f.Code, " ", seen[f.Code]), func() { p.drawFinding(f) })
		}
	})
}

func (p *problemsPanel) drawFilters() {
	for _, look := range widget.Severities {
		word := string(look.Severity)
		label := words.Count(p.Checker.Count(look.Severity), word, word+"s")
		if p.Checker.Count(look.Severity) == 0 {
			continue
		}
		if kit.Segment(label, !p.hidden[look.Severity], kit.TextWidth(label)+kit.Px(16)) {
			p.hidden[look.Severity] = !p.hidden[look.Severity]
		}
		kit.Tooltip("Show or hide these.")
		kit.Beside()
	}
	all := p.Command("Fix all problems")
	button := kit.Button{Label: "Fix all", Help: all.Help, Disabled: !all.Available()}
	if !p.Checker.Done() {
		button.Label = "Checking…"
	}
	kit.AlignRight(button.Measure())
	if button.Pressed() {
		all.Run()
	}
}

// drawFinding shows a finding's sentence on one line, and in full once it is visited.
func (p *problemsPanel) drawFinding(f *check.Finding) {
	look, visited, indent := widget.LookOf(f.Severity), p.isVisited(f), kit.Px(10)+kit.IconSize()
	if size := kit.XY(1, kit.EntryHeight()+kit.Px(18)); !visited && !imgui.IsRectVisible(size) {
		imgui.Dummy(size)
		return
	}
	entry := kit.Entry{
		Name: "Go", Label: f.Code, Icon: look.Icon, IconColor: look.Color,
		Selected: visited, Dim: !p.Checker.Current(), Detail: "rig",
	}
	if f.Bone != "" {
		entry.Label += "  ·  " + f.Bone
	}
	if f.Clip != "" {
		entry.Detail = fmt.Sprintf("%s, frame %d", p.clipName(f.Clip), f.Frame)
	}
	if f.Fix != nil {
		entry.Margin = kit.Px(40)
	}
	message := widget.InDialogWords(f.Message)
	imgui.BeginGroup()
	clicked, row := entry.Clicked(), kit.ItemRect()
	imgui.SetCursorScreenPos(row.At(0, 1).Add(kit.XY(indent, 0)))
	kit.Small(func() {
		if visited {
			imgui.SetCursorPosY(imgui.CursorPosY() + kit.Px(3))
			kit.Paragraph(kit.Ink, message)
			return
		}
		clicked = imgui.InvisibleButton("Message", kit.XY(max(row.Width()-indent, 1), kit.Px(18))) || clicked
		kit.MarkShowing("Message", message)
		kit.DrawText(kit.ItemRect(), 0, kit.Muted, kit.Opening(message, kit.ItemRect().Width()))
		kit.Tooltip(message)
	})
	if f.Fix != nil {
		p.drawFix(f, row)
	}
	imgui.EndGroup()
	if visited && p.reveal {
		p.reveal = false
		imgui.InternalScrollToItemV(imgui.ScrollFlagsKeepVisibleEdgeY)
	}
	if clicked {
		p.visit(f)
	}
}

// clipName returns a clip's label as the list of clips shows it.
func (p *problemsPanel) clipName(label string) string {
	if at := slices.IndexFunc(p.Doc.Playback.Clips(), func(c app.Clip) bool { return c.Label == label }); at >= 0 {
		return widget.ClipNames(p.Doc)[at]
	}
	return label
}

func (p *problemsPanel) drawFix(f *check.Finding, row kit.Rect) {
	imgui.SetCursorScreenPos(row.At(1, 0).Add(kit.XY(-kit.Px(40), 0)))
	imgui.PushStyleVarY(imgui.StyleVarFramePadding, (row.Height()-imgui.TextLineHeight())/2)
	fix := kit.Button{Label: "Fix", Width: kit.Px(40), Primary: true, Disabled: !p.Checker.CanFix(f),
		Help: f.Fix.Title + ". This has been solved again, and seen to work."}
	pressed := fix.Pressed()
	imgui.PopStyleVar()
	if pressed {
		p.Checker.Fix(f)
		p.Toasts.Add(kit.Success, "Done: "+f.Fix.Title+". Undo takes it back.")
	}
}

// eachInClip calls draw with the findings of the clip on show, the worst last.
func (p *problemsPanel) eachInClip(draw func(*check.Finding)) {
	clip := p.Doc.Preview.Run().Motion().Label
	for _, f := range slices.Backward(p.listed()) {
		if f.Clip != "" && f.Clip == clip {
			draw(f)
		}
	}
}

// markFindings draws a bar along the ruler for each finding's frames, with a peak where it is worst.
func (p *problemsPanel) markFindings(r widget.Ruler) {
	list, base := imgui.WindowDrawList(), r.Area.Max.Y-1
	p.eachInClip(func(f *check.Finding) {
		color, x, reach := widget.LookOf(f.Severity).Color, r.X(f.Time), kit.Px(5)
		if !p.Checker.Current() {
			color = color.Alpha(0.4)
		}
		list.AddRectFilled(kit.XY(r.X(f.Start), base-kit.Px(3)), kit.XY(r.X(f.End), base), color.Packed())
		list.AddTriangleFilled(kit.XY(x-reach, base), kit.XY(x, base-2*reach), kit.XY(x+reach, base), color.Packed())
		peak := kit.Around(kit.XY(x, base-reach), reach)
		kit.MarkArea("Mark of "+f.Code, peak)
		if imgui.IsWindowHovered() && !imgui.IsAnyMouseDown() && peak.Contains(imgui.MousePos()) {
			kit.ShowTooltip(f.Code+"  ·  "+f.Bone, f.Message)
		}
	})
}
