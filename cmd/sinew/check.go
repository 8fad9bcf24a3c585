package main

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sinew/app/batch"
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
	CastInput
	Clip    []string `sep:"none" placeholder:"NAME" help:"A clip or mix to check: by full name, by a unique name after |, as #3, or by a pattern such as Walk*. Repeat it for more. Default: all."`
	JSON    bool     `help:"Print the findings as JSON."`
	Strict  bool     `help:"Fail on a warning too."`
	Fix     string   `placeholder:"OUT.rig.json" help:"Apply every fix for an error or a warning, write the rig here, and print what is left. A different file that is there already is kept as OUT.rig.json.bak."`
	Profile *string  `enum:"gltf,unity,unreal,godot,web,mobile,zx" placeholder:"NAME" help:"The engine whose budgets to check against: gltf, unity, unreal, godot, web, mobile or zx. Default: the rig's."`
}

func (c *checkCommand) Help() string {
	return `Plays every clip through the rig and reports flips, pops, misses, seams and faults in the rig itself, each with its cause; then what an engine may need repaired. A fix is named only if solving again shows that it works. Exits with 1 if any finding is an error, or any model cannot be checked.

Examples:

    sinew check wolf.glb
    sinew check wolf.glb --clip Gallop --json
    sinew check wolf.glb --fix fixed.rig.json
    sinew check cast/ --strict --json`
}

func (c *checkCommand) Run(ctx context.Context) error {
	if c.Fix != "" && !project.IsRigPath(c.Fix) {
		return wrongCall{fmt.Errorf("--fix writes a rig, so it cannot be %s; end it in %s", c.Fix, rig.Extension)}
	}
	if batch.NamesSeveral(c.Models) {
		return c.checkCast(ctx)
	}
	found, err := c.check(ctx, c.Models[0], say, newProgressBar("Checking"))
	switch {
	case err != nil && c.JSON && ctx.Err() == nil:
		return errors.Join(err, printJSON(notChecked(c.Models[0], err)))
	case err != nil:
		return err
	case c.JSON:
		err = printJSON(struct {
			Findings []findingEntry `json:"findings"`
		}{findingEntries(found.findings)})
	default:
		printFindings(found, c.Fix == "")
	}
	if err == nil && c.fails(found) {
		return errReported
	}
	return err
}

// verdict is what was found in one model.
type verdict struct {
	findings []check.Finding
	clips    int // that were played
}

func (c *checkCommand) fails(found verdict) bool {
	return slices.ContainsFunc(found.findings, func(f check.Finding) bool {
		return f.Severity == check.Error || c.Strict && f.Severity == check.Warning
	})
}

func (c *checkCommand) check(ctx context.Context, model string, say printer, bar progressBar) (verdict, error) {
	opened, err := c.member(model).openForFindings(say)
	misfit, ok := errors.AsType[*project.MisfitError](err)
	if ok && errors.As(err, new(*solver.CycleError)) { // which is a finding
		opened, err = &input{Project: misfit.Read, listsTextures: true, say: say}, nil
		say.all(opened.messages())
	}
	if err != nil {
		return verdict{}, err
	}
	report, err := c.examine(ctx, opened, bar)
	if err != nil {
		return verdict{}, err
	}
	checklist, err := bake.Problems(ctx, opened.Model, report, c.export(report.Program().Rig()))
	return verdict{slices.Concat(report.Findings, checklist), report.Clips}, err
}

// examine returns the findings of the rig, or of the mended rig once that is written.
func (c *checkCommand) examine(ctx context.Context, opened *input, bar progressBar) (*check.Report, error) {
	bare, err := solver.CompileOn(opened.Model.Terrain, opened.Model.Skeleton, opened.Model.Clips, rig.New())
	if err != nil {
		return nil, err
	}
	export := c.export(opened.Rig)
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
