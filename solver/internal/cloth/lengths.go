package cloth

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
)

// row is one bone's equation in keepLengths.
type row struct {
	direction                  anim.Vec3
	diagonal, coupling, excess float64
	// tension is that of the bone below.
	tension float64
}

// findWaves sorts the bones into runs of strands that share no particle, each by how far down its strand a bone is.
func (m *Mesh) findWaves() {
	rank := make([]int, len(m.bones))
	for i, b := range m.bones {
		if b.continues {
			rank[i] = rank[i-1] + 1
		} else if i == 0 || b.parent >= 0 {
			m.waves = append(m.waves, nil)
		}
		m.waves[len(m.waves)-1] = append(m.waves[len(m.waves)-1], i)
	}
	for _, wave := range m.waves {
		slices.SortStableFunc(wave, func(a, b int) int { return cmp.Compare(rank[a], rank[b]) })
	}
}

// keepLengths moves the particles the least that gives every bone its length. Each strand is a tridiagonal system,
// solved directly, so a long chain is as taut as a short one. Those of a wave take turns, so that their sums overlap.
func (s *simulator) keepLengths() {
	for _, wave := range s.waves {
		s.measureRows(wave)
		for _, i := range wave {
			if !s.bones[i].continues {
				continue
			}
			above, row := &s.rows[i-1], &s.rows[i]
			above.coupling = -above.direction.Dot(row.direction) / s.bones[i-1].mass
			factor := above.coupling / above.diagonal
			row.diagonal, row.excess = row.diagonal-factor*above.coupling, row.excess-factor*above.excess
		}
		for k := len(wave) - 1; k >= 0; k-- {
			i := wave[k]
			b, row, p := &s.bones[i], &s.rows[i], &s.particles[i]
			tension := (row.excess - row.coupling*row.tension) / row.diagonal
			p.position = p.position.AddScaled(row.direction, -tension/b.mass)
			if b.continues {
				s.rows[i-1].tension = tension
			}
			if b.parent >= 0 {
				above := &s.particles[b.parent]
				above.position = above.position.AddScaled(row.direction, tension/s.bones[b.parent].mass)
			}
		}
	}
}

func (s *simulator) measureRows(bones []int) {
	for _, i := range bones {
		p, row := &s.particles[i], &s.rows[i]
		span := p.position.Sub(s.head(i))
		length := span.Len()
		if length > 0 {
			row.direction = span.Scale(1 / length)
		} else {
			row.direction = p.direction
		}
		row.excess, row.diagonal, row.coupling, row.tension = length-p.length, s.bones[i].mobility, 0, 0
	}
}
