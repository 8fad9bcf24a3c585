package render

import (
	"path/filepath"
	"strings"
	"testing"

	"sinew/assets"
	"sinew/assets/demo"
	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

// midClip returns the pose in the middle of a clip, or at rest if the model has none.
func midClip(model *neutral.Model, clip int) Pose {
	pose, world := model.Skeleton.RestPose(), make([]anim.Affine, len(model.Skeleton.Nodes))
	if len(model.Clips) > 0 {
		c := model.Clips[clip%len(model.Clips)]
		start, end := c.Span()
		c.Sample(model.Skeleton, (start+end)/2, pose, nil)
	}
	model.Skeleton.ToWorld(world, pose.Local)
	return Pose{world, pose.Weights}
}

func TestDemoMatchesTheCPU(t *testing.T) {
	r, model := testRenderer(t), must(assets.Decode(demo.GLB(), assets.DemoPath))
	scene := contactSheet(model, upload(t, r, model), len(model.Clips))
	scene.Camera.Width, scene.Camera.Height, scene.NoShadow = 32, 32, true
	checkPositions(t, r, model, scene, 1e-5*scene.Model.Bounds.Diagonal())
}

func TestSampleModelsMatchTheCPU(t *testing.T) {
	for _, path := range testenv.SharedModels(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			r := testRenderer(t)
			model, err := assets.Load(path)
			if err != nil {
				t.Fatal(err)
			}
			m := upload(t, r, model)
			for _, warning := range m.Warnings {
				if !strings.Contains(warning, "missing") {
					t.Error(warning)
				}
			}
			scene := &Scene{
				Model: m, Camera: NewCamera(m.Bounds, 32, 32), Instances: []Instance{{Pose: midClip(model, 0)}},
				NoShadow: true,
			}
			checkPositions(t, r, model, scene, 1e-5*m.Bounds.Diagonal())
		})
	}
}

// BenchmarkFrame draws the dragon and its bones at 1280×720. Its build-ns/op is the CPU's share
// outside the driver.
func BenchmarkFrame(b *testing.B) {
	model := must(assets.Load(testenv.Shared(b, "models/dragon.glb")))
	for _, c := range []struct {
		name      string
		quality   Quality
		instances int
	}{{"low", LowQuality(), 1}, {"high", HighQuality(), 1}, {"low-76-instances", LowQuality(), 76}} {
		b.Run(c.name, func(b *testing.B) {
			r := testRenderer(b)
			r.Quality = c.quality
			scene := contactSheet(model, upload(b, r, model), c.instances)
			for i, world := range scene.Instances[0].World {
				scene.Through.Bones = append(scene.Through.Bones,
					Bone{Head: world.T, Tail: world.Point(model.Skeleton.Nodes[i].Tail), Color: Color{1, 1, 1, 1}})
			}
			benchmarkFrames(b, r, scene, func() {})
		})
	}
}

func contactSheet(model *neutral.Model, m *Model, count int) *Scene {
	scene, box := &Scene{Model: m}, anim.EmptyBox()
	for i := range count {
		offset := vec(float64(i%10), 0, float64(-i/10)).Scale(0.8 * m.Bounds.Diagonal())
		scene.Instances = append(scene.Instances, Instance{Pose: midClip(model, i), Offset: offset})
		box = box.With(m.Bounds.Min.Add(offset)).With(m.Bounds.Max.Add(offset))
	}
	scene.Camera = NewCamera(box, 1280, 720)
	return scene
}
