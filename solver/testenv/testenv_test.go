package testenv

import (
	"os"
	"path/filepath"
	"testing"
)

// outcome stands in for a test, and ends it by panicking with its verdict.
type outcome struct{ testing.TB }

func (outcome) Skip(...any)           { panic("skips") }
func (outcome) Skipf(string, ...any)  { panic("skips") }
func (outcome) Fatalf(string, ...any) { panic("fails") }

func verdict(t *testing.T, test func(testing.TB)) (said any) {
	defer func() { said = recover() }()
	test(outcome{t})
	panic("runs")
}

func TestWhatShouldBeThereFailsOnlyInCI(t *testing.T) {
	folder, usual := t.TempDir(), sharedFolder
	defer func() { sharedFolder = usual }()
	if err := os.WriteFile(filepath.Join(folder, "fox.glb"), nil, 0o600); err != nil {
		t.Fatal(err)
	}
	toolInCI := "fails"
	if testing.Short() {
		toolInCI = "skips"
	}
	for _, c := range []struct {
		name, folder  string
		test          func(testing.TB)
		locally, inCI string
	}{
		{"a file", folder, func(tb testing.TB) { Shared(tb, "fox.glb") }, "runs", "runs"},
		{"no file", folder, func(tb testing.TB) { Shared(tb, "wolf.glb") }, "skips", "fails"},
		{"no folder", folder + "/absent", func(tb testing.TB) { Shared(tb, "fox.glb") }, "skips", "skips"},
		{"a match", folder, func(tb testing.TB) { SharedGlob(tb, "*.glb") }, "runs", "runs"},
		{"no match", folder, func(tb testing.TB) { SharedGlob(tb, "*.glb", "*.vrm") }, "skips", "fails"},
		{"no tool", folder, func(tb testing.TB) { Tool(tb, filepath.Join(folder, "absent")) }, "skips", toolInCI},
	} {
		sharedFolder = c.folder
		for setting, want := range map[string]string{"": c.locally, "1": c.inCI} {
			t.Setenv(ciVariable, setting)
			if got := verdict(t, c.test); got != want {
				t.Errorf("%s, with %s=%q: the test %v, want %s", c.name, ciVariable, setting, got, want)
			}
		}
	}
}

func TestRepositoryIsTheModulesRoot(t *testing.T) {
	if _, err := os.Stat(Repository("go.mod")); err != nil {
		t.Error(err)
	}
}
