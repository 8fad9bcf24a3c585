package bake_test

import (
	"bytes"
	"context"
	"errors"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/check"
)

func TestEveryFrameIsWhatThePlayerShows(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	out := baked(t, model, r, everyFrame, sourceTimes)
	program, err := solver.Compile(model.Skeleton, model.Clips, r)
	if err != nil {
		t.Fatal(err)
	}
	if want := []string{"Rig|Sway", "Short", "Stop", "Both"}; !slices.Equal(names(out.file), want) {
		t.Fatalf("got clips %q", names(out.file))
	}
	for i, motion := range program.Motions() {
		run, err := program.Solve(t.Context(), motion, nil)
		if err != nil {
			t.Fatal(err)
		}
		player, timing := run.NewPlayer(), motion.Timing()
		if start, end := out.file.Clips[i].Span(); !near(start, timing.Start) || !near(end, timing.End) {
			t.Errorf("%s runs from %g to %g, and should be as %+v", motion.Name, start, end, timing)
		}
		for _, frame := range clipedit.FrameTimes(timing.Start, timing.End, timing.Rate) {
			player.Seek(float64(frame))
			got := baketest.Playing(model, out.file.Clips[i])(float64(frame))
			if gap := baketest.Farthest(model, func(float64) anim.Pose {
				return player.Pose()
			}, func(float64) anim.Pose { return got }, 0); gap > 1e-5 {
				t.Fatalf("%s is %g out at %g s", motion.Name, gap, frame)
			}
		}
	}
}

func TestReducesOnlyWhatTheRigTouches(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	exact, out := baked(t, model, r, everyFrame, sourceTimes), baked(t, model, r, sourceTimes)
	for i, report := range out.Report.Clips {
		clip := out.file.Clips[i]
		slow := farthest(model, exact.file.Clips[i], clip)
		if slow > out.Report.Tolerance || report.Worst.Distance < 0.99*slow ||
			report.Worst.Distance > 1.01*slow || report.Worst.Bone == "" {
			t.Errorf("%s strays by %g of %g, and the report says %+v", clip.Name, slow,
				out.Report.Tolerance, report.Worst)
		}
		if report.KeysBefore != exact.file.Clips[i].Keys() || report.KeysAfter != clip.Keys() ||
			report.KeysAfter >= report.KeysBefore {
			t.Errorf("%s has %d keys, and the report says %+v", clip.Name, clip.Keys(), report)
		}
		if farthest(model, out.Clips[i].Exact, exact.file.Clips[i]) > 0 ||
			farthest(model, out.Clips[i].Reduced, clip) > 0 {
			t.Errorf("the result's clips for %s are not the files'", clip.Name)
		}
	}
	for i, source := range model.Clips {
		for _, want := range source.Tracks {
			if want.Node != tailRoot && !clipedit.Equal(&want, track(out.file.Clips[i], want.Node, want.Path)) {
				t.Errorf("%s: the %s of node %d changed", source.Name, want.Path, want.Node)
			}
		}
	}
}

func TestLoops(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	open := baked(t, model, r, sourceTimes)
	if got := strings.Join(open.Report.Warnings, "\n"); !strings.Contains(got, `"Short": the loop is one frame short`) {
		t.Errorf("got warnings %q", got)
	}
	seam := open.Report.Clips[0].Seam
	if seam == nil || seam.Distance > 1e-4 || !seam.Converged || open.Report.Clips[2].Seam != nil {
		t.Errorf("got seams %+v and %+v", seam, open.Report.Clips[2].Seam)
	}
	closed := baked(t, model, r, allTracks)
	for _, clip := range closed.file.Clips[:2] {
		pose := baketest.Playing(model, clip)
		jump := baketest.Farthest(model, pose, func(float64) anim.Pose { return pose(2) }, 0)
		if start, end := clip.Span(); start != 0 || end != 2 || jump > 1e-4 {
			t.Errorf("%s runs from %g to %g, and jumps by %g", clip.Name, start, end, jump)
		}
	}
	if len(closed.Report.Warnings) > 0 {
		t.Errorf("got warnings %q", closed.Report.Warnings)
	}
}

func TestARestTrackGoesOnlyIfNoClipMovesIt(t *testing.T) {
	frames, still := baketest.Frames(1), func(float64) float64 { return 0 }
	model := saved(t, shape.Model(nil),
		&anim.Clip{
			Name: "Still", Tracks: []anim.Track{baketest.Turn(1, frames, zAxis, still),
				baketest.Turn(2, frames, zAxis, still), baketest.Turn(3, frames, zAxis, still)},
		},
		&anim.Clip{
			Name: "Wave", Tracks: []anim.Track{baketest.Turn(1, frames, zAxis, baketest.Wave(1, 1, 0)),
				baketest.Turn(2, frames, zAxis, baketest.Wave(1, 1, 0))},
		})
	clip := baked(t, model, nil, allTracks, only("Still")).file.Clips[0]
	_, end := clip.Span()
	if len(clip.Tracks) != 2 || track(clip, 3, anim.Rotation) != nil || clip.Keys() != 3 || end != 1 {
		t.Errorf("got %+v", clip.Tracks)
	}
}

