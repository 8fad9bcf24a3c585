package app

import (
	"math"

	"sinew/solver"
	"sinew/solver/anim"
)

const (
	// The character follows the hand, and goes home, as a critically damped spring of these rates.
	shakeGrip, shakeHoming = 40.0, 7.0 // radians a second
	// shakeRinging is how long the springs run on after it is let go, in seconds.
	shakeRinging = 3.0
	// The live pose fades in over the solved one, and out again, in these times.
	shakeFadeIn, shakeFadeOut = 0.15, 0.6
)

// shake is the character in the user's hand, with its springs stepped live.
type shake struct {
	// Player is the clip's, whose pose the live one fades in over.
	*solver.Player
	held                   bool
	goal, offset, velocity vec3
	// previous is the offset a tick ago, and owed the part of a tick that has yet to be stepped.
	previous vec3
	owed     float64
	// idle is the time since it was let go, and weight the live pose's share of what is shown.
	idle, weight float64

	run     *solver.Run
	sampler *solver.Sampler
	stepper *solver.Stepper
	// time is the clip's at the last tick. In a loop it goes on rising, so that root motion does.
	time float64

	pose  anim.Pose
	world []anim.Affine
}

// Shake holds the character some way from where it belongs. The rig is not changed.
func (m *Mode) Shake(offset anim.Vec3) {
	if m.shake == nil {
		m.shake = &shake{}
	}
	m.shake.held, m.shake.goal, m.shake.idle = true, offset, 0
}

// LetGo lets the shaken character ease home.
func (m *Mode) LetGo() {
	if m.shake != nil {
		m.shake.held, m.shake.goal = false, vec3{}
	}
}

// Shaken returns how far from home the character is, and whether it has yet to settle.
func (m *Mode) Shaken() (offset anim.Vec3, moving bool) {
	if m.shake == nil {
		return vec3{}, false
	}
	return m.shake.offset, true
}

// AdvanceShake steps the shaken character through some seconds, which Advance has been given too.
func (m *Mode) AdvanceShake(seconds float64) {
	s := m.shake
	if s == nil {
		return
	}
	if s.run != m.doc.Preview.shown.run {
		s.start(m.doc.Preview.shown.run, m.doc.Playback.Time())
	}
	s.Player = m.doc.Preview.shown.player
	pace := 0.0
	if m.doc.Playback.Playing() {
		seconds, pace = seconds*m.doc.Playback.Speed, 1
	}
	s.step(seconds, m.doc.Playback.Time(), pace)
	s.weight = min(s.weight+seconds/shakeFadeIn, 1)
	if !s.held {
		s.idle += seconds
		s.weight = min(s.weight, (shakeRinging-s.idle)/shakeFadeOut)
	}
	if s.idle >= shakeRinging {
		m.shake = nil
		return
	}
	s.show(s.Player.Pose(), m.doc.Playback.Time())
}

func (s *shake) start(run *solver.Run, time float64) {
	s.run, s.time, s.sampler = run, time, run.Motion().NewSampler()
	s.stepper = run.Program().NewStepper(s.incoming(time, s.offset))
	s.pose, s.world = s.stepper.Pose().Clone(), make([]anim.Affine, len(s.stepper.World()))
}

func (s *shake) incoming(time float64, offset vec3) anim.Pose {
	pose := s.sampler.At(time)
	s.carry(pose, offset)
	return pose
}

func (s *shake) carry(pose anim.Pose, offset vec3) {
	for node := range s.run.Program().Skeleton().Nodes {
		if s.run.Program().Skeleton().Nodes[node].Parent < 0 {
			pose.Local[node].Translation = pose.Local[node].Translation.Add(offset)
		}
	}
}

// step runs the ticks that have come due. The clip is at a time now, and passes at a pace.
func (s *shake) step(seconds, now, pace float64) {
	const tick = 1.0 / solver.TickRate
	if timing := s.run.Motion().Timing(); timing.Loop != anim.OneShot && timing.Period() > 0 {
		now += math.Round((s.time+seconds*pace-now)/timing.Period()) * timing.Period()
	}
	rate := shakeHoming
	if s.held {
		rate = shakeGrip
	}
	decay := math.Exp(-rate * tick)
	for s.owed += seconds; s.owed >= tick; {
		s.owed -= tick
		away := s.offset.Sub(s.goal)
		drift := s.velocity.AddScaled(away, rate)
		s.previous, s.offset = s.offset, s.goal.AddScaled(away.AddScaled(drift, tick), decay)
		s.velocity, s.time = s.velocity.AddScaled(drift, -rate*tick).Scale(decay), now-s.owed*pace
		s.stepper.Step(s.incoming(s.time, s.offset))
	}
}

func (s *shake) show(solved anim.Pose, time float64) {
	fraction := s.owed * solver.TickRate
	offset := s.previous.Lerp(s.offset, fraction)
	s.stepper.Evaluate(s.incoming(time, offset), fraction)
	s.pose.Set(solved)
	s.carry(s.pose, offset)
	s.pose.Blend(s.stepper.Pose(), s.weight*s.weight*(3-2*s.weight))
	s.run.Program().Skeleton().ToWorld(s.world, s.pose.Local)
}

func (s *shake) World() []anim.Affine { return s.world }
func (s *shake) Pose() anim.Pose      { return s.pose }
