package export

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/words"
	"sinew/bake"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// drawReport shows the last bake, which stays on show while the next is made.
func (e *exporter) drawReport() {
	if e.job.Baking() {
		kit.Caption(kit.Muted, "Baking and verifying")
		imgui.SameLine()
		kit.Progress(e.job.Fraction(), imgui.ContentRegionAvail().X)
	} else if e.job.Result != nil {
		kit.Heading(totals(&e.job.Result.Report))
	}
	if e.job.Err != nil {
		kit.Notice(icons.AlertError, kit.Danger, widget.InDialogWords(e.job.Err.Error()))
	}
	if e.job.Result == nil {
		return
	}
	report := &e.job.Result.Report
	sections, notes := e.notes(), 0
	for _, section := range sections {
		notes += 1 + len(section.notes)
	}
	room := imgui.ContentRegionAvail().Y
	if springs := report.LiveSprings; springs != nil {
		drawChainTable(springs, min(tableHeight(len(springs.Chains)), room*0.3))
		kit.Gap(2)
		room = imgui.ContentRegionAvail().Y
	}
	drawClipTable(report, min(tableHeight(len(report.Clips)), room-min(float32(notes)*kit.Px(40), room*0.45)))
	if notes > 0 {
		kit.List("Notes", 0, func() { drawNotes(sections) })
	}
}

func tableHeight(rows int) float32 {
	return float32(rows+1)*(imgui.TextLineHeight()+kit.Px(6)) + kit.Px(2)
}

func totals(report *bake.Report) string {
	before, after, worst := 0, 0, 0.0
	for _, clip := range report.Clips {
		before, after, worst = before+clip.KeysBefore, after+clip.KeysAfter, max(worst, clip.Worst.Distance)
	}
	return fmt.Sprintf("%s  ·  %s of %s  ·  worst error %s  ·  %s", words.Count(len(report.Clips), "clip", "clips"),
		words.Thousands(after), words.Count(before, "key", "keys"), kit.Figure(worst), kit.Bytes(int64(report.Bytes)))
}

func drawClipTable(report *bake.Report, height float32) {
	var names, places []string
	placeWidth := float32(60)
	for _, clip := range report.Clips {
		place := ""
		if clip.Worst.Bone != "" {
			place = fmt.Sprintf("%s, frame %.0f", clip.Worst.Bone, clip.Worst.SourceFrame)
		}
		names, places = append(names, clip.Source), append(places, place)
		placeWidth = min(max(placeWidth, kit.TextWidth(place)/kit.Px(1)+4), 170) // the rest is left to the clips' names
	}
	headings := []string{"Clip", "Keys before", "After", "Size", "Error", "Worst at"}
	kit.Table("Clips", height, headings, []float32{74, 52, 52, 66, placeWidth}, func() {
		for i, name := range words.ShortNames(names) {
			clip := &report.Clips[i]
			kit.Cell(kit.Ink, name)
			if len(clip.Repairs) > 0 {
				kit.Tooltip(describeRepairs(clip.Repairs)...)
			}
			kit.Cell(kit.Muted, words.Thousands(clip.KeysBefore))
			kit.Cell(kit.Ink, words.Thousands(clip.KeysAfter))
			kit.Cell(kit.Muted, kit.Bytes(int64(clip.Bytes)))
			kit.Cell(errorColor(clip, report.Tolerance), kit.Figure(clip.Worst.Distance))
			if clip.Resampling.Distance > 0 {
				kit.Tooltip("Resampling loses "+kit.Figure(clip.Resampling.Distance)+".",
					"Reducing the keys loses "+kit.Figure(clip.Reduction.Distance)+", which the tolerance bounds.")
			}
			kit.Cell(kit.Muted, places[i])
		}
	})
}

func describeRepairs(repairs []bake.RepairReport) []string {
	const shown = 12
	lines := []string{"The error is measured from the mended clip."}
	for _, r := range repairs[:min(shown, len(repairs))] {
		lines = append(lines, fmt.Sprintf("%s, frames %d to %d: turns by up to %.1f°, and moves by %s.",
			r.Type, r.First, r.Last, r.Degrees, kit.Figure(r.Change.Distance)))
	}
	if len(repairs) > shown {
		lines = append(lines, fmt.Sprintf("The Clip panel has the other %d.", len(repairs)-shown))
	}
	return lines
}

// errorColor is a warning's where only resampling takes a clip past the tolerance.
func errorColor(clip *bake.ClipReport, tolerance float64) kit.Color {
	switch {
	case tolerance == 0 || clip.Worst.Distance <= tolerance:
		return kit.Good
	case clip.Reduction.Distance <= tolerance:
		return kit.Warning
	}
	return kit.Danger
}
