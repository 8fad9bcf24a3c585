package export

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/app/words"
	"sinew/bake"
	"sinew/solver/check"
	"sinew/ui/internal/form"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/widget"
)

// exportNote is a sentence under the export dialog's table.
type exportNote struct {
	severity check.Severity
	text     string
}

type noteSection struct {
	heading string
	notes   []exportNote
}

// notes returns the sections that have something to say. Only the problems are warnings, so that
// the dialog and the status bar agree: the rest is what the chosen settings do.
func (e *exporter) notes() []noteSection {
	report := &e.job.Result.Report
	var setup []exportNote
	for _, step := range report.Setup {
		setup = append(setup, exportNote{check.Note, step})
	}
	return slices.DeleteFunc([]noteSection{
		{"Problems", e.problemNotes()}, {"What the export changes", changeNotes(report)}, {"In the engine", setup},
	}, func(section noteSection) bool { return len(section.notes) == 0 })
}

// problemNotes lists the export's checklist, and counts the status bar's other problems.
func (e *exporter) problemNotes() (notes []exportNote) {
	checklist := e.job.Result.Report.Findings
	others, worst := 0, check.Warning
	for _, f := range e.Checker.Findings() {
		listed := slices.ContainsFunc(checklist, func(own check.Finding) bool { return own.Code == f.Code })
		if f.Severity == check.Note || listed || !e.Checker.Current() {
			continue
		}
		others++
		if f.Severity == check.Error {
			worst = check.Error
		}
	}
	if others > 0 {
		text := "The Problems panel lists " + words.Count(others, "problem", "problems") + " in the rig and its clips."
		notes = append(notes, exportNote{worst, text})
	}
	for _, severity := range []check.Severity{check.Warning, check.Note} {
		for _, f := range checklist {
			if f.Severity == severity {
				notes = append(notes, exportNote{severity, bake.Sentence(f.Message)})
			}
		}
	}
	return notes
}

func changeNotes(report *bake.Report) (notes []exportNote) {
	add := func(text string) { notes = append(notes, exportNote{check.Note, text}) }
	moves := func(step, clip string, worst bake.MaxError) {
		text := fmt.Sprintf("%s: the skin moves by up to %s", step, kit.Figure(worst.Distance))
		if worst.Bone != "" {
			text += fmt.Sprintf(", at %s on frame %.0f of %s", worst.Bone, worst.SourceFrame, words.ShortName(clip))
		}
		add(text + ".")
	}
	if report.GameSkeleton != nil {
		add(report.GameSkeleton.Summary())
	}
	for _, loss := range report.Losses {
		moves(form.Words(loss.Step), loss.Clip, loss.Worst)
	}
	if len(report.Clips) > 0 {
		worst := slices.MaxFunc(report.Clips, func(a, b bake.ClipReport) int {
			return cmp.Compare(a.Resampling.Distance, b.Resampling.Distance)
		})
		step := "Resampling"
		if worst.FPS != worst.SourceFPS {
			step += fmt.Sprintf(" from %g to %g fps", worst.SourceFPS, worst.FPS)
		}
		if worst.Resampling.Distance > 0 {
			moves(step, worst.Source, worst.Resampling)
		}
	}
	for _, warning := range report.Warnings {
		add(bake.Sentence(warning))
	}
	return notes
}

func drawNotes(sections []noteSection) {
	for _, section := range sections {
		kit.Heading(section.heading)
		kit.Scope(section.heading, func() {
			for _, note := range section.notes {
				look := widget.LookOf(note.severity)
				kit.Notice(look.Icon, look.Color, widget.InDialogWords(note.text))
			}
		})
	}
}
