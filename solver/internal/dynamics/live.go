package dynamics

import (
	"sinew/solver/anim"
	"sinew/solver/internal/eval"
	"sinew/solver/internal/physics"
)

type live struct {
	dynamics  *Stage
	upstream  []eval.Live
	groups    []liveGroup
	capturing *eval.Frame // for each group in turn
	pace      pace
}

type liveGroup struct {
	simulator physics.Simulator
	input     *physics.Input
	before    []physics.Deflection // at the tick before the last
}

// NewLive returns a simulator of each group, with nothing cached.
func (d *Stage) NewLive(upstream []eval.Live) eval.Live {
	l := &live{dynamics: d, upstream: upstream, capturing: d.graph.NewFrame()}
	for _, g := range d.groups {
		l.groups = append(l.groups, liveGroup{
			simulator: g.newSimulator(physics.Clock{Tick: eval.TickSeconds}),
			input:     &g.newInputs(1, d.graph.Layout.PropertyCount())[0],
			before:    make([]physics.Deflection, len(g.members)),
		})
	}
	return l
}

func (l *live) capture(index int, t *eval.Tick) *physics.Input {
	d, f := l.dynamics, l.capturing
	g, in := d.groups[index], l.groups[index].input
	g.pass.Uses.Set(f.Pose, t.Pose)
	for _, upstream := range g.upstream {
		copy(d.groups[upstream].deflections(f), l.groups[upstream].simulator.Deflections())
	}
	for _, stage := range l.upstream {
		stage.Load(f, 1)
	}
	in.Time = t.Time
	g.capture(f, in)
	in.GroundVelocity = anim.Vec3{}
	if t.Source != nil && g.cloth != nil {
		in.GroundVelocity = l.pace.velocity(d, t.Source, t.SourceTime)
	}
	if t.Source != nil {
		in.Continuity = d.continuity(g, t.Source, f, t.SourceTime, t.Elapsed)
	} else {
		in.Continuity = d.drivenContinuity(g, t.Plays, f)
	}
	return in
}

func (l *live) Reset(t eval.Tick) {
	for i, g := range l.groups {
		g.simulator.Settle(l.capture(i, &t))
		copy(g.before, g.simulator.Deflections())
	}
}

func (l *live) Step(t eval.Tick) {
	for i, g := range l.groups {
		copy(g.before, g.simulator.Deflections())
		g.simulator.Step(l.capture(i, &t))
	}
}

func (l *live) Load(f *eval.Frame, fraction float64) {
	for i, g := range l.groups {
		now := l.dynamics.groups[i].deflections(f)
		for bone, last := range g.simulator.Deflections() {
			now[bone] = g.before[bone].Lerp(last, fraction)
		}
	}
}

func (l *live) CopyFrom(other eval.Live) {
	for i, from := range other.(*live).groups {
		l.groups[i].simulator.Set(from.simulator)
		copy(l.groups[i].before, from.before)
	}
}
