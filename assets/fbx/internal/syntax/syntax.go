// Package syntax parses an FBX file, binary or ASCII, into a tree of records.
// Values stay encoded until they are asked for, so arrays that nobody reads are never inflated.
package syntax

import (
	"bytes"
	"fmt"
	"io"

	"sinew/assets/modelfile"
)

const (
	// maxDepth is several times the nesting of any exporter's records.
	maxDepth = 32
	// recordCost is the bytes of a Record.
	recordCost = 80
	// remedy ends the message of every error about a broken file.
	remedy = "copy or export it again"
)

// File is a parsed file.
type File struct {
	Root    Record
	Version int // such as 7400
	Budget  modelfile.Budget

	inflater io.ReadCloser
	packed   bytes.Reader
	scratch  []byte
	probe    [1]byte
	err      error
}

// Record is a node of the tree. Its methods treat nil as a record that has nothing.
type Record struct {
	name     []byte
	values   Values
	Children []Record
}

// IsBinary reports whether a file's first bytes are those of binary FBX.
func IsBinary(start []byte) bool { return bytes.HasPrefix(start, []byte(binarySignature)) }

// Parse reads a whole file, and keeps data.
func Parse(data []byte, budget modelfile.Budget) (*File, error) {
	file := &File{Budget: budget}
	if IsBinary(data) {
		return file, parseBinary(file, data)
	}
	text, err := modelfile.Text(data, budget)
	if err != nil {
		return nil, err
	}
	return file, parseASCII(file, text)
}

// Err returns the first failure since parsing. What failed has returned nothing, so callers check once a stage.
func (f *File) Err() error { return f.err }

// Damaged notes that the file's content is unsound, for [File.Err].
func (f *File) Damaged(format string, args ...any) {
	if f.err == nil {
		f.err = fmt.Errorf("it is damaged: %s; %s", fmt.Sprintf(format, args...), remedy)
	}
}

// Spend takes memory from the budget, and reports whether reading can go on.
func (f *File) Spend(count, size int) bool {
	if f.err == nil {
		f.err = f.Budget.Spend(count, size)
	}
	return f.err == nil
}

// withRoom makes room for more items in a buffer. Doubling, unlike append, leaves little garbage to pay for.
func withRoom[T any](f *File, buffer []T, more, itemSize int) []T {
	size := max(2*cap(buffer), len(buffer)+more)
	if cap(buffer)-len(buffer) >= more || !f.Spend(size, itemSize) {
		return buffer
	}
	return append(make([]T, 0, size), buffer...)
}

// Name returns the record's name.
func (r *Record) Name() string { return string(r.name) }

// Is reports whether the record has a name.
func (r *Record) Is(name string) bool { return r != nil && string(r.name) == name }

// Child returns the first child with a name, or nil.
func (r *Record) Child(name string) *Record {
	for child := range r.Named(name) {
		return child
	}
	return nil
}

// All yields the children.
func (r *Record) All(yield func(*Record) bool) {
	for i := 0; r != nil && i < len(r.Children) && yield(&r.Children[i]); {
		i++
	}
}

// Named yields the children with a name.
func (r *Record) Named(name string) func(yield func(*Record) bool) {
	return func(yield func(*Record) bool) {
		r.All(func(child *Record) bool { return !child.Is(name) || yield(child) })
	}
}

// Values returns the record's values.
func (r *Record) Values() Values {
	if r == nil {
		return nil
	}
	return r.values
}

// Value returns one of the record's values, which is empty if it has too few.
func (r *Record) Value(index int) Value {
	values := r.Values().Skip(index)
	return values.Next()
}
