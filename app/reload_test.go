package app_test

import (
	"encoding/base64"
	"encoding/binary"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"sinew/app"
	"sinew/app/edits"
	"sinew/assets"
	"sinew/assets/demo"
	"sinew/solver/anim"
)

// reloaded reads again what has changed, as the window does when its watcher says to.
func reloaded(t *testing.T, d *app.Document) (found app.Reloaded) {
	t.Helper()
	finish, err := d.Reload(false, func(r app.Reloaded) { found = r })(t.Context(), &app.Job{})
	must(t, err)
	finish()
	return found
}

// watched fails unless a change is noticed.
func watched(t *testing.T, d *app.Document, change func()) {
	t.Helper()
	woken := make(chan struct{}, 16)
	watcher := app.NewWatcher(func() { woken <- struct{}{} })
	defer watcher.Close()
	watcher.Changed(d)
	change()
	select {
	case <-woken:
	case <-time.After(time.Minute):
		t.Fatal("the change went unnoticed")
	}
}

// writeFloor writes a model of one level triangle.
func writeFloor(t *testing.T, path string, height float32) {
	t.Helper()
	corners, _ := binary.Append(nil, binary.LittleEndian, []float32{-9, height, -9, 0, height, 9, 9, height, -9})
	must(t, assets.WriteFile(path,
		fmt.Appendf(nil, `{"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
		"meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "bufferViews": [{"buffer": 0, "byteLength": 36}],
		"accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
		"buffers": [{"byteLength": 36, "uri": "data:application/octet-stream;base64,%s"}]}`,
			base64.StdEncoding.EncodeToString(corners))))
}

// onFloor returns a document that has just been given a terrain, and that file.
func onFloor(t *testing.T) (*app.Document, string) {
	d, folder := openFox(t, `{"version": 1}`)
	path, jobs := filepath.Join(folder, "floor.gltf"), newPool(t)
	writeFloor(t, path, -1)
	d.Attach(jobs.Jobs)
	d.UseTerrain(path)
	jobs.drain()
	return d, path
}

func TestATerrainIsReadAgainForEveryStep(t *testing.T) {
	d, path := onFloor(t)
	edits.AddControl(d)
	watched(t, d, func() { writeFloor(t, path, -2) })
	found := reloaded(t, d)
	if found.Err != nil || found.Document == nil {
		t.Fatalf("found %+v", found)
	}
	d = found.Document
	for _, when := range []string{"after the reload", "after an undo"} {
		if got := d.Program().Ground().Under(anim.Vec3{}).Point.Y; got != -2 {
			t.Errorf("%s the ground is at %g", when, got)
		}
		d.History.Undo()
	}
	d.History.Redo()
	must(t, os.WriteFile(path, []byte("{"), 0o644))
	if found := reloaded(t, d); found.Document != nil || found.Err == nil ||
		!strings.Contains(found.Err.Error(), "floor.gltf") {
		t.Errorf("a broken terrain gives %+v", found)
	}
}

func TestARigIsNotSavedOverItsTerrain(t *testing.T) {
	if d, path := onFloor(t); d.File.Save(path) == nil {
		t.Error("it was")
	}
}

func TestAClipFileThatChangedWhileItWasOutIsReadAgain(t *testing.T) {
	d, folder := openFox(t, `{"version": 1, "clip_files": [{"file": "more.glb"}]}`)
	d.RemoveClipFile(0)
	app.StampNewFiles(&d.File) // as the watcher does
	must(t, assets.WriteFile(filepath.Join(folder, "more.glb"), demo.GLB()))
	d.History.Undo()
	watched(t, d, func() {})
	if found := reloaded(t, d); found.Document == nil {
		t.Errorf("found %+v", found)
	}
}

func TestAReloadWaitsForASlowEdit(t *testing.T) {
	d, folder := openFox(t, `{"version": 1}`)
	jobs := newPool(t)
	d.Attach(jobs.Jobs)
	must(t, assets.WriteFile(filepath.Join(folder, "fox.glb"), demo.GLB()))
	d.UseTerrain(filepath.Join(folder, "more.glb"))
	if found := reloaded(t, d); !found.Again {
		t.Fatalf("with the edit under way, found %+v", found)
	}
	jobs.drain()
	if found := reloaded(t, d); found.Document == nil || found.Document.Rig().Ground.File != "more.glb" {
		t.Errorf("after the edit, found %+v", found)
	}
}
