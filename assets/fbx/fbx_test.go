package fbx_test

import (
	"bytes"
	"math"
	"runtime"
	"slices"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/fbx"
	"sinew/assets/fbx/internal/record"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/solver/anim"
)

func encode(model *neutral.Model, slack float64) *fbx.File {
	var takes []fbx.Take
	for _, clip := range model.Clips {
		takes = append(takes, fbx.Take{Clip: clip, Slack: slack})
	}
	return must(fbx.Encode(model, takes, fbx.Options{}))
}

// objects returns the objects of one kind, with their names.
func objects(file *fbx.File, kind string) (found []*record.Record, names []string) {
	for _, object := range must(record.Decode(file.Data)).Child("Objects").Children {
		if name, _, _ := strings.Cut(object.Text(1), "\x00"); object.Name == kind {
			found, names = append(found, object), append(names, name)
		}
	}
	return found, names
}

// farthest measures two clips apart on every vertex, at many times.
func farthest(model *neutral.Model, a, b *anim.Clip) (worst float64) {
	for time := 0.0005; time < 1.5; time += 0.003 {
		worldA, weightsA := posed(model, a, time)
		worldB, weightsB := posed(model, b, time)
		for i := range model.Parts {
			others := model.Deform(nil, &model.Parts[i], worldB, weightsB)
			for v, p := range model.Deform(nil, &model.Parts[i], worldA, weightsA) {
				worst = max(worst, p.Dist(others[v]))
			}
		}
	}
	return worst
}

func TestABakeStaysWithinTheToleranceBetweenFrames(t *testing.T) {
	model := awkward(t)
	for _, tolerance := range []float64{0.01, 0.0001} {
		options := bake.OptionsFor(nil)
		options.Format, options.Tolerance = bake.FBX, tolerance
		options.Trim, options.CloseLoops = false, false // it is compared with the source
		for i, clip := range must(bake.Bake(t.Context(), model, nil, options)).Clips {
			if worst := farthest(model, model.Clips[i], clip.Reduced); worst > tolerance {
				t.Errorf("clip %d strays by %g, and the tolerance is %g", i, worst, tolerance)
			}
		}
	}
}

func TestMoreSlackTakesFewerKeys(t *testing.T) {
	if tight, loose := encode(awkward(t), 1e-5).Takes[0].Keys, encode(awkward(t), 1e-2).Takes[0].Keys; loose*4 > tight {
		t.Errorf("%d keys at a slack of 1e-5, and %d at 1e-2", tight, loose)
	}
}

func TestNamesAreMadeUniqueAndBonesKeepTheirs(t *testing.T) {
	file := encode(awkward(t), 0)
	for kind, want := range map[string][]string{
		"Model":          {"Rig", "hips", "spacer", "arm", "hand", "hat", "arm_2", "Node2", "hat_mesh"},
		"AnimationStack": {"Spin", "Spin_2", "Take2"},
		"Video":          {"______cloth.png"},
	} {
		if _, got := objects(file, kind); !slices.Equal(got, want) {
			t.Errorf("each %s is named %q, want %q", kind, got, want)
		}
	}
}

func TestUVsCountFromTheBottomAndNormalsFaceOut(t *testing.T) {
	geometries, _ := objects(encode(awkward(t), 0), "Geometry")
	rigid := geometries[len(geometries)-1]
	if uvs := record.Elements[float64](rigid.Child("LayerElementUV").Child("UV")); !slices.Equal(uvs[4:6],
		[]float64{0, 0.75}) {
		t.Errorf("the UVs are %v", uvs)
	}
	if normals := record.Elements[float64](rigid.Child("LayerElementNormal").
		Child("Normals")); math.Abs(normals[2]+1) > 1e-6 {
		t.Errorf("the first face's normal is %v, want -Z", normals[:3])
	}
}

func TestBlendShapesKeepTheirNames(t *testing.T) {
	if _, names := objects(encode(must(assets.Load(assets.DemoPath)), 0), "Deformer"); !slices.Contains(names,
		"Blink") {
		t.Errorf("no Blink among %q", slices.Compact(names))
	}
}

func TestWhatIsLeftOutIsReported(t *testing.T) {
	model := awkward(t)
	model.Parts[0].Topology = neutral.Points
	if warnings := encode(model, 0).Warnings; len(warnings) != 1 || !strings.Contains(warnings[0], "points") {
		t.Errorf("the warnings are %q", warnings)
	}
}

func TestTheBytesAreTheSameAtAnyCoreCount(t *testing.T) {
	first := encode(awkward(t), 0).Data
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(1))
	if !bytes.Equal(first, encode(awkward(t), 0).Data) {
		t.Error("the files differ")
	}
}

func BenchmarkEncodeDemo(b *testing.B) {
	model := must(assets.Load(assets.DemoPath))
	for b.Loop() {
		encode(model, 0)
	}
}
