package bake_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
)

const (
	glow    = "/materials/0/emissiveFactor"
	scroll  = "/materials/0/emissiveTexture/extensions/KHR_texture_transform/offset"
	visible = "/nodes/1/extensions/KHR_node_visibility/visible"
)

// pointed is the keys of whatever a JSON pointer leads to.
type pointed struct {
	pointer string
	times   []float32
	at      func(time float64) []float64
}

// glowing returns a model with a clip, named as given, for each list of channels.
func glowing(t *testing.T, names []string, clips ...[]pointed) *neutral.Model {
	t.Helper()
	var data []byte
	var accessors, animations []string
	add := func(values []float32, width, component int) int {
		accessors = append(accessors, fmt.Sprintf(
			`{"bufferView": 0, "byteOffset": %d, "componentType": %d, "count": %d, "type": %q}`,
			len(data), component, len(values)/width, []string{1: "SCALAR", "VEC2", "VEC3"}[width]))
		for _, value := range values {
			if component == 5121 {
				data = append(data, byte(value))
			} else {
				data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
			}
		}
		data = append(data, make([]byte, -len(data)&3)...)
		return len(accessors) - 1
	}
	for i, clip := range clips {
		var channels, samplers []string
		for c, p := range clip {
			var values []float32
			for _, time := range p.times {
				for _, value := range p.at(float64(time)) {
					values = append(values, float32(value))
				}
			}
			component, interpolation := 5126, "LINEAR"
			if p.pointer == visible {
				component, interpolation = 5121, "STEP"
			}
			samplers = append(samplers, fmt.Sprintf(`{"input": %d, "output": %d, "interpolation": %q}`,
				add(p.times, 1, 5126), add(values, len(values)/len(p.times), component), interpolation))
			channels = append(channels, fmt.Sprintf(`{"sampler": %d, "target": {"path": "pointer",
				"extensions": {"KHR_animation_pointer": {"pointer": %q}}}}`, c, p.pointer))
		}
		animations = append(animations, fmt.Sprintf(`{"name": %q, "channels": [%s], "samplers": [%s]}`,
			names[i], strings.Join(channels, ","), strings.Join(samplers, ",")))
	}
	model, err := assets.Decode(fmt.Appendf(nil, `{"asset": {"version": "2.0"},
		"extensionsUsed": ["KHR_animation_pointer"], "materials": [{}],
		"nodes": [{"name": "hips", "children": [1]}, {"name": "lamp", "translation": [0, 1, 0]}],
		"animations": [%s], "accessors": [%s], "bufferViews": [{"buffer": 0, "byteLength": %d}],
		"buffers": [{"byteLength": %[3]d, "uri": "data:application/octet-stream;base64,%s"}]}`,
		strings.Join(animations, ","), strings.Join(accessors, ","), len(data),
		base64.StdEncoding.EncodeToString(data)), "glowing.gltf")
	if err != nil {
		t.Fatal(err)
	}
	return model
}

// inStep keys the hips' X and the glow's red with one function, so that each says what the other should be.
func inStep(times []float32, at func(time float64) float64) []pointed {
	vector := func(time float64) []float64 { return []float64{at(time), 0, 0} }
	return []pointed{{"/nodes/0/translation", times, vector}, {glow, times, vector}}
}

func pulse(time float64) float64 { return 0.5 + 0.4*math.Sin(2*math.Pi*time) }

func propertyKeys(t *testing.T, file *neutral.Model, pointer string) *anim.Track {
	t.Helper()
	tracks := file.Scene.Tracks(0)
	i := slices.IndexFunc(tracks, func(track neutral.PropertyTrack) bool { return track.Name == pointer })
	if i < 0 {
		t.Fatalf("%s is not animated", pointer)
	}
	return &tracks[i].Keys
}

func firstNumber(keys *anim.Track, time float64) float64 {
	value := make([]float64, keys.Width())
	keys.WeightsAt(time, value)
	return value[0]
}

