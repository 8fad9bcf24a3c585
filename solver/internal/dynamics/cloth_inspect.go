package dynamics

import (
	"slices"

	"sinew/solver/inspect"
)

// Cloths describes each piece of cloth as it was modeled.
func (d *Stage) Cloths() (all []inspect.Cloth) {
	for _, g := range d.groups {
		if g.cloth == nil {
			continue
		}
		c := inspect.Cloth{
			Stack: g.members[0].op.Stack, Constraint: g.members[0].op.Index, Nodes: g.cloth.Nodes(),
			Swings: g.cloth.Swings(), Colliders: len(g.colliders),
		}
		if g.cloth.Floor >= 0 {
			c.Colliders--
		}
		if share, shape := g.cloth.Buried(inspect.BuriedDepth * g.cloth.Meter); share > 0 {
			c.Buried, c.BuriedIn = share, slices.Index(d.colliders, g.colliders[shape])
		}
		all = append(all, c)
	}
	return all
}
