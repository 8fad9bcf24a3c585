package iktools

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
)

// probe is a draft solved over one motion.
type probe struct {
	*solver.Tracer
	program *solver.Program
	step    solver.Operation
	effect  *solver.Effect
	timing  anim.Timing
	frames  []float64
}

// probe solves a motion, of any program of the model, with the draft as it stands.
func (d *draft) probe(ctx context.Context, m *solver.Motion) (*probe, error) {
	p, err := d.compile()
	if err != nil {
		return nil, err
	}
	return d.probeOn(ctx, p, m)
}

func (d *draft) probeOn(ctx context.Context, p *solver.Program, m *solver.Motion) (*probe, error) {
	isOurs := func(stack, constraint, node int) bool { return d.Ref == Ref{stack, constraint, node} }
	steps := p.Operations()
	at := slices.IndexFunc(steps, func(s solver.Operation) bool {
		return isOurs(s.Stack, s.Constraint, s.Node) && s.Limb != nil
	})
	if at < 0 {
		return nil, fmt.Errorf("the IK on %q bends nothing; enable it, give it a target, and let it match the position",
			d.bone())
	}
	own, err := p.FindMotion(m.Label)
	if err != nil { // the rest pose, or a blend that is not in the rig
		own = p.Rest()
	}
	frames, err := own.Frames(own.Timing().Rate)
	if err := errors.Join(err, ctx.Err()); err != nil {
		return nil, err
	}
	run, err := p.Solve(ctx, own, nil)
	if err != nil {
		return nil, err
	}
	tracer := run.NewTracer(isOurs)
	return &probe{tracer, p, steps[at], &tracer.Effects[at], own.Timing(), frames}, nil
}
