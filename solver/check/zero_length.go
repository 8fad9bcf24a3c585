package check

import (
	"fmt"
	"slices"

	"sinew/solver"
	"sinew/solver/rig"
)

func init() { rigRules = append(rigRules, zeroLengths) }

// zeroLengths warns of each bone with no length that a constraint has to point, and notes the rest together.
func zeroLengths(s *subject) []Finding {
	var found []Finding
	var unused []int
	for _, node := range s.skeleton.Order() {
		if !s.hasNoLength(node) {
			continue
		}
		if op := s.pointer(node); op != nil {
			outcome := "has to guess which way it points"
			if isLiveCloth(s.constraint(op)) {
				outcome = "has nothing there to swing"
			}
			f := s.finding("zero-length-bone", Warning, op, "%s has no length, because its child starts where it "+
				"does, so %s %s. Give it a tail, or leave it out.", s.name(node), s.title(op), outcome)
			f.Node, f.Bone = node, s.skeleton.Label(node)
			found = append(found, f)
		} else if parent := s.skeleton.Nodes[node].Parent; s.skeleton.Nodes[node].Joint && parent >= 0 &&
			s.skeleton.Nodes[parent].Joint {
			unused = append(unused, node) // a root often shares its place with the first bone of the body
		}
	}
	if len(unused) == 0 {
		return found
	}
	which := s.name(unused[0]) + " has"
	if len(unused) > 1 {
		which = fmt.Sprintf("%s and %d more bones have", s.name(unused[0]), len(unused)-1)
	}
	return append(found,
		s.finding("zero-length-bone", Note, &solver.Operation{Stack: -1, Constraint: -1, Node: unused[0]},
			"%s no length, because a child starts where its parent does. IK, tracking and retargeting cannot "+
				"tell which "+
				"way such a bone points.", which))
}

func (s *subject) hasNoLength(node int) bool {
	rest, children := s.skeleton.RestWorld(), s.skeleton.Children(node)
	children = slices.DeleteFunc(slices.Clone(children), func(child int) bool { return !s.skeleton.Nodes[child].Joint })
	hasTail := slices.ContainsFunc(s.rig.Bones, func(b rig.Bone) bool {
		found, _ := s.skeleton.Lookup(b.Name)
		return found == node && b.Tail.Len() > 0
	})
	return len(children) == 1 && !hasTail && rest[node].T.Dist(rest[children[0]].T) < 1e-5*s.skeleton.Size()
}

// pointer returns an operation that depends on which way a node points, or nil.
func (s *subject) pointer(node int) *solver.Operation {
	for i := range s.ops {
		op := &s.ops[i]
		category := rig.TypeOf(s.constraint(op)).Category
		if op.Limb != nil && slices.Contains(op.Limb.Joints, node) ||
			op.Limb == nil && op.Node == node && (category == rig.Tracking || category == rig.FollowThrough) {
			return op
		}
	}
	return nil
}
