package cloth

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// sample is a point of the skinned surface.
type sample struct {
	rest anim.Vec3
	bone int // the one that moves it most
	// influences name bones, and past those anchors.
	influences []kernel.Influence
	// particles share a push on it, through levers.
	particles []int32
	levers    []lever
}

// leastShare is how much of a point's weight must be on the cloth for that to move it usefully.
const leastShare = 0.25

// patch is the triangles of a character that a piece of cloth moves.
type patch struct {
	*anim.Surface
	skeleton  *anim.Skeleton
	carriers  []int // by node
	triangles [][3]int32
	// These are by vertex: where it is at rest, its weight on the cloth, and the bone with most of that or -1.
	rest   []anim.Vec3
	shares []float64
	owners []int
}

func newPatch(skeleton *anim.Skeleton, carriers []int) *patch {
	p := &patch{Surface: skeleton.Surface(), skeleton: skeleton, carriers: carriers}
	p.rest = p.Skin(nil, skeleton.RestWorld())
	p.shares, p.owners = make([]float64, len(p.Vertices)), make([]int, len(p.Vertices))
	for i := range p.Vertices {
		v := &p.Vertices[i]
		p.owners[i] = -1
		for k, weight := range slices.Backward(v.Weights[:]) {
			if carrier := carriers[p.Joints[v.Joints[k]].Node]; weight > 0 && carrier >= 0 {
				p.shares[i], p.owners[i] = p.shares[i]+float64(weight), carrier
			}
		}
	}
	for _, t := range p.Triangles {
		if max(p.shares[t[0]], p.shares[t[1]], p.shares[t[2]]) >= leastShare {
			p.triangles = append(p.triangles, t)
		}
	}
	return p
}

func (p *patch) area() (sum float64) {
	for _, t := range p.triangles {
		sum += p.rest[t[1]].Sub(p.rest[t[0]]).Cross(p.rest[t[2]].Sub(p.rest[t[0]])).Len() / 2
	}
	return sum
}

// site is a place on one of a patch's triangles.
type site struct {
	corners [3]int32
	mix     [3]float64
}

func (p *patch) at(s site) (position anim.Vec3, share float64) {
	for k, corner := range s.corners {
		position, share = position.AddScaled(p.rest[corner], s.mix[k]), share+s.mix[k]*p.shares[corner]
	}
	return position, share
}

// sampleSurface spreads samples evenly over the patch, or along the bones if there is none.
func (m *Mesh) sampleSurface(p *patch, meter float64) {
	// A limb must not fit between samples, and a slender braid needs some all the way round.
	const closest, furthest, perBone, most = 0.015, 0.045, 12, 4000
	area := p.area()
	spacing := min(max(math.Sqrt(area/float64(perBone*len(m.bones))), closest*meter), furthest*meter)
	spacing = max(spacing, math.Sqrt(area/most))
	for _, s := range p.spread(spacing) {
		m.addSample(p, s)
	}
	if len(m.samples) == 0 {
		m.sampleBones(spacing)
	}
	slices.SortStableFunc(m.samples, func(a, b sample) int { return cmp.Compare(a.bone, b.bone) })
	all := make([]int32, len(m.samples))
	for i, s := range m.samples {
		all[i] = int32(i)
		m.skin.Add(s.influences)
		m.findLevers(&m.samples[i])
		b := &m.bones[s.bone]
		if b.endSample == 0 {
			b.firstSample = i
		}
		b.endSample = i + 1
		b.girth = max(b.girth, s.rest.Dist(m.restFrames[s.bone].Point(anim.Vec3{X: b.length / 2})))
	}
	m.whole.Add(all)
}

func (m *Mesh) sampleBones(spacing float64) {
	for i, b := range m.bones {
		count := min(math.Ceil(b.length/spacing/2), 8)
		for k := 1.0; k <= count; k++ {
			local := anim.Vec3{X: b.length * k / count}
			only := []kernel.Influence{{Frame: i, Local: local, Weight: 1}}
			m.samples = append(m.samples, sample{rest: m.restFrames[i].Point(local), bone: i, influences: only})
		}
	}
}

// spread picks sites that are about a spacing apart. The hem goes first and the vertices next,
// since those are what sticks out.
func (p *patch) spread(spacing float64) (sites []site) {
	taken := newPointGrid(0.85 * spacing)
	offer := func(s site) {
		if position, share := p.at(s); share >= leastShare && taken.add(position) {
			sites = append(sites, s)
		}
	}
	divisions := func(a, b int32) float64 { return min(math.Ceil(3*p.rest[a].Dist(p.rest[b])/spacing), 200) }
	hem := p.hem()
	for _, edge := range hem {
		offer(site{[3]int32{edge[0]}, [3]float64{1}})
	}
	for _, edge := range hem {
		for k, count := 1.0, divisions(edge[0], edge[1]); k < count; k++ {
			offer(site{[3]int32{edge[0], edge[1]}, [3]float64{1 - k/count, k / count}})
		}
	}
	for _, vertex := range p.outermostFirst() {
		offer(site{[3]int32{vertex}, [3]float64{1}})
	}
	for _, t := range p.triangles {
		count := max(divisions(t[0], t[1]), divisions(t[1], t[2]), divisions(t[2], t[0]))
		for i := 0.0; i < count && count > 1; i++ {
			for j := 0.0; i+j <= count; j++ {
				offer(site{t, [3]float64{i / count, j / count, 1 - (i+j)/count}})
			}
		}
	}
	return sites
}

