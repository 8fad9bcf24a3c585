package bake_test

import (
	"fmt"
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
)

const springRig = `{"version": 1, "stacks": [{"bones": ["b0", "b1"], "constraints": [{"type": "spring"}]}]}`

func turning(name string, times []float32, angle func(time float64) float64) *anim.Clip {
	return &anim.Clip{Name: name, Tracks: []anim.Track{baketest.Turn(0, times, zAxis, angle)}}
}

func TestLoopsStartAtZeroAndAreClosedUnlessTheRigSaysNot(t *testing.T) {
	model := creature(t)
	for settings, want := range map[string][2]float64{
		`{}`:                                    {0, 2},
		`{"trim": true, "close_loops": true}`:   {0, 2},
		`{"trim": false}`:                       {1.0 / 24, 2 + 1.0/24},
		`{"close_loops": false}`:                {0, 2 - 1.0/24},
		`{"trim": false, "close_loops": false}`: {1.0 / 24, 2},
	} {
		r := rigFrom(t, string(rigFrom(t, `{"version": 1, "export": `+settings+`}`).Encode()))
		out := baked(t, model, r, only("Short"))
		if start, end := out.file.Clips[0].Span(); !near(start, want[0]) || !near(end, want[1]) {
			t.Errorf("%s: the loop runs from %g to %g", settings, start, end)
		}
		if seam := out.Report.Clips[0].Seam; (seam.Distance > 1e-4) == r.Export.CloseLoops {
			t.Errorf("%s: got the seam %+v", settings, seam)
		}
	}
}

func TestALoopWithAGapIsReportedAndClosed(t *testing.T) {
	const reach = 4 // of the limbs, from the root that turns
	for _, degrees := range []float64{2, 20} {
		gap := degrees * rig.Degree
		// It stands still at both ends, so the gap cannot pass for a missing frame.
		model := saved(t, shape.Model(nil), turning("Idle", baketest.Frames(2), func(time float64) float64 {
			return 0.3*(1-math.Cos(math.Pi*time)) + gap*(1-math.Cos(math.Pi*time/2))/2
		}))
		r := rigFrom(t, springRig).WithLoop("on")
		for _, closing := range []bool{true, false} {
			out := baked(t, model, r, func(o *bake.Options) { o.CloseLoops = closing })
			pose, seam := baketest.Playing(model, out.file.Clips[0]), out.Report.Clips[0].Seam
			step := func(from, to float64) float64 {
				return baketest.Farthest(model, func(float64) anim.Pose { return pose(from) },
					func(float64) anim.Pose { return pose(to) }, 0)
			}
			_, end := out.file.Clips[0].Span()
			if seam.Distance < reach*gap || seam.Distance > 1.5*reach*gap ||
				math.Abs(seam.Remaining-step(0, end)) > 0.01 {
				t.Errorf("%g°, closing %t: the file jumps by %g, and the report says %+v", degrees,
					closing, step(0, end), seam)
			}
			if closing && (step(0, end) > 1e-3 || step(end-1.0/30, end) > 1.5*step(0, 1.0/30)) {
				t.Errorf("%g°: it jumps by %g, after a step of %g", degrees, step(0, end), step(end-1.0/30, end))
			}
		}
	}
}

func TestAnAppendedKeyDoesNotHideAJump(t *testing.T) {
	s, frames := shape.Model(nil).Skeleton, baketest.Frames(2)
	loop := clipedit.Loop{Skeleton: s, Frames: frames}
	for _, gap := range []float64{0, 20 * rig.Degree} {
		clip := turning("Walk", frames, func(time float64) float64 {
			return 0.3*math.Sin(math.Pi*time) + gap*math.Mod(time, 2)/2
		})
		first, arrival := loop.AppendedEnds(clip)
		got := arrival.Tracks[0].QuatAt(0).Angle(first.Tracks[0].QuatAt(0))
		if math.Abs(got-gap) > 0.02*gap+1e-5 {
			t.Errorf("a gap of %g is measured as %g", gap, got)
		}
	}
}

