// Package rig holds what the user authors: the rig file's types, with their defaults and
// their validation. A constraint type is one struct and its call of declare, in the file of its
// [Category] or, if it is large, its own.
//
// Each field is declared once, by its struct tags. The file format, validation, the panel's
// widgets, the JSON Schema and the reference page all come from them, by way of
// internal/codec:
//
//	rig       its name in the file
//	default   its default, as JSON; bare for text. Without one, the zero value
//	range     "min,max" that a value must lie in; either may be left out
//	slider    "min,max" that a slider offers, where that is less than the range
//	unit      what it is measured in
//	choices   the words it may be, separated by commas
//	refers    what it names: node, clip, property or collider
//	patterns  on a list that refers: its entries may be patterns too
//	required  a constraint is inert without it; anything else is invalid
//	when      the flag that must be on for it to matter; "!flag" for off; "field=a|b" for a choice;
//	          several, of which one must hold, separated by semicolons
//	group     the heading that it stands under in a panel
//	essential its group is unfolded at first
//	label     its name in a panel, where that is not its name in the file
//	help      one or two sentences
//	keyed     on a list: write it as an object keyed by each element's first field
//
// A rig is a value: to edit one, change a [Rig.Clone].
package rig

import (
	"reflect"

	"sinew/solver/anim"
	"sinew/solver/rig/internal/codec"
)

// Version is the version of the file format that this build writes, and the newest that it reads.
const Version = 1

// Rig is a rig file.
type Rig struct {
	Schema      string         `rig:"$schema" help:"A JSON Schema for your editor. Sinew keeps it and does not read it."`
	Version     int            `rig:"version" required:"" help:"The version of the file format."`
	Model       string         `rig:"model" help:"The model's path, relative to this file."`
	Base        string         `rig:"base" help:"The path of a shared rig, relative to this file. This one then holds only what differs from it."`
	AddBones    []BoneRecipe   `rig:"add_bones" help:"Recipes that give bones and weights to parts of the mesh that have none, such as a cape."`
	ClipFiles   []ClipFile     `rig:"clip_files" help:"Other files, whose clips follow the model's own. They are retargeted if their skeletons differ."`
	TestMotions string         `rig:"test_motions" default:"auto" choices:"auto,on,export,off" help:"The built-in motions to tune against. Auto gives them to a character with no clips. Only export bakes them without their being named."`
	Up          string         `rig:"up" default:"y" choices:"y,z" help:"The world's up axis as constraints see it: glTF's Y, or Blender's Z."`
	Loop        string         `rig:"loop" default:"auto" choices:"auto,on,off" help:"Whether clips loop, unless their own settings say. Auto goes by each clip's name and its motion."`
	Properties  []Property     `rig:"properties" keyed:"" help:"Named numbers that can drive constraints, and be keyed."`
	Controls    []Control      `rig:"controls" help:"Empties that exist only in the rig, and are never exported."`
	Bones       []Bone         `rig:"bones" keyed:"" help:"Settings for single bones, by name."`
	Body        Body           `rig:"body" help:"Corrections to which bones are taken for the trunk and the limbs."`
	Stacks      []Stack        `rig:"stacks" help:"Constraints, and the bones that get them."`
	Colliders   []Collider     `rig:"colliders" help:"Shapes that springs and cloth cannot enter."`
	Links       []Link         `rig:"links" help:"Ties between neighbouring sprung chains, which hold a cape or a skirt together."`
	Clips       []ClipSettings `rig:"clips" help:"Settings and keys for single clips or mixes."`
	Mixes       []Mix          `rig:"mixes" help:"Named blends of clips, usable wherever a clip is."`
	Takes       []Take         `rig:"takes" help:"Drives, recorded or built in, which play and bake as clips do."`
	Drive       Drive          `rig:"drive" help:"How the character is driven in the window. A new take starts with a copy."`
	Ground      Ground         `rig:"ground" help:"The terrain under the character."`
	Export      Export         `rig:"export" help:"How the rig is baked, unless the command line says otherwise."`
	LastExport  string         `rig:"last_export" help:"The rig that the Blender add-on last exported, packed. The next export tells your changes from Blender's by it."`

	origin *origin
}

// Property is a named number.
type Property struct {
	Name  string  `rig:"name" required:"" help:"What constraints call it."`
	Value float64 `rig:"value" slider:"0,1" help:"Its value wherever it is not keyed."`
}

// Control is an empty that exists only in the rig.
type Control struct {
	Name        string    `rig:"name" required:"" help:"What stacks and targets call it. No bone may have this name."`
	Parent      string    `rig:"parent" refers:"node" help:"The bone or control that carries it. Without one it stays in the world."`
	Translation anim.Vec3 `rig:"translation" unit:"units" help:"Its position in its parent's space."`
	Rotation    anim.Vec3 `rig:"rotation" unit:"°" help:"Its rotation in its parent's space, as XYZ Euler angles."`
	Scale       anim.Vec3 `rig:"scale" default:"[1,1,1]" help:"Its scale."`
}

// Rest returns the control's transform in its parent's space.
func (c *Control) Rest() anim.Transform {
	return anim.Transform{Translation: c.Translation, Rotation: EulerQuat(c.Rotation), Scale: c.Scale}
}

// New returns an empty rig.
func New() *Rig {
	r := Default[Rig]()
	r.Version = Version
	return &r
}

// Clone returns a copy that can be edited without changing r. It keeps the file's comments.
func (r *Rig) Clone() *Rig {
	clone := Copy(*r)
	if r.origin != nil {
		// Lines in the file stop meaning anything once the rig is edited.
		clone.origin = &origin{file: r.origin.file, comments: r.origin.comments, inherited: r.origin.inherited}
	}
	return &clone
}

// Revised returns a rig that says what contents does, and has r's file, comments and base.
func (r *Rig) Revised(contents *Rig) *Rig {
	revised := Copy(*contents)
	revised.Base, revised.origin = r.Base, r.Clone().origin
	return &revised
}

// Equal reports whether two rigs say the same, comments aside.
func (r *Rig) Equal(other *Rig) bool { return Same(r, other) }

// WithLoop returns a copy in which every clip and mix loops ("on") or none does ("off").
// For "auto" it returns r.
func (r *Rig) WithLoop(mode string) *Rig {
	if mode != "on" && mode != "off" {
		return r
	}
	forced := Copy(*r)
	forced.Loop = mode
	for i := range forced.Clips {
		forced.Clips[i].Loop = "auto"
	}
	return &forced
}

// Default returns a part of a rig, such as a [Control], with every field at its default.
func Default[T any]() T {
	var value T
	codec.SetDefaults(reflect.ValueOf(&value).Elem())
	return value
}

// Copy returns a deep copy of any part of a rig, a [Constraint] included.
func Copy[T any](part T) T {
	codec.Unshare(reflect.ValueOf(&part).Elem())
	return part
}

// Same reports whether two parts of a rig say the same. An empty list equals a nil one.
func Same[T any](a, b T) bool {
	return codec.Same(reflect.ValueOf(&a).Elem(), reflect.ValueOf(&b).Elem())
}
