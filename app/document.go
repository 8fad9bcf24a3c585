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
	"sinew/solver/anim"
	"sinew/solver/rig"
)

// Document is a model and the rig that is being made for it.
type Document struct {
	// Speed multiplies the rate of playback.
	Speed float64
	// AutoKey makes posing key the current frame at once.
	AutoKey bool

	model  *assets.Model
	file   rigFile
	origin origin
	// former is the model before it was exported again, or nil.
	former *assets.Model

	recognised recognised

	history history
	// program is the newest rig that compiled, and problem says why a newer one did not.
	program *solver.Program
	problem error

	jobs     *Jobs // nil until it is attached
	editing  *Job  // the last slow edit
	solving  *Job
	outdated bool // something changed while solving ran
	shown    *preview

	inspection inspection
	cut        *cut // nil unless a stack is being stepped through

	driver    *solver.Driver // nil unless the character is being steered
	playback  playback
	selection selection
	loose     loosePose
	shake     *shake // nil unless the character is being shaken
}

// Attach makes the document solve its edits in the background. Until then each waits for its result.
func (d *Document) Attach(jobs *Jobs) { d.jobs = jobs }

// Name is what to call the document: its model's file name.
func (d *Document) Name() string { return filepath.Base(d.model.Path) }

// Model returns the model.
func (d *Document) Model() *assets.Model { return d.model }

// Rig returns the rig, which must not be changed. Each edit makes another, so the pointer tells
// whether anything has happened.
func (d *Document) Rig() *rig.Rig { return d.history.current() }

// Program returns the newest rig that compiled.
func (d *Document) Program() *solver.Program { return d.program }

// Problem says why the rig does not compile, or is nil.
func (d *Document) Problem() error { return d.problem }

// Run returns the solved motion that is on show. It trails an edit until that is solved.
func (d *Document) Run() *solver.Run { return d.shown.run }

// Skeleton returns the nodes that are on show: the model's, then the controls.
func (d *Document) Skeleton() *anim.Skeleton { return d.shown.run.Program().Skeleton() }

// IsControl reports whether a node of the skeleton exists only in the rig.
func (d *Document) IsControl(node int) bool { return d.program.IsControl(node) }

// IsRigged reports whether a node is in a stack.
func (d *Document) IsRigged(node int) bool { return d.shown.rigged[node] }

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
