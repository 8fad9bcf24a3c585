package solver_test

import (
	"context"
	"fmt"
	"math"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/internal/ropetest"
	"sinew/solver/rig"
)

const plainSpring = `{"type": "spring"}`

// levelRope returns a scene with a chain one unit long that points along +Z.
func levelRope(bones int) (*ropetest.Scene, []int) {
	s := ropetest.New()
	return s, s.Chain("tail", ropetest.Base, bones, anim.Vec3{}, anim.Vec3{Z: 1})
}

func swayOf(degrees, hertz float64) func(float64) float64 {
	return func(time float64) float64 { return degrees * math.Sin(2*math.Pi*hertz*time) }
}

// jerkOf turns by some degrees between the second and third frames.
func jerkOf(degrees float64) func(float64) float64 {
	return func(time float64) float64 { return degrees * min(max(time*30-1, 0), 1) }
}

// lagOf returns how many frames at 30 fps a bone trails a 1 Hz sway, and its amplitude.
func lagOf(p ropetest.Play, node int) (frames, amplitude float64) {
	var inPhase, behind float64
	times := ropetest.Times(0, 1, 120)[1:]
	for _, time := range times {
		sin, cos := math.Sincos(2 * math.Pi * time)
		inPhase += p.Yaw(node, time) * sin
		behind -= p.Yaw(node, time) * cos
	}
	return 30 * math.Atan2(behind, inPhase) / (2 * math.Pi), 2 * math.Hypot(inPhase, behind) / float64(len(times))
}

func TestOneBoneRingsAsStated(t *testing.T) {
	for _, want := range []struct{ frequency, damping float64 }{{1, 0.05}, {3, 0.1}, {3, 0.5}, {8, 0.2}, {15, 0.1}} {
		s, bones := levelRope(1)
		s.Yaw("jerk", 5, jerkOf(3))
		p := s.Play(t, bones, fmt.Sprintf(`{"type": "spring", "frequency": %g, "damping": %g}`, want.frequency,
			want.damping))
		var crossings, peaks []float64
		before := 0.0
		for _, time := range ropetest.Times(2.0/30, 5, 2400) {
			off := p.Yaw(bones[0], time) - 3
			if off*before < 0 {
				crossings, peaks = append(crossings, time), append(peaks, 0)
			}
			before = off
			if len(peaks) > 0 {
				peaks[len(peaks)-1] = max(peaks[len(peaks)-1], math.Abs(off))
			}
		}
		decrement := math.Log(peaks[0] / peaks[2])
		damping := decrement / math.Hypot(2*math.Pi, decrement)
		frequency := 1 / (crossings[2] - crossings[0]) / math.Sqrt(1-damping*damping)
		t.Logf("%+v rings at %.3f Hz, damping %.4f", want, frequency, damping)
		if math.Abs(frequency/want.frequency-1) > 0.03 || math.Abs(damping/want.damping-1) > 0.1 {
			t.Errorf("%+v rings at %g Hz with damping %g", want, frequency, damping)
		}
	}
}

func TestEachBoneLagsTheOneBefore(t *testing.T) {
	s, bones := levelRope(5)
	s.Yaw("sway", 1, swayOf(15, 1))
	p := s.Play(t, bones, plainSpring)
	responses, err := p.Run.Program().Responses(context.Background())
	if err != nil {
		t.Fatal(err)
	}
	before := 0.0
	for i, bone := range bones {
		lag, _ := lagOf(p, bone)
		if lag <= before {
			t.Errorf("bone %d lags %g frames, and its parent %g", i, lag, before)
		}
		if told := responses[i].Lag * 30; responses[i].Node != bone || math.Abs(told-lag) > 0.15 {
			t.Errorf("bone %d lags %g frames, and Responses says %+v", i, lag, responses[i])
		}
		before = lag
	}
	t.Logf("the tip lags %.2f frames", before)
	if before < 3 {
		t.Errorf("the tip lags only %g frames", before)
	}
}

func TestASuddenStopOvershootsAndSettles(t *testing.T) {
	for name, move := range map[string]func(float64, int, *anim.Transform){
		"turning": func(time float64, _ int, l *anim.Transform) {
			l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, min(time, 1)-1)
		},
		"running": func(time float64, _ int, l *anim.Transform) { l.Translation.X = 3 * min(time, 1) },
	} {
		s, bones := levelRope(5)
		s.Clip("stop", 4, 30, move, ropetest.Base)
		p, furthest := s.Play(t, bones, plainSpring), 0.0
		for _, time := range ropetest.Times(1, 2, 120) {
			furthest = max(furthest, p.Yaw(bones[4], time))
		}
		if rest := p.Yaw(bones[4], 4); furthest < 1 || math.Abs(rest) > 0.01 {
			t.Errorf("%s: the tip overshot by %g° and ended at %g°", name, furthest, rest)
		}
	}
}

