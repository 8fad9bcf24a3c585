package constraint

import (
	"sinew/solver/internal/eval"
	"sinew/solver/rig"
)

type copyLocation struct {
	pair
	use, invert [3]bool
	offset      bool
}

func init() {
	register(func(b *binder, c *rig.CopyLocation) eval.Evaluator {
		return &copyLocation{
			b.pair(c.Target, &c.AtPoint, c.Spaces), [3]bool{c.UseX, c.UseY, c.UseZ},
			[3]bool{c.InvertX, c.InvertY, c.InvertZ}, c.UseOffset,
		}
	})
}

func (c *copyLocation) Apply(f *eval.Frame, influence float64) {
	own, copied := c.owner.read(f).T, c.target.position(f)
	copied = choose(c.invert, copied.Scale(-1), copied)
	if c.offset {
		copied = copied.Add(own)
	}
	c.owner.move(f, choose(c.use, copied, own), influence)
}
