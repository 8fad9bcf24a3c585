// Package motion chooses what moves the character: clips, mixes, driving and shaking.
package motion

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/app/project"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
	"sinew/ui/internal/widget"
)

// clipsPanel lists the clips and mixes.
type clipsPanel struct {
	*shell.Context
	search   string
	followed int // the clip that the list last scrolled to
}

// InstallClips adds the list of clips.
func InstallClips(sh *shell.Context) {
	p := &clipsPanel{Context: sh}
	sh.OnOpen(func() { p.search, p.followed = "", -1 })
	sh.AddPanel(shell.Panel{Title: "Clips", Dock: shell.DockLeftLower, Draw: p.draw})
}

func (p *clipsPanel) draw() {
	clips := p.Doc.Playback.Clips()
	if len(clips) == 0 {
		kit.Empty(icons.AVMovie, "No clips",
			"Drop files of animation on the window, or export the model again with its actions.")
		p.drawAddClips()
		return
	}
	if own := p.Doc.Model().Clips; len(own) > 0 && own[0].PreviewOnly {
		kit.Paragraph(kit.Muted, "The model has no clips, so these are test motions. They are not exported.")
		p.drawAddClips()
	}
	if len(clips) > 15 {
		kit.Search("Search clips", &p.search, kit.Fill)
	}
	kit.List("List", -imgui.FrameHeightWithSpacing(), func() {
		for i, name := range widget.ClipNames(p.Doc) {
			if kit.Matches(name, p.search) {
				p.drawClip(i, name, clips[i])
			}
		}
	})
	add := p.Command(shell.AddClipsCommand)
	if kit.IconButton("Add clips from a file", icons.FileFolderOpen, add.Help) {
		add.Run()
	}
	kit.Beside()
	drawNewMix(p.Context)
	kit.Beside()
	drawNewTake(p.Context, kit.Fill)
}

func (p *clipsPanel) drawAddClips() {
	if (kit.Button{Label: "Add clips…", Icon: icons.ContentAdd, Width: kit.Fill}).Pressed() {
		p.Command(shell.AddClipsCommand).Run()
	}
}

func (p *clipsPanel) drawClip(index int, name string, clip app.Clip) {
	entry := kit.Entry{
		Label: name, Detail: fmt.Sprintf("%.2f s", clip.Duration),
		Icon: icons.NavigationArrowForward, IconSize: kit.Px(14),
	}
	if clip.Loops {
		entry.Icon = icons.AVRepeat
	}
	entry.Selected = index == p.Doc.Playback.Clip()
	if other, weight := p.Doc.Playback.Blend(); other == index {
		entry.Detail, entry.IconColor = fmt.Sprintf("blend %.0f%%", 100*weight), kit.Chosen
	}
	if entry.Clicked() {
		if imgui.CurrentIO().KeyCtrl() {
			p.Doc.Playback.SetBlend(index, 0.5)
		} else {
			p.Doc.Playback.SetClip(index)
		}
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.ShowPanel("Clip")
	}
	kind := "Plays once."
	if clip.Loops {
		kind = "Loops."
	}
	kit.Tooltip(clip.Label, kind+" Double-click for its settings. Ctrl+click to blend toward it.")
	p.clipFileMenu(index, name)
	if entry.Selected && p.followed != index {
		p.followed = index
		if !imgui.IsItemVisible() {
			imgui.SetScrollHereY()
		}
	}
}

// clipFileMenu follows a clip's line in a list, and offers to remove the file that it came from.
func (p *clipsPanel) clipFileMenu(clip int, name string) {
	if file := project.ClipSource(p.Doc.Model(), clip); file >= 0 && file < len(p.Doc.Rig().ClipFiles) {
		kit.ContextMenu(name+" menu", func() {
			if (kit.MenuItem{Label: "Trim, mirror or retarget"}).Chosen() {
				p.Doc.Playback.SetClip(clip)
				p.ShowPanel(shell.RetargetPanel)
			}
			if (kit.MenuItem{
				Name: "Remove file", Label: "Remove the clips of " + p.Doc.Rig().ClipFiles[file].File,
			}).Chosen() {
				p.Doc.RemoveClipFile(file)
			}
		})
	}
}
