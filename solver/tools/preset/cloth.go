package preset

import (
	"slices"

	"sinew/solver/anatomy"
	"sinew/solver/rig"
)

// SpringToCloth turns a stack that is one spring into cloth, in its place, with the preset that suits its part.
// It returns nil for what is held up and not hung, such as a tail or an ear, and for a rigid mesh.
func SpringToCloth(r *rig.Rig, c Character, stack int) (*rig.Rig, error) {
	old := &r.Stacks[stack]
	bones, err := c.stackNodes(r, stack)
	if err != nil || len(old.Constraints) != 1 {
		return nil, err
	}
	spring, part := old.Constraints[0], c.partOf(bones)
	if !rig.IsSpring(spring) || part.Rigid || part.Kind != anatomy.Hair && part.Kind != anatomy.Cape {
		return nil, nil
	}
	p, err := Find(c.presetFor(r, part))
	if err != nil {
		return nil, err
	}
	edited, at, err := p.Replace(r, c, stack)
	if err != nil {
		return nil, err
	}
	edited.Stacks[at].Name = old.Name
	*edited.Stacks[at].Constraints[0].Base() = rig.Copy(*spring.Base())
	// Its overrides stay behind: a spring's numbers mean other things.
	if simulation := rig.SimulationOf(edited.Stacks[at].Constraints[0]); simulation != nil {
		simulation.IgnoreKeys = rig.SimulationOf(spring).IgnoreKeys
	}
	return edited, nil
}

// partOf returns the loose part that has some bones. One that is not recognized is taken for a strand or a sheet.
func (c Character) partOf(bones []int) anatomy.Part {
	for _, part := range c.Body.Loose(c.Skeleton) {
		if slices.Contains(part.Bones, bones[0]) {
			return part
		}
	}
	part := anatomy.Part{Kind: anatomy.Hair, Bones: bones, Rigid: !c.Skeleton.Nodes[bones[0]].Joint}
	if len(chain{c, bones}.separate()) > 1 {
		part.Kind = anatomy.Cape
	}
	return part
}
