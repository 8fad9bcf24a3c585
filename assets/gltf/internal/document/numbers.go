package document

import (
	"encoding/binary"
	"math"
	"slices"

	"sinew/assets/gltf/internal/jsontree"
)

// number is a type that accessors are read into and written from.
type number interface{ float32 | uint16 | uint32 }

// Floats returns a new array of an accessor's numbers, with normalised integers scaled.
func (d *Document) Floats(index int) []float32 {
	a := &d.accessors[index]
	if a.Normalized {
		return normalized(read[float32](d, a), a.Component)
	}
	return read[float32](d, a)
}

// normalized scales integers in place.
func normalized(values []float32, c Component) []float32 {
	full := c.full()
	for i, value := range values {
		values[i] = max(value/full, -1)
	}
	return values
}

// Uints returns a new array of the numbers in an accessor of unsigned integers.
func (d *Document) Uints(index int) []uint32 { return read[uint32](d, &d.accessors[index]) }

// full is the integer that stands for 1 when normalised.
func (c Component) full() float32 {
	if c.Unsigned() {
		return float32(int(1)<<(8*c.size()) - 1)
	}
	return float32(int(1)<<(8*c.size()-1) - 1)
}

func (c Component) quantize(value float32) int {
	return int(math.Round(float64(max(-1, min(value, 1))) * float64(c.full())))
}

func read[N number](d *Document, a *Accessor) []N {
	width := a.Shape.Width()
	values := make([]N, a.Count*width)
	readRegion(d, values, a.dense, a.Format)
	if a.sparse != nil {
		changes := make([]N, a.sparse.values.count*width)
		readRegion(d, changes, a.sparse.values, a.Format)
		for i, index := range d.sparseIndices(a.sparse) {
			copy(values[int(index)*width:], changes[i*width:(i+1)*width])
		}
	}
	return values
}

func (d *Document) sparseIndices(s *sparse) []uint32 {
	indices := make([]uint32, s.indices.count)
	readRegion(d, indices, s.indices, Format{Component: s.component})
	return indices
}

func readRegion[N number](d *Document, dst []N, r region, f Format) {
	if r.count > 0 {
		readElements(dst, d.views[r.view].data[r.offset:], r.stride, f)
	}
}

// readElements fills dst from elements that are stride bytes apart.
func readElements[N number](dst []N, data []byte, stride int, f Format) {
	if stride == f.Shape.Width()*f.Component.size() {
		readRun(dst, data, f.Component)
		return
	}
	columns, rows, columnSize := shapes[f.Shape].columns, shapes[f.Shape].rows, f.columnSize()
	for at := 0; len(dst) > 0; at += stride {
		for column := range columns {
			readRun(dst[:rows], data[at+column*columnSize:], f.Component)
			dst = dst[rows:]
		}
	}
}

// readRun fills dst from tightly packed numbers.
func readRun[N number](dst []N, data []byte, c Component) {
	switch c {
	case signed8:
		for i := range dst {
			dst[i] = N(int8(data[i]))
		}
	case Uint8:
		for i := range dst {
			dst[i] = N(data[i])
		}
	case Int16:
		for i := range dst {
			dst[i] = N(int16(binary.LittleEndian.Uint16(data[2*i:])))
		}
	case Uint16:
		for i := range dst {
			dst[i] = N(binary.LittleEndian.Uint16(data[2*i:]))
		}
	case Uint32:
		for i := range dst {
			dst[i] = N(binary.LittleEndian.Uint32(data[4*i : 4*i+4]))
		}
	case Float32:
		for i := range dst {
			dst[i] = N(math.Float32frombits(binary.LittleEndian.Uint32(data[4*i : 4*i+4])))
		}
	}
}

// appendNumbers appends values as a format stores them.
func appendNumbers[N number](dst []byte, values []N, f Format) []byte {
	dst = slices.Grow(dst, len(values)*f.Component.size())
	if f.Component == Float32 {
		for _, value := range values {
			dst = binary.LittleEndian.AppendUint32(dst, math.Float32bits(float32(value)))
		}
		return dst
	}
	rows, size := shapes[f.Shape].rows, f.Component.size()
	padding := f.columnSize() - rows*size
	for i, value := range values {
		n := int(value)
		if f.Normalized {
			n = f.Component.quantize(float32(value))
		}
		dst = binary.LittleEndian.AppendUint32(dst, uint32(n))[:len(dst)+size]
		if padding > 0 && i%rows == rows-1 {
			dst = append(dst, make([]byte, padding)...)
		}
	}
	return dst
}

// Use is what an accessor is for, which decides what glTF asks of it.
type Use uint8

// The uses.
const (
	Data      Use = iota
	Times         // a sampler's input, which states its bounds
	Attribute     // its elements must be a multiple of 4 bytes
	Positions     // an attribute that states its bounds
	Indices
)

// Add appends an accessor in a view of its own, and returns its index.
func Add[N number](d *Document, values []N, f Format, use Use) int {
	const vertexTarget, indexTarget = 34962, 34963
	index := d.AddView(appendNumbers(nil, values, f))
	switch v := &d.views[index]; use {
	case Attribute, Positions:
		v.json = v.json.WithInt("target", vertexTarget)
	case Indices:
		v.json = v.json.WithInt("target", indexTarget)
	}
	return addAccessor(d, values, f, use, index, 0)
}

func addAccessor[N number](d *Document, values []N, f Format, use Use, view, offset int) int {
	count := len(values) / f.Shape.Width()
	a := Accessor{Format: f, Count: count, dense: region{view, offset, count, f.elementSize(), f.elementSize()}}
	if (use == Times || use == Positions) && count > 0 {
		low, high := bounds(values, f.Shape.Width())
		a.JSON = a.spell(view).With("min", jsontree.Floats(low...)).With("max", jsontree.Floats(high...))
	}
	d.accessors = append(d.accessors, a)
	return len(d.accessors) - 1
}

// spell returns the JSON of an added accessor, given the number of its view.
func (a *Accessor) spell(view int) jsontree.Value {
	return jsontree.Object(
		jsontree.Int(view).As("bufferView"),
		jsontree.Int(a.dense.offset).As("byteOffset").If(a.dense.offset > 0),
		jsontree.Int(int(a.Component)).As("componentType"),
		jsontree.Bool(true).As("normalized").If(a.Normalized),
		jsontree.Int(a.Count).As("count"),
		jsontree.String(a.Shape.String()).As("type"),
	)
}

func bounds[N number](values []N, width int) (low, high []float32) {
	for c := range width {
		least, most := values[c], values[c]
		for i := c; i < len(values); i += width {
			least, most = min(least, values[i]), max(most, values[i])
		}
		low, high = append(low, float32(least)), append(high, float32(most))
	}
	return low, high
}
