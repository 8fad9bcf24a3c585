package check

import (
	"context"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
	"sinew/solver/tools/preset"
)

// sinkingRemedies lists what might keep a part out of the body, the smallest change first.
func (s *subject) sinkingRemedies(op *solver.Operation) []remedy {
	remedies := []remedy{s.fittingColliders(op)}
	switch c := s.constraint(op).(type) {
	case *rig.Spring, *rig.VRMSpring:
		remedies = append(remedies, s.withFittedColliders("Turn the spring into cloth", op,
			func(r *rig.Rig, character preset.Character) (*rig.Rig, error) {
				return preset.SpringToCloth(r, character, op.Stack)
			}))
	case *rig.Cloth:
		if c.Thickness.Property != "" {
			break
		}
		usual := rig.Default[rig.Cloth]().Thickness.Value
		thickest := max(c.Thickness.At(rig.Place{}), c.Thickness.At(rig.Place{Position: 1}), usual/2)
		for _, times := range []float64{2, 3} {
			thickness := rig.Round(times*thickest, 3)
			remedies = append(remedies, s.withFittedColliders(fmt.Sprintf("Thicken the cloth to %g m", thickness), op,
				func(r *rig.Rig, _ preset.Character) (*rig.Rig, error) {
					constraintIn[*rig.Cloth](r, op).Thickness = rig.Constant(thickness)
					return r, nil
				}))
		}
	}
	return remedies
}

func (s *subject) fittingColliders(op *solver.Operation) remedy {
	return s.withFittedColliders("Fit colliders to the body", op,
		func(r *rig.Rig, _ preset.Character) (*rig.Rig, error) { return r, nil })
}

// withFittedColliders is the remedy that fits colliders to the body, changes that rig, unless that gives nil, and
// has the part feel them.
func (s *subject) withFittedColliders(
	title string, op *solver.Operation, change func(*rig.Rig, preset.Character) (*rig.Rig, error),
) remedy {
	return remedy{title, func(_ context.Context, p *solver.Program) (*rig.Rig, error) {
		character := preset.Character{Skeleton: p.Skeleton(), Body: p.Body()}
		r, err := change(s.studies.fittedRig(p), character)
		if r == nil {
			return nil, err
		}
		first := p.Rig().Stacks[op.Stack].Bones[0] // the stack may have moved up, if controls went with its spring
		for _, stack := range r.Stacks {
			if slices.Contains(stack.Bones, first) {
				feelFitted(r, stack.Constraints)
			}
		}
		if r.Equal(p.Rig()) {
			return nil, nil
		}
		return r, nil
	}}
}

// feelFitted has some constraints feel the fitted colliders, as well as those that they feel already.
func feelFitted(r *rig.Rig, constraints []rig.Constraint) {
	for _, constraint := range constraints {
		choice, collides := rig.CollidersOf(constraint)
		if !collides || choice.All() {
			continue
		}
		var names []string
		if *choice.Collide {
			names = *choice.Only
		}
		for _, collider := range r.Colliders {
			if collider.Fitted && collider.Name != "" && !slices.Contains(names, collider.Name) {
				names = append(names, collider.Name)
			}
		}
		choice.Set(names)
	}
}
