package penetration

import (
	"math"
	"slices"

	"sinew/solver/anim"
	"sinew/solver/internal/kernel"
)

// branch is a node of a mesh's tree. The next in the list is its first child, unless it is a leaf.
type branch struct {
	// first and end bound a leaf's triangles, and are equal otherwise.
	first, end int32
	// skip is the branch after all that are below it.
	skip int32
}

// buildTree reorders the triangles. The tree is built once, at rest, and only its boxes follow a pose.
func (m *mesh) buildTree(s *anim.Skeleton) {
	points := m.Skin(nil, s.RestWorld())
	centers := make([]anim.Vec3, len(m.Triangles))
	for i, t := range m.Triangles {
		centers[i] = points[t[0]].Add(points[t[1]]).Add(points[t[2]])
	}
	if len(centers) > 0 {
		m.split(centers, 0, len(centers))
	}
	var vertices []int32
	for _, node := range m.tree {
		vertices = vertices[:0]
		for _, t := range m.Triangles[node.first:node.end] {
			vertices = append(vertices, t[:]...)
		}
		slices.Sort(vertices)
		m.leaves.Add(slices.Compact(vertices))
	}
}

func (m *mesh) split(centers []anim.Vec3, first, end int) {
	const leafSize = 6
	at := len(m.tree)
	if end-first <= leafSize {
		m.tree = append(m.tree, branch{int32(first), int32(end), int32(at + 1)})
		return
	}
	box := anim.EmptyBox()
	for _, center := range centers[first:end] {
		box = box.With(center)
	}
	axis := box.Max.Sub(box.Min).LongAxis()
	middle, cut := first, box.Center().Array()[axis]
	for i := first; i < end; i++ {
		if centers[i].Array()[axis] < cut {
			centers[i], centers[middle] = centers[middle], centers[i]
			m.Triangles[i], m.Triangles[middle] = m.Triangles[middle], m.Triangles[i]
			middle++
		}
	}
	if middle == first || middle == end {
		middle = (first + end) / 2
	}
	m.tree = append(m.tree, branch{})
	m.split(centers, first, middle)
	m.split(centers, middle, end)
	m.tree[at].skip = int32(len(m.tree))
}

// solid is the body in one pose.
type solid struct {
	*mesh
	skinned []kernel.Ball
	// points are the skinned vertices again, so that an axis can be picked by number.
	points [][3]float64
	boxes  []kernel.Box
}

func (s *solid) pose(world []anim.Affine) {
	if s.boxes == nil {
		s.boxes, s.points = make([]kernel.Box, len(s.tree)), make([][3]float64, len(s.Vertices))
	}
	s.skinned = s.place(s.skinned, world)
	for i := range s.skinned {
		from, to := &s.skinned[i].Center, &s.points[i]
		to[0], to[1], to[2] = from.X, from.Y, from.Z
	}
	s.leaves.Bound(s.boxes, s.skinned)
	for i := len(s.tree) - 1; i >= 0; i-- {
		if node := &s.tree[i]; node.first == node.end {
			s.boxes[i] = s.boxes[i+1]
			s.boxes[i].Grow(&s.boxes[s.tree[i+1].skip])
		}
	}
}

// A point is inside the body if over half of its six rays say so, and touches it if half do.
const inside, touching = 4, 3

// enclosure sums the signed crossings of the six rays from a point along the axes. That is six times an estimate
// of the winding number: exact for closed meshes however they overlap, and tolerant of holes.
func (s *solid) enclosure(at anim.Vec3) int {
	p := at.Array()
	sum := s.crossings(&p, 0)
	if sum == 0 { // it could only be in an open tube that it sees straight along, and a body's mostly stand upright
		return 0
	}
	sum += s.crossings(&p, 1) + s.crossings(&p, 2)
	return max(sum, -sum) // a mirrored mesh is inside out
}

