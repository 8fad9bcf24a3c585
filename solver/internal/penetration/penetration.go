// Package penetration measures how far simulated parts have sunk into a character's body, on the skinned triangles.
package penetration

import (
	"slices"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

const (
	// Noticeable is the least depth that counts, as a share of [anim.Skeleton.Size]. It is about 6 mm on a person.
	Noticeable = 0.003
	// looseShare is the share of a triangle's weight that makes it part of what hangs loose.
	looseShare = 0.3
	// measuredFacets is how many places on a part are tested for a figure, and paintedFacets for a picture.
	measuredFacets, paintedFacets = 400, 5000
)

// Gauge is a character divided into its body and its simulated parts. It is safe for concurrent use.
type Gauge struct {
	skeleton *anim.Skeleton
	body     *mesh
	resting  solid
	parts    []part
}

// part is the skin of some simulated bones.
type part struct {
	*mesh
	moved             []bool
	measured, painted func() []facet
}

// NewGauge prepares to measure parts, each a list of bones. What the nodes marked apart move is not the body.
func NewGauge(s *anim.Skeleton, parts [][]int, apart []bool) *Gauge {
	g := &Gauge{skeleton: s}
	notBody := slices.Clone(apart)
	for i, bones := range parts {
		moved := withDescendants(s, bones)
		for node := range moved {
			notBody[node] = notBody[node] || moved[node]
		}
		facets := func(count int, all bool) func() []facet {
			return sync.OnceValue(func() []facet { return g.facets(g.parts[i].mesh, moved, count, all) })
		}
		skin := extract(s.Surface(), moved, true)
		g.parts = append(g.parts, part{skin, moved, facets(measuredFacets, false), facets(paintedFacets, true)})
	}
	g.body = extract(s.Surface(), notBody, false).simplified(s)
	g.body.buildTree(s)
	g.resting = solid{mesh: g.body}
	g.resting.pose(s.RestWorld())
	return g
}

func withDescendants(s *anim.Skeleton, nodes []int) []bool {
	marked := make([]bool, len(s.Nodes))
	for _, node := range nodes {
		marked[node] = true
	}
	for _, node := range s.Order() {
		if parent := s.Nodes[node].Parent; parent >= 0 && marked[parent] {
			marked[node] = true
		}
	}
	return marked
}

// Reading is how much of a part has sunk in one pose.
type Reading struct {
	// Share is the share of its area, and Depth the distance from the deepest place to the body's surface.
	Share, Depth float64
	// Bone moves the deepest place, and Into the skin that is nearest to it. They are -1 if nothing has sunk.
	Bone, Into int
}

// Meter measures one pose after another, on one goroutine.
type Meter struct {
	gauge         *Gauge
	body          solid
	world         []anim.Affine
	points, keyed []kernel.Ball
}

// NewMeter returns a meter that has no pose yet.
func (g *Gauge) NewMeter() *Meter { return &Meter{gauge: g, body: solid{mesh: g.body}} }

// Pose moves the character. The meter reads the matrices until it is next posed.
func (m *Meter) Pose(world []anim.Affine) {
	m.world = world
	m.body.pose(world)
}

// Measure reads a part. Keyed, unless it is nil, is the pose in which the animator put it: what is sunk there too
// is left out.
func (m *Meter) Measure(part int, keyed []anim.Affine) Reading {
	p, reading := &m.gauge.parts[part], Reading{Bone: -1, Into: -1}
	facets := p.measured()
	m.eachSunk(p, facets, keyed, func(f *facet, depth float64, under int32) {
		reading.Share += 1 / float64(len(facets))
		if depth > reading.Depth {
			reading.Depth, reading.Bone = depth, f.bone
			reading.Into = m.gauge.body.carrier(m.gauge.body.Triangles[under][0])
		}
	})
	return reading
}

// Spot is a small triangle of a part's surface that has sunk, in the world.
type Spot struct {
	Corners [3]anim.Vec3
	Depth   float64
}

// Spots appends the places that [Meter.Measure] counts, finely enough to paint them.
func (m *Meter) Spots(dst []Spot, part int, keyed []anim.Affine) []Spot {
	p := &m.gauge.parts[part]
	m.eachSunk(p, p.painted(), keyed, func(f *facet, depth float64, _ int32) {
		spot := Spot{Depth: depth}
		for i, corner := range f.corners {
			spot.Corners[i] = f.place(m.points, corner)
		}
		dst = append(dst, spot)
	})
	return dst
}

func (m *Meter) eachSunk(p *part, facets []facet, keyed []anim.Affine, visit func(*facet, float64, int32)) {
	m.points, m.keyed = p.place(m.points, m.world), m.keyed[:0]
	noticeable := Noticeable * m.gauge.skeleton.Size()
	for i := range facets {
		f := &facets[i]
		at := f.place(m.points, f.center)
		if f.buried || m.body.enclosure(at) < inside {
			continue
		}
		depth, under := m.body.nearest(at)
		if depth <= noticeable || depth > f.reach || m.gauge.body.follows(under, p.moved) {
			continue
		}
		if keyed != nil && len(m.keyed) == 0 {
			m.keyed = p.place(m.keyed, keyed)
		}
		if keyed == nil || m.body.enclosure(f.place(m.keyed, f.center)) < inside {
			visit(f, depth, under)
		}
	}
}
