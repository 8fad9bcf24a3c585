package meshopt

import "encoding/binary"

func appendIndex(dst []byte, index uint32, stride int) []byte {
	if stride == 2 {
		return binary.LittleEndian.AppendUint16(dst, uint16(index))
	}
	return binary.LittleEndian.AppendUint32(dst, index)
}

func decodeIndices(data []byte, count, stride int) ([]byte, error) {
	const tail = 4
	if data[0] != 0xd1 {
		return nil, badHeader(data[0])
	}
	if len(data) < 1+count+tail {
		return nil, errLength
	}
	in, out := stream{rest: data[1 : len(data)-tail]}, make([]byte, 0, count*stride)
	var baselines [2]uint32
	for range count {
		code := in.varint()
		baselines[code&1] += unzigzag(code >> 1)
		out = appendIndex(out, baselines[code&1], stride)
	}
	return out, in.finish()
}

// recent is the last 16 things pushed.
type recent[T any] struct {
	items [16]T
	head  byte
}

func (r *recent[T]) push(item T) {
	r.head++
	r.items[r.head%16] = item
}

// at returns an item by age, 0 being the newest.
func (r *recent[T]) at(age byte) T { return r.items[(r.head-age)%16] }

type triangleDecoder struct {
	stream
	table      []byte
	next, last uint32
	edges      recent[[2]uint32]
	vertices   recent[uint32]
}

// explicit is the half of a code byte that stands for an index spelt out in the stream.
const explicit = 0xf

func decodeTriangles(data []byte, count, stride int) ([]byte, error) {
	const tableSize = 16
	if data[0] != 0xe1 {
		return nil, badHeader(data[0])
	}
	codesEnd, tableStart := 1+count/3, len(data)-tableSize
	if tableStart < codesEnd {
		return nil, errLength
	}
	d := triangleDecoder{stream: stream{rest: data[codesEnd:tableStart]}, table: data[tableStart:]}
	out := make([]byte, 0, count*stride)
	for _, code := range data[1:codesEnd] {
		var triangle [3]uint32
		if code < 0xf0 {
			triangle = d.onEdge(code>>4, code&0xf)
		} else {
			triangle = d.freeStanding(code)
		}
		for _, index := range triangle {
			out = appendIndex(out, index, stride)
		}
	}
	return out, d.finish()
}

// corner reads a vertex: the next new one, a recent one, or one spelt out.
func (d *triangleDecoder) corner(code byte) (index uint32, fresh bool) {
	switch code {
	case 0:
		d.next++
		return d.next - 1, true
	case explicit:
		d.last += unzigzag(d.varint())
		return d.last, true
	}
	return d.vertices.at(code - 1), false
}

// onEdge reads a triangle that shares a recent edge.
func (d *triangleDecoder) onEdge(age, third byte) [3]uint32 {
	edge := d.edges.at(age)
	c, fresh := d.vertices.at(third), false
	switch third {
	case 0, explicit:
		c, fresh = d.corner(third)
	case 0xd:
		d.last--
		c, fresh = d.last, true
	case 0xe:
		d.last++
		c, fresh = d.last, true
	}
	if fresh {
		d.vertices.push(c)
	}
	d.edges.push([2]uint32{c, edge[1]})
	d.edges.push([2]uint32{edge[0], c})
	return [3]uint32{edge[0], edge[1], c}
}

func (d *triangleDecoder) freeStanding(code byte) (triangle [3]uint32) {
	first, others := byte(0), d.table[code&0xf]
	if code >= 0xfe {
		others = d.byte()
		if others == 0 {
			d.next = 0
		}
	}
	if code == 0xff {
		first = explicit
	}
	var fresh [3]bool
	for i, code := range [...]byte{first, others >> 4, others & 0xf} {
		triangle[i], fresh[i] = d.corner(code)
	}
	for i, index := range triangle {
		d.edges.push([2]uint32{triangle[(i+1)%3], index})
		if fresh[i] {
			d.vertices.push(index)
		}
	}
	return triangle
}
