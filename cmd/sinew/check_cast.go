package main

import (
	"context"
	"errors"
	"fmt"

	"sinew/app/batch"
	"sinew/app/words"
	"sinew/solver/check"
)

// checkedModel is a model's entry in the JSON of a batch.
type checkedModel struct {
	modelOutcome
	Findings []findingEntry `json:"findings"`
}

// notChecked gives an error as a finding too, so that a script which only counts findings cannot take it for a pass.
func notChecked(model string, err error) checkedModel {
	failure := check.NewFinding("not-checked", check.Error, err.Error())
	return checkedModel{outcomeOf(model, err), findingEntries([]check.Finding{failure})}
}

// checkCast checks every model that it can.
func (c *checkCommand) checkCast(ctx context.Context) error {
	if c.Fix != "" {
		return wrongCall{errors.New("--fix writes one rig, so it takes one model; mend each in a call of its own")}
	}
	models, err := c.find()
	if err != nil {
		return err
	}
	report, transcripts, total := newCastReport[checkedModel](), make([]transcript, len(models)), tally{}
	work := func(i int) (verdict, error) { return c.check(ctx, models[i].Path, transcripts[i].say, progressBar{}) }
	err = batch.Run(ctx, models, work, func(i int, found verdict, err error) {
		model := models[i].Path
		transcripts[i].print(model)
		if err != nil || c.fails(found) {
			report.Failed = append(report.Failed, model)
		}
		if err != nil {
			say("sinew: %s", about(model, err.Error()))
			report.Models = append(report.Models, notChecked(model, err))
			return
		}
		report.Models = append(report.Models, checkedModel{outcomeOf(model, nil), findingEntries(found.findings)})
		total.add(found.findings)
		if !c.JSON {
			show("== %s", plain(model))
			printFindings(found, false)
			show("")
		}
	})
	if err != nil {
		return err
	}
	if c.JSON {
		return errors.Join(printJSON(report), report.failure())
	}
	passed := fmt.Sprintf("%d of %s", len(models)-len(report.Failed), words.Count(len(models), "model", "models"))
	show("%s passed, with %s in all.", passed, total)
	return report.failure()
}
