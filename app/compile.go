package app

import (
	"cmp"

	"sinew/solver"
	"sinew/solver/rig"
)

func (d *Document) compile() {
	before := d.program
	if d.build(); d.program != before {
		d.refresh()
	}
	d.findStack()
}

// build brings the model's clips and the program up to the rig. If that does not compile the last
// program stays, or where that was for other clips, as much of the rig is taken as does compile.
func (d *Document) build() {
	model, unread := d.borrow(d.Rig())
	if unread != nil {
		model = d.model
	}
	var program *solver.Program
	if model == d.model && d.program != nil {
		program, d.problem = d.program.Recompile(d.Rig())
	} else {
		d.model = model
		if program, d.problem = solver.Compile(model.Skeleton, model.Clips, d.Rig()); d.problem != nil {
			program = d.salvage()
		}
	}
	d.program, d.problem = cmp.Or(program, d.program), cmp.Or(unread, d.problem)
}

// salvage compiles the rig without what the model lacks, or else no rig at all.
func (d *Document) salvage() *solver.Program {
	r := d.Rig().Clone()
	remap(r, missingFrom(d.model, r))
	program, err := solver.Compile(d.model.Skeleton, d.model.Clips, r)
	if err != nil {
		program, _ = solver.Compile(d.model.Skeleton, d.model.Clips, rig.New()) // it has nothing that could fail
	}
	return program
}
