package ui

import (
	"testing"

	"sinew/solver/rig"
)

func TestAGameSkeletonIsChosenInTheDialog(t *testing.T) {
	u := open(t, twoRootedDemo(t))
	u.Click("Toolbar/Export", "Settings/Profile", "Profile/Unreal")
	u.Sees("2 root bones")
	u.Click("Settings/Skeleton", "Settings/Game skeleton")
	u.Sees(`bones under "root"`)
	u.Sees("Game skeleton: the skin moves by up to")
	if u.Shows("2 root bones") || !u.Doc.Rig().Export.GameSkeleton {
		t.Errorf("the dialog says %q", u.Texts("Notes"))
	}
	u.Do(func() { u.Doc.Edit("Add socket", func(r *rig.Rig) { r.Export.Sockets = []string{"head"} }) })
	u.Sees(`Sockets: "head"`)
	u.CheckNothingClipped()
	u.Snap("export-game-skeleton")
}
