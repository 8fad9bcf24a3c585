// Package spec opens .spec.py animations. A spec becomes an ordinary clip and an ordinary rig,
// which are solved and baked like any other.
package spec

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets/demo"
	"sinew/assets/gltf"
	"sinew/assets/modelfile"
	"sinew/assets/neutral"
	"sinew/assets/spec/internal/format"
	"sinew/solver"
	"sinew/solver/rig"
)

// Extension ends the name of a spec.
const Extension = ".spec.py"

// IsPath reports whether a path is a spec's rather than a model's.
func IsPath(path string) bool { return strings.EqualFold(filepath.Ext(path), ".py") }

// Spec is how a model was made from a spec. [Spec.With] gives its rig.
type Spec struct {
	// Model has the spec's clip alone.
	Model *neutral.Model
	// ModelPath is the file that the skeleton and meshes came from.
	ModelPath string
	// Strict is set if the spec asks to fail on a hinge violation.
	Strict bool
	// Warnings says what has no effect, each with its file and place.
	Warnings []string

	compiled *compiler
	program  *solver.Program // of the spec's rig alone
}

// Owner marks the type as [neutral.Opaque].
func (*Spec) Owner() string { return "spec" }

// Of returns the spec that a model was made from, or nil.
func Of(m *neutral.Model) *Spec {
	s, _ := m.Recipe.(*Spec)
	return s
}

// Decode compiles a spec into a model, for [Of]. Load reads the model that it animates: modelPath,
// or else its input_armature.
func Decode(file *modelfile.File, modelPath string, load func(string) (*neutral.Model, error)) (*neutral.Model, error) {
	given, err := format.Read(file.Data, file.Path)
	if err != nil {
		return nil, err
	}
	if modelPath == "" {
		if modelPath, err = findModel(given); err != nil {
			return nil, err
		}
	}
	if IsPath(modelPath) {
		return nil, fmt.Errorf("%s: its model, %s, is a spec too; give a model", file.Path, modelPath)
	}
	model, err := load(modelPath)
	if err != nil {
		return nil, err
	}
	return animate(given, model)
}

func animate(given *format.Spec, model *neutral.Model) (*neutral.Model, error) {
	c, clip, err := compile(given, model.Skeleton)
	if err != nil {
		return nil, err
	}
	modelPath := model.Path
	if model, err = gltf.WithClips(model, clip); err != nil {
		return nil, fmt.Errorf("%s: %w", given.File, err)
	}
	program, err := solver.Compile(model.Skeleton, model.Clips, c.rig)
	if err != nil {
		return nil, unplaced(given.File+": rig_setup", err)
	}
	model.Recipe = &Spec{
		Model: model, ModelPath: modelPath, Strict: given.Strict, Warnings: c.warnings, compiled: c, program: program,
	}
	return model, nil
}

// unplaced tells a fault without its place in the whole rig, which is in no file.
func unplaced(file string, err error) error {
	if placed, ok := errors.AsType[*rig.Error](err); ok {
		err = placed.Err
	}
	return errors.New(file + ": " + err.Error())
}

// Find lists the specs in a folder, by name.
func Find(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		// A leading dot marks an editor's lock file, or the resource fork that macOS leaves in archives.
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' &&
			strings.HasSuffix(strings.ToLower(name), Extension) {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths, err
}

// findModel looks for input_armature from the working directory, then from the spec's folder and
// each one above it, and last by its name alone beside the spec.
func findModel(s *format.Spec) (string, error) {
	named := filepath.FromSlash(strings.ReplaceAll(s.Model.Text, `\`, "/"))
	if named == "" {
		return "", s.Model.Errorf("it names no model; add one, or give a model after the spec")
	}
	places := []string{named}
	if folder, err := filepath.Abs(filepath.Dir(s.File)); err == nil && !filepath.IsAbs(named) {
		for below := ""; folder != below; below, folder = folder, filepath.Dir(folder) {
			places = append(places, filepath.Join(folder, named))
		}
	}
	for _, place := range append(places, filepath.Join(filepath.Dir(s.File), filepath.Base(named))) {
		if info, err := os.Stat(place); err == nil && !info.IsDir() {
			return place, nil
		}
	}
	if named == demo.Path {
		return named, nil
	}
	return "", s.Model.Errorf("%q is not in the working directory, nor beside or above the spec; "+
		"correct it, or give a model after the spec", s.Model.Text)
}
