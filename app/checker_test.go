package app_test

import (
	"path/filepath"
	"slices"
	"testing"
	"time"

	"sinew/app"
	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver/check"
)

func TestTheWindowListsASpecsHingeViolations(t *testing.T) {
	folder := t.TempDir()
	path := filepath.Join(folder, "kick.spec.py")
	must(t, assets.WriteFile(filepath.Join(folder, "fox.glb"), demo.GLB()))
	must(t, assets.WriteFile(path, []byte(`ANIMATION = {"name": "kick", "duration_frames": 10,
		"input_armature": "fox.glb", "poses": {"a": {}, "b": {"tail_2": {"pitch": -90}}},
		"phases": [{"frames": [0, 10], "pose": "a"}, {"frames": [10, 10], "pose": "b"}],
		"rig_setup": {"ik_chains": [{"name": "tail", "bones": ["tail_1", "tail_2"]}]}}`)))
	d, err := app.Open(t.Context(), app.Source{Path: path})
	must(t, err)
	validation, err := app.SpecOf(d).Validate(t.Context(), d.Program())
	must(t, err)

	checker := app.NewChecker(func() {}, func(err error) { t.Error(err) })
	defer checker.Close()
	checker.Watch(d)
	for !checker.Current() && !t.Failed() {
		checker.Update(false)
		time.Sleep(time.Millisecond)
	}
	found := slices.DeleteFunc(slices.Clone(checker.Findings()), func(f check.Finding) bool {
		return f.Code != "hinge-violation"
	})
	want := validation.Summary.TotalViolations
	if want == 0 || len(found) != 1 || found[0].Last-found[0].First+1 != want {
		t.Errorf("the spec has %d violations, and the window %+v", want, found)
	}
}
