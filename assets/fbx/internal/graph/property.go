package graph

import (
	"math"

	"sinew/assets/fbx/internal/syntax"
	"sinew/solver/anim"
)

// Property is one of an object's named settings.
type Property struct {
	Name, Type, Flags syntax.Value
	Values            syntax.Values
}

// Properties yields the properties that the object sets itself.
func (o *Object) Properties(yield func(Property) bool) {
	list, hasLabel := o.Child("Properties70"), true
	if list == nil {
		list, hasLabel = o.Child("Properties60"), false
	}
	for record := range list.All {
		values := record.Values()
		p := Property{Name: values.Next(), Type: values.Next()}
		if hasLabel {
			values.Next()
		}
		p.Flags = values.Next()
		p.Values = values
		if !yield(p) {
			return
		}
	}
}

// Has reports whether the object sets a property itself.
func (o *Object) Has(name string) bool {
	if o.properties == nil {
		o.properties = map[string]Property{}
		for p := range o.Properties {
			o.properties[p.Name.Text()] = p
		}
	}
	_, found := o.properties[name]
	return found
}

// Property returns a property's values, from the file's template for such objects if this one does not set it.
func (o *Object) Property(name string) syntax.Values {
	switch {
	case o.Has(name):
		return o.properties[name].Values
	case o.template != nil:
		return o.template.Property(name)
	}
	return nil
}

// Number returns a property's first number, or a fallback if it has no finite one.
func (o *Object) Number(name string, fallback float64) float64 {
	return o.Vector(name, anim.Vec3{X: fallback}).X
}

// Int returns a property that is a count, a choice or a time.
func (o *Object) Int(name string, fallback int64) int64 {
	values := o.Property(name)
	first := values.Next()
	if first.IsNumber() {
		return first.Int()
	}
	return fallback
}

// Text returns a property that is a string, or "".
func (o *Object) Text(name string) string {
	values := o.Property(name)
	return values.Next().Text()
}

// Vector returns a property's first three numbers, with those of a fallback where it has no finite one.
func (o *Object) Vector(name string, fallback anim.Vec3) anim.Vec3 {
	values, numbers := o.Property(name), fallback.Array()
	for i := range numbers {
		value := values.Next()
		if value.IsNumber() && math.Abs(value.Float()) <= math.MaxFloat32 {
			numbers[i] = value.Float()
		}
	}
	return anim.VecOf(numbers)
}
