package cloth

import (
	"math"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
	"sinew/solver/internal/physics"
)

// advance takes the cloth through one tick, from the last scene to the next.
func (s *simulator) advance(leastDamping float64) {
	s.stir()
	steps := s.stepsNeeded(s.clock.Tick, mostSubsteps)
	dt := s.clock.Tick / float64(steps)
	for step := 1; step <= steps; step++ {
		s.remember()
		s.now.blend(&s.last, &s.next, float64(step)/float64(steps))
		s.accelerate(dt, leastDamping)
		for i := range s.particles {
			p := &s.particles[i]
			s.work[i].start, p.position = p.position, p.position.AddScaled(p.velocity, dt)
			s.work[i].pinned = 0
		}
		s.keepLengths()
		s.tightenTies()
		s.keepLengths()
		s.keepLimits(dt)
		s.resolve(physical, dt)
		s.noteOverLimits()
		for i := range s.particles {
			p := &s.particles[i]
			p.velocity = p.position.Sub(s.work[i].start).Scale(1/dt).Lerp(s.work[i].goalVelocity, s.work[i].pinned)
			s.limitSpeed(i)
		}
	}
	s.last.set(&s.next)
}

// stir sets how fast pinned cloth is eased out. That dies away once the body is still, or cloth with no way
// out would go on looking for one.
func (s *simulator) stir() {
	const memory, still = 0.25, 0.01 // seconds, and meters a second
	moved := 0.0
	for k := range s.next.shapes {
		s.tangled[k] = max(s.tangled[k]-s.clock.Tick, 0)
		if shape, was := &s.next.shapes[k], &s.last.shapes[k]; !shape.Plane {
			a, b := shape.A.Sub(was.A), shape.B.Sub(was.B)
			moved = max(moved, a.Dot(a), b.Dot(b))
		}
	}
	for i := range s.next.goals {
		carried := s.next.goals[i].T.Sub(s.last.goals[i].T)
		moved = max(moved, carried.Dot(carried))
	}
	speed := math.Sqrt(moved) / s.clock.Tick
	s.easing = max(s.easing*(1-s.clock.Tick/memory), min(speed/2, mostEasing*s.Meter))
	s.held += s.clock.Tick
	if speed > still*s.Meter {
		s.held = 0
	}
}

// settling goes from 0 to 1 as a pose is held. Friction and damping then grow, or draped cloth would creep for ever.
func (s *simulator) settling() float64 {
	const after, over = 0.3, 0.6 // seconds
	return anim.Clamp((s.held-after)/over, 0, 1)
}

// mode is how much resolve does besides keeping samples out.
type mode uint8

const (
	physical mode = iota
	// sweeping has no friction.
	sweeping
	// shifting has no ties or roll either, and eases nothing out.
	shifting
	// steering does ease, and lets samples use half of their thickness.
	steering
)

const (
	// Contacts are found up to mostRounds times a step, and each time swept over this often.
	mostRounds, sweeps = 3, 4
	// rollLag is the seconds by which a bone's roll follows its neighbors, which keeps that from feeding back.
	rollLag = 0.04
)

// resolve pushes the surface out of the obstacles in the scene in hand, and leaves the bones aimed.
func (s *simulator) resolve(mode mode, seconds float64) {
	// A push of more than this, in meters, is too far for its contacts to have been linear.
	const linear = 0.008
	pass, rolling := pass{seconds: seconds}, seconds/(seconds+rollLag)
	switch mode {
	case physical:
		pass.easing = (leastEasing*s.Meter + s.easing) * seconds
	case steering:
		pass.slack, pass.easing, rolling = 0.5, s.easing*seconds, 0
	case sweeping:
		rolling = 0.3
	case shifting:
		rolling = 0
	}
	s.placeObstacles()
	s.aimBones(rolling)
	for round := range mostRounds {
		deepest := s.findContacts(pass)
		if deepest <= 0 {
			return
		}
		for sweep := range sweeps {
			s.pushContacts()
			if mode == physical && round == 0 && sweep == 1 {
				s.applyFriction()
			}
			if mode < shifting && sweep < sweeps-2 {
				s.tightenTies()
			}
			if mode == physical && sweep == sweeps-1 {
				s.stick(seconds)
			}
			s.keepLengths()
		}
		s.aimBones(0)
		if deepest < linear*s.Meter {
			return
		}
	}
}

const mostSubsteps, mostSweepSteps = 8, 48

// stepsNeeded returns into how many parts the way from the last scene to the next must be cut, for no
// capsule to pass through the cloth, whose particles go on as they are for some seconds.
func (s *simulator) stepsNeeded(seconds float64, most int) int {
	carried := s.next.anchors[0].T.Sub(s.last.anchors[0].T)
	fastest := 0.0
	for i := range s.particles {
		fastest = max(fastest, s.particles[i].velocity.Scale(seconds).Dist(carried))
	}
	steps := 1.0
	for k := range s.next.shapes {
		shape, was := &s.next.shapes[k], &s.last.shapes[k]
		if shape.Plane || shape.Inside {
			continue
		}
		a, b := shape.A.Sub(was.A), shape.B.Sub(was.B)
		stride := 0.6*min(shape.Radius, shape.Radius+shape.Taper) + 0.01*s.Meter
		moved := max(a.Dist(carried), b.Dist(carried))
		if moved+fastest < steps*stride {
			continue
		}
		o := physics.NewObstacle(was)
		var bound kernel.Capsule
		o.Bound(&bound)
		for i := range s.particles {
			p := &s.particles[i]
			if bound.IsFar(kernel.Ball{Center: p.position, Radius: moved + fastest + s.bones[i].girth}) {
				continue
			}
			distance, _, along := o.Distance(p.position)
			closing := a.Lerp(b, along).Dist(p.velocity.Scale(seconds))
			if distance < closing+s.bones[i].girth {
				steps = max(steps, closing/stride)
			}
		}
	}
	return int(math.Ceil(min(steps, float64(most))))
}

// calm steps on the scene in hand, heavily damped, until the cloth is still or has had its time.
func (s *simulator) calm() {
	const damping, longest, patience, still = 1, 1.2, 0.05, 0.01 // -, seconds, seconds, meters a second
	s.travel, s.known = anim.Vec3{}, false
	for i := range s.particles {
		s.particles[i].velocity, s.work[i].goalVelocity = anim.Vec3{}, anim.Vec3{}
	}
	for time, quiet := 0.0, 0.0; time < longest && quiet < patience; time += s.clock.Tick {
		s.advance(damping)
		quiet += s.clock.Tick
		for i := range s.particles {
			if s.particles[i].velocity.Len() > still*s.Meter {
				quiet = 0
			}
		}
	}
	for i := range s.particles {
		s.particles[i].velocity = anim.Vec3{}
	}
}
