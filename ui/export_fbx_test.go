package ui

import (
	"testing"

	"sinew/assets"
	"sinew/assets/demo"
)

// editedDemo writes the demo's model with a change, and returns its path.
func editedDemo(t *testing.T, edit func(model *assets.Model)) string {
	t.Helper()
	model, err := assets.Decode(demo.GLB(), "fox.glb")
	if err != nil {
		t.Fatal(err)
	}
	edit(model)
	data, err := assets.Build(model)
	if err != nil {
		t.Fatal(err)
	}
	return write(t, t.TempDir(), "fox.glb", data)
}

func TestTheDialogListsWhatFBXCannotHold(t *testing.T) {
	u := open(t, editedDemo(t, func(model *assets.Model) {
		model.Materials[0].DoubleSided, model.Clips = true, model.Clips[:1]
	}))
	u.Click("Toolbar/Export")
	u.idle()
	if u.Shows("double-sided") {
		t.Errorf("a GLB loses nothing, and the dialog says %q", u.Texts("Notes"))
	}
	u.Click("Export/Format", "Format/FBX")
	u.idle()
	u.Sees("double-sided")
	u.Snap("export-fbx")
}
