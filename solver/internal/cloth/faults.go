package cloth

import "sinew/solver/internal/physics"

// Swings reports whether any of the mesh's bones is long enough to simulate.
func (m *Mesh) Swings() bool { return len(m.bones) > 0 }

// Buried returns the share of the surface that lies, at rest, over a depth inside any shape but the floor, and the
// shape that holds the most of that. Nothing will push that share out, since it was modeled there.
func (p *Part) Buried(depth float64) (share float64, shape int) {
	obstacles, held := make([]physics.Obstacle, len(p.Shapes)), make([]int, len(p.Shapes))
	for i := range obstacles {
		obstacles[i] = physics.NewObstacle(&p.Shapes[i])
	}
	for _, s := range p.samples {
		holder, deepest := -1, -depth
		for i := range obstacles {
			if distance, _, _ := obstacles[i].Distance(s.rest); i != p.Floor && distance < deepest {
				holder, deepest = i, distance
			}
		}
		if holder < 0 {
			continue
		}
		share += 1 / float64(len(p.samples))
		held[holder]++
		if held[holder] > held[shape] {
			shape = holder
		}
	}
	return share, shape
}
