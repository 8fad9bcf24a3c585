package drive

import (
	"slices"

	"sinew/solver/internal/eval"
	"sinew/solver/internal/locomotion"
	"sinew/solver/rig"
)

const (
	// catchUpTicks is how much of the past is played again after an edit, so that springs keep swinging.
	catchUpTicks = 3 * eval.TickRate / 2
	// keptTicks covers that, and the longest inertial blend before it.
	keptTicks = catchUpTicks + 2*eval.TickRate
)

// Session is a drive under live input. It keeps the last few seconds.
type Session struct {
	*poser
	// Recording is set while inputs are being kept.
	Recording bool
	inputs    []rig.Input
	stick     rig.Stick
}

// NewSession returns a session whose character stands where it does at rest.
func (a *Actor) NewSession() *Session {
	plan := a.planFor(a.Graph.Rig.Drive)
	return &Session{poser: a.newPoser(plan, []locomotion.State{plan.Start(a.Ground)})}
}

func (s *Session) now() *locomotion.State { return &s.states[len(s.states)-1] }

// LastTick returns the number of ticks since the start.
func (s *Session) LastTick() int { return s.now().Tick }

// CatchUpTick returns the tick from which to play the past again after an edit.
func (s *Session) CatchUpTick() int { return max(s.states[0].Tick, s.LastTick()-catchUpTicks) }

// Update carries on under another rig for the same model. A recording is driven again from its start.
func (s *Session) Update(a *Actor) {
	was, plan, states := s.plan, a.planFor(a.Graph.Rig.Drive), s.states
	switch {
	case plan == was && a.Ground == s.actor.Ground:
	case s.Recording:
		whole := plan.trajectory(slices.Clone(s.inputs), s.LastTick(), a.Ground)
		states = slices.Clone(whole[max(len(whole)-keptTicks, 0):])
	case plan.settings.Mode != was.settings.Mode || !slices.Equal(plan.features, was.features):
		states = []locomotion.State{plan.Resume(*s.now())}
	}
	s.poser = a.newPoser(plan, states)
}

// Step advances one tick with the stick held.
func (s *Session) Step(stick rig.Stick) {
	now := *s.now()
	if s.Recording && stick != s.stick && now.Tick < rig.LongestTake*eval.TickRate {
		s.inputs, s.stick = append(s.inputs, rig.Input{Time: float64(now.Tick) / eval.TickRate, Stick: stick}), stick
	}
	if len(s.states) > 2*keptTicks {
		s.states = slices.Delete(s.states, 0, keptTicks)
	}
	s.states = append(s.states, s.plan.step(now, stick, s.actor.Ground))
}

// Finish ends the recording, and returns it as a take with no name, a whole number of frames long.
func (s *Session) Finish() rig.Take {
	const ticksInFrame = eval.TickRate / takeRate
	take, frames := rig.Default[rig.Take](), min(max(s.now().Tick/ticksInFrame, 1), rig.LongestTake*takeRate)
	take.Drive, take.Length = rig.Copy(s.actor.Graph.Rig.Drive), float64((frames*1000+takeRate/2)/takeRate)/1000
	for _, input := range s.inputs {
		take.Inputs = append(take.Inputs, input.String())
	}
	s.Recording, s.inputs = false, nil
	return take
}
