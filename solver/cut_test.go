package solver_test

import (
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

// worstBend returns the most degrees that any of some bones turns from rest.
func worstBend(p ropetest.Play, bones []int, seconds float64) (degrees float64) {
	for _, time := range ropetest.Times(0, seconds, 120) {
		p.Seek(time)
		for _, bone := range bones {
			degrees = max(degrees, p.Pose().Local[bone].Rotation.Angle(anim.IdentityQuat())/rig.Degree)
		}
	}
	return degrees
}

func bendOfTravel(t *testing.T, rate float64, x func(time float64) float64) float64 {
	t.Helper()
	s, bones := levelRope(5)
	s.Clip("move", 2, rate, func(time float64, _ int, l *anim.Transform) { l.Translation.X = x(time) }, ropetest.Root)
	return worstBend(s.Play(t, bones, plainSpring, `"loop": "off"`), bones, 2)
}

func TestFastStartsAndStopsAreNoCuts(t *testing.T) {
	for name, move := range map[string]func(float64) float64{
		"start": func(time float64) float64 { return max(time, 1) },
		"stop":  func(time float64) float64 { return min(time, 1) },
	} {
		slower := 0.0
		for _, speed := range []float64{3, 10, 20, 200} {
			bend := bendOfTravel(t, 30, func(time float64) float64 { return speed * move(time) })
			if bend <= slower {
				t.Errorf("a %s at a speed of %g bends the chain by %g°, and a slower one by %g°", name, speed, bend,
					slower)
			}
			slower = bend
		}
	}
}

func TestATeleportGivesNoKickAtAnyKeyRate(t *testing.T) {
	for _, rate := range []float64{12, 24, 25, 50, 60} {
		for frame := range 6 {
			for _, distance := range []float64{2, 100} {
				bend := bendOfTravel(t, rate, func(time float64) float64 {
					return 0.5*time + distance*min(math.Floor(time*rate/float64(frame+1)+1e-9), 1)
				})
				if bend > 0.01 {
					t.Errorf("a jump of %g after frame %d at %g fps bends the chain by %g°", distance, frame, rate,
						bend)
				}
			}
		}
	}
}

func TestATeleportInADrivenClipGivesNoKick(t *testing.T) {
	for _, rate := range []float64{12, 15, 24} {
		s, bones := levelRope(5)
		s.Clip("Idle", 2, rate, func(time float64, _ int, l *anim.Transform) {
			if time > 0.51 && time < 1.51 {
				l.Translation.X = 5
			}
		}, ropetest.Base)
		p := s.Compile(t, `"loop": "on", "stacks": [`+s.Stack(bones, plainSpring)+`],
			"mixes": [{"name": "Gaits", "blend_space": {"clips": [{"clip": "Idle", "speed": 0}]}}],
			"drive": {"blend_space": "Gaits"}`)
		driver, live, farthest := p.NewController(), 0.0, 0.0
		driver.Record()
		for range 3 * 60 {
			driver.Advance(1.0/60, rig.Stick{})
			farthest = max(farthest, driver.World()[ropetest.Base].T.X)
			live = max(live, driver.Pose().Local[bones[0]].Rotation.Angle(anim.IdentityQuat())/rig.Degree)
		}
		take := driver.Finish()
		take.Name = "Standing"
		p, _ = withTake(t, p, take)
		if taken := worstBend(ropetest.Solve(t, p, take.Name, nil), bones, 3); max(live, taken) > 0.01 || farthest < 4 {
			t.Errorf("a jump of %g at %g fps bends the chain by %g° live, and by %g° in a take", farthest, rate, live,
				taken)
		}
	}
}

func TestAScaleThroughZeroGivesNoKick(t *testing.T) {
	s, bones := levelRope(5)
	s.Clips = []*anim.Clip{{Name: "invert", Tracks: []anim.Track{
		{
			Node: bones[1], Path: anim.Scale, Times: []float32{0, 0.5, 0.7, 1, 1.51},
			Values: []float32{1, 1, 1, 0, 0, 0, 0, 0, 0, -1, -1, -1, 1, 1, 1},
		},
	}}}
	if bend := worstBend(s.Play(t, bones, plainSpring), bones, 1.5); bend > 0.01 {
		t.Errorf("the chain bends by %g°", bend)
	}
}

func TestAChainIsOneHoweverItIsListed(t *testing.T) {
	s, bones := levelRope(20)
	s.Yaw("sway", 1, swayOf(20, 2))
	whole := worstBend(s.Play(t, bones, plainSpring), bones, 1)
	var skipping []int
	pairs := s.Stack(bones[:2], plainSpring)
	for i := 2; i < len(bones); i += 2 {
		skipping, pairs = append(skipping, bones[i]), pairs+", "+s.Stack(bones[i:i+2], plainSpring)
	}
	for name, p := range map[string]ropetest.Play{
		"every other bone": s.Play(t, skipping, plainSpring),
		"stacks of two":    ropetest.Solve(t, s.Compile(t, `"stacks": [`+pairs+`]`), "sway", nil),
	} {
		if bend := worstBend(p, bones, 1); math.Abs(bend-whole) > 0.1*whole {
			t.Errorf("with %s a joint bends by %g°, and as one stack by %g°", name, bend, whole)
		}
	}
}
