package jsontree

import "unsafe"

// Value is a JSON value. The zero Value is absent; reading anything from it gives another.
//
// A file of clips has one for every 14 bytes, so a scalar's text and a container's items share their fields.
// That also lets the compiler keep a Value in registers. Only this file touches data.
type Value struct {
	key  string // its name in an object, still escaped
	data unsafe.Pointer
	size uint32
	// first is the first byte of its JSON, or 0 if it is absent.
	first byte
}

// scalar makes a number, a string or a literal from its spelling, which is not empty.
func scalar(spelling string) Value {
	return Value{data: unsafe.Pointer(unsafe.StringData(spelling)), size: uint32(len(spelling)), first: spelling[0]}
}

// container makes an array or an object, given its opening bracket.
func container(opener byte, items []Value) Value {
	return Value{data: unsafe.Pointer(unsafe.SliceData(items)), size: uint32(len(items)), first: opener}
}

func (v Value) isContainer() bool { return v.IsArray() || v.IsObject() }

// spelling returns a scalar's JSON, or "".
func (v Value) spelling() string {
	if v.isContainer() {
		return ""
	}
	return unsafe.String((*byte)(v.data), v.size)
}

// items returns a container's elements or members, or nil.
func (v Value) items() []Value {
	if !v.isContainer() {
		return nil
	}
	return unsafe.Slice((*Value)(v.data), v.size)
}

// same reports whether two values are one and the same in memory, whatever their names.
func (v Value) same(w Value) bool { return v.As("") == w.As("") }
