package check

import (
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/rig"
	"sinew/solver/tools/ikedit"
)

// rigRules each look for one kind of fault in a rig, with no motion.
var rigRules []func(s *subject) []Finding

// subject is a compiled rig under examination. Rules share it, and do not change it.
type subject struct {
	program  *solver.Program
	skeleton *anim.Skeleton
	rig      *rig.Rig
	steps    []solver.Step
	// onBone lists, for each node, the steps that it owns, in order.
	onBone [][]*solver.Step
	// asked holds the motions that were chosen by name.
	asked  []*solver.Motion
	hinges Hinges
}

func newSubject(p *solver.Program) *subject {
	s := &subject{program: p, skeleton: p.Skeleton(), rig: p.Rig(), steps: p.Steps(), onBone: make([][]*solver.Step, len(p.Skeleton().Nodes))}
	for i := range s.steps {
		step := &s.steps[i]
		s.onBone[step.Node] = append(s.onBone[step.Node], step)
	}
	return s
}

func (s *subject) constraint(step *solver.Step) rig.Constraint {
	return s.rig.Stacks[step.Stack].Constraints[step.Constraint]
}

func (s *subject) title(step *solver.Step) string { return rig.Title(s.constraint(step)) }

// name returns a node's label in quotes, for a message.
func (s *subject) name(node int) string { return fmt.Sprintf("%q", s.skeleton.Label(node)) }

// influence returns a step's influence, and whether that holds on every frame of every clip.
func (s *subject) influence(step *solver.Step) (value float64, steady bool) {
	c := s.constraint(step).Base()
	return c.Influence.At(step.Place), c.Influence.Property == "" && len(c.Clips) == 0
}

func (s *subject) alwaysFull(step *solver.Step) bool {
	value, steady := s.influence(step)
	return steady && value == 1
}

func (s *subject) alwaysOff(step *solver.Step) bool {
	value, steady := s.influence(step)
	return steady && value == 0
}

// finding starts a finding about a step.
func (s *subject) finding(code string, severity Severity, step *solver.Step, format string, args ...any) Finding {
	return Finding{
		Code: code, Severity: severity, Message: fmt.Sprintf(format, args...),
		Bone: s.skeleton.Label(step.Node), Node: step.Node, Stack: step.Stack, Constraint: step.Constraint,
	}
}

// placeOf returns a stand-in for the step of a constraint that may have none: on its stack's first bone.
func (s *subject) placeOf(stack, constraint int) (*solver.Step, bool) {
	step := &solver.Step{Stack: stack, Constraint: constraint}
	bones := s.rig.Stacks[stack].Bones
	if len(bones) > 0 {
		step.Node, _ = s.skeleton.Lookup(bones[0])
	}
	return step, len(bones) > 0
}

// eachStep gathers what a test finds on the steps that can have any effect. A constraint is
// reported once, on the first bone of its stack that fails.
func (s *subject) eachStep(test func(step *solver.Step) (Finding, bool)) []Finding {
	var found []Finding
	for i := range s.steps {
		step := &s.steps[i]
		reported := slices.ContainsFunc(found, func(f Finding) bool { return f.Stack == step.Stack && f.Constraint == step.Constraint })
		if reported || s.alwaysOff(step) {
			continue
		}
		if f, bad := test(step); bad {
			found = append(found, f)
		}
	}
	return found
}

// below lists the steps that follow one on its own bone.
func (s *subject) below(step *solver.Step) []*solver.Step {
	own := s.onBone[step.Node]
	return own[slices.Index(own, step)+1:]
}

func refTo(step *solver.Step) ikedit.Ref {
	return ikedit.Ref{Stack: step.Stack, Constraint: step.Constraint, Node: step.Node}
}

// constraintIn returns a step's constraint in a copy of the rig.
func constraintIn[C rig.Constraint](r *rig.Rig, step *solver.Step) C {
	return r.Stacks[step.Stack].Constraints[step.Constraint].(C)
}

// limitIK bounds one of a bone's angles for IK, in degrees.
func limitIK(b *rig.Bone, axis int, low, high float64) {
	use := [...]*bool{&b.UseIKLimitX, &b.UseIKLimitY, &b.UseIKLimitZ}
	least, most := [...]*float64{&b.IKMinX, &b.IKMinY, &b.IKMinZ}, [...]*float64{&b.IKMaxX, &b.IKMaxY, &b.IKMaxZ}
	*use[axis], *least[axis], *most[axis] = true, max(low, -180), min(high, 180)
}
