package neutral

import "sinew/solver/anim"

// Field is which of an object's values a [Property] is.
type Field uint8

// The fields that have a meaning outside the source's format. Units are those of the struct that has the field.
const (
	OtherField Field = iota
	// Visible is a node's, and is 0 or 1.
	Visible
	// BaseColor has four numbers. EmissiveStrength multiplies EmissiveColor to give [Material.Emissive].
	BaseColor
	EmissiveColor
	EmissiveStrength
	Metallic
	Roughness
	NormalScale
	// TextureOffset and TextureRotation move a texture, which repeats after 1 and after a whole turn.
	TextureOffset
	TextureRotation
	FieldOfView
	HalfHeight
	NearClip
	FarClip
	LightColor
	LightIntensity
	LightRange
	InnerCone
	OuterCone
)

// Property is an animated value that is no part of the pose, such as a material's colour.
type Property struct {
	Object
	Field Field
	// Slot says which texture a TextureOffset or a TextureRotation moves.
	Slot TextureSlot
	// Name tells it from every other, as the source file has it: "/materials/2/emissiveFactor".
	Name string
}

// PropertyTrack is the keys of a property in one clip.
type PropertyTrack struct {
	Property
	// Keys is played as morph weights are, whatever its width. Its Node means nothing.
	Keys anim.Track
	// Rest is the value where no clip has a track for it, and Least and Most bound each of its numbers.
	Rest        []float64
	Least, Most float64
	// Factor is, for an EmissiveColor or an EmissiveStrength, the other one's rest value.
	Factor []float64
	// Discrete is set for a switch or a count, which is held from key to key and never blended.
	Discrete bool

	// Source is what its importer kept of it. It may be nil.
	Source Opaque
}

// Tracks returns the property tracks of one of the model's clips, by its number.
func (s *Scene) Tracks(clip int) []PropertyTrack {
	if clip < 0 || clip >= len(s.Properties) {
		return nil
	}
	return s.Properties[clip]
}
