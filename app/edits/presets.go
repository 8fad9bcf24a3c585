package edits

import (
	"context"

	"sinew/app"
	"sinew/solver/rig"
	"sinew/solver/tools/controlrig"
	"sinew/solver/tools/preset"
)

// Character returns the model as presets and other one-step edits need it.
func Character(d *app.Document) preset.Character {
	body, _ := d.Body()
	return preset.Character{Skeleton: d.Program().Skeleton(), Clips: d.Model().Clips, Body: body}
}

// ApplyPreset puts a preset on the selection, in place of its stack if it has one, and selects the result.
func ApplyPreset(d *app.Document, p *preset.Preset) error {
	var made *rig.Rig
	var stack int
	var err error
	if d.Selection.Stack() >= 0 {
		made, stack, err = p.Replace(d.Rig(), Character(d), d.Selection.Stack())
	} else {
		made, stack, err = p.Apply(d.Rig(), Character(d), d.Selection.Nodes())
	}
	return adoptStack(d, "Apply "+p.Name, made, stack, err)
}

// MirrorStack copies the current stack to the other side of the body, and selects the copy.
func MirrorStack(d *app.Document) error {
	made, stack, err := preset.Mirror(d.Rig(), Character(d), d.Selection.Stack())
	return adoptStack(d, "Mirror stack", made, stack, err)
}

func adoptStack(d *app.Document, name string, made *rig.Rig, stack int, err error) error {
	if err == nil {
		d.Replace(name, made)
		d.Selection.SetStack(stack)
	}
	return err
}

// PuppetProblem says why a skeleton preset, such as "humanoid_legs", cannot be added, or is nil.
func PuppetProblem(d *app.Document, name string) error {
	body, _ := d.Body()
	return controlrig.Check(d.Program(), body, name)
}

// WithPuppet returns the work of making the rig with a skeleton preset added. Nothing changes until
// the result is given to [Document.Replace].
func WithPuppet(d *app.Document, name string, then func(*rig.Rig)) app.Work {
	program := d.Program()
	body, _ := d.Body()
	return func(ctx context.Context, _ *app.Job) (func(), error) {
		made, err := controlrig.Add(ctx, program, body, name)
		return func() { then(made) }, err
	}
}
