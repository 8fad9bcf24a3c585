package files

import (
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/app/words"
	"sinew/assets"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

func (s *Session) installClipImport() {
	s.AddCommands("File", shell.Command{
		Name: shell.AddClipsCommand, Keys: shell.Keys(imgui.ModCtrl | imgui.KeyI), Run: s.browseClips,
		Help: "Play and export another file's clips, whatever its skeleton. Dropping files on the window does it too.",
	})
}

func (s *Session) browseClips() {
	dialog := &kit.FileDialog{
		Title: "Add clips from a file", Verb: "Add",
		Start: filepath.Dir(s.Doc.Model().Path), Endings: assets.Extensions(),
		Chosen: func(path string) { s.readClips([]string{path}, s.addClips) },
	}
	s.ShowDialog(dialog.Show)
}

func (s *Session) readClips(paths []string, then func(app.ClipOffer)) {
	s.Jobs.Start("Reading clips", s.Doc.ReadClips(paths, then))
}

func (s *Session) addClips(offer app.ClipOffer) {
	if len(offer.Clips) == 0 && len(offer.Unmapped) > 0 {
		s.Doc.AddUnmapped(offer.Unmapped[0]) // which opens its bone map
	}
	s.Doc.AddClips(offer)
	if len(offer.Clips) > 0 {
		s.Toasts.Add(kit.Success,
			"Added "+words.Count(len(offer.Clips), "clip", "clips")+": "+words.SomeOf(offer.Clips))
		s.ShowPanel("Clips")
	}
	if offer.Retargeted {
		s.ShowPanel(shell.RetargetPanel)
	}
	s.Warn(offer.Warnings)
	for _, err := range offer.Refused {
		s.Fail(err)
	}
}
