package blender_test

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/assets/blender"
	"sinew/bake"
	"sinew/solver/anim"
	"sinew/solver/testenv"
)

var programFolder string

func TestMain(m *testing.M) {
	programFolder = must(os.MkdirTemp("", "sinew"))
	defer os.RemoveAll(programFolder)
	m.Run()
}

var buildProgram = sync.OnceValues(func() ([]byte, error) {
	command := exec.Command("go", "build", "-buildvcs=false", "-o", programFolder, "sinew/cmd/sinew")
	command.Env = append(os.Environ(), "CGO_ENABLED=0")
	return command.CombinedOutput()
})

// program returns the path of the headless program, for the add-on to run.
func program(t *testing.T) string {
	testenv.Blender(t)
	if output, err := buildProgram(); err != nil {
		t.Fatalf("%v: %s", err, output)
	}
	return filepath.Join(programFolder, "sinew")
}

// studio is a folder that holds the add-on, and is Blender's home, so that nothing is installed for the user.
type studio struct {
	t      *testing.T
	folder string
}

func newStudio(t *testing.T, program string) studio {
	s := studio{t, t.TempDir()}
	s.write("addon.zip", string(must(blender.Zip(program))))
	for _, file := range must(blender.Files(program)) {
		s.write(file.Path, string(file.Data))
	}
	return s
}

func (s studio) path(name string) string { return filepath.Join(s.folder, name) }

func (s studio) read(name string) string { return string(must(os.ReadFile(s.path(name)))) }

func (s studio) write(name, text string) {
	if err := os.MkdirAll(filepath.Dir(s.path(name)), 0o777); err != nil {
		s.t.Fatal(err)
	}
	if err := assets.WriteFile(s.path(name), []byte(text)); err != nil {
		s.t.Fatal(err)
	}
}

func (s studio) run(args ...string) (string, error) {
	command := exec.CommandContext(s.t.Context(), testenv.Blender(s.t),
		append([]string{"-b", "--factory-startup", "--python-exit-code", "1"}, args...)...)
	// The PATH has Debian's Python, by which its Blender finds numpy, and not the user's own sinew.
	command.Env = append(os.Environ(), "PATH=/usr/bin:/bin", "PYTHONDONTWRITEBYTECODE=1", "XDG_CACHE_HOME="+s.folder,
		"BLENDER_USER_SCRIPTS="+s.folder, "BLENDER_USER_CONFIG="+s.folder, "BLENDER_USER_EXTENSIONS="+s.folder)
	output, err := command.CombinedOutput()
	return string(output), err
}

func (s studio) blender(args ...string) {
	s.t.Helper()
	if output, err := s.run(args...); err != nil {
		s.t.Fatalf("blender: %v\n%s", err, output)
	}
}

// export installs the add-on, and exports a file as hero.glb.
func (s studio) export(blend string) answer {
	s.blender(blend, "-P", "testdata/export_file.py", "--", s.folder)
	return s.answer()
}

// exportByCommand exports hero.blend with an add-on that is not installed.
func (s studio) exportByCommand() (string, error) {
	return s.run(s.path("hero.blend"), "-P", s.path(blender.Module+"/__main__.py"), "--", s.path("hero.glb"))
}

func (s studio) open() *project.Project { return must(project.Open(s.path("hero.glb"), "")) }

// answer is what the scripts in testdata write.
type answer struct {
	Clips map[string][]struct {
		Time  float64
		Bones map[string]struct {
			Length float64
			World  anim.Affine
		}
	}
	Summary, Notes, Failures []string
	Untouched                bool
}

func (s studio) answer() (got answer) {
	if err := json.Unmarshal([]byte(s.read("blender.json")), &got); err != nil {
		s.t.Fatal(err)
	}
	s.t.Log(strings.Join(got.Summary, "\n"))
	return got
}

// compareBake bakes an export with its rig, and checks each deform bone against Blender's: its head, its tail, and
// two points beside them, which show roll and shear.
func compareBake(t *testing.T, opened *project.Project, want answer) {
	const millimetre = 0.001
	options := bake.OptionsFor(opened.Rig)
	options.Tolerance = millimetre / 4
	options.Trim, options.CloseLoops = false, false // Blender's times and ends are the reference
	baked := must(assets.Decode(must(bake.Bake(t.Context(), opened.Model, opened.Rig, options)).Files[0].Data,
		"baked.glb"))
	s, worst := baked.Skeleton, map[string]float64{}
	world := make([]anim.Affine, len(s.Nodes))
	for name, frames := range want.Clips {
		clip := baked.Clips[slices.IndexFunc(baked.Clips, func(c *anim.Clip) bool { return c.Name == name })]
		for _, frame := range frames {
			pose := s.RestPose()
			clip.Sample(s, frame.Time, pose, nil)
			s.ToWorld(world, pose.Local)
			for name, bone := range frame.Bones {
				for _, at := range []anim.Vec3{{}, {Y: 1}, {X: 0.1}, {Y: 1, Z: 0.1}} {
					at = at.Scale(bone.Length)
					worst[name] = max(worst[name], world[must(s.Find(name))].Point(at).Dist(bone.World.Point(at)))
				}
			}
		}
	}
	most := 0.0
	for bone, distance := range worst {
		most = max(most, distance)
		if !(distance <= millimetre) {
			t.Errorf("%s is %.2f mm from Blender's", bone, distance/millimetre)
		}
	}
	if len(worst) == 0 {
		t.Error("no bone was compared")
	}
	t.Logf("after a bake, the worst bone is %.3f mm from Blender's", most/millimetre)
}

func expect(t *testing.T, messages []string, phrases ...string) {
	t.Helper()
	if !slices.EqualFunc(messages, phrases, strings.Contains) {
		t.Errorf("got %q, and want one message for each of %q", messages, phrases)
	}
}

func contains(t *testing.T, text string, phrases ...string) {
	t.Helper()
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("%s is not in:\n%s", phrase, text)
		}
	}
}
