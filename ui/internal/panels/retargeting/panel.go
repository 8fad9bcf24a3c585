// Package retargeting shows how a clip file is fitted to the model: its source beside the character, its bone
// map, its settings, and which of its clips are taken.
package retargeting

import (
	"errors"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app/project"
	"sinew/solver/rig"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/viewport"
)

type panel struct {
	*shell.Context
	viewport *viewport.Viewport
	// file is the clip file on show, and clipMap how it is fitted, which is nil if it could not be read.
	file    int
	clipMap *project.ClipMap
	fault   error
	// followed is the clip whose file was last chosen, and announced the fault that last opened the panel.
	followed  string
	announced *project.UnmappedError

	drawnAt    int32
	showsMap   bool
	hideSource bool
	search     string
	source     sourceView
	pointing   pointing
}

// Install adds the Retarget panel.
func Install(sh *shell.Context, v *viewport.Viewport) {
	p := &panel{Context: sh, viewport: v}
	sh.OnOpen(func() { *p = panel{Context: sh, viewport: v, hideSource: p.hideSource, drawnAt: -2} })
	sh.AddPanel(shell.Panel{Title: shell.RetargetPanel, Dock: shell.DockRight, Optional: true, Draw: p.draw})
	sh.AddCommands("Rig", shell.Command{
		Name: "Retarget clips", Run: func() { sh.ShowPanel(shell.RetargetPanel) },
		Help: "See another file's clips beside the character, pick and trim them, and correct the bone map.",
	})
	sh.OnFrame(p.follow)
	v.AddOverlay(p.addSource)
	v.AddTool(viewport.PriorityShape, p.handleMouse)
}

func (p *panel) inFront() bool { return p.drawnAt >= imgui.FrameCount()-1 && p.drawnAt > 0 }

// follow turns to the file of the clip that is chosen, or to one whose bone map needs correcting.
func (p *panel) follow() {
	label := ""
	if len(p.Doc.Playback.Clips()) > 0 {
		label = p.Doc.Playback.ClipLabel()
	}
	if label != p.followed {
		p.followed, p.source.audition = label, nil
		if file := project.ClipSource(p.Doc.Model(), p.Doc.Playback.Clip()); file >= 0 {
			p.turnTo(file)
		}
	}
	unmapped, _ := errors.AsType[*project.UnmappedError](p.Doc.Problem())
	if unmapped != nil && p.announced == nil {
		for file := range p.Doc.Rig().ClipFiles {
			if clipMap, _ := p.Doc.ClipMap(file); clipMap == unmapped.Map {
				p.turnTo(file)
			}
		}
		p.showsMap = true
		p.ShowPanel(shell.RetargetPanel)
	}
	p.announced = unmapped
	p.refresh()
}

func (p *panel) turnTo(file int) {
	if file != p.file {
		p.file, p.source.audition, p.pointing, p.search = file, nil, pointing{}, ""
	}
}

func (p *panel) refresh() {
	files := len(p.Doc.Rig().ClipFiles)
	p.turnTo(max(min(p.file, files-1), 0))
	p.clipMap, p.fault = nil, nil
	if files > 0 {
		p.clipMap, p.fault = p.Doc.ClipMap(p.file)
	}
}

func (p *panel) settings() rig.ClipFile { return p.Doc.Rig().ClipFiles[p.file] }

func (p *panel) edit(step string, change func(*rig.ClipFile)) {
	p.Doc.EditClipFile(step, p.file, change)
	p.RefreshDraft()
	p.refresh()
}

func (p *panel) draw() {
	p.drawnAt = imgui.FrameCount()
	p.refresh()
	if len(p.Doc.Rig().ClipFiles) == 0 {
		kit.Empty(icons.AVMovie, "No clip files", "Drop a file of animation on the window. It may have any skeleton.")
		if (kit.Button{Label: "Add clips…", Icon: icons.ContentAdd, Width: kit.Fill}).Pressed() {
			p.Command(shell.AddClipsCommand).Run()
		}
		return
	}
	if p.drawFileChoice() {
		return
	}
	if p.fault != nil {
		kit.Notice(icons.AlertWarning, kit.Warning, p.fault.Error())
	}
	if p.clipMap == nil {
		return
	}
	p.drawSettings()
	kit.Gap(6)
	if kit.Segment("Clips", !p.showsMap, kit.Share(2)) {
		p.showsMap, p.pointing = false, pointing{}
	}
	kit.Beside()
	if kit.Segment("Bone map", p.showsMap, kit.Share(1)) {
		p.showsMap, p.source.audition = true, nil
	}
	if p.showsMap {
		p.drawBoneMap()
	} else {
		p.drawPicks()
	}
}

// drawFileChoice reports whether the file was removed.
func (p *panel) drawFileChoice() (removed bool) {
	var names []string
	for _, file := range p.Doc.Rig().ClipFiles {
		name := filepath.Base(file.File)
		if slices.Contains(names, name) {
			name = file.File
		}
		names = append(names, name)
	}
	chosen := p.file
	if kit.Choice("File", names, &chosen, kit.WidthBefore(2)) {
		p.turnTo(chosen)
		p.refresh()
		p.play(0)
	}
	kit.Beside()
	if kit.IconToggle(
		"Show the source",
		icons.ActionVisibility,
		!p.hideSource,
		"Play its skeleton beside the character.",
	) {
		p.hideSource = !p.hideSource
	}
	kit.Beside()
	removed = kit.IconButton("Remove file", icons.NavigationClose, "Its clips leave the rig. The file stays.")
	if removed {
		p.Doc.RemoveClipFile(p.file)
		p.RefreshDraft()
		p.refresh()
	}
	return removed
}

func (p *panel) drawSettings() {
	file := rig.Copy(p.settings())
	hidden := []string{"file", "name"}
	if p.clipMap.ByName() {
		kit.Paragraph(kit.Muted, "Its bones are the model's, so its keys are copied as they are.")
		hidden = append(hidden, "clear_arms", "join_hands", "hold_feet")
	}
	if !file.Retarget && !p.clipMap.CouldRetarget() {
		hidden = append(hidden, "retarget")
	}
	if step := p.Form().Edit(rig.Fields(&file), hidden...); step != "" {
		p.edit(step, func(f *rig.ClipFile) { *f = file })
	}
}
