package app_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/app"
	"sinew/solver/rig"
)

const sharedTail = `{"version": 1, "stacks": [{"name": "tail", "bones": ["tail_1", "tail_2"],
	"constraints": [{"type": "spring", "frequency": 2, "damping": 0.8}]}]}`

func tailSpring(r *rig.Rig) *rig.Spring { return r.Stacks[0].Constraints[0].(*rig.Spring) }

// onSharedTail returns a document with an unsaved edit on top of a base, and the base's path.
func onSharedTail(t *testing.T) (*app.Document, string) {
	d, folder := openFox(t, `{"version": 1}`)
	path := filepath.Join(folder, "shared.rig.json")
	must(t, os.WriteFile(path, []byte(sharedTail), 0o644))
	must(t, d.BuildOn(path))
	d.Edit("Damp", func(r *rig.Rig) { tailSpring(r).Damping = rig.Constant(0.1) })
	return d, path
}

func TestChangesOfABaseArriveUnderTheRigsOwn(t *testing.T) {
	for _, saved := range []bool{false, true} {
		d, base := onSharedTail(t)
		if saved {
			must(t, d.File.Save(d.File.Path()))
		}
		quicker := strings.Replace(sharedTail, `"frequency": 2`, `"frequency": 12`, 1)
		watched(t, d, func() { must(t, os.WriteFile(base, []byte(quicker), 0o644)) })
		found := reloaded(t, d)
		if found.Base == nil || found.Err != nil {
			t.Fatalf("found %+v", found)
		}
		d.File.FollowBase(found.Base)
		if spring := tailSpring(d.Rig()); spring.Frequency.Value != 12 || spring.Damping.Value != 0.1 ||
			d.File.Dirty() == saved || reloaded(t, d).Base != nil {
			t.Errorf("saved %v: it is %+v, and dirty %v", saved, spring, d.File.Dirty())
		}
		must(t, os.WriteFile(base, []byte("{"), 0o644))
		if found := reloaded(t, d); found.Base != nil || found.Err == nil {
			t.Errorf("a broken base gives %+v", found)
		}
	}
}

func TestARigIsNotSavedOverItsBase(t *testing.T) {
	if d, base := onSharedTail(t); d.File.Save(base) == nil {
		t.Error("it was")
	}
}

func TestUnsavedWorkOnABaseIsRecovered(t *testing.T) {
	d, base := onSharedTail(t)
	model := filepath.Join(filepath.Dir(base), "more.glb") // which has no rig file
	bare, err := app.Open(t.Context(), app.Source{Path: model})
	must(t, err)
	bare.Replace("Copy", d.Rig())
	folder := t.TempDir()
	autosave := app.NewAutosave(folder, func() {})
	must(t, autosave.Keep(bare))
	autosave.Close(false)
	again, err := app.Recoveries(folder)[0].Open(t.Context())
	must(t, err)
	if !again.Rig().Equal(bare.Rig()) || !again.Rig().BuildsOn(base) {
		t.Errorf("it came back as %s", again.Rig().Encode())
	}
}
