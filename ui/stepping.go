package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

// installStepping lets the user stop the current stack after any of its constraints.
func installStepping(w *window) {
	length := func() int {
		if at := w.doc.Stack(); at >= 0 {
			return len(w.doc.Rig().Stacks[at].Constraints)
		}
		return 0
	}
	stopped := func() bool { _, stopped := w.doc.Cut(); return stopped }
	step := func(by, first int) {
		if count, stopped := w.doc.Cut(); stopped {
			first = count + by
		}
		w.doc.CutAfter(first)
		if count, _ := w.doc.Cut(); count > 0 {
			w.stack.unfold(count - 1)
		}
	}
	steppable := func() bool { return length() > 0 }
	w.addCommands("Rig",
		command{
			name: "Step up the stack", keys: keys(imgui.KeyPageUp), enabled: steppable, run: func() { step(-1, length()-1) },
			help: "Show the pose with one constraint fewer.",
		},
		command{
			name: "Step down the stack", keys: keys(imgui.KeyPageDown), enabled: steppable, run: func() { step(1, 0) },
			help: "Show the pose with one constraint more, starting from the pose that comes in.",
		},
		command{name: "Show the whole stack", keys: keys(imgui.KeyEnd), enabled: stopped, run: func() { w.doc.Uncut() }},
	)
	w.viewport.tools = append(w.viewport.tools, w.drawCutNotice)
}

// drawCutNotice says, over the viewport, that the pose is not the finished one.
func (w *window) drawCutNotice() (captured bool) {
	count, stopped := w.doc.Cut()
	if !stopped {
		return false
	}
	constraints := w.doc.Rig().Stacks[w.doc.Stack()].Constraints
	notice := "Before the stack"
	if count > 0 {
		notice = fmt.Sprintf("After %s (%d of %d)", rig.Title(constraints[count-1]), count, len(constraints))
	}
	corner := w.viewport.area.At(0, 1).Add(kit.XY(kit.Px(8), -kit.Px(14)-imgui.FrameHeight()))
	if _, steered := w.doc.Steering(); steered { // above the drive's status
		corner.Y -= imgui.FrameHeight() + kit.Px(10)
	}
	kit.Overlay("Stepping", corner, func() {
		for _, button := range []commandButton{
			{"Step up the stack", icons.NavigationExpandLess}, {"Step down the stack", icons.NavigationExpandMore}, {"Show the whole stack", icons.NavigationClose},
		} {
			w.command(button.command).iconButton(button.icon)
			kit.Beside()
		}
		kit.Caption(kit.Warning, " "+notice+"  ")
	})
	return false
}

// isCutOff reports whether the pose on show stops before a constraint of the current stack.
func (p *stackPanel) isCutOff(index int) bool {
	count, stopped := p.doc.Cut()
	return stopped && index >= count
}
