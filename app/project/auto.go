package project

import (
	"fmt"
	"math"
	"slices"

	"sinew/assets"
	"sinew/assets/spec"
	"sinew/solver/rig"
	"sinew/solver/suggest"
	"sinew/solver/tools/autorig"
	"sinew/solver/tools/loose"
	"sinew/solver/tools/preset"
)

// AutoOptions says how far an automatic set-up goes.
type AutoOptions struct {
	// KeepSkeleton adds no bones.
	KeepSkeleton bool
	// Accept names the doubtful parts that get bones too.
	Accept []string
	// Presets replaces the presets of some parts.
	Presets []preset.Choice
}

// SetUp is the result of an automatic set-up.
type SetUp struct {
	Rig *rig.Rig
	// Model has the bones of Rig.
	Model *assets.Model
	preset.Report
	// Boned lists the parts that were given bones, and Offered those that were too doubtful.
	Boned, Offered []loose.Part
}

// Auto gives a rig what it lacks: bones for the loose parts that have none, within the budget of its export
// profile, then a stack for everything that hangs loose, and colliders.
func Auto(m *assets.Model, r *rig.Rig, options AutoOptions) (SetUp, error) {
	s, bones := SetUp{Rig: r.Clone(), Model: m}, bonesOf(m, r.Body)
	if spec.Of(m) == nil && !options.KeepSkeleton {
		if err := s.addBones(bones, options.Accept); err != nil {
			return SetUp{}, err
		}
	}
	skeleton := s.Model.Skeleton
	body, _ := r.Body.Correct(skeleton, autorig.Body(skeleton, m.VRM))
	var err error
	model := autorig.Model{Skeleton: skeleton, Clips: m.Clips, VRM: m.VRM}
	s.Rig, s.Report, err = autorig.Build(s.Rig, model, body, options.Presets...)
	if err != nil {
		return SetUp{}, err
	}
	for _, added := range s.Stacks {
		Restrain(s.Model, s.Rig, added.Stack)
	}
	return s, nil
}

// Restrain keeps a new stack's cloth from flying up, if it is on a skirt that must not. The legs can still lift it,
// so the rig must have its colliders. A limit that its preset gave it stays.
func Restrain(m *assets.Model, r *rig.Rig, stack int) {
	cloth := unlimitedCloth(r.Stacks[stack])
	at := slices.IndexFunc(r.AddBones, func(b rig.BoneRecipe) bool { return b.Makes(r.Stacks[stack].Bones[0]) })
	if cloth == nil || at < 0 {
		return
	}
	survey := SurveyOf(m, r)
	degrees, limited := survey.SwingLimit(&r.AddBones[at])
	if !limited {
		return
	}
	cloth.Limit = rig.Constant(degrees)
	for _, collider := range r.Colliders {
		// Hands swing at the height of such a hem, and would press it through the thigh.
		if collider.Name != "" && !survey.IsOnArm(collider.Bone) && !slices.Contains(cloth.Colliders, collider.Name) {
			cloth.Colliders = append(cloth.Colliders, collider.Name)
		}
	}
}

func unlimitedCloth(stack rig.Stack) *rig.Cloth {
	for _, constraint := range stack.Constraints {
		if cloth, ok := constraint.(*rig.Cloth); ok && rig.Same(cloth.Limit, rig.Default[rig.Cloth]().Limit) {
			return cloth
		}
	}
	return nil
}

func (s *SetUp) addBones(bones *addedBones, accept []string) (err error) {
	parts := bones.survey().Find(s.Rig)
	var names []string
	for i := range parts {
		names = append(names, parts[i].Recipe.Name)
		if slices.Contains(accept, parts[i].Recipe.Name) {
			parts[i].Doubt = ""
		}
	}
	for _, name := range accept {
		if !slices.Contains(names, name) && s.Rig.Recipe(name) == nil {
			return fmt.Errorf("no loose part %q was found; %s", name, suggest.Hint(name, names))
		}
	}
	loose.FitBudget(parts, SpareBones(s.Model, s.Rig))
	for _, part := range parts {
		if part.Doubt != "" {
			s.Offered = append(s.Offered, part)
			continue
		}
		s.Boned, s.Rig.AddBones = append(s.Boned, part), append(s.Rig.AddBones, part.Recipe)
	}
	if len(s.Rig.AddBones) > 0 {
		s.Model, err = bones.apply(s.Model, s.Rig)
	}
	return err
}

// SpareBones returns how many more bones a model may have under a rig's export profile.
func SpareBones(m *assets.Model, r *rig.Rig) int {
	spare := r.Export.BoneBudget()
	if spare == 0 {
		return math.MaxInt
	}
	for _, node := range m.Skeleton.Nodes {
		if node.Joint {
			spare--
		}
	}
	return max(spare, 0)
}
