// Package codec reads, writes, validates and describes structs by their tags, which package rig
// documents. It knows none of the rig's types.
//
// A part is a struct of declared fields, its members. A variant is a part that is held through an
// interface and names its kind in a "type" member; it may leave out members that are required.
package codec

import (
	"cmp"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/jsontext"
)

// Reference is what a field's text names.
type Reference string

// Declaration is what a field's tags say of it.
type Declaration struct {
	Name, Label, Help string
	Unit, Group       string
	Default           string // as JSON, or bare for text; empty for the zero value
	// Min and Max bound the value, and are infinite where nothing does.
	Min, Max float64
	// SliderMin and SliderMax are the range worth dragging over; also infinite if undeclared.
	SliderMin, SliderMax float64
	Choices              []string
	Refers               Reference
	Required             bool
	// Patterns is set on a list of names that may hold patterns too.
	Patterns bool
	// Essential is set on a field whose group should be unfolded at first.
	Essential bool
}

// Member is a declared field of a struct type.
type Member struct {
	Declaration
	Type    reflect.Type
	When    string        // the condition under which it matters
	Initial reflect.Value // the default
	Keyed   bool          // a list that is written as an object

	index []int
}

// In returns the member's value in a part.
func (m *Member) In(part reflect.Value) reflect.Value { return part.FieldByIndex(m.index) }

// Active evaluates the member's "when" tag.
func (m *Member) Active(part reflect.Value) bool {
	if m.When == "" {
		return true
	}
	for condition := range strings.SplitSeq(m.When, ";") {
		name, choices, isChoice := strings.Cut(condition, "=")
		name, negated := strings.CutPrefix(name, "!")
		other := FindMember(part.Type(), name)
		if other == nil {
			continue
		}
		value := other.In(part)
		holds := !isEmpty(value)
		if isChoice {
			holds = slices.Contains(strings.Split(choices, "|"), value.String())
		}
		if holds != negated {
			return true
		}
	}
	return false
}

var memberCache sync.Map // reflect.Type to []*Member

// Members lists a struct's declared fields, those of embedded structs included.
func Members(t reflect.Type) []*Member {
	if cached, ok := memberCache.Load(t); ok {
		return cached.([]*Member)
	}
	var members []*Member
	for _, field := range reflect.VisibleFields(t) {
		if _, declared := field.Tag.Lookup("rig"); declared {
			members = append(members, newMember(field))
		}
	}
	memberCache.Store(t, members)
	return members
}

// FindMember returns the member with a name in the file, or nil.
func FindMember(t reflect.Type, name string) *Member {
	for _, m := range Members(t) {
		if m.Name == name {
			return m
		}
	}
	return nil
}

func newMember(field reflect.StructField) *Member {
	tag := field.Tag
	m := &Member{index: field.Index, Type: field.Type, When: tag.Get("when")}
	m.Name, m.Help, m.Unit, m.Group = tag.Get("rig"), tag.Get("help"), tag.Get("unit"), tag.Get("group")
	m.Label = cmp.Or(tag.Get("label"), labelFor(m.Name))
	m.Default, m.Refers = tag.Get("default"), Reference(tag.Get("refers"))
	_, m.Required = tag.Lookup("required")
	_, m.Essential = tag.Lookup("essential")
	_, m.Patterns = tag.Lookup("patterns")
	_, m.Keyed = tag.Lookup("keyed")
	m.Min, m.Max = parseRange(tag.Get("range"))
	m.SliderMin, m.SliderMax = parseRange(cmp.Or(tag.Get("slider"), tag.Get("range")))
	if choices := tag.Get("choices"); choices != "" {
		m.Choices = strings.Split(choices, ",")
	}
	m.Initial = reflect.New(m.Type).Elem()
	if IsPart(m.Type) {
		SetDefaults(m.Initial)
	}
	if err := m.parseDefault(); err != nil {
		panic(fmt.Sprintf("rig: the default of %s is wrong: %v", field.Name, err))
	}
	return m
}

// labelFor turns "min_x" into "Min X".
func labelFor(name string) string {
	words := strings.Split(name, "_")
	for i, word := range words {
		if i == 0 || word == "x" || word == "y" || word == "z" {
			words[i] = strings.ToUpper(word[:1]) + word[1:]
		}
	}
	return strings.Join(words, " ")
}

func parseRange(text string) (low, high float64) {
	bound := func(text string, none float64) float64 {
		if value, err := strconv.ParseFloat(text, 64); err == nil {
			return value
		}
		return none
	}
	first, second, _ := strings.Cut(text, ",")
	return bound(first, math.Inf(-1)), bound(second, math.Inf(1))
}

// Custom is a type's own JSON form. Without Decode or Schema, those follow from its underlying type.
type Custom[T any] struct {
	Decode func(from *jsontext.Value) (T, *Fault)
	Encode func(value T) *jsontext.Value
	Schema func(s *Schema, m *Member) *jsontext.Value
}

var customs = map[reflect.Type]Custom[reflect.Value]{}

// Register gives a type a custom form. It is for init functions.
func Register[T any](c Custom[T]) {
	erased := Custom[reflect.Value]{Schema: c.Schema}
	erased.Encode = func(v reflect.Value) *jsontext.Value { return c.Encode(v.Interface().(T)) }
	if c.Decode != nil {
		erased.Decode = func(from *jsontext.Value) (reflect.Value, *Fault) {
			value, f := c.Decode(from)
			return reflect.ValueOf(&value).Elem(), f
		}
	}
	customs[reflect.TypeFor[T]()] = erased
}

func isCustom(t reflect.Type) bool { return customs[t].Encode != nil }

var vectorType = reflect.TypeFor[anim.Vec3]()

// IsPart reports whether t is a struct of declared fields, written as a JSON object.
func IsPart(t reflect.Type) bool {
	return t.Kind() == reflect.Struct && !isCustom(t) && t != vectorType
}

// IsList reports whether t is a list of parts or of variants.
func IsList(t reflect.Type) bool {
	return t.Kind() == reflect.Slice && (IsPart(t.Elem()) || t.Elem().Kind() == reflect.Interface)
}

func isEmpty(v reflect.Value) bool { return v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0 }

// SetDefaults gives each of a part's members its default.
func SetDefaults(part reflect.Value) {
	for _, m := range Members(part.Type()) {
		value := m.In(part)
		value.Set(m.Initial)
		Unshare(value)
	}
}
