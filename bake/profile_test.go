package bake_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/bake/internal/play"
	"sinew/bake/testdata/judges"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// profiles lists the choices that the rig file offers.
func profiles() []string { return rig.Fields(&rig.Export{})[0].Choices }

func TestEveryProfileIsValidAndPlaysInThreeJS(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	var files []string
	for _, name := range profiles() {
		exact, out := baked(t, model, r, profile(name), allTracks, everyFrame),
			baked(t, model, r, profile(name), allTracks)
		for _, match := range judges.Compare(t, exact.path, out.path) {
			if match.Distance > out.Report.Tolerance || match.Distance == 0 {
				t.Errorf("%s: %+v, and the tolerance is %g", name, match, out.Report.Tolerance)
			}
		}
		files = append(files, out.path,
			baked(t, model, r, profile(name), additive, func(o *bake.Options) { o.NoMesh = true }).path)
	}
	for i, errors := range judges.Validate(t, files...) {
		if len(errors) > 0 {
			t.Errorf("%s: %q", profiles()[i/2], errors)
		}
	}
}

func TestThreeJSSkinsTheExportAsWeDo(t *testing.T) {
	model := creature(t)
	out, world := baked(t, model, rigFrom(t, tailRig)), make([]anim.Affine, len(model.Skeleton.Nodes))
	pose := baketest.Playing(model, out.Clips[2].Exact)(0.41)
	model.Skeleton.ToWorld(world, pose.Local)
	got := judges.Vertices(t, out.path, "Stop", 0.41)[0]
	for v, want := range model.Deform(nil, &model.Parts[0], world, pose.Weights) {
		if got[v].Dist(want) > out.Report.Tolerance {
			t.Fatalf("vertex %d is at %v, and should be at %v", v, got[v], want)
		}
	}
}

