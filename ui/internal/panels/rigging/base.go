package rigging

import (
	"path/filepath"

	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/solver/rig"
	"sinew/ui/internal/kit"
)

const buildOnCommand = "Build on a rig…"

// drawBase is the Rig panel's section for the shared rig that this one builds on.
func (p *rigPanel) drawBase() {
	kit.HeadingBefore("Builds on", kit.IconsWidth(1))
	p.Command(buildOnCommand).IconButton(icons.FileFolderOpen)
	defer kit.Gap(4)
	if p.Draft.Base == "" {
		kit.Paragraph(kit.Muted, "Nothing. Several characters can share one rig, and each keep its own changes.")
		return
	}
	kit.Scope("Base", func() {
		entry := kit.Entry{Name: "File", Label: p.Draft.Base, Icon: icons.ContentLink, Margin: kit.IconsWidth(1)}
		if entry.Clicked() {
			p.browseBase()
		}
		entry.IntoMargin()
		if kit.IconButton("Detach", icons.NavigationClose, "Keep all that came from it, and stop following it.") {
			p.Doc.Edit("Detach from the base", func(r *rig.Rig) { r.Base = "" })
		}
	})
	kit.Paragraph(kit.Muted, "A save holds only what differs from it, so its changes arrive here.")
}

func (p *rigPanel) browseBase() {
	start, _ := p.Doc.File.SavePath()
	if bases := p.Doc.Rig().BaseFiles(); len(bases) > 0 {
		start = bases[0]
	}
	dialog := &kit.FileDialog{
		Title: "Build on a rig", Verb: "Build on it", Start: filepath.Dir(start), Endings: []string{".json"},
		Chosen: func(path string) {
			if err := p.Doc.BuildOn(path); err != nil {
				p.Fail(err)
				return
			}
			p.ShowPanel("Rig")
		},
	}
	p.ShowDialog(dialog.Show)
}
