package reduce

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"pgregory.net/rapid"

	"sinew/assets/neutral"
	"sinew/bake/internal/baketest"
	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

var zAxis = anim.Vec3{Z: 1}

func job(model *neutral.Model, tracks ...anim.Track) Job {
	clip := &anim.Clip{Tracks: tracks}
	start, end := clip.Span()
	return Job{
		Body: NewBody(surface.New(model)), Motion: play.Motion{Clip: clip},
		Free:   slices.Repeat([]bool{true}, len(tracks)),
		Frames: clipedit.FrameTimes(start, end, baketest.Rate), Tolerance: model.Bounds().Diagonal() / 2000,
		Players: []play.Player{{}},
	}
}

type failer interface {
	Helper()
	Fatalf(format string, args ...any)
}

// reduced runs a job and holds the result to its tolerance, by the slow measure.
func reduced(t failer, job Job) *anim.Clip {
	t.Helper()
	clip, err := Clip(context.Background(), job)
	if err != nil {
		t.Fatalf("reducing: %v", err)
	}
	model := job.Body.Model
	for _, player := range job.Players {
		want, got := player.Sampler(model.Skeleton, job.Motion, nil),
			player.Sampler(model.Skeleton, job.Motion.With(clip), nil)
		farthest := baketest.Farthest(model, want.At, got.At, float64(job.Frames[len(job.Frames)-1]))
		if farthest > job.Tolerance {
			t.Fatalf("under %+v the skin strays by %g, and the tolerance is %g", player, farthest, job.Tolerance)
		}
	}
	return clip
}

func TestThinsASwayAndKeepsItsSeam(t *testing.T) {
	j := job(baketest.Tail.Model(nil), baketest.Tail.Sway("", baketest.Frames(2)).Tracks...)
	clip := reduced(t, j)
	if before := j.Motion.Clip.Keys(); clip.Keys() > before/2 {
		t.Errorf("%d keys of %d are left", clip.Keys(), before)
	}
	for i := range clip.Tracks {
		got, want := &clip.Tracks[i], &j.Motion.Clip.Tracks[i]
		if got.QuatAt(0) != want.QuatAt(0) || got.QuatAt(2) != want.QuatAt(2) || got.Times[len(got.Times)-1] != 2 {
			t.Errorf("the ends of track %d moved", i)
		}
	}
}

func TestLeaningOnFollowersSavesKeysAtTheTopOfAChain(t *testing.T) {
	j := job(baketest.Tail.Model(nil), baketest.Tail.Sway("", baketest.Frames(2)).Tracks...)
	alone := newReduction(j, 1)
	alone.mayLean = false
	if held, err := alone.run(t.Context()); !held || err != nil {
		t.Fatalf("without leaning it held %v, with the error %v", held, err)
	}
	got, most := reduced(t, j), alone.finished()
	if first := len(got.Tracks[0].Times); got.Keys() >= most.Keys() || first >= len(most.Tracks[0].Times) {
		t.Errorf("it left %d keys and %d on the first bone, against %d and %d without leaning",
			got.Keys(), first, most.Keys(), len(most.Tracks[0].Times))
	}
}

func TestThinsALongChainThatVanishesForAWhile(t *testing.T) {
	shape, frames := baketest.Shape{Limbs: 1, Bones: 40, Rings: 1}, baketest.Frames(2)
	vanish := baketest.Move(10, anim.Scale, frames, func(time float64) anim.Vec3 {
		size := min(max(4*math.Abs(time-1)-1, 0), 1)
		return anim.Vec3{X: size, Y: size, Z: size}
	})
	j := job(shape.Model(nil), append(shape.Sway("", frames).Tracks, vanish)...)
	if clip, before := reduced(t, j), j.Motion.Clip.Keys(); clip.Keys() > before/2 {
		t.Errorf("%d keys of %d are left", clip.Keys(), before)
	}
}

func TestASpinStaysASpin(t *testing.T) {
	spin := baketest.Turn(1, baketest.Frames(2), zAxis, func(time float64) float64 { return time * math.Pi })
	track := reduced(t, job(baketest.Tail.Model(nil), spin)).Tracks[0]
	turned := 0.0
	for k := 1; k < len(track.Times); k++ {
		if a, b := track.Key(k-1), track.Key(k); a.Dot(b) >= leastCos {
			turned += a.Angle(b)
		}
	}
	if math.Abs(turned-2*math.Pi) > 1e-3 || len(track.Times) > 7 {
		t.Errorf("%d keys turn by %g", len(track.Times), turned)
	}
}

