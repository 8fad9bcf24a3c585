package app

import (
	"cmp"
	"context"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/rig"
)

// compiled is a model with a rig's clips, bones and terrain, and that rig's program.
type compiled struct {
	model *assets.Model
	// program is the newest rig that compiled, and problem says why a newer one did not.
	program *solver.Program
	problem error
}

// buildOrder is all that it takes to bring a model and its program up to a rig. Any goroutine may build it.
type buildOrder struct {
	from    compiled
	origin  origin
	rig     *rig.Rig
	rigPath string
	// shown numbers the clips that a draft is for. Without any, every clip is brought up to date.
	shown []int
}

// backlog is the building that trails the edits.
type backlog struct {
	// behind is set while a drag has left the program to drafting. Completing makes a whole model of a draft.
	behind               bool
	drafting, completing *Job
}

func (d *Document) order() buildOrder {
	return buildOrder{from: d.compiled, origin: d.origin, rig: d.Rig(), rigPath: d.File.rigPath()}
}

// draftOrder is for only the clips on show, if there are jobs to do the rest. A mix may play any of them.
func (d *Document) draftOrder() buildOrder {
	order := d.order()
	if d.jobs == nil || d.program == nil {
		return order
	}
	for _, label := range []string{d.Playback.clip, cmp.Or(d.Playback.other, d.Playback.clip)} {
		motion, err := d.program.FindMotion(label)
		if err != nil || motion.Clip < 0 {
			return d.order()
		}
		order.shown = append(order.shown, motion.Clip)
	}
	return order
}

// build keeps the last program if the rig does not compile, or where that was for another model, takes as much of
// the rig as does compile.
func (o buildOrder) build() compiled {
	model, unread := o.derive()
	if unread != nil {
		model = o.from.model
	}
	placed, err := o.origin.terrains.Apply(model, o.rig, o.rigPath)
	if err == nil {
		model = placed
	}
	unread = cmp.Or(unread, err)
	program, problem := o.compile(model)
	if problem != nil && model == o.from.model {
		program = o.from.program
	}
	if program == nil {
		program = salvage(model, o.rig)
	}
	return compiled{model, program, cmp.Or(unread, problem)}
}

func (o buildOrder) derive() (*assets.Model, error) {
	if o.shown == nil {
		return o.origin.options.Derive(o.from.model, o.rig, o.rigPath)
	}
	return o.origin.options.Draft(o.from.model, o.rig, o.rigPath, o.shown)
}

func (o buildOrder) compile(model *assets.Model) (*solver.Program, error) {
	switch {
	case o.from.program == nil:
		return solver.CompileOn(model.Terrain, model.Skeleton, model.Clips, o.rig)
	case model == o.from.model:
		return o.from.program.Recompile(o.rig)
	}
	return o.from.program.RecompileOn(model.Terrain, model.Skeleton, model.Clips, o.rig)
}

// salvage compiles a rig without what the model lacks, or else no rig at all.
func salvage(model *assets.Model, whole *rig.Rig) *solver.Program {
	r := whole.Clone()
	Remap(r, MissingFrom(model, r))
	program, err := solver.CompileOn(model.Terrain, model.Skeleton, model.Clips, r)
	if err != nil {
		// It has nothing that could fail.
		program, _ = solver.CompileOn(model.Terrain, model.Skeleton, model.Clips, rig.New())
	}
	return program
}

// build brings the model and the program up to the rig, in a document that has no preview yet.
func (d *Document) build() { d.compiled = d.order().build() }

// compile follows an edit. The program is the rig's when it returns, unless a drag is changing the model, which is
// too slow for a frame.
func (d *Document) compile() {
	b := &d.backlog
	b.completing.Cancel()
	b.completing = nil
	b.behind = d.jobs != nil && d.History.dragging && !project.Suits(d.model, d.Rig(), d.File.rigPath())
	switch {
	case !b.behind:
		b.drafting.Cancel()
		d.adopt(d.draftOrder().build())
	case !b.drafting.Running(): // cancelling it at every frame could leave nothing ever finished
		b.drafting = d.startBuilding("Updating the model", d.draftOrder())
	}
	d.Selection.findStack()
	d.catchUp()
}

func (d *Document) startBuilding(name string, order buildOrder) *Job {
	return d.jobs.Start(name, func(context.Context, *Job) (func(), error) {
		result := order.build()
		return func() {
			d.adopt(result)
			d.backlog.behind = false
			if d.Rig() != order.rig {
				d.compile()
			}
		}, nil
	})
}

func (d *Document) adopt(result compiled) {
	before := d.program
	d.compiled = result
	if d.program != before {
		d.Preview.refresh()
	}
}

// catchUp does what a drag put off, once it is over.
func (d *Document) catchUp() {
	b := &d.backlog
	if d.History.dragging {
		return
	}
	if b.behind {
		d.compile()
	}
	if project.IsDraft(d.model) && (b.completing == nil || b.completing.abandoned()) {
		b.completing = d.startBuilding("Fitting the other clips", d.order())
	}
	d.Preview.catchUp()
}

// Settled reports whether the model and the program are wholly those of the rig.
func (d *Document) Settled() bool {
	b := &d.backlog
	return !b.behind && (!project.IsDraft(d.model) || b.completing != nil && b.completing.ended)
}
