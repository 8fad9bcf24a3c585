package check_test

import (
	"fmt"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/check"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// damaged returns a copy of a clip in which the head is turned by some angle on each key.
func damaged(s *anim.Skeleton, clip *anim.Clip, name string, degrees func(frame int) float64) *anim.Clip {
	node, _ := s.Lookup("head")
	start, end := clip.Span()
	track, pose := anim.Track{Node: node, Path: anim.Rotation, Times: clipedit.FrameTimes(start, end, 30)}, s.RestPose()
	for frame, time := range track.Times {
		clip.Sample(s, float64(time), pose, nil)
		track.Append(anim.AxisAngle(anim.Vec3{X: 1}, degrees(frame)*rig.Degree).Mul(pose.Local[node].Rotation))
	}
	out := clipedit.Overlay(clip, track)
	out.Name = name
	return out
}

func TestFaultsInKeysAreFoundWithNoRigAndMendedClipByClip(t *testing.T) {
	model := demo.Model()
	s, walk := model.Skeleton, model.Clips[1]
	pops := func(frame int) float64 { return map[int]float64{6: 30, 18: 45}[frame] }
	drift := func(frame int) float64 { return float64(frame) / 8 }
	p, err := solver.Compile(s, []*anim.Clip{
		walk, damaged(s, walk, "WalkA", pops), damaged(s, walk, "WalkB", pops),
		damaged(s, walk, "Walk_loop", drift), damaged(s, walk, "WalkC", drift),
	}, rig.New())
	if err != nil {
		t.Fatal(err)
	}
	report, err := check.Check(t.Context(), p, rig.New(), check.Options{})
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, f := range report.Findings {
		got = append(got, fmt.Sprintln(f.Severity, f.Code, f.Bone, f.Clip))
	}
	want := []string{
		"warning pop head WalkA\n", "warning pop head WalkB\n", "warning loop-seam head Walk_loop\n",
		"note loop-seam head WalkC\n",
	}
	if !slices.Equal(got, want) || report.Findings[0].Frame != 18 {
		t.Fatalf("got %+v", report.Findings)
	}
	fixed, applied, err := report.ApplyFixes(t.Context())
	if err != nil || len(applied) != 3 || fixed.Count(check.Warning) > 0 || len(fixed.Rig().Clips) != 3 {
		t.Fatalf("applied %+v, and got %v", applied, err)
	}
	motions := fixed.Program().Motions()
	head, _ := s.Lookup("head")
	at := func(m *solver.Motion) anim.Quat { return m.NewSampler().At(18.0 / 30).Local[head].Rotation }
	if motions[0].Cleaned() != walk || at(motions[0]).Angle(at(motions[1])) > rig.Degree {
		t.Error("the stacks do not get the sound clip as it is, and the damaged one mended")
	}
}

func benchmarkCheck(b *testing.B, s *anim.Skeleton, clips []*anim.Clip) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		p, err := solver.Compile(s, clips, rig.New()) // so that nothing is cached
		if err != nil {
			b.Fatal(err)
		}
		report, err := check.Check(b.Context(), p, rig.New(), check.Options{})
		if err == nil {
			_, err = report.WithFixes(b.Context())
		}
		if err != nil {
			b.Fatal(err)
		}
	}
}

func BenchmarkCheckTheMageWithNoRig(b *testing.B) {
	model, err := assets.Load(testenv.Shared(b, "models", "mage.glb"))
	if err != nil {
		b.Fatal(err)
	}
	benchmarkCheck(b, model.Skeleton, model.Clips)
}

// BenchmarkCheckALongTake plays a BVH take forward and back, over and over.
func BenchmarkCheckALongTake(b *testing.B) {
	model, err := assets.Load(testenv.Shared(b, "clips", "boxing.bvh"))
	if err != nil {
		b.Fatal(err)
	}
	for _, minutes := range []float64{2.5, 10} {
		times := clipedit.FrameTimes(0, 60*minutes, model.Clips[0].Rate())
		take := clipedit.MapTracks(model.Clips[0], func(t *anim.Track) anim.Track {
			out, last := anim.Track{Node: t.Node, Path: t.Path, Times: times}, len(t.Times)-1
			for frame := range times {
				key := frame % max(1, 2*last)
				out.Append(t.Key(min(key, 2*last-key)))
			}
			return out
		})
		b.Run(fmt.Sprint(minutes, "min"), func(b *testing.B) { benchmarkCheck(b, model.Skeleton, []*anim.Clip{take}) })
	}
}
