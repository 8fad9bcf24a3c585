package jsontext

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"sinew/solver/textfile"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tailscale/hujson"
)

// Limits on a file, far above real use.
const (
	MaxBytes  = 16 << 20
	maxValues = 1_000_000
	maxDepth  = 32
	MaxNumber = 1e9
)

// manyValues is where reading a file takes long enough that a number past the limit is refused
// first. In a smaller file, validation says which field it is and what that takes.
const manyValues = 20_000

// Document is a parsed file.
type Document struct {
	Root *Value
	text []byte
}

// Parse reads JSON with comments and trailing commas. An error with a place is a [*textfile.Error].
func Parse(data []byte) (*Document, error) {
	if len(data) > MaxBytes {
		return nil, fmt.Errorf("it is larger than the limit of %d MiB; check that it is the right file", MaxBytes>>20)
	}
	text, fault := textfile.Decode(data)
	if fault != nil {
		return nil, fault
	}
	d := &Document{text: append(textfile.UnixLines(text), '\n')}
	if len(bytes.TrimSpace(d.text)) == 0 {
		return nil, errors.New(`it is empty; the least it needs is {"version": 1}`)
	}
	if err := d.checkShape(); err != nil {
		return nil, err
	}
	tree, err := hujson.Parse(d.text)
	if err != nil {
		return nil, d.explain(err)
	}
	d.Root = convert(&tree)
	d.Root.before, d.Root.after = commentsIn(tree.BeforeExtra), commentsIn(tree.AfterExtra)
	return d, nil
}

// checkShape bounds the parser's recursion and memory before it runs.
func (d *Document) checkShape() error {
	depth, values, tooLarge := 0, 0, -1
	valueDue := true // the next token starts the document, an element or a member
	for i := 0; i < len(d.text); i++ {
		if valueDue && strings.IndexByte(" \t\n/]}", d.text[i]) < 0 {
			values++
			valueDue = false
		}
		if values > maxValues {
			return d.errorAt(i, fmt.Sprintf("it holds more than the limit of %d values; thin out its keys", maxValues))
		}
		switch d.text[i] {
		case '"':
			for i++; i < len(d.text) && d.text[i] != '"'; i++ {
				if d.text[i] == '\\' {
					i++
				}
			}
		case '/':
			i += max(commentLength(d.text[i:])-1, 0)
		case '[', '{':
			depth++
			valueDue = true
			if depth > maxDepth {
				return d.errorAt(i,
					fmt.Sprintf("brackets are nested more than %d deep; check that it is the right file", maxDepth))
			}
		case ']', '}':
			depth--
			valueDue = false
		case ',':
			valueDue = true
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9':
			literal := numberAt(d.text[i:])
			if tooLarge < 0 && isTooLarge(literal) {
				tooLarge = i
			}
			i += len(literal) - 1
		}
	}
	if tooLarge >= 0 && values > manyValues {
		return d.errorAt(tooLarge,
			fmt.Sprintf("%.30s is too large; stay within ±%g", numberAt(d.text[tooLarge:]), MaxNumber))
	}
	return nil
}

func numberAt(text []byte) []byte {
	return text[:len(text)-len(bytes.TrimLeft(text, "0123456789.eE+-"))]
}

func isTooLarge(literal []byte) bool {
	const shortest = len("1000000001")
	if len(literal) < shortest && !bytes.ContainsAny(literal, "eE") {
		return false
	}
	number, _ := strconv.ParseFloat(string(literal), 64) // the parser reports one that is malformed
	return number > MaxNumber
}

var hujsonError = regexp.MustCompile(`(?s)^hujson: line (\d+), column (\d+): (.*)$`)

// explain turns the parser's error into a place and a remedy.
func (d *Document) explain(err error) error {
	parts := hujsonError.FindStringSubmatch(err.Error())
	if parts == nil {
		return err
	}
	line, _ := strconv.Atoi(parts[1])
	column, _ := strconv.Atoi(parts[2])
	offset := 0
	for range line - 1 {
		offset += bytes.IndexByte(d.text[offset:], '\n') + 1
	}
	offset = min(offset+column-1, len(d.text))
	found, _ := utf8.DecodeRune(d.text[offset:])
	message := fmt.Sprintf("%.100s", parts[3])
	switch {
	case strings.Contains(message, "EOF"):
		message = "the file ends too soon; look for a missing bracket or quote, or restore it if it was cut short"
	case strings.ContainsRune("'‘’“”", found):
		message = fmt.Sprintf(`found the quote %c; use straight double quotes (")`, found)
	case found == '\u00a0':
		message = "found a no-break space; replace it with an ordinary one"
	case found == '#':
		message = "found #; start a comment with //"
	case strings.Contains(message, "after top-level value"):
		message = "there is more after the last bracket; look for one bracket too many before here"
	case strings.Contains(message, "after object value"), strings.Contains(message, "after array value"):
		message = fmt.Sprintf("found %q after a value; a comma or a bracket is missing before it", found)
	case strings.Contains(message, "invalid literal"):
		message += `; put text and field names in double quotes, write numbers as 0.5, and true and false in lower case`
	default:
		message += "; correct the JSON here"
	}
	return d.errorAt(offset, message)
}

func (d *Document) errorAt(offset int, message string) error {
	return textfile.ErrorAfter(d.text[:offset], message)
}

// Position returns where a value starts, counting lines and characters from 1.
func (d *Document) Position(v *Value) (line, column int) {
	return textfile.Position(d.text[:v.offset])
}

// Locate returns the position of the value at a path, or of the nearest thing that holds it.
func (d *Document) Locate(path string) (line, column int) {
	at, reached := d.Root, ""
	for i := 0; i < len(at.Items); i++ {
		next := at.childPath(reached, i)
		if rest, ok := strings.CutPrefix(path, next); ok && (rest == "" || rest[0] == '.' || rest[0] == '[') {
			at, reached, i = at.Items[i], next, -1
		}
	}
	return d.Position(at)
}

func convert(from *hujson.Value) *Value {
	v := &Value{offset: from.StartOffset}
	switch tree := from.Value.(type) {
	case *hujson.Object:
		v.Kind = Object
		for i := range tree.Members {
			name, value := &tree.Members[i].Name, &tree.Members[i].Value
			item := convert(value)
			item.offset = name.StartOffset
			item.before = append(v.claim(name.BeforeExtra), commentsIn(name.AfterExtra)...)
			item.before = append(item.before, commentsIn(value.BeforeExtra)...)
			item.after = commentsIn(value.AfterExtra)
			v.Add(name.Value.(hujson.Literal).String(), item)
		}
		v.closing = v.claim(tree.AfterExtra)
	case *hujson.Array:
		v.Kind = Array
		for i := range tree.Elements {
			item := convert(&tree.Elements[i])
			item.before, item.after = v.claim(tree.Elements[i].BeforeExtra), commentsIn(tree.Elements[i].AfterExtra)
			v.Add("", item)
		}
		v.closing = v.claim(tree.AfterExtra)
	case hujson.Literal:
		v.setLiteral(tree)
	}
	return v
}

func (v *Value) setLiteral(literal hujson.Literal) {
	switch literal.Kind() {
	case 'f':
		v.Kind = False
	case 't':
		v.Kind = True
	case '"':
		v.Kind, v.Text = String, literal.String()
	case '0':
		number, _ := strconv.ParseFloat(string(literal), 64) // too large gives infinity, which validation refuses
		v.Kind, v.Number = Number, max(min(number, math.MaxFloat64), -math.MaxFloat64)
	}
}
