package draco

import "slices"

// symbol says how a face joins those decoded before it.
type symbol uint8

// Edgebreaker's symbols, in the order that the valence coder numbers them.
const (
	// closeFan (C) joins two edges, and completes the vertex between them.
	closeFan symbol = iota
	// joinStrips (S) joins the last two strips.
	joinStrips
	// growLeft (L) and growRight (R) join one edge, and add a vertex.
	growLeft
	growRight
	// newStrip (E) joins nothing, and adds three vertices.
	newStrip
)

const (
	standardTraversal, valenceTraversal = 0, 2
	minValence, maxValence              = 2, 7
	// faceCost is the bytes of a face in one corner table, and in what is made from that.
	faceCost = 96
)

// topologySplit is where a handle or a hole makes a later joinStrips use an edge of an earlier face.
// Both are counted in the order of decoding.
type topologySplit struct {
	source, split int
	rightEdge     bool
}

// edgebreaker rebuilds the faces, in the reverse of the order in which the encoder went through them.
type edgebreaker struct {
	*reader
	cornerTable
	// active has, for each unfinished strip, the corner that faces the edge where it goes on.
	active []corner
	splits []topologySplit // the next to come is last
	// resumed has the corner that each split's symbol takes up.
	resumed map[int]corner
	// merged lists the vertices that turned out to be others.
	merged []int32

	// The symbols are either plain bits, or lists, chosen by the valence of the vertex in hand and read from the end.
	plain     *bitReader
	byValence [maxValence - minValence + 1][]uint32
	valences  []int32
}

func readEdgebreaker(r *reader) *connectivity {
	traversal, _, faces, attributes, symbols, _ := r.byte(), r.count(), r.count(), r.byte(), r.count(), r.count()
	if symbols > faces || faces > 2*symbols {
		r.fail("its counts of faces disagree")
	}
	if !r.spend(faces, faceCost*(1+attributes)) {
		return nil
	}
	e := &edgebreaker{reader: r, resumed: map[int]corner{}}
	e.readSplits(symbols)
	if traversal == standardTraversal {
		e.plain = &bitReader{data: r.take(r.count())}
	} else if traversal != valenceTraversal {
		r.fail("its traversal is unknown")
	}
	startFaces, seams := readFlags(r), make([]*flagReader, attributes)
	for i := range seams {
		seams[i] = readFlags(r)
	}
	for i := 0; e.plain == nil && i < len(e.byValence); i++ {
		e.byValence[i] = readSymbols(r, r.count(), 1)
	}
	for i := 0; i < symbols && r.err == nil; i++ {
		e.addFace(i, e.nextSymbol())
	}
	for _, c := range slices.Backward(e.active) {
		if r.err == nil && startFaces.next() {
			e.addStartFace(c)
		}
	}
	if r.err != nil || len(e.vertices) != 3*faces || !e.isManifold() {
		r.fail("its faces do not make a surface")
		return nil
	}
	if attributes == 0 {
		return e.pointsFromVertices()
	}
	return pointsFromSeams(&e.cornerTable, cutSeams(&e.cornerTable, seams))
}

func (e *edgebreaker) readSplits(symbols int) {
	const splitCost = 64
	source := 0
	for count := e.count(); count > 0 && e.spend(1, splitCost); count-- {
		source += e.count()
		e.splits = append(e.splits, topologySplit{source: symbols - 1 - source,
			split: symbols - 1 - source + e.count()})
	}
	edges := bitReader{data: e.take((len(e.splits) + 7) / 8)}
	for i := range e.splits {
		e.splits[i].rightEdge = edges.bits(1) == 1
	}
}

func (e *edgebreaker) nextSymbol() symbol {
	if e.plain != nil {
		if e.plain.bits(1) == 0 {
			return closeFan
		}
		return joinStrips + symbol(e.plain.bits(2))
	}
	if len(e.active) == 0 {
		return newStrip
	}
	valence := e.valences[e.vertices[e.active[len(e.active)-1].next()]]
	list := &e.byValence[max(minValence, min(valence, maxValence))-minValence]
	last := len(*list) - 1
	if last < 0 || (*list)[last] > uint32(newStrip) {
		e.fail("it runs out of symbols")
		return newStrip
	}
	next := symbol((*list)[last])
	*list = (*list)[:last]
	return next
}

