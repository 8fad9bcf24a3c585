package solver_test

import (
	"math"
	"testing"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

var clipRates = []float64{12, 24, 25, 30, 60, 72, 100, 120, 144, 240}

// freeBurst makes the clip a one-shot that is solved as it is stepped live.
const freeBurst = `"clips": [{"clip": "burst", "end": "free"}]`

// burstScene holds still for some frames, then takes a step on each of a few.
func burstScene(rate float64, wait, frames int, step func(l *anim.Transform, steps float64)) (*ropetest.Scene, []int) {
	s, bones := levelRope(5)
	s.Clip("burst", 2, rate, func(time float64, _ int, l *anim.Transform) {
		step(l, min(max(math.Round(time*rate)-float64(wait), 0), float64(frames)))
	}, ropetest.Root)
	return s, bones
}

func whirl(degrees float64) func(*anim.Transform, float64) {
	return func(l *anim.Transform, steps float64) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, steps*degrees*rig.Degree)
	}
}

func dash(distance float64) func(*anim.Transform, float64) {
	return func(l *anim.Transform, steps float64) { l.Translation.X = steps * distance }
}

// bendLive is worstBend for a stepper, which it checks against the run.
func bendLive(t *testing.T, p ropetest.Play, bones []int) float64 {
	t.Helper()
	sampler := p.Run.Motion().NewSampler()
	stepper := p.Run.Program().NewStepper(sampler.At(0))
	tip := bones[len(bones)-1]
	for _, time := range ropetest.Times(0, 2, solver.TickRate)[1:] {
		stepper.Step(sampler.At(time))
		stepper.Evaluate(sampler.At(time), 1)
		p.Seek(time)
		if gap := stepper.World()[tip].T.Dist(p.World()[tip].T); gap > 1e-5 {
			t.Fatalf("at %g s the live chain is %g from the solved one", time, gap)
		}
	}
	return worstBend(p, bones, 2)
}

func TestFollowThroughHasNoCliff(t *testing.T) {
	for _, constraint := range []string{plainSpring, `{"type": "delay"}`} {
		for _, rate := range clipRates {
			slower := 0.0
			for _, degrees := range []float64{60, 87, 90, 120} {
				if degrees*rate/solver.TickRate >= 170 { // more than a tick can tell from a turn the other way
					continue
				}
				s, bones := burstScene(rate, 5, 4, whirl(degrees))
				bend := bendLive(t, s.Play(t, bones, constraint, freeBurst), bones)
				if bend < 20 || bend < 0.9*slower && constraint == plainSpring {
					t.Errorf("%s: %g° a frame at %g fps bends it by %g°, and less by %g°", constraint, degrees, rate,
						bend, slower)
				}
				slower = bend
			}
		}
	}
}

func TestATwoFrameDashIsFelt(t *testing.T) {
	for _, rate := range clipRates {
		for _, interpolation := range []anim.Interpolation{anim.Linear, anim.Step} {
			for wait := 4; wait < 7; wait++ {
				bendOf := func(distance float64) float64 {
					s, bones := burstScene(rate, wait, 2, dash(distance))
					s.Clips[0].Tracks[0].Interpolation = interpolation
					return bendLive(t, s.Play(t, bones, plainSpring, freeBurst), bones)
				}
				// A nudge is too slow to be taken for a cut, and a short dash must be felt in proportion to it.
				shorter, inProportion := bendOf(0.2), 200*bendOf(0.001)
				if shorter == 0 || math.Abs(shorter/inProportion-1) > 0.1 {
					t.Errorf("two steps of 0.2 at %g fps (interpolation %d) bend it by %g°, not %g°",
						rate, interpolation, shorter, inProportion)
				}
				for _, distance := range []float64{0.3, 0.5, 1, 5} {
					bend := bendOf(distance)
					if bend < 3 || bend < 0.99*shorter {
						t.Errorf("two steps of %g at %g fps (interpolation %d) bend it by %g°, and shorter ones by %g°",
							distance, rate, interpolation, bend, shorter)
					}
					shorter = bend
				}
			}
		}
	}
}

func TestOneFrameIsACutAtAnyRate(t *testing.T) {
	for name, step := range map[string]func(*anim.Transform, float64){
		"hop": dash(1), "teleport": dash(100), "quarter turn": whirl(90), "about-face": whirl(170),
	} {
		for _, rate := range clipRates {
			for _, interpolation := range []anim.Interpolation{anim.Linear, anim.Step} {
				for wait := 4; wait < 7; wait++ {
					s, bones := burstScene(rate, wait, 1, step)
					s.Clips[0].Tracks[0].Interpolation, s.Clips[0].Tracks[1].Interpolation = interpolation,
						interpolation
					p := s.Play(t, bones, `{"type": "delay"}, `+plainSpring, `"loop": "off"`)
					if bend := bendLive(t, p, bones); bend > 0.01 {
						t.Errorf("a %s at %g fps (interpolation %d) bends the chain by %g°", name, rate, interpolation,
							bend)
					}
				}
			}
		}
	}
}

func TestTeleportsBetweenFramesAndInQuickSuccessionGiveNoKick(t *testing.T) {
	for name, track := range map[string]anim.Track{
		"off the frames": {
			Times: []float32{0, 0.51, 0.51 + 1.0/30, 2}, Values: []float32{0, 0, 0, 0, 0, 0, 9, 0, 0, 9, 0, 0},
		},
		"there and back": {
			Times: []float32{0, 0.5, 17.0 / 30, 2}, Values: []float32{0, 0, 0, 9, 0, 0, 0, 0, 0, 0, 0, 0},
			Interpolation: anim.Step,
		},
	} {
		s, bones := levelRope(5)
		s.Clips = []*anim.Clip{{Name: "burst", Tracks: []anim.Track{track}}}
		if bend := bendLive(t, s.Play(t, bones, plainSpring, freeBurst), bones); bend > 0.01 {
			t.Errorf("a jump %s bends the chain by %g°", name, bend)
		}
	}
}

func TestALiveCallersOwnTeleportGivesNoKickAndItsDashDoes(t *testing.T) {
	bend := func(ticks float64) (degrees float64) {
		s, bones := burstScene(30, 0, 0, dash(0))
		p := s.Play(t, bones, plainSpring, `"loop": "off"`)
		sampler := p.Run.Motion().NewSampler()
		stepper := p.Run.Program().NewStepper(sampler.At(0))
		for tick := 1.0; tick < 60; tick++ {
			pose := sampler.At(tick / solver.TickRate)
			pose.Local[ropetest.Root].Translation.X = 3 * min(max((tick-10)/ticks, 0), 1)
			stepper.Step(pose)
			stepper.Evaluate(pose, 1)
			degrees = max(degrees, stepper.Pose().Local[bones[0]].Rotation.Angle(anim.IdentityQuat())/rig.Degree)
		}
		return degrees
	}
	if tick, frame, two := bend(1), bend(4), bend(8); tick > 0.01 || frame > 0.01 || two < 5 {
		t.Errorf("a move bends the chain by %g° over a tick, %g° over a frame and %g° over two", tick, frame, two)
	}
}
