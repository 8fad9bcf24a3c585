package bake_test

import (
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/bake"
	"sinew/bake/internal/baketest"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/check"
	"sinew/solver/rig"
)

// The creature has a keyed limb, a0 to a3, and a tail, b0 to b3, of which only b0 is keyed.
var (
	shape = baketest.Shape{Limbs: 2, Bones: 4, Rings: 2}
	zAxis = anim.Vec3{Z: 1}
)

const (
	tailRoot = 5
	tailRig  = `{"version": 1,
		"stacks": [{"bones": ["b0", "b1", "b2", "b3"], "constraints": [{"type": "spring"}]}],
		"mixes": [{"name": "Both", "layers": [{"clip": "Sway"}, {"clip": "Stop", "weight": 0.5}]}]}`
)

// sway is a wave with a period of 2 s.
func sway(name string, times []float32) *anim.Clip {
	clip := shape.Sway(name, times)
	clip.Tracks = append(clip.Tracks[:tailRoot],
		baketest.Turn(0, times, anim.Vec3{X: 1, Z: 1}, baketest.Wave(0.3, 2, 0)))
	return clip
}

// clips returns a closed loop, a 24 fps loop that starts on frame 1 and is a frame short, and a one-shot with a morph.
func clips() []*anim.Clip {
	frames := baketest.Frames(1)
	ease := func(time float64) float64 { return 0.5 - 0.5*math.Cos(min(2*time, 1)*math.Pi) }
	return []*anim.Clip{
		sway("Rig|Sway", baketest.Frames(2)),
		sway("Short", clipedit.FrameTimes(1.0/24, 2, 24)),
		{Name: "Stop", Tracks: []anim.Track{baketest.Turn(0, frames, zAxis, ease), shape.Swell(frames, ease)}},
	}
}

// saved writes a model with some clips to a file, and loads that.
func saved(t testing.TB, model *assets.Model, clips ...*anim.Clip) *assets.Model {
	t.Helper()
	model.Clips = clips
	data, err := assets.Build(model)
	path := filepath.Join(t.TempDir(), "creature.glb")
	if err == nil {
		err = os.WriteFile(path, data, 0o600)
	}
	if err == nil {
		model, err = assets.Load(path)
	}
	if err != nil {
		t.Fatal(err)
	}
	return model
}

func creature(t testing.TB) *assets.Model { return saved(t, shape.Model(nil), clips()...) }

func rigFrom(t testing.TB, text string) *rig.Rig {
	t.Helper()
	r, err := rig.Decode([]byte(text), "test.rig.json")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// export is a bake, with its first file on disk and loaded again.
type export struct {
	*bake.Result
	path string
	file *assets.Model
}

func baked(t testing.TB, model *assets.Model, r *rig.Rig, edits ...func(o *bake.Options)) export {
	t.Helper()
	options := bake.OptionsFor(r)
	for _, edit := range edits {
		edit(&options)
	}
	result, err := bake.Bake(t.Context(), model, r, options)
	if err != nil {
		t.Fatal(err)
	}
	e := export{Result: result, path: filepath.Join(t.TempDir(), "out.glb")}
	if err := result.Write(e.path, ""); err != nil {
		t.Fatal(err)
	}
	e.path = result.Files[0].Path(e.path)
	e.file, err = assets.Load(e.path)
	if err != nil {
		t.Fatal(err)
	}
	return e
}

func everyFrame(o *bake.Options)  { o.Tolerance = 0 }
func allTracks(o *bake.Options)   { o.AllTracks = true }
func sourceTimes(o *bake.Options) { o.Trim, o.CloseLoops = false, false }
func additive(o *bake.Options)    { o.Additive = true }

func profile(name string) func(o *bake.Options) { return func(o *bake.Options) { o.Profile = name } }

func only(clips ...string) func(o *bake.Options) { return func(o *bake.Options) { o.Clips = clips } }

// farthest measures, the slow way, how far one clip strays from another.
func farthest(model *assets.Model, want, got *anim.Clip) float64 {
	_, end := want.Span()
	return baketest.Farthest(model, baketest.Playing(model, want), baketest.Playing(model, got), end)
}

func track(clip *anim.Clip, node int, path anim.Path) *anim.Track {
	return clip.ByProperty().Find(anim.Property{Node: node, Path: path})
}

func names(model *assets.Model) (names []string) {
	for _, clip := range model.Clips {
		names = append(names, clip.Name)
	}
	return names
}

func finding(findings []check.Finding, code string) check.Finding {
	if i := slices.IndexFunc(findings, func(f check.Finding) bool { return f.Code == code }); i >= 0 {
		return findings[i]
	}
	return check.Finding{}
}

func near(a, b float64) bool { return math.Abs(a-b) < 1e-5 }
