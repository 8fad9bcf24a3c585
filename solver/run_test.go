package solver_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"
	"time"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// seamOf returns how far a loop's tip jumps at the wrap, and its change of velocity there
// against the largest elsewhere.
func seamOf(p ropetest.Play, tip int) (jump, kink, usualKink float64) {
	const tick = 1.0 / solver.TickRate
	period := p.Run.Motion().Timing().Period()
	kinkAt := func(time float64) float64 {
		return p.Tail(tip, time+tick).Add(p.Tail(tip, time-tick)).Dist(p.Tail(tip, time).Scale(2))
	}
	for _, time := range ropetest.Times(2*tick, period-2*tick, solver.TickRate) {
		usualKink = max(usualKink, kinkAt(time))
	}
	return p.Tail(tip, period).Dist(p.Tail(tip, period+2e-5)), kinkAt(period), usualKink
}

func TestLoopsCloseEvenAtResonance(t *testing.T) {
	for _, fields := range []string{
		`"damping": 0.1`, `"damping": 0.1, "frequency": 1`, `"damping": 0.02, "frequency": 1`,
		`"damping": 0, "frequency": 1.3`,
	} {
		for _, seconds := range []float64{1, 29.0 / 30} {
			s, bones := levelRope(5)
			s.Yaw("sway", seconds, swayOf(4, 1))
			p := s.Play(t, bones, `{"type": "spring", `+fields+`}`)
			if period := p.Run.Motion().Timing().Period(); math.Abs(period-1) > 1e-6 {
				t.Fatalf("keys over %g s have a period of %g s", seconds, period)
			}
			_, kink, usual := seamOf(p, bones[4])
			jump := p.Tail(bones[4], 0).Dist(p.Tail(bones[4], 1))
			t.Logf("%s: jump %.2g, %+v", fields, jump, p.Run.Seam())
			if jump > 1e-4 || kink > 1.05*usual {
				t.Errorf("%s over %g s: the tip jumps by %g, and kinks by %g where %g is usual", fields, seconds, jump,
					kink, usual)
			}
			if converges := !strings.Contains(fields, `"damping": 0,`); p.Run.Seam().Converged != converges {
				t.Errorf("%s: the seam is reported as %+v", fields, p.Run.Seam())
			}
		}
	}
}

func TestALongLoopSwingsAsItsShortPeriodDoes(t *testing.T) {
	play := func(seconds float64) (ropetest.Play, int) {
		s, bones := levelRope(4)
		s.Yaw("sway", seconds, swayOf(30, 1))
		return s.Play(t, bones, `{"type": "delay"}, {"type": "spring", "damping": 0.2}`), bones[3]
	}
	short, tip := play(2)
	long, _ := play(40)
	for _, time := range ropetest.Times(0, 41, 11) {
		if gap := long.Tail(tip, time).Dist(short.Tail(tip, time)); gap > 1e-4 {
			t.Fatalf("at %.2f s the tips are %g apart", time, gap)
		}
	}
	if seam := long.Run.Seam(); !seam.Converged || seam.Passes != 2 {
		t.Errorf("the long loop's seam is %+v", seam)
	}
}

func TestRootMotionWrapsWithNoKick(t *testing.T) {
	for _, seconds := range []float64{1, 29.0 / 30} {
		play := func(speed, turn float64) (ropetest.Play, int) {
			s, bones := levelRope(5)
			s.Clip("walk", seconds, 30, func(time float64, node int, l *anim.Transform) {
				if node == ropetest.Root {
					l.Translation.X, l.Rotation = speed*time, anim.AxisAngle(anim.Vec3{Y: 1}, turn*time)
				} else {
					l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, swayOf(0.2, 1)(time))
				}
			}, ropetest.Root, ropetest.Base)
			return s.Play(t, bones, `{"type": "spring", "damping": 0.2}`), bones[4]
		}
		still, tip := play(0, 0)
		moving, _ := play(2, 0)
		for _, time := range ropetest.Times(0, 3, 30) {
			if off := moving.Tail(tip, time).Sub(anim.Vec3{X: 2 * time}).Dist(still.Tail(tip, time)); off > 1e-4 {
				t.Fatalf("with keys over %g s, steady travel moves the tip by %g at %g s", seconds, off, time)
			}
		}
		turning, _ := play(0, 1)
		if jump, kink, usual := seamOf(turning, tip); turning.Run.Motion().Timing().Loop == anim.OneShot ||
			jump > 1e-4 || kink > 1.05*usual {
			t.Errorf("with keys over %g s, a turning root jumps by %g and kinks by %g where %g is usual", seconds, jump,
				kink, usual)
		}
	}
}

