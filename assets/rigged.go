package assets

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"sinew/assets/demo"
	"sinew/assets/internal/retarget"
	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

// Rigged is a model with its rig, compiled.
type Rigged struct {
	Model   *Model
	Rig     *rig.Rig
	Program *solver.Program
	// RigPath is the file that the rig came from; empty for a new rig, or the model's own.
	RigPath string
	// Beside is set when that file was not asked for, but found beside the model.
	Beside bool
}

// MisfitError is the error for a model and a rig that were both read, and do not work together.
type MisfitError struct {
	// Read holds them, with no program, for a caller that can mend the rig.
	Read *Rigged
	Err  error
}

// Error says what is wrong.
func (e *MisfitError) Error() string { return e.Err.Error() }

// Unwrap returns what is wrong.
func (e *MisfitError) Unwrap() error { return e.Err }

// BareName is a bone's name without what exporters vary: its namespace, case and punctuation.
func BareName(name string) string { return retarget.BareName(name) }

// Open loads a model and its rig. Path is a model, or a rig that names one. Without rigPath a
// model gets NAME.rig.json from beside it if that is there, and otherwise [autorig.FromVRM].
func (o LoadOptions) Open(path, rigPath string) (*Rigged, error) {
	opened, err := o.readRigged(path, rigPath)
	if err != nil {
		return nil, err
	}
	if opened.Program, err = solver.Compile(opened.Model.Skeleton, opened.Model.Clips, opened.Rig); err != nil {
		return nil, &MisfitError{opened, err}
	}
	return opened, nil
}

// readRigged is [LoadOptions.Open] without compiling.
func (o LoadOptions) readRigged(path, rigPath string) (*Rigged, error) {
	opened := &Rigged{RigPath: rigPath}
	var err error
	if IsRigPath(path) {
		if rigPath != "" {
			return nil, fmt.Errorf("%s: this is a rig, and so is --rig; give a model first", path)
		}
		opened.RigPath = path
		if opened.Rig, err = rig.Load(path); err != nil {
			return nil, err
		}
		if path, err = modelOf(opened.Rig, path); err != nil {
			return nil, err
		}
	}
	if opened.Model, err = o.Load(path); err != nil {
		return nil, err
	}
	if opened.Rig == nil {
		if err = opened.findRig(path); err != nil {
			return nil, err
		}
	}
	if err = o.LoadGround(opened.Rig, opened.RigPath); err != nil {
		return nil, err
	}
	model, err := o.Borrow(opened.Model, opened.Rig, opened.RigPath)
	if err != nil {
		return nil, &MisfitError{opened, err}
	}
	opened.Model = model
	return opened, nil
}

// IsRigPath reports whether a path is a rig's rather than a model's.
func IsRigPath(path string) bool { return strings.EqualFold(filepath.Ext(path), ".json") }

// ModelReference returns what a rig saved at rigPath should give as its model.
func ModelReference(modelPath, rigPath string) string {
	if modelPath == DemoPath {
		return DemoPath
	}
	if absolute, err := filepath.Abs(modelPath); err == nil {
		modelPath = absolute
	}
	if folder, err := filepath.Abs(filepath.Dir(rigPath)); err == nil {
		if relative, err := filepath.Rel(folder, modelPath); err == nil {
			modelPath = relative
		}
	}
	return filepath.ToSlash(modelPath)
}

// modelOf returns the path of a rig's model: the one it names, or else the one it is named after.
func modelOf(r *rig.Rig, rigPath string) (string, error) {
	if r.Model == DemoPath {
		return DemoPath, nil
	}
	if r.Model != "" {
		return r.ModelPath(rigPath), nil
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(rigPath, filepath.Ext(rigPath)), ".rig")
	for _, extension := range []string{".glb", ".gltf", ".vrm"} {
		if _, err := os.Stat(stem + extension); err == nil {
			return stem + extension, nil
		}
	}
	return "", fmt.Errorf(`%s: it names no model; add "model": "NAME.glb", or give the model and then --rig`, rigPath)
}

func (r *Rigged) findRig(modelPath string) (err error) {
	if r.RigPath == "" && modelPath == DemoPath {
		r.Rig, err = rig.Decode(demo.Rig(), rig.PathBeside(DemoPath))
		return err
	}
	if r.RigPath == "" {
		beside := rig.PathBeside(modelPath)
		if _, missing := os.Stat(beside); missing == nil {
			r.RigPath, r.Beside = beside, true
		}
	}
	if r.RigPath == "" {
		r.Rig, err = autorig.FromVRM(r.Model.Skeleton, r.Model.VRM)
		if err != nil {
			r.Model.Warnings = append(r.Model.Warnings, err.Error())
		}
		return nil
	}
	r.Rig, err = rig.Load(r.RigPath)
	return err
}
