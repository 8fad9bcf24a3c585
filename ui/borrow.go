package ui

import (
	"path/filepath"

	"github.com/AllenDang/cimgui-go/imgui"
	"golang.org/x/exp/shiny/materialdesign/icons"

	"sinew/app"
	"sinew/ui/internal/kit"
)

const addClipsCommand = "Add clips from a file…"

var modelEndings = []string{".glb", ".gltf", ".vrm"}

func installBorrowing(w *window) {
	w.addCommands("File", command{
		name: addClipsCommand, keys: keys(imgui.ModCtrl | imgui.KeyI), run: w.browseClips,
		help: "Play and export the clips of another file with this skeleton. Dropping files on the window does it too.",
	})
}

func (w *window) browseClips() {
	dialog := &kit.FileDialog{
		Title: "Add clips from a file", Verb: "Add", Start: filepath.Dir(w.doc.Model().Path), Endings: modelEndings,
		Chosen: func(path string) { w.readClips([]string{path}, w.addClips) },
	}
	w.showDialog(dialog.Show)
}

func (w *window) readClips(paths []string, then func(app.ClipOffer)) {
	w.jobs.Start("Reading clips", w.doc.ReadClips(paths, then))
}

func (w *window) addClips(offer app.ClipOffer) {
	if w.doc.AddClips(offer); len(offer.Clips) > 0 {
		w.toasts.Add(kit.Success, "Added "+count(len(offer.Clips), "clip", "clips")+": "+someOf(offer.Clips))
		w.showPanel("Clips")
	}
	w.warn(offer.Warnings)
	for _, err := range offer.Refused {
		w.fail(err)
	}
}

// drawClipFiles lists the rig's clip files, each with a button that removes it.
func (w *window) drawClipFiles() {
	kit.Gap(4)
	w.sectionWithAdd("Clip files", addClipsCommand)
	if len(w.draft.ClipFiles) == 0 {
		kit.Paragraph(kit.Muted, "None yet. Drop files with this skeleton on the window, to play and export their clips too.")
	}
	for i, file := range w.draft.ClipFiles {
		kit.Scope("Clip file "+thousands(i+1), func() {
			entry := kit.Entry{Name: "File", Label: file.File, Icon: icons.AVMovie, Margin: kit.IconsWidth(1)}
			entry.Clicked()
			entry.IntoMargin()
			if kit.IconButton("Remove", icons.NavigationClose, "Its clips leave the rig, with their keys and their layers in mixes. The file stays.") {
				w.doc.RemoveClipFile(i)
			}
		})
	}
}

// clipFileMenu follows a clip's line in a list, and offers to remove the file that it came from.
func (w *window) clipFileMenu(clip int, name string) {
	if file := w.doc.Model().Lender(clip); file >= 0 && file < len(w.doc.Rig().ClipFiles) {
		kit.ContextMenu(name+" menu", func() {
			if (kit.MenuItem{Name: "Remove file", Label: "Remove the clips of " + w.doc.Rig().ClipFiles[file].File}).Chosen() {
				w.doc.RemoveClipFile(file)
			}
		})
	}
}
