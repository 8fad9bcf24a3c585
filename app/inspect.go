package app

import (
	"slices"

	"sinew/solver"
	"sinew/solver/tools/ikedit"
)

// inspection is what it takes to look inside the stacks of the run on show.
type inspection struct {
	run   *solver.Run
	steps []solver.Step
	// tracer has traced the run at time, if traced is set.
	tracer *solver.Tracer
	time   float64
	traced bool
}

// cut stops one stack after its first few constraints.
type cut struct{ stack, count int }

func (d *Document) inspect() *inspection {
	if run := d.Run(); d.inspection.run != run {
		d.inspection = inspection{run: run, steps: run.Program().Steps(), tracer: run.NewTracer(nil)}
	}
	return &d.inspection
}

func (d *Document) trace() *solver.Tracer {
	in := d.inspect()
	if !in.traced || in.time != d.Time() {
		in.time, in.traced = d.Time(), true
		in.tracer.Trace(in.time)
	}
	return in.tracer
}

// showsRun is false while live input, such as shaking, has taken the pose over.
func (d *Document) showsRun() bool {
	shown, solved := d.World(), d.shown.player.World()
	return len(shown) > 0 && &shown[0] == &solved[0]
}

// Guides replaces dst with a drawing of what the chosen constraints do now.
func (d *Document) Guides(dst *solver.Guides, chosen solver.GuideFilter) {
	if d.driver != nil {
		d.driver.Guides(dst, chosen)
		return
	}
	if !d.showsRun() {
		*dst = solver.Guides{}
		return
	}
	d.inspect().tracer.Guides(d.Time(), dst, func(stack, constraint, node int) bool {
		return (d.cut == nil || stack != d.cut.stack || constraint < d.cut.count) && chosen(stack, constraint, node)
	})
}

// Contributions says what each constraint of the current stack does to the pose now. It is nil
// while the rig on show has other constraints there, or the pose is live.
func (d *Document) Contributions() []solver.Contribution {
	at, shown := d.Stack(), d.Run().Program().Rig().Stacks
	if at < 0 || !d.showsRun() || len(shown) != len(d.Rig().Stacks) || len(shown[at].Constraints) != len(d.Rig().Stacks[at].Constraints) {
		return nil
	}
	return d.trace().Contributions(at)
}

// Cut returns how many of the current stack's constraints the pose on show has been through, and
// whether it has been stopped there.
func (d *Document) Cut() (count int, stopped bool) {
	if d.cut == nil {
		return 0, false
	}
	return d.cut.count, true
}

// CutAfter shows the pose after the first few constraints of the current stack, until another stack
// is chosen. It is a preview, and no part of the rig.
func (d *Document) CutAfter(count int) {
	if at := d.Stack(); at >= 0 {
		d.cut = &cut{at, min(max(count, 0), len(d.Rig().Stacks[at].Constraints))}
		d.pose()
	}
}

// Uncut shows the finished pose again.
func (d *Document) Uncut() {
	if d.cut != nil {
		d.cut = nil
		d.pose()
	}
}

// dropStaleCut ends a cut whose stack is no longer the current one, or no longer that long.
func (d *Document) dropStaleCut() {
	if c := d.cut; c != nil && (c.stack != d.Stack() || c.count > len(d.Rig().Stacks[c.stack].Constraints)) {
		d.Uncut()
	}
}

// FindLimb returns the limb that a constraint bends in the rig on show, or nil. Of several it takes
// the one that the active bone is in. A stack or a constraint of -1 means any.
func (d *Document) FindLimb(stack, constraint int) (ikedit.Ref, *solver.Limb) {
	ref, limb := ikedit.Ref{Stack: stack, Constraint: constraint, Node: -1}, (*solver.Limb)(nil)
	for _, step := range d.inspect().steps {
		if step.Limb == nil || stack >= 0 && step.Stack != stack || constraint >= 0 && step.Constraint != constraint {
			continue
		}
		active := d.Active()
		if limb == nil || active == step.Node || active == step.Limb.Target || active >= 0 && (active == step.Limb.Pole || slices.Contains(step.Writes, active)) {
			ref, limb = ikedit.Ref{Stack: step.Stack, Constraint: step.Constraint, Node: step.Node}, step.Limb
		}
	}
	return ref, limb
}

// LimbPose returns where a limb is now, as its ik leaves it.
func (d *Document) LimbPose(ref ikedit.Ref) (solver.LimbPose, bool) {
	for i, step := range d.inspect().steps {
		if step.Limb != nil && ref == (ikedit.Ref{Stack: step.Stack, Constraint: step.Constraint, Node: step.Node}) {
			return d.trace().Effects[i].LimbAfter, d.showsRun()
		}
	}
	return solver.LimbPose{}, false
}
