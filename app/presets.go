package app

import (
	"context"

	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
	"sinew/solver/tools/preset"
)

// Character returns the model as presets and other one-step edits need it.
func (d *Document) Character() preset.Character {
	body, _ := d.Body()
	return preset.Character{Skeleton: d.program.Skeleton(), Clips: d.model.Clips, Body: body}
}

// ApplyPreset puts a preset on the selection, in place of its stack if it has one, and selects the result.
func (d *Document) ApplyPreset(p *preset.Preset) error {
	var made *rig.Rig
	var stack int
	var err error
	if d.Stack() >= 0 {
		made, stack, err = p.Replace(d.Rig(), d.Character(), d.Stack())
	} else {
		made, stack, err = p.Apply(d.Rig(), d.Character(), d.Selection())
	}
	return d.adoptStack("Apply "+p.Name, made, stack, err)
}

// MirrorStack copies the current stack to the other side of the body, and selects the copy.
func (d *Document) MirrorStack() error {
	made, stack, err := preset.Mirror(d.Rig(), d.Character(), d.Stack())
	return d.adoptStack("Mirror stack", made, stack, err)
}

func (d *Document) adoptStack(name string, made *rig.Rig, stack int, err error) error {
	if err == nil {
		d.Replace(name, made)
		d.SelectStack(stack)
	}
	return err
}

// PuppetProblem says why a skeleton preset, such as "humanoid_legs", cannot be added, or is nil.
func (d *Document) PuppetProblem(name string) error {
	body, _ := d.Body()
	return controlrig.Check(d.program, body, name)
}

// WithPuppet returns the work of making the rig with a skeleton preset added. Nothing changes until
// the result is given to [Document.Replace].
func (d *Document) WithPuppet(name string, then func(*rig.Rig)) Work {
	program := d.program
	body, _ := d.Body()
	return func(ctx context.Context, _ *Job) (func(), error) {
		made, err := controlrig.Add(ctx, program, body, name)
		return func() { then(made) }, err
	}
}
