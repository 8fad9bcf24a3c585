package app

import (
	"sinew/solver"
	"sinew/solver/rig"
)

// Snapshot is a version of the rig that is kept for comparing. It outlives reloads of the model.
type Snapshot struct {
	// own is the user's part of the rig, with its files named from path.
	own  *rig.Rig
	path string
	// program is the rig on the model of doc.
	doc     *Document
	program *solver.Program
}

// Snapshot keeps the newest rig that compiled.
func (d *Document) Snapshot() *Snapshot {
	path := d.File.rigPath()
	return &Snapshot{own: d.origin.own(d.program.Rig(), path), path: path, doc: d, program: d.program}
}

// WasReloaded reports whether the document carries on from another, whose model's files changed.
func (d *Document) WasReloaded() bool { return d.former != nil }

// Rig returns a copy of the snapshot's rig, for a document to take.
func (s *Snapshot) Rig(d *Document) *rig.Rig {
	return d.origin.whole(s.own.Moved(s.path, d.File.rigPath())).Clone()
}

// Program returns as much of the snapshot's rig as fits a document's model.
func (s *Snapshot) Program(d *Document) *solver.Program {
	if s.doc != d {
		scratch := (&Document{compiled: compiled{model: d.model}, origin: d.origin, File: d.File}).assemble()
		scratch.History.entries = []entry{{rig: s.Rig(d)}}
		scratch.build()
		s.doc, s.program = d, scratch.program
	}
	return s.program
}
