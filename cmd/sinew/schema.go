package main

import (
	"context"

	"sinew/solver/rig"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 90, name: "schema", help: "Print the rig file's JSON Schema, for your editor.",
		command: &schemaCommand{},
	})
}

type schemaCommand struct{}

func (*schemaCommand) Run(context.Context) error {
	_, err := stdout.Write(rig.Schema())
	return err
}
