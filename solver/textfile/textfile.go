// Package textfile decodes the text files that users hand to Sinew: rigs, specs and models.
package textfile

import (
	"bytes"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Error is a fault at a place in a text.
type Error struct {
	Line, Column int
	Message      string
}

// Error says what is wrong, without the place.
func (e *Error) Error() string { return e.Message }

// ErrorAfter places a message where some text ends.
func ErrorAfter(before []byte, message string) *Error {
	line, column := Position(before)
	return &Error{line, column, message}
}

// Position returns where some text ends, counting lines and characters from 1.
func Position(before []byte) (line, column int) {
	lastLine := before[bytes.LastIndexByte(before, '\n')+1:]
	return 1 + bytes.Count(before, []byte("\n")), 1 + utf8.RuneCount(lastLine)
}

// Line returns the number, from 1, of the line that holds a byte. Lines end in LF, CRLF or CR.
func Line(text []byte, offset int) int {
	before := text[:min(offset, len(text))]
	return 1 + max(bytes.Count(before, []byte{'\n'}), bytes.Count(before, []byte{'\r'}))
}

// Start returns the first few lines of what may be a text, by which to tell its format.
func Start(data []byte) []byte {
	const enough = 2048
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), data[:min(len(data), enough)]) // cut anywhere
	return bytes.TrimSpace(text)
}

// Decode returns a file as UTF-8. It honours a byte order mark, and otherwise requires UTF-8, since a
// guessed code page would misread names in silence.
func Decode(data []byte) ([]byte, *Error) {
	text, _, err := transform.Bytes(transform.Chain(unicode.BOMOverride(transform.Nop), encoding.UTF8Validator), data)
	if err == nil {
		text = bytes.TrimRight(text, "\x00\x1a") // some writers pad with zeros, and DOS marks the end
	}
	before, _, hasZero := bytes.Cut(text, []byte{0})
	if err != nil || hasZero {
		return nil, ErrorAfter(before, "this is not UTF-8 text; check that it is the right file, and save it as UTF-8")
	}
	return text, nil
}

// UnixLines returns text with every line ended by "\n" alone.
func UnixLines(text []byte) []byte {
	return bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
}
