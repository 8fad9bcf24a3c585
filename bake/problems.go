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
func Problems(ctx context.Context, model *assets.Model, report *check.Report, options Options) ([]check.Finding, error) {
	listed, err := Checklist(ctx, model, report.Program().Rig(), options)
	if err != nil {
		message := "the rig's export settings cannot be baked: " + err.Error()
		listed = []Finding{{Code: "export-settings", Severity: Warning, Message: message}}
	}
	var findings []check.Finding
	for _, f := range listed {
		if slices.ContainsFunc(report.Findings, func(own check.Finding) bool { return own.Code == f.Code }) {
			continue
		}
		node, found := model.Skeleton.Lookup(f.Bone)
		if !found || f.Bone == "" {
			node = -1
		}
		findings = append(findings, check.Finding{
			Code: f.Code, Severity: check.Severity(f.Severity), Message: Sentence(f.Message),
			Bone: f.Bone, Node: node, Stack: -1, Constraint: -1,
		})
	}
	return findings, ctx.Err()
}

// Sentence gives one of a report's messages a capital, if it starts with a word, and a full stop.
func Sentence(message string) string { return strings.ToUpper(message[:1]) + message[1:] + "." }