func TestKeepsASmallMoveUnderALargeScale(t *testing.T) {
	model := baketest.Tail.Model(func(nodes []anim.Node) { nodes[0].Rest.Scale = anim.Vec3{X: 200, Y: 200, Z: 200} })
	j := job(model, baketest.Move(1, anim.Translation, baketest.Frames(1), func(time float64) anim.Vec3 {
		return anim.Vec3{X: 0.0005 * math.Sin(time*math.Pi)}
	}))
	j.Tolerance = 0.001
	if middle := reduced(t, j).Tracks[0].Vec3At(0.5).X; middle < 0.00049 {
		t.Errorf("the move reaches %g", middle)
	}
}

func TestAPlantedFootStaysPlanted(t *testing.T) {
	shape, frames, bend := baketest.Shape{Limbs: 1, Bones: 3, Rings: 2}, baketest.Frames(2),
		func(time float64) float64 { return 0.6 + 0.2*math.Sin(time*math.Pi) }
	model := shape.Model(nil)
	j := job(model,
		baketest.Move(0, anim.Translation, frames, func(time float64) anim.Vec3 {
			return anim.Vec3{Y: -2 * math.Cos(bend(time))}
		}),
		baketest.Turn(1, frames, zAxis, bend),
		baketest.Turn(2, frames, zAxis, func(time float64) float64 { return -2 * bend(time) }),
		baketest.Turn(3, frames, zAxis, bend))
	clip, world := reduced(t, j), make([]anim.Affine, len(model.Skeleton.Nodes))
	for _, frame := range frames {
		model.Skeleton.ToWorld(world, baketest.Playing(model, clip)(float64(frame)).Local)
		if slide := world[3].T.Len(); slide > j.Tolerance {
			t.Errorf("at %g s the foot has slid by %g", frame, slide)
		}
	}
	if clip.Keys() > j.Motion.Clip.Keys()*2/3 {
		t.Errorf("%d keys are left", clip.Keys())
	}
}

func TestFoldsConstantsAndKeepsSteps(t *testing.T) {
	frames := baketest.Frames(1)
	steps := baketest.Turn(2, frames, zAxis, func(time float64) float64 { return math.Floor(time*2+0.01) / 4 })
	steps.Interpolation = anim.Step
	noise := baketest.Turn(3, frames, zAxis, baketest.Wave(1e-6, 0.1, 0))
	clip := reduced(t, job(baketest.Tail.Model(nil),
		baketest.Turn(1, frames, zAxis, func(float64) float64 { return 1 }), steps, noise))
	got := clip.Tracks[1]
	if len(clip.Tracks[0].Times) != 1 || got.Interpolation != anim.Step ||
		!slices.Equal(got.Times, []float32{0, 0.5, 1}) {
		t.Errorf("got times %v and %v", clip.Tracks[0].Times, got.Times)
	}
	if got := clip.Tracks[2].Values; !slices.Equal(got, []float32{0, 0, 0, 1}) {
		t.Errorf("noise about the rest pose became %v", got)
	}
}

func TestThinsMorphWeightsBesideBones(t *testing.T) {
	frames := baketest.Frames(4)
	clip := reduced(t, job(baketest.Tail.Model(nil),
		append(baketest.Tail.Sway("", frames).Tracks, baketest.Tail.Swell(frames, baketest.Wave(1, 4, 0)))...))
	if keys := len(clip.Tracks[5].Times); keys > len(frames)/3 {
		t.Errorf("%d morph keys are left", keys)
	}
}

func TestLeavesFixedTracksAlone(t *testing.T) {
	j := job(baketest.Tail.Model(nil), baketest.Tail.Sway("", baketest.Frames(2)).Tracks...)
	j.Free[0], j.Free[3] = false, false
	clip := reduced(t, j)
	for i, free := range j.Free {
		if clipedit.Equal(&clip.Tracks[i], &j.Motion.Clip.Tracks[i]) == free {
			t.Errorf("track %d is free: %v, and has %d keys", i, free, len(clip.Tracks[i].Times))
		}
	}
}

func TestPackedUsesSplinesWhereTheyAreSmaller(t *testing.T) {
	j := job(baketest.Tail.Model(nil), baketest.Turn(1, baketest.Frames(6), zAxis, baketest.Wave(0.5, 3, 0)))
	straight := reduced(t, j)
	j.Packed = true
	track := reduced(t, j).Tracks[0]
	if track.Interpolation != anim.CubicSpline || track.Stored() >= straight.Keys() {
		t.Errorf("got %d values by interpolation %d, against %d straight keys", track.Stored(),
			track.Interpolation, straight.Keys())
	}
	for _, v := range track.Values {
		if steps := float64(v) * math.MaxInt16; math.Abs(steps-math.Round(steps)) > 0.01 {
			t.Fatalf("%v does not fit 16 bits", v)
		}
	}
}

