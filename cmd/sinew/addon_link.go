package main

import (
	"context"
	"encoding/json"
	"os"

	"sinew/app/blenderlink"
)

// The Blender add-on runs these, with a request on standard input.
func init() {
	hidden := []string{`hidden:""`}
	subcommands = append(subcommands,
		subcommand{order: 81, name: "addon-poses", command: &addonPosesCommand{}, tags: hidden},
		subcommand{order: 82, name: "addon-merge", command: &addonMergeCommand{}, tags: hidden})
}

type addonPosesCommand struct{}

func (*addonPosesCommand) Run(ctx context.Context) error {
	var request blenderlink.PoseRequest
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		return wrongCall{err}
	}
	return blenderlink.WritePoses(ctx, stdout, request)
}

type addonMergeCommand struct{}

func (*addonMergeCommand) Run(context.Context) error {
	var request blenderlink.MergeRequest
	if err := json.NewDecoder(os.Stdin).Decode(&request); err != nil {
		return wrongCall{err}
	}
	answer, err := blenderlink.Merge(request)
	if err != nil {
		return err
	}
	return json.NewEncoder(stdout).Encode(answer)
}
