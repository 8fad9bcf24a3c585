package app

import (
	"context"
	"fmt"

	"sinew/solver"
	"sinew/solver/rig"
)

// rework makes a slow edit in the background. With amend it joins the last step.
func (d *Document) rework(name string, amend bool, work func(context.Context) (*rig.Rig, error)) {
	before := d.Rig()
	apply := func(edited *rig.Rig) {
		if d.Rig() != before {
			d.jobs.failed(fmt.Errorf("%q was not finished, because the rig changed meanwhile; ask for it again", name))
			return
		}
		d.history.open = amend
		d.Replace(name, edited)
		d.history.open = false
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

// reworkProgram is rework on the newest rig and the chosen clip. It does nothing to a broken rig.
func (d *Document) reworkProgram(name string, work func(context.Context, *solver.Program, *solver.Motion) (*rig.Rig, error)) {
	program, chosen := d.program, choice{clip: d.playback.clip}
	if d.problem != nil {
		return
	}
	d.rework(name, false, func(ctx context.Context) (*rig.Rig, error) {
		motion, err := chosen.motion(program)
		if err != nil {
			return nil, err
		}
		return work(ctx, program, motion)
	})
}
