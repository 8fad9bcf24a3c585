package drive

import (
	"cmp"

	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/locomotion"
)

func (a *Actor) steering(plan *drivePlan, m *locomotion.State) inspect.Steering {
	s := inspect.Steering{Place: m.Place, Facing: locomotion.Turn(anim.Vec3{Z: 1}, m.Yaw), Speed: m.Speed()}
	lay := func(dst []inspect.Waypoint, way locomotion.Trajectory) {
		height := m.Place.Y
		for i, point := range append([]locomotion.Waypoint{{}}, way[:]...) {
			at := m.Place.Add(locomotion.Turn(point.Place, m.Yaw))
			at.Y = height + plan.Leg/2
			dst[i] = inspect.Waypoint{Place: a.Ground.Under(at).Point, Facing: locomotion.Turn(s.Facing, point.Yaw)}
			height = dst[i].Place.Y
		}
	}
	lay(s.Wanted[:], plan.Wanted(m.Body))
	play, share := m.Plays[0], m.Share
	if share > 0.995 {
		play, share = m.Plays[1], 0
	}
	_, s.Matching = plan.Animator.(*locomotion.Matcher)
	if s.Matching {
		lay(s.Matched[:], plan.Clips[play.Clip].Ahead(play.Time, play.Rate))
	}
	motion := a.motion(plan.motions[play.Clip])
	s.Clip, s.Frame = cmp.Or(motion.Label, motion.Name), int(plan.Clips[play.Clip].Wrap(play.Time)*motion.Timing().Rate)
	if share > 0.005 {
		s.Other, s.Share = a.motion(plan.motions[m.Plays[1].Clip]).Label, share
	}
	return s
}

// SteeringAt says what the drive is doing after some ticks.
func (s *poser) SteeringAt(position float64) inspect.Steering {
	now, next, fraction := s.around(position)
	between := *now
	between.Place, between.Yaw = now.Place.Lerp(next.Place, fraction), now.Yaw+(next.Yaw-now.Yaw)*fraction
	return s.actor.steering(s.plan, &between)
}
