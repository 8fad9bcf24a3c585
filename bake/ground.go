package bake

import (
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

// programForClips returns what clips and mixes are solved with. A game plays them on ground of its
// own, so the rig's is left out unless it is asked for.
func (p *prepared) programForClips() (*solver.Program, error) {
	r := p.program.Rig()
	floor := rig.Default[rig.Ground]()
	if r.Ground.Shape == "plane" && !slices.ContainsFunc(r.Stacks, plants) {
		floor.Offset.Y = r.Ground.Offset.Y // only says where springs meet the floor
	}
	lowered := r.Ground
	lowered.Offset.Y -= floor.Offset.Y
	if p.settings.OnGround || lowered.Flat() {
		return p.program, nil
	}
	flat := r.Clone()
	flat.Ground = floor
	return p.program.Recompile(flat)
}

func plants(stack rig.Stack) bool {
	return slices.ContainsFunc(stack.Constraints, func(c rig.Constraint) bool {
		_, isPlant := c.(*rig.Plant)
		return isPlant
	})
}
