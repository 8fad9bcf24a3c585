package fbx_test

import (
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/neutral"
	"sinew/bake"
	"sinew/bake/testdata/judges"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/testenv"
)

// exported is one model, baked both ways.
type exported struct {
	glb       *neutral.Model
	fbx       string // its path
	takes     []string
	tolerance float64
	// unit is how many of the FBX's units make one of the GLB's.
	unit float64
}

// eachExport runs a check on the demo, the fixture, and the sample models that are there.
// SINEW_FBX_MODELS names other samples, separated by commas.
func eachExport(t *testing.T, tool string, check func(t *testing.T, e *exported)) {
	testenv.Tool(t, tool)
	t.Run("awkward", func(t *testing.T) { check(t, export(t, awkward(t), nil, "gltf")) })
	t.Run("awkward in centimetres", func(t *testing.T) { check(t, export(t, awkward(t), nil, "unreal")) })
	t.Run("demo", func(t *testing.T) {
		demo := must(project.Open(assets.DemoPath, ""))
		check(t, export(t, demo.Model, demo.Rig, "gltf"))
	})
	samples := []string{"fox.glb", "horse.glb", "mage.glb"}
	if others := os.Getenv("SINEW_FBX_MODELS"); others != "" {
		samples = strings.Split(others, ",")
	}
	for _, name := range samples {
		t.Run(name, func(t *testing.T) {
			path := testenv.Shared(t, "models", name)
			check(t, export(t, must(assets.Load(path)), nil, "gltf"))
		})
	}
}

func export(t *testing.T, model *neutral.Model, r *rig.Rig, profile string) *exported {
	options := bake.OptionsFor(r)
	options.Profile, options.Cache = profile, &bake.Cache{}
	glb := must(bake.Bake(t.Context(), model, r, options))
	options.Format = bake.FBX
	result := must(bake.Bake(t.Context(), model, r, options))
	e := &exported{
		glb: must(assets.Decode(glb.Files[0].Data, "baked.glb")), fbx: filepath.Join(t.TempDir(), "baked.fbx"),
		tolerance: result.Report.Tolerance, unit: map[string]float64{"gltf": 1, "unreal": 100}[profile],
	}
	for _, clip := range result.Clips {
		e.takes = append(e.takes, clip.Reduced.Name)
	}
	if err := result.Write(e.fbx, ""); err != nil {
		t.Fatal(err)
	}
	return e
}

func frames(clip *anim.Clip) (times []float64) {
	start, end := clip.Span()
	rate := clip.Rate()
	for frame := 0.0; frame <= (end-start)*rate+0.01; frame++ {
		times = append(times, start+frame/rate)
	}
	return times
}

func posed(model *neutral.Model, clip *anim.Clip, time float64) ([]anim.Affine, []float64) {
	pose, world := model.Skeleton.RestPose(), make([]anim.Affine, len(model.Skeleton.Nodes))
	clip.Sample(model.Skeleton, time, pose, nil)
	model.Skeleton.ToWorld(world, pose.Local)
	return world, pose.Weights
}

// compareJoints checks every joint on every frame against where an importer has it.
func (e *exported) compareJoints(t *testing.T, imported func(clip, frame int, time float64) map[string]anim.Vec3) {
	worst, count := 0.0, 0
	for c, clip := range e.glb.Clips {
		for frame, time := range frames(clip) {
			want, _ := posed(e.glb, clip, time)
			got := imported(c, frame, time)
			for i, node := range e.glb.Skeleton.Nodes {
				if !node.Joint || node.Name == "" {
					continue
				}
				at, found := got[node.Name]
				distance := at.Dist(want[i].T)
				worst, count = max(worst, distance), count+1
				if !found || !(distance <= 2*e.tolerance) {
					t.Errorf("%s, frame %d: %q is at %v (found: %t), and in the GLB at %v; the tolerance is %.3g",
						e.takes[c], frame, node.Name, at, found, want[i].T, e.tolerance)
				}
			}
			if t.Failed() {
				return
			}
		}
	}
	t.Logf("%d joint positions, the worst %.2f tolerances from the GLB", count, worst/e.tolerance)
}

func run(t *testing.T, tool string, args ...string) {
	if output, err := exec.CommandContext(t.Context(), tool, args...).CombinedOutput(); err != nil {
		t.Fatalf("%s: %v\n%s", tool, err, output)
	}
}

