// Package record writes and reads the container of a binary FBX file: a tree of named records.
package record

import (
	"encoding/binary"
	"errors"
	"math"
)

// Version is FBX 7.4, of 2014, which every importer in use takes.
const Version = 7400

// Autodesk's reader checks the creation time against the two codes, so the three go together.
const (
	CreationTime = "1970-01-01 10:00:00:000"
	FileID       = "\x28\xb3\x2a\xeb\xb6\x24\xcc\xc2\xbf\xc8\xb0\x2a\xa9\x2b\xfc\xf1"
	footerID     = "\xfa\xbc\xab\x09\xd0\xc8\xd4\x66\xb1\x76\xfb\x83\x1c\xf7\x26\x7e"
)

const (
	magic      = "Kaydara FBX Binary  \x00\x1a\x00"
	lastBytes  = "\xf8\x5a\x8c\x6a\xde\xf5\xd9\x7e\xec\xe9\x0c\xe3\x75\x8f\x29\x0b"
	headerSize = 13 // of a record: its end, the count and size of its values, and its name's length
)

var order = binary.LittleEndian

// Value is one of a record's values, as the file stores it: a letter for its type, and its bytes.
type Value struct {
	kind byte
	data []byte
}

// Flag returns a boolean value.
func Flag(on bool) Value {
	if on {
		return Value{'C', []byte{1}}
	}
	return Value{'C', []byte{0}}
}

// Int returns a 32-bit integer value.
func Int(n int) Value { return Value{'I', order.AppendUint32(nil, uint32(n))} }

// Long returns a 64-bit integer value.
func Long(n int64) Value { return Value{'L', order.AppendUint64(nil, uint64(n))} }

// Double returns a 64-bit floating-point value.
func Double(x float64) Value { return Value{'D', order.AppendUint64(nil, math.Float64bits(x))} }

// Text returns a string value.
func Text(text string) Value { return Value{'S', []byte(text)} }

// Raw returns a value of plain bytes.
func Raw(data []byte) Value { return Value{'R', data} }

// Element is what an array can hold.
type Element interface {
	int32 | int64 | float32 | float64
}

// Array returns an array value.
func Array[E Element](elements []E) Value {
	data, _ := binary.Append(nil, order, elements) // every Element has a fixed size
	return Value{arrayKind[E](), data}
}

func arrayKind[E Element]() byte {
	switch any(E(0)).(type) {
	case int32:
		return 'i'
	case int64:
		return 'l'
	case float32:
		return 'f'
	}
	return 'd'
}

// sizes has the bytes of each kind of number, and of each kind of array's element.
var sizes = map[byte]int{'C': 1, 'I': 4, 'L': 8, 'D': 8, 'i': 4, 'l': 8, 'f': 4, 'd': 8}

func isArray(kind byte) bool { return kind >= 'a' }

// Record is a node of the tree.
type Record struct {
	Name     string
	Values   []Value
	Children []*Record
	// Block makes it end as a record with children does, even if it has none.
	Block bool
}

// Add appends a child, and returns the child.
func (r *Record) Add(name string, values ...Value) *Record {
	child := &Record{Name: name, Values: values, Block: len(values) == 0}
	r.Children = append(r.Children, child)
	return child
}

// Encode returns the file whose top-level records are the children of root.
func Encode(root *Record) ([]byte, error) {
	w := writer{file: order.AppendUint32([]byte(magic), Version), deflated: deflateAll(root.deflatable(nil))}
	w.list(root.Children)
	w.file = append(w.file, footerID...)
	w.zeros(16 - len(w.file)%16 + 4)
	w.file = order.AppendUint32(w.file, Version)
	w.zeros(120)
	if int64(len(w.file)) > math.MaxUint32 {
		return nil, errors.New("it would be over the 4 GB that an FBX file can hold; export fewer clips, " +
			"or a file for each")
	}
	return append(w.file, lastBytes...), nil
}

type writer struct {
	file []byte
	// deflated has the arrays that are still to come, of those that are worth compressing.
	deflated [][]byte
}

func (w *writer) zeros(count int) { w.file = append(w.file, make([]byte, count)...) }

func (w *writer) list(records []*Record) {
	for _, r := range records {
		w.record(r)
	}
	w.zeros(headerSize)
}

func (w *writer) record(r *Record) {
	header := len(w.file)
	w.zeros(headerSize - 1)
	w.file = append(append(w.file, byte(len(r.Name))), r.Name...)
	start := len(w.file)
	for _, v := range r.Values {
		w.value(v)
	}
	order.PutUint32(w.file[header+4:], uint32(len(r.Values)))
	order.PutUint32(w.file[header+8:], uint32(len(w.file)-start))
	if r.Block || len(r.Children) > 0 {
		w.list(r.Children)
	}
	order.PutUint32(w.file[header:], uint32(len(w.file)))
}

func (w *writer) value(v Value) {
	w.file = append(w.file, v.kind)
	data := v.data
	if isArray(v.kind) {
		encoding := uint32(0)
		if v.isDeflatable() {
			encoding, data, w.deflated = 1, w.deflated[0], w.deflated[1:]
		}
		w.file = order.AppendUint32(order.AppendUint32(w.file, uint32(len(v.data)/sizes[v.kind])), encoding)
	}
	if isArray(v.kind) || sizes[v.kind] == 0 {
		w.file = order.AppendUint32(w.file, uint32(len(data)))
	}
	w.file = append(w.file, data...)
}
