package rig

import (
	"reflect"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/rig/internal/jsontext"
)

// The types whose JSON is not what their Go types suggest.
func init() {
	codec.Register(codec.Custom[Number]{Decode: decodeNumber, Encode: encodeNumber, Schema: numberSchema})
	codec.Register(codec.Custom[Constraint]{
		Decode: decodeConstraint, Encode: encodeConstraint, Schema: constraintSchema,
	})
	codec.Register(codec.Custom[Target]{Encode: encodeTarget})
}

// drivenNumber is how the file writes a [Number] that follows a property.
type drivenNumber struct {
	Property string `rig:"property" required:"" help:"The property that gives the number."`
	Reading
}

func decodeNumber(from *jsontext.Value) (n Number, f *codec.Fault) {
	switch {
	case from.Kind == jsontext.Number:
		n.Value = from.Number
	case from.Kind == jsontext.Array && len(from.Items) > 0:
		n.PerBone, f = codec.Decode[[]float64](from)
	case from.Member("property") != nil:
		var driven drivenNumber
		driven, f = codec.Decode[drivenNumber](from)
		if f == nil && driven.Property == "" {
			f = codec.Expected(from.Member("property"), "a property's name")
		}
		n.Property, n.Reading = driven.Property, driven.Reading
	case from.Kind == jsontext.Object:
		n.Falloff, f = codec.Decode[*Falloff](from)
	default:
		f = codec.Expected(from,
			`a number, a list with one for each bone, {"from": 1, "to": 0} or {"property": "name"}`)
	}
	return n, f
}

func encodeNumber(n Number) *jsontext.Value {
	switch {
	case n.Property != "":
		return codec.Encode(drivenNumber{n.Property, n.Reading})
	case n.Falloff != nil:
		return codec.Encode(n.Falloff)
	case len(n.PerBone) > 0:
		return codec.Encode(n.PerBone)
	}
	return jsontext.NewNumber(n.Value)
}

func numberSchema(s *codec.Schema, m *codec.Member) *jsontext.Value {
	return codec.AnyOf(m.Bounded("number"), s.Refer("Varying", func() *jsontext.Value {
		return codec.AnyOf(codec.Numbers(), s.Part(reflect.TypeFor[Falloff]()),
			s.Inline(reflect.TypeFor[drivenNumber]()))
	}))
}

func decodeConstraint(from *jsontext.Value) (Constraint, *codec.Fault) {
	if from.Kind != jsontext.Object {
		return nil, codec.Expected(from, `a constraint, such as {"type": "spring"}`)
	}
	named := from.Member("type")
	if named == nil {
		return nil, codec.Faultf(from, `it has no type; add one, such as "type": "spring"`)
	}
	name, f := codec.Decode[string](named)
	if f != nil {
		return nil, f
	}
	t, err := findType(name)
	if err != nil {
		return nil, &codec.Fault{At: named, Err: err}
	}
	c := t.New()
	return c, codec.DecodeVariant(from, reflect.ValueOf(c).Elem())
}

func encodeConstraint(c Constraint) *jsontext.Value {
	return codec.EncodeVariant(TypeOf(c).Name, reflect.ValueOf(c).Elem())
}

func constraintSchema(s *codec.Schema, _ *codec.Member) *jsontext.Value {
	var variants []codec.Variant
	for _, t := range types {
		variants = append(variants, codec.Variant{Name: t.Name, Help: t.Help, Type: t.fields})
	}
	return s.Refer("Constraint", func() *jsontext.Value { return s.Union(variants) })
}

func encodeTarget(t Target) *jsontext.Value {
	if len(t) == 1 {
		return jsontext.NewString(t[0])
	}
	return codec.Encode([]string(t))
}
