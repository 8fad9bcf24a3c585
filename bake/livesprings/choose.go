// Package livesprings hands a rig's springs and cloth to VRM's spring runtime, which a game steps as it plays.
//
// [Choose] says which constraints are left out of the bake. [Selection.Fit] then lays their bones out as the runtime's
// joints, finds the numbers with which it moves most as Sinew does, and measures the gap that remains.
package livesprings

import (
	"cmp"
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/anim"
	"sinew/solver/anim/clipedit"
	"sinew/solver/rig"
	"sinew/solver/vrm"
)

// Selection is the simulations of a rig that go live.
type Selection struct {
	// Baked is the rig with those muted.
	Baked    *rig.Rig
	Warnings []string

	program *solver.Program
	clips   []*anim.Clip
	// legacy is set for VRM 0.x. There a spring is a whole tree with one set of numbers, and colliders are spheres.
	legacy bool
	live   []solver.Operation
}

// Choose takes every spring and cloth of a program, but for the stacks of some bones that are to stay baked, and those
// that the file could not hold without losing motion. The clips are the model's, and its avatar may be nil.
func Choose(program *solver.Program, clips []*anim.Clip, avatar *vrm.Avatar, keepBaked []string) (*Selection, error) {
	s := &Selection{program: program, clips: clips, legacy: avatar != nil && avatar.Version == 0}
	for _, op := range program.Operations() {
		if rig.SimulationOf(s.constraint(&op)) != nil {
			s.live = append(s.live, op)
		}
	}
	all := slices.Clone(s.live)
	for _, name := range keepBaked {
		node, err := program.Skeleton().Find(name)
		if err != nil {
			return nil, fmt.Errorf("cannot keep a stack baked: %w", err)
		}
		at := slices.IndexFunc(all, func(op solver.Operation) bool { return op.Node == node })
		if at < 0 {
			s.Warnings = append(s.Warnings, fmt.Sprintf("%q has no spring or cloth to keep baked", name))
			continue
		}
		s.drop(all[at].Stack)
	}
	onControl := func(op solver.Operation) bool { return program.IsControl(op.Node) }
	for slices.ContainsFunc(s.live, onControl) {
		s.leaveBaked(s.live[slices.IndexFunc(s.live, onControl)].Stack, "it swings a control, which is not exported")
	}
	return s, s.settle()
}

// settle leaves baked whatever depends on a stack that stays baked.
func (s *Selection) settle() error {
	for count := -1; count != len(s.live); {
		count = len(s.live)
		s.keepLeaders()
		if s.legacy {
			if err := s.keepKeysInTrees(); err != nil {
				return err
			}
		}
	}
	s.Baked = s.muted()
	return nil
}

// keepLeaders leaves baked the stacks that a baked bone follows, as a deform bone follows its control.
func (s *Selection) keepLeaders() {
	skeleton := s.program.Skeleton()
	for _, follower := range s.program.Operations() {
		if slices.ContainsFunc(s.live, func(op solver.Operation) bool { return op.Node == follower.Node }) {
			continue
		}
		for _, target := range slices.Concat(follower.Targets, follower.LocalTargets) {
			at := slices.IndexFunc(s.live, func(op solver.Operation) bool {
				carried := slices.Contains(follower.Targets, target) && skeleton.Below(target, op.Node)
				return op.Node == target || carried && !skeleton.Below(follower.Node, op.Node)
			})
			if at >= 0 && !follower.Simulated {
				s.leaveBaked(s.live[at].Stack, fmt.Sprintf("%q follows it, by a constraint that a game does not have",
					skeleton.Label(follower.Node)))
			}
		}
	}
}

// Narrow leaves baked the stacks that would not move their skin in an export, which has removed one of their bones
// or hung what was below it elsewhere. It reports whether there were any, so that the export must be made again.
func (s *Selection) Narrow(m *Model) (bool, error) {
	source, count := s.program.Skeleton(), len(s.live)
	for _, op := range slices.Clone(s.live) {
		for node, exported := range m.Numbers {
			n, joint := &source.Nodes[node], m.Numbers[op.Node]
			moved := exported >= 0 && (n.Mesh || n.Skin.Weight > 0) && source.Below(node, op.Node)
			if moved && (joint < 0 || !m.Skeleton.Below(exported, joint)) {
				s.leaveBaked(op.Stack,
					fmt.Sprintf("%q does not hang from it in the exported skeleton", source.Label(node)))
			}
		}
	}
	if len(s.live) == count {
		return false, nil
	}
	return true, s.settle()
}

func (s *Selection) constraint(op *solver.Operation) rig.Constraint {
	return s.program.Rig().Stacks[op.Stack].Constraints[op.Constraint]
}

func (s *Selection) muted() *rig.Rig {
	r := s.program.Rig().Clone()
	for _, op := range s.live {
		r.Stacks[op.Stack].Constraints[op.Constraint].Base().Enabled = false
	}
	return r
}

// drop takes a stack out of the selection, and reports whether it was there.
func (s *Selection) drop(stack int) bool {
	count := len(s.live)
	s.live = slices.DeleteFunc(s.live, func(op solver.Operation) bool { return op.Stack == stack })
	return len(s.live) < count
}

// leaveBaked drops a stack, and says why.
func (s *Selection) leaveBaked(stack int, why string) {
	if s.drop(stack) {
		s.Warnings = append(s.Warnings, fmt.Sprintf("%q stays baked: %s", s.stackName(stack), why))
	}
}

func (s *Selection) stackName(index int) string {
	stack := &s.program.Rig().Stacks[index]
	return cmp.Or(stack.Name, stack.Bones[0])
}

// keepKeysInTrees leaves baked the stacks that have a moving bone below one of theirs.
func (s *Selection) keepKeysInTrees() error {
	skeleton := s.program.Skeleton()
	for {
		rest, err := s.program.Recompile(s.muted())
		if err != nil {
			return err
		}
		moving := slices.Concat(rest.Driven(), anim.BakedNodes(s.clips), s.heeded(turnedNodes(skeleton, s.clips)))
		at := slices.IndexFunc(s.live, func(op solver.Operation) bool {
			return slices.ContainsFunc(moving, func(node int) bool { return skeleton.Below(node, op.Node) })
		})
		if at < 0 {
			return nil
		}
		s.leaveBaked(s.live[at].Stack, fmt.Sprintf("a VRM 0.x spring overrides all keys below its root, "+
			"and there are some below %q", skeleton.Label(s.live[at].Node)))
	}
}

// heeded drops the nodes whose keys a live simulation ignores.
func (s *Selection) heeded(nodes []int) []int {
	return slices.DeleteFunc(nodes, func(node int) bool {
		return slices.ContainsFunc(s.live, func(op solver.Operation) bool {
			return op.Node == node && rig.SimulationOf(s.constraint(&op)).IgnoreKeys
		})
	})
}

// turnedNodes lists the nodes that some clip visibly turns from rest.
func turnedNodes(s *anim.Skeleton, clips []*anim.Clip) (nodes []int) {
	const unseen = 0.25 * rig.Degree
	for _, clip := range clips {
		for i := range clip.Tracks {
			t := &clip.Tracks[i]
			if t.Path == anim.Rotation && !slices.Contains(nodes, t.Node) &&
				!clipedit.StaysNear(t, s.Nodes[t.Node].Rest.Rotation, unseen) {
				nodes = append(nodes, t.Node)
			}
		}
	}
	return nodes
}
