package reskin

import (
	"errors"
	"fmt"
	"slices"

	"sinew/assets/neutral"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/loose"
)

// Applied is what became of one recipe.
type Applied struct {
	loose.Plan
	// FirstBone is the node of the first of its bones, which are consecutive. It is -1 if the model had them already.
	FirstBone int
	// Problem is set if its part is gone, and its bones move nothing.
	Problem error
}

// Apply returns a copy of the surveyed model with the bones and weights of a rig's recipes. Nodes are appended, and
// the rest pose is the same. Errors are [*rig.Error].
func (s *Survey) Apply(m *neutral.Model, r *rig.Rig) (*neutral.Model, []Applied, error) {
	e := &edit{
		survey: s, source: m, nodes: slices.Clone(m.Skeleton.Nodes), world: slices.Clone(m.Skeleton.RestWorld()),
		claims: make([]claim, len(s.Points)),
	}
	result := *m
	result.Parts, result.Skins = slices.Clone(m.Parts), slices.Clone(m.Skins)
	applied := make([]Applied, len(r.AddBones))
	for i := range r.AddBones {
		recipe, done := &r.AddBones[i], &applied[i]
		if _, baked := m.Skeleton.Lookup(recipe.BoneNames()[0]); baked {
			done.FirstBone = -1 // this is an export, opened with the rig that made it
			continue
		}
		plan, err := s.Plan(recipe)
		if err != nil && !errors.Is(err, loose.ErrGone) {
			return nil, nil, r.ErrorAt(fmt.Sprintf("add_bones[%d].parent", i), err)
		}
		*done = Applied{Plan: plan, FirstBone: len(e.nodes), Problem: err}
		if !e.addBones(recipe, &plan) {
			return nil, nil, r.ErrorAt(fmt.Sprintf("add_bones[%d].parent", i),
				fmt.Errorf("%q has a scale of 0 at rest; hang the part from another bone", recipe.Parent))
		}
		for k := range plan.Weights {
			if w := &plan.Weights[k]; e.claims[w.Vertex].weights == nil {
				e.claims[w.Vertex] = claim{w, done}
			}
		}
	}
	if err := e.reskin(&result); err != nil {
		return nil, nil, r.ErrorAt("add_bones", err)
	}
	result.Skeleton = nil // so that the old bones keep their tails, whatever children they have gained
	if err := result.Finish(e.nodes); err != nil {
		return nil, nil, r.ErrorAt("add_bones", err)
	}
	result.Warnings = m.Warnings // nothing new can have been repaired
	return &result, applied, nil
}

// edit is a model that is being given bones.
type edit struct {
	survey *Survey
	source *neutral.Model
	nodes  []anim.Node
	world  []anim.Affine // of each node, at rest
	// claims has, for each vertex of the surface, the first recipe that moves it.
	claims []claim
}

type claim struct {
	weights *loose.Weights
	by      *Applied
}

// addBones appends a plan's chains. Each bone runs along its +Y, with +Z facing out.
func (e *edit) addBones(recipe *rig.BoneRecipe, plan *loose.Plan) bool {
	names := recipe.BoneNames()
	for _, joints := range plan.Chains {
		parent := plan.Parent
		for i, end := range joints[1:] {
			toParent, ok := e.world[parent].Inverse()
			if !ok {
				return false
			}
			along := toParent.Vector(end.Sub(joints[i]))
			y, out := along.Unit(), joints[0].Sub(plan.Center)
			if y == (anim.Vec3{}) {
				y = anim.Vec3{Y: 1}
			}
			z := toParent.Vector(out.Reject(anim.Vec3{Y: 1})).Unit().Reject(y)
			if i > 0 {
				z = anim.Between(anim.Vec3{Y: 1}, y).Rotate(anim.Vec3{Z: 1}) // no twist down the chain
			} else if z.Len() < 0.1 {
				z = y.Perpendicular()
			}
			z = z.Unit()
			rest := anim.IdentityTransform()
			rest.Translation, rest.Rotation = toParent.Point(joints[i]), anim.FromAxes(y.Cross(z), y, z)
			e.nodes = append(e.nodes, anim.Node{
				Name: names[0], Parent: parent, Rest: rest, Joint: true, Tail: anim.Vec3{Y: along.Len()},
			})
			e.world = append(e.world, e.world[parent].Mul(rest.Affine()))
			names, parent = names[1:], len(e.nodes)-1
		}
	}
	return true
}
