package solver_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/internal/ropetest"
	"sinew/solver/testenv"
)

// walker has an arm of four bones on its base, and a foot that steps in each clip.
func walker() (s *ropetest.Scene, arm []int, foot int) {
	s, arm = levelRope(4)
	foot = s.Add("foot", ropetest.Root, anim.Vec3{})
	gait := func(name string, seconds, stride, phase float64) {
		s.Clip(name, seconds, 30, func(time float64, _ int, l *anim.Transform) {
			l.Translation.Z = stride * math.Sin(2*math.Pi*(time/seconds+phase))
		}, foot)
	}
	gait("idle", 2, 0.001, 0)
	gait("walk", 1, 0.2, 0)
	gait("run", 0.6, 0.4, 0.45)
	s.Clip("wave", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, 0.2+0.1*math.Sin(2*math.Pi*time))
	}, arm...)
	return s, arm, foot
}

func playMix(t *testing.T, s *ropetest.Scene, fields string, more ...string) ropetest.Play {
	t.Helper()
	return ropetest.Solve(t, s.Compile(t, strings.Join(append(more, `"mixes": [{"name": "mix", `+fields+`}]`), ", ")),
		"mix", nil)
}

// worstBetween returns the furthest that any node of one play is from its place in another, over the second's period.
func worstBetween(got, want ropetest.Play) float64 {
	timing, worst := want.Run.Motion().Timing(), 0.0
	for _, time := range ropetest.Times(0, timing.Period(), 60) {
		got.Seek(time)
		want.Seek(timing.Start + time)
		for node, m := range want.World() {
			worst = max(worst, m.T.Dist(got.World()[node].T))
		}
	}
	return worst
}

func TestASyncedMixIsEachClipAtItsEnds(t *testing.T) {
	check := func(t *testing.T, skeleton *anim.Skeleton, clips []*anim.Clip, walk, run string) {
		var periods [3]float64
		for i, alone := range []string{walk, "", run} {
			program, err := solver.Compile(skeleton, clips, ropetest.Rig(t, fmt.Sprintf(
				`"mixes": [{"name": "jog", "sync": true, "layers": [{"clip": %q}, {"clip": %q, "weight": %g}]}]`, walk,
				run, float64(i)/2)))
			if err != nil {
				t.Fatal(err)
			}
			jog := ropetest.Solve(t, program, "jog", nil)
			periods[i] = jog.Run.Motion().Timing().Period()
			if jog.Run.Motion().Timing().Loop == anim.OneShot {
				t.Errorf("at weight %g it does not loop", float64(i)/2)
			}
			if alone != "" {
				if off := worstBetween(jog, ropetest.Solve(t, program, alone, nil)); off > 1e-6*skeleton.Size() {
					t.Errorf("at weight %g it is %g from %s", float64(i)/2, off, alone)
				}
			}
		}
		if math.Abs(periods[1]-(periods[0]+periods[2])/2) > 1e-9 || periods[0] == periods[2] {
			t.Errorf("its lengths are %v", periods)
		}
	}
	t.Run("built", func(t *testing.T) {
		s, _, _ := walker()
		check(t, s.Compile(t, `"up": "y"`).Skeleton(), s.Clips, "walk", "run")
	})
	t.Run("fox", func(t *testing.T) {
		model, err := assets.Load(testenv.Shared(t, "models/fox.glb"))
		if err != nil {
			t.Fatal(err)
		}
		check(t, model.Skeleton, model.Clips, "Walk", "Run")
	})
}

func TestSyncLinesUpFootfalls(t *testing.T) {
	s, _, foot := walker()
	stride := func(footfalls bool) float64 {
		p, most := playMix(
			t, s, fmt.Sprintf(
				`"sync": true, "footfalls": %v, "layers": [{"clip": "walk"}, {"clip": "run", "weight": 0.5}]`,
				footfalls)), 0.0
		for _, time := range ropetest.Times(0, 0.8, 120) {
			p.Seek(time)
			most = max(most, p.World()[foot].T.Z)
		}
		return most
	}
	if matched, clashing := stride(true), stride(false); math.Abs(matched-0.3) > 0.005 || clashing > 0.15 {
		t.Errorf("strides of 0.2 and 0.4 blend to %g, and to %g unmatched", matched, clashing)
	}
}

