package check

import (
	"context"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

const (
	// visiblePop is the least jump of a bone that is reported.
	visiblePop = 2 * rig.Degree
	// leverage is how many times its own turn a limb may turn a short bone that lies on it.
	leverage = 3
)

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
		gap := t.compare(moment{t.run, timing.Start}, moment{before, theirs.Start + theirs.Period()})
		t.reportPop(gap, "start", timing.Start, fmt.Sprintf("where %q gives way to this clip", before.Motion().Label))
	}
	end := moment{t.run, timing.End}
	switch {
	case after != nil && after.Motion().Transitions().Before != t.run.Motion(): // which that clip would report
		gap := t.compare(end, moment{after, after.Motion().Timing().Start})
		t.reportPop(gap, "end", timing.End, fmt.Sprintf("where this clip gives way to %q", after.Motion().Label))
	case transitions.Stops && !transitions.Rests:
		const lately = 0.1 // seconds
		t.reportPop(t.compare(end, moment{t.run, timing.End - lately}), "freeze", timing.End, "")
	}
	return nil
}

// moment is a time in a run.
type moment struct {
	run  *solver.Run
	time float64
}

func (m moment) effects() []solver.Effect {
	tracer := m.run.NewTracer(nil)
	tracer.Trace(m.time)
	return tracer.Effects
}

func (m moment) incoming() anim.Pose { return m.run.Motion().NewSampler().At(m.time) }

// mismatch is how two moments differ.
type mismatch struct {
	// op is the simulated operation whose turn differs most, by angle.
	op            *solver.Operation
	angle         float64
	sameInfluence bool
	// body is the most that a bone of the skin differs by before the rig.
	body float64
}

func (s *subject) compare(a, b moment) (gap mismatch) {
	turn := func(e *solver.Effect) anim.Quat { return e.Before.Rotation().Inverse().Mul(e.After.Rotation()) }
	first, second := a.effects(), b.effects()
	for i := range s.ops {
		apart := turn(&first[i]).Angle(turn(&second[i]))
		if s.ops[i].Simulated && apart > gap.angle {
			gap = mismatch{op: &s.ops[i], angle: apart, sameInfluence: first[i].Influence == second[i].Influence}
		}
	}
	from, to := a.incoming(), b.incoming()
	for i := range s.skeleton.Nodes {
		if s.skeleton.Nodes[i].Skin.Weight > 0 {
			gap.body = max(gap.body, from.Local[i].Rotation.Angle(to.Local[i].Rotation))
		}
	}
	return gap
}

func (t *motionCheck) reportPop(gap mismatch, cause string, time float64, where string) {
	if gap.angle <= visiblePop {
		return
	}
	op, severity := gap.op, Warning
	m := t.run.Motion()
	settings := m.Settings()
	message := fmt.Sprintf("%s jumps %.0f° %s", t.name(op.Node), degrees(gap.angle), where)
	if cause == "freeze" {
		message = t.name(op.Node) + " freezes in mid-swing on the last frame"
	}
	why, remedies := "a collider is in its way", []remedy(nil)
	switch {
	case cause == "start" && settings.Start == "rest":
		why = "the clip is set to start at rest"
		remedies = append(remedies, t.editingClip("Take up the motion", m, func(s *rig.ClipSettings) {
			s.Start = "auto"
		}))
	case cause != "start" && (settings.End == "rest" || settings.End == "free") && settings.EndIn == "":
		why = fmt.Sprintf("the clip's end is set to %q", settings.End)
		remedies = append(remedies, t.editingClip("Blend the ending", m, func(s *rig.ClipSettings) { s.End = "auto" }))
	case !gap.sameInfluence:
		why = "the two clips give it different influences"
	case cause != "freeze" && gap.body > max(visiblePop, gap.angle/leverage): // no cloth could match both poses
		severity = Note
		why = fmt.Sprintf("the body itself jumps %.0f° there; let the game blend the two", degrees(gap.body))
	}
	f := t.finding("transition-pop", severity, op, "%s, because %s.", message, why)
	f.Cause, f.remedies, f.scope = cause, remedies, joinedClips
	t.findings = append(t.findings, t.at(f, time))
}

// editingClip is the remedy that changes the settings that a motion has.
func (t *motionCheck) editingClip(title string, m *solver.Motion, change func(*rig.ClipSettings)) remedy {
	return editing(fmt.Sprintf("%s in %q", title, m.Label), func(r *rig.Rig) bool {
		change(t.program.SettingsFor(r, m.Label))
		return true
	})
}
