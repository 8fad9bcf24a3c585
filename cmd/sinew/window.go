package main

import (
	"context"

	"sinew/app"
	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 0, name: "window", command: &windowCommand{}, tags: []string{`default:"withargs"`}, draws: true,
		help: "Open a model or a rig in the window. This is the default: sinew MODEL.",
	})
}

type windowCommand struct {
	File         string   `arg:"" default:"demo" help:"A model, a spec, or a rig, which opens its model. Default: the demo."`
	Rig          string   `placeholder:"FILE" help:"The rig. Default: NAME.rig.json beside the model, if it is there."`
	AllowOutside bool     `help:"Read buffers and images from outside the model's folder."`
	AddClips     []string `placeholder:"FILE" sep:"none" help:"Play another file's clips on this model, retargeted if need be. Repeatable; takes a folder."`
}

func (c *windowCommand) Run(ctx context.Context) error {
	doc, err := app.Open(ctx, app.Source{
		Path: c.File, Rig: c.Rig,
		Options: project.Options{LoadOptions: assets.LoadOptions{AllowOutside: c.AllowOutside}},
	})
	if err != nil {
		return err
	}
	offer, err := doc.AddClipFiles(ctx, c.AddClips)
	if err != nil {
		return err
	}
	for _, refusal := range offer.Refused {
		say("warning: left out %v", refusal)
	}
	for _, warning := range doc.Warnings() {
		say("warning: %s: %s", doc.Model().Path, plain(warning))
	}
	if beside := rig.PathBeside(c.File); c.Rig == "" && doc.File.Path() == beside {
		say("Using the rig %s.", beside)
	}
	if err := doc.Problem(); err != nil {
		say("warning: %v", err) // the window offers to mend it
	}
	return showWindow(ctx, doc)
}

func (in *RigInput) document(ctx context.Context) (*app.Document, error) {
	opened, err := in.open()
	if err != nil {
		return nil, err
	}
	return app.New(ctx, opened.Project)
}
