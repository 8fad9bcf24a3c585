package ui

import (
	"bytes"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"sinew/solver/rig"
	"sinew/ui/internal/uitest"
)

func TestExportFollowsItsSettings(t *testing.T) {
	u := open(t, "demo")
	report := func() []string {
		u.idle()
		u.Sees("worst error")
		return u.Texts("Report/Clips")
	}
	u.Click("Toolbar/Export")
	before := report()
	u.idle()
	picture := u.Pixels("Preview/Picture")
	u.Snap("export")
	u.DragBy("Settings/Tolerance", 60, 0)
	if slices.Equal(report(), before) || uitest.Changed(picture, u.Pixels("Preview/Picture")) < 200 {
		t.Error("the tolerance did not change the table and the heat map")
	}

	u.Click("Show the exact bake", "Play the reduced clip")
	picture = u.Pixels("Preview/Picture")
	u.Advance(0.2)
	if changed := uitest.Changed(picture, u.Pixels("Preview/Picture")); changed < 200 {
		t.Errorf("playing changed %d pixels", changed)
	}
	u.Click("Play the reduced clip", "Settings/Frame range",
		"Level of detail/Level of detail", "Secondary bones", "Secondary bones/Removed")
	u.Fill("Settings/Last frame", "12")
	u.Sees("Removed: the skin moves by up to")
	u.idle()
	u.CheckNothingClipped()
	u.Snap("export-detail")

	output := filepath.Join(t.TempDir(), "fox")
	u.Fill("Output", output+".glb")
	u.Click("Export/Format", "Format/FBX", "Export/Export")
	u.Sees("Exported")
	if data, err := os.ReadFile(output + ".fbx"); err != nil || !bytes.HasPrefix(data, []byte("Kaydara FBX Binary")) {
		t.Errorf("no FBX file was written: %v", err)
	}
}

func TestASplitExportAsksBeforeReplacingAClipsFile(t *testing.T) {
	u := open(t, bareDemo(t))
	u.Do(func() { u.Doc.Edit("Split", func(r *rig.Rig) { r.Export.Split = true }) })
	folder := filepath.Dir(u.Doc.Model().Path)
	u.Click("Toolbar/Export", "Export/Export")
	u.Sees("Exported")
	written, _ := filepath.Glob(filepath.Join(folder, "fox.baked*Walk*"))
	if len(written) != 1 {
		t.Fatalf("the walk went to %v", written)
	}
	other := write(t, folder, strings.Replace(filepath.Base(written[0]), "fox.baked", "other", 1), []byte("mine"))
	u.Click("Toolbar/Export", "Browse…")
	u.Fill("File name", "other.glb")
	u.Click("Export/Export")
	u.Sees(other + " already exists")
	u.Click("Replace the file?/Cancel")
	if data, _ := os.ReadFile(other); string(data) != "mine" {
		t.Error("it was replaced")
	}
}
