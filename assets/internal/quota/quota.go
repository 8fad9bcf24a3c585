// Package quota bounds the memory that reading one file may take, whatever sizes the file claims.
package quota

import (
	"cmp"
	"errors"
	"fmt"
)

// Default is the limit, in bytes, of a budget that is given none.
const Default = 640 << 20

// ErrExceeded is wrapped by the error of a budget that has run out.
var ErrExceeded = errors.New("it is damaged, or too large")

// Budget counts bytes before they are allocated.
type Budget struct{ limit, spent int }

// New returns a budget of some bytes, or of [Default] for 0.
func New(limit int) *Budget { return &Budget{limit: cmp.Or(limit, Default)} }

// Spend takes room for count things of some size, or fails and takes nothing.
func (b *Budget) Spend(count, size int) error {
	if count < 0 || size > 0 && count > (b.limit-b.spent)/size {
		return fmt.Errorf("%w: reading it takes over %d MiB; export it again, or in parts", ErrExceeded, b.limit>>20)
	}
	b.spent += count * size
	return nil
}
