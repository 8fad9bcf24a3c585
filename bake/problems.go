package bake

import (
	"context"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/solver/check"
)

// Problems returns the [Checklist] of a checked rig as findings of a check, less those that the
// report has already. Together the two are all that is wrong, in the window and on the command line.
func Problems(
	ctx context.Context, model *assets.Model, report *check.Report, options Options,
) ([]check.Finding, error) {
	listed, err := Checklist(ctx, model, report.Program().Rig(), options)
	if err != nil {
		message := "the rig's export settings cannot be baked: " + err.Error()
		listed = []check.Finding{check.NewFinding("export-settings", check.Warning, message)}
	}
	var findings []check.Finding
	for _, f := range listed {
		if slices.ContainsFunc(report.Findings, func(own check.Finding) bool { return own.Code == f.Code }) {
			continue
		}
		if node, found := model.Skeleton.Lookup(f.Bone); found {
			f.Node = node
		}
		// The check has no frame to give for a clip.
		f.Message, f.Clip = Sentence(f.Message), ""
		findings = append(findings, f)
	}
	return findings, ctx.Err()
}

// Sentence gives one of a report's messages a capital, if it starts with a word, and a full stop.
func Sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] + "." }
