package ui

import (
	"path/filepath"
	"slices"
	"testing"

	"sinew/assets"
	"sinew/solver/rig"
	"sinew/ui/internal/uitest"
)

func TestLiveSpringsPlayBesideSinewsMotion(t *testing.T) {
	u := open(t, "demo")
	u.Do(func() { u.Doc.Edit("Live springs", func(r *rig.Rig) { r.Export.LiveSprings = true }) })
	u.Click("Toolbar/Export") // both pictures load at once
	u.idle()
	u.Sees("Live chain")
	if rows := u.Texts("Report/Live chains"); !slices.Contains(rows, "tail_1") {
		t.Errorf("the live chains are %q", rows)
	}
	u.idle()
	ours, theirs := u.Pixels("In Sinew"), u.Pixels("In the game")
	u.CheckNothingClipped()
	u.Snap("export-live-springs")
	u.Click("Play the reduced clip")
	u.Advance(0.2)
	if uitest.Changed(ours, u.Pixels("In Sinew")) < 200 || uitest.Changed(theirs, u.Pixels("In the game")) < 200 {
		t.Error("the two pictures do not both play")
	}
	u.Click("Play the reduced clip", "Compare live springs")
	if u.Has("In the game") {
		t.Error("the comparison cannot be turned off")
	}

	output := filepath.Join(t.TempDir(), "fox.glb")
	u.Fill("Output", output)
	u.Click("Export/Format", "Format/FBX")
	u.Sees("an FBX cannot hold live springs")
	u.Click("Export/Format", "Format/GLB")
	u.idle()
	u.Click("Export/Export")
	u.Sees("Exported")
	if file, err := assets.Load(output); err != nil || file.VRM == nil || len(file.VRM.Springs) == 0 {
		t.Errorf("the file has no springs: %v", err)
	}
}
