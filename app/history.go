package app

import "sinew/solver/rig"

// History is every rig that the document has had, less those undone and then replaced.
type History struct {
	doc     *Document
	entries []entry
	at      int
	// dragging is set during a drag, and open once that drag has made a step.
	dragging, open bool
}

type entry struct {
	name string // of the edit that led to it
	rig  *rig.Rig
}

func (h *History) current() *rig.Rig { return h.entries[h.at].rig }

func (h *History) add(name string, r *rig.Rig) {
	if h.open && h.entries[h.at].name == name {
		h.at--
	}
	h.entries = h.entries[:h.at+1]
	h.open = !r.Equal(h.current())
	if h.open { // a drag may end where it began
		h.entries, h.at = append(h.entries, entry{name, r}), h.at+1
	}
	h.open = h.open && h.dragging
}

// adopt is add for a rig that was read from a file, in which only comments or layout may have changed.
func (h *History) adopt(name string, r *rig.Rig) {
	h.open = false
	if r.Equal(h.current()) {
		h.entries[h.at].rig = r
	} else {
		h.add(name, r)
	}
}

// SetDragging says whether the user is in a drag. While they are, edits of one name make a single step,
// and a solve is left to finish so that the preview keeps moving.
func (h *History) SetDragging(dragging bool) {
	h.dragging, h.open = dragging, h.open && dragging
	h.doc.catchUp()
}

// List lists the names of the edits, and says how many of them are not undone.
func (h *History) List() (names []string, done int) {
	for _, e := range h.entries[1:] {
		names = append(names, e.name)
	}
	return names, h.at
}

// Revert undoes or redoes until a number of the history's edits are done.
func (h *History) Revert(done int) {
	if done != h.at && done >= 0 && done < len(h.entries) {
		h.at, h.open = done, false
		h.doc.compile()
	}
}

// Undo takes back the last edit, if there is one.
func (h *History) Undo() { h.Revert(h.at - 1) }

// Redo makes the last undone edit again, if there is one.
func (h *History) Redo() { h.Revert(h.at + 1) }

// UndoName names the edit that Undo would take back, or is "".
func (h *History) UndoName() string { return h.entries[h.at].name }

// RedoName names the edit that Redo would make, or is "".
func (h *History) RedoName() string {
	if h.at+1 < len(h.entries) {
		return h.entries[h.at+1].name
	}
	return ""
}
