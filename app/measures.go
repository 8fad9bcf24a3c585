package app

import (
	"context"

	"sinew/solver"
	"sinew/solver/inspect"
)

// Responses keeps each bone's lag and overshoot measured, in the background.
type Responses struct {
	measuring keyedJob[*solver.Program]
	byBone    map[string]inspect.Response
}

// Keep returns them by label, and trails an edit. In a drag it lets each job finish, so that the figures move.
func (r *Responses) Keep(d *Document, dragging bool) map[string]inspect.Response {
	program := d.program
	if !d.Preview.Straining() && r.measuring.due(program, dragging) {
		r.measuring.job = d.jobs.Start("Measuring the lag", func(ctx context.Context, _ *Job) (func(), error) {
			responses, err := program.Responses(ctx)
			byBone := map[string]inspect.Response{}
			for _, response := range responses {
				byBone[program.Skeleton().Label(response.Node)] = response
			}
			return func() { r.byBone = byBone }, err
		})
	}
	return r.byBone
}

// Contacts keeps the foot contacts of the motion on show found, in the background.
type Contacts struct {
	finding keyedJob[*solver.Motion]
	gait    *inspect.Gait
}

// Keep returns the last that were found, or nil.
func (c *Contacts) Keep(d *Document) *inspect.Gait {
	if motion := d.Preview.Run().Motion(); c.finding.due(motion, false) {
		c.finding.job = d.jobs.Start("Finding contacts", func(context.Context, *Job) (func(), error) {
			gait := motion.Gait()
			return func() { c.gait = gait }, nil
		})
	}
	return c.gait
}