func TestProfilesNameClips(t *testing.T) {
	all := append(clips(), sway("", baketest.Frames(0.5)), sway("Other|stop", baketest.Frames(0.5)),
		sway("a/b: c", baketest.Frames(0.5)))
	model := saved(t, shape.Model(nil), all...)
	for name, want := range map[string][]string{
		"gltf":  {"Rig|Sway", "Short", "Stop", "", "Other|stop", "a/b: c"},
		"web":   {"Rig|Sway", "Short", "Stop", "Clip3", "Other|stop", "a/b: c"},
		"unity": {"Sway", "Short", "Stop", "Clip3", "stop_2", "a_b_c"},
		"godot": {"Sway-loop", "Short-loop", "Stop", "Clip3", "stop_2", "a_b_c"},
	} {
		if got := names(baked(t, model, nil, profile(name)).file); !slices.Equal(got, want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

func TestUnrealGetsWholeFramesAndNoSteps(t *testing.T) {
	times := clipedit.FrameTimes(0, 17.0/24, 24)
	loop := &anim.Clip{
		Name: "Loop", Tracks: []anim.Track{baketest.Turn(0, times, zAxis, baketest.Wave(0.3, 17.0/24, 0))},
	}
	steps := &anim.Clip{
		Name: "Steps", Tracks: []anim.Track{baketest.Turn(0, times, zAxis, func(time float64) float64 { return time })},
	}
	steps.Tracks[0].Interpolation = anim.Step
	out := baked(t, saved(t, shape.Model(nil), loop, steps), rigFrom(t, `{"version": 1, "export": {"profile": "unreal"},
		"stacks": [{"bones": ["b0", "b1"], "constraints": [{"type": "spring"}]}]}`))
	for i, frames := range []float64{21, 22} {
		clip := out.file.Clips[i]
		if _, end := clip.Span(); !near(end*30, frames) || track(clip, 0, anim.Rotation).Interpolation != anim.Linear {
			t.Errorf("%s is %g frames long", clip.Name, end*30)
		}
		for _, time := range track(clip, tailRoot, anim.Rotation).Times {
			if !near(float64(time)*30, math.Round(float64(time)*30)) {
				t.Errorf("%s has a key at frame %g", clip.Name, time*30)
			}
		}
	}
	got := strings.Join(out.Report.Warnings, "\n")
	if !strings.Contains(got, `"Loop": the loop is stretched`) ||
		!strings.Contains(got, "resamples the keys at 30 fps") {
		t.Errorf("got warnings %q", got)
	}
}

func TestUnityHoldsTheToleranceUnderNlerp(t *testing.T) {
	spin := &anim.Clip{
		Name: "Spin", Tracks: []anim.Track{baketest.Turn(1, baketest.Frames(2), zAxis,
			func(time float64) float64 { return time * math.Pi })},
	}
	model, unity := saved(t, shape.Model(nil), spin), play.Player{Nlerp: true}
	for name, holds := range map[string]bool{"gltf": false, "unity": true} {
		out := baked(t, model, nil, profile(name), allTracks)
		got := unity.Sampler(model.Skeleton, play.Motion{Clip: out.file.Clips[0]}, nil)
		gap := baketest.Farthest(model, unity.Sampler(model.Skeleton, play.Motion{Clip: spin}, nil).At, got.At, 2)
		if gap <= out.Report.Tolerance != holds {
			t.Errorf("%s strays by %g", name, gap)
		}
	}
}

func TestWebPacksRotationsUnlessTheToleranceIsFiner(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	packed := func(e export) bool {
		return !slices.ContainsFunc(track(e.file.Clips[0], 1, anim.Rotation).Values, func(v float32) bool {
			return neutral.SnapInt16(v) != v
		})
	}
	web, floats := baked(t, model, r, profile("web")), baked(t, model, r, allTracks)
	if !packed(web) || web.Report.Bytes >= floats.Report.Bytes ||
		web.Report.Clips[0].Bytes > floats.Report.Clips[0].Bytes*2/3 {
		t.Errorf("got %+v, against %+v", web.Report, floats.Report)
	}
	if packed(baked(t, model, r, profile("web"), only("Sway"), func(o *bake.Options) { o.Tolerance = 1e-5 })) {
		t.Error("16 bits cannot hold that tolerance")
	}
}

func TestWebsCubicKeysPlayInThreeJS(t *testing.T) {
	slow := &anim.Clip{
		Name: "Slow", Tracks: []anim.Track{baketest.Turn(1, baketest.Frames(6), zAxis, baketest.Wave(0.5, 3, 0))},
	}
	model := saved(t, shape.Model(nil), slow)
	out := baked(t, model, nil, profile("web"))
	if got := out.file.Clips[0].Tracks[0]; got.Interpolation != anim.CubicSpline {
		t.Errorf("got %d straight keys", len(got.Times))
	}
	errors, match := judges.Validate(t, out.path)[0], judges.Compare(t, model.Path, out.path)[0]
	if len(errors) > 0 || match.Distance > out.Report.Tolerance {
		t.Errorf("got %q and %+v; the tolerance is %g", errors, match, out.Report.Tolerance)
	}
}

// added is each engine's rule, written out.
func added(name string, rest, base, layer anim.Transform) anim.Transform {
	sum := base
	sum.Translation = base.Translation.Add(layer.Translation).Sub(rest.Translation)
	sum.Rotation = base.Rotation.Mul(rest.Rotation.Inverse().Mul(layer.Rotation))
	if name == "unreal" {
		sum.Rotation = layer.Rotation.Mul(rest.Rotation.Inverse()).Mul(base.Rotation)
	}
	return sum
}

func TestBasePlusAdditiveGivesTheFullBake(t *testing.T) {
	testenv.Slow(t)
	bent := shape.Model(func(nodes []anim.Node) { nodes[tailRoot].Rest.Rotation = anim.AxisAngle(anim.Vec3{Y: 1}, 1) })
	model, r := saved(t, bent, clips()...), rigFrom(t, tailRig)
	for _, name := range profiles() {
		full, layers := baked(t, model, r, profile(name), everyFrame), baked(t, model, r, profile(name), additive)
		base := baked(t, model, r.WithoutConstraints(), profile(name), everyFrame)
		for i, want := range full.file.Clips {
			sum := func(time float64) anim.Pose {
				pose, layer := baketest.Playing(model, base.file.Clips[i])(time),
					baketest.Playing(model, layers.file.Clips[i])(time)
				for node := range pose.Local {
					pose.Local[node] = added(name, model.Skeleton.Nodes[node].Rest, pose.Local[node], layer.Local[node])
				}
				return pose
			}
			_, end := want.Span()
			gap := baketest.Farthest(model, baketest.Playing(model, want), sum, end)
			if gap > layers.Report.Tolerance || len(layers.file.Clips[i].Tracks) != 4 {
				t.Errorf("%s: %s strays by %g, with %d tracks", name, want.Name, gap, len(layers.file.Clips[i].Tracks))
			}
			if gap := farthest(model, want, layers.Clips[i].Reduced); gap > 1.5*layers.Report.Tolerance {
				t.Errorf("%s: the preview of %s strays by %g", name, want.Name, gap)
			}
		}
		setup, clips := strings.Join(layers.Report.Setup, "\n"), names(layers.file)
		if !strings.Contains(setup, `"b0" (chain of 4)`) ||
			strings.Contains(setup, "AdditiveRest") != slices.Contains(clips, "AdditiveRest") {
			t.Errorf("%s: got clips %q and the steps\n%s", name, clips, setup)
		}
	}
}

func TestThreeJSAddsTheLayer(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	full, layers := baked(t, model, r, profile("web"), everyFrame), baked(t, model, r, profile("web"), additive)
	base := baked(t, model, r.WithoutConstraints(), profile("web"), everyFrame)
	for _, match := range judges.CompareAdditive(t, full.path, layers.path, base.path) {
		if match.Distance > layers.Report.Tolerance {
			t.Errorf("%+v, and the tolerance is %g", match, layers.Report.Tolerance)
		}
	}
}
