package jsontext

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
)

// lineWidth is the longest line that Format makes by joining values.
const lineWidth = 110

// Format writes a value for people to read and diff: what fits stays on one line.
func Format(root *Value, comments []Comment) []byte {
	attach(root, comments)
	var out strings.Builder
	for _, comment := range root.before {
		out.WriteString(comment + "\n")
	}
	root.spread(&out, "")
	out.WriteString("\n")
	for _, comment := range root.after {
		out.WriteString(comment + "\n")
	}
	return []byte(out.String())
}

// spread writes an array or an object with its items on lines of their own, except that plain
// elements share lines.
func (v *Value) spread(out *strings.Builder, indent string) {
	open, shut := v.brackets()
	out.WriteString(open)
	inner, column := indent+"  ", lineWidth
	for i, item := range v.Items {
		for _, comment := range item.before {
			out.WriteString("\n" + inner + comment)
		}
		label := v.label(item)
		text, fits := item.inline(lineWidth - len(inner) - len(label))
		packed := v.Kind == Array && item.Kind < Array && len(item.before) == 0
		if packed && column+len(text)+2 <= lineWidth {
			out.WriteString(" ")
		} else {
			out.WriteString("\n" + inner + label)
			column = len(inner)
		}
		if fits {
			out.WriteString(text)
		} else {
			item.spread(out, inner)
		}
		if i < len(v.Items)-1 {
			out.WriteString(",")
		}
		column += len(text) + 2
		if item.Kind >= Array || len(item.after) > 0 {
			column = lineWidth
		}
		if len(item.after) > 0 {
			out.WriteString(" " + strings.Join(item.after, "\n"+inner))
		}
	}
	for _, comment := range v.closing {
		out.WriteString("\n" + inner + comment)
	}
	out.WriteString("\n" + indent + shut)
}

// inline returns the value on one line, unless it is too long, holds a comment, or is a list of objects.
func (v *Value) inline(room int) (string, bool) {
	if v.Kind < Array {
		return v.scalar(), true
	}
	holdsObjects := slices.ContainsFunc(v.Items, func(item *Value) bool { return item.Kind == Object })
	if len(v.closing) > 0 || v.Kind == Array && holdsObjects && len(v.Items) > 1 {
		return "", false
	}
	line, shut := v.brackets()
	for i, item := range v.Items {
		if i > 0 {
			line += ", "
		}
		text, fits := item.inline(room - len(line))
		line += v.label(item) + text
		if !fits || len(line) >= room || len(item.before)+len(item.after) > 0 {
			return "", false
		}
	}
	return line + shut, true
}

func (v *Value) brackets() (open, shut string) {
	if v.Kind == Object {
		return "{", "}"
	}
	return "[", "]"
}

func (v *Value) label(item *Value) string {
	if v.Kind == Object {
		return quote(item.Key) + ": "
	}
	return ""
}

func (v *Value) scalar() string {
	switch v.Kind {
	case False:
		return "false"
	case True:
		return "true"
	case String:
		return quote(v.Text)
	case Number:
		if v.Number == 0 {
			return "0"
		}
		if size := math.Abs(v.Number); size >= 1e-6 && size < 1e15 {
			return strconv.FormatFloat(v.Number, 'f', -1, 64)
		}
		return strconv.FormatFloat(v.Number, 'g', -1, 64)
	}
	return "null"
}

func quote(text string) string {
	var out strings.Builder
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text) // a string always encodes
	return strings.TrimSuffix(out.String(), "\n")
}
