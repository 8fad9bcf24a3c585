package document

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"sinew/assets/gltf/internal/jsontree"
	"sinew/solver/textfile"
	"strings"
	"unsafe"
)

const (
	glbMagic    = "glTF"
	jsonChunk   = "JSON"
	binaryChunk = "BIN\x00"
	headerSize  = 12
	chunkHeader = 8
)

// split returns a file's JSON, and its binary chunk if it has one.
func split(data []byte) (root jsontree.Value, chunk []byte, err error) {
	if startsGLB(data) {
		if data, chunk, err = splitGLB(data); err != nil {
			return root, nil, err
		}
	}
	text, fault := textfile.Decode(data)
	if fault != nil {
		return root, nil, fmt.Errorf("line %d, column %d: %w", fault.Line, fault.Column, fault)
	}
	root, err = jsontree.Parse(unsafe.String(unsafe.SliceData(text), len(text))) // nothing else holds the text
	return root, chunk, err
}

// startsGLB is true too of a file cut off within its first word.
func startsGLB(data []byte) bool {
	return strings.HasPrefix(glbMagic, string(data[:min(len(data), len(glbMagic))]))
}

// checkHeader finds what is wrong with a GLB from its first bytes and its size.
func checkHeader(start []byte, size int) error {
	if len(start) < headerSize+chunkHeader {
		return truncated("the GLB header", headerSize+chunkHeader, len(start))
	}
	if version := binary.LittleEndian.Uint32(start[4:]); version != 2 {
		return fmt.Errorf("this is GLB version %d, and only 2 can be read; export it again as glTF 2.0", version)
	}
	if length := int(binary.LittleEndian.Uint32(start[8:])); length > size {
		return truncated("the GLB", length, size)
	}
	if string(start[headerSize+4:headerSize+chunkHeader]) != jsonChunk {
		return errors.New("the GLB does not start with its JSON, so it is damaged; export it again")
	}
	if length, rest := int(binary.LittleEndian.Uint32(start[headerSize:])), size-headerSize-chunkHeader; length > rest {
		return truncated("the JSON", length, rest)
	}
	return nil
}

func splitGLB(data []byte) (text, chunk []byte, err error) {
	const mostChunks = 16 // that are looked at; glTF puts the binary one second
	if err := checkHeader(data, len(data)); err != nil {
		return nil, nil, err
	}
	length := int(binary.LittleEndian.Uint32(data[8:]))
	text = data[headerSize+chunkHeader:][:binary.LittleEndian.Uint32(data[headerSize:])]
	for i, at := 1, headerSize+chunkHeader+len(text); i < mostChunks && at+chunkHeader <= length; i++ {
		size, rest := int(binary.LittleEndian.Uint32(data[at:])), data[at+chunkHeader:]
		if size > len(rest) {
			return nil, nil, truncated(fmt.Sprintf("the chunk at byte %d", at), size, len(rest))
		}
		if string(data[at+4:at+chunkHeader]) == binaryChunk {
			return text, rest[:size], nil
		}
		at += chunkHeader + size
	}
	return text, nil, nil
}

func truncated(what string, want, have int) error {
	return fmt.Errorf("%s should have %d bytes and has %d, so the file is truncated or damaged; "+
		"copy or export it again",
		what, want, have)
}

// container joins the JSON and a binary chunk, which fill writes, into a GLB.
func container(text []byte, binarySize int, fill func(chunk []byte)) ([]byte, error) {
	textSize, chunkSize := alignUp(len(text), 4), alignUp(binarySize, 4)
	total := headerSize + chunkHeader + textSize
	if binarySize > 0 {
		total += chunkHeader + chunkSize
	}
	if total > math.MaxUint32 {
		return nil, fmt.Errorf("the GLB would have %d bytes, and the format holds 4 GiB at most; "+
			"export fewer clips", total)
	}
	out := append(make([]byte, 0, total), glbMagic...)
	for _, word := range []int{2, total, textSize} {
		out = binary.LittleEndian.AppendUint32(out, uint32(word))
	}
	out = append(append(append(out, jsonChunk...), text...), "   "[:textSize-len(text)]...)
	if binarySize > 0 {
		out = append(binary.LittleEndian.AppendUint32(out, uint32(chunkSize)), binaryChunk...)
		fill(out[len(out):total])
	}
	return out[:total], nil
}

func alignUp(n, unit int) int { return (n + unit - 1) / unit * unit }

// Plausible reports whether a file that starts with these bytes could be glTF.
func Plausible(start []byte) bool {
	const aroundJSON = "\x00\xfe\xff\xef\xbb\xbf \t\r\n" // byte order marks, UTF-16's zeros and white space
	if startsGLB(start) {
		return len(start) > 0
	}
	for _, c := range start {
		if strings.IndexByte(aroundJSON, c) < 0 {
			return c == '{'
		}
	}
	return false
}
