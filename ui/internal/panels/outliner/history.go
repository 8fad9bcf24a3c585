package outliner

import (
	"strconv"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// historyPanel lists the edits. A click goes back or forward to one.
type historyPanel struct {
	*shell.Context
	followed int // the step that the list last scrolled to
}

// InstallHistory adds the History panel.
func InstallHistory(sh *shell.Context) {
	p := &historyPanel{Context: sh}
	sh.AddPanel(shell.Panel{Title: "History", Dock: shell.DockLeftLower, Draw: p.draw})
}

func (p *historyPanel) draw() {
	names, done := p.Doc.History.List()
	if len(names) == 0 {
		kit.Empty(icons.ActionHistory, "No edits yet",
			"Each change to the rig is listed here. Click one to go back to it.")
		return
	}
	kit.List("Steps", 0, func() {
		for step, name := range append([]string{"As opened"}, names...) {
			if (kit.Entry{Name: strconv.Itoa(step), Label: name, Selected: step == done, Dim: step > done}).Clicked() {
				p.Doc.History.Revert(step)
			}
			if step == done && p.followed != done {
				p.followed = done
				imgui.InternalScrollToItemV(imgui.ScrollFlagsKeepVisibleEdgeY)
			}
		}
	})
}
