package app

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/rig"
	"sinew/solver/rig/reexport"
)

// modelFiles lists the files that the model, its clips and its terrain come from, or should.
func (f *File) modelFiles() []string {
	paths := f.doc.model.Inputs
	for _, file := range f.doc.Rig().ClipFiles {
		paths = append(paths, file.Path(f.rigPath()))
	}
	if terrain := f.doc.Rig().Ground.Path(f.rigPath()); terrain != "" {
		paths = append(paths, terrain)
	}
	return paths
}

// rigFiles lists the rig's file, which need not exist yet. The demo's own rig has none.
func (f *File) rigFiles() []string {
	if f.path == "" && f.doc.model.Path == assets.DemoPath {
		return nil
	}
	return []string{f.rigPath()}
}

// stampNewFiles keeps the stamps of files that the rig has let go, since what was read from them is
// kept for an undo.
func (f *File) stampNewFiles() {
	all := stampFiles(f.modelFiles()...)
	maps.Copy(all, f.doc.origin.stamps)
	f.doc.origin.stamps = all
}

// Reloaded is what [Document.Reload] found.
type Reloaded struct {
	// Document is the one to show from now on, if the model's files changed. It has the old one's
	// rig, history, clip and selection.
	Document *Document
	// Rig is the rig's file, if something else wrote it. See [File.AdoptRig].
	Rig *DiskRig
	// Base is set, in place of Rig, if only a rig that this one builds on was written. See [File.FollowBase].
	Base *Rebased
	// Again is set, alone, if the document changed under the work, or is about to. The work
	// must then be done again.
	Again bool
	// Err says why a file that changed could not be read.
	Err error
}

// DiskRig is a rig's file as something else wrote it.
type DiskRig struct {
	rig  *rig.Rig
	text []byte
}

// Reload returns the work of reading again whichever files have changed, or with force all of them.
func (d *Document) Reload(force bool, then func(Reloaded)) Work {
	// The work reads only this copy.
	was := (&Document{
		compiled: compiled{model: d.model}, origin: d.origin, File: d.File, History: d.History, former: d.former,
	}).assemble()
	was.History.entries, was.origin.stamps = slices.Clone(d.History.entries), maps.Clone(d.origin.stamps)
	was.Playback.choice = d.Playback.choice
	if force {
		was.File.noticed = nil
	}
	return func(ctx context.Context, _ *Job) (func(), error) {
		var found Reloaded
		if force || !was.origin.stamps.equal(was.origin.stamps.now()) {
			found.Document, found.Err = was.reopenPatiently(ctx)
		}
		newest := was
		if found.Document != nil {
			newest = found.Document
		}
		text, err := newest.File.readRigFile(&found)
		if err == nil && found.Rig == nil && newest.Rig().BaseChanged() {
			found.Base, err = newest.File.readBase()
		}
		if err != nil {
			found.Err = err
		}
		return func() {
			if d.editing.Running() || d.Rig() != was.Rig() || d.model != was.model ||
				!bytes.Equal(d.File.text, was.File.text) || d.File.path != was.File.path {
				then(Reloaded{Again: true})
				return
			}
			d.File.noticed = text
			if found.Document != nil {
				found.Document.carryOnFrom(d)
			}
			then(found)
		}, nil
	}
}

// readRigFile returns what the rig's file holds, and decodes that if it is news.
func (f *File) readRigFile(found *Reloaded) ([]byte, error) {
	paths := f.rigFiles()
	if len(paths) == 0 {
		return nil, nil
	}
	text := readText(paths[0])
	if text == nil || bytes.Equal(text, f.text) || bytes.Equal(text, f.noticed) {
		return text, nil
	}
	r, err := f.doc.origin.loadRig(paths[0])
	if err == nil {
		found.Rig = &DiskRig{r, text}
	}
	return text, err
}

// reopenPatiently tries again after a failure, since an exporter may pause between its files.
func (d *Document) reopenPatiently(ctx context.Context) (*Document, error) {
	next, err := d.reopen(ctx)
	if err == nil {
		return next, nil
	}
	select {
	case <-ctx.Done():
		return nil, ctx.Err()
	case <-time.After(4 * quietTime):
		return d.reopen(ctx)
	}
}

func (d *Document) reopen(ctx context.Context) (*Document, error) {
	before := d.origin.stamps.now()
	model, from, err := readModel(d.model.Path, d.origin.options)
	if err != nil {
		return nil, err
	}
	next := (&Document{
		compiled: compiled{model: model}, origin: from, File: d.File, History: d.History, former: d.model,
	}).assemble()
	if d.former != nil && len(MissingFrom(d.model, d.Rig())) > 0 {
		next.former = d.former // the last that the rig fitted
	}
	if from.spec != nil {
		next.File.rewrite(func(r *rig.Rig) *rig.Rig { return from.whole(d.origin.own(r, d.File.rigPath())) })
	}
	terrains, err := next.readTerrains(d.origin.terrains)
	if err != nil {
		return nil, err
	}
	next.build()
	if next.lacksClipFile() && len(d.model.Clips) > 0 && project.ClipSource(d.model, len(d.model.Clips)-1) >= 0 {
		return nil, next.problem // rather than lose clips that are playing
	}
	next.Playback.choice = d.Playback.choice
	next.origin.stamps = stampFiles(append(next.File.modelFiles(), terrains...)...).with(before)
	return next, next.Preview.start(ctx)
}

// carryOnFrom carries on from where the user is in the document that it replaces.
func (d *Document) carryOnFrom(old *Document) {
	solved := d.Playback.choice
	d.Playback.Speed, d.Keys.Auto, d.Playback.playhead, d.File.noticed = old.Playback.Speed,
		old.Keys.Auto, old.Playback.playhead, old.File.noticed
	d.Selection.stack = old.Selection.stack
	d.Selection.SetNames(old.Selection.names...)
	d.Preview.pose()
	if solved != d.Playback.choice {
		d.Preview.refresh()
	}
}

// AdoptRig makes what was read from the rig's file the rig. It is a step, so unsaved edits are
// one undo away.
func (f *File) AdoptRig(read *DiskRig) { f.adopt(read, read.rig) }

// AdoptExport is [File.AdoptRig] that keeps the unsaved edits, and lists those that Blender's changes overrode.
// It does nothing, and is not ok, unless the file holds a new export from Blender.
func (f *File) AdoptExport(read *DiskRig) (overridden []string, ok bool) {
	if read.rig.LastExport == f.saved.LastExport {
		return nil, false
	}
	merged, err := reexport.Rebase(f.doc.Rig(), f.saved, read.rig)
	if err != nil {
		return nil, false // the user is asked which rig to keep, as for any other program's change
	}
	f.adopt(read, merged.Rig)
	return merged.Overridden, true
}

func (f *File) adopt(read *DiskRig, r *rig.Rig) {
	f.doc.History.adopt("Reload the rig", r)
	f.rigFile = rigFile{path: f.rigPath(), saved: read.rig, text: read.text}
	f.doc.compile()
}
