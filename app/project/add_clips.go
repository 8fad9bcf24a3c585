package project

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/solver/rig"
)

// ClipFilesIn returns a file's own path, or those of the model files in a folder, by name.
func ClipFilesIn(path string) (paths []string, isFolder bool, err error) {
	if !IsFolder(path) {
		return []string{path}, false, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, true, err
	}
	for _, entry := range entries {
		if !entry.IsDir() && assets.IsModelPath(entry.Name()) && !strings.HasPrefix(entry.Name(), ".") {
			paths = append(paths, filepath.Join(path, entry.Name()))
		}
	}
	if len(paths) == 0 {
		return nil, true, fmt.Errorf("%s: this folder has no %s files; give the folder that the clips are in",
			path, strings.Join(assets.Extensions(), ", "))
	}
	return paths, true, nil
}

// IsFolder reports whether a path is that of a folder.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// AddClipFile appends a file to a rig's clip files, and returns the model with its clips and no added bones.
// M must have the rig's other clip files. After an error the rig is as it was.
func (o Options) AddClipFile(m *assets.Model, r *rig.Rig, rigPath, path string) (*assets.Model, error) {
	trial, last := r.Clone(), len(r.ClipFiles)
	trial.ClipFiles = append(trial.ClipFiles, rig.NewClipFile(ModelReference(path, rigPath)))
	model, err := o.ImportClips(withoutBones(m), trial, rigPath)
	if err == nil && ClipMapOf(model, last).wouldRetarget {
		trial.ClipFiles[last].Retarget = true
		model, err = o.ImportClips(model, trial, rigPath)
	}
	if err != nil {
		return nil, errors.Unwrap(err) // it has no place in the rig yet
	}
	r.ClipFiles = trial.ClipFiles
	return model, nil
}

// AddClips adds files, or folders of them, to a project's rig and model. A file that it has already is passed over,
// and so, with a warning, is one in a folder that cannot be used while others can.
func (o Options) AddClips(p *Project, paths []string) error {
	for _, path := range paths {
		files, isFolder, err := ClipFilesIn(path)
		if err != nil {
			return err
		}
		if isFolder {
			files = p.withoutBakes(files)
		}
		var refused []error
		files = slices.DeleteFunc(files, p.Model.IsInput)
		for _, file := range files {
			model, err := o.AddClipFile(p.Model, p.Rig, p.RigPath, file)
			if err != nil {
				refused = append(refused, err)
				continue
			}
			p.Model = model
		}
		if len(refused) > 0 && len(refused) == len(files) {
			return errors.Join(refused...)
		}
		for _, err := range refused {
			p.Warnings = append(p.Warnings, "left out "+err.Error())
		}
	}
	return nil
}

// withoutBakes leaves out what Sinew wrote, unless that is all there is. Among its sources, a bake is the last
// run's result.
func (p *Project) withoutBakes(files []string) []string {
	sources := slices.DeleteFunc(slices.Clone(files), assets.IsOwnOutput)
	if !slices.ContainsFunc(sources, func(file string) bool { return !p.Model.IsInput(file) }) {
		return files
	}
	for _, file := range files {
		if !slices.Contains(sources, file) && !p.Model.IsInput(file) {
			p.Warnings = append(p.Warnings, "left out "+file+": Sinew baked it; give it by name to add its clips")
		}
	}
	return sources
}
