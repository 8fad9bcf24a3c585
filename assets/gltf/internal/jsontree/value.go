// Package jsontree holds JSON as an immutable tree that remembers member order and the spelling
// of every number and string, so that whatever is not edited is written back as it was read.
package jsontree

import (
	"encoding/json"
	"math"
	"slices"
	"strconv"
	"strings"
)

// Exists reports whether the value is present and not null.
func (v Value) Exists() bool { return v.first != 0 && v.first != 'n' }

// IsObject reports whether the value is an object.
func (v Value) IsObject() bool { return v.first == '{' }

// IsArray reports whether the value is an array.
func (v Value) IsArray() bool { return v.first == '[' }

// Key returns the value's name in its object, as spelt.
func (v Value) Key() string { return v.key }

// Get returns an object's member. Of repeated names the last counts, as in JavaScript.
func (v Value) Get(key string) Value {
	if i := v.find(key); i >= 0 {
		return v.items()[i]
	}
	return Value{}
}

func (v Value) find(key string) int {
	members := v.Members()
	for i := len(members) - 1; i >= 0; i-- {
		if members[i].key == key {
			return i
		}
	}
	return -1
}

// Items returns an array's elements, which are read-only.
func (v Value) Items() []Value {
	if v.IsArray() {
		return v.items()
	}
	return nil
}

// Members returns an object's members, which are read-only.
func (v Value) Members() []Value {
	if v.IsObject() {
		return v.items()
	}
	return nil
}

// Len counts an array's elements.
func (v Value) Len() int { return len(v.Items()) }

// At returns an array's element, which is absent if the index is out of range.
func (v Value) At(index int) Value {
	if index < 0 || index >= v.Len() {
		return Value{}
	}
	return v.items()[index]
}

// Float returns a finite number.
func (v Value) Float() (float64, bool) {
	if c := v.first; c != '-' && !isDigit(c) {
		return 0, false
	}
	f, err := strconv.ParseFloat(v.spelling(), 64)
	return f, err == nil
}

// FloatOr returns a number, or fallback if the value is anything else.
func (v Value) FloatOr(fallback float64) float64 {
	if f, ok := v.Float(); ok {
		return f
	}
	return fallback
}

// Int returns a whole number, however it is spelt.
func (v Value) Int() (int, bool) {
	if n, ok := shortInt(v.spelling()); ok {
		return n, true
	}
	f, ok := v.Float()
	if !ok || f != math.Trunc(f) || math.Abs(f) > 1<<53 {
		return 0, false
	}
	return int(f), true
}

func shortInt(text string) (int, bool) {
	n := 0
	for i := range len(text) {
		if i > 8 || !isDigit(text[i]) {
			return 0, false
		}
		n = 10*n + int(text[i]-'0')
	}
	return n, text != ""
}

// IntOr returns a whole number, or fallback if the value is anything else.
func (v Value) IntOr(fallback int) int {
	if n, ok := v.Int(); ok {
		return n
	}
	return fallback
}

// Floats fills dst from an array of exactly that many numbers, and otherwise leaves it alone.
func (v Value) Floats(dst []float64) bool {
	if v.Len() != len(dst) {
		return false
	}
	read := make([]float64, 0, 16)
	for _, item := range v.items() {
		f, ok := item.Float()
		if !ok {
			return false
		}
		read = append(read, f)
	}
	copy(dst, read)
	return true
}

// Bool reports whether the value is true.
func (v Value) Bool() bool { return v.first == 't' }

