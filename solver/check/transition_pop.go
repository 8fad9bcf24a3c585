package check

import (
	"context"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// visiblePop is the least jump of a bone that is reported.
const visiblePop = 2 * rig.Degree

// checkTransitions compares a one-shot's secondary motion with that of the clips that a game plays around it.
func (t *motionCheck) checkTransitions(ctx context.Context) error {
	if !slices.ContainsFunc(t.ops, func(s solver.Operation) bool { return s.Simulated }) {
		return nil
	}
	transitions, timing := t.run.Motion().Transitions(), t.run.Motion().Timing()
	before, err := transitions.Before.SharedRun(ctx, nil)
	if err != nil {
		return err
	}
	after, err := transitions.After.SharedRun(ctx, nil)
	if err != nil {
		return err
	}
	if before != nil {
		theirs := before.Motion().Timing()
		op, angle := t.widest(t.secondary(t.run, timing.Start), t.secondary(before, theirs.Start+theirs.Period()))
		t.reportPop(op, angle, "start", timing.Start,
			fmt.Sprintf("where %q gives way to this clip", before.Motion().Label))
	}
	switch {
	case after != nil && after.Motion().Transitions().Before != t.run.Motion(): // which that clip would report
		op, angle := t.widest(t.secondary(t.run, timing.End), t.secondary(after, after.Motion().Timing().Start))
		t.reportPop(op, angle, "end", timing.End, fmt.Sprintf("where this clip gives way to %q", after.Motion().Label))
	case transitions.Stops && !transitions.Rests:
		const moment = 0.1 // seconds
		op, angle := t.widest(t.secondary(t.run, timing.End), t.secondary(t.run, timing.End-moment))
		t.reportPop(op, angle, "freeze", timing.End, "")
	}
	return nil
}

// secondary returns the turn that each simulated operation adds to its bone.
func (s *subject) secondary(run *solver.Run, time float64) []anim.Quat {
	tracer, turns := run.NewTracer(nil), make([]anim.Quat, len(s.ops))
	tracer.Trace(time)
	for i, effect := range tracer.Effects {
		turns[i] = anim.IdentityQuat()
		if s.ops[i].Simulated {
			turns[i] = effect.Before.Rotation().Inverse().Mul(effect.After.Rotation())
		}
	}
	return turns
}

func (s *subject) widest(a, b []anim.Quat) (op *solver.Operation, angle float64) {
	for i := range a {
		if apart := a[i].Angle(b[i]); apart > angle {
			op, angle = &s.ops[i], apart
		}
	}
	return op, angle
}

func (t *motionCheck) reportPop(op *solver.Operation, angle float64, cause string, time float64, where string) {
	if angle <= visiblePop {
		return
	}
	m := t.run.Motion()
	settings := m.Settings()
	message := fmt.Sprintf("%s jumps %.0f° %s", t.name(op.Node), degrees(angle), where)
	if cause == "freeze" {
		message = t.name(op.Node) + " freezes in mid-swing on the last frame"
	}
	why, remedies := "a collider is in its way, or the two clips give it different influences", []remedy(nil)
	switch {
	case cause == "start" && settings.Start == "rest":
		why = "the clip is set to start at rest"
		remedies = append(remedies, t.editingClip("Take up the motion", m, func(s *rig.ClipSettings) {
			s.Start = "auto"
		}))
	case cause != "start" && (settings.End == "rest" || settings.End == "free") && settings.EndIn == "":
		why = fmt.Sprintf("the clip's end is set to %q", settings.End)
		remedies = append(remedies, t.editingClip("Blend the ending", m, func(s *rig.ClipSettings) { s.End = "auto" }))
	}
	f := t.finding("transition-pop", Warning, op, "%s, because %s.", message, why)
	f.Cause, f.remedies = cause, remedies
	t.findings = append(t.findings, t.at(f, time))
}

// editingClip is the remedy that changes the settings that a motion has.
func (t *motionCheck) editingClip(title string, m *solver.Motion, change func(*rig.ClipSettings)) remedy {
	return editing(fmt.Sprintf("%s in %q", title, m.Label), func(r *rig.Rig) bool {
		change(t.program.SettingsFor(r, m.Label))
		return true
	})
}
