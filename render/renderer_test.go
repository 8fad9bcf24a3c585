package render

import (
	"errors"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"testing"

	"github.com/go-gl/gl/v4.1-core/gl"

	"sinew/assets/neutral"
	"sinew/solver/anim"
)

// busyModel uses every kind of GL object.
func busyModel(joints int) *neutral.Model {
	model, material := skinned(joints, 8, 3, 3), matte(1, 1, 1)
	material.BaseColorTexture, material.Alpha = plainTexture(), neutral.AlphaBlend
	model.Materials, model.Images = []neutral.Material{material}, []neutral.Image{imageOf(red, green)}
	model.Parts = append(model.Parts, neutral.Part{Skin: -1, Geometry: square()})
	return model
}

// busyScene uses every style and overlay, some number of times.
func busyScene(t *testing.T, r *Renderer, joints, copies int) *Scene {
	model := busyModel(joints)
	scene := frontScene(upload(t, r, model))
	scene.Camera.Width, scene.Camera.Height = 16, 16
	scene.NoShadow, scene.Wireframe, scene.Terrain = false, true, []Terrain{{Model: flatTerrain(t, r, 0)}}
	pose, o := randomPose(model, 1), &scene.Through
	for range copies {
		for style := range styleTerrain {
			scene.Instances = append(scene.Instances, Instance{Pose: pose, Style: style})
		}
		o.Bones, o.Capsules = append(o.Bones, Bone{Selected: true}), append(o.Capsules, Capsule{})
		o.Triangles, o.Lines, o.Points = append(o.Triangles, Triangle{}), append(o.Lines, Line{}),
			append(o.Points, Point{})
	}
	draw(t, r, scene)
	return scene
}

func TestCallsDoNotGrowWithJointsOrInstances(t *testing.T) {
	r := testRenderer(t)
	calls := func(scene *Scene) int64 {
		before := runtime.NumCgoCall()
		draw(t, r, scene)
		return runtime.NumCgoCall() - before
	}
	if few, many := calls(busyScene(t, r, 2, 1)), calls(busyScene(t, r, 1000, 16)); few != many || few == 0 {
		t.Errorf("a small scene makes %d GL calls, and a large one %d", few, many)
	}
}

func TestSteadyFrameAllocatesNothing(t *testing.T) {
	r := testRenderer(t)
	scene := busyScene(t, r, 20, 2)
	count := testing.AllocsPerRun(5, func() { _ = r.Draw(scene) })
	if count != 0 {
		t.Errorf("a frame allocates %g times", count)
	}
}

func TestPlaybackSendsNoVertices(t *testing.T) {
	r := testRenderer(t)
	stats := func(rings int) Stats {
		scene := frontScene(upload(t, r, skinned(3, 4, 0, rings)))
		draw(t, r, scene)
		draw(t, r, scene)
		return r.Stats()
	}
	if small, large := stats(2), stats(20); small.Uploaded != large.Uploaded || small.Triangles != 32 ||
		large.Triangles != 3200 || large.DrawCalls != 2 {
		t.Errorf("a small mesh gives %+v, and a large one %+v", small, large)
	}
}

// driverObjects asks the driver what exists, as a check on the renderer's own count.
func driverObjects() (count int) {
	for _, exists := range []func(uint32) bool{gl.IsBuffer, gl.IsTexture, gl.IsSampler, gl.IsVertexArray,
		gl.IsFramebuffer, gl.IsRenderbuffer, gl.IsProgram, gl.IsShader} {
		for id := range uint32(5000) {
			if id > 0 && exists(id) {
				count++
			}
		}
	}
	return count
}

func TestNothingLeaks(t *testing.T) {
	testRenderer(t)
	before, r, prepared := driverObjects(), must(New()), must(Prepare(t.Context(), busyModel(4)))
	var settled [2]int
	for i := range 101 {
		scene := frontScene(must(r.Upload(prepared)))
		scene.Camera.Width, r.Quality = 8+i, Quality{shadowSize: 256 + i}
		draw(t, r, scene)
		scene.Model.Free()
		if i == 0 {
			settled = [2]int{r.LiveObjects(), driverObjects()}
		}
	}
	if now := [2]int{r.LiveObjects(), driverObjects()}; now != settled {
		t.Errorf("objects, by our count and the driver's, went from %v to %v", settled, now)
	}
	must(r.Upload(prepared))
	r.Close()
	if r.LiveObjects() != 0 || driverObjects() != before {
		t.Errorf("closing left %d objects, and %d in the driver", r.LiveObjects(), driverObjects()-before)
	}
}

