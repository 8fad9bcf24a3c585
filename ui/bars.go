package ui

import (
	"slices"
	"strings"
	"time"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/kit"
)

func (w *window) drawMenuBar() {
	title := w.doc.Name()
	if w.doc.Dirty() {
		title += " •"
	}
	w.native.SetTitle(title + " – Sinew")

	imgui.PushStyleVarY(imgui.StyleVarFramePadding, kit.Px(8))
	open := imgui.BeginMainMenuBar()
	imgui.PopStyleVar()
	if !open {
		return
	}
	imgui.PushStyleVarX(imgui.StyleVarItemSpacing, kit.Px(8))
	for _, menu := range menus {
		if slices.ContainsFunc(w.commands, func(c *command) bool { return c.menu == menu }) {
			kit.Menu(menu, func() { w.drawMenu(menu) })
		}
	}
	imgui.PopStyleVar()
	kit.Scope("Toolbar", func() { w.drawToolbar(title) })
	imgui.EndMainMenuBar()
}

// drawToolbar fills the right of the menu bar.
func (w *window) drawToolbar(title string) {
	export := kit.Button{Label: "Export", Icon: icons.FileFileUpload, Primary: true, Help: w.command("Export…").help}
	free := kit.RectAt(imgui.CursorScreenPos(), kit.XY(imgui.ContentRegionAvail().X, imgui.WindowHeight()))
	tools := kit.XY(free.Max.X-export.Measure()-kit.IconsWidth(3)-kit.Px(8), kit.Px(4))
	kit.DrawText(kit.Rect{Min: free.Min, Max: kit.XY(tools.X-kit.Px(12), free.Max.Y)}, 1, kit.Muted, title)
	for _, button := range []commandButton{{"Undo", icons.ContentUndo}, {"Redo", icons.ContentRedo}, {"Save rig", icons.ContentSave}} {
		imgui.SetCursorScreenPos(tools)
		w.command(button.command).iconButton(button.icon)
		tools.X += kit.IconsWidth(1) + kit.Px(2)
	}
	imgui.SetCursorScreenPos(tools.Add(kit.Size(6, 0)))
	if export.Pressed() {
		w.command("Export…").run()
	}
}

func (w *window) drawStatusBar() {
	imgui.PushStyleVarVec2(imgui.StyleVarWindowPadding, kit.Size(10, 1))
	imgui.PushStyleVarVec2(imgui.StyleVarWindowMinSize, kit.XY(0, 0))
	imgui.PushStyleColorVec4(imgui.ColWindowBg, kit.Backdrop.Vec4())
	open := imgui.InternalBeginViewportSideBar("##Status", imgui.MainViewport(), imgui.DirDown, imgui.FrameHeight()+kit.Px(2),
		imgui.WindowFlagsNoScrollbar|imgui.WindowFlagsNoScrollWithMouse|imgui.WindowFlagsNoSavedSettings)
	imgui.PopStyleColor()
	imgui.PopStyleVarV(2)
	if open {
		kit.Scope("Status", func() { kit.Small(w.drawStatus) })
	}
	imgui.End()
}

func (w *window) drawStatus() {
	line := kit.RectAt(imgui.CursorScreenPos(), imgui.ContentRegionAvail())
	if job := w.slowJob(); job != nil {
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
		summary := w.summary()
		kit.AlignRight(kit.TextWidth(summary))
		line.Max.X = imgui.CursorScreenPos().X
		kit.Caption(kit.Muted, summary)
	}
	w.problems.drawCount(&line)
	color, message := kit.Muted, w.viewport.hint
	if err := w.doc.Problem(); err != nil {
		color, message = kit.Danger, "Showing the last rig that worked: "+err.Error()
	}
	line = line.Inset(kit.Px(2), 0)
	kit.DrawText(line, 0, color, kit.Opening(message, line.Width()))
}

// slowJob returns a job that has run for long enough to be worth showing, or nil.
func (w *window) slowJob() *app.Job {
	for _, job := range w.jobs.Running() {
		w.wakeIn(50 * time.Millisecond)
		if time.Since(job.Started) > 200*time.Millisecond {
			return job
		}
	}
	return nil
}

func (w *window) summary() string {
	joints, vertices, undecoded := 0, 0, false
	for _, node := range w.doc.Model().Skeleton.Nodes {
		if node.Joint {
			joints++
		}
	}
	for _, part := range w.doc.Model().Parts {
		vertices, undecoded = vertices+part.Vertices(), undecoded || part.StandIn
	}
	facts := []string{count(joints, "joint", "joints")}
	if !undecoded {
		facts = append(facts, count(vertices, "vertex", "vertices"))
	}
	return strings.Join(append(facts, count(len(w.doc.Model().Clips), "clip", "clips")), "  ·  ")
}
