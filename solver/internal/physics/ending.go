package physics

import (
	"math"

	"sinew/solver/anim"
)

func (s *springs) ComeToRest(in *Input) {
	// Friction lets a chain creep for ever, so it is at rest once nobody could see it move.
	const unseen, patience = 0.5 * math.Pi / 180, 0.1 // radians a second, and seconds
	s.Continue(s, in)
	s.dampUntil(in, unseen, int(patience/s.clock.Tick))
}

func (s *springs) StartAt(in *Input, deflections []Deflection) {
	s.placeAll(in, deflections)
	s.rest(in)
}

func (s *springs) Steer(in *Input, deflections []Deflection) {
	s.placeAll(in, deflections)
	if s.contacts == nil {
		return
	}
	s.contacts.steered = true
	pushed := s.contacts.resolve(in)
	s.contacts.steered = false
	if !pushed {
		return
	}
	for i := range s.masses {
		s.publish(i, &in.Goals[i], s.carried(i, &in.Goals[i]))
		s.deflections[i].AxialOffset = deflections[i].AxialOffset
	}
}

func (s *springs) placeAll(in *Input, deflections []Deflection) {
	s.tuneAll(in.Properties)
	for i := range s.masses {
		s.masses[i] = mass{goal: in.Goals[i]}
		s.place(i, &in.Goals[i], deflections[i])
	}
}

// place is the inverse of publish. The bone's parent has been placed.
func (s *springs) place(i int, goal *Goal, d Deflection) {
	m, parent := &s.masses[i], s.group.Bones[i].Parent
	turn := d.Rotation.Near(anim.IdentityQuat())
	m.roll = 2 * math.Atan2(turn.X, turn.W) * goal.Handedness
	axes := goal.Axes().Turned(s.parentTurn(i))
	if parent >= 0 {
		m.roll += s.masses[parent].roll
		if s.skews[parent].active {
			axes = s.skews[parent].warp.Mul(goal.Axes())
		}
	}
	m.direction = axes.Vector(turn.Rotate(anim.Vec3{X: 1})).Unit()
	s.publish(i, goal, s.carried(i, goal))
	s.deflections[i] = d
}

func (d *delays) ComeToRest(in *Input) { d.Settle(in) }

func (d *delays) StartAt(in *Input, deflections []Deflection) { d.Steer(in, deflections) }

func (d *delays) Steer(_ *Input, deflections []Deflection) { copy(d.deflections, deflections) }
