package meshopt

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
)

const (
	maxStride = 256
	maxBlock  = 256 // elements
	groupSize = 16
)

// How a block stores the deltas of one byte of its elements. Version 0 has only its own way.
const (
	controlNarrow = iota
	controlWide
	controlZero
	controlLiteral
	controlVersion0
)

// groupBits gives the bits a delta for each control and each value of a group's header.
var groupBits = [...][4]int{controlNarrow: {0, 1, 2, 4}, controlWide: {1, 2, 4, 8}, controlVersion0: {0, 2, 4, 8}}

// How four bytes of an element derive from the previous element's.
const (
	channelBytes = iota
	channelShorts
	channelXOR
)

// attributeStream is a view of attributes, taken apart.
type attributeStream struct {
	stream
	version1     bool
	blockSize    int    // in elements
	first, modes []byte // the element that the first deltas start from, and each channel's mode
}

func openAttributes(data []byte, count, stride int) (*attributeStream, error) {
	version1, channels := data[0] == 0xa1, stride/4
	tail, padded := stride, max(stride, 32)
	if version1 {
		tail, padded = stride+channels, max(stride+channels, 24)
	} else if data[0] != 0xa0 {
		return nil, badHeader(data[0])
	}
	blockSize := min(8192/stride&^(groupSize-1), maxBlock)
	if len(data) < 1+padded+count/blockSize*channels {
		return nil, errLength
	}
	first, modes := data[len(data)-tail:][:stride], zeros[:channels]
	if version1 {
		modes = data[len(data)-channels:]
	}
	i := slices.IndexFunc(modes, func(m byte) bool { return m > channelShorts && m&0xf != channelXOR })
	if i >= 0 {
		return nil, fmt.Errorf("the compressed data is damaged: %#x is not a channel mode", modes[i])
	}
	return &attributeStream{stream{rest: data[1 : len(data)-padded]}, version1, blockSize, first, modes}, nil
}

func decodeAttributes(data []byte, count, stride int) ([]byte, error) {
	in, err := openAttributes(data, count, stride)
	if err != nil {
		return nil, err
	}
	out, previous := make([]byte, count*stride), in.first
	for block := range slices.Chunk(out, in.blockSize*stride) {
		in.readBlock(block, len(block)/stride, stride)
		if in.overrun {
			break
		}
		for element := range slices.Chunk(block, stride) {
			accumulate(element, previous, in.modes)
			previous = element
		}
	}
	return out, in.finish()
}

// readBlock fills a block with the deltas of count elements, or passes over them if it is nil.
func (s *attributeStream) readBlock(block []byte, count, stride int) {
	var controls []byte
	if s.version1 {
		controls = s.take(stride / 4)
	}
	var column [maxBlock]byte
	for position := range stride {
		control, deltas := controlVersion0, column[:count]
		if s.version1 {
			control = twoBits(controls, position)
		}
		switch control {
		case controlZero:
			continue
		case controlLiteral:
			deltas = s.take(count)
		default:
			groups := (count + groupSize - 1) / groupSize
			header := s.take((groups + 3) / 4)
			for group := range groups {
				if width := groupBits[control][twoBits(header, group)]; block == nil {
					s.skipGroup(width)
				} else {
					s.readGroup(column[group*groupSize:][:groupSize], width)
				}
			}
		}
		if block == nil {
			continue
		}
		for i, delta := range deltas {
			block[i*stride+position] = delta
		}
	}
}

func twoBits(packed []byte, index int) int { return int(packed[index/4] >> (index % 4 * 2) & 3) }

// readGroup unpacks 16 deltas. One with every bit set stands for a whole byte that follows.
func (s *stream) readGroup(dst []byte, width int) {
	if width == 0 {
		clear(dst)
		return
	}
	packed := s.take(2 * width)
	if width == 8 {
		copy(dst, packed)
		return
	}
	escape := byte(1)<<width - 1
	for i := range dst {
		shift := 8 - width - i*width%8
		if width == 1 {
			shift = i % 8
		}
		dst[i] = packed[i*width/8] >> shift & escape
		if dst[i] == escape {
			dst[i] = s.byte()
		}
	}
}

// skipGroup passes over what readGroup reads.
func (s *stream) skipGroup(width int) {
	packed := s.take(2 * width)
	escapes := 0
	switch le := binary.LittleEndian; width {
	case 1:
		escapes = bits.OnesCount16(le.Uint16(packed))
	case 2:
		word := le.Uint32(packed)
		escapes = bits.OnesCount32(word & (word >> 1) & 0x55555555)
	case 4:
		word := le.Uint64(packed)
		word &= word >> 1
		escapes = bits.OnesCount64(word & (word >> 2) & 0x1111111111111111)
	}
	s.take(escapes)
}

// accumulate turns an element's deltas into its values.
func accumulate(element, previous, modes []byte) {
	le := binary.LittleEndian
	for channel, mode := range modes {
		now, before := element[4*channel:][:4], previous[4*channel:][:4]
		switch mode {
		case channelBytes:
			for i := range now {
				now[i] = before[i] + unzigzag(now[i])
			}
		case channelShorts:
			le.PutUint16(now, le.Uint16(before)+unzigzag(le.Uint16(now)))
			le.PutUint16(now[2:], le.Uint16(before[2:])+unzigzag(le.Uint16(now[2:])))
		default:
			le.PutUint32(now, le.Uint32(before)^bits.RotateLeft32(le.Uint32(now), -int(mode>>4)))
		}
	}
}
