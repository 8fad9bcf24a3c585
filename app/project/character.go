package project

import (
	"sinew/assets"
	"sinew/solver/anatomy"
	"sinew/solver/retarget/figure"
)

// Character returns what retargeting needs to know of a model.
func Character(m *assets.Model) figure.Character {
	c := figure.Character{Skeleton: m.Skeleton, Clips: m.Clips}
	for _, skin := range m.Skins {
		c.Skins = append(c.Skins, figure.Skin(skin))
	}
	if m.VRM != nil {
		for _, bone := range m.VRM.Humanoid {
			c.Roles = append(c.Roles, anatomy.Role{Name: bone.Role, Node: bone.Node})
		}
	}
	return c
}