func TestAShortLoopThatLeapsAtTheWrapIsEvened(t *testing.T) {
	clip := &anim.Clip{Name: "Walk"}
	for node := range 8 {
		clip.Tracks = append(clip.Tracks,
			baketest.Turn(node, baketest.Frames(1)[:30], zAxis, func(time float64) float64 {
				return 0.5 * math.Sin(2*math.Pi*time)
			}))
	}
	clip.Tracks[7] = baketest.Turn(7, clip.Tracks[0].Times, zAxis, func(time float64) float64 { return 0.1 * time })
	model := saved(t, shape.Model(nil), clip)
	for _, name := range []string{"gltf", "godot"} {
		for _, closing := range []bool{true, false} {
			out := baked(t, model, nil, everyFrame, profile(name), func(o *bake.Options) { o.CloseLoops = closing })
			got, seam := track(out.file.Clips[0], 7, anim.Rotation), out.Report.Clips[0].Seam
			leap := got.QuatAt(29.0 / 30).Angle(got.QuatAt(0))
			if leap < 0.005 != closing || seam.Remaining < 1e-3 != closing || seam.Distance < 0.05 {
				t.Errorf("%s, closing %t: it leaps by %g, with the seam %+v", name, closing, leap, seam)
			}
		}
	}
}

func TestARigOnASlowClipIsBakedAtAMultipleOfItsRate(t *testing.T) {
	model := saved(t, shape.Model(nil), turning("Idle", clipedit.FrameTimes(0, 2, 12), baketest.Wave(0.3, 1, 0)))
	out := baked(t, model, rigFrom(t, springRig), everyFrame, func(o *bake.Options) { o.Frames = []float64{0, 12} })
	_, end := out.file.Clips[0].Span()
	report := out.Report.Clips[0]
	if report.FPS != 24 || report.SourceFPS != 12 || report.Frames != 25 || !near(end, 1) {
		t.Errorf("it ends at %g s: %+v", end, report)
	}
}

func TestClosingKeepsRootMotion(t *testing.T) {
	frames := baketest.Frames(2)
	clip := sway("Walk", frames)
	clip.Tracks = append(clip.Tracks, baketest.Move(0, anim.Translation, frames, func(time float64) anim.Vec3 {
		return anim.Vec3{Z: 0.15 * time}
	}))
	out := baked(t, saved(t, shape.Model(nil), clip), rigFrom(t, springRig))
	got, seam := track(out.file.Clips[0], 0, anim.Translation).Vec3At(2), out.Report.Clips[0].Seam
	if !near(got.Z, 0.3) || seam.Distance > 1e-3 {
		t.Errorf("it travels to %v, with the seam %+v", got, seam)
	}
}

func TestClipsKeepTheirRateOrTheErrorSaysWhatIsLost(t *testing.T) {
	r := rigFrom(t, springRig)
	for _, rate := range []float64{29.97, 72, 100, 240} {
		model := saved(t, shape.Model(nil),
			turning("Shiver", clipedit.FrameTimes(0, 50/rate, rate), baketest.Wave(0.1, 5/rate, 0)))
		r = r.WithLoop("off")
		own := baked(t, model, r, everyFrame)
		if report := own.Report.Clips[0]; report.FPS != rate || report.Frames != 51 || report.Worst.Distance > 0 {
			t.Errorf("%g fps: got %+v", rate, report)
		}
		for name, edit := range map[string]func(o *bake.Options){
			"godot": profile("godot"), "unreal": profile("unreal"), "--fps": func(o *bake.Options) { o.FPS = 24 },
		} {
			out := baked(t, model, r, edit)
			lost, report := farthest(model, own.file.Clips[0], out.file.Clips[0]), out.Report.Clips[0]
			if worst := report.Worst.Distance; worst < 0.9*lost || worst > 1.25*lost || report.SourceFPS != rate ||
				report.Reduction.Distance > out.Report.Tolerance {
				t.Errorf("%g fps, %s: %g is lost, and the report says %+v", rate, name, lost, report)
			}
		}
	}
}