func TestCutsAndTeleportsGiveNoKick(t *testing.T) {
	for name, cut := range map[string]func(*anim.Transform){
		"teleport": func(l *anim.Transform) { l.Translation.X += 100 },
		"hop":      func(l *anim.Transform) { l.Translation.X += 2 },
		"about-face": func(l *anim.Transform) {
			l.Translation.X, l.Rotation = l.Translation.X+100, anim.AxisAngle(anim.Vec3{Y: 1}, 1)
		},
		"camera cut": func(l *anim.Transform) { l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, 2.5) },
	} {
		for _, interpolation := range []anim.Interpolation{anim.Linear, anim.Step} {
			s, bones := levelRope(5)
			clip := s.Clip("cut", 2, 30, func(time float64, _ int, l *anim.Transform) {
				if time > 0.5 {
					cut(l)
				}
			}, ropetest.Root)
			clip.Tracks[0].Interpolation, clip.Tracks[1].Interpolation = interpolation, interpolation
			p := s.Play(t, bones, plainSpring)
			for _, time := range ropetest.Times(0, 2, 120) {
				p.Seek(time)
				if bend := p.Pose().Local[bones[0]].Rotation.Angle(anim.IdentityQuat()) / rig.Degree; bend > 0.01 {
					t.Fatalf("a %s with interpolation %d bends the chain by %g° at %g s", name, interpolation, bend,
						time)
				}
			}
		}
	}
}

func TestAOneShotStartsSettled(t *testing.T) {
	s, bones := levelRope(5)
	s.Clip("glide", 1, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.X = 3 * time }, ropetest.Root)
	p := s.Play(t, bones, `{"type": "spring", "gravity": 1, "damping": 0.1, "frequency": 1.5}`, `"loop": "off"`)
	if first, last := p.Direction(bones[4], 0), p.Direction(bones[4], 1); first.Y > -0.1 || first.Dist(last) > 1e-4 {
		t.Errorf("the tip points along %v at first and %v at the end", first, last)
	}
}

func TestAOneShotCanStartFromAnotherClip(t *testing.T) {
	s, bones := levelRope(5)
	s.Yaw("sway", 1, swayOf(20, 1))
	s.Yaw("hold", 3, jerkOf(0))
	p := s.Play(t, bones, plainSpring, `"clips": [{"clip": "hold", "start_from": "sway"}]`)
	sway := ropetest.Solve(t, p.Run.Program(), "sway", nil)
	if start, end := p.Yaw(bones[4], 0), sway.Yaw(bones[4], 1); math.Abs(start) < 5 || math.Abs(start-end) > 0.01 {
		t.Errorf("the sway leaves the tip at %g°, and the hold takes it up at %g°", end, start)
	}
	if end := p.Yaw(bones[4], 3); math.Abs(end) > 0.01 {
		t.Errorf("it ends at %g°", end)
	}
}

func TestLoopSettingsOverrideTheGuess(t *testing.T) {
	s, _ := levelRope(1)
	s.Yaw("sway", 1, swayOf(20, 1))
	s.Yaw("turn", 1, jerkOf(20))
	for fields, want := range map[string][2]bool{
		`"up": "y"`:     {true, false},
		`"loop": "on"`:  {true, true},
		`"loop": "off"`: {false, false},
		`"loop": "off", "clips": [{"clip": "turn", "loop": "on"}]`: {false, true},
	} {
		for i, m := range s.Compile(t, fields).Motions() {
			if loops := m.Timing().Loop != anim.OneShot; loops != want[i] {
				t.Errorf("with %s, %s loops: %v", fields, m.Name, loops)
			}
		}
	}
}

// busyScene has two linked chains, a third on one of them, a delay, and a collider.
func busyScene(seconds float64) (*ropetest.Scene, func(frequency, radius float64) string) {
	s, left := levelRope(4)
	right := s.Chain("right", ropetest.Base, 4, anim.Vec3{X: 0.2}, anim.Vec3{Z: 1})
	tuft := s.Chain("tuft", left[3], 2, anim.Vec3{Z: 0.25}, anim.Vec3{Y: 0.3})
	ear := s.Chain("ear", ropetest.Base, 3, anim.Vec3{Y: 0.2}, anim.Vec3{Y: 0.4})
	s.Yaw("romp", seconds, func(time float64) float64 { return 30*math.Sin(5*time) + 10*math.Sin(1.3*time) })
	return s, func(frequency, radius float64) string {
		return fmt.Sprintf(`"loop": "off", "clips": [{"clip": "romp", "end": "free"}], "links": [{"chains": ["tail1", "right1"]}],
			"colliders": [{"name": "ball", "center": [0.6, 1, 0.7], "radius": %g}], "stacks": [%s, %s, %s]`, radius,
			s.Stack(append(left, right...), fmt.Sprintf(`{"type": "spring", "frequency": %g}`, frequency)),
			s.Stack(tuft, `{"type": "delay"}, {"type": "spring", "wind": 1, "collide": false}`),
			s.Stack(ear,
				`{"type": "copy_rotation", "target": "base", "influence": 0.3}, {"type": "spring", "collide": false}`))
	}
}

