package assets

import (
	"cmp"
	"math"
	"slices"
	"strconv"
	"strings"

	"sinew/assets/gltf"
	"sinew/assets/internal/jsontree"
	"sinew/solver/anim"
)

var pointerEscapes = strings.NewReplacer("~1", "/", "~0", "~")

// resolve follows a JSON pointer.
func resolve(json jsontree.Value, pointer string) jsontree.Value {
	for _, step := range strings.Split(pointer, "/")[1:] {
		if index, err := strconv.Atoi(step); err == nil && json.IsArray() {
			json = json.At(index)
		} else {
			json = json.Get(pointerEscapes.Replace(step))
		}
	}
	return json
}

// propertyKind is what glTF says of the properties whose pointers end in some way.
type propertyKind struct {
	ending      string
	owner       ObjectKind
	field       Field
	fallback    float64 // of each number
	least, most float64
}

const (
	unbounded        = math.MaxFloat32
	tiny             = 1e-6
	textureTransform = "/extensions/KHR_texture_transform"
)

// propertyKinds is searched in order. It has every default of the Khronos extensions that is not 0.
var propertyKinds = []propertyKind{
	{"/KHR_node_visibility/visible", NodeObject, Visible, 1, 0, 1},
	{"/baseColorFactor", MaterialObject, BaseColor, 1, 0, 1},
	{"/diffuseFactor", MaterialObject, BaseColor, 1, 0, 1},
	{"/emissiveFactor", MaterialObject, EmissiveColor, 0, 0, 1},
	{"/emissiveStrength", MaterialObject, EmissiveStrength, 1, 0, unbounded},
	{"/metallicFactor", MaterialObject, Metallic, 1, 0, 1},
	{"/roughnessFactor", MaterialObject, Roughness, 1, 0, 1},
	{"/normalTexture/scale", MaterialObject, NormalScale, 1, -unbounded, unbounded},
	{textureTransform + "/offset", MaterialObject, TextureOffset, 0, -unbounded, unbounded},
	{textureTransform + "/rotation", MaterialObject, TextureRotation, 0, -unbounded, unbounded},
	{"/perspective/yfov", CameraObject, FieldOfView, 1, tiny, math.Pi - tiny},
	{"/orthographic/ymag", CameraObject, HalfHeight, 1, tiny, unbounded},
	{"/znear", CameraObject, NearClip, tiny, tiny, unbounded},
	{"/zfar", CameraObject, FarClip, 1, tiny, unbounded},
	{"/color", LightObject, LightColor, 1, 0, 1},
	{"/intensity", LightObject, LightIntensity, 1, 0, unbounded},
	{"/range", LightObject, LightRange, 1, tiny, unbounded},
	{"/innerConeAngle", LightObject, InnerCone, 0, 0, math.Pi / 2},
	{"/outerConeAngle", LightObject, OuterCone, math.Pi / 4, tiny, math.Pi / 2},
	{"/scale", MaterialObject, OtherField, 1, -unbounded, unbounded},
	{"/strength", MaterialObject, OtherField, 1, 0, 1},
	{"/alphaCutoff", MaterialObject, OtherField, 0.5, 0, unbounded},
	{"/ior", MaterialObject, OtherField, 1.5, 1, unbounded},
	{"/iridescenceIor", MaterialObject, OtherField, 1.3, 1, unbounded},
	{"/iridescenceThicknessMinimum", MaterialObject, OtherField, 100, 0, unbounded},
	{"/iridescenceThicknessMaximum", MaterialObject, OtherField, 400, 0, unbounded},
	{"/specularFactor", MaterialObject, OtherField, 1, 0, 1},
	{"/specularColorFactor", MaterialObject, OtherField, 1, 0, unbounded},
	{"/glossinessFactor", MaterialObject, OtherField, 1, 0, 1},
	{"/attenuationColor", MaterialObject, OtherField, 1, 0, 1},
	{"/diffuseTransmissionColorFactor", MaterialObject, OtherField, 1, 0, 1},
	{"Factor", MaterialObject, OtherField, 0, 0, unbounded},
}

// fieldWidths has the fields that are not one number.
var fieldWidths = map[Field]int{BaseColor: 4, EmissiveColor: 3, LightColor: 3, TextureOffset: 2}

// propertyTracks returns a track for each of an animation's channels that is no part of the pose.
func propertyTracks(root jsontree.Value, a *animation) (tracks []PropertyTrack) {
	for i := range a.channels {
		if c := &a.channels[i]; c.foreign {
			tracks = append(tracks, propertyTrack(root, c))
		}
	}
	return tracks
}

func propertyTrack(root jsontree.Value, c *channel) PropertyTrack {
	target := c.json.Get("target")
	pointer := pointerOf(target)
	t := PropertyTrack{Keys: c.Track, Least: -unbounded, Most: unbounded, origin: c}
	t.Name, t.Object, t.Keys.Path = cmp.Or(pointer, target.String()), ownerOf(root, pointer), anim.Weights
	t.Discrete = c.format.Component != gltf.Float32 && !c.format.Normalized
	t.Rest = make([]float64, t.Keys.Width())
	if i := slices.IndexFunc(propertyKinds, func(k propertyKind) bool {
		return k.owner == t.Kind && strings.HasSuffix(pointer, k.ending) && !strings.Contains(pointer, "/extras/")
	}); i >= 0 {
		kind := &propertyKinds[i]
		t.Least, t.Most, t.Rest = kind.least, kind.most, slices.Repeat([]float64{kind.fallback}, len(t.Rest))
		if len(t.Rest) == cmp.Or(fieldWidths[kind.field], 1) {
			t.Field, t.Discrete = kind.field, kind.field == Visible
		}
	}
	if pointer != "" {
		readRestValue(resolve(root, pointer), t.Rest)
	}
	material := root.Get("materials").At(t.Index)
	switch t.Field {
	case EmissiveColor:
		t.Factor = []float64{1}
		readRestValue(resolve(material, "/extensions/KHR_materials_emissive_strength/emissiveStrength"), t.Factor)
	case EmissiveStrength:
		t.Factor = make([]float64, fieldWidths[EmissiveColor])
		readRestValue(material.Get("emissiveFactor"), t.Factor)
	case TextureOffset, TextureRotation:
		t.Slot = slotOf(pointer)
	}
	return t
}

func slotOf(pointer string) TextureSlot {
	for slot, paths := range slotPaths {
		if slices.ContainsFunc(paths, func(path string) bool { return strings.Contains(pointer, path+textureTransform) }) {
			return slot
		}
	}
	return OtherSlot
}

// readRestValue leaves the default where the file has no value.
func readRestValue(json jsontree.Value, rest []float64) {
	switch {
	case json.IsArray():
		for i := range rest {
			rest[i] = float64(factor(json.At(i), float32(rest[i])))
		}
	case json.Bool():
		rest[0] = 1
	case json.Exists():
		rest[0] = float64(factor(json, 0))
	}
}

// ownerOf returns the object that a pointer leads into, or the zero Object.
func ownerOf(root jsontree.Value, pointer string) Object {
	for kind, list := range objectLists {
		inside, found := strings.CutPrefix(pointer, list)
		digits, _, _ := strings.Cut(inside, "/")
		if index, err := strconv.Atoi(digits); found && err == nil && resolve(root, list+digits).Exists() {
			return Object{kind, index}
		}
	}
	return Object{}
}
