package draco

import "slices"

// sequence is the order in which some attributes' values are stored: that of a walk over the faces.
type sequence struct {
	*cornerTable
	// corners has the corner at which each value's vertex was first reached.
	corners []corner
	// entries has each vertex's place in that order, or -1 until it is reached.
	entries []int32
	visited []bool // of each face
}

const depthFirst, byPredictionDegree = 0, 1

func walk(t *cornerTable, method int) *sequence {
	s := &sequence{
		cornerTable: t, entries: slices.Repeat([]int32{-1}, len(t.leftmost)), visited: make([]bool, len(t.vertices)/3),
	}
	from := s.depthFirstFrom
	if method == byPredictionDegree {
		from = (&degreeWalk{sequence: s, degrees: make([]int32, len(t.leftmost))}).from
	}
	for face, done := 0, s.visited; face < len(done); face++ {
		start := corner(3 * face)
		if !done[face] {
			s.reach(start.next())
			s.reach(start.previous())
			from(start)
		}
	}
	return s
}

// entry returns the place of the value at a corner.
func (s *sequence) entry(c corner) int { return int(s.entries[s.vertices[c]]) }

// reach notes a corner's vertex, and reports whether it is new.
func (s *sequence) reach(c corner) bool {
	if s.entry(c) >= 0 {
		return false
	}
	s.entries[s.vertices[c]], s.corners = int32(len(s.corners)), append(s.corners, c)
	return true
}

func (s *sequence) isOpen(c corner) bool { return c != none && !s.visited[c.face()] }

// neighbours returns the far corners of the faces either side of a corner.
func (s *sequence) neighbours(c corner) (left, right corner) {
	return s.opposite(c.previous()), s.opposite(c.next())
}

func (s *sequence) depthFirstFrom(start corner) {
	for pending := []corner{start}; len(pending) > 0; {
		c := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if !s.isOpen(c) {
			continue
		}
		s.visited[c.face()] = true
		left, right := s.neighbours(c)
		// Going right round a new inner vertex comes to the left face anyway.
		circles := s.reach(c) && !s.onBoundary(s.vertices[c])
		if !circles {
			pending = append(pending, left)
		}
		pending = append(pending, right)
	}
}

// degreeWalk goes first to the vertices that the most faces can predict.
type degreeWalk struct {
	*sequence
	degrees []int32
	// pending is by priority, the most urgent first, and best is the most urgent that may have any.
	pending [3][]corner
	best    int
}

func (w *degreeWalk) priority(c corner) int {
	if w.entry(c) >= 0 {
		return 0
	}
	w.degrees[w.vertices[c]]++
	if w.degrees[w.vertices[c]] > 1 {
		return 1
	}
	return 2
}

func (w *degreeWalk) from(start corner) {
	w.pending[0], w.best = append(w.pending[0], start), 0
	for w.best < len(w.pending) {
		list := w.pending[w.best]
		if len(list) == 0 {
			w.best++
			continue
		}
		w.pending[w.best] = list[:len(list)-1]
		for c := list[len(list)-1]; w.isOpen(c); {
			c = w.step(c)
		}
	}
}

// step visits a face, and returns the corner to go straight on to, or none.
func (w *degreeWalk) step(c corner) corner {
	w.visited[c.face()] = true
	w.reach(c)
	left, right := w.neighbours(c)
	for _, next := range [...]corner{left, right} {
		if !w.isOpen(next) {
			continue
		}
		priority := w.priority(next)
		if priority <= w.best && (next == right || !w.isOpen(right)) {
			return next
		}
		w.pending[priority], w.best = append(w.pending[priority], next), min(w.best, priority)
	}
	return none
}