func TestOvershootAndSettleAreSeparate(t *testing.T) {
	for _, want := range []struct{ overshoot, settle float64 }{{0.1, 0.5}, {0.1, 1.5}, {0.5, 1.5}, {0.7, 3}} {
		s, bones := levelRope(1)
		s.Yaw("still", 1, jerkOf(0))
		p := s.Play(t, bones, fmt.Sprintf(`{"type": "spring", "overshoot": %g, "settle": %g}`, want.overshoot,
			want.settle))
		got, err := p.Run.Program().Responses(context.Background())
		if err != nil {
			t.Fatal(err)
		}
		if math.Abs(got[0].Overshoot-want.overshoot) > 0.01 || math.Abs(got[0].Settle/want.settle-1) > 0.05 {
			t.Errorf("asked for %+v, got %+v", want, got[0])
		}
	}
}

func TestExaggerationScalesTheSwing(t *testing.T) {
	s, bones := levelRope(3)
	s.Yaw("sway", 1, swayOf(3, 1))
	swing := func(exaggeration, time float64) float64 {
		p := s.Play(t, bones, fmt.Sprintf(`{"type": "spring", "exaggeration": %g}`, exaggeration))
		return p.Yaw(bones[2], time) - 3*math.Sin(2*math.Pi*time)
	}
	for _, time := range []float64{0, 0.1, 0.5} {
		if plain, more, none := swing(1, time), swing(2.5, time), swing(0, time); math.Abs(more/plain-2.5) > 0.03 ||
			math.Abs(none) > 1e-4 {
			t.Errorf("at %g s the swing is %g°, exaggerated %g°, and with none %g°", time, plain, more, none)
		}
	}
}

func TestScaleDoesNotChangeTheFeel(t *testing.T) {
	directions := func(scale anim.Vec3) (all []anim.Vec3) {
		s, bones := levelRope(5)
		s.Nodes[ropetest.Root].Rest.Scale = scale
		s.Clip("romp", 2, 30, func(time float64, _ int, l *anim.Transform) {
			l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, 0.6*math.Sin(5*time))
			l.Translation.Y += 0.3 * math.Sin(7*time)
		}, ropetest.Base)
		p := s.Play(t, bones, `{"type": "spring", "gravity": 1, "stretch": 0.2, "twist_follow": 0.3}`,
			`"colliders": [{"bone": "other", "center": [0.3, 0.7, 0.7], "radius": 0.25}]`)
		for _, time := range ropetest.Times(0, 2, 30) {
			all = append(all, p.Direction(bones[4], time).Mul(scale).Unit(), p.World()[bones[4]].X.Mul(scale).Unit())
		}
		return all
	}
	want := directions(anim.Vec3{X: 1, Y: 1, Z: 1})
	for _, scale := range []anim.Vec3{{X: 0.01, Y: 0.01, Z: 0.01}, {X: 100, Y: 100, Z: 100}, {X: -1, Y: 1, Z: 1}} {
		for i, got := range directions(scale) {
			if off := got.Angle(want[i]) / rig.Degree; off > 0.1 {
				t.Fatalf("at scale %v, frame %d is %g° off", scale, i/2, off)
			}
		}
	}
}

func TestALongChainStaysGraceful(t *testing.T) {
	for _, damping := range []float64{0.1, 0.5, 1} {
		for _, hertz := range []float64{1, 3} {
			s, bones := levelRope(20)
			s.Clip("romp", 2, 30, func(time float64, _ int, l *anim.Transform) {
				l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, swayOf(20, hertz)(time)*rig.Degree)
				l.Translation.Y += swayOf(0.05, 2)(time)
			}, ropetest.Base)
			p, sharpest := s.Play(t, bones, fmt.Sprintf(`{"type": "spring", "damping": %g}`, damping)), 0.0
			for _, time := range ropetest.Times(0, 2, 60) {
				for i := 2; i < len(bones); i++ {
					sharpest = max(sharpest, p.Direction(bones[i],
						time).Angle(p.Direction(bones[i-1], time))/rig.Degree)
				}
				if reach := p.Tail(bones[19], time).Dist(p.World()[bones[0]].T); reach < 0.45 {
					t.Fatalf("damping %g at %g Hz: the chain has curled up to %g of its length", damping, hertz, reach)
				}
			}
			t.Logf("damping %g at %g Hz bends a joint by %.1f°", damping, hertz, sharpest)
			if sharpest > 61 || damping >= 0.5 && sharpest > 25 {
				t.Errorf("damping %g at %g Hz bends a joint by %g°", damping, hertz, sharpest)
			}
		}
	}
}

