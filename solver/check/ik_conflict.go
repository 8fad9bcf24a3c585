package check

import (
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding { return s.eachOperation(s.fightsIK) })
}

// fightsIK finds a copy or a limit on a joint that an ik bends.
func (s *subject) fightsIK(op *solver.Operation) (Finding, bool) {
	c := s.constraint(op)
	category := rig.TypeOf(c).Category
	if category != rig.Copying && category != rig.Limiting || changes(c) == roll {
		return Finding{}, false
	}
	afterOperation := false
	for i := range s.ops {
		reach := &s.ops[i]
		afterOperation = afterOperation || reach == op
		if reach.Limb == nil || s.alwaysOff(reach) || !slices.Contains(reach.Limb.Joints, op.Node) {
			continue
		}
		what, limb := s.title(op)+" on "+s.name(op.Node), s.name(reach.Node)
		var f Finding
		switch {
		case !afterOperation:
			f = s.finding("ik-conflict", Warning, op,
				"%s comes after the IK of %s, so it pulls the limb off its target.", what, limb)
			f.Cause, f.remedies = "after",
				[]remedy{s.intoIKLimits(op), moving("Move "+s.title(op)+" above the IK", op, reach)}
		case changes(c)&rotation == 0:
			continue
		case category == rig.Limiting:
			f = s.finding("ik-conflict", Warning, op,
				"%s comes before the IK of %s, which then turns the bone past it. "+
					"Only the bone's IK limits hold.", what, limb)
			f.Cause, f.remedies = "before", []remedy{s.intoIKLimits(op)}
		case s.alwaysFull(reach): // under a switch, the copy is the FK pose
			f = s.finding("ik-conflict", Note, op,
				"%s comes before the IK of %s, so it only shapes the pose that IK starts from.", what, limb)
			f.Cause = "before"
		default:
			continue
		}
		return f, true
	}
	return Finding{}, false
}

// intoIKLimits replaces a local limit_rotation with the same limits on its bones, which IK keeps to.
func (s *subject) intoIKLimits(op *solver.Operation) remedy {
	return editing("Turn "+s.title(op)+" into IK limits", func(r *rig.Rig) bool {
		c, ok := s.constraint(op).(*rig.LimitRotation)
		if !ok || c.OwnerSpace != "local" || c.EulerOrder != "auto" && c.EulerOrder != "xyz" {
			return false
		}
		for i := range s.ops {
			own := &s.ops[i]
			if s.constraint(own) != s.constraint(op) {
				continue
			}
			if !s.alwaysFull(own) || !s.isBent(own.Node) {
				return false
			}
			for axis, bounds := range [][2]*rig.Number{{&c.MinX, &c.MaxX}, {&c.MinY, &c.MaxY}, {&c.MinZ, &c.MaxZ}} {
				if bounds[0].Property+bounds[1].Property != "" {
					return false
				}
				if [...]bool{c.UseLimitX, c.UseLimitY, c.UseLimitZ}[axis] {
					limitIK(r.BoneSettings(s.skeleton, own.Node), axis, bounds[0].At(own.Place),
						bounds[1].At(own.Place))
				}
			}
		}
		stack := &r.Stacks[op.Stack]
		stack.Constraints = slices.Delete(stack.Constraints, op.Constraint, op.Constraint+1)
		return true
	})
}

// isBent reports whether some ik turns a node.
func (s *subject) isBent(node int) bool {
	return slices.ContainsFunc(s.ops, func(op solver.Operation) bool {
		return op.Limb != nil && slices.Contains(op.Limb.Joints, node)
	})
}
