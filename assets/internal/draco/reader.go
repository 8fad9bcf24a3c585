package draco

import (
	"encoding/binary"
	"fmt"
	"math"

	"sinew/assets/modelfile"
)

// reader keeps its first error. After that it returns zeros, so callers check once a stage.
type reader struct {
	data   []byte
	at     int
	budget modelfile.Budget
	err    error
}

func (r *reader) fail(why string) {
	if r.err == nil {
		r.err = fmt.Errorf("its Draco data is damaged near byte %d: %s; copy or export the file again", r.at, why)
	}
}

// spend takes memory from the budget, and reports whether decoding can go on.
func (r *reader) spend(count, size int) bool {
	if r.err == nil {
		r.err = r.budget.Spend(count, size)
	}
	return r.err == nil
}

func (r *reader) take(size int) []byte {
	if size > len(r.data)-r.at {
		r.fail("it is cut short")
	}
	if r.err != nil {
		return nil
	}
	r.at += size
	return r.data[r.at-size : r.at]
}

func littleEndian(data []byte) (n uint64) {
	for i, b := range data {
		n |= uint64(b) << (8 * i)
	}
	return n
}

func (r *reader) uint(size int) uint64 { return littleEndian(r.take(size)) }
func (r *reader) byte() int            { return int(r.uint(1)) }
func (r *reader) int8() int            { return int(int8(r.uint(1))) }
func (r *reader) int32() int32         { return int32(r.uint(4)) }
func (r *reader) float32() float32     { return math.Float32frombits(uint32(r.uint(4))) }

// count reads a variable-length integer, small enough that a few times it still fits in 32 bits.
func (r *reader) count() int {
	n, size := binary.Uvarint(r.data[r.at:])
	if size <= 0 || n > math.MaxInt32/4 {
		r.fail("a count is cut short or too large")
	}
	if r.err != nil {
		return 0
	}
	r.at += size
	return int(n)
}

// bitReader reads plain bits, lowest first. Past the end they are zero.
type bitReader struct {
	data []byte
	at   int // in bits
}

func (b *bitReader) bits(count int) uint32 {
	first := min(b.at/8, len(b.data))
	window := littleEndian(b.data[first:min(first+5, len(b.data))]) >> (b.at % 8)
	b.at += count
	return uint32(window & (1<<count - 1))
}

// bytesUsed counts the bytes that have been started.
func (b *bitReader) bytesUsed() int { return (b.at + 7) / 8 }
