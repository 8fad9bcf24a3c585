package app

import (
	"sinew/app/project"
	"sinew/solver/rig"
)

// BuildOn makes the rig build on the one at a path, in place of any other. What is the rig's own stays on top.
func (d *Document) BuildOn(path string) error {
	rebased, err := d.File.onBase(d.Rig(), project.ModelReference(path, d.File.rigPath()))
	if err == nil {
		d.Replace("Build on a rig", rebased)
	}
	return err
}

// onBase lays what is a rig's own over a base, as that file is now.
func (f *File) onBase(r *rig.Rig, base string) (*rig.Rig, error) {
	rebased, err := f.doc.origin.own(r, f.rigPath()).WithBase(base, f.rigPath())
	if err != nil {
		return nil, err
	}
	return f.doc.origin.whole(rebased), nil
}

// Rebased is a document's rig on a base that something else has written, with and without its unsaved edits.
type Rebased struct{ edited, saved *rig.Rig }

func (f *File) readBase() (*Rebased, error) {
	edited, err := f.onBase(f.doc.Rig(), f.doc.Rig().Base)
	if err != nil {
		return nil, err
	}
	saved := f.saved
	if saved.BaseChanged() {
		if onNew, err := f.onBase(saved, saved.Base); err == nil { // or else the rig just counts as unsaved
			saved = onNew
		}
	}
	return &Rebased{edited, saved}, nil
}

// FollowBase takes in the changes of a base, as a step. Unsaved edits stay on top of them.
func (f *File) FollowBase(read *Rebased) {
	f.doc.History.adopt("Reload the base", read.edited)
	f.saved, f.compared = read.saved, nil
	f.doc.compile()
}
