// Package meshopt decodes the buffer views of EXT_meshopt_compression and KHR_meshopt_compression.
// It follows the appendices of the Khronos specification.
package meshopt

import (
	"cmp"
	"errors"
	"fmt"
)

// Mode is what a view holds, as glTF spells it.
type Mode string

// The modes.
const (
	Attributes Mode = "ATTRIBUTES"
	Triangles  Mode = "TRIANGLES"
	Indices    Mode = "INDICES"
)

var errLength = errors.New("the compressed data is damaged: its length does not fit its contents")

// decoders holds each mode's decoder.
var decoders = map[Mode]func(data []byte, count, stride int) ([]byte, error){
	Attributes: decodeAttributes, Triangles: decodeTriangles, Indices: decodeIndices,
}

// Decode returns count elements of stride bytes. It allocates only what data could hold.
func Decode(data []byte, count, stride int, mode Mode, filter Filter) ([]byte, error) {
	unfilter, err := filter.decoder(mode, stride)
	if err = cmp.Or(err, checkSizes(data, count, stride, mode)); err != nil {
		return nil, err
	}
	out, err := decoders[mode](data, count, stride)
	if err != nil {
		return nil, err
	}
	unfilter(out, stride)
	return out, nil
}

func checkSizes(data []byte, count, stride int, mode Mode) error {
	fits := (stride == 2 || stride == 4) && (mode != Triangles || count%3 == 0)
	if mode == Attributes {
		fits = stride > 0 && stride <= maxStride && stride%4 == 0
	}
	switch {
	case decoders[mode] == nil:
		return fmt.Errorf("%.30q is not a compression mode", mode)
	case !fits || count < 0 || count > 1<<48:
		return fmt.Errorf("mode %s cannot hold %d elements of %d bytes", mode, count, stride)
	case len(data) == 0:
		return errLength
	}
	return nil
}

func badHeader(header byte) error {
	return fmt.Errorf("the compressed data starts with %#x, which is no known version", header)
}

// stream reads bytes. Past its end it gives zeros, and remembers that it did.
type stream struct {
	rest    []byte
	overrun bool
}

var zeros [maxBlock]byte

// take returns the next n bytes, up to maxBlock.
func (s *stream) take(n int) []byte {
	if n > len(s.rest) {
		s.overrun = true
		return zeros[:n]
	}
	taken := s.rest[:n]
	s.rest = s.rest[n:]
	return taken
}

func (s *stream) byte() byte { return s.take(1)[0] }

// varint reads an unsigned LEB128 number of up to five bytes.
func (s *stream) varint() uint32 {
	var value uint32
	for shift := 0; shift < 35; shift += 7 {
		b := s.byte()
		value |= uint32(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	return value
}

// finish checks that the stream was read exactly.
func (s *stream) finish() error {
	if s.overrun || len(s.rest) > 0 {
		return errLength
	}
	return nil
}

func unzigzag[U uint8 | uint16 | uint32](v U) U { return v>>1 ^ -(v & 1) }
