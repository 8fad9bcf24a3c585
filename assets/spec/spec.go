// Package spec opens .spec.py animations. A spec becomes an ordinary clip and an ordinary rig,
// which are solved and baked like any other.
package spec

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets"
	"sinew/assets/spec/internal/format"
	"sinew/assets/spec/internal/literal"
	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/suggest"
)

// Extension ends the name of a spec.
const Extension = ".spec.py"

// IsPath reports whether a path is a spec's rather than a model's.
func IsPath(path string) bool { return strings.EqualFold(filepath.Ext(path), ".py") }

// Options says what to open a spec with. The zero value takes all from the spec and its folder.
type Options struct {
	assets.LoadOptions
	// Model replaces the spec's input_armature.
	Model string
	// Rig holds the user's own stacks. The default is NAME.spec.rig.json beside the spec, if it is there.
	Rig string
	// Bare finds that file and leaves it unread, for a caller that will use [Spec.With].
	Bare bool
}

// Spec is an open spec. Its model has the spec's path, the spec's clip alone, and both files among
// its inputs. Its rig is what the spec makes with the user's own on top: save [Spec.Own] of it.
type Spec struct {
	*assets.Rigged
	// ModelPath is the file that the skeleton and meshes came from.
	ModelPath string
	// Strict is set if the spec asks to fail on a hinge violation.
	Strict bool
	// Warnings says what has no effect, each with its file and place.
	Warnings []string

	compiled *compiler
}

// Open reads a spec, its model and the user's rig, and compiles them.
func (o Options) Open(path string) (*Spec, error) {
	data, err := readFile(path)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	given, err := format.Read(data, path)
	if err != nil {
		return nil, err
	}
	if o.Model == "" {
		if o.Model, err = findModel(given); err != nil {
			return nil, err
		}
	}
	model, err := o.Load(o.Model)
	if err != nil {
		return nil, err
	}
	s, err := newSpec(given, model)
	if err != nil {
		return nil, err
	}
	if s.RigPath = o.Rig; o.Rig == "" {
		if _, missing := os.Stat(rig.PathBeside(path)); missing == nil {
			s.RigPath, s.Beside = rig.PathBeside(path), true
		}
	}
	if s.RigPath != "" && !o.Bare {
		if err := s.applyOwn(o.LoadOptions); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// OpenAny is [assets.LoadOptions.Open] for a path that may also be a spec, or a rig that names
// one. The spec is nil for any other file.
func (o Options) OpenAny(path string) (*assets.Rigged, *Spec, error) {
	if assets.IsRigPath(path) && o.Rig == "" {
		if named := specOf(path); named != "" {
			o.Rig, path = path, named
		}
	}
	if !IsPath(path) {
		opened, err := o.LoadOptions.Open(path, o.Rig)
		return opened, nil, err
	}
	s, err := o.Open(path)
	if err != nil {
		return nil, nil, err
	}
	return s.Rigged, s, nil
}

// specOf returns the spec that a rig names or is named after, or "".
func specOf(rigPath string) string {
	r, err := rig.Load(rigPath)
	switch {
	case err != nil: // opening it as a model's rig says why
	case IsPath(r.Model):
		return r.ModelPath(rigPath)
	case r.Model == "" && strings.HasSuffix(rigPath, ".spec"+rig.Extension):
		return strings.TrimSuffix(rigPath, rig.Extension) + ".py"
	}
	return ""
}

func newSpec(given *format.Spec, model *assets.Model) (*Spec, error) {
	if len(model.Skeleton.Nodes) == 0 {
		return nil, fmt.Errorf("%s: it has nothing to animate; give another model", model.Path)
	}
	c, clip, err := compile(given, model.Skeleton)
	if err != nil {
		return nil, err
	}
	modelPath := model.Path
	if model, err = model.WithClips(given.File, clip); err != nil {
		return nil, fmt.Errorf("%s: %w", given.File, err)
	}
	program, err := solver.Compile(model.Skeleton, model.Clips, c.rig)
	if err != nil {
		return nil, unplaced(given.File+": rig_setup", err)
	}
	opened := &assets.Rigged{Model: model, Rig: c.rig.Clone(), Program: program}
	return &Spec{Rigged: opened, ModelPath: modelPath, Strict: given.Strict, Warnings: c.warnings, compiled: c}, nil
}

// unplaced tells a fault without its place in the whole rig, which is in no file.
func unplaced(file string, err error) error {
	if placed, ok := errors.AsType[*rig.Error](err); ok {
		err = placed.Err
	}
	return errors.New(file + ": " + err.Error())
}

func readFile(path string) ([]byte, error) {
	info, err := os.Stat(path)
	if errors.Is(err, fs.ErrNotExist) {
		others, _ := Find(filepath.Dir(path)) // no folder, no suggestion
		if near, ok := suggest.Closest(filepath.Clean(path), others); ok {
			return nil, fmt.Errorf("%w; did you mean %q?", fs.ErrNotExist, near)
		}
		return nil, fmt.Errorf("%w; check the path", fs.ErrNotExist)
	}
	if err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("this is not a file; give a .spec.py")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, fmt.Errorf("cannot be read: %w", errors.Unwrap(err))
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, literal.MaxBytes+1))
}

// Find lists the specs in a folder, by name.
func Find(folder string) (paths []string, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		// A leading dot marks an editor's lock file, or the resource fork that macOS leaves in archives.
		if name := entry.Name(); !entry.IsDir() && name[0] != '.' && strings.HasSuffix(strings.ToLower(name), Extension) {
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
	if named == assets.DemoPath {
		return named, nil
	}
	return "", s.Model.Errorf("%q is not in the working directory, nor beside or above the spec; correct it, or give a model after the spec", s.Model.Text)
}
