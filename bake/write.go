package bake

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets"
)

// File is one exported file.
type File struct {
	// Suffix goes before the extension of the output's name. It is empty for a single file, and
	// such as "@Walk" when each clip has its own.
	Suffix string
	// Extension replaces the output's, unless it is empty. The events beside an FBX have one.
	Extension string
	Data      []byte
}

// Path returns where the file goes, given the name of the output.
func (f File) Path(output string) string {
	extension := filepath.Ext(output)
	return strings.TrimSuffix(output, extension) + f.Suffix + cmp.Or(f.Extension, extension)
}

// Write is [Result.Save] for a caller that has nobody to tell of backups.
func (r *Result) Write(output, rigPath string) error {
	_, err := r.Save(output, rigPath)
	return err
}

// Save puts the files on disk, with any others such as a report: all of them, or none. A file that
// Sinew did not write is first kept as a backup. It writes nothing if a file would replace the
// model, the rig, or anything that they refer to. RigPath is where the rig is kept, or empty.
func (r *Result) Save(output, rigPath string, others ...assets.Output) ([]assets.Backup, error) {
	var outputs []assets.Output
	for _, file := range r.Files {
		outputs = append(outputs, assets.Output{Path: file.Path(output), Data: file.Data})
	}
	for _, file := range r.noEvents {
		if assets.IsOwnOutput(file.Path(output)) {
			outputs = append(outputs, assets.Output{Path: file.Path(output), Data: file.Data})
		}
	}
	outputs = append(outputs, others...)
	for _, file := range outputs {
		if err := CheckOutput(file.Path, r.source, rigPath, r.ground.Path(rigPath)); err != nil {
			return nil, err
		}
	}
	return assets.WriteOutputs(outputs...)
}

// CheckOutput returns an error if writing to a path would destroy a model's files or other inputs,
// by whatever name or link, or if it is a folder, or its folder is missing.
func CheckOutput(path string, model *assets.Model, inputs ...string) error {
	if folder, _ := filepath.Split(path); folder != "" {
		if _, err := os.Stat(folder); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write %s: %w; create its folder first", path, fs.ErrNotExist)
		}
	}
	clash := model.IsInput(path)
	if target, err := os.Stat(path); err == nil {
		if target.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder; give a file's name", path)
		}
		for _, input := range inputs {
			info, err := os.Stat(input)
			clash = clash || err == nil && os.SameFile(target, info)
		}
	}
	if clash {
		return fmt.Errorf("will not overwrite %s: it is an input of this bake; choose another name", path)
	}
	return nil
}
