package neutral

import "sinew/solver/anim"

// Scene is what a model has besides its skeleton, meshes and materials. Sinew does not show it, and exports it.
type Scene struct {
	Cameras []Camera
	Lights  []Light
	// Invisible lists the nodes that are switched off at rest, which hides all below them too.
	Invisible []int
	// Extras has the data that the author attached to each object.
	Extras map[Object][]Extra
	// Undrawn has the textures that a [Material] lacks because their image cannot be decoded.
	Undrawn map[TextureUse]*Texture
	// Unmodeled names what the file holds and a [Model] has no place for, which only its own format can keep.
	Unmodeled []string

	// Properties has the tracks of what is no part of the pose, by clip.
	Properties [][]PropertyTrack
}

// ObjectKind is what an [Object] is.
type ObjectKind uint8

// The kinds of object. A mesh is numbered by the node that shows it, and there is one whole file.
const (
	OtherObject ObjectKind = iota
	FileObject
	NodeObject
	MeshObject
	MaterialObject
	CameraObject
	LightObject
	ClipObject
)

// Object is one thing in a model, by its number among those of its kind.
type Object struct {
	Kind  ObjectKind
	Index int
}

// Camera looks along the -Z axis of each of its nodes, with +Y up.
type Camera struct {
	Name  string
	Nodes []int
	// FieldOfView is vertical, in radians. It is 0 for an orthographic camera, which has a HalfHeight.
	FieldOfView, HalfHeight float64
	// Aspect is the width over the height, or 0 to follow the screen.
	Aspect float64
	// Near and Far are the clipping distances. Far is 0 for no limit.
	Near, Far float64
}

// LightKind is how a light spreads.
type LightKind uint8

// The kinds of light.
const (
	PointLight LightKind = iota
	DirectionalLight
	SpotLight
)

// Light shines along the -Z axis of each of its nodes.
type Light struct {
	Name  string
	Nodes []int
	Kind  LightKind
	Color anim.Vec3 // linear
	// Intensity is in candela, or in lux for a directional light.
	Intensity float64
	// Range is 0 for no limit.
	Range float64
	// InnerCone and OuterCone are a spot's angles from its axis, in radians.
	InnerCone, OuterCone float64
}

// ExtraKind is the type of an [Extra].
type ExtraKind uint8

// The types of extra. A list or a record that is none of the others is text, in JSON.
const (
	TextExtra ExtraKind = iota
	BoolExtra
	IntegerExtra
	NumberExtra
	VectorExtra
)

// Extra is a named value of the author's: one of glTF's extras, or a user property in FBX.
type Extra struct {
	Name string
	Kind ExtraKind
	Text string
	// Numbers has three for a vector, and one for the other kinds but text. True is 1.
	Numbers []float64
}

// TextureSlot is what a material uses a texture for.
type TextureSlot uint8

// The texture slots.
const (
	BaseColorSlot TextureSlot = iota
	MetallicRoughnessSlot
	NormalSlot
	OcclusionSlot
	EmissiveSlot
	OtherSlot
)

// TextureUse is one slot of one material.
type TextureUse struct {
	Material int
	Slot     TextureSlot
}

// Textures returns the material's textures, by [TextureSlot].
func (m *Material) Textures() [OtherSlot]*Texture {
	return [...]*Texture{
		m.BaseColorTexture, m.MetallicRoughnessTexture, m.NormalTexture, m.OcclusionTexture, m.EmissiveTexture,
	}
}
