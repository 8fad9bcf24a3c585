package app

import (
	"context"
	"fmt"

	"sinew/solver"
	"sinew/solver/rig"
)

// Rework makes a slow edit in the background. With amend it joins the last step.
func (d *Document) Rework(name string, amend bool, work func(context.Context) (*rig.Rig, error)) {
	before := d.Rig()
	apply := func(edited *rig.Rig) {
		if d.Rig() != before {
			d.jobs.failed(fmt.Errorf("%q was not finished, because the rig changed meanwhile; ask for it again", name))
			return
		}
		d.History.open = amend
		d.Replace(name, edited)
		d.History.open = false
	}
	if d.jobs != nil {
		d.editing = d.jobs.Start(name, func(ctx context.Context, _ *Job) (func(), error) {
			edited, err := work(ctx)
			return func() { apply(edited) }, err
		})
	} else if edited, err := work(context.Background()); err != nil {
		d.problem = err
	} else {
		apply(edited)
	}
}

// ReworkProgram is [Document.Rework] on the newest rig and the chosen clip. It does nothing to a broken rig.
func (d *Document) ReworkProgram(
	name string, work func(context.Context, *solver.Program, *solver.Motion) (*rig.Rig, error),
) {
	program, chosen := d.program, choice{clip: d.Playback.clip}
	if d.problem != nil {
		return
	}
	d.Rework(name, false, func(ctx context.Context) (*rig.Rig, error) {
		motion, err := chosen.motion(program)
		if err != nil {
			return nil, err
		}
		return work(ctx, program, motion)
	})
}

// Edit changes a copy of the rig, and makes that the rig, as a step with a name such as
// "Add Spring". A change that changes nothing makes no step. If the new rig does not compile
// it is kept all the same: see [Document.Problem].
func (d *Document) Edit(name string, change func(*rig.Rig)) {
	edited := d.Rig().Clone()
	change(edited)
	if !edited.Equal(d.Rig()) {
		d.History.add(name, edited)
		d.compile()
	}
}

// Replace is [Document.Edit] for a rig that has been made already.
func (d *Document) Replace(name string, with *rig.Rig) {
	d.Edit(name, func(r *rig.Rig) { *r = *with.Clone() })
}
