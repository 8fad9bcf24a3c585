package codec

import (
	"math"
	"reflect"
	"strings"

	"sinew/solver/rig/internal/jsontext"
)

// Schema gathers the definitions of a JSON Schema.
type Schema struct{ definitions *jsontext.Value }

// SchemaOf returns the JSON Schema of a file that holds one part.
func SchemaOf(title string, part reflect.Type) *jsontext.Value {
	s := &Schema{jsonObject()}
	root := jsonObject(
		entry{"$schema", jsontext.NewString("http://json-schema.org/draft-07/schema#")},
		entry{"title", jsontext.NewString(title)},
	)
	return merged(root, s.Inline(part), jsonObject(entry{"definitions", s.definitions}))
}

type entry struct {
	key   string
	value *jsontext.Value
}

func jsonObject(entries ...entry) *jsontext.Value {
	object := &jsontext.Value{Kind: jsontext.Object}
	for _, e := range entries {
		object.Add(e.key, e.value)
	}
	return object
}

// merged adds the members of other objects to one.
func merged(object *jsontext.Value, others ...*jsontext.Value) *jsontext.Value {
	for _, other := range others {
		for _, item := range other.Items {
			object.Add(item.Key, item)
		}
	}
	return object
}

func jsonArray(items ...*jsontext.Value) *jsontext.Value {
	array := &jsontext.Value{Kind: jsontext.Array}
	for _, item := range items {
		array.Add("", item)
	}
	return array
}

func ofType(name string, more ...entry) *jsontext.Value {
	return jsonObject(append([]entry{{"type", jsontext.NewString(name)}}, more...)...)
}

func listOf(item *jsontext.Value, more ...entry) *jsontext.Value {
	return ofType("array", append([]entry{{"items", item}}, more...)...)
}

// AnyOf allows any of some schemas.
func AnyOf(choices ...*jsontext.Value) *jsontext.Value {
	return jsonObject(entry{"anyOf", jsonArray(choices...)})
}

// inEitherCase allows some words, and Blender's upper-case spellings of them without offering those.
func inEitherCase(words ...string) *jsontext.Value {
	offered := jsonArray()
	for _, word := range words {
		offered.Add("", jsontext.NewString(word))
	}
	upper := "^(" + strings.ToUpper(strings.Join(words, "|")) + ")$"
	return AnyOf(jsonObject(entry{"enum", offered}), ofType("string", entry{"pattern", jsontext.NewString(upper)}))
}

// Numbers allows a list of any numbers.
func Numbers() *jsontext.Value { return listOf(ofType("number")) }

// Refer returns a reference to a definition, which define makes the first time.
func (s *Schema) Refer(name string, define func() *jsontext.Value) *jsontext.Value {
	if s.definitions.Member(name) == nil {
		definition := jsonObject()
		s.definitions.Add(name, definition)
		merged(definition, define())
	}
	// In draft 7 a description beside $ref is ignored, and one beside allOf is not.
	reference := jsonObject(entry{"$ref", jsontext.NewString("#/definitions/" + name)})
	return jsonObject(entry{"allOf", jsonArray(reference)})
}

// Part returns a reference to a part's schema.
func (s *Schema) Part(part reflect.Type) *jsontext.Value {
	return s.Refer(part.Name(), func() *jsontext.Value { return s.Inline(part) })
}

// Inline returns a part's schema.
func (s *Schema) Inline(part reflect.Type) *jsontext.Value { return s.describe(Members(part), false) }

func (s *Schema) describe(members []*Member, variant bool) *jsontext.Value {
	properties, required := jsonObject(), jsonArray()
	if variant {
		properties.Add("type", ofType("string"))
	}
	for _, m := range members {
		property := s.of(m, m.Type)
		if m.Help != "" {
			property.Add("description", jsontext.NewString(m.Help))
		}
		if m.Default != "" {
			property.Add("default", m.encode(m.Initial))
		}
		properties.Add(m.Name, property)
		if m.Required && !variant {
			required.Add("", jsontext.NewString(m.Name))
		}
	}
	into := ofType("object", entry{"additionalProperties", jsontext.NewBool(false)})
	if len(required.Items) > 0 {
		into.Add("required", required)
	}
	into.Add("properties", properties)
	return into
}

func (s *Schema) of(m *Member, t reflect.Type) *jsontext.Value {
	switch {
	case t.Kind() == reflect.Pointer:
		return s.of(m, t.Elem())
	case customs[t].Schema != nil:
		return customs[t].Schema(s, m)
	case t == vectorType:
		return listOf(m.Bounded("number"),
			entry{"minItems", jsontext.NewNumber(3)}, entry{"maxItems", jsontext.NewNumber(3)})
	case IsPart(t):
		return s.Part(t)
	case t.Kind() == reflect.Slice:
		return s.ofList(m, t.Elem())
	case t.Kind() == reflect.Bool:
		return ofType("boolean")
	case t.Kind() == reflect.Int:
		return m.Bounded("integer")
	case t.Kind() == reflect.Float64:
		return m.Bounded("number")
	case m.Choices != nil:
		return inEitherCase(m.Choices...)
	}
	return ofType("string")
}

func (s *Schema) ofList(m *Member, element reflect.Type) *jsontext.Value {
	switch {
	case m.Keyed && isKeyedNumber(element):
		return ofType("object", entry{"additionalProperties", ofType("number")})
	case m.Keyed:
		unnamed := s.Refer(element.Name(), func() *jsontext.Value { return s.describe(Members(element)[1:], false) })
		return ofType("object", entry{"additionalProperties", unnamed})
	case element.Kind() == reflect.String:
		return AnyOf(ofType("string"), listOf(ofType("string")))
	case element.Kind() == reflect.Float64:
		return listOf(AnyOf(ofType("number"), listOf(ofType("number"))))
	case identities[element] != nil: // a change to a base's entry is only a part of one
		isChange := jsonObject(entry{"required", jsonArray(jsontext.NewString(inBase))})
		return listOf(jsonObject(entry{"if", isChange}, entry{"else", s.of(m, element)}))
	}
	return listOf(s.of(m, element))
}

// Bounded allows a "number" or an "integer" in the member's range.
func (m *Member) Bounded(kind string) *jsontext.Value {
	number := ofType(kind)
	if !math.IsInf(m.Min, 0) {
		number.Add("minimum", jsontext.NewNumber(m.Min))
	}
	if !math.IsInf(m.Max, 0) {
		number.Add("maximum", jsontext.NewNumber(m.Max))
	}
	return number
}

// Variant is one kind of part that an interface can hold.
type Variant struct {
	Name, Help string
	Type       reflect.Type
}

// Union allows any of some variants. It picks the members by the type, so that an editor offers only those.
func (s *Schema) Union(variants []Variant) *jsontext.Value {
	typed := func(names ...string) entry {
		return entry{"properties", jsonObject(entry{"type", inEitherCase(names...)})}
	}
	required := func() entry { return entry{"required", jsonArray(jsontext.NewString("type"))} }
	cases := jsonArray()
	var names []string
	for _, v := range variants {
		members := s.Refer(v.Name, func() *jsontext.Value {
			return merged(jsonObject(entry{"description", jsontext.NewString(v.Help)}),
				s.describe(Members(v.Type), true))
		})
		cases.Add("", jsonObject(entry{"if", jsonObject(typed(v.Name), required())}, entry{"then", members}))
		names = append(names, v.Name)
	}
	return ofType("object", required(), typed(names...), entry{"allOf", cases})
}
