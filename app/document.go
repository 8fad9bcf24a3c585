// Package app is the open document without a window: its edits and their undoing, the selection,
// playback, saving, and the background jobs that keep it solved.
//
// One goroutine owns a [Document]. The model, rigs, programs and runs that it hands out are
// read-only, and may go to a background job.
package app

import (
	"path/filepath"
	"slices"

	"sinew/assets"
	"sinew/solver"
	"sinew/solver/anatomy"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

// Document is a model and the rig that is being made for it. Its parts hold the rest of its state, and
// package edits has the changes that can be made to its rig.
type Document struct {
	File      File
	History   History
	Playback  Playback
	Selection Selection
	Preview   Preview
	Keys      Keys
	Mode      Mode

	compiled
	backlog backlog
	origin  origin
	// former is the model before it was exported again, or nil.
	former     *assets.Model
	recognized recognized

	jobs    *Jobs // nil until it is attached
	editing *Job  // the last slow edit
}

// assemble ties a new document's parts to it.
func (d *Document) assemble() *Document {
	d.File.doc, d.History.doc, d.Playback.doc, d.Selection.doc = d, d, d, d
	d.Preview.doc, d.Keys.doc, d.Mode.doc = d, d, d
	return d
}

// Attach makes the document solve its edits in the background. Until then each waits for its result.
func (d *Document) Attach(jobs *Jobs) { d.jobs = jobs }

// Name is what to call the document: its model's file name.
func (d *Document) Name() string { return filepath.Base(d.model.Path) }

// Model returns the model.
func (d *Document) Model() *assets.Model { return d.model }

// Rig returns the rig, which must not be changed. Each edit makes another, so the pointer tells
// whether anything has happened.
func (d *Document) Rig() *rig.Rig { return d.History.current() }

// Program returns the newest rig that compiled.
func (d *Document) Program() *solver.Program { return d.program }

// Problem says why the rig does not compile, or is nil.
func (d *Document) Problem() error { return d.problem }

// Skeleton returns the nodes that are on show: the model's, then the controls.
func (d *Document) Skeleton() *anim.Skeleton { return d.Preview.shown.run.Program().Skeleton() }

// IsControl reports whether a node of the skeleton exists only in the rig.
func (d *Document) IsControl(node int) bool { return d.Preview.shown.run.Program().IsControl(node) }

// Names lists what a field of the rig may refer to.
func (d *Document) Names(kind rig.Reference) (names []string) {
	switch kind {
	case rig.RefersToNode:
		skeleton := d.program.Skeleton()
		for _, node := range skeleton.Order() {
			names = append(names, skeleton.Label(node))
		}
	case rig.RefersToClip:
		for _, motion := range d.program.Motions() {
			names = append(names, motion.Label)
		}
	case rig.RefersToProperty:
		for _, property := range d.Rig().Properties {
			names = append(names, property.Name)
		}
	case rig.RefersToCollider:
		for _, collider := range d.Rig().Colliders {
			if collider.Name != "" && !slices.Contains(names, collider.Name) {
				names = append(names, collider.Name)
			}
		}
	}
	return names
}

// recognized is what was found of one model's anatomy.
type recognized struct {
	model *assets.Model
	body  *anatomy.Body
}

// RecognizedBody returns the character's anatomy as it was found, without the rig's corrections.
func (d *Document) RecognizedBody() *anatomy.Body {
	if d.recognized.model != d.model {
		d.recognized = recognized{d.model, autorig.Body(d.model.Skeleton, d.model.VRM)}
	}
	return d.recognized.body
}

// Body returns the character's anatomy with the rig's corrections, and what is wrong with those.
func (d *Document) Body() (body *anatomy.Body, problems []string) {
	return d.Rig().Body.Correct(d.model.Skeleton, d.RecognizedBody())
}