func TestHoldsStayHoldsThroughConstraints(t *testing.T) {
	const copier, blender = 6, 7
	times := clipedit.FrameTimes(1.0/30, 1, 7.5)
	clip := &anim.Clip{Name: "Tick", Tracks: []anim.Track{
		baketest.Turn(1, times, zAxis, func(time float64) float64 { return time }),
		baketest.Turn(blender, baketest.Frames(1), anim.Vec3{X: 1}, func(time float64) float64 { return time / 2 }),
	}}
	clip.Tracks[0].Interpolation = anim.Step
	model := saved(t, shape.Model(nil), clip)
	copies := `"type": "copy_rotation", "target": "a0", "owner_space": "local", "target_space": "local"`
	r := rigFrom(t, fmt.Sprintf(`{"version": 1, "mixes": [{"name": "Slow", "layers": [{"clip": "Tick", "speed": 0.7}]}],
		"stacks": [{"bones": ["b1"], "constraints": [{%s}]}, {"bones": ["b2"], "constraints": [{%[1]s, "influence": 0.5}]}]}`, copies))
	for _, name := range profiles() {
		for _, format := range []bake.Format{bake.GLB, bake.FBX} {
			for _, layered := range []bool{false, true} {
				options := bake.OptionsFor(r)
				options.Profile, options.Format, options.Additive = name, format, layered
				result, err := bake.Bake(t.Context(), model, r, options)
				if err != nil {
					t.Fatalf("%s, format %d, additive %t: %v", name, format, layered, err)
				}
				for i, speed := range []float64{1, 0.7} {
					got, worst := result.Clips[i].Reduced, 0.0
					for time := 0.0025; time < 1; time += 0.011 {
						pose := baketest.Playing(model, clip)(time * speed)
						held := pose.Local[1].Rotation
						worst = max(worst, track(got, copier, anim.Rotation).QuatAt(time).Angle(held),
							track(got, blender,
								anim.Rotation).QuatAt(time).Angle(pose.Local[blender].Rotation.Slerp(held, 0.5)))
					}
					if worst > 0.3*rig.Degree {
						t.Errorf("%s, format %d, additive %t: %s is %.1f° off", name, format, layered,
							got.Name, worst/rig.Degree)
					}
				}
			}
		}
	}
	if got := track(baked(t, model, r).file.Clips[0], copier, anim.Rotation); got.Interpolation != anim.Step {
		t.Errorf("the copy of a STEP track is %+v", got)
	}
}

func TestEngineProfilesReduceAllTracksUnlessToldNot(t *testing.T) {
	model := saved(t, shape.Model(nil), sway("Sway", baketest.Frames(2)))
	source := track(model.Clips[0], 1, anim.Rotation)
	for _, name := range profiles() {
		for settings, reduced := range map[string]bool{
			``: name != "gltf", `, "all_tracks": true`: true, `, "all_tracks": false`: false,
			`, "keep_keys": true`: false,
		} {
			r := rigFrom(t, fmt.Sprintf(`{"version": 1, "export": {"profile": %q%s}}`, name, settings))
			got := track(baked(t, model, rigFrom(t, string(r.Encode()))).file.Clips[0], 1, anim.Rotation)
			if clipedit.Equal(got, source) == reduced || got.Stored() < source.Stored() != reduced {
				t.Errorf("%s%s: %d keys are left of %d", name, settings, got.Stored(), source.Stored())
			}
		}
	}
}

func TestEngineProfilesWriteContinuousSigns(t *testing.T) {
	clip, times := &anim.Clip{Name: "Nod"}, clipedit.FrameTimes(0, 2, 2)
	for node, interpolation := range []anim.Interpolation{anim.Linear, anim.Step, anim.CubicSpline} {
		turn := anim.Track{Node: node, Path: anim.Rotation, Interpolation: interpolation, Times: times}
		for k := range times {
			q, sign := anim.AxisAngle(zAxis, 0.4*float64(k*k%3)), float64(1-k%2*2)
			key := []float32{0, 0, float32(sign * q.Z), float32(sign * q.W)}
			if interpolation == anim.CubicSpline {
				key = slices.Concat([]float32{0.9, 0, 0, 0}, key, []float32{0, 0.9, 0, 0})
			}
			turn.Values = append(turn.Values, key...)
		}
		clip.Tracks = append(clip.Tracks, turn)
	}
	model := saved(t, shape.Model(nil), clip)
	for _, name := range profiles()[1:] {
		for _, keep := range []bool{false, true} {
			out := baked(t, model, nil, profile(name), func(o *bake.Options) { o.KeepKeys = keep })
			for _, got := range out.file.Clips[0].Tracks {
				stride := got.Stored() / len(got.Times)
				for k := stride + stride/2; k < got.Stored(); k += stride {
					if got.Key(k).Dot(got.Key(k-stride)) < 0 {
						t.Fatalf("%s, keeping keys %t: node %d flips at key %d", name, keep, got.Node, k)
					}
				}
			}
		}
	}
}

func TestGodotLoopsOnlyLoops(t *testing.T) {
	var all []*anim.Clip
	r := rig.New()
	for _, name := range []string{"LoopKick", "Recycle", "Cycle_hit_loop", "Hit_loop2", "Hit-loop", "Walk_cycle"} {
		settings := rig.NewClipSettings(name)
		settings.Loop = map[bool]string{true: "on", false: "off"}[strings.HasPrefix(name, "Walk")]
		all, r.Clips = append(all, sway(name, baketest.Frames(0.2))), append(r.Clips, settings)
	}
	want := []string{
		"Once_LoopKick", "Recycle_once", "Once_Cycle_hit_loop_once", "Hit_loop2_once", "Hit", "Walk_cycle-loop",
	}
	if got := names(baked(t, saved(t, shape.Model(nil), all...), r, profile("godot")).file); !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
