package project

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"sinew/app/reskin"
	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
)

// addedBones is what a rig's recipes have done to a model.
type addedBones struct {
	// plain is the model as it was.
	plain   *assets.Model
	body    rig.Body
	survey  func() *reskin.Survey
	recipes []rig.BoneRecipe
	applied []reskin.Applied
}

// Owner marks the type as opaque to the model.
func (*addedBones) Owner() string { return "project" }

// bonesOf returns what has been added to a model, with a survey that holds for some corrections to its body.
func bonesOf(m *assets.Model, body rig.Body) *addedBones {
	earlier, ok := m.AddedBones.(*addedBones)
	if ok && rig.Same(earlier.body, body) {
		return earlier
	}
	plain, body := withoutBones(m), rig.Copy(body)
	return &addedBones{plain: plain, body: body, survey: sync.OnceValue(func() *reskin.Survey {
		corrected, _ := body.Correct(plain.Skeleton, autorig.Body(plain.Skeleton, plain.VRM))
		return reskin.NewSurvey(plain, corrected)
	})}
}

// withoutBones returns a model with its own nodes and weights again, and all else that it has now.
func withoutBones(m *assets.Model) *assets.Model {
	added, ok := m.AddedBones.(*addedBones)
	if !ok {
		return m
	}
	return withBonesOf(added.plain, m)
}

// withBonesOf returns m with the nodes and weights of another version of it.
func withBonesOf(other, m *assets.Model) *assets.Model {
	joined := *m
	joined.Skeleton, joined.Parts, joined.Skins = other.Skeleton, other.Parts, other.Skins
	joined.AddedBones = other.AddedBones
	return &joined
}

// hasBones reports whether a model has just the bones of a rig's recipes.
func hasBones(m *assets.Model, r *rig.Rig) bool {
	added, ok := m.AddedBones.(*addedBones)
	if !ok {
		return len(r.AddBones) == 0
	}
	return rig.Same(added.body, r.Body) && rig.Same(added.recipes, r.AddBones)
}

var errSpecBones = errors.New("a spec's model cannot be given bones; bake the spec, and open the result")

// Derive returns a model with a rig's imported clips and added bones. That is m itself if it has just these.
// Clips are fitted to the model's own nodes, which keep their numbers, so new bones make none be fitted again.
// Errors are [*rig.Error].
func (o Options) Derive(m *assets.Model, r *rig.Rig, rigPath string) (*assets.Model, error) {
	return o.derive(m, r, rigPath, nil)
}

func (o Options) derive(m *assets.Model, r *rig.Rig, rigPath string, draft *draft) (*assets.Model, error) {
	plain := withoutBones(m)
	imported, err := o.importClips(plain, r, rigPath, draft)
	switch {
	case err != nil:
		return nil, err
	case imported == plain:
		return AddBones(m, r)
	case len(r.AddBones) == 0:
		return imported, nil
	case draft != nil && hasBones(m, r):
		return withBonesOf(m, imported), nil
	}
	return bonesOf(m, r.Body).apply(imported, r)
}

// AddBones returns a model with the bones and weights of a rig's recipes, in place of any that it had from another.
// That is m itself if it has just these. Errors are [*rig.Error].
func AddBones(m *assets.Model, r *rig.Rig) (*assets.Model, error) {
	if len(r.AddBones) == 0 {
		return withoutBones(m), nil
	}
	if spec.Of(m) != nil {
		return nil, r.ErrorAt("add_bones", errSpecBones)
	}
	return bonesOf(m, r.Body).apply(m, r)
}

func (a *addedBones) apply(m *assets.Model, r *rig.Rig) (*assets.Model, error) {
	if m.AddedBones == a && rig.Same(a.recipes, r.AddBones) {
		return m, nil
	}
	if err := r.Validate(); err != nil {
		return nil, err
	}
	result, applied, err := a.survey().Apply(withoutBones(m), r)
	if err != nil {
		return nil, err
	}
	result.AddedBones = &addedBones{a.plain, a.body, a.survey, rig.Copy(r.AddBones), applied}
	return result, nil
}

// SurveyOf returns a model's surface as recipes see it, under a rig's corrections to its body.
func SurveyOf(m *assets.Model, r *rig.Rig) *reskin.Survey { return bonesOf(m, r.Body).survey() }

// AppliedRecipe returns what became of a recipe in a model, by name, or nil if the model was not made with it.
func AppliedRecipe(m *assets.Model, name string) *reskin.Applied {
	added, ok := m.AddedBones.(*addedBones)
	if !ok {
		return nil
	}
	at := slices.IndexFunc(added.recipes, func(recipe rig.BoneRecipe) bool { return recipe.Name == name })
	if at < 0 {
		return nil
	}
	return &added.applied[at]
}

// BoneWarnings has a sentence for each of a model's recipes whose part is gone.
func BoneWarnings(m *assets.Model) (warnings []string) {
	added, ok := m.AddedBones.(*addedBones)
	if !ok {
		return nil
	}
	for i, applied := range added.applied {
		if applied.Problem != nil {
			warnings = append(warnings, fmt.Sprintf(
				"The added bones of %q move nothing, since %v. The recipe is kept; mend it or remove it.",
				added.recipes[i].Name, applied.Problem))
		}
	}
	return warnings
}
