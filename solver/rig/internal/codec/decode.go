package codec

import (
	"fmt"
	"math"
	"reflect"
	"slices"
	"strings"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/jsontext"
	"sinew/solver/suggest"
)

// Fault is what is wrong with a JSON value.
type Fault struct {
	At  *jsontext.Value
	Err error
}

// Faultf is [fmt.Errorf] at a value.
func Faultf(at *jsontext.Value, format string, args ...any) *Fault {
	return &Fault{at, fmt.Errorf(format, args...)}
}

// Expected is the fault of a value of the wrong kind.
func Expected(at *jsontext.Value, what string) *Fault {
	return Faultf(at, "expected %s, found %s", what, at.Describe())
}

// Decode reads a value. What a part leaves out has its default.
func Decode[T any](from *jsontext.Value) (value T, f *Fault) {
	f = new(Member).decode(from, reflect.ValueOf(&value).Elem())
	return value, f
}

// DecodeVariant fills a variant, which holds its defaults, from an object.
func DecodeVariant(from *jsontext.Value, variant reflect.Value) *Fault {
	return decodeMembers(from, variant, "type")
}

// decodePart is decodeMembers for a part that must have its required members.
func decodePart(from *jsontext.Value, part reflect.Value, handled string) *Fault {
	if f := decodeMembers(from, part, handled); f != nil {
		return f
	}
	for _, m := range Members(part.Type()) {
		if m.Required && m.Name != handled && from.Member(m.Name) == nil {
			return Faultf(from, "it has no %q; add one", m.Name)
		}
	}
	return nil
}

// decodeMembers fills a struct, which holds its defaults, from an object. It passes over the member
// named handled, whose meaning the caller has taken.
func decodeMembers(from *jsontext.Value, part reflect.Value, handled string) *Fault {
	if from.Kind != jsontext.Object {
		return Expected(from, "an object in { }")
	}
	members := Members(part.Type())
	for i, item := range from.Items {
		if slices.ContainsFunc(from.Items[:i], func(v *jsontext.Value) bool { return v.Key == item.Key }) {
			return Faultf(item, "is given twice; remove one")
		}
		if item.Key == handled && handled != "" {
			continue
		}
		m := FindMember(part.Type(), item.Key)
		if m == nil {
			return unknownField(item, members)
		}
		if item.Kind == jsontext.Null {
			continue
		}
		if f := m.decode(item, m.In(part)); f != nil {
			return f
		}
	}
	return nil
}

func unknownField(item *jsontext.Value, members []*Member) *Fault {
	if strings.HasSuffix(item.Key, "subtarget") {
		return Faultf(item, "no field %q; name the bone in %q",
			item.Key, strings.Replace(item.Key, "subtarget", "target", 1))
	}
	var names []string
	for _, m := range members {
		names = append(names, m.Name)
	}
	return Faultf(item, "no field %q; %s", item.Key, suggest.Hint(item.Key, names))
}

func (m *Member) parseDefault() error {
	if m.Default == "" {
		return nil
	}
	if m.Type.Kind() == reflect.String {
		m.Initial.SetString(m.Default)
		return nil
	}
	document, err := jsontext.Parse([]byte(m.Default))
	if err != nil {
		return err
	}
	if f := m.decode(document.Root, m.Initial); f != nil {
		return f.Err
	}
	return nil
}

func (m *Member) decode(from *jsontext.Value, into reflect.Value) (f *Fault) {
	if decode := customs[into.Type()].Decode; decode != nil {
		value, f := decode(from)
		into.Set(value)
		return f
	}
	if into.Kind() == reflect.Slice && into.Type().Elem().Kind() == reflect.String {
		names, f := decodeNames(from)
		into.Set(reflect.ValueOf(names))
		return f
	}
	switch v := into.Addr().Interface().(type) {
	case *float64:
		*v, f = decodeFloat(from)
	case *int:
		*v, f = decodeInt(from)
	case *bool:
		*v = from.Kind == jsontext.True
		if !*v && from.Kind != jsontext.False {
			f = Expected(from, "true or false")
		}
	case *string:
		*v, f = decodeText(from)
		if m.Choices != nil {
			*v = strings.ToLower(strings.TrimSpace(*v))
		}
	case *[]float64:
		*v, f = decodeFloats(from)
	case *anim.Vec3:
		*v, f = decodeVector(from)
	default:
		f = m.decodeNested(from, into)
	}
	return f
}

func (m *Member) decodeNested(from *jsontext.Value, into reflect.Value) *Fault {
	switch into.Kind() {
	case reflect.Pointer:
		into.Set(reflect.New(into.Type().Elem()))
		return m.decode(from, into.Elem())
	case reflect.Struct:
		SetDefaults(into)
		return decodePart(from, into, "")
	}
	if m.Keyed && from.Kind != jsontext.Object {
		return Expected(from, "an object in { }")
	}
	if !m.Keyed && from.Kind != jsontext.Array {
		return Expected(from, "a list in [ ]")
	}
	into.Grow(len(from.Items))
	for _, item := range from.Items {
		element := reflect.New(into.Type().Elem()).Elem()
		decodeElement := m.decode
		if m.Keyed {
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
func decodeKeyed(from *jsontext.Value, element reflect.Value) *Fault {
	SetDefaults(element)
	element.Field(0).SetString(from.Key)
	if isKeyedNumber(element.Type()) {
		return new(Member).decode(from, element.Field(1))
	}
	return decodePart(from, element, Members(element.Type())[0].Name)
}

// isKeyedNumber reports whether an element of a keyed list is only a name and a number, which is written bare.
func isKeyedNumber(t reflect.Type) bool {
	return t.NumField() == 2 && t.Field(1).Type.Kind() == reflect.Float64
}

func decodeFloat(from *jsontext.Value) (float64, *Fault) {
	if from.Kind != jsontext.Number {
		return 0, Expected(from, "a number")
	}
	return from.Number, nil
}

func decodeInt(from *jsontext.Value) (int, *Fault) {
	if from.Kind != jsontext.Number || from.Number != math.Trunc(from.Number) ||
		math.Abs(from.Number) > jsontext.MaxNumber {
		return 0, Expected(from, "a whole number")
	}
	return int(from.Number), nil
}

func decodeText(from *jsontext.Value) (string, *Fault) {
	if from.Kind != jsontext.String {
		return "", Expected(from, "text in quotes")
	}
	return from.Text, nil
}

// decodeNames takes a list of names, or one alone.
func decodeNames(from *jsontext.Value) ([]string, *Fault) {
	if from.Kind == jsontext.String {
		return []string{from.Text}, nil
	}
	if from.Kind != jsontext.Array {
		return nil, Expected(from, "a name in quotes, or a list of them")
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
func decodeFloats(from *jsontext.Value) ([]float64, *Fault) {
	if from.Kind != jsontext.Array {
		return nil, Expected(from, "a list of numbers")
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

func decodeVector(from *jsontext.Value) (anim.Vec3, *Fault) {
	values, f := decodeFloats(from)
	if f != nil || len(values) != 3 {
		return anim.Vec3{}, Expected(from, "three numbers, as [x, y, z]")
	}
	return anim.VecOf([3]float64(values)), nil
}
