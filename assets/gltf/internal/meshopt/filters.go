package meshopt

import (
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
	"slices"
)

// Filter is a transform applied to attributes after decoding, as glTF spells it. Empty means none.
type Filter string

// The filters.
const (
	None        Filter = "NONE"
	Octahedral  Filter = "OCTAHEDRAL"
	Quaternion  Filter = "QUATERNION"
	Exponential Filter = "EXPONENTIAL"
	Color       Filter = "COLOR"
)

// decoder returns what undoes the filter in place.
func (f Filter) decoder(mode Mode, stride int) (func(data []byte, stride int), error) {
	fourComponents := stride == 4 || stride == 8
	switch {
	case f == "" || f == None:
		return func([]byte, int) {}, nil
	case mode != Attributes:
	case f == Octahedral && fourComponents:
		return perElement(octahedral), nil
	case f == Quaternion && stride == 8:
		return perElement(quaternion), nil
	case f == Color && fourComponents:
		return perElement(color), nil
	case f == Exponential:
		return exponential, nil
	}
	return nil, fmt.Errorf("%.30q is not a filter for mode %.30s with elements of %d bytes", f, mode, stride)
}

// perElement applies a filter to elements of four signed components. Mask has a component's bits set.
func perElement(filter func(in [4]int, mask int) [4]int) func([]byte, int) {
	return func(data []byte, stride int) {
		for element := range slices.Chunk(data, stride) {
			var in [4]int
			if stride == 4 {
				for i := range in {
					in[i] = int(int8(element[i]))
				}
				for i, out := range filter(in, math.MaxUint8) {
					element[i] = byte(out)
				}
				continue
			}
			for i := range in {
				in[i] = int(int16(binary.LittleEndian.Uint16(element[2*i:])))
			}
			for i, out := range filter(in, math.MaxUint16) {
				binary.LittleEndian.PutUint16(element[2*i:], uint16(out))
			}
		}
	}
}

func round(x float64) int { return int(math.Round(x)) }

func octahedral(in [4]int, mask int) [4]int {
	one := float64(max(in[2], 1))
	x, y := float64(in[0])/one, float64(in[1])/one
	z := 1 - math.Abs(x) - math.Abs(y)
	fold := min(z, 0)
	x, y = x-math.Copysign(fold, x), y-math.Copysign(fold, y)
	scale := float64(mask/2) / math.Sqrt(x*x+y*y+z*z)
	return [4]int{round(x * scale), round(y * scale), round(z * scale), in[3]}
}

func quaternion(in [4]int, _ int) (out [4]int) {
	largest, scale, rest := in[3]&3, math.Sqrt2/2/float64(in[3]|3), 1.0
	for i := range 3 {
		component := float64(in[i]) * scale
		out[(largest+1+i)%4] = round(component * math.MaxInt16)
		rest -= component * component
	}
	out[largest] = round(math.Sqrt(max(rest, 0)) * math.MaxInt16)
	return out
}

func color(in [4]int, mask int) [4]int {
	luma, orange, green, alpha := in[0]&mask, in[1], in[2], in[3]&mask
	full := max(1<<bits.Len(uint(alpha))-1, 1) // the alpha's top bit gives the precision
	alpha &= full >> 1
	out := [4]int{luma + orange - green, luma + green, luma - orange - green, alpha<<1 | alpha&1}
	for i := range out {
		out[i] = round(float64(out[i]) * float64(mask) / float64(full))
	}
	return out
}

func exponential(data []byte, _ int) {
	for word := range slices.Chunk(data, 4) {
		packed := int32(binary.LittleEndian.Uint32(word))
		value := math.Ldexp(float64(packed<<8>>8), int(packed>>24))
		binary.LittleEndian.PutUint32(word, math.Float32bits(float32(value)))
	}
}