// hem lists the edges that only one triangle has.
func (p *patch) hem() (edges [][2]int32) {
	all := make([]int64, 0, 3*len(p.triangles))
	for _, t := range p.triangles {
		for k, a := range t {
			b := t[(k+1)%3]
			all = append(all, int64(min(a, b))<<32|int64(max(a, b)))
		}
	}
	slices.Sort(all)
	for i, edge := range all {
		if (i == 0 || all[i-1] != edge) && (i == len(all)-1 || all[i+1] != edge) {
			edges = append(edges, [2]int32{int32(edge >> 32), int32(edge)})
		}
	}
	return edges
}

// outermostFirst lists the patch's vertices from the lowest up, which finds the hem of a thick cloth.
func (p *patch) outermostFirst() (vertices []int32) {
	for _, t := range p.triangles {
		vertices = append(vertices, t[:]...)
	}
	slices.Sort(vertices)
	vertices = slices.Compact(vertices)
	level := func(v int32) float64 { return math.Round(1000 * p.rest[v].Y / p.skeleton.Size()) }
	slices.SortStableFunc(vertices, func(a, b int32) int { return cmp.Compare(level(a), level(b)) })
	return vertices
}

// addSample works out which frames move a site, exactly as they move the corners around it.
func (m *Mesh) addSample(p *patch, at site) {
	var s sample
	s.rest, _ = p.at(at)
	for c, corner := range at.corners {
		v := &p.Vertices[corner]
		for k, share := range v.Weights {
			weight, joint := at.mix[c]*float64(share), &p.Joints[v.Joints[k]]
			if weight < 1e-9 {
				continue
			}
			frame, local := p.carriers[joint.Node], joint.InverseBind.Point(v.Position)
			if frame >= 0 {
				toBone, _ := m.restFrames[frame].Inverse()
				local = toBone.Point(p.skeleton.RestWorld()[joint.Node].Point(local))
			} else {
				frame = len(m.bones) + indexOrAppend(&m.anchors, joint.Node)
			}
			i := slices.IndexFunc(s.influences, func(in kernel.Influence) bool { return in.Frame == frame })
			if i < 0 {
				i, s.influences = len(s.influences), append(s.influences, kernel.Influence{Frame: frame})
			}
			in := &s.influences[i]
			in.Weight, in.Local = in.Weight+weight, in.Local.AddScaled(local, weight)
		}
	}
	slices.SortStableFunc(s.influences, func(a, b kernel.Influence) int { return cmp.Compare(b.Weight, a.Weight) })
	strongest := slices.IndexFunc(s.influences, func(in kernel.Influence) bool { return in.Frame < len(m.bones) })
	s.bone = s.influences[strongest].Frame
	m.samples = append(m.samples, s)
}

func indexOrAppend[T comparable](list *[]T, value T) int {
	if !slices.Contains(*list, value) {
		*list = append(*list, value)
	}
	return slices.Index(*list, value)
}

// pointGrid holds points that are at least a distance apart.
type pointGrid struct {
	apart float64
	cells map[[3]int32][]anim.Vec3
}

func newPointGrid(apart float64) *pointGrid { return &pointGrid{apart, map[[3]int32][]anim.Vec3{}} }

func (g *pointGrid) cell(p anim.Vec3) [3]int32 {
	p = p.Scale(0.5 / g.apart)
	return [3]int32{int32(math.Floor(p.X)), int32(math.Floor(p.Y)), int32(math.Floor(p.Z))}
}

// add reports whether there was room for a point. Each is filed in every cell that its ball touches,
// so that most points, which are refused, cost one look.
func (g *pointGrid) add(p anim.Vec3) bool {
	for _, other := range g.cells[g.cell(p)] {
		if gap := p.Sub(other); gap.Dot(gap) < g.apart*g.apart {
			return false
		}
	}
	reach := anim.Vec3{X: g.apart, Y: g.apart, Z: g.apart}
	low := g.cell(p.Sub(reach))
	for corner := range int32(8) {
		cell := [3]int32{low[0] + corner&1, low[1] + corner>>1&1, low[2] + corner>>2}
		g.cells[cell] = append(g.cells[cell], p)
	}
	return true
}
