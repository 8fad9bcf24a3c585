package neutral

import (
	"cmp"
	"slices"

	"sinew/solver/anim"
)

// samplePoints is the most vertices that a node's summary samples, besides its extremes.
const samplePoints = 200

// summarizeSkin fills in what each node moves.
func summarizeSkin(nodes []anim.Node, parts []Part, skins []Skin) {
	parts = distinctSurfaces(parts)
	samplers := make([]pointSampler, len(nodes))
	for i := range parts {
		joints, binds := binding(&parts[i], skins)
		sampled := isSampled(&parts[i], nodes)
		parts[i].eachInfluence(func(p anim.Vec3, joint int, weight float64, largest bool) {
			skin := &nodes[joints[joint]].Skin
			skin.Weight += weight
			skin.Centroid = skin.Centroid.AddScaled(binds[joint].Point(p), weight)
			if largest && sampled {
				samplers[joints[joint]].total++
			}
		})
	}
	for i := range parts {
		if !isSampled(&parts[i], nodes) {
			continue
		}
		joints, binds := binding(&parts[i], skins)
		for v := range parts[i].Vertices() {
			joint := parts[i].largestInfluence(v)
			samplers[joints[joint]].add(binds[joint].Point(Vec3At(parts[i].Positions, v)))
		}
	}
	for i := range nodes {
		if skin := &nodes[i].Skin; skin.Weight > 0 {
			skin.Centroid, skin.Points = skin.Centroid.Scale(1/skin.Weight), samplers[i].points()
		}
	}
}

// isSampled keeps scenery out of the points of the character's own nodes.
func isSampled(part *Part, nodes []anim.Node) bool {
	return !part.Scenery || part.Skin < 0 && nodes[part.Node].Scenery
}

// distinctSurfaces picks the visible parts, and only one of those that index the same vertices.
func distinctSurfaces(parts []Part) []Part {
	type surface struct {
		node     int
		vertices *float32
	}
	seen := map[surface]bool{}
	return slices.DeleteFunc(slices.Clone(parts), func(part Part) bool {
		if part.Hidden {
			return true
		}
		key := surface{part.Node, &part.Positions[0]}
		repeat := seen[key]
		seen[key] = true
		return repeat
	})
}

// binding returns the nodes that move a part, and the matrices into their spaces.
func binding(part *Part, skins []Skin) ([]int, []anim.Affine) {
	if part.Skin < 0 {
		return []int{part.Node}, []anim.Affine{anim.IdentityAffine()}
	}
	return skins[part.Skin].Joints, skins[part.Skin].InverseBind
}

// eachInfluence visits every vertex once for each joint of its [binding] that moves it.
func (p *Part) eachInfluence(visit func(position anim.Vec3, joint int, weight float64, largest bool)) {
	for v := range p.Vertices() {
		position := Vec3At(p.Positions, v)
		if p.Skin < 0 {
			visit(position, 0, 1, true)
			continue
		}
		largest := p.largestInfluence(v)
		for i := v * p.Influences; i < (v+1)*p.Influences; i++ {
			if p.Weights[i] > 0 {
				visit(position, int(p.Joints[i]), float64(p.Weights[i]), int(p.Joints[i]) == largest)
			}
		}
	}
}

func (p *Part) largestInfluence(vertex int) int {
	if p.Skin < 0 {
		return 0
	}
	best := vertex * p.Influences
	for i := best + 1; i < (vertex+1)*p.Influences; i++ {
		if p.Weights[i] > p.Weights[best] {
			best = i
		}
	}
	return int(p.Joints[best])
}

// pointSampler keeps evenly spaced points from a stream of known length, and its extremes.
type pointSampler struct {
	total, seen int
	sample      []anim.Vec3
	extremes    *[7][2]extreme // least and most along the axes and the diagonals
}

type extreme struct {
	point anim.Vec3
	reach float64
}

func (s *pointSampler) add(p anim.Vec3) {
	if s.seen == 0 {
		s.extremes = new([7][2]extreme)
		s.sample = make([]anim.Vec3, 0, min(s.total, samplePoints)+2*len(s.extremes))
	}
	for i, reach := range [7]float64{p.X, p.Y, p.Z, p.X + p.Y + p.Z, p.X + p.Y - p.Z, p.X - p.Y + p.Z,
		p.X - p.Y - p.Z} {
		e := &s.extremes[i]
		if s.seen == 0 || reach < e[0].reach {
			e[0] = extreme{p, reach}
		}
		if s.seen == 0 || reach > e[1].reach {
			e[1] = extreme{p, reach}
		}
	}
	if s.seen*samplePoints >= len(s.sample)*s.total && len(s.sample) < samplePoints {
		s.sample = append(s.sample, p)
	}
	s.seen++
}

// points drops repeats, which every seam and hard edge makes.
func (s *pointSampler) points() []anim.Vec3 {
	if s.seen > samplePoints {
		for _, e := range s.extremes {
			s.sample = append(s.sample, e[0].point, e[1].point)
		}
	}
	slices.SortFunc(s.sample, func(a, b anim.Vec3) int {
		if a.X != b.X {
			return cmp.Compare(a.X, b.X)
		}
		return cmp.Or(cmp.Compare(a.Y, b.Y), cmp.Compare(a.Z, b.Z))
	})
	return slices.Compact(s.sample)
}
