package syntax

import (
	"errors"
	"fmt"
	"slices"
)

const (
	binarySignature = "Kaydara FBX Binary"
	binaryMagic     = binarySignature + "  \x00\x1a"
	// firstRecord is where records start: after the magic, a byte for the byte order, and the version.
	firstRecord = len(binaryMagic) + 1 + 4
	// firstWideVersion is the first whose offsets have 64 bits.
	firstWideVersion = 7500
)

type binaryParser struct {
	file     *File
	data     []byte
	at       int
	wordSize int
	// pending has the records of the lists that are still open, so that each is allocated once, at its size.
	pending []Record
}

func parseBinary(file *File, data []byte) (err error) {
	if len(data) < firstRecord {
		return errors.New("it is truncated within its header; " + remedy)
	}
	if string(data[:len(binaryMagic)]) != binaryMagic {
		return errors.New("it is a binary file that was saved or sent as text, which damaged it; " + remedy)
	}
	if data[len(binaryMagic)] != 0 {
		return errors.New("it is big-endian FBX, from a PowerPC machine; export it again with a current program")
	}
	file.Version = int(order.Uint32(data[firstRecord-4:]))
	p := &binaryParser{file: file, data: data, at: firstRecord, wordSize: 4}
	if file.Version >= firstWideVersion {
		p.wordSize = 8
	}
	file.Root.Children, err = p.list(len(data), 0)
	return err
}

func (p *binaryParser) word(index int) uint64 {
	if p.wordSize == 8 {
		return order.Uint64(p.data[p.at+8*index:])
	}
	return uint64(order.Uint32(p.data[p.at+4*index:]))
}

func (p *binaryParser) broken(at int, why string) error {
	return fmt.Errorf("it is truncated or damaged: the record at byte %d %s; %s", at, why, remedy)
}

// list reads records up to a null one. Only a nested list may lack that, and end at its limit.
func (p *binaryParser) list(limit, depth int) ([]Record, error) {
	if depth > maxDepth {
		return nil, p.broken(p.at, "is nested too deeply")
	}
	first := len(p.pending)
	for p.at < limit || depth == 0 {
		if limit-p.at < 3*p.wordSize+1 {
			return nil, p.broken(p.at, "is cut short")
		}
		if p.word(0) == 0 {
			break
		}
		record, err := p.record(limit, depth)
		if err != nil {
			return nil, err
		}
		p.pending = append(withRoom(p.file, p.pending, 1, recordCost), record)
	}
	records := slices.Clone(p.pending[first:])
	p.pending = p.pending[:first]
	return records, nil
}

func (p *binaryParser) record(limit, depth int) (record Record, err error) {
	start, end, count, size := p.at, p.word(0), p.word(1), p.word(2)
	name := start + 3*p.wordSize + 1
	values := name + int(p.data[name-1])
	if end > uint64(limit) || size > end || uint64(values)+size > end {
		return record, p.broken(start, "does not fit in what holds it")
	}
	if !p.file.Spend(1, recordCost) {
		return record, p.file.err
	}
	p.at = values + int(size)
	record = Record{name: p.data[name:values], values: p.data[values:p.at]}
	rest := record.values
	for count > 0 && len(rest.Next()) > 0 {
		count--
	}
	if count > 0 || len(rest) > 0 {
		return record, p.broken(start, fmt.Sprintf("(%.40q) misstates its values", record.name))
	}
	if p.at < int(end) {
		record.Children, err = p.list(int(end), depth+1)
	}
	p.at = int(end)
	return record, err
}
