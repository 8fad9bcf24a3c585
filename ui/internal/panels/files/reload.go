package files

import (
	"path/filepath"
	"slices"

	"github.com/AllenDang/cimgui-go/imgui"

	"sinew/app"
	"sinew/app/words"
	"sinew/ui/internal/kit"
	"sinew/ui/internal/shell"
)

// reloader follows the document's files as other programs write them.
type reloader struct {
	*Session
	// due is set from when a file changes until the user is free for it to be read.
	due, forced bool
}

func (s *Session) installReload() {
	r, watcher := &reloader{Session: s}, app.NewWatcher(s.Native.Wake)
	s.OnClose(watcher.Close)
	s.AddCommands("File", shell.Command{
		Name: "Reload", Keys: shell.Keys(imgui.ModCtrl | imgui.KeyR), Run: func() { r.due, r.forced = true, true },
		Help: "Read the model again, keeping the rig. This happens by itself whenever one of its files is saved.",
	})
	s.OnFrame(func() {
		r.due = watcher.Changed(s.Doc) || r.due
		if r.due && !r.busy() {
			force := r.forced
			r.due, r.forced = false, false
			s.Jobs.Start("Reloading", s.Doc.Reload(force, func(found app.Reloaded) { r.finish(found, force) }))
		}
	})
}

// errands are the jobs that the user asked for, and that a new document would cancel.
var errands = []string{"Opening", "Reading clips", "Recording", "Writing", "Setting up", "Adding controls"}

// busy reports that the user is in the middle of something that a reload would break off.
func (r *reloader) busy() bool {
	if r.Doc.Mode.Driving() ||
		slices.ContainsFunc(r.Jobs.Running(), func(job *app.Job) bool { return slices.Contains(errands, job.Name) }) {
		return true
	}
	return r.InDialog() || imgui.IsAnyMouseDown() || imgui.IsPopupOpenStrV("", imgui.PopupFlagsAnyPopup)
}

func (r *reloader) finish(found app.Reloaded, forced bool) {
	if found.Again || found.Document != nil && r.busy() {
		r.due, r.forced = true, forced
		return
	}
	if found.Document != nil {
		r.replaceModel(found.Document)
	}
	if found.Err != nil {
		r.Toasts.Add(kit.Failure, "Not reloaded, and will be when it is saved again: "+found.Err.Error())
	}
	switch {
	case found.Rig != nil && r.Doc.File.Dirty():
		r.mergeRig(found.Rig)
	case found.Rig != nil:
		r.adoptRig(found.Rig)
	case found.Base != nil:
		r.Doc.File.FollowBase(found.Base)
		r.Toasts.Clear()
		r.Toasts.Add(kit.Success, "Reloaded "+filepath.Base(r.Doc.Rig().Base))
		r.offerRemap()
	case found.Document != nil:
		r.offerRemap()
	}
}

// replaceModel is adopt for a document that carries on from the open one.
func (r *reloader) replaceModel(doc *app.Document) {
	playing, stack := doc.Playback.Playing(), r.Focus.Stack
	r.viewport.KeepCamera(func() { r.Adopt(doc) })
	doc.Playback.SetPlaying(playing)
	r.Focus.Stack = stack
	r.Toasts.Add(kit.Success, "Reloaded "+doc.Name())
}

func (r *reloader) adoptRig(read *app.DiskRig) {
	r.Doc.File.AdoptRig(read)
	r.announce(kit.Success, "Reloaded "+r.rigName())
}

// mergeRig keeps the unsaved edits on top of an export from Blender. After any other writer, the user chooses.
func (r *reloader) mergeRig(read *app.DiskRig) {
	overridden, merged := r.Doc.File.AdoptExport(read)
	switch {
	case !merged:
		r.askAboutRig(read)
	case len(overridden) > 0:
		r.announce(kit.Caution, "Reloaded "+r.rigName()+". Blender's changes replace yours to "+
			words.SomeOf(overridden)+"; Undo brings those back.")
	default:
		r.announce(kit.Success, "Reloaded "+r.rigName()+", and kept your unsaved edits")
	}
}

func (r *reloader) announce(tone kit.Tone, text string) {
	r.Toasts.Clear()
	r.Toasts.Add(tone, text)
	r.offerRemap()
}

func (r *reloader) askAboutRig(read *app.DiskRig) {
	question := r.rigName() +
		" was changed by another program, and you have unsaved edits here. If you load it, Undo brings yours back."
	r.Ask("The rig changed on disk", question, []string{"Load the file", "Keep my edits"}, func(answer string) {
		if answer == "Load the file" {
			r.adoptRig(read)
		}
	})
}

func (s *Session) rigName() string {
	path, _ := s.Doc.File.SavePath()
	return filepath.Base(path)
}
