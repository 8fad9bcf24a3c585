package loose

import (
	"slices"

	"sinew/solver/rig"
)

// FitBudget thins the chains of the parts that are sure until they have at most so many bones between them. If the
// barest chains are too many, the last parts become doubtful.
func FitBudget(parts []Part, bones int) {
	var sure []*rig.BoneRecipe
	left := bones
	for i := range parts {
		barest := parts[i].Recipe
		for thin(&barest) {
		}
		switch {
		case parts[i].Doubt != "":
		case count(&barest) > left:
			parts[i].Doubt = "the profile's bone budget has no room for it"
		default:
			sure, left = append(sure, &parts[i].Recipe), left-count(&barest)
		}
	}
	total := 0
	for _, recipe := range sure {
		total += count(recipe)
	}
	for total > bones {
		largest := most(sure, func(r *rig.BoneRecipe) float64 { return float64(count(r)) })
		total -= count(largest)
		if !thin(largest) {
			sure = slices.DeleteFunc(sure, func(r *rig.BoneRecipe) bool { return r == largest })
		}
		total += count(largest)
	}
}

func count(recipe *rig.BoneRecipe) int { return recipe.ChainCount() * recipe.Bones }

// thin takes a chain or a row of bones from a recipe, unless it has the fewest that can still do the job.
func thin(recipe *rig.BoneRecipe) bool {
	fewestChains, fewestBones, chainsPerBone := 1, 2, 1
	if recipe.Shape == rig.Ring { // legs slip between a few chains more readily than through stiff ones
		fewestChains, fewestBones, chainsPerBone = 4, 1, 3
	}
	switch {
	case recipe.ChainCount() > fewestChains && recipe.Chains >= chainsPerBone*recipe.Bones:
		recipe.Chains--
	case recipe.Bones > fewestBones:
		recipe.Bones--
	case recipe.ChainCount() > fewestChains:
		recipe.Chains--
	default:
		return false
	}
	return true
}
