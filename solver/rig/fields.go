package rig

import (
	"reflect"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/codec"
)

// Reference is what a field's text names.
type Reference = codec.Reference

// The things that a field can name.
const (
	RefersToNode     Reference = "node"
	RefersToClip     Reference = "clip"
	RefersToProperty Reference = "property"
	RefersToCollider Reference = "collider"
)

// Declaration is what a field's tags say of it: its name, label, help, range, choices and so on.
type Declaration = codec.Declaration

// Field is one field of a part of a rig, ready to be shown and edited.
type Field struct {
	Declaration
	// Active is false when another field's value makes this one irrelevant.
	Active bool

	// Exactly one of these points at the value.
	Number *Number
	Float  *float64
	Int    *int
	Flag   *bool
	Text   *string
	Names  *[]string
	Target *Target
	Vector *anim.Vec3
	Floats *[]float64
}

// Fields lists the plain fields of a part of a rig, such as a [Control], in their declared
// order. Nested parts and lists of them are left out.
func Fields[T any](part *T) []Field { return fieldsOf(reflect.ValueOf(part).Elem()) }

// ConstraintFields is [Fields] for a constraint. The fields of an [Armature]'s targets follow its own.
func ConstraintFields(c Constraint) []Field {
	fields := fieldsOf(reflect.ValueOf(c).Elem())
	if armature, ok := c.(*Armature); ok {
		for i := range armature.Targets {
			fields = append(fields, armature.TargetFields(i)...)
		}
	}
	return fields
}

func fieldsOf(part reflect.Value) []Field {
	members := codec.Members(part.Type())
	fields := make([]Field, 0, len(members))
	for _, m := range members {
		field := Field{Declaration: m.Declaration, Active: m.Active(part)}
		switch value := m.In(part).Addr().Interface().(type) {
		case *Number:
			field.Number = value
		case **Number:
			if *value == nil {
				continue
			}
			field.Number = *value
		case *float64:
			field.Float = value
		case *int:
			field.Int = value
		case *bool:
			field.Flag = value
		case *string:
			field.Text = value
		case *[]string:
			field.Names = value
		case *Target:
			field.Target = value
		case *anim.Vec3:
			field.Vector = value
		case *[]float64:
			field.Floats = value
		default:
			continue
		}
		fields = append(fields, field)
	}
	return fields
}
