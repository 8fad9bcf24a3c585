package app

import (
	"bytes"
	"context"
	"maps"
	"slices"
	"time"

	"sinew/assets"
	"sinew/solver/rig"
)

// modelFiles lists the files that the model, its clips and its terrain come from, or should.
func (d *Document) modelFiles() []string {
	paths := d.model.Inputs()
	for _, file := range d.Rig().ClipFiles {
		paths = append(paths, file.Path(d.rigPath()))
	}
	if terrain := d.Rig().Ground.Path(d.rigPath()); terrain != "" {
		paths = append(paths, terrain)
	}
	return paths
}

// rigFiles lists the rig's file, which need not exist yet. The demo's own rig has none.
func (d *Document) rigFiles() []string {
	if d.file.path == "" && d.model.Path == assets.DemoPath {
		return nil
	}
	return []string{d.rigPath()}
}

// stampNewFiles keeps the stamps of files that the rig has let go, since what was read from them is
// kept for an undo.
func (d *Document) stampNewFiles() {
	all := stampFiles(d.modelFiles()...)
	maps.Copy(all, d.origin.stamps)
	d.origin.stamps = all
}

// Reloaded is what [Document.Reload] found.
type Reloaded struct {
	// Document is the one to show from now on, if the model's files changed. It has the old one's
	// rig, history, clip and selection.
	Document *Document
	// Rig is the rig's file, if something else wrote it. See [Document.TakeRig].
	Rig *DiskRig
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
	was := &Document{model: d.model, origin: d.origin, file: d.file, history: d.history, former: d.former}
	was.history.steps, was.origin.stamps = slices.Clone(d.history.steps), maps.Clone(d.origin.stamps)
	was.playback.choice = d.playback.choice
	if force {
		was.file.noticed = nil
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
		text, err := newest.readRigFile(&found)
		if err != nil {
			found.Err = err
		}
		return func() {
			if d.editing.Running() || d.Rig() != was.Rig() || d.model != was.model || !bytes.Equal(d.file.text, was.file.text) || d.file.path != was.file.path {
				then(Reloaded{Again: true})
				return
			}
			if d.file.noticed = text; found.Document != nil {
				found.Document.takeOver(d)
			}
			then(found)
		}, nil
	}
}

// readRigFile returns what the rig's file holds, and decodes that if it is news.
func (d *Document) readRigFile(found *Reloaded) ([]byte, error) {
	paths := d.rigFiles()
	if len(paths) == 0 {
		return nil, nil
	}
	text := readText(paths[0])
	if text == nil || bytes.Equal(text, d.file.text) || bytes.Equal(text, d.file.noticed) {
		return text, nil
	}
	r, err := d.origin.loadRig(paths[0])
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
	next := &Document{model: model, origin: from, file: d.file, history: d.history, former: d.model}
	if d.former != nil && len(missingFrom(d.model, d.Rig())) > 0 {
		next.former = d.former // the last that the rig fitted
	}
	if from.spec != nil {
		next.rewrite(func(r *rig.Rig) *rig.Rig { return from.whole(d.origin.own(r, d.rigPath())) })
	}
	terrains, err := next.rereadTerrains()
	if err != nil {
		return nil, err
	}
	if next.build(); next.lacksClipFile() && len(d.model.Clips) > 0 && d.model.Lender(len(d.model.Clips)-1) >= 0 {
		return nil, next.problem // rather than lose clips that are playing
	}
	next.playback.choice = d.playback.choice
	next.origin.stamps = stampFiles(append(next.modelFiles(), terrains...)...).with(before)
	return next, next.start(ctx)
}

// takeOver carries on from where the user is in the document that it replaces.
func (d *Document) takeOver(old *Document) {
	solved := d.playback.choice
	d.Speed, d.AutoKey, d.playback, d.file.noticed = old.Speed, old.AutoKey, old.playback, old.file.noticed
	d.selection.stack = old.selection.stack
	d.SelectNames(old.selection.names...)
	if d.pose(); solved != d.playback.choice {
		d.refresh()
	}
}

// TakeRig makes what was read from the rig's file the rig. It is a step, so unsaved edits are
// one undo away.
func (d *Document) TakeRig(read *DiskRig) {
	d.history.open = false
	if read.rig.Equal(d.Rig()) { // only its comments or layout changed
		d.history.steps[d.history.at].rig = read.rig
	} else {
		d.history.add("Reload the rig", read.rig)
	}
	d.file = rigFile{path: d.rigPath(), saved: read.rig, text: read.text}
	d.compile()
}
