package app

import (
	"slices"

	"sinew/solver/rig"
)

// history is every rig that the document has had, less those undone and then replaced.
type history struct {
	steps []step
	at    int
	// held is set during a drag, and open once that drag has made a step.
	held, open bool
}

type step struct {
	name string // of the edit that led to it
	rig  *rig.Rig
}

func (h *history) current() *rig.Rig { return h.steps[h.at].rig }

func (h *history) add(name string, r *rig.Rig) {
	if h.open && h.steps[h.at].name == name {
		h.at--
	}
	h.steps = h.steps[:h.at+1]
	if h.open = !r.Equal(h.current()); h.open { // a drag may end where it began
		h.steps, h.at = append(h.steps, step{name, r}), h.at+1
	}
	h.open = h.open && h.held
}

// Edit changes a copy of the rig, and makes that the rig, as a step with a name such as
// "Add Spring". A change that changes nothing makes no step. If the new rig does not compile
// it is kept all the same: see [Document.Problem].
func (d *Document) Edit(name string, change func(*rig.Rig)) {
	edited := d.Rig().Clone()
	if change(edited); !edited.Equal(d.Rig()) {
		d.history.add(name, edited)
		d.compile()
	}
}

// Replace is [Document.Edit] for a rig that has been made already.
func (d *Document) Replace(name string, with *rig.Rig) {
	d.Edit(name, func(r *rig.Rig) { *r = *with.Clone() })
}

// Hold says whether the user is in a drag. While they are, edits of one name make a single step,
// and a solve is left to finish so that the preview keeps moving.
func (d *Document) Hold(held bool) {
	d.history.held, d.history.open = held, d.history.open && held
}

// History lists the names of the edits, and says how many of them are not undone.
func (d *Document) History() (names []string, done int) {
	for _, step := range d.history.steps[1:] {
		names = append(names, step.name)
	}
	return names, d.history.at
}

// Revert undoes or redoes until a number of the history's edits are done.
func (d *Document) Revert(done int) {
	if h := &d.history; done != h.at && done >= 0 && done < len(h.steps) {
		h.at, h.open = done, false
		d.compile()
	}
}

// Undo takes back the last edit, if there is one.
func (d *Document) Undo() { d.Revert(d.history.at - 1) }

// Redo makes the last undone edit again, if there is one.
func (d *Document) Redo() { d.Revert(d.history.at + 1) }

// UndoName names the edit that Undo would take back, or is "".
func (d *Document) UndoName() string { return d.history.steps[d.history.at].name }

// RedoName names the edit that Redo would make, or is "".
func (d *Document) RedoName() string {
	if h := &d.history; h.at+1 < len(h.steps) {
		return h.steps[h.at+1].name
	}
	return ""
}

// rewrite replaces every rig that the document has had, and the one that it takes to be saved.
func (d *Document) rewrite(change func(*rig.Rig) *rig.Rig) {
	d.history.steps = slices.Clone(d.history.steps)
	for i := range d.history.steps {
		d.history.steps[i].rig = change(d.history.steps[i].rig)
	}
	d.file.saved, d.file.compared = change(d.file.saved), nil
}
