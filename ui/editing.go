package ui

import (
	"strings"

	"github.com/AllenDang/cimgui-go/imgui"
)

func installEditing(w *window) {
	w.addCommands("Edit",
		command{
			name: "Undo", keys: keys(imgui.ModCtrl | imgui.KeyZ), repeats: true,
			title:   func() string { return strings.TrimSuffix("Undo: "+w.doc.UndoName(), ": ") },
			enabled: func() bool { return w.doc.UndoName() != "" },
			run:     func() { w.doc.Undo() },
		},
		command{
			name: "Redo", keys: keys(imgui.ModCtrl|imgui.ModShift|imgui.KeyZ, imgui.ModCtrl|imgui.KeyY), repeats: true,
			title:   func() string { return strings.TrimSuffix("Redo: "+w.doc.RedoName(), ": ") },
			enabled: func() bool { return w.doc.RedoName() != "" },
			run:     func() { w.doc.Redo() },
		},
	)
	w.addCommands("Select",
		command{name: "Select all joints", keys: keys(imgui.KeyA), run: func() { w.doc.SelectJoints() }},
		command{name: "Select none", keys: keys(imgui.ModAlt|imgui.KeyA, imgui.KeyEscape), enabled: w.hasSelection, run: func() { w.doc.Select() }},
	)
	w.addCommands("Select",
		command{
			name: "Select chain", keys: keys(imgui.KeyL), enabled: w.hasSelection, run: func() { w.doc.SelectChains() },
			help: "Add the joints below each selected one, to the tips. Double-clicking a bone does it too.",
		},
		command{name: "Select parent", keys: keys(imgui.KeyLeftBracket), enabled: w.hasSelection, run: func() { w.selectRelative(true) }},
		command{name: "Select child", keys: keys(imgui.KeyRightBracket), enabled: w.hasSelection, run: func() { w.selectRelative(false) }},
	)
}

func (w *window) hasSelection() bool { return w.doc.Active() >= 0 }

func (w *window) selectRelative(upward bool) {
	skeleton, active := w.doc.Skeleton(), w.doc.Active()
	if parent := skeleton.Nodes[active].Parent; upward && parent >= 0 {
		w.doc.Select(parent)
	} else if children := skeleton.Children(active); !upward && len(children) > 0 {
		w.doc.Select(children[0])
	}
}