func TestAssimpPlaysItAsTheGLB(t *testing.T) {
	eachExport(t, "assimp", func(t *testing.T, e *exported) {
		run(t, "assimp", "export", e.fbx, e.fbx+".glb", "-fglb2")
		model := must(assets.Load(e.fbx + ".glb"))
		e.compareJoints(t, func(c, _ int, time float64) map[string]anim.Vec3 {
			index := slices.IndexFunc(model.Clips, func(clip *anim.Clip) bool { return clip.Name == e.takes[c] })
			take := &anim.Clip{} // assimp drops a take that only holds the rest pose
			if index >= 0 {
				take = model.Clips[index]
			}
			// assimp starts every take at 0, and leaves lengths in the file's units.
			start, _ := e.glb.Clips[c].Span()
			world, _ := posed(model, take, time-start)
			joints := map[string]anim.Vec3{}
			for i, node := range model.Skeleton.Nodes {
				joints[node.Name] = world[i].T.Scale(1 / e.unit)
			}
			return joints
		})
	})
}

// blenderScene is what testdata/play.py answers.
type blenderScene struct {
	Bones, Shapes []string
	Images        map[string]int // their widths
	Takes         [][]struct {
		Joints map[string]anim.Vec3
		Meshes map[string][]anim.Vec3
	}
}

func (e *exported) inBlender(t *testing.T) (scene blenderScene) {
	const takesWithSkin = 4
	type take struct {
		Name  string
		Times []float64
		Skin  bool
	}
	asked := []take{}
	for c, clip := range e.glb.Clips {
		asked = append(asked, take{e.takes[c], frames(clip), c < takesWithSkin})
	}
	if err := os.WriteFile(e.fbx+".asked", must(json.Marshal(asked)), 0o600); err != nil {
		t.Fatal(err)
	}
	run(t, "blender", "-b", "--factory-startup", "--python-exit-code", "1", "-P", "testdata/play.py", "--", e.fbx,
		e.fbx+".asked", e.fbx+".answer")
	if err := json.Unmarshal(must(os.ReadFile(e.fbx+".answer")), &scene); err != nil {
		t.Fatal(err)
	}
	return scene
}

func TestBlenderPlaysItAsTheGLB(t *testing.T) {
	eachExport(t, "blender", func(t *testing.T, e *exported) {
		scene := e.inBlender(t)
		e.compareJoints(t, func(clip, frame int, _ float64) map[string]anim.Vec3 {
			return scene.Takes[clip][frame].Joints
		})
		for c, clip := range e.glb.Clips {
			for frame, time := range frames(clip) {
				if meshes := scene.Takes[c][frame].Meshes; meshes != nil {
					e.compareMeshes(t, clip, time, meshes)
				}
			}
		}
		for _, bone := range scene.Bones {
			if _, found := e.glb.Skeleton.Lookup(bone); !found && !strings.HasPrefix(bone, "Bone") {
				t.Errorf("bone %q was added", bone)
			}
		}
		if want := e.glb.Info().MorphTargets; (len(scene.Shapes) > 0) != (want > 0) {
			t.Errorf("the shape keys are %q, and the GLB has %d morph targets", scene.Shapes, want)
		}
		textured := slices.ContainsFunc(e.glb.Materials, func(m neutral.Material) bool {
			return m.BaseColorTexture != nil
		})
		for name, width := range scene.Images {
			if width == 0 {
				t.Errorf("image %q is empty", name)
			}
		}
		if textured && len(scene.Images) == 0 {
			t.Error("there is no image")
		}
	})
}

// compareMeshes looks among an importer's meshes for each of the GLB's, vertex by vertex.
func (e *exported) compareMeshes(t *testing.T, clip *anim.Clip, time float64, meshes map[string][]anim.Vec3) {
	world, weights := posed(e.glb, clip, time)
	wanted := map[int][]anim.Vec3{}
	for i, part := range e.glb.Parts {
		wanted[part.Node] = e.glb.Deform(wanted[part.Node], &e.glb.Parts[i], world, weights)
	}
	for node, want := range wanted {
		nearest := judges.MeshGap([][]anim.Vec3{want}, slices.Collect(maps.Values(meshes)))
		if nearest > 2*e.tolerance {
			t.Errorf("%s at %.3f s: mesh %q is %.3g tolerances from the GLB", clip.Name, time,
				e.glb.Skeleton.Label(node), nearest/e.tolerance)
		}
	}
}
