package main

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/bake"
	"sinew/solver/parallel"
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
	err               error
	done              chan struct{}
}

func (c *specCommand) Run(ctx context.Context) error {
	jobs, err := c.jobs()
	if err != nil {
		return err
	}
	go func() {
		var group parallel.Group
		group.SetLimit(runtime.GOMAXPROCS(0))
		for _, job := range jobs {
			group.Go(func() error {
				defer close(job.done)
				job.err = guarded(func() error { return c.compile(ctx, job) }) // a fault in one spec spares the others
				return nil
			})
		}
	}()
	failed := 0
	for _, job := range jobs {
		<-job.done
		job.print()
		if job.err != nil && len(jobs) > 1 && ctx.Err() == nil {
			failed++
			say("sinew: %v", job.err)
		}
	}
	switch {
	case len(jobs) == 1:
		return jobs[0].err
	case failed > 0:
		return fmt.Errorf("%d of %d specs failed", failed, len(jobs))
	}
	return ctx.Err()
}

func (job *specJob) print() {
	sayAll(job.messages)
	for _, result := range job.results {
		show("%s", result)
	}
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
		return []*specJob{{path: c.Spec, output: c.Output, done: make(chan struct{})}}, nil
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
		jobs = append(jobs, &specJob{path: path, output: filepath.Join(c.Output, name), done: make(chan struct{})})
	}
	return jobs, nil
}

func (c *specCommand) compile(ctx context.Context, job *specJob) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	reader := project.Options{LoadOptions: assets.LoadOptions{AllowOutside: c.AllowOutside, SpecModel: c.Model}}
	p, err := reader.Open(job.path, c.Rig)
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
	if err := os.MkdirAll(filepath.Dir(job.output), 0o777); err != nil {
		return fmt.Errorf("cannot make the folder for %s: %w", job.output, err)
	}
	reportPath := strings.TrimSuffix(job.output, filepath.Ext(job.output)) + ".validation.json"
	var report bytes.Buffer
	if err := encodeJSON(&report, validation); err != nil {
		return err
	}
	backups, err := result.Save(job.output, opened.RigPath, assets.Output{Path: reportPath, Data: report.Bytes()})
	if err != nil {
		return err
	}
	for _, backup := range backups {
		job.messages = append(job.messages, backup.String())
	}
	keys, worst := 0, 0.0
	for _, clip := range result.Report.Clips {
		keys, worst = keys+clip.KeysAfter, max(worst, clip.Worst.Distance)
	}
	for _, file := range result.Files {
		job.results = append(job.results, fmt.Sprintf("Wrote %s (%d bytes).", file.Path(job.output), len(file.Data)))
	}
	job.results = append(job.results, fmt.Sprintf("  %d frames of %s in %d keys, worst error %.2g; %d hinges: %s.",
		validation.Summary.FramesChecked, filepath.Base(opened.spec.ModelPath), keys, worst,
		len(validation.Hinges), validation.Status))
	return nil
}
