package main

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
	"sinew/solver/rig"
)

// toStdout stands for standard output in place of a file's name.
const toStdout = "-"

func (c *bakeCommand) reportsToFile() bool { return c.Report != "" && c.Report != toStdout }

func (c *bakeCommand) checkReportName() error {
	for _, ending := range slices.Concat(assets.Extensions(), []string{".bin", spec.Extension, rig.Extension}) {
		if strings.HasSuffix(strings.ToLower(c.Report), ending) {
			return wrongCall{fmt.Errorf("--report cannot end in %s, as a model or a rig does; try report.json", ending)}
		}
	}
	return nil
}

// checkWritable refuses a path that is a folder, lacks its folder, or is one of some inputs.
func checkWritable(path string, inputs ...string) error {
	return bake.CheckOutput(path, &assets.Model{}, inputs...)
}

// reportFailure puts a single model's error where its report would have gone, so that no older report stands for it.
func (c *bakeCommand) reportFailure(model string, failure error) error {
	refused := c.reportsToFile() &&
		(c.checkReportName() != nil || checkWritable(c.Report, c.options().Inputs(model, c.Rig)...) != nil)
	if refused {
		return nil // that refusal may be the failure itself
	}
	return writeReport(c.Report, outcomeOf(model, failure))
}

// writeReport writes JSON where --report says, if anywhere.
func writeReport[T any](path string, report T) error {
	switch path {
	case "":
		return nil
	case toStdout:
		return printJSON(report)
	}
	file, err := jsonFile(path, report)
	if err != nil {
		return err
	}
	backups, err := assets.WriteOutputs(file)
	sayBackups(backups)
	return err
}

func jsonFile[T any](path string, contents T) (assets.Output, error) {
	var text bytes.Buffer
	err := encodeJSON(&text, contents)
	return assets.Output{Path: path, Data: text.Bytes()}, err
}