func TestALongClipIsTheSameOnAnyNumberOfWorkers(t *testing.T) {
	j := job(baketest.Tail.Model(nil), baketest.Tail.Sway("", baketest.Frames(20)).Tracks...)
	sparse := baketest.Turn(0, []float32{0, 20}, zAxis, func(time float64) float64 { return time / 20 })
	j.Motion.Clip.Tracks, j.Free = append(j.Motion.Clip.Tracks, sparse), append(j.Free, true)
	alone := reduced(t, j)
	if keys := len(alone.Tracks[5].Times); keys != 2 {
		t.Errorf("a track of 2 keys has %d", keys)
	}
	j.Workers = 4
	if diff := cmp.Diff(alone, reduced(t, j)); diff != "" || alone.Keys() > j.Motion.Clip.Keys()/2 {
		t.Errorf("%d keys are left; difference:\n%s", alone.Keys(), diff)
	}
}

func TestALongChainHoldsOnFewSampleVertices(t *testing.T) {
	shape := baketest.Shape{Limbs: 1, Bones: 60, Rings: 2}
	j := job(shape.Model(nil), shape.Sway("", baketest.Frames(1)).Tracks...)
	j.Tolerance = 0.03
	if watched := len(newReduction(j, 1).sampleVertices); watched > len(j.Body.points)/2 {
		t.Errorf("%d witnesses are followed, and the skin has %d", watched, len(j.Body.points))
	}
	if keys := reduced(t, j).Keys(); keys > j.Motion.Clip.Keys()/2 {
		t.Errorf("%d of %d keys are left", keys, j.Motion.Clip.Keys())
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := Clip(ctx, job(baketest.Tail.Model(nil), baketest.Tail.Sway("", baketest.Frames(2)).Tracks...))
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestHoldsAnyTolerance(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "60")); err != nil {
		t.Fatal(err)
	}
	shape := baketest.Shape{Limbs: 2, Bones: 3, Rings: 2}
	model := shape.Model(nil)
	rapid.Check(t, func(t *rapid.T) {
		wave := func() func(float64) float64 {
			return baketest.Wave(rapid.Float64Range(0, 1.5).Draw(t, "size"),
				rapid.Float64Range(0.2, 4).Draw(t, "period"), 1)
		}
		frames := clipedit.FrameTimes(0, 1, rapid.SampledFrom([]float64{24, 30, 7}).Draw(t, "rate"))
		squash, slide := wave(), wave()
		tracks := []anim.Track{
			baketest.Move(0, anim.Translation, frames, func(time float64) anim.Vec3 {
				return anim.Vec3{Z: slide(time)}
			}),
			baketest.Move(2, anim.Scale, frames, func(time float64) anim.Vec3 {
				return anim.Vec3{X: 1, Y: max(0, 1+squash(time)), Z: 1}
			}),
			shape.Swell(frames, wave()),
		}
		for node := range shape.MeshNode() {
			tracks = append(tracks,
				baketest.Turn(node, frames, anim.Vec3{X: 1, Y: float64(node % 2), Z: float64(node % 3)}, wave()))
		}
		j := job(model, tracks...)
		j.Tolerance, j.Packed = rapid.SampledFrom([]float64{1e-8, 1e-4, 0.002, 0.05, 3}).Draw(t, "tolerance"),
			rapid.Bool().Draw(t, "packed")
		if rapid.Bool().Draw(t, "unity") {
			j.Players = append(j.Players, play.Player{Nlerp: true})
		}
		if rapid.Bool().Draw(t, "additive") {
			j.Motion.Base, j.Motion.Rule = shape.Sway("", frames), clipedit.ParentSide
		}
		reduced(t, j)
	})
}

func BenchmarkClip(b *testing.B) {
	for _, size := range []struct {
		shape   baketest.Shape
		seconds float64
	}{
		{baketest.Shape{Limbs: 2, Bones: 10, Rings: 5}, 6},
		{baketest.Shape{Limbs: 20, Bones: 10, Rings: 5}, 6},
		{baketest.Shape{Limbs: 2, Bones: 10, Rings: 5}, 60},
		{baketest.Shape{Limbs: 2, Bones: 10, Rings: 6250}, 6},
	} {
		s := size.shape
		b.Run(fmt.Sprintf("joints=%d/seconds=%g/vertices=%d", s.Limbs*s.Bones, size.seconds, 8*s.Limbs*s.Bones*s.Rings),
			func(b *testing.B) {
				j := job(s.Model(nil), s.Sway("", baketest.Frames(size.seconds)).Tracks...)
				for b.Loop() {
					clip, err := Clip(b.Context(), j)
					if err != nil {
						b.Fatal(err)
					}
					b.ReportMetric(float64(clip.Keys())/float64(j.Motion.Clip.Keys()), "kept")
				}
			})
	}
}
