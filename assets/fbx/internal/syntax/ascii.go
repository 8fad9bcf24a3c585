package syntax

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"sinew/solver/textfile"
)

type asciiParser struct {
	file *File
	text []byte
	at   int
	// encoded is the values of the record that is being read.
	encoded []byte
	// commas counts those among them, which are paid for.
	commas  int
	pending []Record
}

// numberSize is the bytes of an encoded number.
const numberSize = 9

// versionComment is the first line of an ASCII file, and all that some have to give their version.
var versionComment = regexp.MustCompile(`^\s*; FBX (\d)\.(\d)\.\d`)

func parseASCII(file *File, text []byte) (err error) {
	// Each colon may start a record, and each comma a number. Paying first refuses too many at once.
	if !file.Spend(bytes.Count(text, []byte{':'}), recordCost) ||
		!file.Spend(bytes.Count(text, []byte{','}), numberSize) {
		return file.err
	}
	p := &asciiParser{file: file, text: text}
	file.Root.Children, err = p.list(0)
	file.Version = int(file.Root.Child("FBXHeaderExtension").Child("FBXVersion").Value(0).Int())
	digits := versionComment.FindSubmatch(text)
	if file.Version == 0 && digits != nil {
		file.Version = 1000*int(digits[1][0]-'0') + 100*int(digits[2][0]-'0')
	}
	if file.Version == 0 && !bytes.Contains(text, []byte("FBXHeaderExtension")) {
		return errors.New("it is not an FBX file: it has no FBX header")
	}
	return err
}

func (p *asciiParser) broken(format string, args ...any) error {
	if p.at >= len(p.text) {
		return fmt.Errorf("it is truncated: it ends on line %d, inside a record; %s", textfile.Line(p.text, p.at),
			remedy)
	}
	return fmt.Errorf("line %d is damaged: %s; %s", textfile.Line(p.text, p.at), fmt.Sprintf(format, args...), remedy)
}

// peek skips blanks and comments, and returns the next byte, or 0 at the end.
func (p *asciiParser) peek() byte {
	for comment := false; p.at < len(p.text); p.at++ {
		switch c := p.text[p.at]; {
		case c == '\n' || c == '\r':
			comment = false
		case c == ';':
			comment = true
		case c > ' ' && !comment:
			return c
		}
	}
	return 0
}

var endsWord = [256]bool{',': true, ':': true, '{': true, '}': true, '"': true, ';': true}

// word returns the name, number or bare value that comes next, and whether it names a record. It does not move on.
func (p *asciiParser) word() (word []byte, isName bool) {
	end := p.at
	for end < len(p.text) && p.text[end] > ' ' && !endsWord[p.text[end]] {
		end++
	}
	return p.text[p.at:end], end < len(p.text) && p.text[end] == ':'
}

func (p *asciiParser) list(depth int) ([]Record, error) {
	if depth > maxDepth {
		return nil, p.broken("its records are nested too deeply")
	}
	closer, first := byte('}'), len(p.pending)
	if depth == 0 {
		closer = 0
	}
	for p.peek() != closer {
		record, err := p.record(depth)
		if err != nil {
			return nil, err
		}
		p.pending = append(withRoom(p.file, p.pending, 1, recordCost), record)
	}
	p.at++
	records := slices.Clone(p.pending[first:])
	p.pending = p.pending[:first]
	return records, nil
}

func (p *asciiParser) record(depth int) (record Record, err error) {
	name, isName := p.word()
	if !isName {
		return record, p.broken("a name and a colon should come at %.20q", p.text[p.at:min(p.at+40, len(p.text))])
	}
	p.at += len(name) + 1
	isArray := p.peek() == '*'
	if isArray {
		err = p.array()
	} else {
		_, err = p.values()
	}
	if err != nil {
		return record, err
	}
	if p.peek() == 0 { // a whole file ends in a block
		return record, p.broken("it is cut short")
	}
	if !p.file.Spend(max(0, len(p.encoded)-numberSize*p.commas), 1) {
		return record, p.file.err
	}
	record = Record{name: name, values: slices.Clone(p.encoded)}
	if !isArray && p.peek() == '{' {
		p.at++
		record.Children, err = p.list(depth + 1)
	}
	return record, err
}

// array reads `*3 { a: 1,2,3 }` as the record's own values.
func (p *asciiParser) array() error {
	word, _ := p.word()
	stated, err := strconv.Atoi(string(word[1:]))
	p.at += len(word)
	if err != nil || p.peek() != '{' {
		return p.broken("an array should start with its size and a brace")
	}
	p.at++
	p.peek()
	name, isName := p.word()
	if isName {
		p.at += len(name) + 1
	}
	count, err := p.values()
	if err != nil {
		return err
	}
	if p.peek() != '}' || count != stated {
		return p.broken("an array of %d numbers ends after %d", stated, count)
	}
	p.at++
	return nil
}

// values reads a list, which may go on over lines, with or without a comma at the break.
func (p *asciiParser) values() (count int, err error) {
	p.encoded, p.commas = p.encoded[:0], 0
	for p.file.err == nil {
		p.encoded = withRoom(p.file, p.encoded, numberSize, 1)
		switch p.peek() {
		case 0, '{', '}':
			return count, nil
		case ',':
			p.at++
			p.commas++
			continue
		case '"':
			err = p.quoted()
		default:
			word, isName := p.word()
			if isName {
				return count, nil
			}
			err = p.bare(word)
		}
		if err != nil {
			return 0, err
		}
		count++
	}
	return 0, p.file.err
}

var unescaper = strings.NewReplacer("&quot;", `"`, "&cr;", "\r", "&lf;", "\n")

func (p *asciiParser) quoted() error {
	text, _, closed := bytes.Cut(p.text[p.at+1:], []byte{'"'})
	if !closed {
		return p.broken("a quotation mark is never closed")
	}
	p.at += len(text) + 2
	if bytes.IndexByte(text, '&') >= 0 {
		text = []byte(unescaper.Replace(string(text)))
	}
	p.addText(text)
	return nil
}

func (p *asciiParser) addText(text []byte) {
	p.encoded = withRoom(p.file, p.encoded, len(text)+numberSize, 1)
	if p.file.err == nil {
		p.encoded = append(order.AppendUint32(append(p.encoded, 'S'), uint32(len(text))), text...)
	}
}

func (p *asciiParser) bare(word []byte) error {
	first := word[0] | ('a' - 'A')
	isLetter := 'a' <= first && first <= 'z'
	if isLetter && len(word) == 1 {
		p.encoded = append(p.encoded, 'C', word[0])
	} else if !p.number(word) {
		if !isLetter {
			return p.broken("%.40q is not a number", word)
		}
		p.addText(word)
	}
	p.at += len(word)
	return nil
}

// number keeps integers exact, since identifiers and times need more digits than a float has.
func (p *asciiParser) number(word []byte) bool {
	if bytes.IndexByte(word, '.') < 0 {
		if n, err := strconv.ParseInt(string(word), 10, 64); err == nil {
			p.encoded = order.AppendUint64(append(p.encoded, 'L'), uint64(n))
			return true
		}
	}
	x, err := strconv.ParseFloat(string(word), 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		// Microsoft's C library prints 1.#INF, -1.#IND and -nan(ind).
		if !bytes.Contains(word, []byte(".#")) && !bytes.Contains(word, []byte("nan")) {
			return false
		}
		x = math.NaN()
	}
	p.encoded = order.AppendUint64(append(p.encoded, 'D'), math.Float64bits(x))
	return true
}
