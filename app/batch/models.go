package batch

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/rig"
	"sinew/solver/wildcard"
)

// Model is one member of a batch.
type Model struct {
	// Path is a model, a spec, or a rig that names one.
	Path string
	// Inputs lists the files that opening it reads, as far as that is known beforehand.
	Inputs []string

	size int64
}

// Models describes some paths, which will be opened with some options and a rig's path, or none.
func Models(paths []string, options project.Options, rigPath string) []Model {
	models := make([]Model, len(paths))
	for i, path := range paths {
		models[i] = Model{Path: path, Inputs: options.Inputs(path, rigPath)}
		for _, input := range models[i].Inputs {
			if info, err := os.Stat(input); err == nil {
				models[i].size += info.Size()
			}
		}
	}
	return models
}

// name is the model's file name without its ending.
func (m Model) name() string {
	name := filepath.Base(m.Path)
	for _, ending := range []string{".spec" + rig.Extension, rig.Extension, spec.Extension} {
		if end := len(name) - len(ending); end > 0 && strings.EqualFold(name[end:], ending) {
			return name[:end]
		}
	}
	return strings.TrimSuffix(name, filepath.Ext(name))
}

// NamesSeveral reports whether some arguments could name more than one model, whatever they match today.
func NamesSeveral(arguments []string) bool {
	return len(arguments) > 1 || slices.ContainsFunc(arguments, isList)
}

// isList reports whether an argument is a folder or a pattern. A file's own name is never a pattern.
func isList(argument string) bool {
	info, err := os.Stat(argument)
	if err != nil {
		return wildcard.IsPattern(argument)
	}
	return info.IsDir() && argument != assets.DemoPath
}

// Find returns the paths that some arguments name, in their order and each once. It expands folders, and patterns,
// which Windows' shells pass on as they are. A plain path is returned whether it is there or not.
func Find(arguments []string) ([]string, error) {
	var paths []string
	seen := map[string]bool{}
	for _, argument := range arguments {
		found, err := expand(argument)
		if err != nil {
			return nil, err
		}
		for _, path := range found {
			if full := absolute(path); !seen[full] {
				seen[full] = true
				paths = append(paths, path)
			}
		}
	}
	return paths, nil
}

func expand(argument string) ([]string, error) {
	if !isList(argument) {
		return []string{argument}, nil
	}
	if project.IsFolder(argument) {
		paths := filesWith(glob(filepath.Join(argument, "*")), isModel)
		if len(paths) == 0 {
			return nil, fmt.Errorf("%s: this folder has no %s files; give the folder that the models are in",
				argument, strings.Join(assets.Extensions(), ", "))
		}
		return paths, nil
	}
	matches := glob(filepath.Clean(argument))
	paths := filesWith(matches, isModel)
	if len(paths) == 0 { // beside their models, rigs are not members of their own
		paths = filesWith(matches, project.IsRigPath)
	}
	if len(paths) == 0 {
		return nil, fmt.Errorf("%s: no model has this name, or matches it; check the path", argument)
	}
	return paths, nil
}

func isModel(path string) bool { return assets.IsModelPath(path) || spec.IsPath(path) }

func filesWith(paths []string, wanted func(string) bool) []string {
	return slices.DeleteFunc(slices.Clone(paths), func(path string) bool {
		return !wanted(path) || project.IsFolder(path)
	})
}

// glob is [filepath.Glob], but that it ignores case, passes over hidden files, and takes a name that exists as it is.
func glob(pattern string) (paths []string) {
	if _, err := os.Lstat(pattern); err == nil {
		return []string{pattern}
	}
	parent, name := filepath.Dir(pattern), filepath.Base(pattern)
	if parent == pattern {
		return nil
	}
	for _, folder := range glob(parent) {
		entries, _ := os.ReadDir(folder) // what cannot be listed matches nothing
		for _, entry := range entries {
			if !strings.HasPrefix(entry.Name(), ".") && wildcard.Match(name, entry.Name()) {
				paths = append(paths, filepath.Join(folder, entry.Name()))
			}
		}
	}
	return paths
}

func absolute(path string) string {
	full, _ := filepath.Abs(path) // it fails only with no working folder
	return cmp.Or(full, path)
}
