package rig

import (
	"fmt"
	"strings"

	"sinew/solver/rig/internal/jsontext"
)

// Error is a fault at a place in a rig.
type Error struct {
	File         string // empty for a rig that was never in a file
	Line, Column int    // from 1; 0 if unknown
	Path         string // such as "stacks[0].bones[2]"
	Err          error
}

// Error returns the fault after its file, line and path.
func (e *Error) Error() string {
	var parts []string
	switch {
	case e.Line > 0:
		parts = append(parts, fmt.Sprintf("%s:%d:%d", e.File, e.Line, e.Column))
	case e.File != "":
		parts = append(parts, e.File)
	}
	if e.Path != "" {
		parts = append(parts, e.Path)
	}
	return strings.Join(append(parts, e.Err.Error()), ": ")
}

// Unwrap returns the fault without its place.
func (e *Error) Unwrap() error { return e.Err }

// origin is what a rig remembers of the file that it came from. It is read-only.
type origin struct {
	file      string
	document  *jsontext.Document // nil once the rig has been edited
	comments  []jsontext.Comment
	inherited *inheritance // nil without a base
}

// ErrorAt places a fault at a path in the rig, with its line if the rig is as it was read.
func (r *Rig) ErrorAt(path string, err error) *Error {
	placed := &Error{Path: path, Err: err}
	if r.origin != nil {
		placed.File = r.origin.file
		if r.origin.document != nil {
			placed.Line, placed.Column = r.origin.document.Locate(path)
		}
		if r.inheritance() != nil && placed.Line == 1 && placed.Column == 1 { // the base's values are in no text
			placed.Line, placed.Column, placed.Path = 0, 0, fmt.Sprintf("%s, from its base %s", path, r.Base)
		}
	}
	return placed
}
