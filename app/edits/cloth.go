package edits

import (
	"slices"

	"sinew/app"
	"sinew/app/project"
	"sinew/assets"
	"sinew/solver/anatomy"
	"sinew/solver/rig"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/preset"
)

// WithLoosePart returns a rig that has one more recipe, a stack on its bones, and colliders for it to lie on. It
// reads no document, so a job may call it.
func WithLoosePart(m *assets.Model, r *rig.Rig, recipe rig.BoneRecipe) (*rig.Rig, error) {
	r = r.Clone()
	r.AddBones = append(r.AddBones, recipe)
	m, err := project.AddBones(m, r)
	if err != nil {
		return nil, err
	}
	body, _ := r.Body.Correct(m.Skeleton, autorig.Body(m.Skeleton, m.VRM))
	character := preset.Character{Skeleton: m.Skeleton, Clips: m.Clips, Body: body}
	var bones []int
	for _, name := range recipe.BoneNames() {
		node, _ := m.Skeleton.Lookup(name)
		bones = append(bones, node)
	}
	chosen, err := preset.Find(presetFor(&recipe))
	if err != nil {
		return nil, err
	}
	r, stack, err := chosen.Apply(r, character, bones)
	if err != nil {
		return nil, err
	}
	r.Stacks[stack].Name = recipe.Name
	r, _ = preset.FitColliders(r, character)
	project.Restrain(m, r, stack)
	return r, nil
}

func presetFor(recipe *rig.BoneRecipe) string {
	switch kind, _ := anatomy.KindOf(recipe.Name); {
	case recipe.Shape == rig.Ring:
		return "skirt"
	case kind != "":
		return string(kind)
	case recipe.Shape == rig.Fan:
		return string(anatomy.Cape)
	}
	return string(anatomy.Hair)
}

// EditRecipe changes one of the rig's recipes. Whatever names its bones follows their new names and counts.
func EditRecipe(d *app.Document, name string, index int, recipe rig.BoneRecipe) {
	old := d.Rig().AddBones[index]
	if recipe.Shape != old.Shape && recipe.Chains < 3 {
		recipe.Chains = 3
	}
	taken := recipe.Name != old.Name && (d.Rig().Recipe(recipe.Name) != nil ||
		slices.ContainsFunc(d.Names(rig.RefersToNode), recipe.Makes))
	if recipe.Name == "" || taken {
		recipe.Name = old.Name
	}
	if recipe.Shape == rig.Ring {
		recipe.Chains = max(recipe.Chains, 3)
	}
	if recipe.Parent != old.Parent && !moveRecipe(d, &recipe, old.Parent) {
		return
	}
	selected := slices.ContainsFunc(d.Selection.Names(), old.Makes)
	d.Edit(name, func(r *rig.Rig) {
		r.AddBones[index] = rig.Copy(recipe)
		followRecipe(r, &old, &recipe)
	})
	if selected {
		d.Selection.SetNames(recipe.BoneNames()...)
	}
}

// moveRecipe keeps a recipe's points where they are as it changes parent. It reports whether the new one is a node
// of the model's own.
func moveRecipe(d *app.Document, recipe *rig.BoneRecipe, from string) bool {
	s := d.Model().Skeleton
	now, ok := s.Lookup(recipe.Parent)
	if !ok || slices.ContainsFunc(d.Rig().AddBones, func(b rig.BoneRecipe) bool { return b.Makes(recipe.Parent) }) {
		return false
	}
	before, ok := s.Lookup(from)
	if !ok {
		return true
	}
	survey, world := project.SurveyOf(d.Model(), d.Rig()), &s.RestWorld()[before]
	*recipe = rig.Copy(*recipe)
	recipe.Pin, recipe.Tip = survey.ToBone(now, world.Point(recipe.Pin)), survey.ToBone(now, world.Point(recipe.Tip))
	for i, piece := range recipe.Pieces {
		recipe.Pieces[i] = survey.ToBone(now, world.Point(piece))
	}
	for i, dab := range recipe.Brush {
		dab.Center, dab.Radius = world.Point(dab.Center), dab.Radius*world.Y.Len()
		recipe.Brush[i] = survey.DabOn(now, dab)
	}
	return true
}

func followRecipe(r *rig.Rig, old, recipe *rig.BoneRecipe) {
	renamed := *old
	renamed.Name = recipe.Name
	had, has := renamed.BoneNames(), recipe.BoneNames()
	for i, name := range old.BoneNames() {
		if name != had[i] {
			r.Rename(rig.RefersToNode, name, had[i])
		}
	}
	if slices.Equal(had, has) {
		return
	}
	for i := range r.Stacks {
		stack := &r.Stacks[i]
		others := slices.DeleteFunc(slices.Clone(stack.Bones), recipe.Makes)
		if len(stack.Bones)-len(others) == len(had) { // one on only some of them keeps to those
			stack.SetBones(append(others, has...))
			if recipe.ChainCount() > 1 {
				stack.Falloff = "depth"
			}
		}
	}
	for _, name := range had {
		if !slices.Contains(has, name) {
			r.Forget(rig.RefersToNode, name)
		}
	}
}

// RemoveRecipe takes a recipe out of the rig, with the stacks on its bones.
func RemoveRecipe(d *app.Document, index int) {
	recipe := d.Rig().AddBones[index]
	d.Edit("Remove "+recipe.Name, func(r *rig.Rig) {
		r.AddBones = slices.Delete(r.AddBones, index, index+1)
		for _, name := range recipe.BoneNames() {
			r.Forget(rig.RefersToNode, name)
		}
	})
}
