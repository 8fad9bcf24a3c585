package app_test

import (
	"testing"

	"sinew/app"
)

func TestOutputsAreNamedWithoutTheInputsEnding(t *testing.T) {
	for path, want := range map[string]string{
		"a/walk.spec.py": "a/walk", "Walk.SPEC.PY": "Walk", "walk.py": "walk", "wolf.v2.glb": "wolf.v2", "demo": "demo",
	} {
		if got := app.OutputStem(path); got != want {
			t.Errorf("%s gives %s, want %s", path, got, want)
		}
	}
}
