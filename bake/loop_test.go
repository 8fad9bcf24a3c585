package bake_test

import (
	"math"
	"slices"
	"testing"

	"sinew/bake/internal/baketest"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/check"
	"sinew/solver/rig"
)

func TestAFlawedLoopIsPreviewedAsItIsBaked(t *testing.T) {
	const gap = 20 * rig.Degree
	model := saved(t, shape.Model(nil), turning("Idle", baketest.Frames(2), func(time float64) float64 {
		return 0.3*(1-math.Cos(math.Pi*time)) + gap*(1-math.Cos(math.Pi*time/2))/2
	}))
	for _, closing := range []bool{true, false} {
		r := rigFrom(t, springRig).WithLoop("on").Clone()
		r.Export.CloseLoops = closing
		program, err := solver.Compile(model.Skeleton, model.Clips, r)
		if err != nil {
			t.Fatal(err)
		}
		run, err := program.Solve(t.Context(), program.Motions()[0], nil)
		if err != nil {
			t.Fatal(err)
		}
		player, file := run.NewPlayer(), baked(t, model, r, everyFrame).file
		preview := func(time float64) anim.Pose { player.Seek(time); return player.Pose() }
		for _, time := range []float64{0, 0.2, 1, 1.9} {
			pose := baketest.Playing(model, file.Clips[0])(time)
			for node, local := range preview(time).Local {
				if off := local.Rotation.Angle(pose.Local[node].Rotation); off > 1e-3 {
					t.Fatalf("closing %t: at %g s, node %d is baked %g from its preview", closing, time, node, off)
				}
			}
		}
		report, err := check.Check(t.Context(), program, r, check.Options{})
		if err != nil {
			t.Fatal(err)
		}
		inClip := func(f check.Finding) bool { return f.Code == "loop-seam" && f.Cause == "pose-seam" }
		if !slices.ContainsFunc(report.Findings, inClip) {
			t.Errorf("closing %t: the source's seam is not among %+v", closing, report.Findings)
		}
	}
}

func TestACurveThatStopsOnItsLastKeyRunsOnOverTheWrap(t *testing.T) {
	wave := func(time float64) float64 { return 0.5 * math.Sin(2*math.Pi*time) }
	clip, frames := &anim.Clip{Name: "Walk"}, baketest.Frames(1)[:30]
	for node := range 7 {
		clip.Tracks = append(clip.Tracks, baketest.Turn(node, frames, zAxis, wave))
	}
	clip.Tracks = append(clip.Tracks, baketest.Turn(7, frames, zAxis, func(time float64) float64 {
		late := max(0, 30*time-25) / 4
		return wave(time) - 0.08*late*late
	}))
	out := baked(t, saved(t, shape.Model(nil), clip), nil, everyFrame)
	got := track(out.file.Clips[0], 7, anim.Rotation)
	step := func(frame float64) float64 { return got.QuatAt(frame / 30).Angle(got.QuatAt((frame + 1) / 30)) }
	if usual := wave(1.0 / 30); math.Abs(step(29)-usual) > 0.1*usual || math.Abs(step(28)-usual) > 0.1*usual {
		t.Errorf("the last steps are %g and %g, and the next is %g", step(28), step(29), usual)
	}
	if kept := got.QuatAt(0.5).Angle(clip.Tracks[7].QuatAt(0.5)); kept > 1e-5 {
		t.Errorf("the middle of the clip moved by %g", kept)
	}
}
