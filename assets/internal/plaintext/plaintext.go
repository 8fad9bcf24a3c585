// Package plaintext turns a text file's bytes into UTF-8.
package plaintext

import (
	"bytes"
	"fmt"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Decode follows a byte order mark, and otherwise expects UTF-8.
func Decode(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	if err != nil {
		return nil, err
	}
	if utf8.Valid(text) && bytes.IndexByte(text, 0) < 0 {
		return text, nil
	}
	at := 0
	for {
		r, size := utf8.DecodeRune(text[at:])
		if r == 0 || r == utf8.RuneError && size <= 1 {
			return nil, fmt.Errorf("line %d is not UTF-8 text; save the file as UTF-8", Line(text, at))
		}
		at += size
	}
}

// Line returns the number, from 1, of the line that holds a byte. Lines end in LF, CRLF or CR.
func Line(text []byte, offset int) int {
	before := text[:min(offset, len(text))]
	return 1 + max(bytes.Count(before, []byte{'\n'}), bytes.Count(before, []byte{'\r'}))
}
