package draco

import "slices"

// pointsFromVertices makes a point of each vertex. The last vertices take the numbers of those that were merged away.
func (e *edgebreaker) pointsFromVertices() *connectivity {
	trim := func() {
		for len(e.leftmost) > 0 && e.leftmost[len(e.leftmost)-1] == none {
			e.leftmost = e.leftmost[:len(e.leftmost)-1]
		}
	}
	for _, gap := range e.merged {
		trim()
		last := len(e.leftmost) - 1
		if last < int(gap) || e.leftmost[gap] != none {
			continue
		}
		for c := range e.fan(e.leftmost[last]) {
			e.vertices[c] = gap
		}
		e.leftmost[gap], e.leftmost[last] = e.leftmost[last], none
	}
	trim()
	c := &connectivity{points: len(e.leftmost), indices: make([]uint32, len(e.vertices)), table: &e.cornerTable}
	for i, vertex := range e.vertices {
		c.indices[i] = uint32(vertex)
	}
	return c
}

// cutSeams returns a table for each attribute. Each has a flag for every inner edge, in the order of the faces.
func cutSeams(t *cornerTable, flags []*flagReader) (tables []*cornerTable) {
	seams := make([]bool, len(t.opposites))
	for _, isSeam := range flags {
		clear(seams)
		for c, other := range t.opposites {
			if other != none && other.face() >= corner(c).face() && isSeam.next() {
				seams[c], seams[other] = true, true
			}
		}
		tables = append(tables, t.cut(seams))
	}
	return tables
}

// pointsFromSeams makes a point of each run of a vertex's corners in which no attribute changes.
func pointsFromSeams(t *cornerTable, seamed []*cornerTable) *connectivity {
	result := &connectivity{indices: make([]uint32, len(t.vertices)), table: t, seamed: seamed}
	for _, first := range t.leftmost {
		if t.swingLeft(first) != none {
			first = firstAfterSeam(t, seamed, first)
		}
		previous := none
		for c := range t.fan(first) {
			differs := func(s *cornerTable) bool { return s.vertices[c] != s.vertices[previous] }
			if previous == none || slices.ContainsFunc(seamed, differs) {
				result.points++
			}
			result.indices[c], previous = uint32(result.points-1), c
		}
	}
	return result
}

// firstAfterSeam returns where to start around a closed fan, so that no run is split in two.
func firstAfterSeam(t *cornerTable, seamed []*cornerTable, start corner) corner {
	for _, s := range seamed {
		for c := range t.fan(start) {
			if s.vertices[c] != s.vertices[start] {
				return c
			}
		}
	}
	return start
}
