package ui

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/solver/rig"
)

func TestARigBuildsOnASharedOne(t *testing.T) {
	const shared = `{"version": 1, "stacks": [{"name": "tail", "bones": ["tail_1", "tail_2"],
		"constraints": [{"type": "spring", "frequency": 2, "damping": 0.8}]}]}`
	model := bareDemo(t)
	folder := filepath.Dir(model)
	write(t, folder, "shared.rig.json", []byte(shared))
	u := open(t, model)
	spring := func() *rig.Spring { return u.Doc.Rig().Stacks[0].Constraints[0].(*rig.Spring) }

	u.menu("Build on a rig…")
	u.DoubleClick("shared.rig.json")
	u.idle()
	u.Sees("A save holds only what differs")
	u.Snap("base")
	u.Do(func() {
		u.Doc.Edit("Damp", func(r *rig.Rig) { r.Stacks[0].Constraints[0].(*rig.Spring).Damping = rig.Constant(0.1) })
	})
	u.Key("ctrl+s")
	u.Sees("Saved")
	saved, err := os.ReadFile(rig.PathBeside(model))
	if err != nil || !strings.Contains(string(saved), `"base": "shared.rig.json"`) ||
		strings.Contains(string(saved), "frequency") {
		t.Fatalf("%v\n%s", err, saved)
	}

	write(t, folder, "shared.rig.json", []byte(strings.Replace(shared, `"frequency": 2`, `"frequency": 5`, 1)))
	u.Until("the base's change arrives", func() bool { return spring().Frequency.Value == 5 })
	if spring().Damping.Value != 0.1 || u.Doc.File.Dirty() {
		t.Errorf("the rig's own change was not kept as saved: %+v", spring())
	}
	u.Click("Base/Detach")
	if r := u.Doc.Rig(); r.Base != "" || !strings.Contains(string(r.Encode()), `"frequency": 5`) {
		t.Errorf("detached, it is %s", r.Encode())
	}
}

func TestTheExportTakesAPattern(t *testing.T) {
	u := open(t, "demo")
	u.Key("ctrl+e")
	u.Click("Contents", "Clips")
	u.Type("w*k")
	u.Snap("export-pattern")
	u.Key("Return")
	if !slices.Equal(u.Doc.Rig().Export.Clips, []string{"w*k"}) || u.Doc.Problem() != nil {
		t.Errorf("the clips are %q: %v", u.Doc.Rig().Export.Clips, u.Doc.Problem())
	}
}
