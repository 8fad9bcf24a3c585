package syntax

import (
	"encoding/base64"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"slices"

	"github.com/klauspost/compress/zlib" // inflating is half of a load, and the standard one is slower
)

var order = binary.LittleEndian

// Values is a run of values in the binary encoding, which the ASCII parser also writes.
type Values []byte

// Value is one value: a letter for its type, then its bytes. It is empty if it is missing.
type Value []byte

// An array's letter is followed by its count, its encoding and the size of its bytes.
const arrayHeader = 13

// elementSizes has the bytes of each type of number. An array's letter is its element's, in lower case.
var elementSizes = [256]int{
	'B': 1, 'C': 1, 'Z': 1, 'Y': 2, 'I': 4, 'F': 4, 'L': 8, 'D': 8,
	'b': 1, 'c': 1, 'i': 4, 'f': 4, 'l': 8, 'd': 8,
}

// firstSize returns the bytes of the first value, or 0 if that is not whole.
func (v Values) firstSize() int {
	size := 0
	switch {
	case len(v) == 0:
	case (v[0] == 'S' || v[0] == 'R') && len(v) >= 5:
		size = 5 + int(order.Uint32(v[1:]))
	case elementSizes[v[0]] == 0:
	case v[0] < 'a':
		size = 1 + elementSizes[v[0]]
	case len(v) >= arrayHeader:
		size = arrayHeader + int(order.Uint32(v[9:]))
	}
	if size > len(v) {
		return 0
	}
	return size
}

// Next removes the first value and returns it.
func (v *Values) Next() Value {
	size := v.firstSize()
	first := Value((*v)[:size])
	*v = (*v)[size:]
	return first
}

// Skip returns the values after the first few.
func (v Values) Skip(count int) Values {
	for range count {
		v.Next()
	}
	return v
}

func (v Value) kind() byte {
	if len(v) == 0 {
		return 0
	}
	return v[0]
}

func (v Value) isArray() bool { return v.kind() >= 'a' }

// IsText reports whether the value is a string.
func (v Value) IsText() bool { return v.kind() == 'S' }

// IsNumber reports whether the value is one number.
func (v Value) IsNumber() bool { return !v.isArray() && elementSizes[v.kind()] > 0 }

// Letter returns a value that is one bare letter, such as a key's interpolation, or 0.
func (v Value) Letter() byte {
	if v.kind() == 'C' && v[1] >= 'A' {
		return v[1]
	}
	return 0
}

// Bytes returns a string's or a blob's bytes, or nil.
func (v Value) Bytes() []byte {
	if v.IsText() || v.kind() == 'R' {
		return v[5:]
	}
	return nil
}

// Text returns a string, or "".
func (v Value) Text() string { return string(v.Bytes()) }

// Int returns a number of any type, or 0.
func (v Value) Int() int64 { return numberOf[int64](v) }

// Float returns a number of any type, or 0.
func (v Value) Float() float64 { return numberOf[float64](v) }

// Number is what an array can be read as.
type Number interface {
	int32 | int64 | float32 | float64
}

func numberOf[N Number](v Value) N {
	if !v.IsNumber() {
		return 0
	}
	return decode[N](v[0], v[1:])
}

func decode[N Number](kind byte, data []byte) N {
	switch kind {
	case 'D', 'd':
		return N(math.Float64frombits(order.Uint64(data)))
	case 'F', 'f':
		return N(math.Float32frombits(order.Uint32(data)))
	case 'L', 'l':
		return N(int64(order.Uint64(data)))
	case 'I', 'i':
		return N(int32(order.Uint32(data)))
	case 'Y':
		return N(int16(order.Uint16(data)))
	}
	return N(data[0])
}

// Numbers returns a record's array, or the plain numbers that ASCII and version 6 files list instead.
func Numbers[N Number](f *File, r *Record) []N {
	first := r.Value(0)
	if !first.isArray() {
		return listed(f, r, numberOf[N])
	}
	count, size := int(order.Uint32(first[1:])), elementSizes[first[0]]
	data := f.arrayBytes(r, first, count*size)
	if data == nil || !f.Spend(count, 8) {
		return nil
	}
	numbers := make([]N, count)
	switch first[0] { // nearly all are of the first two types, which get loops of their own for speed
	case 'd':
		for i := range numbers {
			numbers[i] = N(math.Float64frombits(order.Uint64(data[8*i:])))
		}
	case 'i':
		for i := range numbers {
			numbers[i] = N(int32(order.Uint32(data[4*i:])))
		}
	default:
		for i := range numbers {
			numbers[i] = decode[N](first[0], data[i*size:])
		}
	}
	return numbers
}

func listed[N Number](f *File, r *Record, read func(Value) N) []N {
	count := 0
	for values := r.Values(); values.Next().IsNumber(); {
		count++
	}
	if count == 0 || !f.Spend(count, 8) {
		return nil
	}
	numbers, values := make([]N, count), r.Values()
	for i := range numbers {
		numbers[i] = read(values.Next())
	}
	return numbers
}

// PackedFloats returns an array of floats whose bits matter. From 7.2, ASCII files print those bits as integers.
func (f *File) PackedFloats(r *Record) []float32 {
	if r.Value(0).isArray() || f.Version < 7200 {
		return Numbers[float32](f, r)
	}
	return listed(f, r, func(v Value) float32 {
		if v.kind() == 'L' {
			return math.Float32frombits(uint32(v.Int()))
		}
		return float32(v.Float())
	})
}

// arrayBytes returns an array's elements, which are good until the next call.
func (f *File) arrayBytes(r *Record, array Value, size int) []byte {
	const deflated, bestRatio = 1, 1032
	encoding, data := order.Uint32(array[5:]), array[arrayHeader:]
	if size == 0 || encoding == 0 && len(data) == size {
		return data
	}
	if encoding != deflated || size/bestRatio > len(data) {
		f.Damaged("the array %.40q misstates its size", r.name)
		return nil
	}
	if !f.Spend(max(0, size-cap(f.scratch)), 1) {
		return nil
	}
	f.scratch = slices.Grow(f.scratch[:0], size)[:size]
	if err := f.inflate(f.scratch, data); err != nil {
		f.Damaged("the array %.40q cannot be inflated (%v)", r.name, err)
		return nil
	}
	return f.scratch
}

func (f *File) inflate(dst, data []byte) (err error) {
	f.packed.Reset(data)
	used, ok := f.inflater.(zlib.Resetter)
	if ok {
		err = used.Reset(&f.packed, nil)
	} else {
		f.inflater, err = zlib.NewReader(&f.packed)
	}
	if err != nil {
		return err
	}
	if _, err = io.ReadFull(f.inflater, dst); err != nil {
		return err
	}
	// The checksum is tested on reaching the end.
	excess, err := f.inflater.Read(f.probe[:])
	switch {
	case excess > 0:
		return errors.New("it is longer than it says")
	case errors.Is(err, io.EOF):
		return nil
	}
	return err
}

// Blob returns an embedded file, which ASCII files hold as pieces of base64. It is nil if there is none.
func (f *File) Blob(r *Record) []byte {
	var blob []byte
	for values := r.Values(); len(values) > 0; {
		piece := values.Next()
		if !f.Spend(len(piece), 1) {
			return nil
		}
		if !piece.IsText() {
			blob = append(blob, piece.Bytes()...)
			continue
		}
		decoded, err := base64.StdEncoding.AppendDecode(blob, piece.Bytes())
		if err != nil {
			blob = append(blob, piece.Bytes()...) // version 6 keeps plain bytes in a string
			continue
		}
		blob = decoded
	}
	return blob
}
