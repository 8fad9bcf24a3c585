package literal

import (
	"fmt"
	"regexp"
	"sinew/solver/textfile"
	"strings"
	"unicode/utf8"
)

var annotation = regexp.MustCompile(`(?m)^[A-Z]+[ \t]*:[\w \t\[\],.]+=`)

// normalize turns a file as editors save it, with the corners of Python that Starlark lacks, into
// Starlark with the same lines.
func normalize(data []byte) (string, error) {
	if len(data) > MaxBytes {
		return "", &Error{Position{1, 1}, fmt.Sprintf("it is larger than %d MB, which is too much for a spec; "+
			"check that it is the right file", MaxBytes>>20)}
	}
	text, fault := textfile.Decode(data)
	if fault != nil {
		return "", &Error{Position{fault.Line, fault.Column}, fault.Message}
	}
	source := annotation.ReplaceAllStringFunc(string(textfile.UnixLines(text)), func(found string) string {
		name, hint, _ := strings.Cut(found, ":")
		return name + strings.Repeat(" ", len(hint)) + "="
	})
	return (&rewriter{source: source}).rewrite()
}

// rewriter walks the source, knowing only strings, comments and brackets.
type rewriter struct {
	source string
	at     int
	out    strings.Builder
	depth  int // of brackets
	tokens int
}

func (r *rewriter) rewrite() (string, error) {
	afterText := false
	for r.at < len(r.source) {
		rest := r.source[r.at:]
		if r.tokens > maxTokens {
			return "", r.errorf("it has more than %d names, numbers and marks by here; split it, or thin out its keys",
				maxTokens)
		}
		switch c := rest[0]; {
		case c == '#':
			comment, _, _ := strings.Cut(rest, "\n")
			r.at += len(comment)
		case c == '"' || c == '\'':
			if afterText && r.depth > 0 {
				r.out.WriteByte('^') // an operator that means nothing between strings in Python
			}
			r.text()
			afterText = true
			r.tokens++
		case c == ' ' || c == '\t' || c == '\n':
			r.copy(1)
		case strings.HasPrefix(rest, "\u00a0"): // pasted from a web page
			r.out.WriteByte(' ')
			r.at += len("\u00a0")
		case c == '_' && r.isDigit(r.at-1) && r.isDigit(r.at+1):
			r.at++
		default:
			if err := r.bracket(c); err != nil {
				return "", err
			}
			if !r.inWord(r.at-1) || !r.inWord(r.at) {
				r.tokens++
			}
			r.copy(1)
			afterText = false
		}
	}
	return r.out.String(), nil
}

func (r *rewriter) copy(count int) {
	end := min(r.at+count, len(r.source))
	r.out.WriteString(r.source[r.at:end])
	r.at = end
}

func (r *rewriter) isDigit(at int) bool {
	return at >= 0 && at < len(r.source) && r.source[at] >= '0' && r.source[at] <= '9'
}

// inWord reports whether a byte is part of a name or a number.
func (r *rewriter) inWord(at int) bool {
	if at < 0 {
		return false
	}
	c := r.source[at]
	return r.isDigit(at) || c|0x20 >= 'a' && c|0x20 <= 'z' || c == '_' || c >= utf8.RuneSelf ||
		c == '.' && r.isDigit(at+1)
}

func (r *rewriter) errorf(format string, args ...any) error {
	line, column := textfile.Position([]byte(r.source[:r.at]))
	return &Error{Position{line, column}, fmt.Sprintf(format, args...)}
}

func (r *rewriter) bracket(c byte) error {
	switch c {
	case '(', '[', '{':
		r.depth++
		if r.depth > maxNesting {
			return r.errorf("brackets nest more than %d deep; look for one that is not closed", maxNesting)
		}
	case ')', ']', '}':
		r.depth = max(r.depth-1, 0)
	}
	return nil
}

// text copies a string. A backslash that starts no escape, as in a Windows path, stands for itself.
func (r *rewriter) text() {
	raw := r.at > 0 && r.source[r.at-1] == 'r'
	quote := r.source[r.at : r.at+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(r.source[r.at:], triple) {
		quote = triple
	}
	for r.copy(len(quote)); r.at < len(r.source); {
		switch rest := r.source[r.at:]; {
		case strings.HasPrefix(rest, quote):
			r.copy(len(quote))
			return
		case rest[0] == '\\' && len(rest) > 1:
			if !raw && !strings.ContainsAny(rest[1:2], "\n\\'\"abfnrtvxuU01234567") {
				r.out.WriteByte('\\')
			}
			r.copy(2)
		default:
			r.copy(1)
		}
	}
}
