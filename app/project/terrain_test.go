package project_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anim"
)

// ramp is one triangle, with corners at (0, 0, 0), (0, 1, 1) and (1, 0, 0), placed at a height.
func ramp(height string) string {
	return `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0, "translation": [0, ` + height + `, 0]}],
	"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
	"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
	"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAAAAAAAAgD8AAIA/AACAPwAAAAAAAAAA"}]}`
}

func TestARigBringsItsTerrain(t *testing.T) {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"a.rig.json": `{"version": 1, "ground": {"shape": "mesh", "file": "low.gltf", "scale": 2}}`,
		"b.rig.json": `{"version": 1, "ground": {"shape": "mesh", "file": "gone.glb"}}`,
		"c.rig.json": `{"version": 1, "ground": {"shape": "mesh", "file": "empty.gltf"}}`,
		"low.gltf":   ramp("0"), "high.gltf": ramp("1"), "empty.gltf": `{"asset": {"version": "2.0"}, "nodes": [{}]}`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var options project.Options
	for name, want := range map[string]string{"b.rig.json": "gone.glb", "c.rig.json": "no triangles"} {
		_, err := options.Open(assets.DemoPath, filepath.Join(folder, name))
		if err == nil || !strings.Contains(err.Error(), want) || !strings.Contains(err.Error(), "ground.file") {
			t.Errorf("%s: got %v, want an error at ground.file about %q", name, err, want)
		}
	}
	opened, err := options.Open(assets.DemoPath, filepath.Join(folder, "a.rig.json"))
	if err != nil {
		t.Fatal(err)
	}
	model, edited := opened.Model, opened.Rig.Clone()
	expectHeight := func(want float64) {
		t.Helper()
		program, err := solver.CompileOn(model.Terrain, model.Skeleton, model.Clips, edited)
		if err != nil {
			t.Fatal(err)
		}
		got := program.Ground().Under(anim.Vec3{X: 0.2, Y: 9, Z: 1.5}).Point.Y
		if math.Abs(got-want) > 1e-9 || program.Ground().Flat() {
			t.Errorf("the ground is at %g, want %g", got, want)
		}
	}
	expectHeight(1.5)
	edited.Ground.File = "high.gltf"
	if _, err := solver.Compile(model.Skeleton, model.Clips, edited); err == nil {
		t.Error("a terrain that was never loaded compiled")
	}
	if model, err = opened.Terrains.Apply(model, edited, opened.RigPath); err != nil {
		t.Fatal(err)
	}
	expectHeight(3.5)
	if err := os.Remove(filepath.Join(folder, "low.gltf")); err != nil {
		t.Fatal(err)
	}
	edited = opened.Rig
	if model, err = opened.Terrains.Apply(model, edited, opened.RigPath); err != nil {
		t.Fatalf("an undo needed the file again: %v", err)
	}
	expectHeight(1.5)
}
