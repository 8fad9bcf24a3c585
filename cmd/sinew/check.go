package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sinew/app/project"
	"sinew/app/words"
	"sinew/bake"
	"sinew/solver"
	"sinew/solver/check"
	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 30, name: "check", help: "Find flips and other faults in a rig, on every clip, and mend them.",
		command: &checkCommand{},
	})
}

type checkCommand struct {
	RigInput
	Clip    []string `sep:"none" placeholder:"NAME" help:"A clip or mix to check: by full name, by a unique name after |, or as #3. Repeat it for more. Default: all."`
	JSON    bool     `help:"Print the findings as JSON."`
	Fix     string   `placeholder:"OUT.rig.json" help:"Apply every fix for an error or a warning, write the rig here, and print what is left. A different file that is there already is kept as OUT.rig.json.bak."`
	Profile *string  `enum:"gltf,unity,unreal,godot,web,mobile,zx" placeholder:"NAME" help:"The engine whose budgets to check against: gltf, unity, unreal, godot, web, mobile or zx. Default: the rig's."`
}

func (c *checkCommand) Help() string {
	return `Plays every clip through the rig and reports flips, pops, misses, seams and faults in the rig itself, each with its cause; then what an engine may need repaired. A fix is named only if solving again shows that it works. Exits with 1 if any finding is an error.

Examples:

    sinew check wolf.glb
    sinew check wolf.glb --clip Gallop --json
    sinew check wolf.glb --fix fixed.rig.json`
}

func (c *checkCommand) Run(ctx context.Context) error {
	if c.Fix != "" && !project.IsRigPath(c.Fix) {
		return wrongCall{fmt.Errorf("--fix writes a rig, so it cannot be %s; end it in %s", c.Fix, rig.Extension)}
	}
	opened, err := c.openForFindings()
	misfit, ok := errors.AsType[*project.MisfitError](err)
	if ok && errors.As(err, new(*solver.CycleError)) { // which is a finding
		opened, err = &input{Project: misfit.Read, listsTextures: true}, nil
		sayAll(opened.messages())
	}
	if err != nil {
		return err
	}
	report, err := c.examine(ctx, opened)
	if err != nil {
		return err
	}
	checklist, err := bake.Problems(ctx, opened.Model, report, c.export(report.Program().Rig()))
	if err != nil {
		return err
	}
	findings := slices.Concat(report.Findings, checklist)
	if c.JSON {
		err = printFindingsAsJSON(findings)
	} else {
		printFindings(findings, report.Clips, c.Fix == "")
	}
	if err == nil && report.Count(check.Error) > 0 {
		return errReported
	}
	return err
}

// examine returns the findings of the rig, or of the mended rig once that is written.
func (c *checkCommand) examine(ctx context.Context, opened *input) (*check.Report, error) {
	bare, err := solver.CompileOn(opened.Model.Terrain, opened.Model.Skeleton, opened.Model.Clips, rig.New())
	if err != nil {
		return nil, err
	}
	bar, export := newProgressBar("Checking"), c.export(opened.Rig)
	options := check.Options{Clips: c.Clip, FPS: export.Rate(), Hinges: opened.spec.Hinges(), Progress: bar.show}
	report, err := check.Check(ctx, bare, opened.Rig, options)
	bar.clear()
	if err == nil && c.Fix != "" {
		report, err = c.mend(ctx, report, opened)
	}
	if err != nil {
		return nil, err
	}
	return report.WithFixes(ctx)
}

func (c *checkCommand) mend(ctx context.Context, report *check.Report, opened *input) (*check.Report, error) {
	report, applied, err := report.ApplyFixes(ctx)
	if err != nil {
		return nil, err
	}
	if err := opened.saveRig(report.Rig(), c.Fix); err != nil {
		return nil, err
	}
	for _, fix := range applied {
		say("Fixed %s on %s: %s.", fix.Finding.Code, plain(fix.Finding.Bone), plain(fix.Title))
	}
	say("Wrote %s, with %s.", c.Fix, words.Count(len(applied), "fix", "fixes"))
	return report, nil
}

// export returns how the rig would be baked.
func (c *checkCommand) export(r *rig.Rig) bake.Options {
	options := bake.OptionsFor(r)
	override(&options.Profile, c.Profile)
	if c.Clip != nil {
		options.Clips = c.Clip
	}
	return options
}

func printFindingsAsJSON(findings []check.Finding) error {
	// What a finding does not have is null.
	type entry struct {
		Code     string         `json:"code"`
		Severity check.Severity `json:"severity"`
		Bone     *string        `json:"bone"`
		Clip     *string        `json:"clip"`
		Frame    *int           `json:"frame"`
		Message  string         `json:"message"`
		Fix      *string        `json:"fix"`
	}
	entries := []entry{}
	for _, f := range findings {
		e := entry{Code: f.Code, Severity: f.Severity, Message: f.Message}
		if f.Bone != "" {
			e.Bone = &f.Bone
		}
		if f.Clip != "" {
			e.Clip, e.Frame = &f.Clip, &f.Frame
		}
		if f.Fix != nil {
			e.Fix = &f.Fix.Title
		}
		entries = append(entries, e)
	}
	return printJSON(struct {
		Findings []entry `json:"findings"`
	}{entries})
}

func printFindings(findings []check.Finding, clips int, offerFix bool) {
	count, fixable := map[check.Severity]int{}, 0
	for _, severity := range []check.Severity{check.Error, check.Warning, check.Note} {
		for _, f := range findings {
			if f.Severity != severity {
				continue
			}
			count[severity]++
			show("%s %s%s\n    %s", f.Severity, f.Code, placeOf(&f), plain(f.Message))
			if f.Fix == nil {
				continue
			}
			show("    Fix: %s.", plain(f.Fix.Title))
			if severity != check.Note {
				fixable++
			}
		}
	}
	if len(findings) > 0 {
		show("")
	}
	checked := words.Count(clips, "clip", "clips")
	if clips == 0 {
		checked = "the rest pose"
	}
	show("%s, %s and %s in %s.", words.Count(count[check.Error], "error", "errors"),
		words.Count(count[check.Warning], "warning", "warnings"),
		words.Count(count[check.Note], "note", "notes"), checked)
	if fixable > 0 && offerFix {
		say("--fix OUT%s mends %d of them.", rig.Extension, fixable)
	}
}

func placeOf(f *check.Finding) string {
	place := ""
	if f.Bone != "" {
		place = ": " + plain(f.Bone)
	}
	if f.Clip != "" {
		place += fmt.Sprintf(" in %s, frame %d", plain(f.Clip), f.Frame)
	}
	if f.Last > f.First {
		place += fmt.Sprintf(" (of %d to %d)", f.First, f.Last)
	}
	return place
}
