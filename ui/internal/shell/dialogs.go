package shell

import (
	"os"
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app/words"
	"sinew/assets"
	"sinew/ui/internal/kit"
)

// ShowDialog draws a [kit.Modal] each frame until it closes. Only the newest dialog shows.
func (sh *Context) ShowDialog(draw func() (open bool)) { sh.dialogs = append(sh.dialogs, draw) }

// InDialog reports whether a dialog is open.
func (sh *Context) InDialog() bool { return len(sh.dialogs) > 0 }

// Ask puts a question in a dialog. The last answer is the usual one, and Escape answers "".
func (sh *Context) Ask(title, question string, answers []string, then func(answer string)) {
	buttons := make([]kit.Button, len(answers))
	for i, answer := range answers {
		buttons[i] = kit.Button{Label: answer, Primary: i == len(answers)-1}
	}
	sh.ShowDialog(func() bool {
		var answer string
		open := kit.Modal(title, 440, 0, func() bool {
			kit.Paragraph(kit.Ink, question)
			answer = kit.Footer(buttons...)
			if kit.KeyInDialog(imgui.KeyEnter) {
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

// Replacing calls write at once, or after asking if one of some files is there already.
func (sh *Context) Replacing(title string, files []string, write func()) {
	taken := slices.IndexFunc(files, func(file string) bool {
		_, err := os.Lstat(file)
		return err == nil
	})
	if taken < 0 {
		write()
		return
	}
	sh.AskToReplace(title, files[taken]+" already exists.", write)
}

// AskToReplace calls write if the user agrees to replace a file.
func (sh *Context) AskToReplace(title, question string, write func()) {
	sh.Ask(title, question, []string{"Cancel", "Replace"}, func(answer string) {
		if answer == "Replace" {
			write()
		}
	})
}

// DescribeBackups continues a message with the files that were kept, if any were.
func DescribeBackups(backups []assets.Backup) string {
	if len(backups) == 0 {
		return ""
	}
	var copies []string
	for _, backup := range backups {
		copies = append(copies, filepath.Base(backup.Copy))
	}
	return "\nKept what was there as " + words.SomeOf(copies)
}

// Fail tells the user of an error, until they dismiss it.
func (sh *Context) Fail(err error) { sh.Toasts.Add(kit.Failure, err.Error()) }

// Caution tells the user why something could not be done, if it could not.
func (sh *Context) Caution(err error) {
	if err != nil {
		sh.Toasts.Add(kit.Caution, err.Error())
	}
}

// Warn shows each of some warnings.
func (sh *Context) Warn(warnings []string) {
	for _, warning := range warnings {
		sh.Toasts.Add(kit.Caution, warning)
	}
}
