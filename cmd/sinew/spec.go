package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sinew/app/batch"
	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 60, name: "spec", help: "Compile a .spec.py animation, or a folder of them.", command: &specCommand{},
	})
}

type specCommand struct {
	Spec         string `arg:"" help:"A .spec.py file, or a folder of them."`
	Model        string `arg:"" optional:"" help:"The model to animate. Default: the spec's input_armature."`
	Output       string `short:"o" required:"" placeholder:"OUT.glb" help:"The file to write; for a folder of specs, the folder to write NAME.glb into."`
	Strict       bool   `help:"Fail, and write nothing, if a knee or an elbow leaves its range."`
	Rig          string `placeholder:"FILE" help:"Your own stacks, such as springs. Default: NAME.spec.rig.json beside the spec, if it is there."`
	AllowOutside bool   `help:"Read buffers and images from outside the model's folder."`
}

func (c *specCommand) Help() string {
	return `Reads the spec as data, without running it, and writes the model with that one clip baked in. Every hinge is checked on every frame, and the result goes beside the output as OUT.validation.json.

Examples:

    sinew spec walk.spec.py -o walk.glb
    sinew spec walk.spec.py knight.glb --strict -o walk.glb
    sinew spec animations -o generated`
}

// specJob is one spec on its way to a file. It keeps its messages, so that those of several do not mix.
type specJob struct {
	path, output      string
	messages, results []string
}

func (c *specCommand) Run(ctx context.Context) error {
	jobs, err := c.jobs()
	if err != nil {
		return err
	}
	var paths []string
	for _, job := range jobs {
		paths = append(paths, job.path)
	}
	var failures []error
	work := func(i int) (*specJob, error) { return jobs[i], c.compile(ctx, jobs[i]) }
	err = batch.Run(ctx, batch.Models(paths, c.reader(), c.Rig), work, func(i int, _ *specJob, err error) {
		printer(say).all(jobs[i].messages)
		printer(show).all(jobs[i].results)
		if err == nil {
			return
		}
		failures = append(failures, err)
		if len(jobs) > 1 {
			say("sinew: %v", err)
		}
	})
	switch {
	case err != nil || len(failures) == 0:
		return err
	case len(jobs) == 1:
		return failures[0]
	}
	return fmt.Errorf("%d of %d specs failed", len(failures), len(jobs))
}

func (c *specCommand) jobs() ([]*specJob, error) {
	_, notModel := bake.FormatFor(c.Output)
	if info, err := os.Stat(c.Spec); err != nil || !info.IsDir() {
		if err != nil && !spec.IsPath(c.Spec) {
			return nil, fmt.Errorf("%s: there is no such spec or folder; check the path", c.Spec)
		}
		if notModel != nil {
			return nil, wrongCall{notModel}
		}
		return []*specJob{{path: c.Spec, output: c.Output}}, nil
	}
	if notModel == nil {
		return nil, wrongCall{fmt.Errorf("%s is a folder, so -o must name a folder too", c.Spec)}
	}
	paths, err := spec.Find(c.Spec)
	if err != nil {
		return nil, err
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: no file in it ends in %s", c.Spec, spec.Extension)
	}
	var jobs []*specJob
	for _, path := range paths {
		name := filepath.Base(path[:len(path)-len(spec.Extension)]) + ".glb"
		jobs = append(jobs, &specJob{path: path, output: filepath.Join(c.Output, name)})
	}
	return jobs, nil
}

func (c *specCommand) reader() project.Options {
	return project.Options{LoadOptions: assets.LoadOptions{AllowOutside: c.AllowOutside, SpecModel: c.Model}}
}

func (c *specCommand) compile(ctx context.Context, job *specJob) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	p, err := c.reader().Open(job.path, c.Rig)
	if err != nil {
		return err
	}
	s := spec.Of(p.Model)
	if s == nil {
		return fmt.Errorf("%s: this is no spec; give a %s", job.path, spec.Extension)
	}
	opened := &input{Project: p, spec: s}
	job.messages = opened.messages()
	validation, err := s.Validate(ctx, p.Program)
	if err != nil {
		return err
	}
	if count := validation.Summary.TotalViolations; count > 0 && (c.Strict || s.Strict) {
		return fmt.Errorf("%s: strict mode, and %d hinge violations; nothing was written:\n%s",
			job.path, count, validation.Violations())
	} else if count > 0 {
		job.messages = append(job.messages,
			fmt.Sprintf("warning: %s: %d hinge violations:\n%s", job.path, count, validation.Violations()))
	}
	options := bake.OptionsFor(p.Rig)
	options.Format, _ = bake.FormatFor(job.output) // jobs has checked it
	result, err := bake.Bake(ctx, s.Model, p.Rig, options)
	if err != nil {
		return fmt.Errorf("%s: %w", job.path, err)
	}
	for _, warning := range result.Report.Warnings {
		job.messages = append(job.messages, fmt.Sprintf("warning: %s: %s", job.path, plain(warning)))
	}
	return job.write(opened, result, validation)
}

func (job *specJob) write(opened *input, result *bake.Result, validation *spec.Validation) error {
	if err := batch.MakeFolder(filepath.Dir(job.output)); err != nil {
		return err
	}
	reportPath := strings.TrimSuffix(job.output, filepath.Ext(job.output)) + ".validation.json"
	report, err := jsonFile(reportPath, validation)
	if err != nil {
		return err
	}
	backups, err := result.Save(job.output, opened.RigPath, report)
	if err != nil {
		return err
	}
	for _, backup := range backups {
		job.messages = append(job.messages, backup.String())
	}
	keys, worst := totals(&result.Report)
	for _, file := range result.Files {
		job.results = append(job.results, fmt.Sprintf("Wrote %s (%d bytes).", file.Path(job.output), len(file.Data)))
	}
	job.results = append(job.results, fmt.Sprintf("  %d frames of %s in %d keys, worst error %.2g; %d hinges: %s.",
		validation.Summary.FramesChecked, filepath.Base(opened.spec.ModelPath), keys, worst,
		len(validation.Hinges), validation.Status))
	return nil
}
