// Package trimesh measures a surface of welded triangles: its islands, distances along it, its contours and its
// nearest points. The surface need not be closed or manifold.
package trimesh

import "sinew/solver/anim"

// Mesh is a surface. It is read-only.
type Mesh struct {
	Points    []anim.Vec3
	Triangles [][3]int32
	// Island numbers each vertex's connected piece, and Islands lists the vertices of each.
	Island  []int32
	Islands [][]int32

	// around lists the triangles at each vertex, from firstAround.
	around, firstAround []int32
}

// New takes ownership of some triangles, none of which may repeat a vertex.
func New(points []anim.Vec3, triangles [][3]int32) *Mesh {
	m := &Mesh{Points: points, Triangles: triangles, firstAround: make([]int32, len(points)+2)}
	for _, t := range triangles {
		for _, v := range t {
			m.firstAround[v+2]++
		}
	}
	for v := 2; v < len(m.firstAround); v++ {
		m.firstAround[v] += m.firstAround[v-1]
	}
	m.around = make([]int32, 3*len(triangles))
	for i, t := range triangles {
		for _, v := range t {
			m.around[m.firstAround[v+1]] = int32(i)
			m.firstAround[v+1]++
		}
	}
	m.Island = make([]int32, len(points))
	seen := make([]bool, len(points))
	for v := range points {
		if seen[v] || len(m.Around(int32(v))) == 0 {
			continue
		}
		island := m.Flood(int32(v), seen, func(int32) bool { return true })
		for _, member := range island {
			m.Island[member] = int32(len(m.Islands))
		}
		m.Islands = append(m.Islands, island)
	}
	return m
}

// Moved returns the mesh with its vertices in other places.
func (m *Mesh) Moved(points []anim.Vec3) *Mesh {
	moved := *m
	moved.Points = points
	return &moved
}

// Around lists the triangles that meet at a vertex.
func (m *Mesh) Around(v int32) []int32 { return m.around[m.firstAround[v]:m.firstAround[v+1]] }

// Neighbors yields the vertices that share an edge with one, some of them twice.
func (m *Mesh) Neighbors(v int32) func(yield func(int32) bool) {
	return func(yield func(int32) bool) {
		for _, t := range m.Around(v) {
			for _, other := range m.Triangles[t] {
				if other != v && !yield(other) {
					return
				}
			}
		}
	}
}

// Flood marks and returns the unseen vertices that can be reached from one through those that are allowed.
func (m *Mesh) Flood(start int32, seen []bool, allowed func(int32) bool) []int32 {
	if seen[start] || !allowed(start) {
		return nil
	}
	seen[start] = true
	found := []int32{start}
	for i := 0; i < len(found); i++ {
		for other := range m.Neighbors(found[i]) {
			if !seen[other] && allowed(other) {
				seen[other] = true
				found = append(found, other)
			}
		}
	}
	return found
}

// Touching lists the triangles that have a corner among some vertices, given a test for being one of them.
func (m *Mesh) Touching(vertices []int32, member func(int32) bool) (triangles []int32) {
	for _, v := range vertices {
		for _, t := range m.Around(v) {
			for _, corner := range m.Triangles[t] {
				if corner == v {
					triangles = append(triangles, t)
				}
				if member(corner) {
					break
				}
			}
		}
	}
	return triangles
}

// Corners returns where a triangle's vertices are.
func (m *Mesh) Corners(triangle int32) (a, b, c anim.Vec3) {
	t := m.Triangles[triangle]
	return m.Points[t[0]], m.Points[t[1]], m.Points[t[2]]
}

// Area returns a triangle's area.
func (m *Mesh) Area(triangle int32) float64 {
	a, b, c := m.Corners(triangle)
	return b.Sub(a).Cross(c.Sub(a)).Len() / 2
}

// Bounds returns the box around some vertices.
func (m *Mesh) Bounds(vertices []int32) anim.Box {
	box := anim.EmptyBox()
	for _, v := range vertices {
		box = box.With(m.Points[v])
	}
	return box
}

// OnBorder reports whether a vertex has an edge with a triangle on one side only.
func (m *Mesh) OnBorder(v int32) bool {
	var unpaired uint64 // the hashes of neighbours that come twice cancel
	for other := range m.Neighbors(v) {
		hash := uint64(other+1) * 0x9e3779b97f4a7c15
		unpaired ^= hash ^ hash>>29
	}
	return unpaired != 0
}

// Sets is a union-find structure over small numbers.
type Sets []int32

// NewSets puts each number below count in a set of its own.
func NewSets(count int) Sets {
	s := make(Sets, count)
	for i := range s {
		s[i] = int32(i)
	}
	return s
}

// Find returns the number that stands for a member's set.
func (s Sets) Find(member int32) int32 {
	for s[member] != member {
		s[member] = s[s[member]]
		member = s[member]
	}
	return member
}

// Join merges the set of one member into that of another.
func (s Sets) Join(member, into int32) { s[s.Find(member)] = s.Find(into) }