func TestThePoseDoesNotDependOnHowItWasReached(t *testing.T) {
	for _, seconds := range []float64{3, 40} { // the second is long enough to keep only checkpoints
		s, fields := busyScene(seconds)
		p := ropetest.Solve(t, s.Compile(t, fields(3, 0.2)), "romp", nil)
		sampler := p.Run.Motion().NewSampler()
		stepper := p.Run.Program().NewStepper(sampler.At(0))
		var played [][]anim.Affine
		for tick := range int(seconds*solver.TickRate) + 1 {
			time := float64(tick) * (1.0 / solver.TickRate)
			if tick > 0 {
				stepper.Step(sampler.At(time))
			}
			stepper.Evaluate(sampler.At(time), 1)
			played = append(played, slices.Clone(stepper.World()))
		}
		for i := range 60 {
			tick := len(played) - 1 - i*97%len(played)
			p.Seek(float64(tick) / solver.TickRate)
			for node, want := range played[tick] {
				if got := p.World()[node]; got.T.Dist(want.T)+got.X.Dist(want.X) > 1e-6 {
					t.Fatalf("over %g s, %s at tick %d is at %v when scrubbed and %v when stepped", seconds,
						s.Nodes[node].Name, tick, got, want)
				}
			}
		}
	}
}

func TestReusingARunChangesNothing(t *testing.T) {
	s, fields := busyScene(2)
	p := ropetest.Solve(t, s.Compile(t, fields(3, 0.2)), "romp", nil)
	for _, edit := range []string{
		fields(3, 0.2), fields(2, 0.2), fields(2, 0.3), strings.Replace(fields(2, 0.3), "0.3}, {", "0.9}, {", 1),
		strings.Replace(fields(2, 0.3), `"right1"]`, `"right1"], "stiffness": 0.1`, 1),
		fields(2, 0.3) + `, "bones": {"ear3": {"tail": [1, 0, 0]}}`,
	} {
		program, err := p.Run.Program().Recompile(ropetest.Rig(t, edit))
		if err != nil {
			t.Fatal(err)
		}
		p = ropetest.Solve(t, program, "romp", p.Run)
		fresh := ropetest.Solve(t, program, "romp", nil)
		p.Seek(1.37)
		fresh.Seek(1.37)
		if !slices.Equal(p.World(), fresh.World()) {
			t.Errorf("after the edit to %s, a reused run differs from a fresh one", edit)
		}
	}
}

func TestFramesAllocateNothing(t *testing.T) {
	for _, seconds := range []float64{2, 40} {
		s, fields := busyScene(seconds)
		p := ropetest.Solve(t, s.Compile(t,
			fields(3, 0.2)+`, "mixes": [{"name": "mix", "layers": [{"clip": "romp", "weight": 0.5}]}]`), "mix", nil)
		sampler := p.Run.Motion().NewSampler()
		stepper, time := p.Run.Program().NewStepper(sampler.At(0)), 0.0
		if allocations := testing.AllocsPerRun(50, func() {
			time = math.Mod(time+1.7, seconds)
			p.Seek(time)
			stepper.Step(sampler.At(time))
		}); allocations > 0 {
			t.Errorf("a frame of a %g s clip allocates %g times", seconds, allocations)
		}
	}
}

func TestSolvingCanBeCancelled(t *testing.T) {
	s, fields := busyScene(2)
	program := s.Compile(t, fields(3, 0.2))
	ctx, cancel := context.WithCancel(context.Background())
	cancel()
	if _, err := program.Solve(ctx, program.Motions()[0], nil); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

// The fourth chain waits for the third, which a worker that is cancelled in the first two must not take and drop.
func TestSolvingEndsWheneverItIsCancelled(t *testing.T) {
	testenv.Slow(t)
	s, cloth := ropetest.New(), `{"type": "cloth"}`
	var stacks []string
	var chain []int
	for i, bones := range []int{16, 12, 2} {
		chain = s.Chain(fmt.Sprintf("rope%d_", i), ropetest.Base, bones, anim.Vec3{X: float64(i)}, anim.Vec3{Y: -0.5})
		stacks = append(stacks, s.Stack(chain, cloth))
	}
	stacks = append(stacks, s.Stack(s.Chain("tassel", chain[1], 2, anim.Vec3{Z: 0.1}, anim.Vec3{Y: -0.1}), cloth))
	s.Yaw("hit", 2, func(seconds float64) float64 { return 40 * min(seconds, 1) })
	program := s.Compile(t, `"stacks": [`+strings.Join(stacks, ",")+`]`)
	// Each sweep puts the cancel off until the solve gets through.
	for delay, sweeps := time.Duration(0), 0; sweeps < 10; delay += 10*time.Microsecond + delay/50 {
		ctx, cancel := context.WithTimeout(t.Context(), delay)
		solved := make(chan error)
		go func() {
			_, err := program.Solve(ctx, program.Motions()[0], nil)
			solved <- err
		}()
		select {
		case err := <-solved:
			if err == nil {
				delay, sweeps = 0, sweeps+1
			}
		case <-time.After(time.Minute):
			t.Fatalf("cancelled after %v, it never ends", delay)
		}
		cancel()
	}
}
