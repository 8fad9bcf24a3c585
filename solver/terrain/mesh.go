package terrain

import (
	"cmp"
	"math"
	"slices"

	"sinew/solver/anim"
)

// Mesh is triangles in a bounding-volume tree. Beyond them the ground is level with their lowest corner.
type Mesh struct {
	triangles []Triangle
	nodes     []treeNode // each followed by its first child
}

type treeNode struct {
	box        anim.Box
	first, end int32 // its triangles
	second     int32 // its other child, or 0 in a leaf
}

// NewMesh indexes the triangles that have an area. It returns nil if none has.
func NewMesh(triangles []Triangle) *Mesh {
	m := &Mesh{triangles: slices.DeleteFunc(slices.Clone(triangles), func(t Triangle) bool {
		area := areaOf(&t).Len()
		return !(area > 0) || math.IsInf(area, 0)
	})}
	if len(m.triangles) == 0 {
		return nil
	}
	m.split(0, len(m.triangles))
	return m
}

func areaOf(t *Triangle) anim.Vec3 { return t[1].Sub(t[0]).Cross(t[2].Sub(t[0])) }

func (m *Mesh) split(first, end int) {
	const leaf = 4
	own, box, index := m.triangles[first:end], anim.EmptyBox(), len(m.nodes)
	for _, t := range own {
		box = box.With(t[0]).With(t[1]).With(t[2])
	}
	m.nodes = append(m.nodes, treeNode{box: box, first: int32(first), end: int32(end)})
	if len(own) <= leaf {
		return
	}
	sides := box.Max.Sub(box.Min).Array()
	var longest [3]float64
	longest[slices.Index(sides[:], slices.Max(sides[:]))] = 1
	axis := anim.VecOf(longest)
	slices.SortFunc(own, func(a, b Triangle) int {
		return cmp.Compare(a[0].Add(a[1]).Add(a[2]).Dot(axis), b[0].Add(b[1]).Add(b[2]).Dot(axis))
	})
	m.split(first, (first+end)/2)
	m.nodes[index].second = int32(len(m.nodes))
	m.split((first+end)/2, end)
}

// column is a search along the vertical through a point.
type column struct {
	p            anim.Vec3
	below, above Hit
}

// Under implements [Shape]. Which way the triangles face does not matter to it.
func (m *Mesh) Under(p anim.Vec3) Hit {
	c := column{p: p}
	m.pierce(0, &c)
	floor := Hit{anim.Vec3{X: p.X, Y: m.nodes[0].box.Min.Y, Z: p.Z}, up}
	found := cmp.Or(c.below, c.above, floor)
	if c.below.Normal.Y < 0 && c.above.Normal.Y > 0 { // inside a solid
		found = c.above
	}
	found.Normal = found.Normal.Scale(math.Copysign(1, found.Normal.Y))
	return found
}

func (m *Mesh) pierce(index int32, c *column) {
	node, p := &m.nodes[index], c.p
	if p.X < node.box.Min.X || p.X > node.box.Max.X || p.Z < node.box.Min.Z || p.Z > node.box.Max.Z {
		return
	}
	if node.second != 0 {
		m.pierce(index+1, c)
		m.pierce(node.second, c)
		return
	}
	for i := node.first; i < node.end; i++ {
		hit, ok := crossing(&m.triangles[i], p)
		switch y := hit.Point.Y; {
		case !ok:
		case y <= p.Y && (c.below == Hit{} || y > c.below.Point.Y || y == c.below.Point.Y && hit.Normal.Y < 0):
			c.below = hit
		case y > p.Y && (c.above == Hit{} || y < c.above.Point.Y):
			c.above = hit
		}
	}
}

// crossing returns where the vertical through p meets a triangle.
func crossing(t *Triangle, p anim.Vec3) (Hit, bool) {
	const seam = 1e-9 // neighbours overlap by this much, so that nothing falls between them
	area := areaOf(t)
	if area.Y*area.Y < seam*area.Dot(area) {
		return Hit{}, false
	}
	for i, corner := range t {
		if t[(i+1)%3].Sub(corner).Cross(p.Sub(corner)).Y/area.Y < -seam {
			return Hit{}, false
		}
	}
	p.Y -= p.Sub(t[0]).Dot(area) / area.Y
	return Hit{p, area.Unit()}, true
}

// search is a hunt for the nearest triangle.
type search struct {
	p     anim.Vec3
	best  Hit
	least float64
}

// Nearest implements [Shape]. A point is inside if the ground under it is above it.
func (m *Mesh) Nearest(p anim.Vec3) Hit {
	under := m.Under(p)
	s := search{p, under, under.Point.Dist(p)}
	m.approach(0, &s)
	return s.best.toward(p, p.Y >= under.Point.Y)
}

func (n *treeNode) distance(p anim.Vec3) float64 {
	low, high := n.box.Min.Sub(p), p.Sub(n.box.Max)
	return anim.Vec3{X: max(low.X, high.X, 0), Y: max(low.Y, high.Y, 0), Z: max(low.Z, high.Z, 0)}.Len()
}

func (m *Mesh) approach(index int32, s *search) {
	node := &m.nodes[index]
	if !(node.distance(s.p) < s.least) {
		return
	}
	if node.second != 0 {
		m.approach(index+1, s)
		m.approach(node.second, s)
		return
	}
	for i := node.first; i < node.end; i++ {
		hit := nearestOnTriangle(&m.triangles[i], s.p)
		underside := hit.Normal.Y < 0 && hit.Point.Y <= m.nodes[0].box.Min.Y // it rests on the floor
		if distance := hit.Point.Dist(s.p); distance < s.least && !underside {
			s.best, s.least = hit, distance
		}
	}
}

func nearestOnTriangle(t *Triangle, p anim.Vec3) Hit {
	hit, least := Hit{t[0], areaOf(t).Unit()}.facing(p), math.Inf(1)
	for i, a := range t {
		b := t[(i+1)%3]
		if b.Sub(a).Cross(p.Sub(a)).Dot(hit.Normal) >= 0 {
			continue
		}
		if at := nearestOnSegment(a, b, p); at.Dist(p) < least {
			hit.Point, least = at, at.Dist(p)
		}
	}
	return hit
}

// Triangles implements [Shape]. It returns them all.
func (m *Mesh) Triangles(anim.Vec3, float64) []Triangle { return slices.Clone(m.triangles) }