// crossings counts the triangles on a line through a point that face away from it, less those that face it.
func (s *solid) crossings(p *[3]float64, axis int) (count int) {
	u, v := (axis+1)%3, (axis+2)%3
	x, y := p[u], p[v]
	for i := int32(0); int(i) < len(s.tree); {
		b, node := &s.boxes[i], &s.tree[i]
		if x < b.Low[u] || x > b.High[u] || y < b.Low[v] || y > b.High[v] {
			i = node.skip
			continue
		}
		for _, t := range s.Triangles[node.first:node.end] {
			a, b, c := &s.points[t[0]], &s.points[t[1]], &s.points[t[2]]
			if a[u] < x && b[u] < x && c[u] < x || a[u] > x && b[u] > x && c[u] > x {
				continue
			}
			ax, ay, bx, by, cx, cy := a[u]-x, a[v]-y, b[u]-x, b[v]-y, c[u]-x, c[v]-y
			wc, ab := side(ax, ay, bx, by)
			wa, bc := side(bx, by, cx, cy)
			if ab != bc {
				continue
			}
			wb, ca := side(cx, cy, ax, ay)
			if ca != ab {
				continue
			}
			// The areas' sign is the way that it faces, so this is positive if it faces away on either side.
			if away := wa*(a[axis]-p[axis]) + wb*(b[axis]-p[axis]) + wc*(c[axis]-p[axis]); away > 0 {
				count++
			} else if away < 0 {
				count--
			}
		}
		i++
	}
	return count
}

// side returns twice the signed area between the origin and an edge, and whether the origin is on its left.
// An origin on the edge is given to exactly one of the two triangles that share it.
func side(ax, ay, bx, by float64) (area float64, left bool) {
	area = float64(ax*by) - float64(ay*bx) // rounded apart, so that the reversed edge gives exactly the opposite
	if area != 0 {
		return area, area > 0
	}
	return 0, by < ay || by == ay && bx > ax
}

// nearest returns the distance from a point to the surface, and the triangle there.
func (s *solid) nearest(at anim.Vec3) (distance float64, triangle int32) {
	p, least := at.Array(), math.Inf(1)
	var descend func(i int32)
	descend = func(i int32) {
		node := s.tree[i]
		for k := node.first; k < node.end; k++ {
			t := s.Triangles[k]
			a, b, c := s.skinned[t[0]].Center, s.skinned[t[1]].Center, s.skinned[t[2]].Center
			if square := squareToTriangle(at, a, b, c); square < least {
				least, triangle = square, k
			}
		}
		if node.first != node.end {
			return
		}
		near, far := i+1, s.tree[i+1].skip
		toNear, toFar := squareToBox(&p, &s.boxes[near]), squareToBox(&p, &s.boxes[far])
		if toFar < toNear {
			near, far, toNear, toFar = far, near, toFar, toNear
		}
		if toNear < least {
			descend(near)
		}
		if toFar < least {
			descend(far)
		}
	}
	descend(0)
	return math.Sqrt(least), triangle
}

func squareToBox(p *[3]float64, b *kernel.Box) (square float64) {
	for axis, x := range p {
		if gap := b.Low[axis] - x; gap > 0 {
			square += gap * gap
		} else if gap := x - b.High[axis]; gap > 0 {
			square += gap * gap
		}
	}
	return square
}

// squareToTriangle returns the square of the distance from a point to a triangle.
func squareToTriangle(p, a, b, c anim.Vec3) float64 {
	normal, least := b.Sub(a).Cross(c.Sub(a)), math.Inf(1)
	for _, ends := range [3][2]anim.Vec3{{a, b}, {b, c}, {c, a}} {
		edge, offset := ends[1].Sub(ends[0]), p.Sub(ends[0])
		if edge.Cross(offset).Dot(normal) > 0 {
			continue
		}
		if along := offset.Dot(edge); along > 0 {
			offset = offset.AddScaled(edge, -min(along/edge.Dot(edge), 1))
		}
		least = min(least, offset.Dot(offset))
	}
	if !math.IsInf(least, 1) {
		return least
	}
	height := p.Sub(a).Dot(normal)
	return height * height / normal.Dot(normal)
}
