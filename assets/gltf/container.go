package gltf

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
)

const (
	glbMagic    = "glTF"
	jsonChunk   = "JSON"
	binaryChunk = "BIN\x00"
	headerSize  = 12
	chunkHeader = 8
)

// ErrNotGLTF is returned for data that is neither a GLB nor a JSON object.
var ErrNotGLTF = errors.New("this is not a glTF file; open a .glb, .gltf or .vrm")

// split returns a file's JSON, and its binary chunk if it has one.
func (d *Document) split(file *Blob) (text string, chunk *Blob, err error) {
	start, err := file.Start(headerSize + chunkHeader)
	if err != nil {
		return "", nil, err
	}
	json := file
	if startsGLB(start) {
		if json, chunk, err = splitGLB(file, start); err != nil {
			return "", nil, err
		}
	}
	if json.size > maxJSONBytes {
		return "", nil, fmt.Errorf("its JSON has %d bytes, and the limit is %d MiB; export it as a .glb, with no data embedded as text", json.size, maxJSONBytes>>20)
	}
	data, err := json.Bytes()
	if err != nil {
		return "", nil, err
	}
	text, err = d.decodeText(data)
	return text, chunk, err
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

func splitGLB(file *Blob, start []byte) (text, chunk *Blob, err error) {
	const mostChunks = 16 // that are looked at; glTF puts the binary one second
	if err := checkHeader(start, file.size); err != nil {
		return nil, nil, err
	}
	length := int(binary.LittleEndian.Uint32(start[8:]))
	text = file.section(headerSize+chunkHeader, int(binary.LittleEndian.Uint32(start[headerSize:])))
	for i, at := 1, headerSize+chunkHeader+text.size; i < mostChunks && at+chunkHeader <= length; i++ {
		header, err := file.section(at, chunkHeader).Bytes()
		if err != nil {
			return nil, nil, err
		}
		size, rest := int(binary.LittleEndian.Uint32(header)), file.size-at-chunkHeader
		if size > rest {
			return nil, nil, truncated(fmt.Sprintf("the chunk at byte %d", at), size, rest)
		}
		if string(header[4:]) == binaryChunk {
			return text, file.section(at+chunkHeader, size), nil
		}
		at += chunkHeader + size
	}
	return text, nil, nil
}

func truncated(what string, want, have int) error {
	return fmt.Errorf("%s should have %d bytes and has %d, so the file is truncated or damaged; copy or export it again",
		what, want, have)
}

// decodeText turns JSON as editors save it into UTF-8.
func (d *Document) decodeText(data []byte) (string, error) {
	from, name := textEncoding(data)
	if from != nil {
		if len(data) > maxConvertedBytes {
			return "", fmt.Errorf("its JSON seems to be %s, and the limit for that is %d MiB; save it as UTF-8", name, maxConvertedBytes>>20)
		}
		var err error
		if data, err = from.NewDecoder().Bytes(data); err != nil {
			return "", fmt.Errorf("reading the JSON as %s: %w", name, err)
		}
		d.Warnings = append(d.Warnings, "The JSON is not UTF-8, and was read as "+name+".")
	}
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if !startsObject(data) {
		return "", ErrNotGLTF
	}
	data = bytes.TrimRight(data, "\x00\x1a")       // some writers pad with zeros, and DOS marks the end
	return unsafe.String(&data[0], len(data)), nil // a blob never changes, and a copy would double the memory
}

// textEncoding returns nil for UTF-8, and for what is not JSON in any encoding.
func textEncoding(data []byte) (encoding.Encoding, string) {
	switch start := string(data[:min(2, len(data))]); {
	case start == "\xff\xfe" || start == "{\x00":
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16"
	case start == "\xfe\xff" || start == "\x00{":
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM), "UTF-16"
	case startsObject(data) && !utf8.Valid(data):
		return charmap.Windows1252, "Windows-1252"
	}
	return nil, ""
}

func startsObject(data []byte) bool {
	return bytes.HasPrefix(bytes.TrimLeft(data, " \t\r\n"), []byte("{"))
}

// container joins the JSON and a binary chunk, which fill writes, into a GLB.
func container(text []byte, binarySize int, fill func(chunk []byte)) ([]byte, error) {
	textSize, chunkSize := alignUp(len(text), 4), alignUp(binarySize, 4)
	total := headerSize + chunkHeader + textSize
	if binarySize > 0 {
		total += chunkHeader + chunkSize
	}
	if total > math.MaxUint32 {
		return nil, fmt.Errorf("the GLB would have %d bytes, and the format holds 4 GiB at most; export fewer clips", total)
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
		return true
	}
	for _, c := range start {
		if strings.IndexByte(aroundJSON, c) < 0 {
			return c == '{'
		}
	}
	return false
}
