package draco

import "slices"

// The ways of predicting a value from those before it. The numbers between belong to older versions.
const (
	noPrediction       = -2
	fromPrevious       = 0
	fromParallelogram  = 1
	fromParallelograms = 4
	fromPositionsToUV  = 5
	fromFaceNormals    = 6
)

// The ways of applying a correction to a prediction.
const wrapTransform, octahedronTransform = 1, 3

// predictor has an attribute's corrections, and turns them into its values, in order.
type predictor struct {
	*reader
	*sequence
	width  int
	values []int32
	// positions is nil unless they were stored as integers.
	positions *attribute
	points    []uint32 // of each corner
}

// predictFunc fills in the prediction of one value, from those before it.
type predictFunc func(entry int, prediction []int32)

func readIntegers(r *reader, a *attribute, c *connectivity, positions *attribute) []int32 {
	p := &predictor{reader: r, sequence: a.sequence, width: a.Components, positions: positions, points: c.indices}
	method, transform := r.int8(), wrapTransform
	if a.coding == octahedral {
		p.width, transform = 2, octahedronTransform
	}
	if method != noPrediction && r.int8() != transform {
		r.fail("an attribute's transform is unknown")
	}
	p.readCorrections(a.count, method == noPrediction || transform == wrapTransform)
	if method == noPrediction || r.err != nil {
		return p.values
	}
	if p.sequence == nil { // faces that are not joined up can predict nothing
		method = fromPrevious
	}
	var predict predictFunc
	var correct func(prediction, value []int32)
	if transform == wrapTransform {
		predict = p.readMethod(method)
		correct = readWrap(r)
	} else {
		o := readOctahedron(r)
		predict, correct = p.readNormalMethod(method, o), o.correct
	}
	prediction := make([]int32, p.width)
	for entry := 0; entry < a.count && r.err == nil; entry++ {
		predict(entry, prediction)
		correct(prediction, p.value(entry))
	}
	return p.values
}

func (p *predictor) value(entry int) []int32 { return p.values[entry*p.width:][:p.width] }

func (p *predictor) readCorrections(count int, signed bool) {
	var symbols []uint32
	if p.byte() != 0 {
		symbols = readSymbols(p.reader, count*p.width, p.width)
	} else {
		size := p.byte()
		if size < 1 || size > 4 {
			p.fail("its integers are of an unknown size")
			return
		}
		for number := range slices.Chunk(p.take(count*p.width*size), size) {
			symbols = append(symbols, uint32(littleEndian(number)))
		}
	}
	p.values = make([]int32, len(symbols))
	for i, s := range symbols {
		p.values[i] = int32(s)
		if signed {
			p.values[i] = int32(s>>1) ^ -int32(s&1)
		}
	}
}

// readWrap returns the transform whose corrections go round the range of the values, so that they stay small.
func readWrap(r *reader) func(prediction, value []int32) {
	least, most := r.int32(), r.int32()
	return func(prediction, value []int32) {
		for i := range value {
			value[i] += max(least, min(prediction[i], most))
			if value[i] > most {
				value[i] -= most - least + 1
			} else if value[i] < least {
				value[i] += most - least + 1
			}
		}
	}
}

func (p *predictor) readMethod(method int) predictFunc {
	switch {
	case method == fromPrevious:
	case method == fromParallelogram:
		return func(entry int, prediction []int32) {
			clear(prediction)
			c := p.corners[entry]
			if p.completes(entry, c) {
				p.addParallelogram(c, prediction)
			} else {
				p.previous(entry, prediction)
			}
		}
	case method == fromParallelograms:
		return p.readParallelograms()
	case method == fromPositionsToUV && p.width == 2 && p.positions != nil:
		return p.readUVs()
	default:
		p.fail("an attribute's prediction is unknown")
	}
	return p.previous
}

func (p *predictor) previous(entry int, prediction []int32) {
	if entry == 0 {
		clear(prediction)
	} else {
		copy(prediction, p.value(entry-1))
	}
}

// completes reports whether the face across from a corner has all its values before an entry.
func (p *predictor) completes(entry int, c corner) bool {
	far := p.opposite(c)
	return far != none && max(p.entry(far), p.entry(far.next()), p.entry(far.previous())) < entry
}

// addParallelogram adds the value that makes a parallelogram of the face across from a corner.
func (p *predictor) addParallelogram(c corner, sum []int32) {
	far := p.opposite(c)
	a, b, across := p.value(p.entry(far.next())), p.value(p.entry(far.previous())), p.value(p.entry(far))
	for i := range sum {
		sum[i] += a[i] + b[i] - across[i]
	}
}

// readParallelograms predicts by the mean of up to four parallelograms, but for those that are flagged as creases.
func (p *predictor) readParallelograms() predictFunc {
	var creases [4]*flagReader // by how many parallelograms there are
	for i := range creases {
		creases[i] = &flagReader{}
		if p.count() > 0 {
			creases[i] = readFlags(p.reader)
		}
	}
	found := make([]corner, 0, len(creases))
	return func(entry int, prediction []int32) {
		found = found[:0]
		for c := range p.around(p.corners[entry]) {
			if len(found) < len(creases) && p.completes(entry, c) {
				found = append(found, c)
			}
		}
		clear(prediction)
		used := int32(0)
		for _, c := range found {
			if !creases[len(found)-1].next() {
				p.addParallelogram(c, prediction)
				used++
			}
		}
		if used == 0 {
			p.previous(entry, prediction)
			return
		}
		for i := range prediction {
			prediction[i] /= used
		}
	}
}
