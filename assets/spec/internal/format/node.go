package format

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"sinew/assets/spec/internal/literal"
	"sinew/solver/suggest"
)

// largest bounds every number, so that nothing made from them overflows a float32.
const largest = 1e6

// reader keeps the first error, so that reading can go on without checking each step.
type reader struct {
	err     error
	unknown Unknown
}

// node is a value being read. A key that is absent reads as None.
type node struct {
	value literal.Value
	Place
	*reader
}

func (n node) given() bool { return n.value.Kind != literal.None }

func (n node) fail(format string, args ...any) {
	if n.err == nil {
		n.err = n.Errorf(format, args...)
	}
}

// is reports whether the value is given, and fails if it is of another kind.
func (n node) is(kind literal.Kind) bool {
	if n.given() && n.value.Kind != kind {
		n.fail("this is %s, and should be %s", n.value.Kind, kind)
	}
	return n.value.Kind == kind
}

func (n node) child(value literal.Value, step string) node {
	return node{value, Place{value.Position, n.File, strings.TrimPrefix(n.Path+step, ".")}, n.reader}
}

func (n node) find(key string) int {
	return slices.IndexFunc(n.value.Keys, func(k literal.Value) bool { return k.Text == key })
}

func (n node) get(key string) node {
	if i := n.find(key); n.is(literal.Dict) && i >= 0 {
		return n.child(n.value.Items[i], "."+key)
	}
	return n.child(literal.Value{Position: n.Position}, "."+key)
}

// need is get for a key that must be there.
func (n node) need(key string) node {
	value := n.get(key)
	if value.given() {
		return value
	}
	for _, other := range n.value.Keys {
		if _, near := suggest.Closest(other.Text, []string{key}); near && other.Text != key {
			n.child(other, "").fail("%q is missing; did you mean that by %.60q?", key, other.Text)
		}
	}
	n.fail("%q is missing; add it", key)
	return value
}

// only refuses every key but some, and those that describe.
func (n node) only(keys ...string) node {
	n.is(literal.Dict)
	for _, key := range n.value.Keys {
		if key.Text != "description" && !slices.Contains(keys, key.Text) {
			n.unknown.Add(n.child(key, "").Place, "key", key.Text, keys)
		}
	}
	return n
}

// atMost empties a list that is longer than any real spec's, since each item costs work on every frame.
func (n node) atMost(items int) node {
	if len(n.value.Items) > items {
		n.fail("it has %d items, and at most %d can be compiled; split the spec", len(n.value.Items), items)
		n.value = literal.Value{}
	}
	return n
}

func each[T any](n node, read func(node) T) (all []T) {
	if n.is(literal.List) {
		for i, item := range n.value.Items {
			all = append(all, read(n.child(item, fmt.Sprintf("[%d]", i))))
		}
	}
	return all
}

// eachEntry reads a dict whose keys are names. A name's path is the dict's.
func eachEntry[T any](n node, read func(Name, node) T) (all []T) {
	if n.is(literal.Dict) {
		for i, key := range n.value.Keys {
			all = append(all, read(n.child(key, "").name(), n.child(n.value.Items[i], "."+key.Text)))
		}
	}
	return all
}

func optional[T any](n node, read func(node) T) *T {
	if !n.given() {
		return nil
	}
	return new(read(n))
}

func (n node) text(otherwise string) string {
	if !n.is(literal.Text) || n.value.Text == "" {
		return otherwise
	}
	return n.value.Text
}

func (n node) name() Name { return Name{n.text(""), n.Place} }

// bone is name for one that cannot be left empty.
func (n node) bone() Name {
	if n.text("") == "" {
		n.fail("a bone's name is needed here")
	}
	return n.name()
}

func (n node) flag(otherwise bool) bool {
	if n.value.Kind != literal.Number && !n.is(literal.Bool) {
		return otherwise
	}
	return n.value.Number != 0
}

func (n node) number(otherwise float64) float64 { return n.within(otherwise, -largest, largest) }

func (n node) within(otherwise, least, most float64) float64 {
	if !n.is(literal.Number) {
		return otherwise
	}
	if n.value.Number < least || n.value.Number > most {
		n.fail("it cannot be %v; use %.10g to %.10g", n.value.Number, least, most)
		return otherwise
	}
	return n.value.Number
}

func (n node) whole(otherwise, least, most float64) int {
	value := n.within(otherwise, least, most)
	if value != math.Trunc(value) {
		n.fail("it cannot be %v; use a whole number", value)
	}
	return int(value)
}

// numbers fills dst from a list of as many, and leaves it alone if there is none.
func (n node) numbers(dst []float64, example string) {
	values := each(n, func(item node) float64 {
		if !item.given() {
			item.fail("this is None, and should be a number")
		}
		return item.number(0)
	})
	if n.given() && len(values) != len(dst) {
		n.fail("it has %d numbers, and needs %d, as in %s", len(values), len(dst), example)
	}
	copy(dst, values)
}

func (n node) triple() Triple { return n.tripleOr(Triple{}) }

func (n node) tripleOr(t Triple) Triple {
	n.numbers(t[:], "[x, y, z]")
	return t
}

func (n node) rangeOr(r Range) Range {
	n.numbers(r[:], "[min, max]")
	if r[0] > r[1] {
		n.fail("%v is more than %v; put the least first", r[0], r[1])
	}
	return r
}

// choice returns which of some words it is, in either case.
func (n node) choice(otherwise string, words ...string) int {
	given := n.text(otherwise)
	i := slices.IndexFunc(words, func(word string) bool { return strings.EqualFold(word, given) })
	if i < 0 {
		n.fail("it cannot be %.60q; %s", given, suggest.Hint(given, words))
	}
	return max(i, 0)
}

var angleNames = []string{"pitch", "yaw", "roll"}

// axis reads an axis by its letter or by its angle's name.
func (n node) axis(otherwise string) int {
	return n.choice(otherwise, "X", "Y", "Z", "pitch", "yaw", "roll") % 3
}

func (n node) signedAxis(otherwise string) (axis int, negative bool) {
	i := n.choice(otherwise, "+X", "+Y", "+Z", "-X", "-Y", "-Z", "X", "Y", "Z")
	return i % 3, i/3 == 1
}

func (n node) angles() (angles Triple) {
	for axis, name := range angleNames {
		angles[axis] = n.get(name).number(0)
	}
	return angles
}

func (n node) limits() (limits Limits) {
	n.only(angleNames...)
	for axis, name := range angleNames {
		limits[axis] = optional(n.get(name), func(n node) Range { return n.rangeOr(Range{}) })
	}
	return limits
}