func TestLayerFields(t *testing.T) {
	s, arm, foot := walker()
	bend := func(p ropetest.Play, bone int, time float64) float64 {
		p.Seek(time)
		return p.Pose().Local[arm[bone]].Rotation.Log().Y
	}
	for _, c := range []struct {
		layers     string
		bone       int
		time, want float64
	}{
		{`{"clip": "wave", "weight": 0.5}`, 0, 0, 0.1},
		{`{"clip": "wave"}, {"clip": "walk", "mute": true}`, 0, 0, 0.2},
		{`{"clip": "wave", "solo": true}, {"clip": "walk"}`, 0, 0, 0.2},
		{`{"clip": "wave", "speed": 2}`, 0, 0.15, 0.2 + 0.1*math.Sin(0.6*math.Pi)},
		{`{"clip": "wave", "offset": 0.3}`, 0, 0, 0.2 + 0.1*math.Sin(0.6*math.Pi)},
		{
			`{"clip": "wave"}, {"clip": "wave", "mode": "additive", "weight": 0.5}`, 0, 0.3,
			0.2 + 0.15*math.Sin(0.6*math.Pi),
		},
		{`{"clip": "wave"}, {"clip": "wave", "mode": "additive", "reference": "rest"}`, 0, 0, 0.4},
		{`{"clip": "walk"}, {"clip": "wave", "bones": ["tail2"], "blend_depth": 2}`, 0, 0, 0},
		{`{"clip": "walk"}, {"clip": "wave", "bones": ["tail2"], "blend_depth": 2}`, 1, 0, 0.1},
		{`{"clip": "walk"}, {"clip": "wave", "bones": ["tail2"], "blend_depth": 2}`, 3, 0, 0.2},
		{`{"clip": "walk"}, {"clip": "wave", "except": ["tail3"]}`, 1, 0, 0.2},
		{`{"clip": "walk"}, {"clip": "wave", "except": ["tail3"]}`, 3, 0, 0},
	} {
		if got := bend(playMix(t, s, `"layers": [`+c.layers+`]`), c.bone, c.time); math.Abs(got-c.want) > 1e-5 {
			t.Errorf("%s: bone %d bends by %g, not %g", c.layers, c.bone, got, c.want)
		}
	}
	masked := playMix(t, s, `"layers": [{"clip": "walk"}, {"clip": "wave", "bones": ["tail1"]}]`)
	masked.Seek(0.2)
	if masked.World()[foot].T.Z < 0.18 {
		t.Error("a masked layer stopped the foot")
	}
}

func TestUnsyncedLayersLoopOnlyIfTheyComeRoundTogether(t *testing.T) {
	s, _, _ := walker()
	for fields, want := range map[string]anim.LoopKind{
		`"layers": [{"clip": "idle"}, {"clip": "walk", "weight": 0.5}]`:                   anim.ClosedLoop,
		`"layers": [{"clip": "idle"}, {"clip": "run", "weight": 0.5}]`:                    anim.OneShot,
		`"fit_loops": true, "layers": [{"clip": "idle"}, {"clip": "run", "weight": 0.5}]`: anim.ClosedLoop,
	} {
		if timing := playMix(t, s, fields).Run.Motion().Timing(); timing.Loop != want || timing.End != 2 {
			t.Errorf("%s: %+v", fields, timing)
		}
	}
}

func TestABlendSpacePlaysItsNearestTwo(t *testing.T) {
	s, _, _ := walker()
	for speed, same := range map[float64]string{
		-1: `{"clip": "idle"}`, 1: `{"clip": "walk"}`, 9: `{"clip": "run"}`,
		0.25: `{"clip": "idle"}, {"clip": "walk", "weight": 0.25}`,
		2.5:  `{"clip": "walk"}, {"clip": "run", "weight": 0.75}`,
	} {
		space := playMix(t, s, fmt.Sprintf(`"blend_space": {"speed": %g, "clips": [
			{"clip": "run", "speed": 3}, {"clip": "idle", "speed": 0}, {"clip": "walk", "speed": 1}]}`, speed))
		if off := worstBetween(space, playMix(t, s, `"sync": true, "layers": [`+same+`]`)); off > 1e-9 {
			t.Errorf("at speed %g it is %g from %s", speed, off, same)
		}
	}
}

