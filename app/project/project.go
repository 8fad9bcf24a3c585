// Package project opens a model together with its rig, and the clip files and terrain that the rig names.
package project

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"sinew/assets"
	"sinew/assets/demo"
	"sinew/assets/spec"
	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

// Project is a model with its rig, compiled.
type Project struct {
	Model *assets.Model
	// Rig has, for a spec, what the spec makes with the user's own on top: save [spec.Spec.Own] of it.
	Rig     *rig.Rig
	Program *solver.Program
	// Terrains holds the terrain that Model has, for a caller that will edit the rig.
	Terrains *Terrains
	// RigPath is the file that the rig came from; empty for a new rig, or the model's own.
	RigPath string
	// Beside is set when that file was not asked for, but found beside the model.
	Beside bool
	// Warnings says what has no effect in a spec, and which clip files were left out, each with its file.
	Warnings []string
}

// Options says how a project's files are read. The zero value allows nothing.
type Options struct {
	assets.LoadOptions
	// MoreClips lists files and folders that [Options.Open] adds to the rig's clip files.
	MoreClips []string
}

// MisfitError is the error for a model and a rig that were both read, and do not work together.
type MisfitError struct {
	// Read holds them, with no program, for a caller that can repair the rig.
	Read *Project
	Err  error
}

// Error says what is wrong.
func (e *MisfitError) Error() string { return e.Err.Error() }

// Unwrap returns what is wrong.
func (e *MisfitError) Unwrap() error { return e.Err }

// Open is [Options.Open] with no options.
func Open(path, rigPath string) (*Project, error) { return Options{}.Open(path, rigPath) }

// Open loads a model and its rig. Path is a model, a spec, or a rig that names one. Without rigPath
// a model gets NAME.rig.json from beside it if that is there, and otherwise the rig that its own file describes.
func (o Options) Open(path, rigPath string) (*Project, error) {
	p, err := o.read(path, rigPath)
	if err != nil {
		return nil, err
	}
	p.Terrains = &Terrains{Options: o}
	if p.Model, err = p.Terrains.Apply(p.Model, p.Rig, p.RigPath); err != nil {
		return nil, err
	}
	if err := o.compile(p); err != nil {
		return nil, &MisfitError{p, err}
	}
	return p, nil
}

func (o Options) compile(p *Project) error {
	var err error
	if s := spec.Of(p.Model); s != nil {
		if len(o.MoreClips) > 0 {
			return fmt.Errorf("%s: %w", p.Model.Path, spec.ErrOneClip)
		}
		if len(p.Rig.AddBones) > 0 {
			return p.Rig.ErrorAt("add_bones", errSpecBones)
		}
		p.Warnings = slices.Concat(s.Warnings, s.Overrides(p.Rig, p.RigPath))
		p.Rig, p.Program, err = s.Compile(p.Rig, p.RigPath, p.Model.Terrain)
		return err
	}
	model, err := o.ImportClips(p.Model, p.Rig, p.RigPath)
	if err != nil {
		return err
	}
	p.Model = model
	if err := o.AddClips(p, o.MoreClips); err != nil {
		return err
	}
	model, err = AddBones(p.Model, p.Rig)
	if err != nil {
		return err
	}
	p.Model = model
	p.Program, err = solver.CompileOn(model.Terrain, model.Skeleton, model.Clips, p.Rig)
	return err
}

// read finds and reads the model and the rig.
func (o Options) read(path, rigPath string) (p *Project, err error) {
	p = &Project{RigPath: rigPath}
	if IsRigPath(path) {
		if rigPath != "" {
			return nil, fmt.Errorf("%s: this is a rig, and so is --rig; give a model first", path)
		}
		p.RigPath = path
		if p.Rig, err = rig.Load(path); err != nil {
			return nil, err
		}
		if path, err = modelOf(p.Rig, path); err != nil {
			return nil, err
		}
	}
	if p.Model, err = o.Load(path); err != nil {
		return nil, err
	}
	if p.Rig == nil {
		err = p.findRig(path)
	}
	return p, err
}

func (p *Project) findRig(modelPath string) (err error) {
	if p.RigPath == "" && modelPath == assets.DemoPath {
		p.Rig, err = rig.Decode(demo.Rig(), rig.PathBeside(assets.DemoPath))
		return err
	}
	if beside := rig.PathBeside(modelPath); p.RigPath == "" && exists(beside) {
		p.RigPath, p.Beside = beside, true
	}
	switch {
	case p.RigPath != "":
		p.Rig, err = rig.Load(p.RigPath)
		return err
	case spec.Of(p.Model) != nil:
		p.Rig = rig.New()
		return nil
	}
	if p.Rig, err = autorig.FromVRM(p.Model.Skeleton, p.Model.VRM); err != nil {
		p.Model.Warnings = append(p.Model.Warnings, err.Error())
	}
	return nil
}

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}

// modelOf returns the path of a rig's model: the one it names, or else the one it is named after.
func modelOf(r *rig.Rig, rigPath string) (string, error) {
	if r.Model == assets.DemoPath {
		return assets.DemoPath, nil
	}
	if r.Model != "" {
		return r.ModelPath(rigPath), nil
	}
	if stem, ok := strings.CutSuffix(rigPath, ".spec"+rig.Extension); ok {
		return stem + spec.Extension, nil
	}
	stem := strings.TrimSuffix(strings.TrimSuffix(rigPath, filepath.Ext(rigPath)), ".rig")
	for _, extension := range assets.Extensions() {
		if exists(stem + extension) {
			return stem + extension, nil
		}
	}
	return "", fmt.Errorf(`%s: it names no model; add "model": "NAME.glb", or give the model and then --rig`, rigPath)
}