func TestSameBytesOnAnyNumberOfCoresAndFromTheCache(t *testing.T) {
	model, r := creature(t), rigFrom(t, tailRig)
	cache, done := new(bake.Cache), 0.0
	cached := func(o *bake.Options) { o.Cache = cache }
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	want := baked(t, model, r, allTracks)
	runtime.GOMAXPROCS(8)
	first := baked(t, model, r, allTracks, cached, everyFrame)
	got := baked(t, model, r.Clone(), allTracks, cached, func(o *bake.Options) {
		o.Progress = func(share float64) { done = share }
	})
	if !bytes.Equal(got.Files[0].Data, want.Files[0].Data) || got.Clips[0].Exact != first.Clips[0].Exact ||
		!near(done, 1) {
		t.Errorf("the bytes differ, the samples were not reused, or progress stopped at %g", done)
	}
	r.Stacks[0].Bones = r.Stacks[0].Bones[1:]
	if edited := baked(t, model, r, allTracks, cached); bytes.Equal(edited.Files[0].Data, want.Files[0].Data) {
		t.Error("the cache hid an edit")
	}
}

func TestBakingTwiceIsWarnedOf(t *testing.T) {
	r := rigFrom(t, tailRig)
	once := baked(t, creature(t), r, only("Sway", "Stop"))
	twice := baked(t, once.file, r)
	got := finding(twice.Report.Findings, "already-baked")
	if got.Severity != check.Warning || got.Bone != "b0" || finding(once.Report.Findings, "already-baked").Code != "" {
		t.Errorf("got %+v", got)
	}
	if !clipedit.Equal(track(once.file.Clips[0], 1, anim.Rotation), track(twice.file.Clips[0], 1, anim.Rotation)) {
		t.Error("a track that the rig does not touch changed")
	}
}

func TestWriteRefusesInputs(t *testing.T) {
	model := creature(t)
	out, folder := baked(t, model, nil), t.TempDir()
	link, other := filepath.Join(folder, "link.glb"), filepath.Join(folder, "rig.glb")
	if err := errors.Join(os.Symlink(model.Path, link), os.WriteFile(other, []byte("mine"), 0o600)); err != nil {
		t.Fatal(err)
	}
	for _, path := range []string{model.Path, link, other} {
		before, _ := os.ReadFile(path)
		err := out.Write(path, other)
		after, _ := os.ReadFile(path)
		if err == nil || !strings.Contains(err.Error(), "is an input") || !bytes.Equal(before, after) {
			t.Errorf("writing %s gave %v", path, err)
		}
	}
}

func TestBadOptionsAreNamed(t *testing.T) {
	model := creature(t)
	for want, edit := range map[string]func(o *bake.Options){
		`did you mean "Sway"`:  only("Swya"),
		`did you mean "unity"`: profile("unty"),
		`no bone "c0"`:         func(o *bake.Options) { o.Bones = []string{"c0"} },
		"none of the frames":   func(o *bake.Options) { o.Frames = []float64{100, 200} },
		"cannot be negative":   func(o *bake.Options) { o.Tolerance = -0.5 },
	} {
		options := bake.OptionsFor(nil)
		edit(&options)
		if _, err := bake.Bake(t.Context(), model, nil, options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v; want %s", err, want)
		}
	}
}

func TestStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	options := bake.OptionsFor(nil)
	options.Progress = func(float64) { cancel() }
	if _, err := bake.Bake(ctx, creature(t), rigFrom(t, tailRig), options); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func TestAPoseAndAModelWithoutClips(t *testing.T) {
	r := rigFrom(t, `{"version": 1, "stacks": [{"bones": ["b1"],
		"constraints": [{"type": "copy_rotation", "target": "a0"}]}]}`)
	pose := &anim.Clip{Tracks: []anim.Track{baketest.Turn(1, []float32{0}, zAxis, func(float64) float64 { return 1 })}}
	for _, name := range []string{"gltf", "web", "zx"} {
		clip := baked(t, saved(t, shape.Model(nil), pose), r, profile(name)).file.Clips[0]
		_, end := clip.Span()
		if (end > 0) != (name == "zx") ||
			track(clip, 6, anim.Rotation).QuatAt(0).Angle(pose.Tracks[0].QuatAt(0)) > 1e-3 {
			t.Errorf("%s: got %+v", name, clip.Tracks)
		}
	}
	if out := baked(t, saved(t, shape.Model(nil)), r); len(out.file.Clips) > 0 || len(out.Report.Warnings) != 1 {
		t.Errorf("got %+v", out.Report)
	}
}

func TestAClipThatOnlyFeedsAnActionIsWrittenUnsolved(t *testing.T) {
	curl := &anim.Clip{
		Name: "Curl", Tracks: []anim.Track{baketest.Turn(6, baketest.Frames(1), zAxis,
			func(time float64) float64 { return time })},
	}
	model := saved(t, shape.Model(nil), clips()[0], curl)
	out := baked(t, model, rigFrom(t, `{"version": 1, "stacks": [{"bones": ["b1"], "constraints": [
		{"type": "action", "action": "Curl", "use_eval_time": true, "eval_time": 0.5, "frame_end": 30}]}]}`))
	if turn := track(out.file.Clips[0], 6, anim.Rotation).QuatAt(0).Angle(anim.IdentityQuat()); !near(turn, 0.5) {
		t.Errorf("the action turns the bone by %g", turn)
	}
	if got := out.file.Clips[1].Tracks; len(got) != 1 || !clipedit.Equal(&got[0], &curl.Tracks[0]) {
		t.Errorf("the action's clip became %+v", got)
	}
}
