package jsontext

import (
	"bytes"
	"slices"
	"strconv"
	"strings"
)

// Comment is the comments around one value, and the way to that value.
type Comment struct {
	// anchor names list elements by what they are rather than by position, so that a comment
	// follows its constraint when the stack is reordered.
	anchor                 []string
	before, after, closing []string
}

// commentLength returns the length of the comment that starts text, or 0.
func commentLength(text []byte) int {
	end := "\n"
	if bytes.HasPrefix(text, []byte("/*")) {
		end = "*/"
	} else if !bytes.HasPrefix(text, []byte("//")) {
		return 0
	}
	length := bytes.Index(text[2:], []byte(end))
	if length < 0 {
		return len(text)
	}
	return 2 + length + len(end)
}

func commentsIn(space []byte) []string {
	var comments []string
	for i := 0; i < len(space); i++ {
		if length := commentLength(space[i:]); length > 0 {
			comments = append(comments, strings.TrimSpace(string(space[i:i+length])))
			i += length - 1
		}
	}
	return comments
}

// claim gives a comment on the line of v's last item to that item, and returns the others.
func (v *Value) claim(space []byte) []string {
	comments := commentsIn(space)
	if len(comments) == 0 || len(v.Items) == 0 || bytes.ContainsRune(space[:bytes.IndexByte(space, '/')], '\n') {
		return comments
	}
	last := v.Items[len(v.Items)-1]
	last.after = append(last.after, comments[0])
	return comments[1:]
}

// Comments returns the document's comments, for [Format] to put back.
func (d *Document) Comments() []Comment {
	var comments []Comment
	var collect func(v *Value, anchor []string)
	collect = func(v *Value, anchor []string) {
		if len(v.before)+len(v.after)+len(v.closing) > 0 {
			comments = append(comments, Comment{slices.Clone(anchor), v.before, v.after, v.closing})
		}
		for i, name := range v.anchors() {
			collect(v.Items[i], append(anchor, name))
		}
	}
	if bytes.Contains(d.text, []byte("//")) || bytes.Contains(d.text, []byte("/*")) {
		collect(d.Root, nil)
	}
	return comments
}

// anchors gives each item a name that is unique among them.
func (v *Value) anchors() []string {
	names, seen := make([]string, len(v.Items)), map[string]int{}
	for i, item := range v.Items {
		name := item.Key
		if v.Kind == Array {
			name = item.identity()
		}
		names[i] = name + "#" + strconv.Itoa(seen[name])
		seen[name]++
	}
	return names
}

func (v *Value) identity() string {
	for _, key := range []string{"type", "name", "clip", "node"} {
		if member := v.Member(key); member != nil {
			return strings.ToLower(member.Text)
		}
	}
	return v.Text
}

// attach puts comments back. One whose value has gone moves to the end of what held it.
func attach(root *Value, comments []Comment) {
	children := map[*Value]map[string]*Value{}
	for _, c := range comments {
		at, found := root, true
		for _, name := range c.anchor {
			if children[at] == nil {
				children[at] = map[string]*Value{}
				for i, anchor := range at.anchors() {
					children[at][anchor] = at.Items[i]
				}
			}
			found = children[at][name] != nil
			if !found {
				break
			}
			at = children[at][name]
		}
		homeless := c.closing
		if found {
			at.before, at.after = append(at.before, c.before...), append(at.after, c.after...)
		} else {
			homeless = slices.Concat(c.before, c.closing, c.after)
		}
		if at.Kind == Array || at.Kind == Object {
			at.closing = append(at.closing, homeless...)
		} else {
			at.before = append(at.before, homeless...)
		}
	}
}
