package main

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets"
	"sinew/assets/blender"
)

func init() {
	subcommands = append(subcommands, subcommand{
		order: 80, name: "addon", help: "Write the Blender add-on that exports a GLB with its constraints.",
		command: &addonCommand{},
	})
}

type addonCommand struct {
	Output string `short:"o" default:"sinew_export.zip" placeholder:"OUT.zip|FOLDER" help:"The archive to install in Blender (default: ${default}), or a folder to put the add-on's own folder in."`
}

func (c *addonCommand) Run(context.Context) error {
	program, err := os.Executable()
	if err != nil {
		return err
	}
	if !strings.EqualFold(filepath.Ext(c.Output), ".zip") {
		return c.writeFolder(program)
	}
	archive, err := blender.Zip(program)
	if err != nil {
		return err
	}
	backups, err := assets.WriteOutputs(assets.Output{Path: c.Output, Data: archive})
	if err != nil {
		return err
	}
	sayBackups(backups)
	say("Wrote %s. Install it in Blender from Edit > Preferences > Add-ons, then use File > Export > Sinew.", c.Output)
	return nil
}

func (c *addonCommand) writeFolder(program string) error {
	files, err := blender.Files(program)
	if err != nil {
		return err
	}
	folder := filepath.Join(c.Output, blender.Module)
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return fmt.Errorf("%w; give a folder that can be written, or a name that ends in .zip", err)
	}
	outputs := make([]assets.Output, len(files))
	for i, file := range files {
		outputs[i] = assets.Output{Path: filepath.Join(c.Output, filepath.FromSlash(file.Path)), Data: file.Data}
	}
	backups, err := assets.WriteOutputs(outputs...)
	if err != nil {
		return err
	}
	sayBackups(backups)
	say("Wrote %s. To export without a window:\n  blender -b FILE.blend --python-exit-code 1 -P %s -- OUT.glb",
		folder, filepath.Join(folder, "__main__.py"))
	return nil
}
