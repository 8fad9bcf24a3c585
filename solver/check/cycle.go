package check

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
)

const cycleCode = "cycle"

// compileAroundCycles mutes one constraint on each cycle, so that the rest of the rig can be checked.
func compileAroundCycles(model *solver.Program, r *rig.Rig) (*solver.Program, []Finding, error) {
	var found []Finding
	var paths [][]string
	for muted := r; ; {
		p, err := model.Recompile(muted)
		cycle, isCycle := errors.AsType[*solver.CycleError](err)
		if err != nil && !isCycle {
			return nil, nil, err
		}
		if err == nil {
			for i := range found {
				found[i].Node, _ = p.Skeleton().Lookup(found[i].Bone)
				found[i].remedies = rehangings(p.Skeleton(), r, paths[i])
			}
			return p, found, nil
		}
		muted = muted.Clone()
		c := muted.Stacks[cycle.Stack].Constraints[cycle.Constraint]
		c.Base().Enabled, paths = false, append(paths, cycle.Bones)
		found = append(found, Finding{
			Code: cycleCode, Severity: Error, Bone: cycle.Owner, Stack: cycle.Stack, Constraint: cycle.Constraint,
			Message: fmt.Sprintf("%s cannot be solved, because these bones wait for each other: %s. Pick a target "+
				"that the bone does not move, or read it in local space.",
				rig.Title(c), strings.Join(cycle.Bones, " → ")),
		})
	}
}

// rehangings are the remedies that hang a control on a cycle from higher up, where it is at rest.
func rehangings(s *anim.Skeleton, r *rig.Rig, path []string) []remedy {
	var remedies []remedy
	for i, control := range r.Controls {
		node, _ := s.Lookup(control.Name)
		if !slices.Contains(path, control.Name) {
			continue
		}
		for parent := s.Nodes[node].Parent; parent >= 0; {
			parent = s.Nodes[parent].Parent
			label, into, title := "", anim.IdentityAffine(), fmt.Sprintf("Leave %q in the world", control.Name)
			if parent >= 0 {
				into, _ = s.RestWorld()[parent].Inverse()
				label, title = s.Label(parent), fmt.Sprintf("Hang %q from %q", control.Name, s.Label(parent))
			}
			local := into.Mul(s.RestWorld()[node]).Decompose()
			remedies = append(remedies, remedy{title, func(context.Context, *solver.Program) (*rig.Rig, error) {
				edited := r.Clone()
				edited.Controls[i] = rig.Control{
					Name: control.Name, Parent: label, Translation: local.Translation,
					Rotation: rig.EulerDegrees(local.Rotation, anim.Vec3{}), Scale: local.Scale,
				}
				return edited, nil
			}})
		}
	}
	return remedies
}
