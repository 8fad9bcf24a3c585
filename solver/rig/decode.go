package rig

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/jsontext"
	"sinew/solver/suggest"
)

// Decode reads and validates a rig file's bytes. File names it in errors, which are [*Error].
// It takes JSON as people save it: in UTF-8 or UTF-16, with comments and trailing commas.
func Decode(data []byte, file string) (*Rig, error) {
	r, err := DecodeDraft(data, file)
	if err == nil {
		err = r.Validate()
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

// DecodeDraft is [Decode] without [Rig.Validate], for a rig that was written in mid-edit or is part of another.
func DecodeDraft(data []byte, file string) (*Rig, error) {
	document, err := jsontext.Parse(data)
	if err != nil {
		placed := &Error{File: file, Err: err}
		if syntax, ok := errors.AsType[*jsontext.SyntaxError](err); ok {
			placed.Line, placed.Column = syntax.Line, syntax.Column
		}
		return nil, placed
	}
	r := Default[Rig]()
	r.origin = &origin{file: file, document: document, comments: document.Comments()}
	fault := checkVersion(document.Root)
	if fault == nil {
		fault = decodePart(document.Root, reflect.ValueOf(&r).Elem(), "")
	}
	if fault != nil {
		line, column := document.Position(fault.at)
		return nil, &Error{file, line, column, fault.at.Path(), fault.err}
	}
	return &r, nil
}

// IsNewer reports whether a file's bytes are a rig of a later [Version], which must not be written over.
func IsNewer(data []byte) bool {
	document, err := jsontext.Parse(data)
	if err != nil || document.Root.Kind != jsontext.Object {
		return false
	}
	version := document.Root.Member("version")
	return version != nil && version.Kind == jsontext.Number && version.Number > Version
}

// fault is what is wrong with a JSON value.
type fault struct {
	at  *jsontext.Value
	err error
}

func faultf(at *jsontext.Value, format string, args ...any) *fault {
	return &fault{at, fmt.Errorf(format, args...)}
}

func expected(at *jsontext.Value, what string) *fault {
	return faultf(at, "expected %s, found %s", what, at.Describe())
}

// checkVersion comes first, since a newer file's unknown fields are not misspellings.
func checkVersion(root *jsontext.Value) *fault {
	if root.Kind != jsontext.Object {
		return expected(root, `a rig, such as {"version": 1}`)
	}
	version := root.Member("version")
	switch {
	case version == nil && root.Member("asset") != nil:
		return faultf(root, "this is a glTF model, not a rig; give a NAME.rig.json")
	case version == nil:
		return faultf(root, `it has no version; add "version": %d`, Version)
	case version.Kind != jsontext.Number || version.Number < 1:
		return expected(version, fmt.Sprintf("the number %d", Version))
	case version.Number > Version:
		return faultf(version, "this rig is version %g, and this Sinew reads up to version %d; update Sinew to open it", version.Number, Version)
	}
	return nil
}

// decodePart fills a struct, which holds its defaults, from an object. It passes over the member
// named handled, whose meaning the caller has taken.
func decodePart(from *jsontext.Value, part reflect.Value, handled string) *fault {
	if from.Kind != jsontext.Object {
		return expected(from, "an object in { }")
	}
	members := membersOf(part.Type())
	for i, item := range from.Items {
		if slices.ContainsFunc(from.Items[:i], func(v *jsontext.Value) bool { return v.Key == item.Key }) {
			return faultf(item, "is given twice; remove one")
		}
		if item.Key == handled && handled != "" {
			continue
		}
		m := findMember(part.Type(), item.Key)
		if m == nil {
			return unknownField(item, members)
		}
		if item.Kind == jsontext.Null {
			continue
		}
		if f := m.decode(item, m.in(part)); f != nil {
			return f
		}
	}
	if export, ok := part.Addr().Interface().(*Export); ok {
		export.decoded(from)
	}
	if _, mayBeIncomplete := part.Addr().Interface().(Constraint); mayBeIncomplete {
		return nil
	}
	for _, m := range members {
		if m.Required && m.Name != handled && from.Member(m.Name) == nil {
			return faultf(from, "it has no %q; add one", m.Name)
		}
	}
	return nil
}

func unknownField(item *jsontext.Value, members []*member) *fault {
	if strings.HasSuffix(item.Key, "subtarget") {
		return faultf(item, "no field %q; name the bone in %q", item.Key, strings.Replace(item.Key, "subtarget", "target", 1))
	}
	names := namesOf(members, func(m *member) string { return m.Name })
	return faultf(item, "no field %q; %s", item.Key, suggest.Hint(item.Key, names))
}

func (m *member) parseDefault() error {
	if m.Default == "" {
		return nil
	}
	if m.typ.Kind() == reflect.String {
		m.initial.SetString(m.Default)
		return nil
	}
	document, err := jsontext.Parse([]byte(m.Default))
	if err != nil {
		return err
	}
	if f := m.decode(document.Root, m.initial); f != nil {
		return f.err
	}
	return nil
}

func (m *member) decode(from *jsontext.Value, into reflect.Value) (f *fault) {
	switch v := into.Addr().Interface().(type) {
	case *float64:
		*v, f = decodeFloat(from)
	case *int:
		*v, f = decodeInt(from)
	case *bool:
		if *v = from.Kind == jsontext.True; !*v && from.Kind != jsontext.False {
			f = expected(from, "true or false")
		}
	case *string:
		if *v, f = decodeText(from); m.Choices != nil {
			*v = strings.ToLower(strings.TrimSpace(*v))
		}
	case *[]string:
		*v, f = decodeNames(from)
	case *Target:
		*v, f = decodeNames(from)
	case *[]float64:
		*v, f = decodeFloats(from)
	case *anim.Vec3:
		*v, f = decodeVector(from)
	case *Number:
		*v, f = decodeNumber(from)
	case *Constraint:
		*v, f = decodeConstraint(from)
	default:
		f = m.decodeNested(from, into)
	}
	return f
}

func (m *member) decodeNested(from *jsontext.Value, into reflect.Value) *fault {
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return m.decode(from, into.Elem())
	case reflect.Struct:
		setDefaults(into)
		return decodePart(from, into, "")
	}
	if m.keyed && from.Kind != jsontext.Object {
		return expected(from, "an object in { }")
	}
	if !m.keyed && from.Kind != jsontext.Array {
		return expected(from, "a list in [ ]")
	}
	into.Grow(len(from.Items))
	for _, item := range from.Items {
		element := reflect.New(into.Type().Elem()).Elem()
		decodeElement := m.decode
		if m.keyed {
			decodeElement = decodeKeyed
		}
		if f := decodeElement(item, element); f != nil {
			return f
		}
		into.Set(reflect.Append(into, element))
	}
	return nil
}

// decodeKeyed reads an element of a list that is written as an object.
func decodeKeyed(from *jsontext.Value, element reflect.Value) (f *fault) {
	setDefaults(element)
	element.Field(0).SetString(from.Key)
	if property, ok := element.Addr().Interface().(*Property); ok {
		property.Value, f = decodeFloat(from)
		return f
	}
	return decodePart(from, element, membersOf(element.Type())[0].Name)
}

func decodeConstraint(from *jsontext.Value) (Constraint, *fault) {
	if from.Kind != jsontext.Object {
		return nil, expected(from, `a constraint, such as {"type": "spring"}`)
	}
	named := from.Member("type")
	if named == nil {
		return nil, faultf(from, `it has no type; add one, such as "type": "spring"`)
	}
	name, f := decodeText(named)
	if f != nil {
		return nil, f
	}
	t, err := findType(name)
	if err != nil {
		return nil, &fault{named, err}
	}
	c := t.New()
	return c, decodePart(from, reflect.ValueOf(c).Elem(), "type")
}

// drivenNumber is how the file writes a [Number] that follows a property.
type drivenNumber struct {
	Property string `rig:"property" required:"" help:"The property that gives the number."`
}

func decodeNumber(from *jsontext.Value) (n Number, f *fault) {
	switch {
	case from.Kind == jsontext.Number:
		n.Value = from.Number
	case from.Kind == jsontext.Array && len(from.Items) > 0:
		n.PerBone, f = decodeFloats(from)
	case from.Member("property") != nil:
		var driven drivenNumber
		if f = decodePart(from, reflect.ValueOf(&driven).Elem(), ""); f == nil && driven.Property == "" {
			f = expected(from.Member("property"), "a property's name")
		}
		n.Property = driven.Property
	case from.Kind == jsontext.Object:
		falloff := Default[Falloff]()
		n.Falloff, f = &falloff, decodePart(from, reflect.ValueOf(&falloff).Elem(), "")
	default:
		f = expected(from, `a number, a list with one for each bone, {"from": 1, "to": 0} or {"property": "name"}`)
	}
	return n, f
}

func decodeFloat(from *jsontext.Value) (float64, *fault) {
	if from.Kind != jsontext.Number {
		return 0, expected(from, "a number")
	}
	return from.Number, nil
}

func decodeInt(from *jsontext.Value) (int, *fault) {
	if from.Kind != jsontext.Number || from.Number != math.Trunc(from.Number) || math.Abs(from.Number) > largest {
		return 0, expected(from, "a whole number")
	}
	return int(from.Number), nil
}

func decodeText(from *jsontext.Value) (string, *fault) {
	if from.Kind != jsontext.String {
		return "", expected(from, "text in quotes")
	}
	return from.Text, nil
}

// decodeNames takes a list of names, or one alone.
func decodeNames(from *jsontext.Value) ([]string, *fault) {
	if from.Kind == jsontext.String {
		return []string{from.Text}, nil
	}
	if from.Kind != jsontext.Array {
		return nil, expected(from, "a name in quotes, or a list of them")
	}
	var names []string
	for _, item := range from.Items {
		name, f := decodeText(item)
		if f != nil {
			return nil, f
		}
		names = append(names, name)
	}
	return names, nil
}

// decodeFloats takes a list of numbers, or rows of them.
func decodeFloats(from *jsontext.Value) ([]float64, *fault) {
	if from.Kind != jsontext.Array {
		return nil, expected(from, "a list of numbers")
	}
	var values []float64
	for _, item := range from.Items {
		row := []*jsontext.Value{item}
		if item.Kind == jsontext.Array {
			row = item.Items
		}
		for _, cell := range row {
			value, f := decodeFloat(cell)
			if f != nil {
				return nil, f
			}
			values = append(values, value)
		}
	}
	return values, nil
}

func decodeVector(from *jsontext.Value) (anim.Vec3, *fault) {
	values, f := decodeFloats(from)
	if f != nil || len(values) != 3 {
		return anim.Vec3{}, expected(from, "three numbers, as [x, y, z]")
	}
	return anim.VecOf([3]float64(values)), nil
}
