package loose

import (
	"slices"

	"sinew/solver/anim"
	"sinew/solver/trimesh"
)

// Distances of trim from its cloth, in sizes of the character.
const (
	trimTouches = 0.008
	trimReaches = 0.05
	// buckleSize is that of an island that is too small to bend.
	buckleSize = 0.05
)

// addTrim gives buckles, pockets, linings and borders the weights of the cloth under them. Trim is an island that
// lies on the part, is not flesh, and followed the same bones as the part did.
func (p *placed) addTrim(plan *Plan) {
	weights := make([]int32, len(p.Points)) // one more than each vertex's index in the plan
	own, region := make([]bool, len(p.Islands)), make([]int32, len(plan.Weights))
	for i, w := range plan.Weights {
		weights[w.Vertex], own[p.Island[w.Vertex]], region[i] = int32(i+1), true, w.Vertex
	}
	box, reach := p.Bounds(region), trimReaches*p.size
	var cloth *trimesh.Tree
	for i, island := range p.Islands {
		if own[i] || !p.mayBeTrim(island, box, reach) {
			continue
		}
		if cloth == nil {
			cloth = p.NewTree(p.Touching(region, func(v int32) bool { return weights[v] > 0 }))
		}
		hits := p.hitsOnCloth(cloth, island)
		var mix mixture
		for k, hit := range hits {
			mix = mix[:0]
			for corner, v := range p.Triangles[hit.Triangle] {
				for n := 0; weights[v] > 0 && n < 4; n++ {
					share := plan.Weights[weights[v]-1].Shares[n]
					mix = mix.with(int(share.Node), float64(share.Weight)*hit.Shares[corner])
				}
			}
			if len(mix) > 0 {
				plan.Weights = append(plan.Weights, Weights{island[k], mix.largest()})
			}
		}
	}
}

func (p *placed) mayBeTrim(island []int32, box anim.Box, reach float64) bool {
	margin := anim.Vec3{X: reach, Y: reach, Z: reach}
	box = anim.Box{Min: box.Min.Sub(margin), Max: box.Max.Add(margin)}
	return !slices.ContainsFunc(island, func(v int32) bool {
		return p.flesh[v] || p.legFlesh[v] || box.With(p.Points[v]) != box || p.brushed != nil && p.brushed[v] < 0 ||
			p.roleOf(v) == arm || p.roleOf(v) == boned
	})
}

// hitsOnCloth returns the point of the cloth that each vertex of an island should follow, or nil if it is no trim.
func (p *placed) hitsOnCloth(cloth *trimesh.Tree, island []int32) []trimesh.Hit {
	hits, nearest := make([]trimesh.Hit, len(island)), 0
	for i, v := range island {
		hit, ok := cloth.Nearest(p.Points[v], trimReaches*p.size, nil)
		if !ok {
			return nil
		}
		hits[i] = hit
		if hit.Distance < hits[nearest].Distance {
			nearest = i
		}
	}
	under := p.Triangles[hits[nearest].Triangle][0]
	if hits[nearest].Distance > trimTouches*p.size || !p.followAlike(island[nearest], under) ||
		p.liesOnSomethingElse(island, hits) {
		return nil
	}
	if box := p.Bounds(island); box.Diagonal() < buckleSize*p.size {
		if middle, ok := cloth.Nearest(box.Center(), trimReaches*p.size, nil); ok {
			return slices.Repeat([]trimesh.Hit{middle}, len(island))
		}
	}
	return hits
}

// followAlike reports whether two vertices have a fair share of their weight on the same bones.
func (c *Character) followAlike(a, b int32) bool {
	var common float32
	for _, first := range c.Influences[a] {
		for _, second := range c.Influences[b] {
			if c.boneAt(int(first.Node)) == c.boneAt(int(second.Node)) {
				common += min(first.Weight, second.Weight)
			}
		}
	}
	return common > 0.3
}

// liesOnSomethingElse reports whether much of an island is nearer to the body than to the cloth, as a belt under a
// cape is.
func (p *placed) liesOnSomethingElse(island []int32, hits []trimesh.Hit) bool {
	const probes = 16
	votes := 0
	for i := 0; i < len(island); i += 1 + len(island)/probes {
		cloth := p.Island[p.Triangles[hits[i].Triangle][0]]
		_, nearer := p.tree().Nearest(p.Points[island[i]], hits[i].Distance, func(t int32) bool {
			other := p.Island[p.Triangles[t][0]]
			return other != cloth && len(p.Islands[other]) > len(island)
		})
		if nearer {
			votes += 2
		} else {
			votes--
		}
	}
	return votes > 0
}
