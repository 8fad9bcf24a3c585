package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"

	"sinew/app/batch"
	"sinew/assets"
	"sinew/bake"
	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 20, name: "bake", help: "Bake a rig into a model's clips, as few, verified keys.",
		command: &bakeCommand{},
	})
}

type bakeCommand struct {
	CastInput
	Auto   bool    `help:"Set up automatically whatever the rig lacks, as sinew auto would. No rig file is needed, or written."`
	NoRig  bool    `help:"Apply no rig, and take only its export settings. This gives the base for additive clips."`
	Output string  `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write, .glb, .vrm or .fbx. It is never an input, and one that Sinew did not write is kept as OUT.glb.bak. For a batch, the FOLDER/ to write each NAME.glb into."`
	Format *string `enum:"glb,fbx" placeholder:"KIND" help:"What to write into a folder: glb or fbx. Default: glb, and a VRM stays a VRM."`
	Report string  `placeholder:"FILE" help:"Write keys, bytes, errors and warnings to this file too, as JSON. With - it is printed in place of the table."`

	ExportFlags
	SetUpFlags
}

func (c *bakeCommand) Help() string {
	return `Solves every clip with the rig, thins the keys, then reads the written bytes back and checks the tolerance on every vertex, on frames and between them. Flags override the export settings saved in the rig. A batch goes on past a model that fails, and then exits with 1.

Examples:

    sinew bake hero.fbx --auto --add-clips clips/ --profile unity -o hero-game.fbx
    sinew bake wolf.glb -o baked.glb
    sinew bake wolf.glb --clip Walk --clip Gallop --profile godot -o baked.glb
    sinew bake wolf.glb --all-tracks --tolerance 0.002 --report report.json -o baked.glb
    sinew bake cast/*.glb --auto --clip "Run*" --format fbx -o out/`
}

func (c *bakeCommand) Run(ctx context.Context) error {
	if err := c.checkFlags(); err != nil {
		return wrongCall{err}
	}
	if err := c.readPresets(); err != nil {
		return err
	}
	if c.writesFolder() {
		return c.bakeCast(ctx)
	}
	if err := c.checkOutputName(); err != nil {
		return wrongCall{err}
	}
	model := c.Models[0]
	result, err := c.bakeToFile(ctx, model)
	if err != nil {
		if _, wrong := errors.AsType[wrongCall](err); wrong || ctx.Err() != nil {
			return err
		}
		return errors.Join(err, c.reportFailure(model, err))
	}
	sayWarnings(&result.Report)
	if c.Report == toStdout {
		return printJSON(result.Report)
	}
	return printBake(result, c.Output)
}

func (c *bakeCommand) open(model string, say printer) (*input, error) {
	member := c.member(model)
	member.unapplied = c.NoRig
	return member.openForFindings(say)
}

// bakeToFile bakes a single model, and writes the bake and its report: all of the files, or none.
func (c *bakeCommand) bakeToFile(ctx context.Context, model string) (*bake.Result, error) {
	opened, err := c.open(model, say)
	if err != nil {
		return nil, err
	}
	if err := c.checkOutputs(opened); err != nil {
		return nil, err
	}
	baked, err := c.bake(ctx, opened, c.Output, newProgressBar("Baking"))
	if err != nil {
		return nil, err
	}
	var others []assets.Output
	if c.reportsToFile() {
		report, err := jsonFile(c.Report, baked.Report)
		if err != nil {
			return nil, err
		}
		others = append(others, report)
	}
	backups, err := baked.Save(c.Output, baked.rigPath, others...)
	sayBackups(backups)
	return baked.Result, err
}

// bakedInput is a bake that has not been written.
type bakedInput struct {
	*bake.Result
	rigPath string
}

// bake bakes an open model in memory, in the format of an output's name.
func (c *bakeCommand) bake(ctx context.Context, opened *input, output string, bar progressBar) (*bakedInput, error) {
	options := c.settings(opened.Rig)
	options.Format, _ = bake.FormatFor(output) // the name has been checked
	options.Progress = bar.show
	if c.NoRig && c.Additive == nil {
		options.Additive = false
	}
	if c.Auto {
		made, err := c.setUp(opened, c.Profile)
		if err != nil {
			return nil, err
		}
		opened.Model, opened.Rig = made.Model, made.Rig
		printAutoReport(&made, opened.say)
	}
	r := opened.Rig
	if c.NoRig {
		r = r.WithoutConstraints()
	}
	result, err := bake.Bake(ctx, opened.Model, r.WithLoop(c.Loop), options)
	bar.clear()
	if err := cmp.Or(err, ctx.Err()); err != nil {
		return nil, err
	}
	if !c.NoRig && !c.Auto && opened.RigPath == "" && opened.spec == nil && len(r.Stacks) == 0 {
		result.Report.Warnings = slices.Insert(result.Report.Warnings, 0, noRigWarning(opened.Model.Path))
	}
	result.Report.Warnings = append(result.Report.Warnings, c.idleFlags(&options)...)
	return &bakedInput{result, opened.RigPath}, nil
}

func noRigWarning(model string) string {
	return fmt.Sprintf("found no rig at %s, so no motion was added; make one with sinew auto, give --rig, "+
		"or give --no-rig",
		rig.PathBeside(model))
}

func (c *bakeCommand) checkFlags() error {
	if !c.Auto && (c.KeepSkeleton || c.Accept != nil || c.Preset != nil) {
		return errors.New("--accept, --keep-skeleton and --preset are for an automatic set-up; add --auto")
	}
	return c.check()
}

// checkOutputName refuses what does not go with an output that is a file.
func (c *bakeCommand) checkOutputName() error {
	switch {
	case batch.NamesSeveral(c.Models):
		return fmt.Errorf("several models cannot go into the one file %s; give a folder, as in -o out/", c.Output)
	case c.Format != nil:
		return fmt.Errorf("--format is for a folder, and %s is a file, whose ending says its format", c.Output)
	}
	_, err := bake.FormatFor(c.Output)
	return err
}

// checkOutputs refuses, before any work is done, to write over an input.
func (c *bakeCommand) checkOutputs(opened *input) error {
	if err := opened.checkOutput(c.Output); err != nil || !c.reportsToFile() {
		return err
	}
	if err := opened.checkOutput(c.Report); err != nil {
		return err
	}
	return c.checkReportName()
}
