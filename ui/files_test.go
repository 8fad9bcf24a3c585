package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"sinew/assets/demo"
	"sinew/solver/rig"
)

// openByName types a path into the Open dialog.
func (u *user) openByName(path string) {
	u.t.Helper()
	u.Key("ctrl+o")
	u.Fill("File name", path)
	u.idle()
}

func (u *user) springTheTail() {
	u.t.Helper()
	u.DoubleClick("Tree/tail_1")
	u.addConstraint("Spring")
}

func TestBadFilesLeaveTheDocumentAsItWas(t *testing.T) {
	model := bareDemo(t)
	u, folder := open(t, model), filepath.Dir(model)
	u.springTheTail()
	doc, before := u.Doc, u.Doc.Rig()
	rigWith := func(stack string) []byte {
		return []byte(`{"version": 1, "model": "fox.glb", "stacks": [` + stack + `]}`)
	}
	for _, bad := range []struct {
		name string
		data []byte
		says string
	}{
		{"cut.glb", demo.GLB()[:5000], "cut.glb"},
		{"text.glb", []byte("100% not a model ## at all"), "text.glb"},
		{
			"field.rig.json", rigWith(`{"bones": ["tail_1"], "constraints": [{"type": "spring", "dampng": 1}]}`),
			`did you mean "damping"`,
		},
		{"fxo.glb", nil, `fox.glb"?`},
	} {
		if bad.data != nil {
			write(t, folder, bad.name, bad.data)
		}
		u.openByName(bad.name)
		if messages := u.Texts("Toast"); len(messages) != 1 || !strings.Contains(messages[0], bad.says) {
			t.Fatalf("opening %s says %q, want one message with %q", bad.name, messages, bad.says)
		}
		if u.Doc != doc || u.Doc.Rig() != before || u.InDialog() {
			t.Fatalf("opening %s disturbed the document", bad.name)
		}
		u.Snap("bad-file")
		u.Click("Toast/Dismiss")
	}
}

func TestASavedRigOpensWithItsModel(t *testing.T) {
	model := bareDemo(t)
	u := open(t, model)
	u.springTheTail()
	u.Key("ctrl+s")
	u.Sees("Saved")
	if u.Doc.File.Dirty() {
		t.Error("the document is dirty after a save")
	}
	stacks := u.Doc.Rig().Stacks

	u.menu("Open the demo")
	u.Until("the demo", func() bool { return u.Doc.Name() == "demo" })
	u.openByName(rig.PathBeside(model))
	if u.Doc.Name() != "fox.glb" || !rig.Same(u.Doc.Rig().Stacks, stacks) || !u.Doc.Playback.Playing() {
		t.Errorf("opened %s with %s", u.Doc.Name(), u.Doc.Rig().Encode())
	}
}

func TestUnsavedWorkIsNotLostUnasked(t *testing.T) {
	model := bareDemo(t)
	u := open(t, model)
	u.springTheTail()
	u.Key("ctrl+q")
	u.Snap("unsaved")
	u.Click("Save your changes?/Cancel")
	u.menu("Open the demo")
	u.Find("Don't save")
	u.Key("Escape")
	if u.Quitting || !u.Doc.File.Dirty() {
		t.Fatal("cancelling dropped the document")
	}
	u.Do(u.Native.RequestClose)
	u.Click("Save your changes?/Save")
	if saved, err := rig.Load(rig.PathBeside(model)); err != nil || len(saved.Stacks) != 1 || !u.Quitting {
		t.Errorf("saving on the way out: %v, quitting %v", err, u.Quitting)
	}
}

func TestSavingAsksBeforeReplacingAFile(t *testing.T) {
	u, theirs := open(t, "demo"), []byte("someone's work")
	path := write(t, t.TempDir(), "hero.rig.json", theirs)
	intact := func() bool {
		data, _ := os.ReadFile(path)
		return bytes.Equal(data, theirs)
	}
	u.Key("ctrl+s")
	u.Fill("File name", strings.TrimSuffix(path, rig.Extension))
	u.Click("Replace the file?/Cancel")
	if !intact() {
		t.Fatal("the file was replaced without consent")
	}
	u.Click("Save the rig/Save", "Replace")
	if intact() || u.InDialog() {
		t.Error("the file was not replaced")
	}
}

func TestTheBrowserWalksFolders(t *testing.T) {
	model := bareDemo(t)
	inner := filepath.Join(filepath.Dir(model), "more ## models")
	if err := os.Mkdir(inner, 0o755); err != nil {
		t.Fatal(err)
	}
	write(t, inner, "100%.glb", demo.GLB())
	write(t, inner, "notes.txt", nil)
	u := open(t, model)
	u.Key("ctrl+o")
	u.Click("Files/more ## models")
	if u.Has("Files/notes.txt") {
		t.Error("a file that cannot be opened is listed")
	}
	u.DoubleClick("Files/100%.glb")
	u.Until("the model", func() bool { return u.Doc.Name() == "100%.glb" })
}

func TestExportNeverReplacesTheModel(t *testing.T) {
	model := bareDemo(t)
	u := open(t, model)
	u.Key("ctrl+e")
	u.Fill("Output", model)
	u.Click("Export/Export")
	u.Sees("overwrite")
	if data, _ := os.ReadFile(model); !bytes.Equal(data, demo.GLB()) {
		t.Fatal("the model was changed")
	}

	other := write(t, filepath.Dir(model), "old.glb", []byte("old"))
	u.Fill("Output", other)
	u.Click("Export/Export", "Replace the file?/Replace")
	u.Sees("Exported")
	if data, _ := os.ReadFile(other); !bytes.HasPrefix(data, []byte("glTF")) {
		t.Error("the export was not written")
	}
}
