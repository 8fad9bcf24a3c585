package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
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
	RigInput
	Auto   bool   `help:"Set up automatically whatever the rig lacks, as sinew auto would. No rig file is needed, or written."`
	NoRig  bool   `help:"Apply no rig, and take only its export settings. This gives the base for additive clips."`
	Output string `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write, .glb, .vrm or .fbx. It is never an input, and one that Sinew did not write is kept as OUT.glb.bak."`
	Report string `placeholder:"FILE" help:"Write keys, bytes, errors and warnings to this file too, as JSON. With - it is printed in place of the table."`

	ExportFlags
	BoneChoices
}

func (c *bakeCommand) Help() string {
	return `Solves every clip with the rig, thins the keys, then reads the written bytes back and checks the tolerance on every vertex, on frames and between them. Flags override the export settings saved in the rig.

Examples:

    sinew bake hero.fbx --auto --add-clips clips/ --profile unity -o hero-game.fbx
    sinew bake wolf.glb -o baked.glb
    sinew bake wolf.glb --clip Walk --clip Gallop --profile godot -o baked.glb
    sinew bake wolf.glb --all-tracks --tolerance 0.002 --report report.json -o baked.glb`
}

func (c *bakeCommand) Run(ctx context.Context) error {
	format, err := bake.FormatFor(c.Output)
	if err := errors.Join(err, c.checkFlags()); err != nil {
		return wrongCall{err}
	}
	opened, err := c.openForFindings()
	if err != nil {
		return err
	}
	if err := c.checkOutputs(opened); err != nil {
		return err
	}
	options := c.settings(opened.Rig)
	if c.NoRig && c.Additive == nil {
		options.Additive = false
	}
	if c.Auto {
		if err := c.setUp(opened, options.Profile); err != nil {
			return err
		}
	}
	r := opened.Rig
	if c.NoRig {
		r = r.WithoutConstraints()
	}
	bar := newProgressBar("Baking")
	options.Format, options.Progress = format, bar.show
	result, err := bake.Bake(ctx, opened.Model, r.WithLoop(c.Loop), options)
	bar.clear()
	if err == nil {
		err = ctx.Err()
	}
	if err != nil {
		return err
	}
	if !c.NoRig && !c.Auto && opened.RigPath == "" && opened.spec == nil && len(r.Stacks) == 0 {
		result.Report.Warnings = slices.Insert(result.Report.Warnings, 0, noRigWarning(opened.Model.Path))
	}
	if err := c.save(result, opened.RigPath); err != nil {
		return err
	}
	return c.report(result)
}

// setUp completes the rig in memory, within a profile's bone budget.
func (c *bakeCommand) setUp(opened *input, profile string) error {
	r := opened.Rig.Clone()
	r.Export.Profile = profile
	made, err := project.Auto(opened.Model, r, c.autoOptions())
	if err != nil {
		return err
	}
	opened.Model, opened.Rig = made.Model, made.Rig
	printAutoReport(&made, say)
	return nil
}

// save writes the bake and its report: all of the files, or none.
func (c *bakeCommand) save(result *bake.Result, rigPath string) error {
	var others []assets.Output
	if c.Report != "" && c.Report != toStdout {
		var text bytes.Buffer
		if err := encodeJSON(&text, result.Report); err != nil {
			return err
		}
		others = append(others, assets.Output{Path: c.Report, Data: text.Bytes()})
	}
	backups, err := result.Save(c.Output, rigPath, others...)
	if err == nil {
		sayBackups(backups)
	}
	return err
}

func noRigWarning(model string) string {
	return fmt.Sprintf("found no rig at %s, so no motion was added; make one with sinew auto, give --rig, "+
		"or give --no-rig",
		rig.PathBeside(model))
}

// toStdout stands for standard output in place of a file's name.
const toStdout = "-"

func (c *bakeCommand) report(result *bake.Result) error {
	sayWarnings(&result.Report)
	if c.Report == toStdout {
		return printJSON(result.Report)
	}
	return printBake(result, c.Output)
}

func (c *bakeCommand) checkFlags() error {
	if !c.Auto && (c.KeepSkeleton || c.Accept != nil) {
		return errors.New("--accept and --keep-skeleton are for an automatic set-up; add --auto")
	}
	return c.check()
}

// checkOutputs refuses, before any work is done, to write over an input.
func (c *bakeCommand) checkOutputs(opened *input) error {
	if err := opened.checkOutput(c.Output); err != nil || c.Report == "" || c.Report == toStdout {
		return err
	}
	if err := opened.checkOutput(c.Report); err != nil {
		return err
	}
	for _, ending := range []string{".glb", ".gltf", ".vrm", ".fbx", ".bin", spec.Extension, rig.Extension} {
		if strings.HasSuffix(strings.ToLower(c.Report), ending) {
			return wrongCall{fmt.Errorf("--report cannot end in %s, as a model or a rig does; try report.json", ending)}
		}
	}
	return nil
}
