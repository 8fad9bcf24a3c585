package ui

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/assets"
	"sinew/ui/internal/kit"
)

// showDialog draws a [kit.Modal] each frame until it closes. Only the newest dialog shows.
func (w *window) showDialog(draw func() (open bool)) { w.dialogs = append(w.dialogs, draw) }

// ask puts a question in a dialog. The last answer is the usual one, and Escape answers "".
func (w *window) ask(title, question string, answers []string, then func(answer string)) {
	buttons := make([]kit.Button, len(answers))
	for i, answer := range answers {
		buttons[i] = kit.Button{Label: answer, Primary: i == len(answers)-1}
	}
	w.showDialog(func() bool {
		var answer string
		open := kit.Modal(title, 440, 0, func() bool {
			kit.Paragraph(kit.Ink, question)
			if answer = kit.Footer(buttons...); kit.KeyInDialog(imgui.KeyEnter) {
				answer = answers[len(answers)-1]
			}
			return answer == ""
		})
		if !open {
			then(answer)
		}
		return open
	})
}

// replacing calls write at once, or after asking if one of some files is there already.
func (w *window) replacing(title string, files []string, write func()) {
	taken := slices.IndexFunc(files, func(file string) bool {
		_, err := os.Lstat(file)
		return err == nil
	})
	if taken < 0 {
		write()
		return
	}
	w.askToReplace(title, files[taken]+" already exists.", write)
}

func (w *window) askToReplace(title, question string, write func()) {
	w.ask(title, question, []string{"Cancel", "Replace"}, func(answer string) {
		if answer == "Replace" {
			write()
		}
	})
}

// describeBackups continues a message with the files that were kept, if any were.
func describeBackups(backups []assets.Backup) string {
	if len(backups) == 0 {
		return ""
	}
	var copies []string
	for _, backup := range backups {
		copies = append(copies, filepath.Base(backup.Copy))
	}
	return "\nKept what was there as " + someOf(copies)
}

// fail tells the user of an error, until they dismiss it.
func (w *window) fail(err error) { w.toasts.Add(kit.Failure, err.Error()) }

// caution tells the user why something could not be done, if it could not.
func (w *window) caution(err error) {
	if err != nil {
		w.toasts.Add(kit.Caution, err.Error())
	}
}

func (w *window) warn(warnings []string) {
	for _, warning := range warnings {
		w.toasts.Add(kit.Caution, warning)
	}
}
