package check

import (
	"cmp"
	"context"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// motionRules each look for one kind of fault in a motion, by setting probes on a check or by
// adding to its findings directly.
var motionRules []func(t *motionCheck)

// motionCheck is one motion being played through, frame by frame.
type motionCheck struct {
	*subject
	run   *solver.Run
	rate  float64
	times []float64
	// tracer holds the finished pose of the frame in hand. Now is what each operation did on it, and
	// was what it did on the one before; on the first frame they are the same.
	tracer   *solver.Tracer
	now, was []solver.Effect
	time     float64

	probes   []probe
	watched  []*solver.Operation
	findings []Finding
}

// probe watches for one fault.
type probe struct {
	// measure returns how bad the frame in hand is, or 0 if it is sound.
	measure func() float64
	// describe words the fault. It is called straight after a measure that is the worst of its run.
	describe func() Finding

	open  bool
	run   Finding
	worst float64
}

// newMotionCheck returns a check that still needs its run.
func newMotionCheck(s *subject, m *solver.Motion, fps float64) (*motionCheck, error) {
	rate := cmp.Or(fps, s.rig.Export.FPS, m.Timing().Rate)
	times, err := m.Frames(rate)
	return &motionCheck{subject: s, rate: rate, times: times}, err
}

// watch sets a probe. Op, unless it is nil, has its whole effect traced.
func (t *motionCheck) watch(op *solver.Operation, measure func() float64, describe func() Finding) {
	t.probes = append(t.probes, probe{measure: measure, describe: describe})
	if op != nil {
		t.watched = append(t.watched, op)
	}
}

// eachLimb calls back with the number of each operation that has a limb.
func (t *motionCheck) eachLimb(visit func(i int, op *solver.Operation)) {
	for i := range t.ops {
		if op := &t.ops[i]; op.Limb != nil && !t.alwaysOff(op) {
			visit(i, op)
		}
	}
}

// steady reports whether an operation is at work on both frames, and not being faded or switched.
func (t *motionCheck) steady(op int) bool {
	was, now := t.was[op].Influence, t.now[op].Influence
	return min(was, now) > 0 && math.Abs(now-was) < 0.02
}

// perFrame turns degrees in a frame at 30 fps into radians in a frame of this check. At lower
// rates a jump is no easier to miss, so it stays as it is.
func (t *motionCheck) perFrame(degrees float64) float64 {
	return degrees * rig.Degree * min(1, 30/t.rate)
}

func (t *motionCheck) frameAt(time float64) int {
	return anim.FrameGrid{Start: t.times[0], Rate: t.rate}.Nearest(time)
}

// at places a finding at one moment of the check.
func (t *motionCheck) at(f Finding, time float64) Finding {
	frame := t.frameAt(time)
	f.Clip, f.Frame, f.First, f.Last, f.Time, f.Start, f.End = t.run.Motion().Label, frame, frame, frame, time,
		time, time
	return f
}

// play traces every frame.
func (t *motionCheck) play(ctx context.Context, visit func()) error {
	t.tracer = t.run.NewTracer(func(stack, constraint, node int) bool {
		return slices.ContainsFunc(t.watched, func(s *solver.Operation) bool {
			return s.Stack == stack && s.Constraint == constraint && s.Node == node
		})
	})
	t.now, t.was = t.tracer.Effects, make([]solver.Effect, len(t.ops))
	for i, time := range t.times {
		if err := ctx.Err(); err != nil {
			return err
		}
		t.tracer.Effects, t.now, t.was, t.time = t.was, t.was, t.now, time
		t.tracer.Trace(time)
		if i == 0 {
			copy(t.was, t.now)
		}
		visit()
	}
	return nil
}

func (t *motionCheck) check(ctx context.Context) ([]Finding, error) {
	for _, rule := range motionRules {
		rule(t)
	}
	err := cmp.Or(ctx.Err(), t.checkTransitions(ctx))
	if err == nil && len(t.probes) > 0 {
		err = t.play(ctx, func() {
			for i := range t.probes {
				t.sample(&t.probes[i])
			}
		})
	}
	for i := range t.probes {
		t.closeRun(&t.probes[i])
	}
	slices.SortStableFunc(t.findings, func(a, b Finding) int { return cmp.Compare(a.Frame, b.Frame) })
	return t.findings, err
}

// sample measures the frame in hand, and adds it to the probe's run of bad frames.
func (t *motionCheck) sample(p *probe) {
	const bridged = 2 // sound frames that do not end a run
	size, frame := p.measure(), t.frameAt(t.time)
	if !(size > 0) {
		if frame > p.run.Last+bridged {
			t.closeRun(p)
		}
		return
	}
	first, start := frame, t.time
	if p.open {
		first, start = p.run.First, p.run.Start
	}
	if !p.open || size > p.worst {
		p.open, p.worst, p.run = true, size, t.at(p.describe(), t.time)
	}
	p.run.First, p.run.Start, p.run.Last, p.run.End = first, start, frame, t.time
}

func (t *motionCheck) closeRun(p *probe) {
	if p.open {
		p.open, t.findings = false, append(t.findings, p.run)
	}
}

// limbFinding starts a finding about an operation's limb on the frame in hand.
func (t *motionCheck) limbFinding(code string, severity Severity, op int, format string, args ...any) Finding {
	f, limb := t.finding(code, severity, &t.ops[op], format, args...), t.now[op].LimbAfter
	f.Limb = &limb
	return f
}

func degrees(radians float64) float64 { return radians / rig.Degree }
