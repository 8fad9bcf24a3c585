package solver

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/drive"
	"sinew/solver/internal/eval"
)

// Stepper runs the springs on live input, with nothing cached. Fed a one-shot's poses tick by
// tick, it gives what a [Run] of that motion gives if that starts at rest and ends free.
//
// Its poses come from a [Sampler] of the same program, changed as the caller likes.
type Stepper struct {
	result
	ticks  int
	states []eval.Live // by stage
	// stamp is that of the last pose: its motion and its time.
	stamp struct{ motion, time float64 }
}

// NewStepper returns a stepper that has settled on a pose.
func (p *Program) NewStepper(incoming anim.Pose) *Stepper {
	s := &Stepper{result: result{p, p.graph.NewFrame()}}
	t := s.advance(incoming)
	for i, stage := range p.stages {
		s.states = append(s.states, stage.NewLive(s.states))
		s.states[i].Reset(t)
	}
	s.Evaluate(incoming, 1)
	return s
}

// advance describes the tick that ends in a pose. What comes is foreseen if that follows the last in a motion.
func (s *Stepper) advance(incoming anim.Pose) eval.Tick {
	was, motions := s.stamp, s.program.motions
	s.stamp.motion, s.stamp.time = incoming.Channels[eval.StampMotion], incoming.Channels[eval.StampTime]
	t := eval.Tick{
		Pose: incoming, Time: float64(s.ticks) * eval.TickSeconds, SourceTime: s.stamp.time,
		Elapsed: s.stamp.time - was.time,
	}
	follows := s.stamp.motion == was.motion && math.Abs(t.Elapsed-eval.TickSeconds) < eval.TickSeconds/2
	if i := int(s.stamp.motion) - 1; follows && i >= 0 && i < len(motions) {
		if take, ok := motions[i].origin.(*drive.Take); ok {
			t.Plays = take.Plays(s.stamp.time)
		} else {
			t.Source = motions[i].source
		}
	}
	return t
}

// Step advances one tick, of 1/[TickRate] seconds, to a pose.
func (s *Stepper) Step(incoming anim.Pose) {
	s.ticks++
	s.step(s.advance(incoming))
}

// stepDriven is [Stepper.Step] to a pose that a drive made of some clips.
func (s *Stepper) stepDriven(incoming anim.Pose, plays eval.Plays) {
	s.ticks++
	t := s.advance(incoming)
	t.Plays = plays
	s.step(t)
}

func (s *Stepper) step(t eval.Tick) {
	for _, state := range s.states {
		state.Step(t)
	}
}

// Evaluate finishes a pose that lies a fraction of the way through the last tick.
func (s *Stepper) Evaluate(incoming anim.Pose, fraction float64) {
	s.load(incoming, fraction)
	s.program.graph.Evaluate(s.frame)
}

func (s *Stepper) load(incoming anim.Pose, fraction float64) {
	s.frame.Pose.Set(incoming)
	for _, state := range s.states {
		state.Load(s.frame, fraction)
	}
}

// Set gives s the state of another stepper of the same program.
func (s *Stepper) Set(from *Stepper) {
	s.ticks, s.stamp = from.ticks, from.stamp
	for i, state := range s.states {
		state.CopyFrom(from.states[i])
	}
}

// Guides is [Stepper.Evaluate] that also gathers guides, as [Player.Guides] does.
func (s *Stepper) Guides(incoming anim.Pose, fraction float64, dst *inspect.Guides, chosen inspect.GuideFilter) {
	s.load(incoming, fraction)
	s.program.graph.EvaluateGuides(s.frame, dst, chosen)
}
