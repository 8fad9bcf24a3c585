package outliner

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/ui/internal/shell"
)

// InstallEditing adds the commands that undo and select.
func InstallEditing(sh *shell.Context) {
	sh.AddCommands("Edit",
		shell.Command{
			Name: "Undo", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyZ), Repeats: true,
			Title:   func() string { return strings.TrimSuffix("Undo: "+sh.Doc.History.UndoName(), ": ") },
			Enabled: func() bool { return sh.Doc.History.UndoName() != "" },
			Run:     func() { sh.Doc.History.Undo() },
		},
		shell.Command{
			Name: "Redo", Keys: shell.Keys(imgui.ModCtrl|imgui.ModShift|imgui.KeyZ, imgui.ModCtrl|imgui.KeyY),
			Repeats: true,
			Title:   func() string { return strings.TrimSuffix("Redo: "+sh.Doc.History.RedoName(), ": ") },
			Enabled: func() bool { return sh.Doc.History.RedoName() != "" },
			Run:     func() { sh.Doc.History.Redo() },
		},
	)
	sh.AddCommands("Select",
		shell.Command{
			Name: "Select all joints", Keys: shell.Keys(imgui.KeyA), Run: func() { sh.Doc.Selection.SetJoints() },
		},
		shell.Command{
			Name: "Select none", Keys: shell.Keys(imgui.ModAlt|imgui.KeyA, imgui.KeyEscape),
			Enabled: sh.HasSelection, Run: func() { sh.Doc.Selection.Set() },
		},
	)
	sh.AddCommands("Select",
		shell.Command{
			Name: "Select chain", Keys: shell.Keys(imgui.KeyL),
			Enabled: sh.HasSelection, Run: func() { sh.Doc.Selection.AddChains() },
			Help: "Add the joints below each selected one, to the tips. Double-clicking a bone does it too.",
		},
		shell.Command{
			Name: "Select parent", Keys: shell.Keys(imgui.KeyLeftBracket),
			Enabled: sh.HasSelection, Run: func() { selectRelative(sh, true) },
		},
		shell.Command{
			Name: "Select child", Keys: shell.Keys(imgui.KeyRightBracket),
			Enabled: sh.HasSelection, Run: func() { selectRelative(sh, false) },
		},
	)
}

func selectRelative(sh *shell.Context, upward bool) {
	skeleton, active := sh.Doc.Skeleton(), sh.Doc.Selection.Active()
	if parent := skeleton.Nodes[active].Parent; upward && parent >= 0 {
		sh.Doc.Selection.Set(parent)
	} else if children := skeleton.Children(active); !upward && len(children) > 0 {
		sh.Doc.Selection.Set(children[0])
	}
}
