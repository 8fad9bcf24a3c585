// Package testenv finds what tests need from outside the repository: the sample data in ../shared,
// and other programs. A test that lacks one skips, except in CI, where it fails if the thing should be there.
package testenv

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

// ciVariable is set by .ci/run.
const ciVariable = "SINEW_CI"

var sharedFolder = Repository("..", "shared")

// Repository returns the absolute path of a file in the repository.
func Repository(elements ...string) string {
	_, self, _, _ := runtime.Caller(0)
	return filepath.Join(filepath.Dir(self), "..", "..", filepath.Join(elements...))
}

// Missing ends a test that lacks something which CI provides: it fails there, and skips elsewhere.
func Missing(tb testing.TB, what string) {
	tb.Helper()
	if os.Getenv(ciVariable) != "" {
		tb.Fatalf("%s is missing, and CI should have it", what)
	}
	tb.Skipf("%s is missing", what)
}

// Slow skips a test under -short, and so in make quick.
func Slow(tb testing.TB) {
	tb.Helper()
	if testing.Short() {
		tb.Skip("too slow for -short")
	}
}

// Tool returns the path of a program that .ci/packages installs. A test that needs one is [Slow],
// so that make quick needs no installs.
func Tool(tb testing.TB, name string) string {
	tb.Helper()
	Slow(tb)
	path, err := exec.LookPath(name)
	if err != nil {
		Missing(tb, "the program "+name)
	}
	return path
}

// Blender returns the program that SINEW_BLENDER names, which takes Blender's command line, or else Debian's.
func Blender(tb testing.TB) string {
	tb.Helper()
	return Tool(tb, cmp.Or(os.Getenv("SINEW_BLENDER"), "blender"))
}

// HasShared reports whether the sample data is beside the repository.
func HasShared() bool {
	_, err := os.Stat(sharedFolder)
	return err == nil
}

// Shared returns the absolute path of a file or folder in ../shared, such as "models/fox.glb".
// Without that folder the test skips, in CI too. With it, a file that it lacks is [Missing].
func Shared(tb testing.TB, elements ...string) string {
	tb.Helper()
	if !HasShared() {
		tb.Skip("the sample data, ../shared, is not beside the repository")
	}
	path := filepath.Join(sharedFolder, filepath.Join(elements...))
	if _, err := os.Stat(path); err != nil {
		Missing(tb, path)
	}
	return path
}

// SharedGlob is [Shared] for patterns, each of which must match something.
func SharedGlob(tb testing.TB, patterns ...string) (paths []string) {
	tb.Helper()
	for _, pattern := range patterns {
		pattern = filepath.Join(Shared(tb), pattern)
		matches, err := filepath.Glob(pattern)
		if err != nil {
			tb.Fatal(err)
		}
		if len(matches) == 0 {
			Missing(tb, pattern)
		}
		paths = append(paths, matches...)
	}
	return paths
}

// SharedModels returns every sample model.
func SharedModels(tb testing.TB) []string {
	tb.Helper()
	return SharedGlob(tb, "models/*.glb", "models/*.vrm", "models/*.gltf", "models/*/*.gltf")
}
