package record

import (
	"bytes"
	"compress/zlib"
	"encoding/binary"
	"errors"
	"io"
)

var errDamaged = errors.New("its records are damaged")

// Decode reads what [Encode] wrote.
func Decode(file []byte) (*Record, error) {
	r := reader{file: file}
	if string(r.take(len(magic))) != magic || r.number() != Version {
		return nil, errDamaged
	}
	root := &Record{Children: r.list(len(file))}
	return root, r.err
}

// Child returns the first child with a name, or an empty record.
func (r *Record) Child(name string) *Record {
	for _, child := range r.Children {
		if child.Name == name {
			return child
		}
	}
	return &Record{}
}

func (r *Record) value(index int, kind byte) []byte {
	if index >= len(r.Values) || r.Values[index].kind != kind {
		return nil
	}
	return r.Values[index].data
}

// Text returns one of the record's values, or "" if that is no string.
func (r *Record) Text(index int) string { return string(r.value(index, 'S')) }

// Number returns one of the record's values, or 0 if that is of another type.
func Number[E int32 | int64 | float64](r *Record, index int) (number E) {
	_, _ = binary.Decode(r.value(index, arrayKind[E]()-'a'+'A'), order, &number) // a failure leaves 0
	return number
}

// Elements returns the record's array, which is empty if that is of another type.
func Elements[E Element](r *Record) []E {
	data := r.value(0, arrayKind[E]())
	elements := make([]E, len(data)/sizes[arrayKind[E]()])
	_, _ = binary.Decode(data, order, elements) // they are sized to fit
	return elements
}

type reader struct {
	file     []byte
	at       int
	inflater io.ReadCloser
	err      error
}

func (r *reader) take(count int) []byte {
	if r.err != nil || count < 0 || count > len(r.file)-r.at {
		r.err = errDamaged
		return nil
	}
	r.at += count
	return r.file[r.at-count : r.at]
}

func (r *reader) number() int {
	if data := r.take(4); data != nil {
		return int(order.Uint32(data))
	}
	return 0
}

func (r *reader) byte() byte {
	if data := r.take(1); data != nil {
		return data[0]
	}
	return 0
}

func (r *reader) list(limit int) (records []*Record) {
	for r.at < limit && r.err == nil {
		end, count, _ := r.number(), r.number(), r.number()
		next := &Record{Name: string(r.take(int(r.byte())))}
		if end == 0 {
			break
		}
		for i := 0; i < count && r.err == nil; i++ {
			next.Values = append(next.Values, r.value())
		}
		next.Block, next.Children = r.at < end, r.list(end)
		records = append(records, next)
	}
	return records
}

func (r *reader) value() Value {
	kind := r.byte()
	switch {
	case sizes[kind] == 0:
		return Value{kind, r.take(r.number())}
	case !isArray(kind):
		return Value{kind, r.take(sizes[kind])}
	}
	count, encoding := r.number(), r.number()
	data := r.take(r.number())
	if encoding != 0 && r.err == nil {
		data, r.err = r.inflate(data, count*sizes[kind])
	}
	return Value{kind, data}
}

func (r *reader) inflate(data []byte, size int) (_ []byte, err error) {
	if used, ok := r.inflater.(zlib.Resetter); ok {
		err = used.Reset(bytes.NewReader(data), nil)
	} else {
		r.inflater, err = zlib.NewReader(bytes.NewReader(data))
	}
	if err != nil {
		return nil, err
	}
	inflated := make([]byte, size)
	_, err = io.ReadFull(r.inflater, inflated)
	return inflated, err
}
