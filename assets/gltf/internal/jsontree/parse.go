package jsontree

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"sinew/solver/textfile"
	"strings"
)

// The limits on a document.
const (
	maxValues = 5_000_000
	maxDepth  = 200
)

// parser builds the tree in one allocation: unfinished containers' items stack up from the front
// of the arena, and move to the back when their container closes.
type parser struct {
	text     string
	at       int
	arena    []Value
	top, end int
}

// Parse reads strict JSON. The tree refers to text.
func Parse(text string) (Value, error) {
	// Every value but the root follows a comma or an opening bracket.
	most := 1 + strings.Count(text, ",") + strings.Count(text, "[") + strings.Count(text, "{")
	if most > maxValues {
		return Value{}, fmt.Errorf("the JSON has about %d values, and the limit is %d; split it into smaller files",
			most, maxValues)
	}
	p := parser{text: text, arena: make([]Value, most), end: most}
	if err := p.value("", 0); err != nil {
		return Value{}, err
	}
	p.peek()
	if p.at < len(text) {
		return Value{}, p.expected("the end of the JSON")
	}
	return p.arena[0], nil
}

// peek skips white space and returns the next byte, or 0 at the end.
func (p *parser) peek() byte {
	for ; p.at < len(p.text); p.at++ {
		if c := p.text[p.at]; c > ' ' || c != ' ' && c != '\n' && c != '\r' && c != '\t' {
			return c
		}
	}
	return 0
}

// value reads a value and pushes it.
func (p *parser) value(key string, depth int) error {
	c := p.peek()
	start := p.at
	switch {
	case c == '{' || c == '[':
		return p.container(key, depth)
	case c == '"':
		if !p.skipString() {
			return p.expected("text or a closing quote")
		}
	case c == '-' || isDigit(c):
		if !p.skipNumber() {
			return p.expected("a digit")
		}
	case !p.skip("true") && !p.skip("false") && !p.skip("null"):
		return p.expected("a value")
	}
	p.arena[p.top] = scalar(p.text[start:p.at]).As(key)
	p.top++
	return nil
}

func (p *parser) container(key string, depth int) error {
	if depth >= maxDepth {
		return fmt.Errorf("%s: the JSON nests deeper than the limit of %d; check that it is the right file", p.place(),
			maxDepth)
	}
	opener, base := p.text[p.at], p.top
	p.at++
	for last := closer(opener); p.peek() != last; {
		if p.top > base {
			if p.peek() != ',' {
				return p.expected(fmt.Sprintf("a comma or %c", last))
			}
			p.at++
		}
		var name string
		var err error
		if last == '}' {
			if name, err = p.name(); err != nil {
				return err
			}
		}
		if err = p.value(name, depth+1); err != nil {
			return err
		}
	}
	p.at++
	items := p.arena[p.end-(p.top-base) : p.end : p.end]
	copy(items, p.arena[base:p.top])
	p.end -= len(items)
	p.arena[base], p.top = container(opener, items).As(key), base+1
	return nil
}

// name reads a member's name and its colon.
func (p *parser) name() (string, error) {
	quoted := p.peek() == '"'
	start := p.at
	if !quoted || !p.skipString() {
		return "", p.expected("a name in double quotes")
	}
	name := p.text[start:p.at]
	if p.peek() != ':' {
		return "", p.expected("a colon")
	}
	p.at++
	if strings.IndexByte(name, '\\') >= 0 {
		// Needless escapes must not hide a name from Get.
		if plain := String(scalar(name).Text()).spelling(); !strings.ContainsFunc(plain, needsSpelling) {
			name = plain
		}
	}
	return name[1 : len(name)-1], nil
}

func needsSpelling(r rune) bool { return r == '\\' || r == '/' || r > '~' }

func (p *parser) skipString() bool {
	text, i := p.text, skipPlain(p.text, p.at+1)
	for i < len(text) && text[i] == '\\' && isEscape(text[i+1:]) {
		i = skipPlain(text, i+2)
	}
	p.at = i
	return p.skipEither('"', '"')
}

// skipPlain finds the next quote, backslash or control character. It takes eight bytes at a time,
// since a string may hold a whole buffer.
func skipPlain(text string, i int) int {
	const ones = 0x0101010101010101
	below := func(word, limit uint64) uint64 { return (word - limit*ones) &^ word & (0x80 * ones) }
	for ; i+8 <= len(text); i += 8 {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		if found := below(word, ' ') | below(word^'"'*ones, 1) | below(word^'\\'*ones, 1); found != 0 {
			return i + bits.TrailingZeros64(found)/8
		}
	}
	for i < len(text) && text[i] >= ' ' && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

func isEscape(rest string) bool {
	if len(rest) >= 5 && rest[0] == 'u' {
		return strings.Trim(rest[1:5], "0123456789abcdefABCDEF") == ""
	}
	return rest != "" && strings.IndexByte(`"\/bfnrt`, rest[0]) >= 0
}

func (p *parser) skipNumber() bool {
	p.skipEither('-', '-')
	if !p.skipEither('0', '0') && !p.skipDigits() {
		return false
	}
	if p.skipEither('.', '.') && !p.skipDigits() {
		return false
	}
	if p.skipEither('e', 'E') {
		p.skipEither('+', '-')
		return p.skipDigits()
	}
	return true
}

func (p *parser) skipDigits() bool {
	start, i := p.at, p.at
	for i < len(p.text) && isDigit(p.text[i]) {
		i++
	}
	p.at = i
	return i > start
}

func (p *parser) skipEither(a, b byte) bool {
	found := p.at < len(p.text) && (p.text[p.at] == a || p.text[p.at] == b)
	if found {
		p.at++
	}
	return found
}

func (p *parser) skip(word string) bool {
	found := strings.HasPrefix(p.text[p.at:], word)
	if found {
		p.at += len(word)
	}
	return found
}

func (p *parser) expected(what string) error {
	if p.at >= len(p.text) {
		return fmt.Errorf("%s: the JSON stops short, so the file is truncated; copy or export it again", p.place())
	}
	found, _, _ := strings.Cut(p.text[p.at:min(p.at+12, len(p.text))], "\n")
	return fmt.Errorf("%s: the JSON should have %s here, not %q", p.place(), what, strings.ToValidUTF8(found, ""))
}

func (p *parser) place() string {
	line, column := textfile.Position([]byte(p.text[:p.at]))
	return fmt.Sprintf("line %d, column %d", line, column)
}

func isDigit(c byte) bool { return c-'0' <= 9 }

// closer returns the bracket that matches '[' or '{'.
func closer(opener byte) byte { return opener + 2 }