// Text returns a string's contents, or "" if the value is anything else.
func (v Value) Text() string {
	if v.first != '"' {
		return ""
	}
	inside := v.spelling()[1 : v.size-1]
	if !strings.Contains(inside, `\`) {
		return inside
	}
	// Some writers escape every slash, in embedded data too, for which Unmarshal is slow.
	if plain := strings.ReplaceAll(inside, `\/`, "/"); !strings.Contains(plain, `\`) {
		return plain
	}
	var text string
	_ = json.Unmarshal([]byte(v.spelling()), &text) // the parser has checked it
	return text
}

// Int makes a number.
func Int(n int) Value { return scalar(strconv.Itoa(n)) }

// Float makes the shortest number that reads back as f, which must be finite.
func Float[F float32 | float64](f F) Value {
	bits := 64
	if _, single := any(f).(float32); single {
		bits = 32
	}
	if size := math.Abs(float64(f)); size != 0 && (size < 1e-6 || size >= 1e21) {
		return scalar(strconv.FormatFloat(float64(f), 'e', -1, bits))
	}
	return scalar(strconv.FormatFloat(float64(f), 'f', -1, bits))
}

// Floats makes an array of numbers.
func Floats[F float32 | float64](numbers ...F) Value { return ArrayOf(numbers, Float) }

// Bool makes true or false.
func Bool(b bool) Value { return scalar(strconv.FormatBool(b)) }

// String makes a string.
func String(text string) Value {
	if !strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		return scalar(`"` + text + `"`)
	}
	quoted, _ := json.Marshal(text) // a string always marshals
	return scalar(string(quoted))
}

// Array makes an array, and takes ownership of items.
func Array(items ...Value) Value { return container('[', items) }

// ArrayOf makes an array with an element for each of list.
func ArrayOf[T any](list []T, element func(T) Value) Value {
	items := make([]Value, len(list))
	for i := range list {
		items[i] = element(list[i])
	}
	return Array(items...)
}

// Object makes an object of members named by [Value.As], leaving out those that are absent.
func Object(members ...Value) Value {
	return container('{', slices.DeleteFunc(members, isAbsent))
}

func isAbsent(v Value) bool { return v.first == 0 }

// As names the value, for [Object]. The key must need no escaping.
func (v Value) As(key string) Value {
	v.key = key
	return v
}

// If returns the value when a condition holds, and otherwise an absent one.
func (v Value) If(condition bool) Value {
	if condition {
		return v
	}
	return Value{}
}

// OmitEmpty turns an empty array or object into an absent value.
func (v Value) OmitEmpty() Value { return v.If(len(v.items()) > 0 || !v.isContainer()) }

// With returns the object with a member replaced in place, added at the end or, if the member
// is absent, removed. Anything but an object counts as an empty one.
func (v Value) With(key string, member Value) Value {
	i := v.find(key)
	if isAbsent(member) && i < 0 {
		return v
	}
	items := append(make([]Value, 0, len(v.Members())+1), v.Members()...)
	switch {
	case isAbsent(member):
		items = slices.DeleteFunc(items, func(item Value) bool { return item.key == key })
	case i >= 0:
		items[i] = member.As(key)
	default:
		items = append(items, member.As(key))
	}
	return container('{', items).As(v.key)
}

// Without returns the object with some members removed.
func (v Value) Without(keys ...string) Value {
	for _, key := range keys {
		v = v.With(key, Value{})
	}
	return v
}

// WithInt is [Value.With] for a whole number, and keeps the spelling of one that is already right.
func (v Value) WithInt(key string, n int) Value {
	if old, ok := v.Get(key).Int(); ok && old == n {
		return v
	}
	return v.With(key, Int(n))
}

// Append appends the value as compact JSON.
func (v Value) Append(dst []byte) []byte {
	if isAbsent(v) {
		return append(dst, "null"...)
	}
	if !v.isContainer() {
		return append(dst, v.spelling()...)
	}
	dst = append(dst, v.first)
	for i, item := range v.items() {
		if i > 0 {
			dst = append(dst, ',')
		}
		if v.IsObject() {
			dst = append(append(append(dst, '"'), item.key...), '"', ':')
		}
		dst = item.Append(dst)
	}
	return append(dst, closer(v.first))
}

// String returns the value as compact JSON.
func (v Value) String() string { return string(v.Append(nil)) }