func TestTheConeHolds(t *testing.T) {
	s, bones := levelRope(3)
	s.Yaw("sway", 1, swayOf(40, 2))
	p, widest := s.Play(t, bones, `{"type": "spring", "damping": 0.1, "limit": 12}`), 0.0
	for _, time := range ropetest.Times(0, 1, 97) {
		p.Seek(time)
		for _, bone := range bones {
			widest = max(widest, p.Pose().Local[bone].Rotation.Angle(anim.IdentityQuat())/rig.Degree)
		}
	}
	if widest > 12.001 || widest < 11.9 {
		t.Errorf("the widest bend is %g°, with a limit of 12°", widest)
	}
}

func TestLeavesAndBranchesSwing(t *testing.T) {
	for _, count := range []int{1, 2} {
		s, bones := levelRope(count)
		leaf := bones[count-1]
		s.Nodes[leaf].Tail = anim.Vec3{}
		s.Nodes[leaf].Skin = anim.SkinSummary{Weight: 1, Centroid: anim.Vec3{Z: 0.2}}
		twig := s.Chain("twig", bones[0], 2*(count-1), anim.Vec3{X: 0.1}, anim.Vec3{X: 0.4})
		s.Yaw("sway", 1, swayOf(15, 1))
		p := s.Play(t, append(bones, twig...), plainSpring)
		p.Seek(0)
		for _, bone := range append(twig, leaf) {
			if bend := p.Pose().Local[bone].Rotation.Angle(anim.IdentityQuat()) / rig.Degree; bend < 1 {
				t.Errorf("in a chain of %d, %s bends by only %g°", count, s.Nodes[bone].Name, bend)
			}
		}
	}
}

func TestSpringsRideOnKeyedMotion(t *testing.T) {
	s, bones := levelRope(1)
	s.Clip("wag", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, swayOf(20, 1)(time)*rig.Degree)
	}, bones[0])
	if lag, amplitude := lagOf(s.Play(t, bones, plainSpring), bones[0]); lag < 1 || amplitude < 20 || amplitude > 23 {
		t.Errorf("a keyed wag of 20° came out as %g°, %g frames late", amplitude, lag)
	}
}

func TestLengthsHoldForTenThousandFrames(t *testing.T) {
	s, bones := levelRope(5)
	s.Yaw("long", 10000.0/30, func(time float64) float64 { return 40*math.Sin(7*time) + 30*math.Sin(2.3*time) })
	p := s.Play(t, bones, `{"type": "spring", "damping": 0.05, "gravity": 1}`, `"loop": "off"`)
	for _, time := range ropetest.Times(0, 10000.0/30, 3) {
		for _, bone := range bones {
			if length := p.Tail(bone, time).Dist(p.World()[bone].T); !(math.Abs(length-0.2) < 1e-9) {
				t.Fatalf("at %g s a bone of 0.2 is %g long", time, length)
			}
		}
	}
}

func TestStretchSlidesJointsWithinItsBound(t *testing.T) {
	s := ropetest.New()
	bones := s.Chain("hair", ropetest.Base, 2, anim.Vec3{}, anim.Vec3{Y: -0.5})
	s.Clip("bounce", 1, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.Y += swayOf(0.1, 2)(time) },
		ropetest.Base)
	p, most := s.Play(t, bones, `{"type": "spring", "stretch": 0.3}`), 0.0
	for _, time := range ropetest.Times(0, 1, 60) {
		p.Seek(time)
		local := p.Pose().Local[bones[1]]
		most = max(most, math.Abs(local.Translation.Len()/0.25-1))
		if local.Scale != s.Nodes[bones[1]].Rest.Scale {
			t.Fatalf("stretch scaled the bone to %v", local.Scale)
		}
	}
	if most < 0.03 || most > 0.3 {
		t.Errorf("it stretched by %g, with a bound of 0.3", most)
	}
}

func TestTwistFollow(t *testing.T) {
	s, bones := levelRope(1)
	s.Clip("rock", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Z: 1}, swayOf(0.4, 1)(time))
	}, ropetest.Base)
	roll := func(follow string) float64 {
		p := s.Play(t, bones, `{"type": "spring", "twist_follow": `+follow+`}`)
		return p.Pose().Local[bones[0]].Rotation.Log().Z
	}
	if rigid, half, free := roll("1"), roll("0.5"), roll("0"); rigid != 0 || free > -0.1 ||
		math.Abs(half-free/2) > 1e-6 {
		t.Errorf("as the base rolls forward the bone is behind by %g, %g and %g", rigid, half, free)
	}
}

