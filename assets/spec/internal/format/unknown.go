package format

import (
	"errors"

	"sinew/solver/suggest"
)

// Unknown gathers the words of a spec that mean nothing, so that one error can list them.
type Unknown struct{ faults []error }

// Add notes a word that is none of the known ones of its kind, such as "pose".
func (u *Unknown) Add(at Place, kind, word string, known []string) {
	const most = 20
	if len(u.faults) < most {
		u.faults = append(u.faults, at.Errorf("there is no %s %.60q; %s", kind, word, suggest.Hint(word, known)))
	}
}

// Err returns the faults, a line each, or nil.
func (u *Unknown) Err() error { return errors.Join(u.faults...) }
