package batch

import (
	"context"
	"errors"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"sinew/app/project"
	"sinew/solver/testenv"
)

func makeFiles(t *testing.T, names ...string) {
	t.Helper()
	files := map[string][]byte{}
	for _, name := range names {
		files[name] = nil
	}
	t.Chdir(testenv.WriteFiles(t, files))
}

func TestFindExpandsFoldersAndPatterns(t *testing.T) {
	makeFiles(t, "a/wolf.glb", "a/wolf.rig.json", "a/Hero.FBX", "a/._wolf.glb", "a/skin.png", "b/wolf.glb",
		"[old]/imp[1].glb", "[old]/imp1.glb", "demo/fox.glb")
	for arguments, want := range map[string]string{
		"a":                         "a/Hero.FBX a/wolf.glb",
		"a/*":                       "a/Hero.FBX a/wolf.glb",
		"a/*.fbx":                   "a/Hero.FBX",
		"a/*.rig.json":              "a/wolf.rig.json",
		"*/wolf.glb":                "a/wolf.glb b/wolf.glb",
		"b/wolf.glb ./b a/wolf.glb": "b/wolf.glb a/wolf.glb",
		"[old]/imp[1].glb":          "[old]/imp[1].glb",
		"[old]/*":                   "[old]/imp1.glb [old]/imp[1].glb",
		"demo missing.glb":          "demo missing.glb",
		"a/*.vrm":                   "a/*.vrm: no model has this name, or matches it; check the path",
	} {
		paths, err := Find(strings.Fields(arguments))
		got := filepath.ToSlash(strings.Join(paths, " "))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s gives %s", arguments, got)
		}
	}
}

func TestOutputsOfOneNameKeepTheirFolders(t *testing.T) {
	paths := strings.Fields("cast/imp/scene.gltf cast/ogre/v2/Scene.gltf cast/imp/tail.fbx girl.vrm lod.rig.json")
	want := strings.Fields("out/imp/scene.glb out/ogre/v2/Scene.glb out/tail.glb out/girl.vrm out/lod.glb")
	folder := NewFolder("out", "", Models(paths, project.Options{}, ""))
	for i := range paths {
		if got := filepath.ToSlash(folder.Output(i)); got != want[i] {
			t.Errorf("%s goes to %s", paths[i], got)
		}
	}
}

// mostAtOnce runs models of one size, the first of which is slow, and returns how many were ever held together.
func mostAtOnce(t *testing.T, size int64) (most int32) {
	t.Helper()
	synctest.Test(t, func(t *testing.T) {
		var held atomic.Int32
		work := func(i int) (int, error) {
			held.Add(1)
			time.Sleep(time.Hour / time.Duration(1+1000*i))
			return i, nil
		}
		var order []int
		err := Run(t.Context(), slices.Repeat([]Model{{size: size}}, 40), work, func(_, result int, _ error) {
			most = max(most, held.Add(-1)+1)
			order = append(order, result)
		})
		if err != nil || len(order) != 40 || !slices.IsSorted(order) {
			t.Errorf("%v, in the order %v", err, order)
		}
	})
	return most
}

func TestRunKeepsItsOrderAndItsBudget(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4))
	for size, want := range map[int64]int32{0: 16, 25 << 20: 2, 500 << 20: 1} {
		if got := mostAtOnce(t, size); got != want {
			t.Errorf("it held %d models of %d bytes at once, and should hold %d", got, size, want)
		}
	}
}

func TestAPanicFailsOnlyItsOwnModel(t *testing.T) {
	var failed []bool
	err := Run(t.Context(), make([]Model, 3), func(i int) (int, error) { return 1 / (i - 1), nil },
		func(_, _ int, err error) { failed = append(failed, err != nil) })
	if err != nil || !slices.Equal(failed, []bool{false, true, false}) {
		t.Errorf("%v, and these failed: %v", err, failed)
	}
}

func TestRunStopsWhenItIsCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	finished := 0
	err := Run(ctx, make([]Model, 100), func(i int) (int, error) { return i, nil }, func(int, int, error) {
		finished++
		cancel()
	})
	if !errors.Is(err, context.Canceled) || finished != 1 {
		t.Errorf("%v, after %d models", err, finished)
	}
}
