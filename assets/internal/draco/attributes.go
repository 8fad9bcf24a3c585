package draco

import "math"

// coding is how an attribute's values are stored.
type coding int

const (
	verbatim coding = iota
	integers
	quantized
	octahedral
)

// positionKind is the kind of attribute that UVs and normals are predicted from.
const positionKind = 0

// numberType is one of Draco's types of number.
type numberType struct {
	size          int
	signed, float bool
}

var numberTypes = map[int]numberType{
	1: {1, true, false}, 2: {1, false, false}, 3: {2, true, false}, 4: {2, false, false},
	5: {4, true, false}, 6: {4, false, false}, 7: {8, true, false}, 8: {8, false, false},
	9: {4, true, true}, 10: {8, true, true}, 11: {1, false, false},
}

func (t numberType) value(bits uint64) float32 {
	unused := 64 - 8*t.size
	switch {
	case t.float && t.size == 4:
		return math.Float32frombits(uint32(bits))
	case t.float:
		return float32(math.Float64frombits(bits))
	case t.signed:
		return float32(int64(bits<<unused) >> unused)
	}
	return float32(bits << unused >> unused)
}

// attribute is one attribute on its way to being decoded. Its values are in its group's order until the end.
type attribute struct {
	Attribute
	*group
	kind   int
	number numberType
	coding coding
	// integers is what is stored, unless the values are verbatim.
	integers []int32
}

// group is some attributes whose values are stored in one order.
type group struct {
	attributes []*attribute
	// table and method give that order. Without a table it is the order of the points.
	table  *cornerTable
	method int

	sequence *sequence
	count    int
	// entryOf has, for each point, the place of its value.
	entryOf []int32
}

func readAttributes(r *reader, c *connectivity) (decoded []Attribute) {
	groups := make([]group, r.byte())
	for i := 0; c.table != nil && i < len(groups); i++ {
		groups[i].readOrder(r, c)
	}
	for i := range groups {
		groups[i].readDescriptions(r)
	}
	var positions *attribute
	for i := 0; i < len(groups) && groups[i].order(r, c); i++ {
		for _, a := range groups[i].attributes {
			a.readValues(r, c, positions)
			if positions == nil && a.kind == positionKind && a.Components == 3 && len(a.integers) == 3*a.count {
				positions = a
			}
		}
		for _, a := range groups[i].attributes {
			a.restore(r)
			if r.spend(c.points, 4*a.Components) {
				decoded = append(decoded, a.byPoint())
			}
		}
	}
	return decoded
}

func (g *group) readOrder(r *reader, c *connectivity) {
	seams, perCorner := r.int8(), r.byte() != 0
	g.table, g.method = c.table, r.byte()
	switch {
	case g.method != depthFirst && g.method != byPredictionDegree:
		r.fail("an attribute's traversal is unknown")
	case !perCorner:
	case seams < 0 || seams >= len(c.seamed):
		r.fail("an attribute's seams are missing")
	default:
		g.table = c.seamed[seams]
	}
}

func (g *group) readDescriptions(r *reader) {
	const attributeCost = 256
	for count := r.count(); count > 0 && r.spend(1, attributeCost); count-- {
		a := &attribute{group: g, kind: r.byte(), number: numberTypes[r.byte()]}
		a.Components = r.byte()
		r.byte() // whether it is normalised, which the glTF accessor says too
		a.ID = r.count()
		if a.number.size == 0 || a.Components == 0 {
			r.fail("an attribute's type is unknown")
		}
		g.attributes = append(g.attributes, a)
	}
	for _, a := range g.attributes {
		a.coding = coding(r.byte())
		if a.coding > octahedral || a.coding == octahedral && a.Components != 3 {
			r.fail("an attribute's coding is unknown")
		}
	}
}

// order works out which value each point has, and reports whether decoding can go on.
func (g *group) order(r *reader, c *connectivity) bool {
	const walkCost = 16
	if !r.spend(c.points, 4) || !r.spend(len(c.indices), walkCost) {
		return false
	}
	g.count, g.entryOf = c.points, make([]int32, c.points)
	if g.table == nil {
		for point := range g.entryOf {
			g.entryOf[point] = int32(point)
		}
		return true
	}
	g.sequence = walk(g.table, g.method)
	g.count = len(g.sequence.corners)
	for i, point := range c.indices {
		g.entryOf[point] = int32(g.sequence.entry(corner(i)))
		if g.entryOf[point] < 0 {
			r.fail("a vertex has no value")
		}
	}
	return r.err == nil
}

func (a *attribute) readValues(r *reader, c *connectivity, positions *attribute) {
	if !r.spend(a.count, 8*a.Components) {
		return
	}
	if a.coding != verbatim {
		a.integers = readIntegers(r, a, c, positions)
		return
	}
	data := r.take(a.count * a.Components * a.number.size)
	a.Values = make([]float32, len(data)/a.number.size)
	for i := range a.Values {
		a.Values[i] = a.number.value(littleEndian(data[i*a.number.size:][:a.number.size]))
	}
}

// restore turns the integers back into what they stand for.
func (a *attribute) restore(r *reader) {
	if a.coding == verbatim || r.err != nil {
		return
	}
	a.Values = make([]float32, a.count*a.Components)
	switch a.coding {
	case integers:
		for i, n := range a.integers {
			a.Values[i] = a.number.value(uint64(n))
		}
	case quantized:
		origin := make([]float32, a.Components)
		for i := range origin {
			origin[i] = r.float32()
		}
		extent := r.float32()
		step := extent / float32(readLevels(r))
		for i, n := range a.integers {
			a.Values[i] = float32(float32(n)*step) + origin[i%a.Components] // rounded twice, on any processor
		}
	case octahedral:
		o := octahedron{center: readLevels(r) / 2}
		for i := range a.count {
			copy(a.Values[3*i:], o.direction(a.integers[2*i], a.integers[2*i+1]))
		}
	}
}

// readLevels reads how many bits a quantized number has, and returns the largest such number.
func readLevels(r *reader) int32 {
	bits := r.byte()
	if bits < 1 || bits > 30 {
		r.fail("its quantization is out of range")
		return 1
	}
	return 1<<bits - 1
}

func (a *attribute) byPoint() Attribute {
	result := Attribute{ID: a.ID, Components: a.Components, Values: make([]float32, 0, len(a.entryOf)*a.Components)}
	for _, entry := range a.entryOf {
		result.Values = append(result.Values, a.Values[int(entry)*a.Components:][:a.Components]...)
	}
	return result
}
