package verify

import (
	"context"
	"errors"
	"flag"
	"math"
	"testing"

	"pgregory.net/rapid"

	"sinew/bake/internal/baketest"
	"sinew/bake/internal/play"
	"sinew/bake/internal/surface"
	"sinew/solver/anim"
)

func check(s *surface.Surface, want, got *anim.Clip, frames []float32) Check {
	return Check{Surface: s, Want: play.Motion{Clip: want}, Got: play.Motion{Clip: got}, Frames: frames}
}

func TestAgreesWithMeasuringEveryVertex(t *testing.T) {
	if err := errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.checks", "40")); err != nil {
		t.Fatal(err)
	}
	shape := baketest.Shape{Limbs: 2, Bones: 3, Rings: 8}
	model, frames := shape.Model(nil), baketest.Frames(0.2)
	s := surface.New(model)
	rapid.Check(t, func(t *rapid.T) {
		want, got := &anim.Clip{}, &anim.Clip{}
		add := func(track func(wave func(float64) float64) anim.Track) {
			size, phase := rapid.Float64Range(0, 0.8).Draw(t, "size"), rapid.Float64Range(0, 6).Draw(t, "phase")
			slip := rapid.SampledFrom([]float64{0, 0.001, 0.02}).Draw(t, "slip")
			want.Tracks = append(want.Tracks, track(baketest.Wave(size, 0.3, phase)))
			got.Tracks = append(got.Tracks, track(baketest.Wave(size+slip, 0.3, phase+slip)))
		}
		for node := range shape.MeshNode() {
			add(func(wave func(float64) float64) anim.Track {
				return baketest.Turn(node, frames, anim.Vec3{X: 1, Y: float64(node % 2), Z: float64(node % 3)}, wave)
			})
		}
		add(func(wave func(float64) float64) anim.Track { return shape.Swell(frames, wave) })
		worst, err := check(s, want, got, frames).MaxError(context.Background())
		slow := baketest.Farthest(model, baketest.Playing(model, want), baketest.Playing(model, got), 0.2)
		if err != nil || worst.Distance < slow/(1+Precision) || worst.Distance > slow*1.01+1e-12 {
			t.Fatalf("found %g (%v), and every vertex gives %g", worst.Distance, err, slow)
		}
	})
}

func TestNamesTheWorstBoneAndTime(t *testing.T) {
	s, frames := surface.New(baketest.Tail.Model(nil)), baketest.Frames(1)
	blip := baketest.Turn(4, frames, anim.Vec3{Z: 1}, func(time float64) float64 {
		return max(0, 0.1-10*math.Abs(time-0.4))
	})
	worst, err := check(s, &anim.Clip{}, &anim.Clip{Tracks: []anim.Track{blip}}, frames).MaxError(t.Context())
	if err != nil || worst.Node != 5 || math.Abs(worst.Time-0.4) > 1e-6 || math.Abs(worst.Distance-0.2) > 0.002 {
		t.Errorf("got %+v, %v; want the tip, 0.2 out at 0.4 s", worst, err)
	}
}

func TestFindsErrorThatIsZeroOnFramesAndHalfFrames(t *testing.T) {
	model, frames := baketest.Tail.Model(nil), []float32{0, 1}
	// Its tangents are alike, so it passes through 0 halfway and bulges either side.
	wobble := anim.Track{
		Node: 1, Interpolation: anim.CubicSpline, Times: frames,
		Values: []float32{0, 0, 0, 0, 0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0},
	}
	worst, err := check(surface.New(model), &anim.Clip{}, &anim.Clip{Tracks: []anim.Track{wobble}},
		frames).MaxError(t.Context())
	if want := math.Sqrt(3) / 18; err != nil || math.Abs(worst.Distance/want-1) > Precision {
		t.Errorf("got %+v, %v; want %g", worst, err, want)
	}
}

func TestPlaysAsTheEngineDoes(t *testing.T) {
	s, frames := surface.New(baketest.Tail.Model(nil)), baketest.Frames(1)
	turn := func(times []float32) *anim.Clip {
		return &anim.Clip{Tracks: []anim.Track{baketest.Turn(1, times, anim.Vec3{Z: 1}, func(time float64) float64 {
			return time * math.Pi / 2
		})}}
	}
	c := check(s, turn(frames), turn([]float32{0, 1}), frames)
	slerp, _ := c.MaxError(t.Context())
	c.Player.Nlerp = true
	nlerp, _ := c.MaxError(t.Context())
	if slerp.Distance > 1e-5 || math.Abs(nlerp.Distance/(5*0.92*math.Pi/180)-1) > 0.02 {
		t.Errorf("slerp is off by %g and nlerp by %g; want nothing and 0.92° at 5 units",
			slerp.Distance, nlerp.Distance)
	}
}
