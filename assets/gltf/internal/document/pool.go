package document

import (
	"bytes"
	"hash/maphash"
	"slices"
)

// Pool adds animation data to a document: all in one view, and equal arrays as one accessor.
type Pool struct {
	doc   *Document
	view  int
	data  []byte
	seed  maphash.Seed
	added map[poolKey]int
}

type poolKey struct {
	hash   uint64
	format Format
	use    Use
}

// NewPool starts a view, which is written only if something comes to use it.
func (d *Document) NewPool() *Pool {
	return &Pool{doc: d, view: d.AddView(nil), seed: maphash.MakeSeed(), added: map[poolKey]int{}}
}

// Reserve makes room, in an empty pool, for about so many arrays, and so many numbers in all.
func (p *Pool) Reserve(arrays, numbers int) {
	const most = 64 << 20 // sharing may leave far less to write
	p.added = make(map[poolKey]int, arrays)
	p.doc.accessors, p.data = slices.Grow(p.doc.accessors, arrays), slices.Grow(p.data, min(4*numbers, most))
}

// Add returns the index of an accessor that holds values.
func (p *Pool) Add(values []float32, f Format, use Use) int {
	before := len(p.data)
	offset := alignUp(before, 4)
	p.data = appendNumbers(append(p.data, make([]byte, offset-before)...), values, f)
	key := poolKey{maphash.Bytes(p.seed, p.data[offset:]), f, use}
	if index, ok := p.added[key]; ok {
		if r := p.doc.accessors[index].dense; bytes.Equal(p.data[r.offset:r.end()], p.data[offset:]) {
			p.data = p.data[:before]
			return index
		}
	}
	v := &p.doc.views[p.view]
	v.data, v.own.length, p.doc.buffers[v.own.buffer] = p.data, len(p.data), p.data
	index := addAccessor(p.doc, values, f, use, p.view, offset)
	p.added[key] = index
	return index
}
