package project

import (
	"slices"

	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/rig"
)

// draft says which imported clips must be up to date.
type draft struct{ wanted []ClipOrigin }

// Draft is [Options.Derive] for a preview: of the clips that m has already, only those with some numbers there are
// fitted again. The others keep their keys, and added bones their weights, until Derive is given the result.
func (o Options) Draft(m *assets.Model, r *rig.Rig, rigPath string, clips []int) (*assets.Model, error) {
	var d draft
	for _, clip := range clips {
		origin, imported := OriginOf(m, clip)
		if imported {
			d.wanted = append(d.wanted, origin)
		}
	}
	return o.derive(m, r, rigPath, &d)
}

// IsDraft reports whether [Options.Derive] has work left to do on a model from [Options.Draft].
func IsDraft(m *assets.Model) bool { return importsOf(m).draft != nil }

// Suits reports whether [Options.Draft] would return a model as it is.
func Suits(m *assets.Model, r *rig.Rig, rigPath string) bool {
	return spec.Of(m) != nil || hasImports(m, r, rigPath) && hasBones(m, r)
}

// standIn fills the place of each clip that is not wanted with its last fitting. Index is the file's, in the rig.
func (f *importedFile) standIn(earlier *clipImports, index int, d *draft) {
	if index >= len(earlier.files) || earlier.files[index].settings.File != f.settings.File {
		return
	}
	before := earlier.files[index]
	for i, recipe := range f.recipes {
		wanted := slices.ContainsFunc(d.wanted, func(o ClipOrigin) bool {
			return o.File == index && o.Clip == recipe.clip
		})
		had := slices.IndexFunc(before.recipes, func(old clipRecipe) bool { return old.clip == recipe.clip })
		if f.clips[i] == nil && !wanted && had >= 0 {
			f.clips[i], f.stale[i] = before.clips[had], true
		}
	}
}