func TestPointerChannelsKeepStepWithTheBones(t *testing.T) {
	ramp := func(time float64) float64 { return 0.2 + time/4 }
	model := glowing(t, []string{"Attack", "Walk", "Run"},
		inStep(clipedit.FrameTimes(0.5, 2.5, 30), ramp),
		inStep(clipedit.FrameTimes(1.0/30, 1, 30), pulse),
		inStep(clipedit.FrameTimes(0, 1.04, 25), func(time float64) float64 { return pulse(time / 1.04) }))
	r := rigFrom(t, `{"version": 1, "mixes": [
		{"name": "Blend", "layers": [{"clip": "Attack", "speed": 2}, {"clip": "Walk", "weight": 0.3, "offset": 0.4}]},
		{"name": "Add", "layers": [{"clip": "Attack"}, {"clip": "Run", "weight": 0.2, "mode": "additive"}]},
		{"name": "Then", "sequence": [{"clip": "Blend", "follow": false},
			{"clip": "Run", "crossfade": 0.3, "follow": false}]}]}`)
	frames := func(o *bake.Options) { o.Frames = []float64{30, 45} }
	for name, c := range map[string]struct {
		clip   string
		edit   func(o *bake.Options)
		length float64 // 0 for whatever the bones have
	}{
		"cut":       {"Attack", func(o *bake.Options) { frames(o); o.Trim = true }, 0.5},
		"trimmed":   {"Attack", profile("unity"), 2},
		"closed":    {"Walk", profile("unity"), 1},
		"stretched": {"Run", profile("unreal"), 31.0 / 30},
		"blended":   {"Blend", everyFrame, 0},
		"added":     {"Add", everyFrame, 0},
		"sequenced": {"Then", everyFrame, 0},
	} {
		t.Run(name, func(t *testing.T) {
			out := baked(t, model, r, only(c.clip), everyFrame, c.edit)
			bone, keys := track(out.file.Clips[0], 0, anim.Translation), propertyKeys(t, out.file, glow)
			start, end := (&anim.Clip{Tracks: []anim.Track{*keys}}).Span()
			_, boneEnd := out.Clips[0].Exact.Span()
			if start != 0 || !near(end, boneEnd) || c.length > 0 && !near(end, c.length) {
				t.Errorf("the glow runs from %g to %g, and the bones to %g", start, end, boneEnd)
			}
			for _, time := range bone.Times {
				got, want := firstNumber(keys, float64(time)), bone.Vec3At(float64(time)).X
				if math.Abs(got-want) > 1e-4 {
					t.Fatalf("at %g s the glow is %g, and the bone says %g", time, got, want)
				}
			}
		})
	}
}

func TestAClosedLoopScrollsOnAndAMixNeverHalfHides(t *testing.T) {
	times := clipedit.FrameTimes(0, 29.0/30, 30)
	model := glowing(t, []string{"Walk", "Run"}, append(inStep(times, pulse),
		pointed{scroll, times, func(time float64) []float64 { return []float64{time, 0} }},
		pointed{visible, []float32{0, 0.5}, func(time float64) []float64 { return []float64{1 - 2*time} }},
	), inStep(times, pulse))
	if got := firstNumber(propertyKeys(t, baked(t, model, nil, profile("unity")).file, scroll), 1); !near(got, 1) {
		t.Errorf("the texture has scrolled by %g after one pass, want 1", got)
	}
	r := rigFrom(t, `{"version": 1, "mixes": [
		{"name": "Both", "footfalls": false, "layers": [{"clip": "Walk"}, {"clip": "Run", "weight": 0.3}]}]}`)
	keys := propertyKeys(t, baked(t, model, r, only("Both")).file, visible)
	if keys.Interpolation != anim.Step || firstNumber(keys, 0.49) != 1 || firstNumber(keys, 0.5) != 0 {
		t.Errorf("the lamp's keys are %v at %v", keys.Values, keys.Times)
	}
}

func TestAClipOfPointerChannelsAloneHasTheirLength(t *testing.T) {
	model := glowing(t, []string{"Flash"}, inStep([]float32{0, 2}, func(time float64) float64 { return time / 2 })[1:])
	out := baked(t, model, nil, func(o *bake.Options) { o.Frames, o.Trim = []float64{15, 45}, true })
	keys := propertyKeys(t, out.file, glow)
	if !slices.Equal(keys.Times, []float32{0, 1}) || firstNumber(keys, 0) != 0.25 || firstNumber(keys, 1) != 0.75 {
		t.Errorf("the keys are %v at %v", keys.Values, keys.Times)
	}
}

func TestPointerChannelsOfAClipFileAreListed(t *testing.T) {
	model := glowing(t, []string{"Walk"}, inStep(clipedit.FrameTimes(0, 1, 30), pulse))
	folder := t.TempDir()
	if err := baked(t, model, nil).Write(filepath.Join(folder, "more.glb"), ""); err != nil {
		t.Fatal(err)
	}
	r := rigFrom(t, `{"version": 1, "clip_files": [{"file": "more.glb"}]}`)
	both, err := project.Options{}.ImportClips(model, r, filepath.Join(folder, "hero.rig.json"))
	if err != nil {
		t.Fatal(err)
	}
	if !strings.Contains(strings.Join(both.Warnings, "\n"), glow) {
		t.Errorf("the warnings are %q", both.Warnings)
	}
	if got := firstNumber(propertyKeys(t, baked(t, both, r).file, glow), 0); !near(got, pulse(0)) {
		t.Errorf("the model's own glow starts at %g", got)
	}
}
