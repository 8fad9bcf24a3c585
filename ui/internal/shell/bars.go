package shell

import (
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/words"
	"sinew/ui/internal/kit"
)

func (sh *Context) drawMenuBar() {
	title := sh.Doc.Name()
	if sh.Doc.File.Dirty() {
		title += " •"
	}
	sh.Native.SetTitle(title + " – Sinew")

	imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(8))
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVar()
	if !open {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(8))
	for _, menu := range menus {
		if slices.ContainsFunc(sh.commands, func(c *Command) bool { return c.Menu == menu }) {
			kit.Menu(menu, func() { sh.DrawMenu(menu) })
		}
	}
	imgui.PopStyleVar()
	kit.Scope("Toolbar", func() { sh.drawToolbar(title) })
	imgui.EndMainMenuBar()
}

// drawToolbar fills the right of the menu bar.
func (sh *Context) drawToolbar(title string) {
	export := kit.Button{Label: "Export", Icon: icons.FileFileUpload, Primary: true, Help: sh.Command("Export…").Help}
	free := kit.RectAt(imgui.CursorScreenPos(), kit.XY(imgui.ContentRegionAvail().X, imgui.WindowHeight()))
	tools := kit.XY(free.Max.X-export.Measure()-kit.IconsWidth(3)-kit.Px(8), kit.Px(4))
	kit.DrawText(kit.Rect{Min: free.Min, Max: kit.XY(tools.X-kit.Px(12), free.Max.Y)}, 1, kit.Muted, title)
	for _, button := range []CommandButton{
		{"Undo", icons.ContentUndo}, {"Redo", icons.ContentRedo}, {"Save rig", icons.ContentSave},
	} {
		imgui.SetCursorScreenPos(tools)
		sh.Command(button.Command).IconButton(button.Icon)
		tools.X += kit.IconsWidth(1) + kit.Px(2)
	}
	imgui.SetCursorScreenPos(tools.Add(kit.Size(6, 0)))
	if export.Pressed() {
		sh.Command("Export…").Run()
	}
}

func (sh *Context) drawStatusBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, kit.Size(10, 1))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, kit.XY(0, 0))
	imgui.PushStyleColorVec4(imgui.ColWindowBg, kit.Backdrop.Vec4())
	open := imgui.InternalBeginViewportSideBar("##Status",
		imgui.MainViewport(), imgui.DirDown, imgui.FrameHeight()+kit.Px(2),
		imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleColor()
	imgui.PopStyleVarV(2)
	if open {
		kit.Scope("Status", func() { kit.Small(sh.drawStatus) })
	}
	imgui.End()
}

func (sh *Context) drawStatus() {
	line := kit.RectAt(imgui.CursorScreenPos(), imgui.ContentRegionAvail())
	if job := sh.slowJob(); job != nil {
		kit.AlignRight(kit.TextWidth(job.Name) + kit.Px(132) + kit.IconsWidth(1))
		line.Max.X = imgui.CursorScreenPos().X
		kit.Caption(kit.Ink, job.Name)
		imgui.SameLine()
		kit.Progress(job.Fraction(), kit.Px(120))
		imgui.SameLine()
		if kit.IconButton("Cancel", icons.NavigationClose) {
			job.Cancel()
		}
	} else {
		summary := sh.summary()
		kit.AlignRight(kit.TextWidth(summary))
		line.Max.X = imgui.CursorScreenPos().X
		kit.Caption(kit.Muted, summary)
	}
	for _, draw := range sh.statusItems {
		draw(&line)
	}
	color, message := kit.Muted, sh.Hint
	if err := sh.Doc.Problem(); err != nil {
		color, message = kit.Danger, "Showing the last rig that worked: "+err.Error()
	}
	line = line.Inset(kit.Px(2), 0)
	kit.DrawText(line, 0, color, kit.Opening(message, line.Width()))
}

// slowJob returns a job that has run for long enough to be worth showing, or nil.
func (sh *Context) slowJob() *app.Job {
	for _, job := range sh.Jobs.Running() {
		sh.WakeIn(50 * time.Millisecond)
		if time.Since(job.Started) > 200*time.Millisecond {
			return job
		}
	}
	return nil
}

func (sh *Context) summary() string {
	joints, vertices := 0, 0
	for _, node := range sh.Doc.Model().Skeleton.Nodes {
		if node.Joint {
			joints++
		}
	}
	for _, part := range sh.Doc.Model().Parts {
		vertices += part.Vertices()
	}
	facts := []string{words.Count(joints, "joint", "joints")}
	if vertices > 0 {
		facts = append(facts, words.Count(vertices, "vertex", "vertices"))
	}
	return strings.Join(append(facts, words.Count(len(sh.Doc.Model().Clips), "clip", "clips")), "  ·  ")
}
