package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sinew/app/batch"
	"sinew/app/project"
	"sinew/app/words"
	"sinew/bake"
)

// bakedModel is a model's entry in the report of a batch.
type bakedModel struct {
	modelOutcome
	Files []string `json:"files"`
	// Report is null after an error.
	Report *bake.Report `json:"report"`
}

// writesFolder reports whether the output is a folder, which makes the bake a batch, if only of one.
func (c *bakeCommand) writesFolder() bool {
	if c.Output != "" && os.IsPathSeparator(c.Output[len(c.Output)-1]) {
		return true
	}
	if _, err := bake.FormatFor(c.Output); err == nil || c.Output == "" {
		return false
	}
	return project.IsFolder(c.Output) || filepath.Ext(c.Output) == "" && batch.NamesSeveral(c.Models)
}

// bakeCast bakes every model that it can into the output's folder.
func (c *bakeCommand) bakeCast(ctx context.Context) error {
	models, err := c.find()
	if err != nil {
		return err
	}
	folder := batch.NewFolder(c.Output, c.extension(), models)
	if err := c.prepareFolder(folder); err != nil {
		return err
	}
	report, transcripts := newCastReport[bakedModel](), make([]transcript, len(models))
	work := func(i int) (*bakedInput, error) {
		opened, err := c.open(models[i].Path, transcripts[i].say)
		if err != nil {
			return nil, err
		}
		return c.bake(ctx, opened, folder.Output(i), progressBar{})
	}
	err = batch.Run(ctx, models, work, func(i int, baked *bakedInput, err error) {
		model := models[i].Path
		entry := bakedModel{Files: []string{}}
		if err == nil {
			err = entry.save(folder, i, baked, transcripts[i].say)
		}
		transcripts[i].print(model)
		if err != nil {
			say("sinew: %s", about(model, err.Error()))
			report.Failed = append(report.Failed, model)
		} else if c.Report != toStdout {
			show("%s: %s", plain(model), entry.describe())
		}
		entry.modelOutcome = outcomeOf(model, err)
		report.Models = append(report.Models, entry)
	})
	if err != nil {
		return err
	}
	if c.Report != toStdout {
		show("Baked %d of %s into %s.", len(models)-len(report.Failed), words.Count(len(models), "model", "models"),
			filepath.Clean(c.Output))
	}
	return errors.Join(writeReport(c.Report, report), report.failure())
}

func (c *bakeCommand) extension() string {
	if c.Format == nil {
		return ""
	}
	return "." + *c.Format
}

// prepareFolder makes the output's folder, and refuses a report that could not be written once the work is done.
func (c *bakeCommand) prepareFolder(folder *batch.Folder) error {
	if !c.reportsToFile() {
		return batch.MakeFolder(c.Output)
	}
	if err := folder.Check(c.Report); err != nil {
		return err
	}
	if err := c.checkReportName(); err != nil {
		return err
	}
	if err := batch.MakeFolder(c.Output); err != nil { // the report may go there
		return err
	}
	return checkWritable(c.Report)
}

// save writes a model's files, and fills in its entry.
func (b *bakedModel) save(folder *batch.Folder, model int, baked *bakedInput, say printer) error {
	files, backups, err := folder.Save(model, baked.Result, baked.rigPath)
	if err != nil {
		return err
	}
	for _, backup := range backups {
		say("%s", backup)
	}
	for _, warning := range baked.Report.Warnings {
		say("warning: %s", plain(warning))
	}
	b.Files, b.Report = files, new(baked.Report) // a copy, so that the bake's memory is freed
	return nil
}

func (b *bakedModel) describe() string {
	keys, worst := totals(b.Report)
	written := b.Files[0]
	if more := len(b.Files) - 1; more > 0 {
		written += fmt.Sprintf(" and %d more", more)
	}
	return strings.Join([]string{
		"wrote " + plain(written), words.Count(len(b.Report.Clips), "clip", "clips"),
		fmt.Sprintf("%d keys, %d bytes, worst error %.3g", keys, b.Report.Bytes, worst),
	}, ", ")
}

// totals returns how many keys a bake wrote, and its largest error.
func totals(report *bake.Report) (keys int, worst float64) {
	for _, clip := range report.Clips {
		keys, worst = keys+clip.KeysAfter, max(worst, clip.Worst.Distance)
	}
	return keys, worst
}
