package draco

import "slices"

// corner is one of a face's three: face f has 3f, 3f+1 and 3f+2. Every step from none leads to none.
type corner int32

const none corner = -1

func (c corner) face() int { return int(c) / 3 }

func (c corner) next() corner {
	switch {
	case c == none:
		return none
	case c%3 == 2:
		return c - 2
	}
	return c + 1
}

func (c corner) previous() corner { return c.next().next() }

// cornerTable is how faces join up.
type cornerTable struct {
	vertices []int32 // of each corner
	// opposites has the corner across the edge that each one faces, or none at a boundary.
	opposites []corner
	// leftmost has a corner of each vertex, from which swinging right reaches all the others. It is none if unused.
	leftmost []corner
}

func (t *cornerTable) opposite(c corner) corner {
	if c == none {
		return none
	}
	return t.opposites[c]
}

// swingLeft and swingRight step to the same vertex's corner in a neighbouring face.
func (t *cornerTable) swingLeft(c corner) corner  { return t.opposite(c.next()).next() }
func (t *cornerTable) swingRight(c corner) corner { return t.opposite(c.previous()).previous() }

// fan yields the corners from one to the right, until the boundary or the start.
func (t *cornerTable) fan(start corner) func(yield func(corner) bool) {
	return func(yield func(corner) bool) {
		for c := start; c != none && yield(c); {
			c = t.swingRight(c)
			if c == start {
				return
			}
		}
	}
}

// around yields all a vertex's corners: from one to the left, and then, if that meets a boundary, to its right.
func (t *cornerTable) around(start corner) func(yield func(corner) bool) {
	return func(yield func(corner) bool) {
		for c := start; c != none; {
			if !yield(c) {
				return
			}
			c = t.swingLeft(c)
			if c == start {
				return
			}
		}
		t.fan(t.swingRight(start))(yield)
	}
}

func (t *cornerTable) onBoundary(vertex int32) bool { return t.swingLeft(t.leftmost[vertex]) == none }

// isManifold reports whether each corner is in the one fan of its vertex. Every later walk relies on that to end soon.
func (t *cornerTable) isManifold() bool {
	reached := 0
	for vertex, first := range t.leftmost {
		for c := range t.fan(first) {
			if int(t.vertices[c]) != vertex {
				return false
			}
			reached++
		}
	}
	return reached == len(t.vertices)
}

// cut returns the table with some edges cut open, each marked at both the corners that face it.
func (t *cornerTable) cut(seams []bool) *cornerTable {
	result := &cornerTable{vertices: make([]int32, len(t.vertices)), opposites: slices.Clone(t.opposites)}
	for c, seam := range seams {
		if seam {
			result.opposites[c] = none
		}
	}
	for _, first := range t.leftmost {
		for c := result.swingLeft(first); c != none && c != t.leftmost[t.vertices[first]]; c = result.swingLeft(c) {
			if result.swingLeft(c) == none {
				first = c
			}
		}
		for c := range t.fan(first) {
			if c == first || result.swingLeft(c) == none {
				result.leftmost = append(result.leftmost, c)
			}
			result.vertices[c] = int32(len(result.leftmost) - 1)
		}
	}
	return result
}
