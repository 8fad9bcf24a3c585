package judges

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sinew/solver/anim"
	"sinew/solver/testenv"
)

// File is an export, and the times at which to play each of its clips.
type File struct {
	Data  []byte `json:"-"`
	Clips []Clip
}

// Clip is some times of a clip.
type Clip struct {
	Name  string
	Times []float64
}

// Import is what an importer made of a [File].
type Import struct {
	// Clips has, for each clip and time, each mesh's vertices in the world.
	Clips    [][][][]anim.Vec3
	Warnings []string
	// Nodes is ufbx's answer alone, and Loops Godot's.
	Nodes []Node
	Loops []bool
}

// Node is a node of an FBX file. Its path has the names from the top of the scene, with slashes between.
type Node struct {
	Path string
	Bone bool
}

// Ufbx imports an FBX file with the ufbx library, in its strict mode.
func Ufbx(t testing.TB, file File) Import {
	t.Helper()
	testenv.Slow(t)
	program := testenv.Repository("bin/ufbx/debug/ufbx-judge")
	if _, err := os.Stat(program); err != nil {
		t.Skip("bin/ufbx is missing; `make judges` builds it, given a Rust that is newer than Debian's")
	}
	args := []string{filepath.Join(t.TempDir(), "model.fbx")}
	check(t, os.WriteFile(args[0], file.Data, 0o600))
	for _, clip := range file.Clips {
		args = append(args, strings.ReplaceAll(strings.Trim(fmt.Sprint(clip.Times), "[]"), " ", ","))
	}
	return verdictOf[Import](t, program, args...)
}

// Godot imports GLB files with Godot 3's editor, at 30 fps and without its animation optimizer.
func Godot(t testing.TB, files ...File) (imported []Import) {
	t.Helper()
	program, project := testenv.Tool(t, "godot3-server"), t.TempDir()
	check(t, os.CopyFS(project, os.DirFS(testenv.Repository("bake/testdata/judges/godot"))))
	type request struct {
		File  string
		Clips []Clip
	}
	var asked []request
	for i, file := range files {
		asked = append(asked, request{fmt.Sprintf("model%d.glb", i), file.Clips})
		check(t, os.WriteFile(filepath.Join(project, asked[i].File), file.Data, 0o600))
	}
	text, err := json.Marshal(asked)
	check(t, err)
	check(t, os.WriteFile(filepath.Join(project, "asked.json"), text, 0o600))
	// The editor stays open if an import or the script fails.
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	editor, home := exec.CommandContext(ctx, program, "--editor", "--path", project), t.TempDir()
	editor.Env = []string{"HOME=" + home, "LANG=en_US.UTF-8"}
	output, _ := editor.CombinedOutput() // the script ends it with a signal
	answer, err := os.ReadFile(filepath.Join(project, "answer.json"))
	if err != nil {
		t.Fatalf("Godot gave no answer: %v\n%s", err, output)
	}
	check(t, json.Unmarshal(answer, &imported))
	return imported
}

func check(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// MeshGap returns how far the worst of some meshes is from the nearest of some others, in any order, that has as
// many vertices.
func MeshGap(want, got [][]anim.Vec3) (worst float64) {
	for _, mesh := range want {
		nearest := math.Inf(1)
		for _, other := range got {
			if len(other) != len(mesh) {
				continue
			}
			gap := 0.0
			for v := range mesh {
				gap = max(gap, mesh[v].Dist(other[v]))
			}
			nearest = min(nearest, gap)
		}
		worst = max(worst, nearest)
	}
	return worst
}
