package app

import (
	"slices"

	"sinew/solver"
	"sinew/solver/iktools"
	"sinew/solver/inspect"
)

// inspection is what it takes to look inside the stacks of the run on show.
type inspection struct {
	run        *solver.Run
	operations []solver.Operation
	// tracer has traced the run at time, if traced is set.
	tracer *solver.Tracer
	time   float64
	traced bool
}

func (v *Preview) inspect() *inspection {
	if run := v.Run(); v.inspection.run != run {
		v.inspection = inspection{run: run, operations: run.Program().Operations(), tracer: run.NewTracer(nil)}
	}
	return &v.inspection
}

func (v *Preview) trace() *solver.Tracer {
	in := v.inspect()
	if !in.traced || in.time != v.doc.Playback.Time() {
		in.time, in.traced = v.doc.Playback.Time(), true
		in.tracer.Trace(in.time)
	}
	return in.tracer
}

// showsRun is false while live input, such as shaking, has taken the pose over.
func (v *Preview) showsRun() bool { return v.doc.Mode.source() == v.shown.player }

// Guides replaces dst with a drawing of what the chosen constraints do now.
func (v *Preview) Guides(dst *inspect.Guides, chosen inspect.GuideFilter) {
	if v.doc.Mode.controller != nil {
		v.doc.Mode.controller.Guides(dst, chosen)
		return
	}
	if !v.showsRun() {
		*dst = inspect.Guides{}
		return
	}
	v.inspect().tracer.Guides(v.doc.Playback.Time(), dst, func(stack, constraint, node int) bool {
		return (v.doc.Mode.breakpoint == nil || stack != v.doc.Mode.breakpoint.stack ||
			constraint < v.doc.Mode.breakpoint.count) && chosen(stack, constraint, node)
	})
}

// Contributions says what each constraint of the current stack does to the pose now. It is nil
// while the rig on show has other constraints there, or the pose is live.
func (v *Preview) Contributions() []solver.Contribution {
	at, shown := v.doc.Selection.Stack(), v.Run().Program().Rig().Stacks
	if at < 0 || !v.showsRun() || len(shown) != len(v.doc.Rig().Stacks) ||
		len(shown[at].Constraints) != len(v.doc.Rig().Stacks[at].Constraints) {
		return nil
	}
	return v.trace().Contributions(at)
}

// FindLimb returns the limb that a constraint bends in the rig on show, or nil. Of several it takes
// the one that the active bone is in. A stack or a constraint of -1 means any.
func (v *Preview) FindLimb(stack, constraint int) (iktools.Ref, *inspect.Limb) {
	ref, limb := iktools.Ref{Stack: stack, Constraint: constraint, Node: -1}, (*inspect.Limb)(nil)
	for _, op := range v.inspect().operations {
		if op.Limb == nil || stack >= 0 && op.Stack != stack || constraint >= 0 && op.Constraint != constraint {
			continue
		}
		active := v.doc.Selection.Active()
		if limb == nil || active == op.Node || active == op.Limb.Target ||
			active >= 0 && (active == op.Limb.Pole || slices.Contains(op.Writes, active)) {
			ref, limb = iktools.Ref{Stack: op.Stack, Constraint: op.Constraint, Node: op.Node}, op.Limb
		}
	}
	return ref, limb
}

// LimbPose returns where a limb is now, as its ik leaves it.
func (v *Preview) LimbPose(ref iktools.Ref) (inspect.LimbPose, bool) {
	for i, op := range v.inspect().operations {
		if op.Limb != nil && ref == (iktools.Ref{Stack: op.Stack, Constraint: op.Constraint, Node: op.Node}) {
			return v.trace().Effects[i].LimbAfter, v.showsRun()
		}
	}
	return inspect.LimbPose{}, false
}
