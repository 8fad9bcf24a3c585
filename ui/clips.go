package ui

import (
	"fmt"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/kit"
)

// clipsPanel lists the clips and mixes.
type clipsPanel struct {
	*window
	search   string
	followed int // the clip that the list last scrolled to
}

func installClips(w *window) {
	p := &clipsPanel{window: w}
	w.onOpen = append(w.onOpen, func() { p.search, p.followed = "", -1 })
	w.addPanel(panel{title: "Clips", dock: dockLeftLower, draw: p.draw})
}

func (p *clipsPanel) draw() {
	clips := p.doc.Clips()
	if len(clips) == 0 {
		kit.Empty(icons.AVMovie, "No clips", "Drop files of animation for this skeleton on the window, or export the model again with its actions.")
		if (kit.Button{Label: "Add clips…", Icon: icons.ContentAdd, Width: kit.Fill}).Pressed() {
			p.browseClips()
		}
		return
	}
	if len(clips) > 15 {
		kit.Search("Search clips", &p.search, kit.Fill)
	}
	kit.List("List", -imgui.FrameHeightWithSpacing(), func() {
		for i, name := range p.clipNames() {
			if kit.Matches(name, p.search) {
				p.drawClip(i, name, clips[i])
			}
		}
	})
	p.drawNewMix()
	kit.Beside()
	p.drive.drawNewTake(kit.Fill)
}

func (p *clipsPanel) drawClip(index int, name string, clip app.Clip) {
	entry := kit.Entry{Label: name, Detail: fmt.Sprintf("%.2f s", clip.Duration), Icon: icons.NavigationArrowForward, IconSize: kit.Px(14)}
	if clip.Loops {
		entry.Icon = icons.AVRepeat
	}
	entry.Selected = index == p.doc.Clip()
	if other, weight := p.doc.Blend(); other == index {
		entry.Detail, entry.IconColor = fmt.Sprintf("blend %.0f%%", 100*weight), kit.Chosen
	}
	if entry.Clicked() {
		if imgui.CurrentIO().KeyCtrl() {
			p.doc.SetBlend(index, 0.5)
		} else {
			p.doc.SetClip(index)
		}
	}
	if imgui.IsItemHovered() && imgui.IsMouseDoubleClicked(imgui.MouseButtonLeft) {
		p.showPanel("Clip")
	}
	kind := "Plays once."
	if clip.Loops {
		kind = "Loops."
	}
	kit.Tooltip(clip.Label, kind+" Double-click for its settings. Ctrl+click to blend toward it.")
	p.clipFileMenu(index, name)
	if entry.Selected && p.followed != index {
		if p.followed = index; !imgui.IsItemVisible() {
			imgui.SetScrollHereY()
		}
	}
}

// clipNames returns a short name for each of the document's clips.
func (w *window) clipNames() []string {
	var labels []string
	for _, clip := range w.doc.Clips() {
		labels = append(labels, clip.Label)
	}
	return shortNames(labels)
}