func TestASequenceCarriesRootMotionAndMomentum(t *testing.T) {
	s, bones := levelRope(4)
	s.Clip("dash", 1, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.X = 3 * time }, ropetest.Root)
	s.Clip("turn", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, math.Pi/2*time*time*(3-2*time))
	}, ropetest.Root)
	s.Yaw("stand", 1, jerkOf(0))
	p := playMix(t, s, `"sequence": [{"clip": "dash", "length": 2}, {"clip": "stand", "length": 3},
		{"clip": "turn", "crossfade": 0}, {"clip": "dash", "crossfade": 0}]`, `"stacks": [`+s.Stack(bones, plainSpring)+`]`)
	strips := p.Run.Motion().Strips()
	if len(strips) != 4 || strips[1] != (inspect.StripTime{Start: 1.8, End: 4.8, Crossfade: 0.2}) {
		t.Errorf("the strips are at %v", strips)
	}
	for time, want := range map[float64]anim.Vec3{1.5: {X: 4.5}, 4: {X: 5.7}, 6.8: {X: 5.7, Z: -3}} {
		p.Seek(time)
		if p.World()[ropetest.Root].T.Dist(want) > 1e-4 {
			t.Errorf("at %g s the root is at %v, not %v", time, p.World()[ropetest.Root].T, want)
		}
	}
	if swung, settled := p.Yaw(bones[3], 2.1), p.Yaw(bones[3], 4.7); swung < 1 || math.Abs(settled) > 0.01 {
		t.Errorf("after the crossfade the tip has swung on to %g°, and later is at %g°", swung, settled)
	}
}

func TestMixesOfMixesAreBounded(t *testing.T) {
	s, _, _ := walker()
	mixes := []string{`{"name": "m0", "layers": [{"clip": "walk"}]}`}
	for i := range 40 {
		mixes = append(mixes,
			fmt.Sprintf(`{"name": "m%d", "layers": [{"clip": "m%d"}, {"clip": "m%[2]d", "weight": 0.5}]}`, i+1, i))
	}
	if _, err := s.TryCompile(t, `"mixes": [`+strings.Join(mixes, ",")+`]`); err == nil ||
		!strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestACrossfadeKeepsToThePathOfHipsUnderAStillRoot(t *testing.T) {
	s, bones := levelRope(4)
	hips := s.Nodes[bones[0]].Parent
	for _, foot := range []string{"left", "right"} {
		s.Add(foot, hips, anim.Vec3{Y: -1})
	}
	s.Clip("curve", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, math.Pi/2*time)
		l.Translation.X, l.Translation.Z = 2-2*math.Cos(math.Pi/2*time), 2*math.Sin(math.Pi/2*time)
	}, hips)
	s.Clip("dash", 1, 30, func(time float64, _ int, l *anim.Transform) { l.Translation.Z = math.Pi * time }, hips)
	s.Clip("carried", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Translation.Z = math.Pi * time
	}, ropetest.Root)
	for _, next := range []string{"dash", "carried"} {
		p := playMix(t, s, `"sequence": [{"clip": "curve"}, {"clip": "`+next+`"}]`)
		p.Seek(0)
		for frame := 1; frame <= 50; frame++ {
			before := p.World()[hips].T
			p.Seek(float64(frame) / 30)
			if step := p.World()[hips].T.Dist(before); math.Abs(step-math.Pi/30) > 0.025 { // the paths part a little
				t.Errorf("into %s, to frame %d the hips go %.3f, and not %.3f", next, frame, step, math.Pi/30)
			}
		}
	}
}

func TestAControlThatTurnsBesideTheHipsLeavesALoopALoop(t *testing.T) {
	s, _ := levelRope(4)
	for _, foot := range []string{"left", "right"} {
		s.Add(foot, ropetest.Base, anim.Vec3{Y: -1})
	}
	s.Nodes[ropetest.Other].Rest.Translation = anim.Vec3{X: 0.3, Y: 1}
	s.Clip("walk", 1, 30, func(time float64, _ int, l *anim.Transform) {
		l.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, math.Pi/2*time)
		l.Translation = l.Rotation.Rotate(l.Translation.Sub(anim.Vec3{X: 2})).Add(anim.Vec3{X: 2})
	}, ropetest.Base, ropetest.Other)
	if loop := s.Compile(t, `"stacks": []`).Motions()[0].Timing().Loop; loop != anim.ClosedLoop {
		t.Errorf("it is a %v", loop)
	}
}
