package app_test

import (
	"os"
	"path/filepath"
	"testing"

	"sinew/app"
	"sinew/solver/rig"
)

const avatarJSON = `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
	"nodes": [
		{"name": "head", "translation": [0, 1.5, 0], "children": [1, 3]},
		{"name": "hair", "children": [2]}, {"name": "tip", "translation": [0, 0, 0.2]},
		{"name": "hat", "extensions": {"VRMC_node_constraint": {"constraint": {"rotation": {"source": 1}}}}}],
	"extensions": {"VRMC_springBone": {"springs": [{"joints": [{"node": 1, "gravityPower": 1}, {"node": 2}]}]}}}`

func TestAVRMOpensWithItsOwnSpringsUnlessItHasARig(t *testing.T) {
	path := filepath.Join(t.TempDir(), "avatar.gltf")
	must(t, os.WriteFile(path, []byte(avatarJSON), 0o644))
	d, err := app.Open(t.Context(), app.Source{Path: path})
	must(t, err)
	if len(d.Rig().Stacks) != 2 || d.Problem() != nil || d.File.Dirty() {
		t.Errorf("it opens (unsaved: %v, problem: %v) with\n%s", d.File.Dirty(), d.Problem(), d.Rig().Encode())
	}
	must(t, os.WriteFile(rig.PathBeside(path), []byte(`{"version": 1}`), 0o644))
	d, err = app.Open(t.Context(), app.Source{Path: path})
	must(t, err)
	if len(d.Rig().Stacks) != 0 {
		t.Errorf("an empty rig beside it became\n%s", d.Rig().Encode())
	}
}
