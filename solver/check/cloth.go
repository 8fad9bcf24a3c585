package check

import (
	"fmt"
	"math"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/inspect"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, faultyCloths)
	motionRules = append(motionRules, watchClothScales)
}

// buriedShare of a cloth may start deep inside colliders, as the roots of hair do, without a finding.
const buriedShare = 1.0 / 3

// faultyCloths finds the cloth that cannot move, or cannot keep out of the body, before any clip plays.
func faultyCloths(s *subject) (found []Finding) {
	for _, cloth := range s.program.Cloths() {
		ops := s.operationsOf(cloth.Stack, cloth.Constraint)
		if !slices.ContainsFunc(ops, func(op *solver.Operation) bool { return !s.alwaysOff(op) }) {
			continue
		}
		switch op, flat := ops[0], s.flattened(ops, s.skeleton.RestWorld()); {
		case flat != nil:
			f := s.finding("degenerate-cloth", Warning, flat, "%s has a scale of 0 in the rest pose, so the cloth %s "+
				"has no shape to keep there. Give it a scale in the model, and hide it with keys instead.",
				s.name(flat.Node), s.partName(op))
			f.Cause = "zero-scale"
			found = append(found, f)
		case !cloth.Swings:
			f := s.finding("degenerate-cloth", Warning, op, "The cloth %s does nothing, because none of its bones is "+
				"a millimetre long. Give them tails.", s.partName(op))
			f.Cause = "no-length"
			found = append(found, f)
		case cloth.Buried > buriedShare:
			found = append(found, s.buriedCloth(op, &cloth))
		case cloth.Colliders == 0 && s.constraint(op).(*rig.Cloth).Collide:
			found = append(found, s.unguardedCloth(op))
		}
	}
	return found
}

func (s *subject) operationsOf(stack, constraint int) (ops []*solver.Operation) {
	for i := range s.ops {
		if op := &s.ops[i]; op.Stack == stack && op.Constraint == constraint {
			ops = append(ops, op)
		}
	}
	return ops
}

// flattened returns the first operation whose bone is scaled to nothing along some axis, or nil.
func (s *subject) flattened(ops []*solver.Operation, world []anim.Affine) *solver.Operation {
	for _, op := range ops {
		// Against the rest pose's largest axis, since a file's units can put any scale on its bones.
		now, rest := world[op.Node].Scale(), s.skeleton.RestWorld()[op.Node].Scale()
		if min(math.Abs(now.X), math.Abs(now.Y), math.Abs(now.Z)) <= 1e-4*rest.Len() {
			return op
		}
	}
	return nil
}

func (s *subject) buriedCloth(op *solver.Operation, cloth *inspect.Cloth) Finding {
	collider := fmt.Sprintf("collider %d", cloth.BuriedIn+1)
	if name := s.rig.Colliders[cloth.BuriedIn].Name; name != "" {
		collider = fmt.Sprintf("the collider %q", name)
	}
	return s.finding("buried-cloth", Warning, op, "%.0f%% of the cloth %s starts over %g cm on the wrong side of "+
		"colliders, most of it of %s. What is modelled there is never pushed out. Resize or move the collider.",
		100*cloth.Buried, s.partName(op), 100*inspect.BuriedDepth, collider)
}

func (s *subject) unguardedCloth(op *solver.Operation) Finding {
	severity := Warning
	if len(s.program.Body().Legs) == 0 { // a flag or a curtain may have no body to keep out of
		severity = Note
	}
	f := s.finding("no-colliders", severity, op,
		"The cloth %s has no colliders to keep out of, so it will pass through the body.", s.partName(op))
	f.remedies = []remedy{s.fittingColliders(op)}
	return f
}

// watchClothScales notes where a clip scales cloth to nothing, which is also how games hide a part.
func watchClothScales(t *motionCheck) {
	for i, stack := range t.rig.Stacks {
		ops := t.operationsOf(i, slices.IndexFunc(stack.Constraints, isLiveCloth))
		if len(ops) == 0 || t.flattened(ops, t.skeleton.RestWorld()) != nil {
			continue
		}
		var flat *solver.Operation
		t.watch(nil, func() float64 {
			flat = t.flattened(ops, t.tracer.World())
			if flat == nil {
				return 0
			}
			return 1
		}, func() Finding {
			f := t.finding("degenerate-cloth", Note, flat, "%s is scaled to nothing, so the cloth %s has no surface "+
				"there to keep out of the body.", t.name(flat.Node), t.partName(flat))
			f.Cause = "zero-scale"
			return f
		})
	}
}

func isLiveCloth(c rig.Constraint) bool {
	_, is := c.(*rig.Cloth)
	return is && c.Base().Enabled
}
