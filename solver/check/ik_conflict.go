package check

import (
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

func init() {
	rigRules = append(rigRules, func(s *subject) []Finding { return s.eachStep(s.fightsIK) })
}

// fightsIK finds a copy or a limit on a joint that an ik bends.
func (s *subject) fightsIK(step *solver.Step) (Finding, bool) {
	c := s.constraint(step)
	category := rig.TypeOf(c).Category
	if category != rig.Copying && category != rig.Limiting || changes(c) == roll {
		return Finding{}, false
	}
	afterStep := false
	for i := range s.steps {
		reach := &s.steps[i]
		afterStep = afterStep || reach == step
		if reach.Limb == nil || s.alwaysOff(reach) || !slices.Contains(reach.Limb.Joints, step.Node) {
			continue
		}
		what, limb := s.title(step)+" on "+s.name(step.Node), s.name(reach.Node)
		var f Finding
		switch {
		case !afterStep:
			f = s.finding("ik-conflict", Warning, step, "%s comes after the IK of %s, so it pulls the limb off its target.", what, limb)
			f.Cause, f.remedies = "after", []remedy{s.intoIKLimits(step), moving("Move "+s.title(step)+" above the IK", step, reach)}
		case changes(c)&rotation == 0:
			continue
		case category == rig.Limiting:
			f = s.finding("ik-conflict", Warning, step, "%s comes before the IK of %s, which then turns the bone past it. Only the bone's IK limits hold.", what, limb)
			f.Cause, f.remedies = "before", []remedy{s.intoIKLimits(step)}
		case s.alwaysFull(reach): // under a switch, the copy is the FK pose
			f = s.finding("ik-conflict", Note, step, "%s comes before the IK of %s, so it only shapes the pose that IK starts from.", what, limb)
			f.Cause = "before"
		default:
			continue
		}
		return f, true
	}
	return Finding{}, false
}

// intoIKLimits replaces a local limit_rotation with the same limits on its bones, which IK keeps to.
func (s *subject) intoIKLimits(step *solver.Step) remedy {
	return editing("Turn "+s.title(step)+" into IK limits", func(r *rig.Rig) bool {
		c, ok := s.constraint(step).(*rig.LimitRotation)
		if !ok || c.OwnerSpace != "local" || c.EulerOrder != "auto" && c.EulerOrder != "xyz" {
			return false
		}
		for i := range s.steps {
			own := &s.steps[i]
			if s.constraint(own) != s.constraint(step) {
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
					limitIK(r.BoneSettings(s.skeleton, own.Node), axis, bounds[0].At(own.Place), bounds[1].At(own.Place))
				}
			}
		}
		stack := &r.Stacks[step.Stack]
		stack.Constraints = slices.Delete(stack.Constraints, step.Constraint, step.Constraint+1)
		return true
	})
}

// isBent reports whether some ik turns a node.
func (s *subject) isBent(node int) bool {
	return slices.ContainsFunc(s.steps, func(step solver.Step) bool { return step.Limb != nil && slices.Contains(step.Limb.Joints, node) })
}
