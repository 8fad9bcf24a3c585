package cloth

import (
	"cmp"
	"maps"
	"math"
	"slices"
)

// tie holds together the tails of two bones of neighboring strands.
type tie struct{ a, b int }

// findTies ties the strands that the surface runs between, and those that are linked by hand.
func (m *Mesh) findTies(p *patch, links [][2]int) {
	border := map[[2]int]float64{} // how much edge joins two strands
	for _, t := range p.triangles {
		for k, from := range t {
			to := t[(k+1)%3]
			if min(p.shares[from], p.shares[to]) < leastShare {
				continue
			}
			a, b := p.owners[from], p.owners[to]
			if m.bones[a].strand != m.bones[b].strand && m.bones[a].parent != b && m.bones[b].parent != a {
				border[m.strandPair(a, b)] += p.rest[from].Dist(p.rest[to])
			}
		}
	}
	for _, link := range links {
		a := slices.IndexFunc(m.bones, func(b bone) bool { return b.slot == link[0] })
		b := slices.IndexFunc(m.bones, func(b bone) bool { return b.slot == link[1] })
		if a >= 0 && b >= 0 && m.bones[a].strand != m.bones[b].strand {
			border[m.strandPair(a, b)] = math.Inf(1)
		}
	}
	// A strand of a sheet has two sides, so it keeps its two longest borders.
	pairs := slices.SortedFunc(maps.Keys(border), func(a, b [2]int) int {
		return cmp.Or(cmp.Compare(border[b], border[a]), slices.Compare(a[:], b[:]))
	})
	sides := make([]int, m.bones[len(m.bones)-1].strand+1)
	pairs = slices.DeleteFunc(pairs, func(pair [2]int) bool {
		if sides[pair[0]] == 2 || sides[pair[1]] == 2 {
			return true
		}
		sides[pair[0]]++
		sides[pair[1]]++
		return false
	})
	// Borders that are equal but for rounding must not decide the order of solving.
	slices.SortFunc(pairs, func(a, b [2]int) int { return slices.Compare(a[:], b[:]) })
	for _, pair := range pairs {
		m.sew(pair[0], pair[1])
		m.sew(pair[1], pair[0])
	}
}

func (m *Mesh) strandPair(a, b int) [2]int {
	return [2]int{m.bones[min(a, b)].strand, m.bones[max(a, b)].strand}
}

// strand returns the range of a strand's bones.
func (m *Mesh) strand(number int) (first, end int) {
	byStrand := func(b bone, number int) int { return cmp.Compare(b.strand, number) }
	first, _ = slices.BinarySearchFunc(m.bones, number, byStrand)
	end, _ = slices.BinarySearchFunc(m.bones, number+1, byStrand)
	return first, end
}

// sew ties each bone of one strand to the bone of another that is as far down.
func (m *Mesh) sew(own, other int) {
	first, end := m.strand(own)
	from, to := m.strand(other)
	for i := first; i < end; i++ {
		b, nearest := &m.bones[i], from
		apart := func(j int) float64 { return math.Abs(m.bones[j].reach/m.bones[j].chain - b.reach/b.chain) }
		for j := from; j < to; j++ {
			if apart(j) < apart(nearest)-1e-6 {
				nearest = j
			}
		}
		if b.left == i {
			b.left = nearest
		} else {
			b.right = nearest
		}
		if s := (tie{min(i, nearest), max(i, nearest)}); own < other || !slices.Contains(m.ties, s) {
			m.ties = append(m.ties, s)
		}
	}
}

// tightenTies keeps neighbors from gathering into nothing, or parting by more than the cloth stretches.
func (s *simulator) tightenTies() {
	const gathered = 0.45
	for i, tie := range s.ties {
		a, b := &s.particles[tie.a], &s.particles[tie.b]
		apart := b.position.Sub(a.position)
		length, wanted := apart.Len(), s.tieLengths[i]
		excess := length - min(max(length, gathered*wanted), (1+s.tuned[tie.a].Stretch)*wanted)
		if excess == 0 || length == 0 {
			continue
		}
		share := s.bones[tie.b].mass / (s.bones[tie.a].mass + s.bones[tie.b].mass)
		a.position = a.position.AddScaled(apart, share*excess/length)
		b.position = b.position.AddScaled(apart, (share-1)*excess/length)
	}
}
