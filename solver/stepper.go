package solver

import (
	"sinew/solver/anim"
	"sinew/solver/internal/physics"
)

// Stepper runs the springs on live input, with nothing cached. Fed a one-shot's poses tick by
// tick, it gives what a [Run] of that motion gives if that starts at rest and ends free.
//
// Its poses come from a [Sampler] of the same program, changed as the caller likes.
type Stepper struct {
	result
	ticks     int
	groups    []liveGroup
	planting  livePlanting
	capturing *frame // for each group in turn
}

type liveGroup struct {
	simulator physics.Simulator
	input     *physics.Input
	before    []physics.Deflection // at the tick before the last
	playhead  playhead
}

// NewStepper returns a stepper that has settled on a pose.
func (p *Program) NewStepper(incoming anim.Pose) *Stepper {
	s := &Stepper{result: result{p, p.newFrame()}, planting: p.newLivePlanting(incoming), capturing: p.newFrame()}
	for i, g := range p.groups {
		s.groups = append(s.groups, liveGroup{
			simulator: g.newSimulator(physics.Clock{Tick: tickSeconds}),
			input:     &g.newInputs(1, len(p.rig.Properties))[0], before: make([]physics.Deflection, len(g.members)),
		})
		live := &s.groups[i]
		live.simulator.Settle(s.capture(i, incoming))
		copy(live.before, live.simulator.Deflections())
	}
	s.Evaluate(incoming, 1)
	return s
}

func (s *Stepper) capture(index int, incoming anim.Pose) *physics.Input {
	g, live, f := s.program.groups[index], &s.groups[index], s.capturing
	g.pass.uses.set(f.pose, incoming)
	for _, upstream := range g.upstream {
		copy(s.program.groups[upstream].deflections(f), s.groups[upstream].simulator.Deflections())
	}
	s.planting.load(f, 1)
	live.input.Time = float64(s.ticks) * tickSeconds
	g.capture(f, live.input)
	live.input.Continuity = live.playhead.advance(s.program, g, f, incoming)
	return live.input
}

// Step advances one tick, of 1/[TickRate] seconds, to a pose.
func (s *Stepper) Step(incoming anim.Pose) {
	s.ticks++
	s.planting.step(incoming)
	for i := range s.groups {
		live := &s.groups[i]
		copy(live.before, live.simulator.Deflections())
		live.simulator.Step(s.capture(i, incoming))
	}
}

// Evaluate finishes a pose that lies a fraction of the way through the last tick.
func (s *Stepper) Evaluate(incoming anim.Pose, fraction float64) {
	s.load(incoming, fraction)
	s.program.evaluate(s.frame)
}

func (s *Stepper) load(incoming anim.Pose, fraction float64) {
	s.frame.pose.Set(incoming)
	s.planting.load(s.frame, fraction)
	for i, g := range s.program.groups {
		now, live := g.deflections(s.frame), &s.groups[i]
		for bone, last := range live.simulator.Deflections() {
			now[bone] = live.before[bone].Lerp(last, fraction)
		}
	}
}

// Set gives s the state of another stepper of the same program.
func (s *Stepper) Set(from *Stepper) {
	s.ticks = from.ticks
	s.planting.set(&from.planting)
	for i := range s.groups {
		s.groups[i].simulator.Set(from.groups[i].simulator)
		copy(s.groups[i].before, from.groups[i].before)
		s.groups[i].playhead = from.groups[i].playhead
	}
}
