package cloth

// jump puts moving cloth on the next scene with the deflections that it has, and no kick.
func (s *simulator) jump() {
	s.carryOver()
	if s.bodyDiffers() {
		if steps := s.stepsNeeded(0, mostSweepSteps); steps > 1 {
			s.sweepLimbs(steps)
		} else {
			s.shiftLimbs()
		}
	}
	s.last.set(&s.next)
}

// drape puts cloth that lies as it was modelled on the next scene.
func (s *simulator) drape() {
	s.carryOver()
	if s.bodyDiffers() {
		s.sweepLimbs(s.stepsNeeded(0, mostSweepSteps))
	}
	s.last.set(&s.next)
}

// carryOver moves the cloth, and the last scene with it, to where its carrier is in the next.
func (s *simulator) carryOver() {
	undo, solid := s.last.anchors[0].Inverse()
	move := s.next.anchors[0].Mul(undo)
	_, stillSolid := move.Inverse()
	if solid && stillSolid {
		s.last.transform(&move)
		turn := move.Rotation()
		s.travel = turn.Rotate(s.travel)
		for i := range s.particles {
			s.particles[i].velocity = turn.Rotate(s.particles[i].velocity)
		}
	} else {
		s.last.set(&s.next)
	}
	s.quiet, s.placed = 0, false
	copy(s.last.goals, s.next.goals)
	s.now.set(&s.next)
	s.placeBones(s.deflections)
}

func (s *simulator) bodyDiffers() bool {
	unseen := 1e-3 * s.Meter
	for k := range s.next.shapes {
		shape, was := &s.next.shapes[k], &s.last.shapes[k]
		if !shape.Plane && max(shape.A.Dist(was.A), shape.B.Dist(was.B)) > unseen {
			return true
		}
	}
	return false
}

// sweepLimbs takes the limbs to the next scene in steps, so that the cloth stays on its side of them.
func (s *simulator) sweepLimbs(steps int) {
	s.easing, s.held = mostEasing*s.Meter, 0
	for step := 1; step <= steps; step++ {
		s.now.blend(&s.last, &s.next, float64(step)/float64(steps))
		s.resolve(sweeping, 0)
	}
	s.noteOverLimits()
}

// shiftLimbs is for limbs that are nearly where they were. It mends only the depth that they add: a sweep would
// also free at once whatever they had pinned, which pops.
func (s *simulator) shiftLimbs() {
	s.easing, s.held = mostEasing*s.Meter, 0
	s.remember()
	s.now.set(&s.next)
	s.resolve(shifting, s.clock.Tick)
	s.noteOverLimits()
}
