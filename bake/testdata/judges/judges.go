// Package judges lets tests put exported files before outside programs: the Khronos glTF validator and three.js,
// which run under node, and Godot and ufbx. `make judges` installs them.
package judges

import (
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"sinew/solver/anim"
	"sinew/solver/testenv"
)

// Validate returns, for each file, the errors that the Khronos validator finds in it.
func Validate(t testing.TB, files ...string) [][]string {
	t.Helper()
	return run[[][]string](t, "validate.js", files...)
}

// Match is how closely a clip plays like its reference.
type Match struct {
	Name     string
	Duration float64
	// Distance is the farthest apart that any vertex gets.
	Distance float64
}

// Compare plays each clip of a file in three.js, beside the reference's clip with the same number.
func Compare(t testing.TB, reference, file string) []Match {
	t.Helper()
	return run[[]Match](t, "compare.js", reference, file)
}

// CompareAdditive is [Compare] for additive clips, which three.js adds to those of a base file.
func CompareAdditive(t testing.TB, reference, additive, base string) []Match {
	t.Helper()
	return run[[]Match](t, "compare.js", reference, additive, base)
}

// Vertices returns every vertex of a file in world space as three.js plays a clip, for each time.
// Meshes come in the order of the scene, depth first.
func Vertices(t testing.TB, file, clip string, times ...float64) [][]anim.Vec3 {
	t.Helper()
	args := []string{file, clip}
	for _, time := range times {
		args = append(args, strconv.FormatFloat(time, 'g', -1, 64))
	}
	return run[[][]anim.Vec3](t, "pose.js", args...)
}

// SpringGap is how far a chain's tip is in three-vrm from where it is baked, as a share of the chain's length.
type SpringGap struct{ RMS, Worst float64 }

// SpringGaps plays a file's live springs in three-vrm beside a bake of the same rig. It returns a gap for each of the
// chains in the report of the live file.
func SpringGaps(t testing.TB, baked, live, report string) []SpringGap {
	t.Helper()
	return run[[]SpringGap](t, "spring_gaps.js", baked, live, report)
}

func run[Verdict any](t testing.TB, script string, args ...string) Verdict {
	t.Helper()
	program, folder := testenv.Tool(t, "node"), testenv.Repository("bake/testdata/judges")
	if _, err := os.Stat(filepath.Join(folder, "node_modules")); err != nil {
		testenv.Missing(t, "node_modules, which `npm ci` makes in bake/testdata/judges,")
	}
	return verdictOf[Verdict](t, program, append([]string{filepath.Join(folder, script)}, args...)...)
}

// verdictOf runs a judge that prints JSON.
func verdictOf[Verdict any](t testing.TB, program string, args ...string) (verdict Verdict) {
	t.Helper()
	var complaints strings.Builder
	judge := exec.CommandContext(t.Context(), program, args...)
	judge.Stderr = &complaints
	output, err := judge.Output()
	if err == nil {
		err = json.Unmarshal(output, &verdict)
	}
	if err != nil {
		t.Fatalf("%s: %v\n%s", args[0], err, complaints.String())
	}
	return verdict
}