func (e *edgebreaker) pop() corner {
	last := len(e.active) - 1
	if last < 0 {
		e.fail("a face has no edge to join")
		return none
	}
	c := e.active[last]
	e.active = e.active[:last]
	return c
}

func (e *edgebreaker) newVertex(c corner) int32 {
	e.leftmost, e.valences = append(e.leftmost, c), append(e.valences, 0)
	return int32(len(e.leftmost) - 1)
}

// appendFace adds a face with some vertices, whose corners face some earlier ones, or none.
func (e *edgebreaker) appendFace(vertices [3]int32, opposites [3]corner) {
	first := corner(len(e.vertices))
	e.vertices, e.opposites = append(e.vertices, vertices[:]...), append(e.opposites, opposites[:]...)
	for i, other := range opposites {
		if other == none {
			// An edge that joins nothing is new, and raises the valence at both its ends.
			e.valences[vertices[(i+1)%3]]++
			e.valences[vertices[(i+2)%3]]++
			continue
		}
		if e.opposites[other] != none {
			e.fail("an edge is joined twice")
		}
		e.opposites[other] = first + corner(i)
	}
}

// edgeAfter returns the corner facing the open edge that follows the one that a corner faces.
func (e *edgebreaker) edgeAfter(c corner) corner {
	after := e.leftmost[e.vertices[c.next()]].next()
	if after == none {
		e.fail("a face uses a vertex that is gone")
		return c
	}
	return after
}

func (e *edgebreaker) addFace(index int, s symbol) {
	c, a := corner(len(e.vertices)), none
	if s != newStrip {
		a = e.pop()
	}
	if e.err != nil {
		return
	}
	switch v := e.vertices; s {
	case newStrip:
		e.appendFace([3]int32{e.newVertex(c), e.newVertex(c + 1), e.newVertex(c + 2)}, [3]corner{none, none, none})
	case growRight:
		e.appendFace([3]int32{v[a.previous()], v[a.next()], e.newVertex(c + 2)}, [3]corner{none, none, a})
		e.leftmost[v[a.previous()]] = c
	case growLeft:
		e.appendFace([3]int32{v[a.next()], e.newVertex(c + 1), v[a.previous()]}, [3]corner{none, a, none})
		e.leftmost[v[a.previous()]] = c + 2
	case closeFan:
		b := e.edgeAfter(a)
		e.appendFace([3]int32{v[a.next()], v[b.next()], v[a.previous()]}, [3]corner{none, a, b})
		e.leftmost[v[a.previous()]] = c + 2
	case joinStrips:
		e.join(index, a)
	}
	e.active = append(e.active, c)
	for len(e.splits) > 0 && e.splits[len(e.splits)-1].source == index {
		split := e.splits[len(e.splits)-1]
		e.splits = e.splits[:len(e.splits)-1]
		e.resumed[split.split] = c.previous()
		if split.rightEdge {
			e.resumed[split.split] = c.next()
		}
	}
}

// join adds the face between the edge that b faces and an earlier strip, and makes one vertex of the two that meet.
func (e *edgebreaker) join(index int, b corner) {
	a, resumes := e.resumed[index]
	if !resumes {
		a = e.pop()
	}
	if e.err != nil {
		return
	}
	c, v := corner(len(e.vertices)), e.vertices
	kept, gone, last := v[a.previous()], v[b.next()], v[b.previous()]
	e.appendFace([3]int32{kept, v[a.next()], last}, [3]corner{none, b, a})
	e.leftmost[last] = c + 2
	e.leftmost[kept], e.leftmost[gone] = e.leftmost[gone], none
	e.valences[kept] += e.valences[gone]
	e.merged = append(e.merged, gone)
	// Each step is paid for, since damaged data can make this walk long, often, or endless.
	for at := b.next(); at != none && e.spend(1, 1); {
		e.vertices[at], at = kept, e.swingLeft(at)
		if at == b.next() {
			e.fail("two strips meet at a vertex that is complete")
		}
	}
}

// addStartFace fills the last hole of a closed surface.
func (e *edgebreaker) addStartFace(a corner) {
	b := e.edgeAfter(a)
	c, v := e.edgeAfter(b), e.vertices
	e.appendFace([3]int32{v[b.next()], v[c.next()], v[a.next()]}, [3]corner{a, b, c})
}
