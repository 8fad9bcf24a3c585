package bake

import (
	"slices"

	"sinew/solver/check"
	"sinew/solver/rig"
)

// addedBones warns that clips without a mesh move bones which the engine's copy of the model may lack.
func (c *inspection) addedBones() {
	added := c.joints(func(node int) bool {
		return slices.ContainsFunc(c.program.Rig().AddBones, func(recipe rig.BoneRecipe) bool {
			return recipe.Makes(c.skeleton.Nodes[node].Name)
		})
	})
	if c.settings.NoMesh && len(added) > 0 {
		c.add("added-bones", check.Warning, added,
			"these clips move %d bones that the source model lacks (%s), so the model must be exported too; "+
				"bake once without --no-mesh, and use that model in the engine", len(added), c.names(added))
	}
}
