package physics

import "sinew/solver/anim"

// Center is the node that a chain is simulated relative to.
type Center struct {
	Position anim.Vec3
	Rotation anim.Quat
}

// followCenters carries each chain along with its center, so that it feels none of that motion.
func (s *springs) followCenters(in *Input) {
	for chain, now := range in.Centers {
		was, root := s.centers[chain], s.group.Centered[chain]
		if now == was {
			continue
		}
		s.centers[chain] = now
		turn := now.Rotation.Mul(was.Rotation.Inverse())
		for i := root; i < s.group.Bones[root].End; i++ {
			goal := s.masses[i].goal
			goal.Head = now.Position.Add(turn.Rotate(goal.Head.Sub(was.Position)))
			goal.Along, goal.Side = turn.Rotate(goal.Along), turn.Rotate(goal.Side)
			s.masses[i].carry(&goal)
		}
	}
}
