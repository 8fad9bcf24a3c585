package draco

// ans is the state of an asymmetric numeral system, which reads its bytes from the last to the first.
type ans struct {
	data       []byte
	state, low uint32
}

// readANS reads a stream, whose state must stay above low. Its last two bits say how many bytes the first state has.
func readANS(r *reader, low uint32) ans {
	data := r.take(r.count())
	if len(data) == 0 || int(data[len(data)-1]>>6) >= len(data) {
		r.fail("a coded stream is cut short")
		return ans{}
	}
	size := 1 + int(data[len(data)-1]>>6)
	first := uint32(littleEndian(data[len(data)-size:])) & (1<<(8*size-2) - 1)
	return ans{data[:len(data)-size], first + low, low}
}

func (a *ans) refill() {
	for a.state < a.low && len(a.data) > 0 {
		last := len(a.data) - 1
		a.state, a.data = a.state<<8|uint32(a.data[last]), a.data[:last]
	}
}

// flagReader decodes bits that all have one probability.
type flagReader struct {
	ans
	// ones is how many of 256 are set.
	ones uint32
}

func readFlags(r *reader) *flagReader {
	const low = 4096
	ones := uint32(256 - r.byte())
	return &flagReader{readANS(r, low), ones}
}

func (f *flagReader) next() bool {
	f.refill()
	below, slot := f.state>>8*f.ones, f.state&0xff
	if slot < f.ones {
		f.state = below + slot
		return true
	}
	f.state -= below + f.ones
	return false
}

// symbolReader decodes symbols by a table of their frequencies, which sum to 1 << precision.
type symbolReader struct {
	ans
	precision int
	symbols   []symbolRange
	// slots has an index into symbols for each unit of frequency.
	slots []uint32
}

type symbolRange struct{ symbol, first, frequency uint32 }

// readSymbolTable starts a stream of symbols that have up to some bits.
func readSymbolTable(r *reader, symbolBits int) *symbolReader {
	const zeroRun, slotCost = 3, 16
	s := &symbolReader{precision: max(12, min(3*symbolBits/2, 20))}
	total, count := 1<<s.precision, r.count()
	if !r.spend(total, slotCost) {
		return s
	}
	s.slots = make([]uint32, 0, total)
	for symbol := 0; symbol < count && r.err == nil; symbol++ {
		head := r.byte()
		if head&3 == zeroRun {
			symbol += head >> 2
			continue
		}
		frequency := head>>2 | int(r.uint(head&3))<<6
		if frequency > total-len(s.slots) {
			r.fail("its frequencies add up to too much")
		} else if frequency > 0 {
			s.symbols = append(s.symbols, symbolRange{uint32(symbol), uint32(len(s.slots)), uint32(frequency)})
			for range frequency {
				s.slots = append(s.slots, uint32(len(s.symbols)-1))
			}
		}
	}
	if len(s.slots) != total {
		r.fail("its frequencies add up to too little")
	}
	s.ans = readANS(r, uint32(4*total))
	return s
}

func (s *symbolReader) next() uint32 {
	s.refill()
	slot := s.state & (1<<s.precision - 1)
	found := s.symbols[s.slots[slot]]
	s.state = s.state>>s.precision*found.frequency + slot - found.first
	return found.symbol
}

// readSymbols decodes some numbers, which come in groups. It returns nil on failure.
func readSymbols(r *reader, count, group int) []uint32 {
	const tagged, raw, tagBits = 0, 1, 5
	if count == 0 {
		return nil
	}
	scheme, symbolBits := r.byte(), tagBits
	if scheme == raw {
		symbolBits = r.byte()
	} else if scheme != tagged {
		r.fail("its coding scheme is unknown")
	}
	symbols := readSymbolTable(r, symbolBits)
	if !r.spend(count, 4) {
		return nil
	}
	values := make([]uint32, count)
	if scheme == raw {
		for i := range values {
			values[i] = symbols.next()
		}
		return values
	}
	// Each symbol says how many plain bits each number of its group has.
	plain := bitReader{data: r.data[r.at:]}
	for i := 0; i < count && plain.bytesUsed() <= len(plain.data); i += group {
		width := int(min(symbols.next(), 32))
		for j := range group {
			values[i+j] = plain.bits(width)
		}
	}
	r.take(plain.bytesUsed())
	if r.err != nil {
		return nil
	}
	return values
}