func TestBadScenesAreRefused(t *testing.T) {
	r := testRenderer(t)
	for want, spoil := range map[string]func(*Scene){
		"freed":         func(s *Scene) { s.Model.Free() },
		"1 matrices":    func(s *Scene) { s.Instances[0].World = make([]anim.Affine, 1) },
		"morph weights": func(s *Scene) { s.Instances[0].Weights = []float64{1} },
		"too large":     func(s *Scene) { s.Camera.Width = 1 << 20 },
	} {
		scene := frontScene(upload(t, r, skinned(3, 4, 2, 3)))
		spoil(scene)
		if err := r.Draw(scene); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("the error is %v, want one with %q", err, want)
		}
	}
	if _, err := PrepareTerrain(make([]anim.Vec3, 2), []uint32{0, 1, 2}); err == nil {
		t.Error("a terrain with an index out of range was accepted")
	}
}

func TestDegeneratePosesLeaveThePictureAlone(t *testing.T) {
	r := testRenderer(t)
	scene := ballScene(t, r, 1, anim.Vec3{})
	want := draw(t, r, scene)
	for _, m := range []anim.Affine{{}, moved(math.NaN(), 0, 0), placed(anim.Vec3{}, vec(math.NaN(), 1, 1))} {
		scene.Instances = append(scene.Instances[:1], Instance{Pose: Pose{World: []anim.Affine{m}}})
		if count := changed(want, draw(t, r, scene)); count > 40 {
			t.Errorf("an instance at %v changes %d pixels", m, count)
		}
	}
}

func TestNoDisplayGivesAdvice(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("only X11 has DISPLAY")
	}
	t.Setenv("DISPLAY", "")
	if _, err := OpenWindow("", 1, 1); !errors.Is(err, errNoDisplay) || !strings.Contains(err.Error(), "xvfb-run") {
		t.Errorf("the error is %v", err)
	}
}

// saidOnStarting runs this program again with a setting, and returns what TestMain prints.
func saidOnStarting(t *testing.T, setting string) string {
	if !strings.Contains(testRenderer(t).Device(), "llvmpipe") {
		t.Skip("this needs Mesa's software renderer on X11")
	}
	command := exec.CommandContext(t.Context(), os.Args[0], "-test.run=^$")
	command.Env = append(os.Environ(), setting)
	said, _ := command.CombinedOutput()
	return string(said)
}

func TestFailuresToStartGiveOnlyAdvice(t *testing.T) {
	for setting, advice := range map[string]string{"MESA_GL_VERSION_OVERRIDE=3.3": driverAdvice,
		"DISPLAY=malformed": displayAdvice} {
		if said := saidOnStarting(t, setting); !strings.HasSuffix(said, advice+"\n") || strings.Count(said, "\n") != 1 {
			t.Errorf("with %s it said %q", setting, said)
		}
	}
}

func TestTooManyMorphsAreLeftOut(t *testing.T) {
	g := sphere(100)
	g.Morphs = make([]neutral.Morph, 1+maxMorphOffsets/g.Vertices())
	p := must(Prepare(t.Context(), rigid(g, matte(1, 1, 1))))
	if len(p.warnings) != 1 || len(p.meshes[0].morphs) != 0 || len(p.parts) != 1 {
		t.Errorf("%d offsets are kept, with warnings %q", len(p.meshes[0].morphs), p.warnings)
	}
}

func TestKeptBackdropMatchesAFreshOne(t *testing.T) {
	r := testRenderer(t)
	scene := ballScene(t, r, 1, anim.Vec3{})
	draw(t, r, scene)
	scene.Instances[0].Offset = vec(2, 0, 0)
	kept := draw(t, r, scene)
	draw(t, r, frontScene(nil))
	if count := changed(kept, draw(t, r, scene)); count > 0 {
		t.Errorf("%d pixels differ", count)
	}
}
