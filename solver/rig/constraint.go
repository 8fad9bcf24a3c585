package rig

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"sinew/solver/rig/internal/codec"
	"sinew/solver/suggest"
)

// Constraint is a pointer to one of the constraint structs, such as [Spring].
type Constraint interface {
	// Base returns the fields that every constraint has.
	Base() *Common
}

// Common is the fields that every constraint has.
type Common struct {
	Name      string          `rig:"name" help:"What the panel calls it, instead of its type."`
	Enabled   bool            `rig:"enabled" default:"true" help:"Off mutes it."`
	Influence Number          `rig:"influence" default:"1" range:"0,1" help:"How much of its effect applies."`
	Clips     []ClipInfluence `rig:"clips" help:"Its influence on single clips."`
}

// Base implements [Constraint].
func (c *Common) Base() *Common { return c }

// ClipInfluence changes a constraint's influence on one clip or mix.
type ClipInfluence struct {
	Clip      string     `rig:"clip" refers:"clip" required:"" help:"The clip or mix."`
	Influence *Number    `rig:"influence" range:"0,1" help:"Replaces the constraint's influence on this clip."`
	Keys      []ValueKey `rig:"keys" help:"Multiplies the influence over the clip, so that a falloff keeps its shape."`
}

// Category groups constraint types in menus and in the reference.
type Category int

// The categories, in menu order.
const (
	FollowThrough Category = iota
	Copying
	Tracking
	Limiting
	Relating
)

// String returns the category's heading.
func (c Category) String() string {
	return [...]string{"Follow-through", "Copy", "Track and reach", "Limit", "Relate"}[c]
}

// Type is a kind of constraint.
type Type struct {
	Name     string // in the file
	Label    string
	Category Category
	Help     string

	fields reflect.Type
}

var types []*Type

// declare adds the struct T as a constraint type.
func declare[T any, P interface {
	*T
	Constraint
}](t Type) {
	t.fields = reflect.TypeFor[T]()
	types = append(types, &t)
	slices.SortFunc(types, func(a, b *Type) int {
		return cmp.Or(cmp.Compare(a.Category, b.Category), cmp.Compare(a.Label, b.Label))
	})
}

// Types lists every constraint type, by category.
func Types() []*Type { return slices.Clone(types) }

// findType returns the constraint type with a name, such as "copy_rotation", in either case.
func findType(name string) (*Type, error) {
	names := make([]string, len(types))
	for i, t := range types {
		if strings.EqualFold(t.Name, strings.TrimSpace(name)) {
			return t, nil
		}
		names[i] = t.Name
	}
	return nil, fmt.Errorf("no constraint type %q; %s", name, suggest.Hint(name, names))
}

// TypeOf returns a constraint's type, or nil if it is not one of this package's.
func TypeOf(c Constraint) *Type {
	given := reflect.TypeOf(c)
	for _, t := range types {
		if given != nil && given.Kind() == reflect.Pointer && given.Elem() == t.fields {
			return t
		}
	}
	return nil
}

// Title returns what to call a constraint: its name, or else its type's label.
func Title(c Constraint) string { return cmp.Or(c.Base().Name, TypeOf(c).Label) }

// New returns a constraint with the file format's defaults, which are Blender's.
func (t *Type) New() Constraint {
	value := reflect.New(t.fields)
	codec.SetDefaults(value.Elem())
	return value.Interface().(Constraint)
}

// completer is a constraint that can lack something other than a required field.
type completer interface{ incomplete() string }

// Incomplete says what a constraint lacks before it can do anything, or returns "".
// An incomplete constraint is inert, and no error.
func Incomplete(c Constraint) string {
	for _, field := range ConstraintFields(c) {
		missing := field.Target != nil &&
			!slices.ContainsFunc(*field.Target, func(name string) bool { return name != "" }) ||
			field.Text != nil && *field.Text == ""
		if field.Required && field.Active && missing {
			return fmt.Sprintf("it has no %s", strings.ToLower(field.Label))
		}
	}
	if c, ok := c.(completer); ok {
		return c.incomplete()
	}
	return ""
}

// InSpace is the space in which a constraint reads and writes its own bone.
type InSpace struct {
	OwnerSpace  string `rig:"owner_space" default:"world" choices:"world,local,local_with_parent,pose,custom" group:"Spaces" help:"The space that the bone is read and changed in. Local is relative to its own rest transform."`
	SpaceObject Target `rig:"space_object" refers:"node" group:"Spaces" label:"Custom space" when:"owner_space=custom;target_space=custom" help:"The bone or control whose axes are the custom space."`
}

// Spaces is [InSpace], and the space in which a constraint reads its target.
type Spaces struct {
	TargetSpace string `rig:"target_space" default:"world" choices:"world,local,local_with_parent,local_owner_orient,pose,custom" group:"Spaces" help:"The space that the target is read in. Local owner orient is local, turned to match the owner's axes at rest."`
	InSpace
}

// InOrder is the order of the Euler angles that a constraint works on.
type InOrder struct {
	EulerOrder string `rig:"euler_order" default:"auto" choices:"auto,xyz,xzy,yxz,yzx,zxy,zyx" help:"The order of the Euler angles, from the first turn to the last. Auto is XYZ."`
}

// AtPoint is the place along its target that a constraint reads.
type AtPoint struct {
	HeadTail      Number `rig:"head_tail" range:"0,1" label:"Head to tail" help:"Where on the target: 0 is its head and 1 its tail."`
	UseBBoneShape bool   `rig:"use_bbone_shape" label:"Follow B-Bone" when:"use_bbone_shape" help:"Kept for rigs from Blender, and does nothing: glTF bones are straight."`
}

// WhileEditing is Blender's switch for limiting what its move tools may key.
type WhileEditing struct {
	UseTransformLimit bool `rig:"use_transform_limit" label:"Affect transform" when:"use_transform_limit" help:"Kept for rigs from Blender, and does nothing: there it limits the editing tools, and leaves playback as it is."`
}

// Soft is how gently a limit on an angle is reached.
type Soft struct {
	Softness Number `rig:"softness" range:"0,90" slider:"0,30" unit:"°" help:"How far before a limit the bone starts to slow down, so that it never hits it with a jolt. 0 is a hard stop."`
}