func TestInertiaIsHowMuchTravelIsFelt(t *testing.T) {
	s, bones := levelRope(3)
	s.Clip("shuffle", 1, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.X = swayOf(0.05, 1)(time) },
		ropetest.Base)
	swing := func(inertia string) float64 {
		_, amplitude := lagOf(s.Play(t, bones, `{"type": "spring", "inertia": `+inertia+`}`), bones[2])
		return amplitude
	}
	if none, half, full := swing("0"), swing("0.5"), swing("1"); none != 0 || full < 0.5 ||
		math.Abs(half/full-0.5) > 0.01 {
		t.Errorf("it swings by %g°, %g° and %g°", none, half, full)
	}
}

func TestAirDragStreamsAChainOutBehind(t *testing.T) {
	s, bones := levelRope(3)
	s.Clip("stride", 1, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.X = 2 * time }, ropetest.Root)
	p := s.Play(t, bones, `{"type": "spring", "drag": 1}`)
	if first, last := p.Yaw(bones[2], 0), p.Yaw(bones[2], 0.6); first > -5 || math.Abs(first-last) > 0.01 {
		t.Errorf("at a steady speed the tip trails by %g° and then %g°", -first, -last)
	}
}

func TestWindIsSeededAndLoops(t *testing.T) {
	s, bones := levelRope(4)
	s.Yaw("idle", 2, swayOf(0.5, 0.5))
	blow := func(seed string) ropetest.Play {
		return s.Play(t, bones, `{"type": "spring", "wind": 1, "wind_direction": [1, 0, 0], "seed": `+seed+`}`)
	}
	first, again, other := blow("1"), blow("1"), blow("2")
	least, most := math.Inf(1), math.Inf(-1)
	for _, time := range ropetest.Times(0, 2, 30) {
		least, most = min(least, first.Yaw(bones[3], time)), max(most, first.Yaw(bones[3], time))
	}
	if least < 1 || most-least < 3 {
		t.Errorf("the wind holds the tip between %g° and %g°", least, most)
	}
	if tip := first.Tail(bones[3], 0.7); tip != again.Tail(bones[3], 0.7) || tip == other.Tail(bones[3], 0.7) {
		t.Error("the gusts do not follow the seed")
	}
	if seam := first.Run.Seam(); !seam.Converged || first.Tail(bones[3], 0).Dist(first.Tail(bones[3], 2)) > 1e-4 {
		t.Errorf("the gusts do not repeat with the loop: %+v", seam)
	}
}

func TestDelayIsTrueOverlap(t *testing.T) {
	s, bones := levelRope(4)
	s.Yaw("sway", 1, swayOf(30, 1))
	p := s.Play(t, bones, `{"type": "delay", "seconds": 0.1}`)
	for i, bone := range bones {
		for _, time := range ropetest.Times(0, 1, 30) {
			if got, want := p.Yaw(bone, time), swayOf(30, 1)(time-0.1*float64(i+1)); math.Abs(got-want) > 1e-3 {
				t.Fatalf("bone %d at %g s is at %g°, not %g°", i, time, got, want)
			}
		}
	}
	delayed, _ := lagOf(p, bones[1])
	sprung, _ := lagOf(s.Play(t, bones, plainSpring), bones[1])
	both, _ := lagOf(s.Play(t, bones, `{"type": "delay", "seconds": 0.1}, `+plainSpring), bones[1])
	if both < delayed+0.5*sprung {
		t.Errorf("a delay lags %g frames and a spring %g, but together only %g", delayed, sprung, both)
	}
}

func TestALimitBelowASpringHoldsAndOneAboveDoesNot(t *testing.T) {
	const limit = `{"type": "limit_rotation", "owner_space": "local", "use_limit_y": true, "min_y": -2, "max_y": 2}`
	s, bones := levelRope(3)
	s.Yaw("sway", 1, swayOf(30, 1))
	bend := func(constraints string) float64 {
		return s.Play(t, bones, constraints).Pose().Local[bones[0]].Rotation.Angle(anim.IdentityQuat()) / rig.Degree
	}
	if below, above := bend(plainSpring+","+limit), bend(limit+","+plainSpring); math.Abs(below-2) > 1e-6 || above < 5 {
		t.Errorf("the bone bends %g° with the limit below, and %g° with it above", below, above)
	}
}
