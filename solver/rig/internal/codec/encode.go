package codec

import (
	"reflect"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/jsontext"
)

// Encode writes a value. A part's members are left out where they are at their defaults.
func Encode[T any](value T) *jsontext.Value {
	return new(Member).encode(reflect.ValueOf(&value).Elem())
}

// EncodeVariant writes a variant under the name of its kind.
func EncodeVariant(name string, variant reflect.Value) *jsontext.Value {
	return merged(jsonObject(entry{"type", jsontext.NewString(name)}), encodePart(variant, 0))
}

// encodePart writes a struct's members from the given one on.
func encodePart(part reflect.Value, first int) *jsontext.Value {
	object := &jsontext.Value{Kind: jsontext.Object}
	for _, m := range Members(part.Type())[first:] {
		value := m.In(part)
		alwaysWritten := m.Required && !isCustom(m.Type)
		if alwaysWritten || !Same(value, m.Initial) {
			object.Add(m.Name, m.encode(value))
		}
	}
	return object
}

func (m *Member) encode(value reflect.Value) *jsontext.Value {
	if isCustom(value.Type()) {
		return customs[value.Type()].Encode(value)
	}
	switch v := value.Addr().Interface().(type) {
	case *float64:
		return jsontext.NewNumber(*v)
	case *int:
		return jsontext.NewNumber(float64(*v))
	case *bool:
		return jsontext.NewBool(*v)
	case *string:
		return jsontext.NewString(*v)
	case *anim.Vec3:
		return Encode([]float64{v.X, v.Y, v.Z})
	}
	switch value.Kind() {
	case reflect.Pointer:
		return m.encode(value.Elem())
	case reflect.Struct:
		return encodePart(value, 0)
	}
	return m.encodeList(value)
}

func (m *Member) encodeList(list reflect.Value) *jsontext.Value {
	out := &jsontext.Value{Kind: jsontext.Array}
	if m.Keyed {
		out.Kind = jsontext.Object
	}
	for i := range list.Len() {
		switch element := list.Index(i); {
		case m.Keyed && isKeyedNumber(element.Type()):
			out.Add(element.Field(0).String(), jsontext.NewNumber(element.Field(1).Float()))
		case m.Keyed:
			out.Add(element.Field(0).String(), encodePart(element, 1))
		default:
			out.Add("", m.encode(element))
		}
	}
	return out
}
