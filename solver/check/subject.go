package check

import (
	"fmt"
	"slices"
	"sync"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/iktools"
	"sinew/solver/rig"
)

// rigRules each look for one kind of fault in a rig, with no motion.
var rigRules []func(s *subject) []Finding

// subject is a compiled rig under examination. Rules share it, and do not change it.
type subject struct {
	program  *solver.Program
	skeleton *anim.Skeleton
	rig      *rig.Rig
	ops      []solver.Operation
	// onBone lists, for each node, the operations that it owns, in order.
	onBone [][]*solver.Operation
	// asked holds the motions that were chosen by name.
	asked    []*solver.Motion
	hinges   Hinges
	studies  *studies
	surfaces func() surfaces
}

func newSubject(p *solver.Program, known *studies) *subject {
	s := &subject{program: p, skeleton: p.Skeleton(), rig: p.Rig(), ops: p.Operations(), studies: known,
		onBone: make([][]*solver.Operation, len(p.Skeleton().Nodes))}
	for i := range s.ops {
		op := &s.ops[i]
		s.onBone[op.Node] = append(s.onBone[op.Node], op)
	}
	s.surfaces = sync.OnceValue(s.findSurfaces)
	return s
}

func (s *subject) constraint(op *solver.Operation) rig.Constraint {
	return s.rig.Stacks[op.Stack].Constraints[op.Constraint]
}

func (s *subject) title(op *solver.Operation) string { return rig.Title(s.constraint(op)) }

// name returns a node's label in quotes, for a message.
func (s *subject) name(node int) string { return fmt.Sprintf("%q", s.skeleton.Label(node)) }

// influence returns an operation's influence, and whether that holds on every frame of every clip.
func (s *subject) influence(op *solver.Operation) (value float64, steady bool) {
	c := s.constraint(op).Base()
	return c.Influence.At(op.Place), c.Influence.Property == "" && len(c.Clips) == 0
}

func (s *subject) alwaysFull(op *solver.Operation) bool {
	value, steady := s.influence(op)
	return steady && value == 1
}

func (s *subject) alwaysOff(op *solver.Operation) bool {
	value, steady := s.influence(op)
	return steady && value == 0
}

// finding starts a finding about an operation.
func (s *subject) finding(code string, severity Severity, op *solver.Operation, format string, args ...any) Finding {
	return Finding{
		Code: code, Severity: severity, Message: fmt.Sprintf(format, args...),
		Bone: s.skeleton.Label(op.Node), Node: op.Node, Stack: op.Stack, Constraint: op.Constraint,
	}
}

// placeOf returns a stand-in for the operation of a constraint that may have none: on its stack's first bone.
func (s *subject) placeOf(stack, constraint int) (*solver.Operation, bool) {
	op := &solver.Operation{Stack: stack, Constraint: constraint}
	bones := s.rig.Stacks[stack].Bones
	if len(bones) > 0 {
		op.Node, _ = s.skeleton.Lookup(bones[0])
	}
	return op, len(bones) > 0
}

// eachOperation gathers what a test finds on the operations that can have any effect. A constraint is
// reported once, on the first bone of its stack that fails.
func (s *subject) eachOperation(test func(op *solver.Operation) (Finding, bool)) []Finding {
	var found []Finding
	for i := range s.ops {
		op := &s.ops[i]
		reported := slices.ContainsFunc(found, func(f Finding) bool {
			return f.Stack == op.Stack && f.Constraint == op.Constraint
		})
		if reported || s.alwaysOff(op) {
			continue
		}
		if f, bad := test(op); bad {
			found = append(found, f)
		}
	}
	return found
}

// below lists the operations that follow one on its own bone.
func (s *subject) below(op *solver.Operation) []*solver.Operation {
	own := s.onBone[op.Node]
	return own[slices.Index(own, op)+1:]
}

func refTo(op *solver.Operation) iktools.Ref {
	return iktools.Ref{Stack: op.Stack, Constraint: op.Constraint, Node: op.Node}
}

// constraintIn returns an operation's constraint in a copy of the rig.
func constraintIn[C rig.Constraint](r *rig.Rig, op *solver.Operation) C {
	return r.Stacks[op.Stack].Constraints[op.Constraint].(C)
}

// limitIK bounds one of a bone's angles for IK, in degrees.
func limitIK(b *rig.Bone, axis int, low, high float64) {
	use := [...]*bool{&b.UseIKLimitX, &b.UseIKLimitY, &b.UseIKLimitZ}
	least, most := [...]*float64{&b.IKMinX, &b.IKMinY, &b.IKMinZ}, [...]*float64{&b.IKMaxX, &b.IKMaxY, &b.IKMaxZ}
	*use[axis], *least[axis], *most[axis] = true, max(low, -180), min(high, 180)
}
