package rigging

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
)

// InstallStepping lets the user stop the current stack after any of its constraints.
func (p *StackPanel) InstallStepping() {
	length := func() int {
		if at := p.Doc.Selection.Stack(); at >= 0 {
			return len(p.Doc.Rig().Stacks[at].Constraints)
		}
		return 0
	}
	stopped := func() bool { _, stopped := p.Doc.Mode.Breakpoint(); return stopped }
	step := func(by, first int) {
		if count, stopped := p.Doc.Mode.Breakpoint(); stopped {
			first = count + by
		}
		p.Doc.Mode.StopAfter(first)
		if count, _ := p.Doc.Mode.Breakpoint(); count > 0 {
			p.Focus.Unfold(count - 1)
		}
	}
	steppable := func() bool { return length() > 0 }
	p.AddCommands("Rig",
		shell.Command{
			Name: "Step up the stack", Keys: shell.Keys(imgui.KeyPageUp),
			Enabled: steppable, Run: func() { step(-1, length()-1) },
			Help: "Show the pose with one constraint fewer.",
		},
		shell.Command{
			Name: "Step down the stack", Keys: shell.Keys(imgui.KeyPageDown),
			Enabled: steppable, Run: func() { step(1, 0) },
			Help: "Show the pose with one constraint more, starting from the pose that comes in.",
		},
		shell.Command{
			Name: "Show the whole stack", Keys: shell.Keys(imgui.KeyEnd),
			Enabled: stopped, Run: func() { p.Doc.Mode.ClearBreakpoint() },
		},
	)
	p.viewport.AddTool(viewport.PriorityNotice, p.drawCutNotice)
}

// drawCutNotice says, over the viewport, that the pose is not the finished one.
func (p *StackPanel) drawCutNotice() (captured bool) {
	count, stopped := p.Doc.Mode.Breakpoint()
	if !stopped {
		return false
	}
	constraints := p.Doc.Rig().Stacks[p.Doc.Selection.Stack()].Constraints
	notice := "Before the stack"
	if count > 0 {
		notice = fmt.Sprintf("After %s (%d of %d)", rig.Title(constraints[count-1]), count, len(constraints))
	}
	corner := p.viewport.Area.At(0, 1).Add(kit.XY(kit.Px(8), -kit.Px(14)-imgui.FrameHeight()))
	if _, steered := p.Doc.Mode.Steering(); steered { // above the drive's status
		corner.Y -= imgui.FrameHeight() + kit.Px(10)
	}
	kit.Overlay("Stepping", corner, func() {
		for _, button := range []shell.CommandButton{
			{Command: "Step up the stack", Icon: icons.NavigationExpandLess},
			{Command: "Step down the stack", Icon: icons.NavigationExpandMore},
			{Command: "Show the whole stack", Icon: icons.NavigationClose},
		} {
			p.Command(button.Command).IconButton(button.Icon)
			kit.Beside()
		}
		kit.Caption(kit.Warning, " "+notice+"  ")
	})
	return false
}

// isCutOff reports whether the pose on show stops before a constraint of the current stack.
func (p *StackPanel) isCutOff(index int) bool {
	count, stopped := p.Doc.Mode.Breakpoint()
	return stopped && index >= count
}
